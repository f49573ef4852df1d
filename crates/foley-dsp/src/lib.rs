#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod chorus;
mod compressor;
mod convolution;
mod delay_line;
mod distortion;
mod echo;
mod filter;
mod kernels;
mod level;
mod limiter;
mod pitch_shift;
mod ramp;
mod reverb;
mod sinc;
mod true_peak;

pub use compressor::{Compressor, CompressorSettings};
pub use distortion::Distortion;
pub use echo::Echo;
pub use filter::{Filter, FilterDesign, FilterShape};
pub use kernels::{Kernels, SimdLevel, Window};
pub use level::{mean_square, peak};
pub use limiter::Limiter;
pub use ramp::{Ramp, Slope};
pub use reverb::Reverb;
pub use sinc::Step;

/// The frames in one block of the stateful processors.
pub const BLOCK: usize = 128;

/// One block of one channel.
pub type Plane = [f32; BLOCK];

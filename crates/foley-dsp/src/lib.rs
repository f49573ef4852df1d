#![doc = include_str!("../README.md")]

mod compressor;
mod delay_line;
mod distortion;
mod echo;
mod filter;
mod kernels;
mod level;
mod limiter;
mod ramp;
mod reverb;
mod section;
mod sinc;

pub use compressor::{Compressor, CompressorSettings};
pub use distortion::Distortion;
pub use echo::Echo;
pub use filter::{Filter, FilterDesign, FilterShape};
pub use kernels::{Kernels, SimdLevel, Window};
pub use level::{mean_square, peak};
pub use limiter::Limiter;
pub use ramp::{Ramp, Slope};
pub use reverb::Reverb;
pub use section::{BATCH, Section};
pub use sinc::Step;

/// The frames in one block of the stateful processors.
pub const BLOCK: usize = 128;

/// One block of one channel.
pub type Plane = [f32; BLOCK];

//! Signal kernels that give the same bits on every CPU.
//!
//! ```
//! use foley_dsp::{Kernels, Step};
//!
//! let kernels = Kernels::detect();
//! let step = Step::from_ratio(44_100.0 / 48_000.0);
//! let source = vec![0.5; kernels.window(step, 0, 64).len];
//! let mut resampled = [0.0; 64];
//! kernels.resample(&source, 0, step, &mut resampled);
//! assert!((resampled[10] - 0.5).abs() < 1e-5);
//! ```
//!
//! Constructors may allocate. Nothing else here allocates or locks.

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

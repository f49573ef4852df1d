//! Plays clip graphs. This is the audio thread's half of Foley: after [`Voices::new`], nothing here
//! allocates, frees, locks or blocks.
//!
//! ```
//! use std::{ops::Range, sync::Arc};
//! use foley_core::{Block, BusId, Buses, InstanceId, SampleRate, Sound, Sounds, Stream};
//! use foley_core::{definition::Settings, graph::ClipGraph};
//! use foley_voice::{Start, Voices};
//!
//! struct OneBus(Block);
//! impl Buses for OneBus {
//!     fn input(&mut self, _: BusId) -> Option<&mut Block> { Some(&mut self.0) }
//! }
//! struct NoStreams;
//! impl Sounds for NoStreams {
//!     fn fetch(&mut self, _: &Stream, _: Range<u64>) -> bool { false }
//!     fn read(&mut self, _: &Stream, _: usize, _: u64, output: &mut [f32]) { output.fill(0.0) }
//! }
//!
//! let rate = SampleRate::default();
//! let sound = Arc::new(Sound::new(rate, vec![vec![0.5; 100]])?);
//! let mut voices = Voices::new(&Settings::default(), rate, foley_dsp::Kernels::detect());
//! let start = Start::new(InstanceId::new(0, 0), Arc::new(ClipGraph::of_sound(sound)));
//! assert!(voices.start(start).is_none());
//!
//! let mut bus = OneBus(Block::new(Default::default()));
//! voices.render(&[], &mut NoStreams, &mut bus, &mut |_, _, _| {});
//! assert_eq!(bus.0.planes()[0][99..101], [0.5, 0.0]);
//! # Ok::<(), foley_core::SoundError>(())
//! ```

mod agenda;
mod board;
mod envelope;
mod instance;
mod playhead;
mod pool;
mod report;
mod start;
mod tree;
mod voice;

pub use board::{Board, InstanceStatus};
pub use pool::{Census, Voices};
pub use report::{Ending, Remains, Report};
pub use start::{Change, Grid, Start};

const _: () = assert!(foley_core::QUANTUM == foley_dsp::BLOCK);

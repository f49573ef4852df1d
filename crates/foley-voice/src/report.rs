//! What instances tell the game's side.

use std::{fmt, sync::Arc};

use foley_core::{
    Chooser,
    graph::{ClipGraph, NodeIndex},
};

/// Why an instance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It played to its end.
    Finished,
    /// It was stopped.
    Stopped,
    /// Its event's `maxInstances` left no room for it.
    Stolen,
}

/// What an ended instance held. Dropping it may free memory, so send it off the audio thread first.
pub struct Remains {
    pub(crate) _graph: Arc<ClipGraph>,
    pub(crate) _chooser: Option<Arc<dyn Chooser>>,
}

impl fmt::Debug for Remains {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Remains")
    }
}

/// Something that happened to an instance.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report {
    /// It began.
    Started,
    /// It is over, and its slot is free. Sent exactly once for each start.
    Ended(Ending, Remains),
    /// The sound clip at this index of its graph's `nodes` starts. Told a little ahead of its frame.
    #[doc(hidden)]
    Sound(NodeIndex),
    /// It passed this beat of its tempo, counting from 0.
    Beat(u64),
    /// It passed the marker at this index of its graph's `marker_names`.
    Marker(usize),
    /// It stopped rendering, and its playhead runs on.
    Virtual,
    /// It renders again.
    Real,
    /// A stream did not arrive in time.
    Dropout,
}

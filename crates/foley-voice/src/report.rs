//! What instances tell the game's side.

use std::{fmt, sync::Arc};

use foley_core::{Chooser, graph::ClipGraph};

use crate::{
    effects::InstanceEffects,
    music::{MusicEvent, Place},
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
    pub(crate) _place: Option<Arc<Place>>,
    pub(crate) effects: Option<Box<InstanceEffects>>,
}

impl fmt::Debug for Remains {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Remains")
    }
}

/// What happened in an instance's music. The engine turns it into notices.
#[derive(Clone, Copy, Debug)]
pub struct MusicReport(pub(crate) usize, pub(crate) MusicEvent);

/// Something that happened to an instance.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report {
    /// It began.
    Started,
    /// It is over, and its slot is free. Sent exactly once for each start.
    Ended(Ending, Remains),
    /// The sound clip with this number in its graph starts. Told a little ahead of its frame.
    Sound(usize),
    /// It passed this beat of its tempo, counting from 0.
    Beat(u64),
    /// It passed the marker with this number in its graph.
    Marker(usize),
    /// It stopped rendering, and its playhead runs on.
    Virtual,
    /// It renders again.
    Real,
    /// A stream did not arrive in time.
    Dropout,
    /// Its clips are over, and its effects ring on.
    Tail,
    /// Another event's action has stopped it, and it may still be fading.
    Stopping,
    /// Its music passed a beat or a cue, or changed.
    Music(MusicReport),
    /// It can be heard, for the first time or after being virtual. Only one that has a caption tells of this.
    Audible,
}

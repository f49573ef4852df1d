//! What the engine tells the game.

use std::sync::Arc;

use foley_core::{Frame, InstanceId, Problem, Seconds, Ticket};
use foley_device::DeviceChange;
use foley_scene::EmitterId;
use foley_voice::Ending;

/// Something that has happened since the last [`update`](crate::Engine::update).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Notice {
    /// The instance's first sample is on this frame.
    #[non_exhaustive]
    Started { instance: InstanceId, frame: Frame },
    /// The instance is over, from this frame. Told exactly once for each, and never lost. The
    /// ticket is the one that it was started with through [`Engine::backend`](crate::Engine::backend).
    #[non_exhaustive]
    Ended { instance: InstanceId, frame: Frame, why: Ending, ticket: Ticket },
    /// A direct instance of the emitter has played to its end. Told once, and never lost.
    #[non_exhaustive]
    EmitterEnded { emitter: EmitterId },
    /// The emitter was stopped, faded out or stolen from, and now makes no sound.
    #[non_exhaustive]
    EmitterSilent { emitter: EmitterId },
    /// The instance passed a beat of its tempo. The bar, and the beat within it, count from 0.
    #[non_exhaustive]
    Beat { instance: InstanceId, frame: Frame, bar: u64, beat: u32 },
    /// The instance passed a marker.
    #[non_exhaustive]
    Marker { instance: InstanceId, frame: Frame, name: Arc<str> },
    /// The instance's stream did not arrive in time. It is silent until it does, and stays in time.
    #[non_exhaustive]
    Dropout { instance: InstanceId, frame: Frame },
    /// The output has found a device, or has none and runs on silently.
    Device(DeviceChange),
    /// Something that was loaded while playing has a fault. Each is told once.
    Problem(Problem),
    /// These files of a [watched](crate::EngineBuilder::watch) project have been taken in.
    #[non_exhaustive]
    Reloaded { files: Vec<String> },
    /// Something has gone wrong, and the rest plays on.
    Fault(Fault),
}

/// What can go wrong while playing. One that goes on is told once.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Fault {
    /// This effect on this bus gave NaN, ran away or panicked. It is bypassed for a second each time, or
    /// after a panic for good.
    #[error(
        "the effect {effect:?} on the bus {bus:?} gave NaN, ran away or panicked, and is bypassed"
    )]
    #[non_exhaustive]
    Effect { bus: String, effect: String },
    /// Commands came faster than the audio thread took them. They wait, in order.
    #[error("the command ring is full, so commands are late; raise commandRing in foley.json")]
    CommandRingFull,
    /// This update came after so long, which is more than ten seconds.
    #[error("update was not called for {:.0} s", after.0)]
    #[non_exhaustive]
    LateUpdate { after: Seconds },
    /// Notices piled up between updates, and some were dropped. Ends never are.
    #[error("notices piled up between updates, and some were dropped")]
    NoticesLost,
}

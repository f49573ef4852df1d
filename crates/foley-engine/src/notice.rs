//! What the engine tells the game.

use std::sync::Arc;

use foley_core::{Frame, InstanceId, Problem, Seconds, Ticket};
use foley_device::DeviceChange;
use foley_scene::EmitterId;
use foley_voice::Ending;

use crate::Upcoming;

/// Something that has happened since the last [`update`](crate::Engine::update).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The instance's first sample is on this frame.
    #[non_exhaustive]
    Started {
        /// The instance.
        instance: InstanceId,
        /// When it happened.
        frame: Frame,
    },
    /// The instance is over, from this frame. Told exactly once for each, and never lost.
    #[non_exhaustive]
    Ended {
        /// The instance.
        instance: InstanceId,
        /// When it happened.
        frame: Frame,
        /// How it came to end.
        why: Ending,
        /// The one that it was started with through [`Engine::backend`](crate::Engine::backend).
        ticket: Ticket,
    },
    /// A direct instance of the emitter has played to its end. Told once, and never lost.
    #[non_exhaustive]
    EmitterEnded {
        /// The emitter.
        emitter: EmitterId,
    },
    /// The emitter was stopped, faded out or stolen from, and now makes no sound.
    #[non_exhaustive]
    EmitterSilent {
        /// The emitter.
        emitter: EmitterId,
    },
    /// The instance passed a beat of its tempo, or of the segment that leads its music.
    #[non_exhaustive]
    Beat {
        /// The instance.
        instance: InstanceId,
        /// When it happened.
        frame: Frame,
        /// The bar, from 0. In music it counts from each segment's entry.
        bar: u64,
        /// The beat within the bar, from 0.
        beat: u32,
    },
    /// The instance passed a marker, or a segment's cue.
    #[non_exhaustive]
    Marker {
        /// The instance.
        instance: InstanceId,
        /// When it happened.
        frame: Frame,
        /// The marker's name.
        name: Arc<str>,
    },
    /// The instance's stream did not arrive in time. It is silent until it does, and stays in time.
    #[non_exhaustive]
    Dropout {
        /// The instance.
        instance: InstanceId,
        /// When it happened.
        frame: Frame,
    },
    /// The output has found a device, or has none and runs on silently.
    Device(DeviceChange),
    /// Something that was loaded while playing has a fault. Each is told once.
    Problem(Problem),
    /// These files of a [watched](crate::EngineBuilder::watch) project have been taken in.
    #[non_exhaustive]
    Reloaded {
        /// Their paths within the project.
        files: Vec<String>,
    },
    /// Something has gone wrong, and the rest plays on.
    Fault(Fault),
    /// A load that the game started is over.
    #[non_exhaustive]
    Loaded {
        /// Which.
        load: crate::LoadId,
        /// Why it failed; none if it did not.
        problems: foley_core::Problems,
    },
    /// A piece of the instance's music came in.
    #[non_exhaustive]
    Piece {
        /// The instance.
        instance: InstanceId,
        /// Its entry, or where it was joined.
        frame: Frame,
        /// Its `when`, as in [`MusicStatus::piece`](crate::MusicStatus::piece).
        piece: Option<Arc<str>>,
    },
    /// Something is [about to](crate::Engine::notify_ahead) happen, unless a command changes that.
    #[non_exhaustive]
    Ahead {
        /// The instance.
        instance: InstanceId,
        /// When it will happen, at the present pitch.
        frame: Frame,
        /// What it is.
        what: Upcoming,
    },
    /// A line or a part of one is being said, or an event that has a caption can be heard.
    Caption(crate::Caption),
    /// A line or a conversation that was asked for is over. Told exactly once for each, and never lost.
    #[non_exhaustive]
    Said {
        /// Which.
        speech: foley_core::SpeechId,
        /// How it came to end.
        why: foley_dialogue::SpeechEnd,
    },
}

/// What can go wrong while playing. One that goes on is told once.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// This effect on this bus gave NaN, ran away or panicked. It is bypassed for a second each time, or
    /// after a panic for good.
    #[error(
        "the effect {effect:?} on the bus {bus:?} gave NaN, ran away or panicked, and is bypassed"
    )]
    #[non_exhaustive]
    Effect {
        /// The bus's name.
        bus: String,
        /// The effect's name.
        effect: String,
    },
    /// This effect did the same in an instance of this event, which has now ended.
    #[error(
        "the effect {effect:?} of the event {event:?} gave NaN, ran away or panicked, and was bypassed"
    )]
    #[non_exhaustive]
    EventEffect {
        /// The event's name; empty if it has none.
        event: String,
        /// The effect's name.
        effect: String,
    },
    /// Commands came faster than the audio thread took them. They wait, in order.
    #[error("the command ring is full, so commands are late; raise commandRing in foley.json")]
    CommandRingFull,
    /// This update came after so long, which is more than ten seconds.
    #[error("update was not called for {:.0} s", after.0)]
    #[non_exhaustive]
    LateUpdate {
        /// The time since the update before.
        after: Seconds,
    },
    /// Notices piled up between updates, and some were dropped. Ends never are.
    #[error("notices piled up between updates, and some were dropped")]
    NoticesLost,
    /// The generator of this live source panicked.
    #[error("the generator of the live source {name:?} panicked, and the source is closed")]
    #[non_exhaustive]
    Generator {
        /// The source's name.
        name: String,
    },
}

//! Traits that the game thread calls.

use std::sync::Arc;

use crate::{
    Frame, InstanceId, Launch, Name, ParameterId, Position, Refusal, Request, SampleRate, Seconds,
    Sound,
};

/// Takes requests. A rig answers it; gameplay code needs nothing more.
pub trait Post {
    /// Plays the entry that `request` resolves to.
    fn post(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal>;

    /// Starts the entry that `request` resolves to, if it is a loop and is not running.
    fn start_loop(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal>;

    /// Fades out the loop that was started as `event`. Returns whether it was running.
    fn stop_loop(&mut self, event: Name<'_>) -> bool;
}

/// Plays things by plain ids. The engine answers it, and so can other middleware.
pub trait Backend {
    /// Starts an instance.
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal>;

    /// Stops one over `fade`, or with its own fade-outs. A stop is never lost.
    fn stop(&mut self, instance: InstanceId, fade: Option<Seconds>);

    /// Moves one.
    fn set_position(&mut self, instance: InstanceId, position: Position) -> Result<(), Refusal>;

    /// Sets a parameter for one instance, or with `None` for all that have no value of their own.
    fn set_parameter(
        &mut self,
        instance: Option<InstanceId>,
        parameter: ParameterId,
        value: f32,
    ) -> Result<(), Refusal>;
}

/// Tells the time as a frame count.
pub trait Clock {
    /// The frame at which a command given now takes hold.
    fn now(&self) -> Frame;

    /// Frames per second.
    fn rate(&self) -> SampleRate;
}

/// Where a sound's samples are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Residency {
    /// Streamed if it is long, else in memory.
    #[default]
    Automatic,
    /// Decoded whole.
    Memory,
    /// Read from disk while it plays.
    Streamed,
}

/// Finds sounds by id while clips are compiled. It may block and allocate.
pub trait SoundLibrary {
    /// The sound called `id`, ready to play from `start`; or the reason why there is none.
    fn load(
        &mut self,
        id: &str,
        residency: Residency,
        start: Seconds,
    ) -> Result<Arc<Sound>, String>;
}

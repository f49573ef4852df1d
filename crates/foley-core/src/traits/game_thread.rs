//! Traits that the game thread calls.

use std::sync::Arc;

use crate::{
    Frame, Gain, InstanceId, Launch, Lifeline, Metres, Name, NameHash, ParameterId, PlayableId,
    Position, Problem, Refusal, Request, SampleRate, Say, Seconds, Sound, SpeechId, State,
    definition::{Fraction, StealMode},
};

/// Takes requests. A rig answers it; gameplay code needs nothing more.
pub trait Post {
    /// Plays the entry that `request` resolves to.
    fn post(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal>;

    /// Starts the entry that `request` resolves to, if it is a loop and is not running.
    fn start_loop(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal>;

    /// Fades out the loop that was started as `event`. Returns whether it was running.
    fn stop_loop(&mut self, event: Name<'_>) -> bool;

    /// Lets the loop that was started as `event` come to its own end, and returns whether it was running. By
    /// default, it is [`stop_loop`](Self::stop_loop).
    fn finish_loop(&mut self, event: Name<'_>) -> bool {
        self.stop_loop(event)
    }

    /// The state of requests that bring none. Binders lay their own over it.
    fn state(&self) -> State {
        State::EMPTY
    }

    /// Whether an instance of this rig or of any other has yet to end. By default, none has.
    fn is_alive(&self, _instance: InstanceId) -> bool {
        false
    }

    /// Stops such an instance over `fade`. By default, nothing happens.
    fn stop(&mut self, _instance: InstanceId, _fade: Seconds) {}

    /// Has a loop stop when `lifeline` is dropped. By default, nothing happens.
    fn tie(&mut self, _instance: InstanceId, _lifeline: &Lifeline) {}

    /// Has it say a line, a group or a conversation. By default, it knows none.
    fn say(&mut self, _say: Say<'_>) -> Result<SpeechId, Refusal> {
        Err(Refusal::UnknownName)
    }

    /// Ends every line and conversation that it has a part in. By default, nothing happens.
    fn stop_speaking(&mut self) {}
}

/// What a scene or a pump needs to know of something that it plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The distance from which it is silent, if it is 3D.
    pub reach: Option<Metres>,
    /// Whether it plays until stopped.
    pub is_endless: bool,
    /// How many of its bucket play at once, and which makes way.
    pub limit: Option<(u32, StealMode)>,
    /// The same for things that count towards one limit.
    pub bucket: NameHash,
    /// The same on every run, and however it is edited. Random streams go by it.
    pub identity: NameHash,
}

/// The game's ray query.
pub trait Occluder {
    /// How much of the sound is blocked on the straight way between two points, from 0 to 1.
    fn occlusion(&mut self, listener: Position, source: Position) -> f32;
}

impl<F: FnMut(Position, Position) -> f32> Occluder for F {
    fn occlusion(&mut self, listener: Position, source: Position) -> f32 {
        self(listener, source)
    }
}

/// Plays things by plain ids. The engine answers it, and so can other middleware.
pub trait Backend {
    /// Starts an instance.
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal>;

    /// Starts one that has values of its own for `parameters`.
    fn start_with(
        &mut self,
        launch: &Launch,
        parameters: &[(ParameterId, f32)],
    ) -> Result<InstanceId, Refusal> {
        let instance = self.start(launch)?;
        for (parameter, value) in parameters {
            let _ = self.set_parameter(Some(instance), *parameter, *value);
        }
        Ok(instance)
    }

    /// Starts one that was posted some time ago. It makes its first choices by the values of that time,
    /// whatever is set before it sounds: its `own`, and those of the `globals` that have changed since.
    /// By default, it is [`start_with`](Self::start_with).
    fn start_as_posted(
        &mut self,
        launch: &Launch,
        own: &[(ParameterId, f32)],
        _globals: &[(ParameterId, f32)],
    ) -> Result<InstanceId, Refusal> {
        self.start_with(launch, own)
    }

    /// Lets an instance come to its own end. By default, it is stopped with its clips' own fade-outs.
    fn finish(&mut self, instance: InstanceId) {
        self.stop(instance, None);
    }

    /// The value that a parameter was last given for all instances, if the backend knows.
    fn parameter(&self, _parameter: ParameterId) -> Option<f32> {
        None
    }

    /// What `playable` is like, or why it cannot play. By default, a one-shot with no place.
    fn outline(&self, _playable: PlayableId) -> Result<Outline, Refusal> {
        Ok(Outline::default())
    }

    /// How many instances count towards the limit of this [`Outline::bucket`], if the backend knows.
    fn places_taken(&self, _bucket: NameHash) -> Option<u32> {
        None
    }

    /// Whether an instance has been stopped by any means, as of the frame that commands are for. It may
    /// still be fading out. By default, none has.
    fn has_stopped(&self, _instance: InstanceId) -> bool {
        false
    }

    /// Whether a parameter exists and takes `value`, for callers that keep it for later starts.
    fn check_parameter(&self, _parameter: ParameterId, _value: f32) -> Result<(), Refusal> {
        Ok(())
    }

    /// Moves one's volume. By default, nothing happens.
    fn set_volume(&mut self, _instance: InstanceId, _volume: Gain, _ramp: Seconds) {}

    /// Turns one's cone. By default, nothing happens.
    fn set_direction(&mut self, _instance: InstanceId, _direction: Position) {}

    /// Moves one's occlusion, from 0 to 1. By default, nothing happens.
    fn set_occlusion(&mut self, _instance: InstanceId, _amount: f32, _ramp: Seconds) {}

    /// Moves one's obstruction, from 0 to 1. By default, nothing happens.
    fn set_obstruction(&mut self, _instance: InstanceId, _amount: f32, _ramp: Seconds) {}

    /// Says how wide one's source looks. By default, nothing happens.
    fn set_width(&mut self, _instance: InstanceId, _width: Fraction) {}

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
    ) -> Result<Arc<Sound>, Problem>;

    /// The sound called `id`, in memory and with its file's channels as they are, for a convolution. By default, it is
    /// what [`load`](Self::load) gives.
    fn impulse(&mut self, id: &str) -> Result<Arc<Sound>, Problem> {
        self.load(id, Residency::Memory, Seconds(0.0))
    }

    /// The playlist or pool called `id`, or what is wrong with it; `None` if `id` is not one.
    fn set(&mut self, _id: &str) -> Option<Result<SoundSet, Problem>> {
        None
    }
}

/// The sounds that one id stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundSet {
    /// Their ids.
    pub ids: Vec<String>,
    /// How each play picks one.
    pub rule: crate::graph::ChoiceRule,
}

impl SoundSet {
    /// `ids`, picked by `rule`.
    pub fn new(ids: Vec<String>, rule: crate::graph::ChoiceRule) -> Self {
        Self { ids, rule }
    }
}

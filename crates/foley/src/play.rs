//! How to play something by name.

use foley_core::{
    AnchorId, Frame, Gain, InstanceId, Launch, Name, ParameterId, Pitch, PlayableId, Position,
    Seconds, definition::ParameterValue,
};
use foley_voice::Grid;

use crate::engine::Client;

/// An event, pack or sound to play, and how. A bare name is one. Making one never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Play<'a> {
    /// If set, it takes the place of the launch's playable.
    pub(crate) name: Option<Name<'a>>,
    pub(crate) launch: Launch,
    pub(crate) looping: bool,
    pub(crate) offset: Seconds,
    pub(crate) frame: Option<Frame>,
    pub(crate) sync: Option<(InstanceId, Grid)>,
    pub(crate) bus: Option<Name<'a>>,
    pub(crate) parameters: &'a [(&'a str, ParameterValue<'a>)],
    /// Parameters that have been checked already.
    pub(crate) values: &'a [(ParameterId, f32)],
    pub(crate) client: Client,
    /// Whether a one-shot that nobody is near enough to hear is refused.
    pub(crate) culls: bool,
}

impl<'a> Play<'a> {
    /// Plays the event, pack or sound called `name`, as it is.
    pub fn new(name: impl Into<Name<'a>>) -> Self {
        Self { name: Some(name.into()), ..PlayableId(0).into() }
    }

    pub(crate) fn of(launch: Launch) -> Self {
        Self {
            name: None,
            launch,
            looping: false,
            offset: Seconds(0.0),
            frame: None,
            sync: None,
            bus: None,
            parameters: &[],
            values: &[],
            client: Client::Game,
            culls: false,
        }
    }

    /// Sets its volume.
    pub fn volume(mut self, volume: Gain) -> Self {
        self.launch.volume = volume;
        self
    }

    /// Sets its pitch.
    pub fn pitch(mut self, pitch: Pitch) -> Self {
        self.launch.pitch = pitch;
        self
    }

    /// Places it. An event is only panned and attenuated if it is 3D.
    pub fn position(mut self, position: impl Into<Position>) -> Self {
        self.launch.position = Some(position.into());
        self
    }

    /// Sets the way that its event's cone faces.
    pub fn direction(mut self, direction: impl Into<Position>) -> Self {
        self.launch.direction = Some(direction.into());
        self
    }

    /// Starts it occluded, from 0 for clear to 1 for behind a wall.
    pub fn occlusion(mut self, amount: f32) -> Self {
        self.launch.occlusion = Some(amount);
        self
    }

    /// Makes it follow an anchor, if it has no position.
    pub fn parent(mut self, parent: AnchorId) -> Self {
        self.launch.parent = Some(parent);
        self
    }

    /// Fades it in.
    pub fn fade_in(mut self, time: Seconds) -> Self {
        self.launch.fade_in = time;
        self
    }

    /// Whether it starts over, with no gap, until stopped. A sound uses its file's loop points.
    pub fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// Starts it this far in.
    pub fn offset(self, offset: Seconds) -> Self {
        Self { offset, ..self }
    }

    /// Starts it on exactly this frame; at once, if that has passed.
    pub fn start_at(self, frame: Frame) -> Self {
        Self { frame: Some(frame), ..self }
    }

    /// Starts it on the next beat or bar of `leader`: a stinger, or the next piece of music.
    pub fn sync_to(self, leader: InstanceId, grid: Grid) -> Self {
        Self { sync: Some((leader, grid)), ..self }
    }

    /// Whether it plays on while its bus is paused, as a menu's sounds should.
    pub fn ignore_pause(mut self, ignore_pause: bool) -> Self {
        self.launch.ignore_pause = ignore_pause;
        self
    }

    /// Plays it through this bus in place of its own.
    pub fn bus(self, bus: impl Into<Name<'a>>) -> Self {
        Self { bus: Some(bus.into()), ..self }
    }

    /// Gives it values of its own for parameters, from its first sample.
    pub fn parameters(self, parameters: &'a [(&'a str, ParameterValue<'a>)]) -> Self {
        Self { parameters, ..self }
    }
}

impl<'a> From<&'a str> for Play<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

impl<'a> From<Name<'a>> for Play<'a> {
    fn from(name: Name<'a>) -> Self {
        Self::new(name)
    }
}

impl From<PlayableId> for Play<'_> {
    fn from(playable: PlayableId) -> Self {
        Self::of(Launch::new(playable))
    }
}

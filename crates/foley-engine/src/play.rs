//! How to play something by name.

use foley_core::{
    AnchorId, Frame, Gain, InstanceId, Launch, Name, NameHash, Pitch, PlayableId, Position,
    Refusal, Seconds, Unit,
    definition::{ParameterValue, WhileLoading},
};
use foley_voice::Grid;

use crate::{MusicPlace, catalog::Depth, state::Core};

/// An event, pack or sound to play, and how. A bare name is one. Making one never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Play<'a> {
    /// If set, it takes the place of the launch's playable.
    pub(crate) name: Option<Name<'a>>,
    pub(crate) launch: Launch,
    pub(crate) looping: bool,
    pub(crate) while_loading: Option<WhileLoading>,
    pub(crate) offset: Seconds,
    pub(crate) frame: Option<Frame>,
    pub(crate) sync: Option<(InstanceId, Grid)>,
    pub(crate) bus: Option<Name<'a>>,
    pub(crate) live: Option<NameHash>,
    pub(crate) is_metered: bool,
    pub(crate) place: Option<&'a MusicPlace>,
    pub(crate) parameters: &'a [(&'a str, ParameterValue<'a>)],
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
            while_loading: None,
            offset: Seconds(0.0),
            frame: None,
            sync: None,
            bus: None,
            live: None,
            is_metered: false,
            place: None,
            parameters: &[],
        }
    }

    #[inline]
    pub(crate) fn resolve(&self, core: &mut Core) -> Result<PlayableId, Refusal> {
        let is_on_demand = core.catalog.depth() == Depth::Outline;
        let id =
            self.name.map_or(Ok(self.launch.playable), |name| core.find(name, is_on_demand))?;
        if self.looping { core.catalog.looped(id) } else { Ok(id) }
    }

    /// Whether all its numbers are in range.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        let launch = &self.launch;
        launch.volume.is_valid()
            && launch.pitch.is_valid()
            && launch.width.is_valid()
            && launch.fade_in.is_valid()
            && self.offset.is_valid()
            && launch.position.is_none_or(Position::is_valid)
            && launch.direction.is_none_or(Position::is_direction)
            && launch.occlusion.is_none_or(|amount| (0.0..=1.0).contains(&amount))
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

    /// Sets what it does if its sounds have yet to be loaded, in place of what its event says.
    pub fn while_loading(self, choice: WhileLoading) -> Self {
        Self { while_loading: Some(choice), ..self }
    }

    /// Starts it this far in.
    pub fn offset(self, offset: Seconds) -> Self {
        Self { offset, ..self }
    }

    /// Has its music go on from a saved place, after the music's `lookAhead`. If that piece has gone from the score,
    /// it starts as usual. Such a play allocates.
    pub fn restore(self, place: &'a MusicPlace) -> Self {
        Self { place: Some(place), ..self }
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

    /// Plays it through this bus in place of its own. If there is no such bus it plays through the master,
    /// and a [`Notice::Problem`](crate::Notice) says so once.
    pub fn bus(self, bus: impl Into<Name<'a>>) -> Self {
        Self { bus: Some(bus.into()), ..self }
    }

    /// Has its `live` clips play this source in place of their own, so that one event serves every player's voice.
    pub fn live<'s>(self, source: impl Into<Name<'s>>) -> Self {
        Self { live: Some(source.into().hash()), ..self }
    }

    /// Whether its [level](crate::Engine::level) is measured, as that of every line is.
    pub fn metered(self, is_metered: bool) -> Self {
        Self { is_metered, ..self }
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

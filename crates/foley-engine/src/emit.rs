//! How to add an emitter.

use foley_core::{Gain, Metres, Name, PlayableId, Position};
use foley_scene::Setup;

/// An emitter to add. A bare name is one. Making one never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Emit<'a> {
    /// If set, it takes the place of the setup's playable.
    pub(crate) name: Option<Name<'a>>,
    pub(crate) setup: Setup,
}

impl<'a> Emit<'a> {
    /// One at the origin that plays the event, pack or sound called `name` as soon as it is added.
    pub fn new(name: impl Into<Name<'a>>) -> Self {
        Self { name: Some(name.into()), ..PlayableId(0).into() }
    }

    /// Places it.
    pub fn position(mut self, position: impl Into<Position>) -> Self {
        self.setup.position = position.into();
        self
    }

    /// Sets the way that its event's cone faces.
    pub fn direction(mut self, direction: impl Into<Position>) -> Self {
        self.setup.direction = Some(direction.into());
        self
    }

    /// Whether it plays as soon as it is added, or is idle until told to.
    pub fn autoplay(mut self, autoplay: bool) -> Self {
        self.setup.autoplay = autoplay;
        self
    }

    /// Sets its volume.
    pub fn volume(mut self, volume: Gain) -> Self {
        self.setup.volume = volume;
        self
    }

    /// Sets how large it is. A larger one is occluded more gradually.
    pub fn source_radius(mut self, radius: Metres) -> Self {
        self.setup.source_radius = radius;
        self
    }

    /// Whether the rays of [`update_with`](crate::Engine::update_with) occlude it.
    pub fn acoustic(mut self, acoustic: bool) -> Self {
        self.setup.acoustic = acoustic;
        self
    }
}

impl<'a> From<&'a str> for Emit<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

impl From<PlayableId> for Emit<'_> {
    fn from(playable: PlayableId) -> Self {
        Self { name: None, setup: Setup::new(playable) }
    }
}

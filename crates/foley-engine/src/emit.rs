//! How to add an emitter.

use std::collections::HashMap;

use foley_core::{
    Gain, Metres, Name, NameHash, PlayableId, Position, Refusal, definition::EmitterShape,
};
use foley_scene::Setup;

/// An emitter to add. A bare name is one. Making one never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Emit<'a> {
    /// If set, it takes the place of the setup's playable.
    pub(crate) name: Option<Name<'a>>,
    pub(crate) setup: Setup,
    pub(crate) shape: Option<ShapeRef<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ShapeRef<'a> {
    Given(&'a EmitterShape),
    /// One of the [`LoadedShapes`].
    Loaded(NameHash),
}

/// The shapes of saved emitters, by a hash of their content. An [`Emit`] that outlives its emitter's file cannot
/// borrow from it.
#[derive(Default)]
pub(crate) struct LoadedShapes(HashMap<NameHash, EmitterShape>);

impl LoadedShapes {
    pub fn add(&mut self, shape: &EmitterShape) -> ShapeRef<'static> {
        let hash = NameHash::of(&format!("{shape:?}"));
        self.0.entry(hash).or_insert_with(|| shape.clone());
        ShapeRef::Loaded(hash)
    }

    /// One that another engine loaded is not known here.
    pub fn get<'a>(&'a self, shape: ShapeRef<'a>) -> Result<&'a EmitterShape, Refusal> {
        match shape {
            ShapeRef::Given(shape) => Ok(shape),
            ShapeRef::Loaded(hash) => self.0.get(&hash).ok_or(Refusal::Stale),
        }
    }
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

    /// Has it fill a shape around its position. It is heard from its nearest part, and is as wide as it looks.
    pub fn shape(self, shape: &'a EmitterShape) -> Self {
        Self { shape: Some(ShapeRef::Given(shape)), ..self }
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
        Self { name: None, setup: Setup::new(playable), shape: None }
    }
}

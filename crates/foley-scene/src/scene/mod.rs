//! A scene's emitters.

mod control;
mod instances;
mod kinds;
mod occlusion;
mod promotion;
mod shapes;

use std::collections::{HashMap, VecDeque};

use foley_core::{
    Backend, Clock, Frame, Gain, Listeners, Metres, Occluder, ParameterId, PlayableId, Position,
    Seed,
    definition::{Emitter, SceneSettings, Settings, Space},
};

use crate::{
    index::Index,
    slab::{Key, Slab},
};
use instances::EmitterInstance;
use kinds::Kinds;
use promotion::Selection;

/// An emitter in a scene. A stale one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EmitterId(Key);

/// An emitter to add, with its event looked up. The fields are those of [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// What it plays.
    pub playable: PlayableId,
    /// Where it is.
    pub position: Position,
    /// The way that its event's cone faces.
    pub direction: Option<Position>,
    /// Whether it plays from the moment that it is added.
    pub autoplay: bool,
    /// Its volume.
    pub volume: Gain,
    /// How large it is.
    pub source_radius: Metres,
    /// Whether walls occlude it.
    pub acoustic: bool,
}

impl Setup {
    /// One at the origin that plays `playable` as soon as it is added.
    pub fn new(playable: PlayableId) -> Self {
        Self {
            playable,
            position: Position::default(),
            direction: None,
            autoplay: true,
            volume: Gain(1.0),
            source_radius: Emitter::DEFAULT_RADIUS,
            acoustic: false,
        }
    }
}

/// What an emitter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EmitterState {
    /// Nothing, until it is told to play.
    Idle,
    /// It is a 3D loop that is not among the nearest, or its event is not loaded.
    Dormant,
    /// It is a 3D loop that is among the nearest.
    Live,
    /// It has an instance of its own, wherever the listeners are.
    Direct,
    /// It has been stopped or told to finish, and can still be heard.
    Stopping,
}

/// Something that has happened to an emitter that is still in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EmitterEvent {
    /// A direct instance, or one that was told to finish, played to its end.
    Ended(EmitterId),
    /// It was stopped, faded out or stolen from, and now makes no sound.
    Silent(EmitterId),
}

/// What is kept for every emitter. Its position is in the index.
struct Record {
    kind: u32,
    /// Counts the emitters of its kind. Its random choices follow from this.
    number: u32,
    /// When it was last told to play, and in which update.
    linked: (Frame, u32),
    volume: Gain,
    radius: Metres,
    /// Zero for none.
    direction: [f32; 3],
    /// The head of its list of instances.
    first: u32,
    /// It is a loop that should be playing.
    is_on: bool,
    is_live: bool,
    is_acoustic: bool,
}

/// Emitters, which play through a [`Backend`].
///
/// A 3D loop is *managed*: it has an instance only while it is among the nearest. Anything else is
/// *direct*, and starts at once. Tell the scene of each instance's end with [`ended`](Self::ended).
pub struct Scene {
    settings: SceneSettings,
    space: Space,
    seed: Seed,
    records: Slab<Record>,
    index: Index,
    kinds: Kinds,
    instances: Slab<EmitterInstance>,
    /// The slots of the live emitters.
    live: Vec<u32>,
    /// The instances that are occluded, the next to get a ray first.
    acoustic: VecDeque<Key>,
    /// By slot, for the few emitters that have values of their own.
    parameters: HashMap<u32, Vec<(ParameterId, f32)>>,
    events: VecDeque<EmitterEvent>,
    selection: Selection,
    shapes: shapes::Shapes,
    updates: u32,
}

impl Scene {
    /// An empty scene, with the `scene` and `space` of `settings`. Random choices follow from `seed`.
    pub fn new(settings: &Settings, seed: Seed) -> Self {
        Self {
            settings: settings.scene,
            space: settings.space,
            seed,
            records: Slab::default(),
            index: Index::new(&settings.space),
            kinds: Kinds::default(),
            instances: Slab::default(),
            live: Vec::new(),
            acoustic: VecDeque::new(),
            parameters: HashMap::new(),
            events: VecDeque::with_capacity(256),
            selection: Selection::default(),
            shapes: Default::default(),
            updates: 0,
        }
    }

    /// Changes the budget, the fades and the rays, from the next update.
    pub fn set_settings(&mut self, settings: SceneSettings) {
        self.settings = settings;
    }

    /// How many emitters it has.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The managed emitters that are live.
    pub fn live(&self) -> impl Iterator<Item = EmitterId> {
        self.live.iter().filter_map(|slot| self.records.key(*slot)).map(EmitterId)
    }

    /// Once a frame: makes the nearest emitters live, and casts this frame's rays.
    pub fn update(
        &mut self,
        listeners: &Listeners,
        occluder: Option<&mut dyn Occluder>,
        host: &mut (impl Backend + Clock),
    ) {
        self.follow_listeners(listeners, host);
        self.promote(listeners, host);
        if let Some(occluder) = occluder {
            self.cast_rays(listeners, occluder, host);
        }
        self.updates = self.updates.wrapping_add(1);
    }

    /// The next event that has not been taken yet.
    pub fn take_event(&mut self) -> Option<EmitterEvent> {
        std::iter::from_fn(|| self.events.pop_front()).find(|event| {
            let (EmitterEvent::Ended(id) | EmitterEvent::Silent(id)) = event;
            self.records.get(id.0).is_some()
        })
    }
}

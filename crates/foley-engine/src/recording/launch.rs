//! The steps that start an instance, and the way from a start to them and back.

use std::{collections::BTreeMap, sync::Arc};

use foley_core::{
    Frame, Gain, NameHash, Pitch, PlayableId, Position, Refusal, Seconds, Seed, Unit,
    definition::{Event, Source},
};
use foley_json::internal::serde;
use foley_resolve::ChoiceMemory;
use foley_voice::{
    Grid, Start,
    internal::{Place, StartExt, Surrounding},
};
use serde::{Deserialize, Serialize};

use super::{ReplayIds, Step, space::RecordedRoute, step::is_default};
use crate::{
    Engine, MusicPlace,
    catalog::{Catalog, EntryShape, Recipe},
    command::{NO_ID, NewInstance, Relaunch, StartCommand},
    state::Core,
};

/// How a playable is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "each is the recipe of the same name")]
pub enum Made {
    Sound(String),
    Pack(String),
    Event(String),
    LoopedSound(String),
    Inline(Box<Event>),
    /// With the sound and the size of the pool that it plays, which the game made.
    Pooled(Box<Made>, String, u32),
    Looped(Box<Made>),
    Entry(Box<Made>, EntryShape),
}

/// An instance's start, after its guards and random choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Launched {
    playable: u32,
    /// In hexadecimal, as not every reader of JSON keeps 64 bits.
    seed: String,
    volume: f32,
    pitch: f32,
    bus: String,
    /// Instances with the same number share what their containers remember.
    #[serde(skip_serializing_if = "is_default")]
    memory: Option<u64>,
    /// The instance to wait for, and whether for its bar rather than its beat.
    #[serde(skip_serializing_if = "is_default")]
    sync: Option<(u64, bool)>,
    #[serde(skip_serializing_if = "is_default")]
    position: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    direction: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    occlusion: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    width: f32,
    #[serde(skip_serializing_if = "is_default")]
    obstruction: f32,
    /// Its way through rooms.
    #[serde(skip_serializing_if = "is_default")]
    route: Option<RecordedRoute>,
    #[serde(skip_serializing_if = "is_default")]
    since: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    fade_in: f64,
    #[serde(skip_serializing_if = "is_default")]
    offset: f64,
    #[serde(skip_serializing_if = "is_default")]
    ignore_pause: bool,
    #[serde(skip_serializing_if = "is_default")]
    parameters: BTreeMap<String, f32>,
    /// For a post from a queue: the global values of its time that had changed by its start.
    #[serde(skip_serializing_if = "is_default")]
    posted_with: Option<BTreeMap<String, f32>>,
    #[serde(skip_serializing_if = "is_default")]
    retrigger: Option<String>,
    /// The same for all that one rig, emitter, rule or object plays.
    #[serde(skip_serializing_if = "is_default")]
    owner: Option<String>,
    /// Where its music starts; and after a hot reload, the position at which it was there.
    #[serde(skip_serializing_if = "is_default")]
    restore: Option<(MusicPlace, Option<f64>)>,
    /// Whether it waits for its sounds.
    #[serde(skip_serializing_if = "is_default")]
    held: bool,
    /// The hash of the source that its live clips play, in place of their own.
    #[serde(skip_serializing_if = "is_default")]
    live: Option<String>,
}

impl Made {
    pub(super) fn of(catalog: &Catalog, id: PlayableId) -> Option<Self> {
        let playable = catalog.playable(id).ok()?;
        let made = match &playable.recipe {
            Recipe::Source(Source::Event(name)) => Self::Event(name.clone()),
            Recipe::Source(Source::Pack(name)) => Self::Pack(name.clone()),
            Recipe::Source(sound) => Self::Sound(sound.name().to_owned()),
            Recipe::LoopedSound(id) => Self::LoopedSound(id.clone()),
            Recipe::Given => return None,
            Recipe::Inline(event) => Self::Inline(event.clone()),
            Recipe::Looped(base) => Self::Looped(Self::of(catalog, *base)?.into()),
            Recipe::Entry(base, shape) => {
                Self::Entry(Self::of(catalog, *base)?.into(), shape.clone())
            }
        };
        Some(match playable.source.as_ref().and_then(|source| catalog.pools.get(source.name())) {
            Some(pool) => Self::Pooled(made.into(), pool.like.clone(), pool.size),
            None => made,
        })
    }

    pub(super) fn intern(&self, catalog: &mut Catalog) -> PlayableId {
        let recipe = match self {
            Self::Sound(id) => Recipe::Source(Source::Sound(id.clone())),
            Self::Pack(name) => Recipe::Source(Source::Pack(name.clone())),
            Self::Event(name) => Recipe::Source(Source::Event(name.clone())),
            Self::LoopedSound(id) => Recipe::LoopedSound(id.clone()),
            Self::Inline(event) => Recipe::Inline(event.clone()),
            Self::Pooled(inner, like, size) => {
                catalog.add_pool(like, *size);
                return inner.intern(catalog);
            }
            Self::Looped(base) => Recipe::Looped(base.intern(catalog)),
            Self::Entry(base, shape) => Recipe::Entry(base.intern(catalog), shape.clone()),
        };
        catalog.intern(recipe, catalog.depth())
    }
}

impl Core {
    /// Tells a recording what a playable is, if that is new.
    #[inline]
    pub(crate) fn define(
        &mut self,
        playable: PlayableId,
        graph: &Arc<foley_core::graph::ClipGraph>,
    ) {
        if let Some(recorder) = &mut self.link.recorder {
            let outcome = recorder.define(playable, graph, || Made::of(&self.catalog, playable));
            self.catalog.problems.extend(outcome.err());
        }
    }

    /// The step for a start, if a recording is being made. What it plays is defined first, if that is new.
    #[inline]
    pub(crate) fn record_start(&mut self, new: &NewInstance) -> Option<Step> {
        let NewInstance { playable, start, forgets } = new;
        self.define(*playable, &start.graph);
        let recorder = self.link.recorder.as_mut()?;
        let memory = start.chooser.as_ref().filter(|_| !forgets).map(|it| recorder.number_of(it));
        Some(Step::Launch(Box::new(Launched::of(*playable, start, memory, self))))
    }
}

pub(super) fn hexadecimal(text: &str) -> Result<u64, Refusal> {
    u64::from_str_radix(text, 16).map_err(|_| Refusal::InvalidNumber)
}

impl Launched {
    fn of(playable: PlayableId, start: &Start, memory: Option<u64>, core: &Core) -> Self {
        let sync =
            |(leader, grid)| Some((core.instances.get(leader).ok()?.serial, grid == Grid::Bar));
        let by_name = |(id, value)| Some((core.catalog.parameter(id)?.name.clone(), value));
        Self {
            playable: playable.0,
            seed: format!("{:x}", start.seed.0),
            volume: start.volume.0,
            pitch: start.pitch.0,
            bus: core.mixer.bus_name(start.bus).unwrap_or_default().to_owned(),
            memory,
            sync: start.sync.and_then(sync),
            position: start.position.map(|it| it.0),
            direction: start.direction.map(|it| it.0),
            occlusion: start.occlusion,
            width: start.width(),
            obstruction: start.obstruction(),
            route: start.route().map(|route| RecordedRoute::of(route, &core.mixer)),
            since: start.since.map(|it| it.0),
            fade_in: start.fade_in.0,
            offset: start.offset.0,
            ignore_pause: start.ignore_pause,
            parameters: start.own_parameters().filter_map(by_name).collect(),
            posted_with: start
                .first_globals()
                .filter(|_| !start.graph.parameters.is_empty())
                .map(|globals| globals.filter_map(by_name).collect()),
            retrigger: start.retrigger.map(|key| format!("{key:x}")),
            owner: start.owner.map(|key| format!("{key:x}")),
            held: start.is_held(),
            live: start.live.map(|name| format!("{:x}", name.bits())),
            restore: start
                .place()
                .map(|place| (MusicPlace::of(place, &start.graph), place.anchor.map(|it| it.0))),
        }
    }

    pub(super) fn replay(&self, engine: &mut Engine, ids: &mut ReplayIds) -> Result<(), Refusal> {
        let playable = *ids.playables.get(&self.playable).ok_or(Refusal::UnknownName)?;
        engine.core.catalog.load_now(playable);
        let start = &mut self.to_start(playable, &engine.core.catalog, ids)?;
        if let Some(route) = &self.route {
            start.surround(Surrounding::Route(route.route(&engine.core.mixer)));
        }
        let id = engine.run::<_, Refusal>(StartCommand::Relaunch(Relaunch {
            playable,
            start,
            bus: &self.bus,
        }))?;
        ids.instances.insert(engine.core.instances.get(id)?.serial, id);
        Ok(())
    }

    fn to_start(
        &self,
        playable: PlayableId,
        catalog: &Catalog,
        ids: &mut ReplayIds,
    ) -> Result<Start, Refusal> {
        let graph = catalog.graph(playable)?;
        let mut start = Start::new(NO_ID, graph.clone());
        for (name, value) in &self.parameters {
            let (id, number) = catalog.parameter_value(name, &(*value).into())?;
            start.set_parameter(id, number);
        }
        if let Some(globals) = &self.posted_with {
            let by_id =
                |(name, value): (&String, &f32)| catalog.parameter_value(name, &(*value).into());
            start.hold_first_values(
                globals.iter().map(by_id).collect::<Result<Vec<_>, _>>()?.into_iter(),
            );
        }
        start.seed = Seed(hexadecimal(&self.seed)?);
        start.retrigger = self.retrigger.as_deref().map(hexadecimal).transpose()?;
        start.live = self.live.as_deref().map(hexadecimal).transpose()?.map(NameHash::from_bits);
        start.owner = self.owner.as_deref().map(hexadecimal).transpose()?;
        let fresh = || Arc::new(ChoiceMemory::new(graph));
        start.chooser = Some(match self.memory {
            Some(number) => {
                ids.memories.entry((number, graph.bucket)).or_insert_with(fresh).clone()
            }
            None => fresh(),
        });
        start.sync = self.sync.and_then(|(leader, is_bar)| {
            Some((*ids.instances.get(&leader)?, if is_bar { Grid::Bar } else { Grid::Beat }))
        });
        if let Some((place, anchor)) = &self.restore {
            let anchor = anchor.map(|time| Seconds(time).checked()).transpose()?;
            start.set_place(place.in_graph(graph).map(|place| Place { anchor, ..place }));
        }
        if self.held {
            start.hold();
        }
        start.volume = Gain(self.volume);
        start.pitch = Pitch(self.pitch);
        start.position = self.position.map(Position);
        start.direction = self.direction.map(Position);
        start.occlusion = self.occlusion;
        start.surround(Surrounding::Width(self.width));
        start.surround(Surrounding::Obstruction(self.obstruction, Seconds(0.0)));
        start.since = self.since.map(Frame);
        start.fade_in = Seconds(self.fade_in);
        start.offset = Seconds(self.offset);
        start.ignore_pause = self.ignore_pause;
        Ok(start)
    }
}

//! The engine and its renderer, as resources.

use std::{
    collections::HashMap,
    ops::{Deref, DerefMut},
};

use bevy_ecs::{entity::EntityHashMap, prelude::*};
use foley::{
    EmitterId, EmitterMut, Engine, InstanceId, Refusal, Renderer, RigId, RigMut, SpeechId,
    TriggerId, TriggerMut,
};
use foley_engine::internal::{EngineExt, Player};
use sync_wrapper::SyncWrapper;

/// What an entity's component has become in the engine.
#[derive(Clone, Copy)]
pub(crate) struct Link<Id> {
    pub id: Id,
    /// The hash of those parts of the component that cannot change while it plays.
    pub fixed_parts: u64,
}

#[derive(Default)]
pub(crate) struct Links {
    pub emitters: EntityHashMap<Link<EmitterId>>,
    pub triggers: EntityHashMap<Link<TriggerId>>,
    pub rigs: EntityHashMap<Link<RigId>>,
    pub rooms: EntityHashMap<Link<Entity>>,
    pub portals: EntityHashMap<Link<Entity>>,
    /// The name that each entity's room has in the engine.
    pub room_names: EntityHashMap<String>,
    /// The entity that last set each room.
    pub room_owners: HashMap<String, Entity>,
    pub owners: HashMap<EmitterId, Entity>,
    /// Who was told to say each speech that is not over.
    pub speakers: HashMap<SpeechId, Entity>,
}

/// The [`Engine`]. It is there once the project has loaded, so take it as `If<ResMut<AudioEngine>>`.
///
/// An entity is known to it from the first tick after it was spawned. Until then it is `Stale`.
#[derive(Resource)]
pub struct AudioEngine {
    pub(crate) engine: Engine,
    pub(crate) links: Links,
    /// The engine's revision as of the last tick.
    pub(crate) seen: Option<u64>,
}

impl AudioEngine {
    /// An entity's emitter, to play, stop or give a parameter.
    pub fn emitter_of(&mut self, entity: Entity) -> Result<EmitterMut<'_>, Refusal> {
        Ok(self.engine.emitter_mut(self.links.emitters.get(&entity).ok_or(Refusal::Stale)?.id))
    }

    pub(crate) fn plane(&mut self) -> Option<foley::definition::FlatPlane> {
        self.engine.catalog().project.settings.space.plane
    }

    /// What an entity's emitter is playing, such as for a stinger, or to tell its beats from others'.
    pub fn instance_of(&self, entity: Entity) -> Option<InstanceId> {
        self.engine.emitter_instance(self.links.emitters.get(&entity)?.id)
    }

    /// The entity whose rig or emitter plays `instance`.
    pub(crate) fn entity_of(&self, instance: InstanceId) -> Option<Entity> {
        match self.engine.player_of(instance)? {
            Player::Emitter(id) => self.links.owners.get(&id).copied(),
            Player::Rig(id) => {
                self.links.rigs.iter().find(|(_, link)| link.id == id).map(|it| *it.0)
            }
        }
    }

    /// An entity's trigger.
    pub fn trigger_of(&mut self, entity: Entity) -> Result<TriggerMut<'_>, Refusal> {
        Ok(self.engine.trigger_mut(self.links.triggers.get(&entity).ok_or(Refusal::Stale)?.id))
    }

    /// An entity's rig, for its state, its loops, or a binder.
    pub fn rig_of(&mut self, entity: Entity) -> Result<RigMut<'_>, Refusal> {
        self.engine.rig_mut(self.links.rigs.get(&entity).ok_or(Refusal::Stale)?.id)
    }
}

impl Deref for AudioEngine {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.engine
    }
}

impl DerefMut for AudioEngine {
    fn deref_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }
}

/// The renderer of an [offline](crate::AudioOutput::Offline) engine. Time passes as it renders.
#[derive(Resource)]
pub struct AudioRenderer(pub(crate) SyncWrapper<Renderer>);

impl AudioRenderer {
    /// Fills `output` with the next frames, interleaved.
    pub fn render(&mut self, output: &mut [f32]) {
        self.0.get_mut().render(output);
    }
}

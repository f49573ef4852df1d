//! Keeping one kind of component in step with the engine.

use std::collections::{BTreeSet, HashSet};

use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_transform::components::GlobalTransform;
use foley::Error;

use super::{
    changes::{Followed, find_changed},
    kinds::{Kind, Start},
};
use crate::{AudioEngine, engine::Link};

/// What one tick knows, and what it finds.
pub(super) struct Round {
    /// The engine is new, and has seen none of the entities.
    pub is_first: bool,
    /// Whether those that wait for a name are tried again.
    pub retries: bool,
    pub is_loading: bool,
    /// Emitters that were meant to play, and do not.
    pub silent: Vec<Entity>,
}

#[derive(Default)]
struct Waiting {
    entities: BTreeSet<Entity>,
    /// What they lack. It spares a crowd of them the search, and the log a line for each.
    needs: HashSet<u64>,
}

#[derive(SystemParam)]
pub(super) struct Follower<'w, 's, K: Kind> {
    all: Followed<'w, 's, K>,
    due: Local<'s, Vec<Entity>>,
    waiting: Local<'s, Waiting>,
}

impl<K: Kind> Follower<'_, '_, K> {
    /// `touched` entities may have been enabled, which changes no component.
    pub fn follow(&mut self, touched: &[Entity], audio: &mut AudioEngine, round: &mut Round) {
        let (waiting, due) = (&mut *self.waiting, &mut *self.due);
        if round.is_first {
            due.extend(self.all.iter().map(|(entity, ..)| entity));
        } else {
            find_changed(&self.all, due);
        }
        if round.retries {
            let mut retried = std::mem::take(waiting).entities;
            due.iter().for_each(|entity| _ = retried.remove(entity));
            due.extend(retried);
        }
        for (entity, it, place) in due.drain(..).filter_map(|entity| self.all.get(entity).ok()) {
            sync(entity, &it, &place, audio, waiting, round);
        }
        for (entity, it, place) in touched.iter().filter_map(|entity| self.all.get(*entity).ok()) {
            if !K::links(&mut audio.links).contains_key(&entity)
                && !waiting.entities.contains(&entity)
            {
                sync(entity, &it, &place, audio, waiting, round);
            }
        }
    }

    pub fn remove_if_gone(&mut self, entity: Entity, audio: &mut AudioEngine) {
        if !self.all.contains(entity) {
            self.waiting.entities.remove(&entity);
            unlink::<K>(entity, audio);
        }
    }
}

fn unlink<K: Kind>(entity: Entity, audio: &mut AudioEngine) {
    if let Some(link) = K::links(&mut audio.links).remove(&entity) {
        K::remove(link.id, audio);
    }
}

fn sync<K: Kind>(
    entity: Entity,
    component: &Ref<K>,
    place: &GlobalTransform,
    audio: &mut AudioEngine,
    waiting: &mut Waiting,
    round: &mut Round,
) {
    let link = K::links(&mut audio.links).get(&entity).copied();
    let is_changed = component.is_changed();
    let is_same =
        |link: &Link<K::Id>| !component.is_added() && link.fixed_parts == component.fixed_parts();
    let outcome = match link.filter(|link| !is_changed || is_same(link)) {
        Some(link) => {
            component.place(link.id, place.into(), audio);
            if !is_changed && !round.retries {
                return;
            }
            component.adjust(link.id, audio)
        }
        None => {
            unlink::<K>(entity, audio);
            if waiting.needs.contains(&component.needs()) {
                return wait::<K>(entity, waiting, round);
            }
            component.add(entity, place.into(), audio).map(|(id, start)| {
                K::links(&mut audio.links)
                    .insert(entity, Link { id, fixed_parts: component.fixed_parts() });
                round.silent.extend((start == Start::Refused).then_some(entity));
            })
        }
    };
    let Err(error) = outcome else {
        waiting.entities.remove(&entity);
        return;
    };
    let is_news = match error {
        Error::Invalid(_) => waiting.needs.insert(component.needs()) && !round.is_loading,
        _ => !waiting.entities.contains(&entity),
    };
    if is_news {
        log::warn!("the entity {entity} makes no sound: {error}");
    }
    wait::<K>(entity, waiting, round);
}

fn wait<K: Kind>(entity: Entity, waiting: &mut Waiting, round: &mut Round) {
    if waiting.entities.insert(entity) && K::TELLS_OF_SILENCE && !round.is_loading {
        round.silent.push(entity);
    }
}

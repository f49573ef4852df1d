//! Finding the few entities that have changed among very many.
//!
//! A `Changed` filter asks about one entity at a time. Asking about a run of change ticks at once lets
//! the compiler use vectors, and a table's summary tick can answer for all of it.

use bevy_ecs::{
    change_detection::{ContiguousRef, Tick},
    prelude::*,
};
use bevy_transform::components::GlobalTransform;

const RUN: usize = 128;

pub(super) type Followed<'w, 's, K> =
    Query<'w, 's, (Entity, Ref<'static, K>, Ref<'static, GlobalTransform>)>;

/// Adds to `found`, in the query's order, each entity whose `K` or place has changed.
pub(super) fn find_changed<K: Component>(all: &Followed<K>, found: &mut Vec<Entity>) {
    let Ok(tables) = all.contiguous_iter() else {
        // The game disables entities with a sparse component, so tables cannot be read whole.
        let changed = all.iter().filter(|(_, own, place)| own.is_changed() || place.is_changed());
        return found.extend(changed.map(|(entity, ..)| entity));
    };
    for (entities, own, places) in tables {
        let (last_run, this_run) = (own.last_run_tick(), own.this_run_tick());
        let is_new = |tick: &Tick| tick.is_newer_than(last_run, this_run);
        let any_is_new = |ticks: &[Tick]| ticks.iter().fold(false, |any, tick| any | is_new(tick));
        let (own_ticks, place_ticks) = (own.changed_ticks_slice(), places.changed_ticks_slice());
        let own_may_be_new = ContiguousRef::split(own).1.summary_tick_is_changed() != Some(false);
        let runs = entities.chunks(RUN).zip(own_ticks.chunks(RUN).zip(place_ticks.chunks(RUN)));
        for (entities, (own, places)) in runs {
            if any_is_new(places) || own_may_be_new && any_is_new(own) {
                let changed =
                    (0..entities.len()).filter(|at| is_new(&own[*at]) || is_new(&places[*at]));
                found.extend(changed.map(|at| entities[at]));
            }
        }
    }
}

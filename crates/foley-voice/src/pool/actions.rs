//! What an event's actions do as it starts and ends. They take hold in the next quantum.

use foley_core::{
    Frame, InstanceId, NameHash, ParameterId, definition::Fade, internal::graph::ActionPlan, limits,
};

use super::Voices;
use crate::{
    Change, Report,
    instance::{Instance, Stage},
};

/// So many stops share one pass over the instances.
const STOPS_IN_A_PASS: usize = 256;

/// What an action asks of something that is not an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    /// A global parameter is to have this value.
    Parameter(ParameterId, f32),
    /// So many more instances hold the snapshot with this name, or so many fewer.
    Hold(NameHash, i32),
}

struct Stop {
    event: NameHash,
    fade: Option<Fade>,
    /// Set if only the instances of this owner stop.
    owner: Option<Option<u64>>,
    /// Only those with an earlier start frame and serial stop.
    before: (u64, u64),
}

impl Stop {
    fn is_for(&self, instance: &Instance) -> bool {
        let start = &instance.start;
        start.graph.name == Some(self.event)
            && self.owner.is_none_or(|owner| owner == start.owner)
            && (start.frame.0, start.serial) < self.before
    }
}

/// This quantum's actions. Those on one parameter or one snapshot are merged, so that they always fit.
pub(crate) struct Actions {
    deeds: Vec<Deed>,
    stops: Vec<Stop>,
}

impl Actions {
    pub fn new() -> Self {
        // A hot reload can leave instances that hold snapshots which have since been renamed.
        Self {
            deeds: Vec::with_capacity(limits::PARAMETERS + 2 * limits::SNAPSHOTS),
            stops: Vec::with_capacity(STOPS_IN_A_PASS),
        }
    }

    pub fn take_deeds(&mut self) -> impl Iterator<Item = Deed> {
        self.deeds.drain(..)
    }

    fn add(&mut self, deed: Deed) {
        for known in &mut self.deeds {
            match (known, deed) {
                (Deed::Parameter(known, value), Deed::Parameter(id, new)) if *known == id => {
                    return *value = new;
                }
                (Deed::Hold(known, count), Deed::Hold(name, more)) if *known == name => {
                    return *count += more;
                }
                _ => {}
            }
        }
        if self.deeds.len() < self.deeds.capacity() {
            self.deeds.push(deed);
        }
    }
}

impl Voices {
    /// Does the actions of the instance in `slot`, which has gone from one stage to a later one.
    pub(super) fn act(
        &mut self,
        slot: usize,
        [from, to]: [Stage; 2],
        report: &mut dyn FnMut(InstanceId, Frame, Report),
    ) {
        if self.actions.stops.len() + 2 * limits::EVENT_ACTIONS > STOPS_IN_A_PASS {
            self.stop_for_actions(report);
        }
        let Some(instance) = &self.instances[slot] else { return };
        let (start, actions) = (&instance.start, &mut self.actions);
        let mut run = |plans: &[ActionPlan], before| {
            for plan in plans {
                match *plan {
                    ActionPlan::Parameter(id, value) => actions.add(Deed::Parameter(id, value)),
                    ActionPlan::Stop { event, fade, same_owner } => {
                        let owner = same_owner.then_some(start.owner);
                        // A later stop of the same instances reaches all that an earlier one would.
                        match actions
                            .stops
                            .iter_mut()
                            .find(|it| (it.event, it.fade, it.owner) == (event, fade, owner))
                        {
                            Some(known) => known.before = known.before.max(before),
                            None => actions.stops.push(Stop { event, fade, owner, before }),
                        }
                    }
                    ActionPlan::Hold(_) => {}
                }
            }
        };
        if from == Stage::Unheard && !start.is_swap {
            run(&start.graph.on_start, (start.frame.0, start.serial));
        }
        if to == Stage::Over && !instance.is_swapped {
            run(&start.graph.on_end, (self.world.now, 0));
        }
        let holds = i32::from(from == Stage::Unheard) - i32::from(to == Stage::Over);
        for plan in &start.graph.on_start {
            if let ActionPlan::Hold(name) = plan {
                actions.add(Deed::Hold(*name, holds));
            }
        }
    }

    pub(super) fn stop_for_actions(&mut self, report: &mut dyn FnMut(InstanceId, Frame, Report)) {
        if self.actions.stops.is_empty() {
            return;
        }
        let now = self.now();
        for slot in 0..self.instances.len() {
            let Some(instance) = self.instances[slot].as_ref().filter(|it| !it.is_scheduled())
            else {
                continue;
            };
            if let Some(stop) = self.actions.stops.iter().find(|stop| stop.is_for(instance)) {
                let id = instance.start.id;
                // This quantum's gains may be set already, so the fade starts with the next.
                self.change(id, Change::Stop(stop.fade), Frame(now.0 + 1), &[]);
                report(id, now, Report::Stopping);
            }
        }
        self.actions.stops.clear();
    }
}

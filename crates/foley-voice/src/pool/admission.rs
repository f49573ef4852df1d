//! What happens at the moment an instance starts: waiting for a beat, stealing and retriggering.

use std::{cmp::Reverse, collections::BinaryHeap};

use foley_core::{
    Buses, Frame, InstanceId, QUANTUM,
    definition::StealMode,
    internal::graph::{Graph, Limit},
};

use super::{Voices, groups::Groups};
use crate::{
    Report,
    instance::{Instance, World},
};

/// The instances that a newcomer may steal from or retrigger.
pub(super) struct Admitted {
    /// For each kind of limit, those that count towards one, by its key.
    holders: [Groups; Graph::LIMITS],
    /// By the key that retriggers them.
    pub retriggerable: Groups,
    /// For each limit on each of this quantum's newcomers: its kind and its key, and their turn and slot.
    limited: Vec<((usize, u64), usize, usize)>,
    /// The holders of the bucket that is being stolen from: each one's worth, its age and its slot.
    victims: BinaryHeap<Reverse<(u32, usize, usize)>>,
}

impl Admitted {
    pub fn new(slots: usize) -> Self {
        Self {
            holders: std::array::from_fn(|_| Groups::new(slots)),
            retriggerable: Groups::new(slots),
            limited: Vec::with_capacity(Graph::LIMITS * slots),
            victims: BinaryHeap::with_capacity(slots),
        }
    }

    pub fn free_places(&mut self, slot: usize) {
        self.holders.iter_mut().for_each(|holders| holders.leave(slot));
    }

    /// One that is finishing never has a newcomer refused. Where there is stealing it still counts, so that
    /// tails cannot pile up.
    pub fn free_refusing_places(&mut self, instance: &Instance) {
        for (holders, limit) in self.holders.iter_mut().zip(limits(instance)) {
            if limit.is_none() {
                holders.leave(instance.start.id.slot());
            }
        }
    }
}

#[inline]
fn limits(instance: &Instance) -> [Option<Limit>; Graph::LIMITS] {
    let applies = |limit: &Limit| limit.mode != StealMode::None || !instance.is_finishing();
    instance.start.graph.limits(instance.start.owner).map(|limit| limit.filter(applies))
}

/// The lowest is stolen first. The bits of numbers that are not negative sort as the numbers do.
fn worth(holder: &Instance, mode: StealMode, world: &World) -> u32 {
    if mode == StealMode::Farthest {
        !holder.distance(world).to_bits()
    } else {
        holder.loudness(world).abs().to_bits()
    }
}

impl Voices {
    /// Starts the due instances whose frame has come. Returns whether that woke any others.
    pub(super) fn admit_due(
        &mut self,
        buses: &impl Buses,
        report: &mut dyn FnMut(InstanceId, Frame, Report),
    ) -> bool {
        let mut woke_others = false;
        let quantum_end = self.world.now + QUANTUM as u64;
        for index in 0..self.due.len() {
            let slot = self.due[index].2;
            if !self.instances[slot]
                .as_ref()
                .is_some_and(|it| it.is_scheduled() && !it.start.is_held)
            {
                continue;
            }
            self.follow_leader(slot, buses);
            let Some(instance) = &mut self.instances[slot] else { continue };
            if instance.is_ending() || instance.start.frame.0 >= quantum_end {
                continue;
            }
            instance.activate(self.world.rate);
            let start = &instance.start;
            report(start.id, start.frame, Report::Started);
            for (kind, limit) in limits(instance).into_iter().enumerate() {
                self.admitted.limited.extend(limit.map(|limit| ((kind, limit.key), index, slot)));
            }
            if let (Some(key), Frame(frame)) = (start.retrigger, start.frame) {
                woke_others |= self.retrigger(key, frame);
                self.admitted.retriggerable.join(key, slot);
            }
        }
        // Each limit is dealt with whole, the narrowest first, so its holders are ranked only once.
        let mut limited = std::mem::take(&mut self.admitted.limited);
        limited.sort_unstable();
        for newcomers in limited.chunk_by(|a, b| a.0 == b.0) {
            self.admitted.victims.clear();
            for (turn, ((kind, _), _, slot)) in newcomers.iter().enumerate() {
                woke_others |= self.take_place(*kind, *slot, turn);
            }
        }
        limited.clear();
        self.admitted.limited = limited;
        woke_others
    }

    fn follow_leader(&mut self, slot: usize, buses: &impl Buses) {
        let now = self.world.now;
        let Some(follower) = &self.instances[slot] else { return };
        let Some((id, grid)) = follower.leader(now) else { return };
        let leader =
            self.instances.get(id.slot()).and_then(Option::as_ref).filter(|it| it.start.id == id);
        let cue = leader.and_then(|leader| leader.cue_for(follower, grid, now, &self.trees, buses));
        if let Some(follower) = &mut self.instances[slot] {
            follower.follow_cue(cue, now);
        }
    }

    /// Returns whether there were any to retrigger.
    fn retrigger(&mut self, key: u64, frame: u64) -> bool {
        let groups = &mut self.admitted.retriggerable;
        // The quantum's first newcomer starts every fade that a later one would.
        if groups.visit(key, self.world.now) {
            for slot in groups.members(key) {
                if let Some(instance) = &mut self.instances[slot] {
                    instance.retrigger(frame, &self.world, &mut self.trees);
                    self.scheduler.wake(slot);
                }
            }
        }
        groups.len(key) > 0
    }

    /// Gives the newcomer in `slot` a place under its limit of this kind, if it can. Returns whether one was stolen.
    fn take_place(&mut self, kind: usize, slot: usize, turn: usize) -> bool {
        let (holders, victims) = (&mut self.admitted.holders[kind], &mut self.admitted.victims);
        let Some(newcomer) = self.instances[slot].as_ref().filter(|it| !it.is_ending()) else {
            return false;
        };
        let Some(Limit { key: bucket, most, mode }) = limits(newcomer)[kind] else { return false };
        let frame = newcomer.start.frame.0;
        let has_room = holders.len(bucket) < most as usize;
        // A loop that a hot reload starts again is as old as it was, so it may be its own victim.
        let keeps_its_age = newcomer.start.is_swap && mode == StealMode::Oldest;
        if keeps_its_age {
            let serial = |slot: usize| self.instances[slot].as_ref().map(|it| it.start.serial);
            holders.join_before(bucket, slot, |other| serial(other) > serial(slot));
        } else if has_room {
            holders.join(bucket, slot);
        }
        if has_room {
            return false;
        }
        let victim = match mode {
            StealMode::None => None,
            StealMode::Quietest | StealMode::Farthest => {
                let entry = |(age, slot): (usize, usize)| {
                    Some(Reverse((
                        worth(self.instances[slot].as_ref()?, mode, &self.world),
                        age,
                        slot,
                    )))
                };
                if victims.is_empty() {
                    holders
                        .members(bucket)
                        .enumerate()
                        .filter_map(entry)
                        .for_each(|it| victims.push(it));
                }
                let least = victims.pop().map(|Reverse((.., slot))| slot);
                victims.extend(entry((self.slots + turn, slot)));
                least
            }
            _ => holders.members(bucket).next(),
        };
        if let Some(victim) = victim {
            holders.leave(victim);
            if !keeps_its_age {
                holders.join(bucket, slot);
            }
        }
        let victim = victim.unwrap_or(slot);
        self.admitted.free_places(victim);
        if let Some(instance) = &mut self.instances[victim] {
            instance.steal(frame, &self.world);
            self.scheduler.wake(victim);
        }
        true
    }
}

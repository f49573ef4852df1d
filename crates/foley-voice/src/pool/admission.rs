//! What happens at the moment an instance starts: waiting for a beat, stealing and retriggering.

use foley_core::{Frame, InstanceId, NameHash, QUANTUM, definition::StealMode};

use super::Voices;
use crate::{Report, Start};

/// A started instance that has a limit or can be retriggered.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    slot: usize,
    bucket: Option<NameHash>,
    retrigger: Option<u64>,
}

impl Rival {
    fn of(start: &Start) -> Option<Self> {
        let bucket = start.graph.limit.map(|_| start.graph.bucket);
        let rival = Self { slot: start.id.slot(), bucket, retrigger: start.retrigger };
        (bucket.is_some() || start.retrigger.is_some()).then_some(rival)
    }
}

impl Voices {
    /// Starts the due instances whose frame has come. Returns whether that woke any others.
    pub(super) fn admit_due(&mut self, report: &mut dyn FnMut(InstanceId, Frame, Report)) -> bool {
        let mut woke_others = false;
        let quantum_end = self.world.now + QUANTUM as u64;
        for index in 0..self.due.len() {
            let slot = self.due[index].2;
            self.wait_for_grid(slot);
            let Some(instance) = &mut self.instances[slot] else { continue };
            if !instance.is_scheduled()
                || instance.is_ending()
                || instance.start.frame.0 >= quantum_end
            {
                continue;
            }
            instance.activate(self.world.rate);
            let (frame, limit) = (instance.start.frame, instance.start.graph.limit);
            report(instance.start.id, frame, Report::Started);
            if let Some(rival) = Rival::of(&instance.start) {
                woke_others |= self.retrigger(rival, frame.0);
                woke_others |= limit.is_some_and(|limit| self.make_room(rival, limit, frame.0));
                self.rivals.push(rival);
            }
        }
        woke_others
    }

    pub(super) fn dismiss_rival(&mut self, slot: usize) {
        if self.instances[slot]
            .as_ref()
            .is_some_and(|instance| Rival::of(&instance.start).is_some())
        {
            self.rivals.retain(|rival| rival.slot != slot);
        }
    }

    fn wait_for_grid(&mut self, slot: usize) {
        let Some(instance) = &mut self.instances[slot] else { return };
        let frame = instance.start.frame.0;
        let is_near = frame < self.world.now + QUANTUM as u64;
        let Some((leader, grid)) = instance.start.sync.take_if(|_| is_near) else { return };
        let leader = self
            .instances
            .get(leader.slot())
            .and_then(Option::as_ref)
            .filter(|it| it.start.id == leader);
        if let Some(frame) = leader.and_then(|leader| leader.next_on_grid(grid, frame))
            && let Some(instance) = &mut self.instances[slot]
        {
            instance.schedule(frame);
        }
    }

    fn retrigger(&mut self, newcomer: Rival, frame: u64) -> bool {
        let mut woke = false;
        for rival in self
            .rivals
            .iter()
            .filter(|rival| newcomer.retrigger.is_some() && rival.retrigger == newcomer.retrigger)
        {
            if let Some(instance) = &mut self.instances[rival.slot] {
                instance.retrigger(frame, &self.world, &mut self.forest);
                self.agenda.wake(rival.slot);
                woke = true;
            }
        }
        woke
    }

    fn make_room(&mut self, newcomer: Rival, (most, mode): (u32, StealMode), frame: u64) -> bool {
        // Rivals are in starting order, and `min_by` takes the first of equals: the oldest.
        let holders = self.rivals.iter().filter(|rival| rival.bucket == newcomer.bucket);
        let holders = holders
            .filter_map(|rival| self.instances[rival.slot].as_ref())
            .filter(|it| it.holds_a_place());
        if holders.clone().count() < most as usize {
            return false;
        }
        let worth = holders.map(|holder| match mode {
            StealMode::Quietest => (holder.loudness(&self.world), holder.start.id.slot()),
            StealMode::Farthest => (-holder.distance(&self.world), holder.start.id.slot()),
            _ => (0.0, holder.start.id.slot()),
        });
        let least = worth.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| mode != StealMode::None);
        let slot = least.map_or(newcomer.slot, |(_, slot)| slot);
        if let Some(victim) = &mut self.instances[slot] {
            victim.steal(frame, &self.world);
            self.agenda.wake(slot);
        }
        true
    }
}

//! The one owner of which instances exist. Every stop and every end passes through it.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use foley_core::{
    AnchorId, BusId, Frame, InstanceId, PlayableId, Position, QUANTUM, Refusal, Tether, Ticket,
    graph::ClipGraph,
};
use foley_mixer::MixerControl;
use foley_voice::{Change, Ending, Start, internal::StartExt};
use slotmap::{DefaultKey, DenseSlotMap};

use super::{
    LoopSwap,
    keys::{join, split},
    places::{Held, Places},
    rooms::Routed,
};
use crate::{
    clients::{Client, Clients},
    command::Cause,
};

/// An instance, from its start until the game has seen it end.
pub(crate) struct Record {
    pub playable: PlayableId,
    /// The serial of its start, which names it in traces. Its id depends on timing; this does not.
    pub serial: u64,
    /// What it was started with, whatever has become of the playable since.
    pub graph: Arc<ClipGraph>,
    pub client: Client,
    pub ticket: Ticket,
    pub parent: Option<AnchorId>,
    pub places: Held,
    pub bus: BusId,
    /// The frame of its earliest stop, if it has been given one.
    pub stops_at: Option<Frame>,
    /// Whether that frame has come.
    pub is_stopping: bool,
    pub loop_swap: Option<Box<LoopSwap>>,
    /// Where it was last put.
    pub position: Option<Position>,
    pub routed: Routed,
    /// Its event's caption is not given again before this frame.
    pub captioned_until: Frame,
}

impl Record {
    pub const NEVER_CAPTIONED: Frame = Frame(u64::MAX);

    /// One of the game's own, with no parent.
    pub fn new(playable: PlayableId, start: &Start) -> Self {
        Self {
            playable,
            serial: start.serial,
            graph: start.graph.clone(),
            client: Client::Game,
            ticket: Ticket::default(),
            parent: None,
            places: Held::default(),
            bus: start.bus,
            stops_at: None,
            is_stopping: false,
            loop_swap: None,
            position: start.position,
            routed: Routed::of(start.route()),
            captioned_until: Frame(0),
        }
    }
}

/// When a command takes hold.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub frame: Frame,
    /// The first frame that has not been rendered.
    pub rendered: Frame,
}

/// The first frame after the quantum that holds `frame`.
#[inline]
fn quantum_end(frame: Frame) -> Frame {
    Frame((frame.0 | (QUANTUM as u64 - 1)).saturating_add(1))
}

pub(crate) struct Instances {
    records: DenseSlotMap<DefaultKey, Record>,
    capacity: usize,
    pub places: Places,
    /// Those that have been stopped, and whose clients have yet to be told.
    newly_stopped: Vec<InstanceId>,
    /// Stops whose frame has not come, the earliest on top. Until then their instances keep their places.
    scheduled_stops: BinaryHeap<Reverse<(Frame, DefaultKey)>>,
    /// Stops of buses whose frame may not have come. They also stop what is started before it.
    scheduled_bus_stops: Vec<(BusId, Frame)>,
    /// Those that stop when whatever started them is dropped.
    tethers: Vec<(InstanceId, Tether)>,
}

#[inline]
fn key(id: InstanceId) -> DefaultKey {
    join(id.slot(), id.generation())
}

#[inline]
fn id_of(key: DefaultKey) -> InstanceId {
    let (slot, generation) = split(key);
    InstanceId::new(slot, generation)
}

impl Instances {
    pub fn new(capacity: usize) -> Self {
        Self {
            records: DenseSlotMap::with_capacity(capacity),
            capacity,
            places: Places::default(),
            newly_stopped: Vec::with_capacity(capacity),
            scheduled_stops: BinaryHeap::with_capacity(capacity),
            scheduled_bus_stops: Vec::with_capacity(64),
            tethers: Vec::with_capacity(64),
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= self.capacity
    }

    #[inline]
    pub fn get(&self, id: InstanceId) -> Result<&Record, Refusal> {
        self.records.get(key(id)).ok_or(Refusal::Stale)
    }

    pub fn get_mut(&mut self, id: InstanceId) -> Option<&mut Record> {
        self.records.get_mut(key(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = (InstanceId, &Record)> {
        self.records.iter().map(|(key, record)| (id_of(key), record))
    }

    /// For going through them while giving commands. Their order follows from the order of starts and
    /// ends alone.
    #[inline]
    pub fn nth(&self, index: usize) -> (InstanceId, &Record) {
        let (keys, records) = self.records.as_slices();
        (id_of(keys[index]), &records[index])
    }

    pub fn add(&mut self, record: Record) -> InstanceId {
        id_of(self.records.insert(record))
    }

    pub fn set_loop_swap(&mut self, id: InstanceId, swap: Box<LoopSwap>) {
        if let Some(record) = self.get_mut(id) {
            record.loop_swap = Some(swap);
        }
    }

    /// Notes a change that is being sent to an instance.
    pub fn follow(&mut self, id: InstanceId, change: Change, cause: Cause, timing: Timing) {
        let Some(record) = self.get_mut(id).filter(|_| cause != Cause::Reload) else { return };
        if let Change::Stop(_) | Change::Finish = change {
            return self.stop(id, timing);
        }
        if let Change::Position(position) = change {
            record.position = Some(position);
            record.parent.take_if(|_| cause == Cause::Caller);
        }
        if let Some(swap) = &mut record.loop_swap {
            swap.follow(change);
        }
    }

    /// A loop that is to stop no longer follows edits, since the stop could fall between its two versions.
    pub fn stop(&mut self, id: InstanceId, timing: Timing) {
        self.get_mut(id).into_iter().for_each(|record| record.loop_swap = None);
        self.stop_at(id, timing);
    }

    fn stop_at(&mut self, id: InstanceId, Timing { frame, rendered }: Timing) {
        let is_earliest = |record: &&mut Record| record.stops_at.is_none_or(|at| frame < at);
        let Some(record) = self.get_mut(id).filter(is_earliest) else { return };
        record.stops_at = Some(frame);
        if frame < quantum_end(rendered) {
            return self.free_held(id);
        }
        if self.scheduled_stops.len() >= 2 * self.capacity {
            // Most are for instances that have ended by themselves since.
            let is_current =
                |at, key| self.records.get(key).is_some_and(|it| it.stops_at == Some(at));
            self.scheduled_stops.retain(|Reverse((at, key))| is_current(*at, *key));
        }
        self.scheduled_stops.push(Reverse((frame, key(id))));
    }

    /// Frees what a stopped instance holds, so that another can start while it fades out.
    fn free_held(&mut self, id: InstanceId) {
        let Some(record) = self.get_mut(id).filter(|record| !record.is_stopping) else { return };
        record.is_stopping = true;
        record.loop_swap = None;
        let places = std::mem::take(&mut record.places);
        self.places.free(places);
        self.newly_stopped.push(id);
    }

    /// Frees what is held by an instance of which only its effects' tail is left. An emitter or a trigger keeps
    /// it, since it ends by itself.
    pub fn ring_out(&mut self, id: InstanceId) {
        let Some(record) = self.get_mut(id) else { return };
        if matches!(record.client, Client::Rig(_)) && record.loop_swap.is_none() {
            return self.free_held(id);
        }
        let places = std::mem::take(&mut record.places);
        self.places.free(places);
    }

    /// Notes that the instances on `bus` and under it are being stopped.
    pub fn stop_bus(&mut self, bus: BusId, timing: Timing, mixer: &MixerControl) {
        for index in 0..self.len() {
            let (id, record) = self.nth(index);
            if mixer.is_within(record.bus, bus) {
                self.stop(id, timing);
            }
        }
        self.scheduled_bus_stops.push((bus, timing.frame));
        self.scheduled_bus_stops.retain(|(_, frame)| *frame >= quantum_end(timing.rendered));
    }

    /// Has a new instance, which starts at `timing`, stop with its bus if that is scheduled to.
    #[inline]
    pub fn join_bus_stops(&mut self, id: InstanceId, timing: Timing, mixer: &MixerControl) {
        for index in 0..self.scheduled_bus_stops.len() {
            let (bus, frame) = self.scheduled_bus_stops[index];
            let is_later = timing.frame < frame && frame >= quantum_end(timing.rendered);
            if is_later && self.get(id).is_ok_and(|record| mixer.is_within(record.bus, bus)) {
                self.stop_at(id, Timing { frame, ..timing });
            }
        }
    }

    /// Frees what is held by the instances whose stops take hold by the quantum that holds `frame`.
    #[inline]
    pub fn reach(&mut self, frame: Frame) {
        while let Some(&Reverse((stops_at, key))) = self.scheduled_stops.peek()
            && stops_at < quantum_end(frame)
        {
            self.scheduled_stops.pop();
            self.free_held(id_of(key));
        }
    }

    /// Whether an instance has ended, or has a stop that takes hold by the quantum that holds `frame`.
    pub fn has_stopped(&self, id: InstanceId, frame: Frame) -> bool {
        self.get(id)
            .map_or(true, |record| record.stops_at.is_some_and(|at| at < quantum_end(frame)))
    }

    /// Tells each client which of its instances have been stopped since the last call. With no
    /// clients to tell, that waits for a later call.
    #[inline]
    pub fn tell_of_stops(&mut self, clients: Option<&mut Clients>) {
        let Some(clients) = clients else { return };
        while let Some(id) = self.newly_stopped.pop() {
            if let Some(record) = self.get_mut(id)
                && let Some(client) = clients.get(record.client)
            {
                client.stopping(id, &mut record.ticket);
            }
        }
    }

    /// Removes an instance that the audio thread is done with, and tells its client.
    pub fn end(&mut self, id: InstanceId, why: Ending, clients: &mut Clients) {
        let Some(record) = self.records.remove(key(id)) else { return };
        self.places.free(record.places);
        if let Some(client) = clients.get(record.client) {
            client.ended(id, record.ticket, why);
        }
    }

    pub fn tie(&mut self, id: InstanceId, tether: Tether) {
        self.tethers.push((id, tether));
    }

    /// Each tied instance, and its tether.
    pub fn tethers_mut(&mut self) -> &mut Vec<(InstanceId, Tether)> {
        &mut self.tethers
    }
}

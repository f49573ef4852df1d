//! The game thread's picture of what is playing, and the way out to the audio thread.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering::Acquire},
};

use foley_core::{
    AnchorId, Frame, InstanceId, Listeners, NameHash, PlayableId, Refusal, SampleRate, Ticket,
    graph::ClipGraph,
};
use foley_mixer::MixerControl;
use foley_voice::{Board, Change};
use serde_json::{Value, json};
use slotmap::{DefaultKey, DenseSlotMap, Key, KeyData, SlotMap};

use super::{Client, space::Anchor};
use crate::{
    catalog::Catalog,
    link::{Action, Command, GameEnd, Timed},
    trace::Trace,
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
    /// The bucket that it holds a place in.
    pub place_in: Option<NameHash>,
    pub understudy: Option<Box<super::understudy::Understudy>>,
}

impl Record {
    /// One of the game's own, with no parent.
    pub fn new(playable: PlayableId, serial: u64, graph: Arc<ClipGraph>) -> Self {
        Self {
            playable,
            serial,
            graph,
            client: Client::Game,
            ticket: Ticket::default(),
            parent: None,
            place_in: None,
            understudy: None,
        }
    }

    pub fn rig(&self) -> Option<super::RigId> {
        if let Client::Rig(rig) = self.client { Some(rig) } else { None }
    }
}

pub(crate) struct Stage {
    pub catalog: Catalog,
    pub link: GameEnd,
    pub mixer: MixerControl,
    pub board: Arc<Board>,
    pub rate: SampleRate,
    /// The frame that commands are for; 0 for as soon as can be.
    pub scheduled: Frame,
    pub serial: u64,
    pub records: DenseSlotMap<DefaultKey, Record>,
    pub places_taken: HashMap<NameHash, u32>,
    pub(super) anchors: SlotMap<DefaultKey, Anchor>,
    pub anchors_have_moved: bool,
    /// Loops that stop when whatever started them is dropped.
    pub tethers: Vec<(InstanceId, foley_core::Tether)>,
    pub listeners: Listeners,
    pub trace: Trace,
}

/// The bus for each of a graph's sends.
pub(crate) fn sends_of(
    graph: &ClipGraph,
    mixer: &MixerControl,
) -> [Option<foley_core::BusId>; foley_core::limits::EVENT_SENDS] {
    std::array::from_fn(|index| mixer.bus(graph.sends.get(index)?.bus))
}

/// The slot and the generation of a key.
pub(super) fn split(key: DefaultKey) -> (u32, u32) {
    let bits = key.data().as_ffi();
    (bits as u32, (bits >> 32) as u32)
}

pub(super) fn join(slot: usize, generation: u32) -> DefaultKey {
    KeyData::from_ffi(u64::from(generation) << 32 | slot as u64).into()
}

pub(super) fn record_key(id: InstanceId) -> DefaultKey {
    join(id.slot(), id.generation())
}

pub(super) fn instance_id(key: DefaultKey) -> InstanceId {
    let (slot, generation) = split(key);
    InstanceId::new(slot, generation)
}

impl Stage {
    pub fn new(
        catalog: Catalog,
        link: GameEnd,
        mixer: MixerControl,
        board: Arc<Board>,
        rate: SampleRate,
    ) -> Self {
        let trace = Trace { notes: link.recorder.as_ref().map(|_| Vec::new()), ..Trace::default() };
        Self {
            records: DenseSlotMap::with_capacity(catalog.project.settings.instance_pool as usize),
            catalog,
            link,
            mixer,
            board,
            rate,
            scheduled: Frame(0),
            serial: 0,
            places_taken: HashMap::new(),
            anchors: SlotMap::new(),
            anchors_have_moved: false,
            tethers: Vec::with_capacity(64),
            listeners: Listeners::default(),
            trace,
        }
    }

    /// The first frame that has not been rendered.
    pub fn rendered(&self) -> Frame {
        Frame(self.link.shared.now.load(Acquire))
    }

    pub fn now(&self) -> Frame {
        self.scheduled.max(self.rendered())
    }

    pub fn record(&self, id: InstanceId) -> Result<&Record, Refusal> {
        self.records.get(record_key(id)).ok_or(Refusal::Stale)
    }

    /// For going through the records while sending commands. Their order follows from the order of
    /// starts and ends alone.
    pub fn nth_record(&self, index: usize) -> (InstanceId, &Record) {
        let (keys, records) = self.records.as_slices();
        (instance_id(keys[index]), &records[index])
    }

    /// Whether an instance's graph can play until stopped.
    pub fn is_endless(&self, id: InstanceId) -> bool {
        self.record(id).is_ok_and(|record| record.graph.is_endless())
    }

    pub fn serial_of(&self, id: InstanceId) -> Option<u64> {
        self.record(id).ok().map(|record| record.serial)
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn add_record(&mut self, record: Record) -> InstanceId {
        instance_id(self.records.insert(record))
    }

    /// `forgets` is whether its chooser has no memory of earlier plays.
    pub fn send_start(&mut self, playable: PlayableId, start: foley_voice::Start, forgets: bool) {
        if self.link.recorder.is_some() {
            self.describe_start(playable, &start, forgets);
        }
        self.link.send(Command::Start(start));
    }

    /// Sends a command however full the ring is, and returns its serial.
    pub fn insist(&mut self, action: Action) -> u64 {
        let serial = self.next_serial();
        if self.link.recorder.is_some()
            && let Some(step) = self.step_for(&action)
        {
            self.link.describe(|| step);
        }
        if self.catalog.is_reloadable {
            self.brief_understudies(&action);
        }
        self.link.send(Command::Timed(Timed { frame: self.scheduled, serial, action }));
        serial
    }

    /// Sends a command that has passed its checks, and traces it either way.
    pub fn command(
        &mut self,
        kind: &str,
        action: Result<Action, Refusal>,
        details: impl FnOnce() -> Value,
    ) -> Result<(), Refusal> {
        let is_stop =
            matches!(action, Ok(Action::StopBus(..) | Action::Instance(_, Change::Stop(_))));
        let has_room = is_stop || !self.link.is_swamped();
        let sent =
            action.and_then(|action| has_room.then(|| self.insist(action)).ok_or(Refusal::Full));
        self.trace.add(self.now(), kind, sent.err(), || {
            let mut details = details();
            details["command"] = json!(sent.ok());
            details
        });
        sent.map(drop)
    }

    pub fn change(
        &mut self,
        kind: &str,
        id: InstanceId,
        change: Result<Change, Refusal>,
        details: impl FnOnce() -> Value,
    ) -> Result<(), Refusal> {
        let serial = self.serial_of(id);
        let action =
            serial.ok_or(Refusal::Stale).and(change).map(|change| Action::Instance(id, change));
        self.command(kind, action, || {
            let mut details = details();
            details["instance"] = json!(serial);
            details
        })
    }

    pub fn leave_bucket(&mut self, id: InstanceId) {
        let bucket = self.records.get_mut(record_key(id)).and_then(|record| record.place_in.take());
        if let Some(taken) = bucket.and_then(|bucket| self.places_taken.get_mut(&bucket)) {
            *taken -= 1;
        }
    }
}

//! Handles for what lives within one engine.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use foley_engine::{AnchorId, EmitterId, InstanceId, LoadId, Refusal, RigId, SpeechId, TriggerId};

use crate::result::Outcome;

/// One play of an event, a pack or a sound. It is stale from the update after the one that tells of its end.
pub type FoleyInstance = u64;
/// Something that makes sounds by a profile: a character, a weapon, a menu.
pub type FoleyRig = u64;
/// A moving point that sounds can follow.
pub type FoleyAnchor = u64;
/// A source that stands in the world.
pub type FoleyEmitter = u64;
/// Rules from an entity's messages to sounds.
pub type FoleyTrigger = u64;
/// A line or a conversation that has been asked for.
pub type FoleySpeech = u64;
/// A load that goes on in the background.
pub type FoleyLoad = u64;

/// No handle is given twice, for any kind in any engine. So one of another kind or engine is simply not found.
static NEXT: AtomicU64 = AtomicU64::new(1);

pub(crate) struct Handles<Id> {
    ids: HashMap<u64, Id>,
    handles: HashMap<Id, u64>,
    /// Those whose ends have been told. They last until the next update, so that the game can still look them up.
    ended: Vec<u64>,
}

impl<Id> Default for Handles<Id> {
    fn default() -> Self {
        Self { ids: HashMap::new(), handles: HashMap::new(), ended: Vec::new() }
    }
}

impl<Id: Copy + Eq + std::hash::Hash> Handles<Id> {
    /// Its handle, which is made if it has none.
    pub fn of(&mut self, id: Id) -> u64 {
        let handle = *self.handles.entry(id).or_insert_with(|| NEXT.fetch_add(1, Relaxed));
        self.ids.insert(handle, id);
        handle
    }

    /// Its handle, or zero if it has none.
    pub fn known(&self, id: Id) -> u64 {
        self.handles.get(&id).copied().unwrap_or(0)
    }

    pub fn id(&self, handle: u64) -> Outcome<Id> {
        Ok(*self.ids.get(&handle).ok_or(Refusal::Stale)?)
    }

    /// Zero stands for none.
    pub fn optional(&self, handle: u64) -> Outcome<Option<Id>> {
        (handle != 0).then(|| self.id(handle)).transpose()
    }

    pub fn remove(&mut self, handle: u64) -> Outcome<Id> {
        let id = self.ids.remove(&handle).ok_or(Refusal::Stale)?;
        self.handles.remove(&id);
        Ok(id)
    }

    /// Its handle, for the last time.
    pub fn ending(&mut self, id: Id) -> u64 {
        let handle = self.of(id);
        self.ended.push(handle);
        handle
    }

    fn forget_ended(&mut self) {
        while let Some(handle) = self.ended.pop() {
            let _ = self.remove(handle);
        }
    }
}

#[derive(Default)]
pub(crate) struct Things {
    pub instances: Handles<InstanceId>,
    pub rigs: Handles<RigId>,
    pub anchors: Handles<AnchorId>,
    pub emitters: Handles<EmitterId>,
    pub triggers: Handles<TriggerId>,
    pub speeches: Handles<SpeechId>,
    pub loads: Handles<LoadId>,
}

impl Things {
    pub fn forget_ended(&mut self) {
        self.instances.forget_ended();
        self.speeches.forget_ended();
        self.loads.forget_ended();
    }
}

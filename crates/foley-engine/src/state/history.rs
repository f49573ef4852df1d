//! Random streams, and the memory of what containers have played.

use std::{collections::HashMap, sync::Arc};

use foley_core::{Chooser, Launch, NameHash, Seed, graph::ClipGraph};
use foley_resolve::ChoiceMemory;

use crate::{
    RigId,
    clients::{Client, RigKey},
};

/// What one event has played within one history.
#[derive(Default)]
struct Memory {
    /// The content that the choosers were made for.
    bucket: Option<NameHash>,
    shared: Option<Arc<ChoiceMemory>>,
    /// For instances that must not depend on what others have played. Each is lent to one at a time.
    spares: Vec<Arc<ChoiceMemory>>,
    plays: u64,
}

/// A history for each rig, and one for all that is played with none. So no rig's choices depend on what
/// else is played.
pub(crate) struct PlayHistories {
    shared: PlayHistory,
    rigs: slotmap::SecondaryMap<RigKey, PlayHistory>,
}

impl PlayHistories {
    pub fn new(seed: Seed) -> Self {
        Self { shared: PlayHistory::new(seed), rigs: Default::default() }
    }

    pub fn add(&mut self, rig: RigId, seed: Seed) {
        self.rigs.insert(rig.0, PlayHistory::new(seed));
    }

    pub fn remove(&mut self, rig: RigId) {
        self.rigs.remove(rig.0);
    }

    #[inline]
    pub fn of(&mut self, client: Client) -> &mut PlayHistory {
        let own = if let Client::Rig(rig) = client { self.rigs.get_mut(rig.0) } else { None };
        own.unwrap_or(&mut self.shared)
    }
}

/// A random stream and a memory of picks for each thing that has been played.
pub(crate) struct PlayHistory {
    pub seed: Seed,
    memories: HashMap<NameHash, Memory>,
}

impl PlayHistory {
    fn new(seed: Seed) -> Self {
        Self { seed, memories: HashMap::new() }
    }

    /// Allocates what playing a graph needs, unless that is done already.
    pub fn prepare(&mut self, identity: NameHash, graph: &ClipGraph) {
        self.memory(identity, graph);
    }

    /// The seed and the chooser for one play.
    pub fn draw(
        &mut self,
        identity: NameHash,
        graph: &ClipGraph,
        launch: &Launch,
    ) -> (Seed, Option<Arc<dyn Chooser>>) {
        let stream = self.seed.branch(identity.bits());
        let memory = self.memory(identity, graph);
        memory.plays += u64::from(launch.seed.is_none());
        let chooser = match &memory.shared {
            Some(_) if launch.since.is_some() => Some(memory.spare(graph)),
            shared => shared.clone(),
        };
        (launch.seed.unwrap_or(stream.branch(memory.plays)), chooser.map(|chooser| chooser as _))
    }

    fn memory(&mut self, identity: NameHash, graph: &ClipGraph) -> &mut Memory {
        let memory = self.memories.entry(identity).or_default();
        if memory.bucket.replace(graph.bucket) != Some(graph.bucket) {
            memory.shared = (!graph.choices.is_empty()).then(|| Arc::new(ChoiceMemory::new(graph)));
            memory.spares.clear();
        }
        memory
    }
}

impl Memory {
    fn spare(&mut self, graph: &ClipGraph) -> Arc<ChoiceMemory> {
        let free = self
            .spares
            .iter_mut()
            .position(|spare| Arc::get_mut(spare).map(ChoiceMemory::forget).is_some());
        if free.is_none() {
            self.spares.push(Arc::new(ChoiceMemory::new(graph)));
        }
        self.spares[free.unwrap_or(self.spares.len() - 1)].clone()
    }
}

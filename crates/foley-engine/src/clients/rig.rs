//! An engine's rigs.

use std::{collections::HashMap, sync::Arc};

use foley_core::{ActorId, AnchorId, NameHash, ParameterId, Position, Refusal, Seed};
use foley_resolve::{BoundTable, Rig};
use slotmap::{Key, SlotMap};

use super::{Client, Host};
use crate::{catalog::Catalog, state::Core};

slotmap::new_key_type! { pub(crate) struct RigKey; }

/// A rig in an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RigId(pub(crate) RigKey);

impl RigId {
    pub(crate) fn bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    pub(crate) fn actor(self) -> ActorId {
        ActorId(self.bits())
    }

    pub(crate) fn of_actor(actor: ActorId) -> Self {
        Self(slotmap::KeyData::from_ffi(actor.0).into())
    }
}

pub(crate) struct RigState {
    pub id: RigId,
    pub rig: Rig,
    pub name: String,
    pub profile: Option<String>,
    table: Arc<BoundTable>,
    /// The values that its instances have of their own.
    pub parameters: Vec<(ParameterId, f32)>,
    /// The anchor at the rig's own position.
    pub home: AnchorId,
    pub socket: Option<AnchorId>,
    pub has_position: bool,
}

pub(crate) struct Rigs {
    all: SlotMap<RigKey, RigState>,
    /// How many unnamed rigs each profile has had.
    unnamed: HashMap<NameHash, u64>,
    seed: Seed,
}

impl Rigs {
    pub fn new(seed: Seed) -> Self {
        Self { all: SlotMap::with_key(), unnamed: HashMap::new(), seed }
    }

    #[inline]
    pub fn get(&self, id: RigId) -> Result<&RigState, Refusal> {
        self.all.get(id.0).ok_or(Refusal::Stale)
    }

    #[inline]
    pub fn get_mut(&mut self, id: RigId) -> Result<&mut RigState, Refusal> {
        self.all.get_mut(id.0).ok_or(Refusal::Stale)
    }

    /// Its random choices follow from its name.
    pub fn add(
        &mut self,
        name: Option<&str>,
        profile: Option<&str>,
        table: Arc<BoundTable>,
        core: &mut Core,
    ) -> RigId {
        let name = name.map_or_else(|| self.next_name(profile.unwrap_or_default()), str::to_owned);
        let seed = self.seed.branch(NameHash::of(&name).bits());
        RigId(self.all.insert_with_key(|key| {
            let state = RigState {
                id: RigId(key),
                rig: Rig::new(table.clone(), seed),
                name,
                profile: profile.map(str::to_owned),
                table,
                parameters: Vec::new(),
                home: core.anchors.add(Position::default()),
                socket: None,
                has_position: false,
            };
            core.histories.add(state.id, seed);
            state.prepare(core);
            state
        }))
    }

    fn next_name(&mut self, profile: &str) -> String {
        let count = self.unnamed.entry(NameHash::of(profile)).or_default();
        *count += 1;
        format!("{profile}#{count}")
    }

    pub fn remove(&mut self, id: RigId, core: &mut Core) {
        self.all.remove(id.0);
        core.histories.remove(id);
    }

    /// Gives each its profile's table as it now is.
    pub fn follow_profiles(&mut self, core: &mut Core) {
        for rig in self.all.values_mut() {
            let table = rig.profile.as_ref().and_then(|profile| core.catalog.table(profile).ok());
            let table = table.unwrap_or_else(Catalog::empty_table);
            if !Arc::ptr_eq(&table, &rig.table) && table != rig.table {
                rig.set_table(table);
            }
            rig.prepare(core);
        }
    }
}

impl RigState {
    /// Allocates now whatever its table's sounds will need, so that posting never does.
    pub fn prepare(&self, core: &mut Core) {
        let history = core.histories.of(Client::Rig(self.id));
        for playable in self.table.playables().filter_map(|id| core.catalog.playable(id).ok()) {
            if let Ok(graph) = &playable.graph {
                history.prepare(playable.identity, graph);
            }
        }
    }

    pub fn set_table(&mut self, table: Arc<BoundTable>) {
        self.rig.set_table(table.clone());
        self.table = table;
    }

    /// What its next sound follows.
    pub fn anchor(&self, core: &Core) -> AnchorId {
        self.socket.filter(|socket| core.anchors.position(*socket).is_ok()).unwrap_or(self.home)
    }

    /// The rig, and the backend for it to play through.
    pub fn with_host<'a>(&'a mut self, core: &'a mut Core) -> (&'a mut Rig, Host<'a>) {
        self.rig.set_anchor(Some(self.anchor(core)));
        (&mut self.rig, Host::new(core, Client::Rig(self.id)).with_values(&self.parameters))
    }
}

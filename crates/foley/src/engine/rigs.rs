//! Rigs.

use std::sync::Arc;

use foley_core::{
    AnchorId, InstanceId, Name, NameHash, Position, Problems, Refusal, Request, Seconds,
};
use foley_resolve::{BoundTable, Rig};
use slotmap::Key;

use super::{RigMut, owner::Owner, stage::Stage};
use crate::{Engine, catalog::Catalog};

const ORPHAN_FADE: Seconds = Seconds(0.1);

slotmap::new_key_type! { pub(crate) struct RigKey; }

/// A rig in an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RigId(pub(crate) RigKey);

impl RigId {
    pub(crate) fn bits(self) -> u64 {
        self.0.data().as_ffi()
    }
}

pub(super) struct RigState {
    pub rig: Rig,
    pub name: String,
    pub profile: Option<String>,
    table: Arc<BoundTable>,
    pub owner: Owner,
    /// The rig's own place.
    pub home: AnchorId,
    pub socket: Option<AnchorId>,
    pub has_position: bool,
}

impl Engine {
    /// Adds a rig with a profile. Its random choices follow from the profile's name and from how many
    /// such rigs came before it.
    pub fn rig(&mut self, profile: &str) -> Result<RigId, Problems> {
        // A try that fails is not counted, or it would change the choices of later rigs.
        self.stage.catalog.table(profile)?;
        let made = self.rigs_made.entry(NameHash::of(profile)).or_default();
        *made += 1;
        let name = format!("{profile}#{made}");
        self.named_rig(&name, profile)
    }

    /// Adds a rig whose random choices follow from `name`, whatever other rigs there are.
    pub fn named_rig(&mut self, name: &str, profile: &str) -> Result<RigId, Problems> {
        self.stage.catalog.table(profile)?;
        Ok(self.add_rig(name, Some(profile)))
    }

    pub(crate) fn add_rig(&mut self, name: &str, profile: Option<&str>) -> RigId {
        let table = table_of(&self.stage, profile);
        let seed = self.seed.branch(NameHash::of(name).bits());
        let home = self.stage.add_anchor(Position::default());
        RigId(self.rigs.insert({
            let (rig, owner) = (Rig::new(table.clone(), seed), Owner::new(seed));
            let mut state = RigState {
                rig,
                name: name.to_owned(),
                profile: profile.map(str::to_owned),
                table,
                owner,
                home,
                socket: None,
                has_position: false,
            };
            state.prepare(&self.stage);
            state
        }))
    }

    /// A rig, to steer or ask; `Stale` if it has been removed.
    pub fn rig_mut(&mut self, id: RigId) -> Result<RigMut<'_>, Refusal> {
        Ok(RigMut {
            id,
            state: self.stage.note("rig", self.rigs.get_mut(id.0).ok_or(Refusal::Stale))?,
            stage: &mut self.stage,
        })
    }

    /// Removes a rig. Its loops stop; its one-shots ring out where it was.
    pub fn remove_rig(&mut self, id: RigId) {
        if let Ok(mut rig) = self.rig_mut(id) {
            rig.set_enabled(false);
            rig.stage.remove_anchor(rig.state.home);
            self.rigs.remove(id.0);
        }
    }

    /// Stops the loops whose binders have been dropped.
    pub(super) fn cut_tethers(&mut self) {
        let mut tethers = std::mem::take(&mut self.stage.tethers);
        tethers.retain(|(instance, tether)| {
            if tether.is_cut() && self.is_alive(*instance) {
                self.fade_out(*instance, ORPHAN_FADE);
            }
            !tether.is_cut() && self.is_alive(*instance)
        });
        self.stage.tethers = tethers;
    }

    /// The project's surface types, for [`Ground::new`](crate::footsteps::Ground::new).
    pub fn surfaces(&self) -> impl Iterator<Item = (&str, &foley_core::definition::Surface)> {
        self.stage.catalog.project.surfaces.iter()
    }

    /// Plays what a rig's profile has for `request`. Allocates nothing.
    pub fn post<'a>(
        &mut self,
        rig: RigId,
        request: impl Into<Request<'a>>,
    ) -> Result<InstanceId, Refusal> {
        self.rig_mut(rig)?.post(request)
    }

    /// Starts what a rig's profile has for `request`, if that is a loop and its id is not running.
    pub fn start_loop<'a>(
        &mut self,
        rig: RigId,
        request: impl Into<Request<'a>>,
    ) -> Result<InstanceId, Refusal> {
        self.rig_mut(rig)?.start_loop(request)
    }

    /// Fades out the loop that a rig started as `event`. Returns whether it was running.
    pub fn stop_loop<'a>(&mut self, rig: RigId, event: impl Into<Name<'a>>) -> bool {
        self.rig_mut(rig).is_ok_and(|mut rig| rig.stop_loop(event))
    }
}

fn table_of(stage: &Stage, profile: Option<&str>) -> Arc<BoundTable> {
    profile
        .and_then(|profile| stage.catalog.table(profile).ok())
        .unwrap_or_else(Catalog::empty_table)
}

impl RigState {
    /// Allocates now whatever its table's sounds will need, so that posting never does.
    pub fn prepare(&mut self, stage: &Stage) {
        for playable in self.table.playables().filter_map(|id| stage.catalog.playable(id).ok()) {
            playable.graph.iter().for_each(|graph| self.owner.prepare(playable.identity, graph));
        }
    }

    /// Takes its profile's table as it now is.
    pub fn follow_profile(&mut self, stage: &Stage) {
        let table = table_of(stage, self.profile.as_deref());
        if !Arc::ptr_eq(&table, &self.table) && table != self.table {
            self.set_table(table);
        }
        self.prepare(stage);
    }

    pub fn set_table(&mut self, table: Arc<BoundTable>) {
        self.rig.set_table(table.clone());
        self.table = table;
    }

    pub fn anchor(&self, stage: &Stage) -> AnchorId {
        self.socket.filter(|socket| stage.anchor_position(*socket).is_ok()).unwrap_or(self.home)
    }
}

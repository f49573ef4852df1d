//! Loading the sounds of an event, a pack or one sound, and starting the instances that wait for them.

use std::sync::Arc;

use foley_core::{InstanceId, PlayableId, Refusal, definition::WhileLoading};
use serde_json::json;

use super::{Goal, Held, LoadId};
use crate::{
    Engine, Notice,
    command::{InstanceChange, LoadCommand},
    state::Core,
};

impl Core {
    /// Sees to it that a playable's sounds get loaded. Returns whether they are already.
    pub(crate) fn request(&mut self, id: PlayableId, is_urgent: bool) -> bool {
        if self.loader.tasks.contains_key(&Goal::Playable(id)) && !self.loader.is_blocking {
            return false;
        }
        let jobs = self.catalog.jobs_for(id);
        if self.loader.is_blocking || jobs.iter().all(|job| job.is_done()) {
            self.catalog.load_now(id);
            return true;
        }
        self.loader.add_jobs(Goal::Playable(id), jobs, is_urgent);
        false
    }

    /// Whether a play has to wait for its sounds.
    #[inline]
    pub(crate) fn has_to_wait(
        &mut self,
        id: PlayableId,
        own: Option<WhileLoading>,
    ) -> Result<bool, Refusal> {
        if self.catalog.touch(id) || self.request(id, true) {
            return Ok(false);
        }
        match own.unwrap_or(self.catalog.graph(id)?.while_loading) {
            WhileLoading::Refuse => Err(Refusal::NotLoaded),
            _ => Ok(true),
        }
    }

    pub(crate) fn hold(&mut self, playable: PlayableId, id: InstanceId, is_late: bool) {
        self.loader
            .tasks
            .entry(Goal::Playable(playable))
            .or_default()
            .held
            .push(Held { id, is_late });
    }

    pub(crate) fn start_loading(&mut self, id: PlayableId) -> LoadId {
        let load = self.loader.next_id();
        let _ = self.catalog.touch(id) || self.request(id, false);
        self.loader.tasks.entry(Goal::Playable(id)).or_default().loads.push(load);
        load
    }
}

impl Engine {
    /// Compiles one playable whose sounds have come. Returns whether there was one.
    pub(super) fn finish_playable(&mut self) -> bool {
        let core = &mut self.core;
        let ready = core
            .loader
            .tasks
            .iter()
            .find(|(goal, task)| task.jobs == 0 && matches!(goal, Goal::Playable(_)));
        let Some((&Goal::Playable(playable), _)) = ready else { return false };
        let task = core.loader.tasks.remove(&Goal::Playable(playable)).unwrap_or_default();
        core.catalog.load_now(playable);
        let problems =
            core.catalog.usable(playable).err().map(|(_, causes)| causes).unwrap_or_default();
        let mut line = core.trace.begin(core.rendered());
        line.describe("loaded", || json!({ "name": core.catalog.name_of(playable) }));
        core.trace.finish(line, core.catalog.graph(playable).err());
        core.loader.notices.extend(
            task.loads
                .iter()
                .map(|load| Notice::Loaded { load: *load, problems: problems.clone() }),
        );
        for Held { id, is_late } in task.held {
            let Ok(record) = self.core.instances.get(id) else { continue };
            // After a hot reload, its new graph may not fit what it was started with.
            match self.core.catalog.loaded_version(playable, &record.graph).cloned() {
                Some(graph) => {
                    self.core.loader.outlines.push(Arc::clone(&record.graph));
                    self.tell(LoadCommand::Release { id, graph: &graph, is_late });
                }
                None => self.tell(InstanceChange::Stop(None).of(id)),
            }
        }
        true
    }
}

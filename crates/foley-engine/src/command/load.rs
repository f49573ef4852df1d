//! Loading without waiting for it.

use std::{path::PathBuf, sync::Arc};

use foley_assets::Bank;
use foley_core::{InstanceId, Name, Problems, Refusal, graph::ClipGraph};
use serde_json::json;

use super::Reply;
use crate::{
    Engine, LoadId,
    link::{Message, Release},
    recording::Step,
    state::Core,
    trace::Line,
};

#[derive(Clone, Copy)]
pub(crate) enum LoadCommand<'a> {
    Start(Name<'a>),
    /// Lets an instance that has waited for its sounds start, with the graph that has them.
    Release {
        id: InstanceId,
        graph: &'a Arc<ClipGraph>,
        is_late: bool,
    },
}

impl LoadCommand<'_> {
    pub(super) fn run(self, core: &mut Core, line: &mut Line) -> Result<Reply, Refusal> {
        match self {
            Self::Start(name) => {
                line.describe("load", || json!({ "name": name.text() }));
                let id = core.find(name, true)?;
                Ok(Reply::Load(core.start_loading(id)))
            }
            Self::Release { id, graph, is_late } => {
                let record = core.instances.get_mut(id).ok_or(Refusal::Stale)?;
                record.graph = graph.clone();
                let (instance, playable, serial) =
                    (record.serial, record.playable, core.next_serial());
                line.describe(
                    "release",
                    || json!({ "instance": instance, "late": is_late, "command": serial }),
                );
                core.define(playable, graph);
                let release = Arc::new(Release { id, serial, graph: graph.clone(), is_late });
                core.loader.releases.push(release.clone());
                core.link.send(Message::Release(release), Some(Step::Release(instance, is_late)));
                Ok(Reply::Done)
            }
        }
    }
}

impl Engine {
    /// Starts to load the sounds of an event, a pack or a sound on other threads. A later [`update`](Self::update)
    /// gives [`Notice::Loaded`](crate::Notice::Loaded).
    pub fn start_loading<'a>(&mut self, name: impl Into<Name<'a>>) -> Result<LoadId, Refusal> {
        self.run(LoadCommand::Start(name.into()))
    }

    /// Starts to load the content bank in the file at `path`, likewise. No update waits for it.
    pub fn start_loading_bank(&mut self, path: impl Into<PathBuf>) -> LoadId {
        let path = path.into();
        self.start_loading_bank_with(|| Bank::open(path))
    }

    /// The same for a bank that `open` gives, which is called on another thread.
    pub fn start_loading_bank_with(
        &mut self,
        open: impl FnOnce() -> Result<Bank, Problems> + Send + 'static,
    ) -> LoadId {
        self.core.start_loading_bank(Box::new(open))
    }

    /// Whether a play of `name` would find its sounds loaded.
    pub fn is_loaded(&self, name: &str) -> bool {
        self.core.catalog.is_loaded(name)
    }
}

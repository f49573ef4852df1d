//! Loading sounds and banks while the game goes on, and unloading sounds past the budget.

mod banks;
mod budget;
mod playables;
mod workers;

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use foley_assets::{
    Progress,
    internal::{PreparedBank, SoundJob},
};
use foley_core::{InstanceId, PlayableId, Problems, Sound, graph::ClipGraph};
use parking_lot::Mutex;

use crate::{Engine, Notice, link::Release, state::Core};

use workers::Workers;

/// An update gives loading about this long, and leaves the rest to the next.
const SLICE: Duration = Duration::from_micros(200);

/// One call of [`Engine::start_loading`] or [`Engine::start_loading_bank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LoadId(u64);

/// What a job is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Playable(PlayableId),
    Bank(LoadId),
}

enum Outcome {
    Sound(Box<SoundJob>),
    Bank(Box<Result<PreparedBank, Problems>>),
}

/// The work towards one goal.
#[derive(Default)]
struct Task {
    jobs: usize,
    progress: Arc<Mutex<Progress>>,
    /// What has been loaded so far, so that it is not unloaded meanwhile.
    sounds: Vec<Arc<Sound>>,
    /// The game's calls that it answers.
    loads: Vec<LoadId>,
    held: Vec<Held>,
    bank: Option<Result<PreparedBank, Problems>>,
}

/// An instance that waits for its sounds.
struct Held {
    id: InstanceId,
    is_late: bool,
}

pub(crate) struct Loader {
    /// Whether the game's thread does all loading at once: offline, and where there are no threads.
    pub is_blocking: bool,
    workers: Workers<Outcome, Goal>,
    tasks: BTreeMap<Goal, Task>,
    /// The bank that the catalog is taking in.
    adopting: Option<(LoadId, String)>,
    latest: u64,
    /// Those that the audio thread may still hold, so that it is not the one to free them.
    pub releases: Vec<Arc<Release>>,
    /// The graphs that released instances had before, likewise.
    outlines: Vec<Arc<ClipGraph>>,
    notices: Vec<Notice>,
    budget: budget::Budget,
}

impl Loader {
    pub fn new(is_offline: bool) -> Self {
        let is_blocking = is_offline || cfg!(target_family = "wasm");
        Self {
            is_blocking,
            workers: Workers::new(!is_blocking),
            tasks: BTreeMap::new(),
            adopting: None,
            latest: 0,
            releases: Vec::new(),
            outlines: Vec::new(),
            notices: Vec::new(),
            budget: Default::default(),
        }
    }

    fn next_id(&mut self) -> LoadId {
        self.latest += 1;
        LoadId(self.latest)
    }

    fn add_jobs(&mut self, goal: Goal, jobs: Vec<SoundJob>, is_urgent: bool) -> &mut Task {
        let task = self.tasks.entry(goal).or_default();
        task.jobs += jobs.len();
        task.progress.lock().total += jobs.len();
        for mut job in jobs {
            self.workers.add(goal, is_urgent, move || {
                job.run();
                Outcome::Sound(Box::new(job))
            });
        }
        task
    }

    pub fn is_loading_a_bank(&self) -> bool {
        matches!(self.tasks.last_key_value(), Some((Goal::Bank(_), _)))
    }
}

impl Engine {
    /// How many of its sounds a load has got through; `None` once it is over.
    pub fn load_progress(&self, load: LoadId) -> Option<Progress> {
        let task = self.core.loader.tasks.values().find(|task| task.loads.contains(&load))?;
        Some(*task.progress.lock())
    }

    /// Takes in what the workers have done, for as long as one update may.
    pub(crate) fn advance_loading(&mut self) {
        let loader = &mut self.core.loader;
        if !loader.tasks.is_empty() {
            let started = (!loader.is_blocking).then(Instant::now);
            let has_time = || started.is_none_or(|started| started.elapsed() < SLICE);
            while has_time()
                && (self.take_outcome() || self.finish_playable() || self.advance_bank())
            {
            }
        }
        let loader = &mut self.core.loader;
        loader.releases.retain(|release| Arc::strong_count(release) > 1);
        // An instance that has its new graph has let go of the old one.
        if loader.releases.is_empty() {
            loader.outlines.clear();
        }
        self.notices.append(&mut loader.notices);
        self.core.keep_to_budget();
    }

    fn take_outcome(&mut self) -> bool {
        use foley_assets::internal::OnDemandExt;
        let Core { loader, catalog, .. } = &mut self.core;
        let Some((goal, outcome)) = loader.workers.take() else { return false };
        let task = loader.tasks.entry(goal).or_default();
        task.jobs -= 1;
        match outcome {
            Some(Outcome::Sound(job)) => {
                task.sounds.extend(catalog.project.sounds.install(*job));
                task.progress.lock().done += 1;
            }
            Some(Outcome::Bank(bank)) => self.core.take_bank(goal, *bank),
            None => {}
        }
        true
    }
}

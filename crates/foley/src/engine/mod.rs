//! The game thread's half of an engine. Each file here is one family of its commands.

mod banks;
mod emitters;
mod faults;
mod host;
mod instances;
mod launch;
mod mixer;
mod owner;
mod parameters;
mod reload;
mod rig_mut;
mod rigs;
mod sounds;
mod space;
mod stage;
mod triggers;
mod understudy;
mod update;
mod world;

use std::{collections::HashMap, path::Path, sync::atomic::Ordering::Relaxed};

use foley_assets::{Project, StreamFaults, Watcher};
use foley_core::{
    Clock, Frame, NameHash, PlayableId, Problems, SampleRate, Seed, Speakers, Tags,
    definition::Event,
};
use foley_device::Output;
use foley_queue::Pump;
use foley_scene::{Scene, Triggers};
use slotmap::SlotMap;
use sync_wrapper::SyncWrapper;

use crate::{EngineBuilder, Error, Notice, TraceLine};
pub use emitters::{Emit, EmitterMut};
pub(crate) use host::Client;
use owner::Owner;
pub use rig_mut::RigMut;
pub use rigs::RigId;
pub(crate) use stage::{Record, Stage, sends_of};
pub use triggers::TriggerMut;
pub use update::Stats;

/// Plays a project. Call [`update`](Self::update) once a frame.
///
/// A command that has no effect returns a [`Refusal`](crate::Refusal), and leaves everything else
/// playing. Handles are generational, so a stale one is harmless.
pub struct Engine {
    /// First, so that the sound stops before anything else is dropped.
    pub(crate) output: Option<SyncWrapper<Output>>,
    pub(crate) stage: Stage,
    /// For what is played with no rig.
    owner: Owner,
    seed: Seed,
    rigs: SlotMap<rigs::RigKey, rigs::RigState>,
    /// How many unnamed rigs each profile has had.
    rigs_made: HashMap<NameHash, u64>,
    scene: Scene,
    triggers: Triggers,
    pub(crate) pump: Pump,
    faults: SyncWrapper<StreamFaults>,
    sightings: faults::Sightings,
    watcher: Option<SyncWrapper<Watcher>>,
    revision: u64,
    /// For the next update to take in.
    newer: Option<Box<Project>>,
    problems: Problems,
    notices: Vec<Notice>,
}

impl Engine {
    /// Opens a project folder, or a folder of its banks, and starts it on the default device.
    ///
    /// Only a bad `foley.json` fails. Other bad files are disabled and listed in
    /// [`problems`](Self::problems).
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::builder(Project::open(folder)?).start()
    }

    /// Sets up an engine for `project`.
    pub fn builder(project: Project) -> EngineBuilder {
        EngineBuilder::new(project)
    }

    pub(crate) fn new(
        stage: Stage,
        seed: Seed,
        faults: StreamFaults,
        problems: Problems,
        watcher: Option<Watcher>,
    ) -> Self {
        let settings = &stage.catalog.project.settings;
        Self {
            output: None,
            scene: Scene::new(settings, seed.branch(NameHash::of("scene").bits())),
            triggers: Triggers::default(),
            pump: Pump::new(&settings.queue),
            stage,
            owner: Owner::new(seed),
            seed,
            rigs: SlotMap::with_key(),
            rigs_made: HashMap::new(),
            faults: faults.into(),
            sightings: Default::default(),
            revision: 0,
            newer: None,
            watcher: watcher.map(Into::into),
            problems,
            notices: Vec::with_capacity(1024),
        }
    }

    /// The errors and warnings found when the project was loaded.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The rate that it mixes at, and counts frames in.
    pub fn rate(&self) -> SampleRate {
        self.stage.rate
    }

    /// The speakers that it mixes for.
    pub fn speakers(&self) -> Speakers {
        self.stage.catalog.project.settings.speakers
    }

    /// The earliest frame at which a command given now can take hold.
    pub fn now(&self) -> Frame {
        self.stage.now()
    }

    /// Moves the sound to the device with this [id](crate::device::Device::id), within half a second. With
    /// `None`, or while that device is missing, it follows the system's default.
    pub fn set_device(&mut self, id: Option<&str>) {
        self.output.iter_mut().for_each(|output| output.get_mut().set_device(id));
    }

    /// The names of the project's tags.
    pub fn tags(&self) -> &Tags {
        &self.stage.catalog.tags
    }

    /// Gives the `commands` ahead of time. A sound starts on exactly `frame`; anything else takes hold
    /// within a quantum of it. The audio thread keeps the time, so a stalled game delays nothing.
    pub fn at<T>(&mut self, frame: Frame, commands: impl FnOnce(&mut Self) -> T) -> T {
        self.stage.announce_moves();
        let outer = std::mem::replace(&mut self.stage.scheduled, frame);
        let result = commands(self);
        self.stage.announce_moves();
        self.stage.scheduled = outer;
        result
    }

    /// Loads the event, pack or sound called `name` now, and gives an id that plays it with no look-up.
    /// Sounds that no definition uses are otherwise decoded when first played.
    pub fn load(&mut self, name: &str) -> Result<PlayableId, Problems> {
        self.stage.catalog.load(name).map_err(|(_, causes)| causes)
    }

    /// Compiles an event that is in no project, such as one from a saved scene.
    pub fn load_event(&mut self, event: &Event) -> Result<PlayableId, Problems> {
        self.stage.catalog.inline(event)
    }

    /// Turns the log of decisions on or off. While it is on, commands allocate.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.stage.trace.is_on = is_on;
        self.stage.link.shared.is_tracing.store(is_on, Relaxed);
    }

    /// The decisions logged since the last call.
    pub fn take_trace(&mut self) -> Vec<TraceLine> {
        std::mem::take(&mut self.stage.trace.lines)
    }
}

impl Clock for Engine {
    fn now(&self) -> Frame {
        self.stage.now()
    }

    fn rate(&self) -> SampleRate {
        self.stage.rate
    }
}

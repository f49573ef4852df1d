//! A project, compiled: what each name and each profile plays.
//!
//! A playable keeps its id for the life of the engine. When the project changes, those that it touches
//! are compiled again from their recipes, or become refusals.

mod names;
mod recipes;
mod tables;

use std::{collections::HashMap, sync::Arc};

use foley_assets::Project;
use foley_core::{
    NameHash, PlayableId, Problems, Refusal, Tags,
    definition::{Event, Pool, Source},
    graph::ClipGraph,
};
use foley_resolve::BoundTable;

pub(crate) use recipes::Recipe;

type Found = Result<PlayableId, Refusal>;

pub(crate) struct Playable {
    pub recipe: Recipe,
    pub graph: Result<Arc<ClipGraph>, Refusal>,
    /// What compiling it found.
    causes: Problems,
    /// The event or pack that it was compiled from.
    definition: Option<Arc<dyn Send + Sync>>,
    /// `None` for an event that was given in code.
    pub source: Option<Source>,
    /// The same for every graph of one source. Random streams and memories go by it.
    pub identity: NameHash,
    pub can_retrigger: bool,
    /// Its looping version, once that has been asked for.
    looped: Option<PlayableId>,
}

pub(crate) struct Catalog {
    pub project: Project,
    pub tags: Tags,
    pub buses: Vec<String>,
    /// Those that the game has made, by path.
    pub pools: HashMap<String, Pool>,
    playables: Vec<Playable>,
    by_recipe: HashMap<Recipe, PlayableId>,
    by_name: HashMap<NameHash, Found>,
    tables: HashMap<String, tables::Bound>,
    /// Whether files are being edited, so that what stops compiling keeps its last good version.
    pub is_reloadable: bool,
    /// Found since they were last taken.
    pub problems: Problems,
}

impl Catalog {
    /// Compiles every event, pack and profile, and loads the sounds that they use.
    pub fn new(project: Project) -> Self {
        let mut catalog = Self {
            tags: project.settings.all_tags(),
            buses: foley_mixer::bus_names(&project.settings.mixer),
            pools: HashMap::new(),
            playables: Vec::new(),
            by_recipe: HashMap::new(),
            by_name: HashMap::new(),
            tables: HashMap::new(),
            is_reloadable: false,
            problems: Problems::default(),
            project,
        };
        catalog.refresh();
        catalog
    }

    /// Catches up with changes to the project.
    pub fn refresh(&mut self) {
        self.problems.extend(std::mem::take(&mut self.project.problems));
        self.project.preload();
        self.by_name.clear();
        // A playable comes after the one that it is made from.
        let mut has_changed = Vec::with_capacity(self.playables.len());
        for index in 0..self.playables.len() {
            let before = self.playables[index].graph.clone().ok();
            let is_stale = self.is_stale(index, &has_changed);
            if is_stale {
                self.recompile(index);
            }
            let is_kept = before
                .zip(self.playables[index].graph.as_ref().ok())
                .is_some_and(|(a, b)| Arc::ptr_eq(&a, b));
            has_changed.push(is_stale && !is_kept);
        }
        for source in self.definitions() {
            self.intern(Recipe::Source(source));
        }
        self.bind_tables();
        self.problems.extend(self.project.sounds.take_warnings());
    }

    /// Parameters and tags must keep their places. The next refresh compiles what reads a changed one.
    pub fn set_settings(&mut self, settings: foley_core::definition::Settings) {
        let before = std::mem::replace(&mut self.project.settings, settings).parameters;
        let now = &self.project.settings.parameters;
        let has_changed = |(id, _): &(foley_core::ParameterId, _)| {
            before.get(usize::from(id.0)) != now.get(usize::from(id.0))
        };
        for playable in &mut self.playables {
            playable
                .definition
                .take_if(|_| playable.graph.iter().flat_map(|it| &it.parameters).any(has_changed));
        }
        self.tags = self.project.settings.all_tags();
    }

    /// Adds a found pool unless it is there, and returns its path.
    pub fn add_pool(&mut self, like: &str, size: u32) -> String {
        let (id, pool) = (format!("{size} like {like}"), Pool::new(like, size));
        let sounds = &mut self.project.sounds;
        if sounds.find(&id).is_err() {
            sounds.add_pool(&id, &pool);
        }
        let path = sounds.find(&id).map_or(id, str::to_owned);
        self.pools.insert(path.clone(), pool);
        path
    }

    /// Every event and pack that is not disabled.
    pub fn definitions(&self) -> Vec<Source> {
        let events = self.project.events.iter().map(|(name, _)| Source::Event(name.to_owned()));
        events
            .chain(self.project.packs.iter().map(|(name, _)| Source::Pack(name.to_owned())))
            .collect()
    }

    pub fn playable(&self, id: PlayableId) -> Result<&Playable, Refusal> {
        self.playables.get(id.0 as usize).ok_or(Refusal::UnknownName)
    }

    pub fn graph(&self, id: PlayableId) -> Result<&Arc<ClipGraph>, Refusal> {
        self.playable(id)?.graph.as_ref().map_err(|refusal| *refusal)
    }

    /// The graph of a definition, if it compiled.
    pub fn compiled(&self, source: Source) -> Option<&Arc<ClipGraph>> {
        self.graph(*self.by_recipe.get(&Recipe::Source(source))?).ok()
    }

    /// `id` if it can play, or else the refusal and its causes.
    fn usable(&self, id: PlayableId) -> Result<PlayableId, (Refusal, Problems)> {
        self.graph(id)
            .map(|_| id)
            .map_err(|refusal| (refusal, self.playables[id.0 as usize].causes.clone()))
    }

    /// Compiles an event that has no name. Equal events give one playable.
    pub fn inline(&mut self, event: &Event) -> Result<PlayableId, Problems> {
        // Comparing events recurses, so runaway nesting has to be caught first.
        let faults = foley_core::json::Document::validate(event);
        if faults.has_errors() {
            return Err(faults);
        }
        let id = self.intern(Recipe::Inline(Box::new(event.clone())));
        self.usable(id).map_err(|(_, causes)| causes)
    }

    /// A version of `id` that starts over until stopped. Allocates only the first time.
    pub fn looped(&mut self, id: PlayableId) -> Found {
        if let Some(known) = self.playable(id)?.looped {
            return Ok(known);
        }
        let looped = self.intern(match &self.playable(id)?.recipe {
            Recipe::Source(Source::Sound(sound)) => Recipe::LoopedSound(sound.clone()),
            _ => Recipe::Looped(id),
        });
        if self.graph(id).is_ok() {
            self.problems
                .extend(self.usable(looped).err().into_iter().flat_map(|(_, causes)| causes));
        }
        Ok(*self.playables[id.0 as usize].looped.insert(looped))
    }

    /// A table with no entries, for a rig whose profile is not there.
    pub fn empty_table() -> Arc<BoundTable> {
        Arc::new(BoundTable::new(Default::default(), |_, _| Err(Refusal::NoEntry)))
    }
}

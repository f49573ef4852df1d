//! A project, compiled: what each name and each profile plays.
//!
//! A playable keeps its id for the life of the engine. When the project changes, those that it touches
//! are compiled again from their recipes, or become refusals.

mod entry_shape;
mod names;
mod on_demand;
mod recipes;
mod refresh;
mod tables;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use foley_assets::{Project, internal::SoundStoreExt};
use foley_core::{
    EffectKind, NameHash, ParameterId, PlayableId, Problems, Refusal, Tags,
    definition::{Event, Parameter, ParameterValue, Pool, Settings, Source},
    graph::ClipGraph,
};
use foley_resolve::BoundTable;

pub use entry_shape::EntryShape;
pub(crate) use on_demand::Depth;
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
    /// Set if its sounds are loaded only when they are needed.
    outline: Option<on_demand::Outline>,
    /// The count of uses when it was last used.
    used_at: u64,
}

impl Playable {
    /// One that has yet to be compiled.
    fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            graph: Err(Refusal::BadDefinition),
            causes: Problems::default(),
            definition: None,
            source: None,
            identity: NameHash::default(),
            can_retrigger: false,
            looped: None,
            outline: None,
            used_at: 0,
        }
    }
}

/// A project, and all that has been compiled from it.
pub struct Catalog {
    /// The project.
    pub project: Project,
    pub(crate) tags: Tags,
    pub(crate) buses: Vec<String>,
    /// The built-in kinds, and then the game's own.
    pub(crate) effects: Vec<EffectKind>,
    /// Those that the game has made, by path.
    pub(crate) pools: HashMap<String, Pool>,
    playables: Vec<Playable>,
    by_recipe: HashMap<Recipe, PlayableId>,
    by_name: HashMap<NameHash, Found>,
    tables: HashMap<String, tables::Bound>,
    /// Those that have an outline and are loaded.
    loaded: HashSet<PlayableId>,
    uses: u64,
    /// The graph of every sound that is only guessed at: played once, and looped.
    guesses: [Option<Arc<ClipGraph>>; 2],
    refresh: Option<Box<refresh::Refresh>>,
    /// Whether files are being edited, so that what stops compiling keeps its last good version.
    pub(crate) is_reloadable: bool,
    /// It rises whenever a name that was missing may have come.
    pub(crate) revision: u64,
    /// Found since they were last taken.
    pub problems: Problems,
}

impl Catalog {
    /// Compiles every event, pack and profile, and loads the sounds that they use unless there is a budget.
    pub fn new(project: Project, own_effects: &[EffectKind]) -> Self {
        let mut catalog = Self {
            effects: foley_mixer::internal::built_in_effects()
                .into_iter()
                .chain(own_effects.iter().cloned())
                .collect(),
            tags: project.settings.all_tags(),
            buses: foley_mixer::bus_names(&project.settings.mixer),
            pools: HashMap::new(),
            playables: Vec::new(),
            by_recipe: HashMap::new(),
            by_name: HashMap::new(),
            tables: HashMap::new(),
            loaded: HashSet::new(),
            uses: 0,
            guesses: [None, None],
            refresh: None,
            is_reloadable: false,
            revision: 0,
            problems: Problems::default(),
            project,
        };
        catalog.refresh();
        catalog
    }

    /// Parameters and tags must keep their places. The next refresh compiles what reads a changed one.
    pub(crate) fn set_settings(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.project.settings, settings);
        let now = &self.project.settings;
        let has_changed = |(id, _): &(ParameterId, _)| {
            before.parameters.get(usize::from(id.0)) != now.parameters.get(usize::from(id.0))
        };
        // A new parameter can take the place of a built-in one, and an action holds the number of a label.
        let is_touched = |graph: &Arc<ClipGraph>| {
            let names_parameters =
                graph.reads.is_varied || !graph.on_start.is_empty() || !graph.on_end.is_empty();
            graph.parameters.iter().any(has_changed)
                || (names_parameters && before.parameters != now.parameters)
                || (graph.group.is_some() && before.groups != now.groups)
        };
        // Only what is compiled under a budget can be unloaded.
        let gains_a_budget = before.memory.budget_mib.is_none() && now.memory.budget_mib.is_some();
        for playable in &mut self.playables {
            playable
                .definition
                .take_if(|_| gains_a_budget || playable.graph.as_ref().is_ok_and(is_touched));
        }
        self.tags = self.project.settings.all_tags();
    }

    /// Adds a found pool unless it is there, and returns its path.
    pub(crate) fn add_pool(&mut self, like: &str, size: u32) -> String {
        let (id, pool) = (format!("{size} like {like}"), Pool::new(like, size));
        let sounds = &mut self.project.sounds;
        if sounds.find(&id).is_err() {
            sounds.add_pool(&id, &pool);
        }
        let path = sounds.find(&id).map_or(id, str::to_owned);
        self.pools.insert(path.clone(), pool);
        path
    }

    /// Adds a playable whose graphs are [given](Self::give).
    #[cfg(feature = "replica")]
    pub(crate) fn add_given(&mut self) -> PlayableId {
        self.playables.push(Playable::new(Recipe::Given));
        PlayableId(self.playables.len() as u32 - 1)
    }

    /// Has it play `graph`, or nothing.
    #[cfg(feature = "replica")]
    pub(crate) fn give(&mut self, id: PlayableId, graph: Option<Arc<ClipGraph>>) {
        self.playables[id.0 as usize].graph = graph.ok_or(Refusal::UnknownName);
    }

    /// Every event and pack that is not disabled.
    pub fn definitions(&self) -> Vec<Source> {
        let events = self.project.events.iter().map(|(name, _)| Source::Event(name.to_owned()));
        events
            .chain(self.project.packs.iter().map(|(name, _)| Source::Pack(name.to_owned())))
            .collect()
    }

    pub(crate) fn playable(&self, id: PlayableId) -> Result<&Playable, Refusal> {
        self.playables.get(id.0 as usize).ok_or(Refusal::UnknownName)
    }

    /// What `id` plays, or why it cannot.
    #[inline]
    pub fn graph(&self, id: PlayableId) -> Result<&Arc<ClipGraph>, Refusal> {
        self.playable(id)?.graph.as_ref().map_err(|refusal| *refusal)
    }

    /// The name of what `id` was made from, if it has one.
    pub(crate) fn name_of(&self, id: PlayableId) -> Option<&str> {
        self.playable(id).ok()?.source.as_ref().map(Source::name)
    }

    pub(crate) fn parameter(&self, id: ParameterId) -> Option<&Parameter> {
        self.project.settings.parameters.get(usize::from(id.0))
    }

    /// The parameter called `name`, and the number that `value` stands for.
    pub fn parameter_value(
        &self,
        name: &str,
        value: &ParameterValue<'_>,
    ) -> Result<(ParameterId, f32), Refusal> {
        let (id, parameter) = self.project.settings.parameter(name).ok_or(Refusal::UnknownName)?;
        Ok((id, parameter.number(value)?))
    }

    /// The graph of a definition, if it compiled.
    pub fn compiled(&self, source: Source) -> Option<&Arc<ClipGraph>> {
        self.graph(self.compiled_id(source)?).ok()
    }

    /// Its id, likewise.
    pub fn compiled_id(&self, source: Source) -> Option<PlayableId> {
        self.by_recipe.get(&Recipe::Source(source)).copied().filter(|id| self.graph(*id).is_ok())
    }

    /// `id` if it can play, or else the refusal and its causes.
    pub(crate) fn usable(&self, id: PlayableId) -> Result<PlayableId, (Refusal, Problems)> {
        self.graph(id)
            .map(|_| id)
            .map_err(|refusal| (refusal, self.playables[id.0 as usize].causes.clone()))
    }

    /// Compiles an event that has no name. Equal events give one playable.
    pub(crate) fn inline(&mut self, event: &Event) -> Result<PlayableId, Problems> {
        // Comparing events recurses, so runaway nesting has to be caught first.
        let faults = foley_core::json::Document::validate(event);
        if faults.has_errors() {
            return Err(faults);
        }
        let id = self.intern(Recipe::Inline(Box::new(event.clone())), self.depth());
        self.usable(id).map_err(|(_, causes)| causes)
    }

    /// A version of `id` that starts over until stopped. Allocates only the first time.
    pub(crate) fn looped(&mut self, id: PlayableId) -> Found {
        if let Some(known) = self.playable(id)?.looped {
            return Ok(known);
        }
        let base = self.playable(id)?;
        let depth = if base.outline.as_ref().is_some_and(|it| it.is_guess) {
            Depth::Guess
        } else {
            self.depth()
        };
        let looped = self.intern(
            match &base.recipe {
                Recipe::Source(Source::Sound(sound)) => Recipe::LoopedSound(sound.clone()),
                _ => Recipe::Looped(id),
            },
            depth,
        );
        if self.graph(id).is_ok() {
            self.problems
                .extend(self.usable(looped).err().into_iter().flat_map(|(_, causes)| causes));
        }
        Ok(*self.playables[id.0 as usize].looped.insert(looped))
    }

    /// A table with no entries, for a rig whose profile is not there.
    pub(crate) fn empty_table() -> Arc<BoundTable> {
        Arc::new(BoundTable::new(Default::default(), |_, _| Err(Refusal::NoEntry)))
    }
}

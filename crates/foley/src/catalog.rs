//! A project, compiled: what each name and each profile plays.

use std::{collections::HashMap, sync::Arc};

use foley_assets::{FindError, Project};
use foley_core::{
    Name, NameHash, PlayableId, Problem, Problems, Refusal, Residency, Tags,
    definition::{ClipKind, Event, Source},
    did_you_mean,
    graph::ClipGraph,
};
use foley_resolve::{BoundTable, Compiled, Compiler, Row, Table};

/// Past this many names, one that fits nothing is no longer remembered or told of.
const MOST_NAMES: usize = 65_536;

type Found = Result<PlayableId, Refusal>;

pub(crate) struct Playable {
    pub graph: Arc<ClipGraph>,
    /// `None` for an event that was given in code.
    pub source: Option<Source>,
    /// The same for every graph of one source. Random streams and memories go by it.
    pub identity: NameHash,
    pub can_retrigger: bool,
    /// Its looping version, once that has been asked for.
    looped: Option<Found>,
}

pub(crate) struct Catalog {
    pub project: Project,
    pub tags: Tags,
    pub buses: Vec<String>,
    playables: Vec<Playable>,
    /// By source, and by whether a sound is looped. A failure keeps its causes.
    by_source: HashMap<(Source, bool), (Found, Problems)>,
    by_name: HashMap<NameHash, Found>,
    by_content: HashMap<NameHash, PlayableId>,
    tables: HashMap<String, Result<Arc<BoundTable>, Problems>>,
    /// Found since they were last taken.
    pub problems: Problems,
}

impl Catalog {
    /// Compiles every event, pack and profile, and loads the sounds that they use.
    pub fn new(mut project: Project) -> Self {
        preload(&mut project);
        let mut catalog = Self {
            tags: project.settings.all_tags(),
            buses: foley_mixer::bus_names(&project.settings.mixer),
            playables: Vec::new(),
            by_source: HashMap::new(),
            by_name: HashMap::new(),
            by_content: HashMap::new(),
            tables: HashMap::new(),
            problems: std::mem::take(&mut project.problems),
            project,
        };
        for source in catalog.definitions() {
            let _ = catalog.source(&source, false);
        }
        for name in
            catalog.project.profiles.iter().map(|(name, _)| name.to_owned()).collect::<Vec<_>>()
        {
            let table = catalog.bind(&name);
            catalog.tables.insert(name, table);
        }
        catalog.problems.extend(catalog.project.sounds.take_warnings());
        catalog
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

    pub fn table(&self, profile: &str) -> Result<Arc<BoundTable>, Problems> {
        self.tables.get(profile).cloned().unwrap_or_else(|| {
            Err(Problem::error("", self.project.profiles.get(profile).err().unwrap_or_default())
                .into())
        })
    }

    /// What `name` plays. Allocates only the first time.
    pub fn find(&mut self, name: Name<'_>) -> Found {
        if let Some(found) = self.by_name.get(&name.hash()) {
            return *found;
        }
        let has_room = self.by_name.len() < MOST_NAMES;
        let found = self.load(name.text()).map_err(|(refusal, causes)| {
            // A definition's faults were told when it was compiled.
            let is_told = refusal == Refusal::BadDefinition
                || causes.iter().any(|cause| !cause.file.is_empty());
            self.problems.extend(causes.into_iter().filter(|_| has_room && !is_told));
            refusal
        });
        if has_room {
            self.by_name.insert(name.hash(), found);
        }
        found
    }

    /// What `name` plays, or the refusal and its causes.
    pub fn load(&mut self, name: &str) -> Result<PlayableId, (Refusal, Problems)> {
        let source = self
            .source_named(name)
            .map_err(|(refusal, cause)| (refusal, Problem::error("", cause).into()))?;
        let (found, causes) = self.source(&source, false);
        self.problems.extend(self.project.sounds.take_warnings());
        found.map_err(|refusal| (refusal, causes))
    }

    pub fn source_named(&self, name: &str) -> Result<Source, (Refusal, String)> {
        let Project { events, packs, sounds, .. } = &self.project;
        let mut fitting = Vec::new();
        fitting.extend(
            events.contains(name).then(|| (Source::Event(name.to_owned()), events.file(name))),
        );
        fitting.extend(
            packs.contains(name).then(|| (Source::Pack(name.to_owned()), packs.file(name))),
        );
        match sounds.find(name) {
            Ok(path) => fitting.push((Source::Sound(path.to_owned()), format!("sounds/{path}"))),
            Err(FindError::Ambiguous(cause)) => return Err((Refusal::AmbiguousName, cause)),
            Err(outside) if name.contains("..") && fitting.is_empty() => {
                return Err((Refusal::UnknownName, outside.to_string()));
            }
            Err(_) => {}
        }
        if fitting.len() > 1 {
            let files: Vec<_> = fitting.into_iter().map(|(_, file)| file).collect();
            return Err((
                Refusal::AmbiguousName,
                format!("{name:?} could be {}; rename one", files.join(" or ")),
            ));
        }
        fitting.pop().map(|(source, _)| source).ok_or_else(|| {
            let hint = did_you_mean(name, events.names().chain(packs.names()).chain(sounds.ids()));
            (Refusal::UnknownName, format!("no event, pack or sound {name:?}{hint}"))
        })
    }

    /// Makes names be looked up afresh, after a sound has been added.
    pub fn forget_names(&mut self) {
        self.by_name.clear();
        self.by_source.retain(|(source, _), _| !matches!(source, Source::Sound(_)));
    }

    /// Compiles an event that has no name. Equal events give one playable.
    pub fn inline(&mut self, event: &Event) -> Result<PlayableId, Problems> {
        let Compiled { graph, problems, .. } = self.compiler().event(event);
        let Ok(graph) = graph else { return Err(problems) };
        let content = graph.bucket;
        if !self.by_content.contains_key(&content) {
            self.problems.extend(problems);
            let id = self.add(graph, None, content);
            self.by_content.insert(content, id);
        }
        Ok(self.by_content[&content])
    }

    /// A version of `id` that starts over until stopped. Allocates only the first time.
    pub fn looped(&mut self, id: PlayableId) -> Found {
        let playable = self.playable(id)?;
        if let Some(found) = playable.looped {
            return found;
        }
        let (source, identity, mut graph) =
            (playable.source.clone(), playable.identity, (*playable.graph).clone());
        let (found, causes) = match &source {
            Some(sound @ Source::Sound(_)) => self.source(sound, true),
            _ => match Compiler::make_endless(&mut graph) {
                Ok(()) => (Ok(self.add(graph, source, identity)), Problems::default()),
                Err(cause) => (Err(Refusal::BadDefinition), cause.into()),
            },
        };
        self.problems.extend(causes);
        *self.playables[id.0 as usize].looped.insert(found)
    }

    fn compiler(&mut self) -> Compiler<'_> {
        Compiler::new(&self.project.settings, &self.buses, &mut self.project.sounds)
    }

    fn add(&mut self, graph: ClipGraph, source: Option<Source>, identity: NameHash) -> PlayableId {
        let can_retrigger = graph.nodes.iter().any(|node| node.fade_on_retrigger);
        self.playables.push(Playable {
            graph: Arc::new(graph),
            source,
            identity,
            can_retrigger,
            looped: None,
        });
        PlayableId(self.playables.len() as u32 - 1)
    }

    /// Compiles a source once. A definition's problems are told; the causes of a failure are returned.
    fn source(&mut self, source: &Source, looping: bool) -> (Found, Problems) {
        let key = (source.clone(), looping && matches!(source, Source::Sound(_)));
        if let Some(known) = self.by_source.get(&key) {
            return known.clone();
        }
        let Project { settings, events, packs, sounds, .. } = &mut self.project;
        let mut compiler = Compiler::new(settings, &self.buses, sounds);
        let compiled = match source {
            Source::Event(name) => {
                events.get(name).map(|event| (compiler.event(event), events.file(name)))
            }
            Source::Pack(name) => {
                packs.get(name).map(|pack| (compiler.pack(pack), packs.file(name)))
            }
            _ => Ok((compiler.sound(source.name(), looping), String::new())),
        };
        let outcome = match compiled {
            Err(cause) => (Err(Refusal::BadDefinition), Problem::error("", cause).into()),
            Ok((Compiled { graph, problems, .. }, file)) => {
                let problems = problems.in_file(&file);
                self.problems.extend(problems.iter().filter(|_| !file.is_empty()).cloned());
                let identity = NameHash::of(&format!("{} {}", source.kind(), source.name()));
                (graph.map(|graph| self.add(graph, Some(source.clone()), identity)), problems)
            }
        };
        self.by_source.insert(key, outcome.clone());
        outcome
    }

    fn bind(&mut self, profile: &str) -> Result<Arc<BoundTable>, Problems> {
        let file = self.project.profiles.file(profile);
        let flattened = Table::flatten(profile, &self.tags, |name| self.project.profiles.get(name));
        let problems = flattened.problems.in_file(&file);
        self.problems.extend(problems.iter().cloned());
        let table = flattened.value.ok_or(problems)?;
        Ok(Arc::new(BoundTable::new(table, |row, variant| {
            let mut problems = Problems::default();
            let found = self.variant(row, variant, &mut problems);
            // An inherited entry's faults are told for the profile that holds it.
            self.problems
                .extend(problems.in_file(&file).into_iter().filter(|_| row.profile == profile));
            found
        })))
    }

    fn variant(&mut self, row: &Row, index: usize, problems: &mut Problems) -> Found {
        let source = &row.entry.variants[index].source;
        let (found, causes) = self.source(source, row.entry.looping);
        let id = found.inspect_err(|_| {
            let place = format!("entries[{}].variants[{index}].{}", row.index, source.kind());
            let own = causes
                .iter()
                .find(|cause| cause.file.is_empty())
                .map(|cause| cause.message.clone());
            problems.error(
                place,
                own.unwrap_or(format!("the {} {:?} has errors", source.kind(), source.name())),
            );
        })?;
        let playable = self.playable(id)?;
        let (graph, identity) = ((*playable.graph).clone(), playable.identity);
        let is_placed = matches!(source, Source::Event(_)) && graph.attenuation.is_some();
        let compiled = self.compiler().for_entry(graph, &row.entry, is_placed);
        for mut problem in
            compiled.problems.into_iter().filter(|_| index == 0 || compiled.graph.is_err())
        {
            problem.place = format!("entries[{}].{}", row.index, problem.place);
            problems.push(problem);
        }
        Ok(self.add(compiled.graph?, Some(source.clone()), identity))
    }
}

fn preload(project: &mut Project) {
    let Project { events, packs, profiles, sounds, .. } = project;
    let in_events =
        events.iter().flat_map(|(_, event)| event.clip.walk()).filter_map(|(clip, _)| match &clip
            .kind
        {
            ClipKind::Sound(sound) => Some((sound.id.as_str(), sound.residency())),
            _ => None,
        });
    let variations =
        packs.iter().flat_map(|(_, pack)| &pack.layers).flat_map(|layer| &layer.variations);
    let variants =
        profiles.iter().flat_map(|(_, profile)| &profile.entries).flat_map(|entry| &entry.variants);
    let bare = variants
        .filter(|variant| matches!(variant.source, Source::Sound(_)))
        .map(|variant| variant.source.name());
    let others = variations.map(|variation| variation.id.as_str()).chain(bare);
    sounds.preload(others.map(|id| (id, Residency::Automatic)).chain(in_events));
}

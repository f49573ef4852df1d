//! How each playable is made.

use std::{hash::Hash, sync::Arc};

use foley_assets::{
    Project,
    internal::{DefinitionsExt, OnDemandExt, SoundStoreExt, Wants},
};
use foley_core::{
    NameHash, PlayableId, Problem, Problems, Refusal, SoundLibrary,
    definition::{Event, Source},
    graph::ClipGraph,
    internal::{EffectKindExt, EventExt, graph::NodeKind},
};
use foley_resolve::{
    Compiled, Compiler,
    internal::{CompilerExt, make_endless},
};

use super::{Catalog, Depth, EntryShape, Playable, on_demand::Outline};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    Source(Source),
    /// A sound, between its file's loop points.
    LoopedSound(String),
    Inline(Box<Event>),
    /// Another playable, starting over.
    Looped(PlayableId),
    /// Another playable, with the bus, space and loop of an entry.
    Entry(PlayableId, EntryShape),
    /// None: a replica was given its graph.
    #[cfg_attr(not(feature = "replica"), expect(dead_code))]
    Given,
}

type Outcome = (Result<ClipGraph, Refusal>, Problems);

fn outcome(Compiled { graph, problems, .. }: Compiled) -> Outcome {
    (graph, problems)
}

impl Catalog {
    /// The playable for a recipe, compiled once.
    pub(crate) fn intern(&mut self, recipe: Recipe, depth: Depth) -> PlayableId {
        if let Some(known) = self.by_recipe.get(&recipe) {
            return *known;
        }
        let source = match &recipe {
            Recipe::Source(source) => Some(source.clone()),
            Recipe::LoopedSound(id) => Some(Source::Sound(id.clone())),
            Recipe::Inline(_) | Recipe::Given => None,
            Recipe::Looped(base) | Recipe::Entry(base, _) => {
                self.playables[base.0 as usize].source.clone()
            }
        };
        let identity = match (&source, &recipe) {
            (_, Recipe::Looped(base) | Recipe::Entry(base, _)) => {
                self.playables[base.0 as usize].identity
            }
            (_, Recipe::Inline(event)) => event.content_hash(),
            (source, _) => source
                .as_ref()
                .map(|it| NameHash::of(&format!("{} {}", it.kind(), it.name())))
                .unwrap_or_default(),
        };
        let id = PlayableId(self.playables.len() as u32);
        self.by_recipe.insert(recipe.clone(), id);
        self.playables.push(Playable { source, identity, ..Playable::new(recipe) });
        self.compile(id.0 as usize, depth);
        id
    }

    /// `has_changed` covers every playable before this one.
    pub(super) fn is_stale(&mut self, index: usize, has_changed: &[bool]) -> bool {
        let playable = &self.playables[index];
        if let Recipe::Looped(base) | Recipe::Entry(base, _) = &playable.recipe {
            return has_changed[base.0 as usize];
        }
        let mut sets = playable.graph.iter().flat_map(|graph| &graph.sets);
        if sets
            .any(|(id, set)| self.project.sounds.set(id).and_then(Result::ok).as_ref() != Some(set))
        {
            return true;
        }
        let has_content = |(name, content): &(String, NameHash)| {
            self.project.events.shared(name).is_some_and(|event| event.content_hash() == *content)
        };
        // A guess holds nothing of its sound, so it is stale only if that has gone, or another language's plays.
        if let Some(outline) =
            playable.outline.as_ref().filter(|it| it.is_guess && !playable.is_loaded())
        {
            return outline.wants.iter().any(|(path, _)| !self.project.sounds.is_chosen(path));
        }
        if !playable.graph.iter().flat_map(|graph| &graph.included).all(has_content) {
            return true;
        }
        let address = |definition: &Option<Arc<dyn Send + Sync>>| {
            definition.as_ref().map(|it| Arc::as_ptr(it).addr())
        };
        let has_its_sounds = |graph: &Arc<ClipGraph>| {
            graph.nodes.iter().all(|node| match &node.kind {
                NodeKind::Sound(leaf) if leaf.generated.is_none() => self
                    .project
                    .sounds
                    .holds(&leaf.id, leaf.original.as_ref().unwrap_or(&leaf.sound)),
                _ => true,
            })
        };
        let has_its_impulses = |graph: &Arc<ClipGraph>| {
            let mut own =
                graph.effects.iter().filter_map(|it| it.impulse.as_ref().zip(it.kind.impulse()));
            own.all(|(id, sound)| self.project.sounds.holds(id, sound))
        };
        address(&playable.definition) != address(&self.definition(&playable.recipe))
            || !playable.graph.as_ref().is_ok_and(|it| has_its_sounds(it) && has_its_impulses(it))
    }

    /// What has left the project needs no search for a like name, and no message.
    pub(super) fn recompile(&mut self, index: usize) {
        let Project { events, packs, sounds, .. } = &self.project;
        let playable = &mut self.playables[index];
        let is_gone = match &playable.recipe {
            Recipe::Source(Source::Event(name)) => !events.contains(name),
            Recipe::Source(Source::Pack(name)) => !packs.contains(name),
            Recipe::Source(Source::Sound(id)) | Recipe::LoopedSound(id) => sounds.find(id).is_err(),
            _ => false,
        };
        if !is_gone {
            // A change of language can touch thousands of guesses, whose files need not be opened yet.
            let was_guess = playable.outline.as_ref().is_some_and(|it| it.is_guess);
            let stays_guess = was_guess && self.depth() == Depth::Outline;
            self.compile(index, if stays_guess { Depth::Guess } else { self.depth() });
        } else if playable.graph.is_ok() {
            let name = playable.source.as_ref().map_or("", Source::name);
            playable.causes = Problem::error("", format!("{name:?} is no longer loaded")).into();
            (playable.graph, playable.outline) = (Err(Refusal::UnknownName), None);
            playable.definition = None;
        }
    }

    fn definition(&self, recipe: &Recipe) -> Option<Arc<dyn Send + Sync>> {
        match recipe {
            Recipe::Source(Source::Event(name)) => Some(self.project.events.shared(name)?.clone()),
            Recipe::Source(Source::Pack(name)) => Some(self.project.packs.shared(name)?.clone()),
            _ => None,
        }
    }

    /// A definition's problems are told once. Those of anything else are left to whoever asked for it.
    pub(super) fn compile(&mut self, index: usize, depth: Depth) {
        let recipe = self.playables[index].recipe.clone();
        let (graph, causes, mut wants) = self.follow(&recipe, depth);
        let definition = self.definition(&recipe);
        let playable = &mut self.playables[index];
        let is_told =
            definition.is_some() || (matches!(recipe, Recipe::Inline(_)) && graph.is_ok());
        if is_told && playable.causes != causes {
            self.problems.extend(causes.iter().cloned());
        }
        if self.is_reloadable && graph.is_err() && playable.graph.is_ok() {
            playable.causes = causes;
            return;
        }
        playable.can_retrigger =
            graph.iter().flat_map(|graph| &graph.nodes).any(|node| node.fade_on_retrigger);
        playable.graph = graph.map(|graph| match depth {
            // A game can have tens of thousands of these, and nothing in them is known yet to differ.
            Depth::Guess if !wants.is_empty() => self.guesses[usize::from(graph.is_endless())]
                .get_or_insert_with(|| Arc::new(graph))
                .clone(),
            _ => Arc::new(graph),
        });
        wants.shrink_to_fit();
        let graph = playable.graph.clone().ok().filter(|_| !wants.is_empty());
        playable.outline =
            graph.map(|graph| Outline { graph, wants, is_guess: depth == Depth::Guess });
        self.loaded.remove(&PlayableId(index as u32));
        playable.causes = causes;
        playable.definition = definition;
    }

    /// Also gives the sounds that the graph lacks.
    pub(super) fn follow(
        &mut self,
        recipe: &Recipe,
        depth: Depth,
    ) -> (Result<ClipGraph, Refusal>, Problems, Wants) {
        let mut wants = Wants::new();
        let (graph, causes) = self
            .make(recipe, depth, &mut wants)
            .unwrap_or_else(|(refusal, causes)| (Err(refusal), causes));
        (graph, causes, wants)
    }

    /// The graph of the playable that another is made from.
    fn base_graph(
        &mut self,
        base: PlayableId,
        depth: Depth,
        wants: &mut Wants,
    ) -> Result<ClipGraph, (Refusal, Problems)> {
        let base = &self.playables[self.usable(base)?.0 as usize];
        match &base.outline {
            Some(outline) if depth != Depth::Samples => {
                wants.clone_from(&outline.wants);
                Ok((*outline.graph).clone())
            }
            _ if base.is_loaded() => Ok(base.graph.as_deref().ok().cloned().unwrap_or_default()),
            _ => {
                let (graph, causes, _) = self.follow(&base.recipe.clone(), depth);
                graph.map_err(|refusal| (refusal, causes))
            }
        }
    }

    fn make(
        &mut self,
        recipe: &Recipe,
        depth: Depth,
        wants: &mut Wants,
    ) -> Result<Outcome, (Refusal, Problems)> {
        let mut base = match recipe {
            Recipe::Looped(base) | Recipe::Entry(base, _) => {
                self.base_graph(*base, depth, wants)?
            }
            _ => ClipGraph::default(),
        };
        let Project { settings, events, packs, sounds, .. } = &mut self.project;
        let events = &*events;
        let find = |name: &str| {
            events.get(name).map(|event| (events.own_name(name).unwrap_or_default(), event))
        };
        let mut outlines = None;
        let sounds: &mut dyn SoundLibrary = match depth {
            Depth::Samples => sounds,
            Depth::Outline | Depth::Guess => {
                outlines.insert(sounds.outlines(depth == Depth::Guess))
            }
        };
        let mut compiler = Compiler::new(settings, &self.buses, sounds)
            .with_events(&find)
            .with_effects(&self.effects);
        let missing = |problem: Problem| (Refusal::BadDefinition, Problems::from(problem));
        let in_file = |(graph, problems): Outcome, file: String| (graph, problems.in_file(&file));
        let made = match recipe {
            Recipe::Source(Source::Event(name)) => {
                let (own_name, event) = find(name).map_err(missing)?;
                let (mut graph, problems) = outcome(compiler.event(event));
                if let Ok(graph) = &mut graph {
                    graph.name = Some(NameHash::of(own_name));
                }
                in_file((graph, problems), events.file(name))
            }
            Recipe::Source(Source::Pack(name)) => {
                in_file(outcome(compiler.pack(packs.get(name).map_err(missing)?)), packs.file(name))
            }
            Recipe::Source(sound) => outcome(compiler.sound(sound.name(), false)),
            Recipe::LoopedSound(id) => outcome(compiler.sound(id, true)),
            Recipe::Inline(event) => outcome(compiler.event(event)),
            Recipe::Given => (Err(Refusal::BadDefinition), Problems::default()),
            Recipe::Looped(_) => {
                make_endless(&mut base).map_err(|cause| (Refusal::BadDefinition, cause.into()))?;
                (Ok(base), Problems::default())
            }
            Recipe::Entry(id, shape) => {
                let is_event =
                    matches!(self.playables[id.0 as usize].source, Some(Source::Event(_)));
                let is_placed = is_event && base.attenuation.is_some();
                outcome(compiler.for_entry(base, &shape.to_entry(), is_placed))
            }
        };
        wants.extend(outlines.into_iter().flat_map(|it| it.wants));
        Ok(made)
    }
}

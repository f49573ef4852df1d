//! How each playable is made.

use std::{hash::Hash, sync::Arc};

use foley_assets::Project;
use foley_core::{
    NameHash, PlayableId, Problem, Problems, Refusal,
    definition::{Entry, Event, Source},
    graph::{ClipGraph, NodeKind},
    json::{Field, Form, Json},
};
use foley_resolve::{Compiled, Compiler};

use super::{Catalog, Playable};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    Source(Source),
    /// A sound, between its file's loop points.
    LoopedSound(String),
    Inline(Box<Event>),
    /// Another playable, starting over.
    Looped(PlayableId),
    /// Another playable, with the bus, space and loop of the entry that has this JSON.
    Entry(PlayableId, Json),
}

impl Recipe {
    /// Leaves out all of `entry` that does not shape a graph, so that like entries share one.
    pub fn entry(base: PlayableId, entry: &Entry) -> Self {
        const SHAPING: [&str; 6] =
            ["bus", "spatial", "minDistance", "maxDistance", "rolloff", "loop"];
        let mut bare = entry.clone();
        bare.variants.clear();
        let Json::Object(members) = bare.write() else { return Self::Looped(base) };
        let shaping = members.into_iter().filter(|(key, _)| SHAPING.contains(&key.as_str()));
        Self::Entry(base, Json::Object(shaping.collect()))
    }
}

/// An entry with the `shaping` members of a recipe.
fn shaped_entry(shaping: &Json) -> Entry {
    let Json::Object(mut members) = Entry::new("any", []).write() else { return Entry::default() };
    if let Json::Object(shaping) = shaping {
        members.extend(shaping.iter().cloned());
    }
    Field::read_root(&Json::Object(members), Entry::read).value.unwrap_or_default()
}

type Outcome = (Result<ClipGraph, Refusal>, Problems);

fn outcome(Compiled { graph, problems, .. }: Compiled) -> Outcome {
    (graph, problems)
}

impl Catalog {
    /// The playable for a recipe, compiled once.
    pub fn intern(&mut self, recipe: Recipe) -> PlayableId {
        if let Some(known) = self.by_recipe.get(&recipe) {
            return *known;
        }
        let source = match &recipe {
            Recipe::Source(source) => Some(source.clone()),
            Recipe::LoopedSound(id) => Some(Source::Sound(id.clone())),
            Recipe::Inline(_) => None,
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
                .iter()
                .map(|it| NameHash::of(&format!("{} {}", it.kind(), it.name())))
                .next()
                .unwrap_or_default(),
        };
        let id = PlayableId(self.playables.len() as u32);
        self.by_recipe.insert(recipe.clone(), id);
        self.playables.push(Playable {
            recipe,
            graph: Err(Refusal::BadDefinition),
            causes: Problems::default(),
            definition: None,
            source,
            identity,
            can_retrigger: false,
            looped: None,
        });
        self.compile(id.0 as usize);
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
        let address = |definition: &Option<Arc<dyn Send + Sync>>| {
            definition.as_ref().map(|it| Arc::as_ptr(it).addr())
        };
        let has_its_sounds = |graph: &Arc<ClipGraph>| {
            graph.nodes.iter().all(|node| match &node.kind {
                NodeKind::Sound(leaf) => self.project.sounds.holds(&leaf.id, &leaf.sound),
                _ => true,
            })
        };
        address(&playable.definition) != address(&self.definition(&playable.recipe))
            || !playable.graph.as_ref().is_ok_and(has_its_sounds)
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
            self.compile(index);
        } else if playable.graph.is_ok() {
            let name = playable.source.as_ref().map_or("", Source::name);
            playable.causes = Problem::error("", format!("{name:?} is no longer loaded")).into();
            (playable.graph, playable.definition) = (Err(Refusal::UnknownName), None);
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
    fn compile(&mut self, index: usize) {
        let recipe = self.playables[index].recipe.clone();
        let (graph, causes) =
            self.follow(&recipe).unwrap_or_else(|(refusal, causes)| (Err(refusal), causes));
        let definition = self.definition(&recipe);
        let playable = &mut self.playables[index];
        let is_told =
            definition.is_some() || (matches!(recipe, Recipe::Inline(_)) && graph.is_ok());
        if is_told && playable.causes != causes {
            self.problems.extend(causes.iter().cloned());
        }
        if self.is_reloadable && graph.is_err() && playable.graph.is_ok() {
            return playable.causes = causes;
        }
        playable.can_retrigger =
            graph.iter().flat_map(|graph| &graph.nodes).any(|node| node.fade_on_retrigger);
        (playable.graph, playable.causes, playable.definition) =
            (graph.map(Arc::new), causes, definition);
    }

    fn follow(&mut self, recipe: &Recipe) -> Result<Outcome, (Refusal, Problems)> {
        let base = match recipe {
            Recipe::Looped(base) | Recipe::Entry(base, _) => {
                Some(&self.playables[self.usable(*base)?.0 as usize])
            }
            _ => None,
        };
        let base_graph =
            || base.and_then(|base| base.graph.as_deref().ok()).cloned().unwrap_or_default();
        let Project { settings, events, packs, sounds, .. } = &mut self.project;
        let mut compiler = Compiler::new(settings, &self.buses, sounds);
        let missing = |problem: Problem| (Refusal::BadDefinition, Problems::from(problem));
        let in_file = |(graph, problems): Outcome, file: String| (graph, problems.in_file(&file));
        Ok(match recipe {
            Recipe::Source(Source::Event(name)) => in_file(
                outcome(compiler.event(events.get(name).map_err(missing)?)),
                events.file(name),
            ),
            Recipe::Source(Source::Pack(name)) => {
                in_file(outcome(compiler.pack(packs.get(name).map_err(missing)?)), packs.file(name))
            }
            Recipe::Source(sound) => outcome(compiler.sound(sound.name(), false)),
            Recipe::LoopedSound(id) => outcome(compiler.sound(id, true)),
            Recipe::Inline(event) => outcome(compiler.event(event)),
            Recipe::Looped(_) => {
                let mut graph = base_graph();
                Compiler::make_endless(&mut graph)
                    .map_err(|cause| (Refusal::BadDefinition, cause.into()))?;
                (Ok(graph), Problems::default())
            }
            Recipe::Entry(_, shaping) => {
                let graph = base_graph();
                let is_event =
                    base.is_some_and(|base| matches!(base.source, Some(Source::Event(_))));
                let is_placed = is_event && graph.attenuation.is_some();
                outcome(compiler.for_entry(graph, &shaped_entry(shaping), is_placed))
            }
        })
    }
}

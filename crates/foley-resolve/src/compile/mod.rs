//! From definitions to clip graphs. Packs and entries are first restated as events.

mod amounts;
mod builder;
pub(crate) mod containers;
mod edits;
mod generated;
mod include;
mod leaf;
mod music;
mod pack;
mod rules;
mod segment;

use foley_core::{
    EffectKind, Problem, Problems, Refusal, SoundLibrary,
    definition::{Clip, ClipKind, Event, Pack, Settings},
    graph::ClipGraph,
    json::Document,
};
use foley_json::internal::did_you_mean;

use builder::Builder;

/// What came of compiling.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The graph, or the refusal that playing it gives.
    pub graph: Result<ClipGraph, Refusal>,
    /// Every error and warning, placed within the definition.
    pub problems: Problems,
}

impl Compiled {
    pub(crate) fn refused(problems: Problems) -> Self {
        Self { graph: Err(Refusal::BadDefinition), problems }
    }
}

/// Compiles against one project's parameters, buses and sounds.
pub struct Compiler<'a> {
    settings: &'a Settings,
    buses: &'a [String],
    sounds: &'a mut dyn SoundLibrary,
    events: &'a FindEvent<'a>,
    effects: &'a [EffectKind],
}

/// Gives an event, and its name as the project has it; or why there is none.
type FindEvent<'a> = dyn Fn(&str) -> Result<(&'a str, &'a Event), Problem> + 'a;

impl<'a> Compiler<'a> {
    /// `buses` names every bus that there is.
    pub fn new(
        settings: &'a Settings,
        buses: &'a [String],
        sounds: &'a mut dyn SoundLibrary,
    ) -> Self {
        Self {
            settings,
            buses,
            sounds,
            events: &|name| Err(format!("no event {name:?}").into()),
            effects: &[],
        }
    }

    /// Lets events include and stop others. `find` gives an event and its name as the project has it.
    pub fn with_events(self, find: &'a FindEvent<'a>) -> Self {
        Self { events: find, ..self }
    }

    /// Lets events have effects of these kinds. Any other kind is bypassed, with a warning.
    pub fn with_effects(self, effects: &'a [EffectKind]) -> Self {
        Self { effects, ..self }
    }

    /// Compiles an event.
    pub fn event(&mut self, event: &Event) -> Compiled {
        let problems = event.validate();
        if problems.has_errors() {
            return Compiled::refused(problems);
        }
        Builder::new(self, Vec::new()).build(event)
    }

    /// Compiles a pack. It is placed if it is played at a position.
    pub fn pack(&mut self, pack: &Pack) -> Compiled {
        let problems = pack.validate();
        if problems.has_errors() {
            return Compiled::refused(problems);
        }
        let (clip, leaf_places) = pack::to_clip(pack);
        let mut compiled = self.bare(clip, leaf_places);
        let too_brief = pack::brief_waits(pack);
        if too_brief.has_errors() {
            compiled.problems = too_brief;
            compiled.graph = Err(Refusal::BadDefinition);
        }
        compiled
    }

    /// Compiles a sound on its own. It is placed if it is played at a position.
    pub fn sound(&mut self, id: &str, looping: bool) -> Compiled {
        let clip = if looping { Clip::looped(id) } else { Clip::sound(id) };
        self.bare(clip, vec![String::new()])
    }

    fn bare(&mut self, clip: Clip, leaf_places: Vec<String>) -> Compiled {
        let mut event = Event::new(clip);
        event.is_3d = true;
        Builder::new(self, leaf_places).build(&event)
    }

    /// The message for a bus that does not exist.
    fn no_bus(&self, name: &str) -> Option<String> {
        let known = self.buses.iter().any(|bus| bus == name);
        (!known).then(|| format!("no bus {name:?}{}", did_you_mean(name, self.buses)))
    }

    pub(crate) fn unknown_bus(&self, name: &str) -> Option<Problem> {
        let cause = self.no_bus(name).filter(|_| !name.is_empty())?;
        Some(Problem::warning("bus", format!("plays through the master, as there is {cause}")))
    }
}

fn layers(children: Vec<Clip>) -> Clip {
    Clip::new(ClipKind::Layers(children))
}

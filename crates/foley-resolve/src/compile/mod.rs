//! From definitions to clip graphs. Packs and entries are first restated as events.

mod builder;
mod containers;
mod leaf;
mod pack;

use foley_core::{
    Metres, NameHash, Problem, Problems, Refusal, SoundLibrary,
    definition::{Clip, ClipKind, Entry, Event, Pack, Settings},
    graph::{ClipGraph, Node, NodeKind, Series},
    json::Document,
};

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
    fn refused(problems: Problems) -> Self {
        Self { graph: Err(Refusal::BadDefinition), problems }
    }
}

/// Compiles against one project's parameters, buses and sounds.
pub struct Compiler<'a> {
    settings: &'a Settings,
    buses: &'a [String],
    sounds: &'a mut dyn SoundLibrary,
}

impl<'a> Compiler<'a> {
    /// `buses` names every bus that there is.
    pub fn new(
        settings: &'a Settings,
        buses: &'a [String],
        sounds: &'a mut dyn SoundLibrary,
    ) -> Self {
        Self { settings, buses, sounds }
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

    /// Applies an entry's bus, space and loop to the graph of one of its variants. A sound variant
    /// of a looping entry should have been compiled as a loop. `placed` is whether the graph is
    /// placed when the entry does not say.
    #[doc(hidden)]
    pub fn for_entry(&mut self, mut graph: ClipGraph, entry: &Entry, placed: bool) -> Compiled {
        let mut problems = Problems::default();
        if let Some(bus) = &entry.bus {
            graph.bus = Some(NameHash::of(bus));
            problems.extend(self.unknown_bus(bus));
        }
        let mut attenuation = graph.attenuation.take().unwrap_or_default();
        attenuation.max = entry.max_distance.unwrap_or(attenuation.max);
        // A short range leaves no room for an inherited least distance.
        let inherited_min = if attenuation.min < attenuation.max {
            attenuation.min
        } else {
            Metres(attenuation.max.0 / 2.0)
        };
        attenuation.min = entry.min_distance.unwrap_or(inherited_min);
        attenuation.rolloff = entry.rolloff.clone().unwrap_or(attenuation.rolloff);
        if attenuation.min >= attenuation.max {
            problems
                .error("minDistance", format!("must be below maxDistance, {}", attenuation.max.0));
            return Compiled::refused(problems);
        }
        graph.attenuation = entry.spatial.unwrap_or(placed).then_some(attenuation);
        if entry.looping
            && let Err(problem) = Self::make_endless(&mut graph)
        {
            problems.push(problem);
            return Compiled::refused(problems);
        }
        Compiled { graph: Ok(graph), problems }
    }

    /// Makes a graph that would end start over instead, with no gap.
    #[doc(hidden)]
    pub fn make_endless(graph: &mut ClipGraph) -> Result<(), Problem> {
        let Some(root) = graph.nodes.len().checked_sub(1).filter(|_| !graph.is_endless()) else {
            return Ok(());
        };
        let mut series = Series::default();
        series.children = vec![root];
        containers::check_period(&graph.nodes, &series, "loop")?;
        let mut node = Node::new(NodeKind::Series(series));
        node.endless = true;
        graph.nodes.push(node);
        Ok(())
    }

    fn bare(&mut self, clip: Clip, leaf_places: Vec<String>) -> Compiled {
        let mut event = Event::new(clip);
        event.is_3d = true;
        Builder::new(self, leaf_places).build(&event)
    }

    /// The message for a bus that does not exist.
    fn no_bus(&self, name: &str) -> Option<String> {
        let known = self.buses.iter().any(|bus| bus == name);
        (!known).then(|| format!("no bus {name:?}{}", foley_core::did_you_mean(name, self.buses)))
    }

    fn unknown_bus(&self, name: &str) -> Option<Problem> {
        let cause = self.no_bus(name).filter(|_| !name.is_empty())?;
        Some(Problem::warning("bus", format!("plays through the master, as there is {cause}")))
    }
}

fn layers(children: Vec<Clip>) -> Clip {
    Clip::new(ClipKind::Layers(children))
}

//! What only Foley's own crates use. None of it is promised.

use easy_ext::ext;
use foley_core::{
    Backend, InstanceId, Metres, Name, NameHash, Problem, Problems,
    definition::Entry,
    graph::ClipGraph,
    internal::graph::{Node, NodeKind, Series},
};

use crate::{Compiled, Compiler, Rig, compile::containers};

#[ext(CompilerExt)]
pub impl Compiler<'_> {
    /// Applies an entry's bus, space and loop to the graph of one of its variants. A sound variant
    /// of a looping entry should have been compiled as a loop. `placed` is whether the graph is
    /// placed when the entry does not say.
    fn for_entry(&mut self, mut graph: ClipGraph, entry: &Entry, placed: bool) -> Compiled {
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
            && let Err(problem) = make_endless(&mut graph)
        {
            problems.push(problem);
            return Compiled::refused(problems);
        }
        Compiled { graph: Ok(graph), problems }
    }
}

/// Makes a graph that would end start over instead, with no gap.
pub fn make_endless(graph: &mut ClipGraph) -> Result<(), Problem> {
    let Some(root) = graph.nodes.len().checked_sub(1).filter(|_| !graph.is_endless()) else {
        return Ok(());
    };
    for node in &mut graph.nodes {
        if let NodeKind::Series(inner) = &mut node.kind {
            inner.is_repeated = true;
        }
    }
    let series = Series { children: vec![root], ..Series::default() };
    containers::check_period(&graph.nodes, &series, "loop")?;
    let mut node = Node::new(NodeKind::Series(series));
    node.endless = true;
    graph.nodes.push(node);
    Ok(())
}

#[ext(RigExt)]
pub impl Rig {
    /// The instance of the loop that was started as `event`.
    fn loop_instance(&self, event: Name<'_>, backend: &impl Backend) -> Option<InstanceId> {
        self.running_loop(event, backend).map(|running| running.instance)
    }

    /// Like [`Rig::stop_loop`], for a backend that tells the rig when a stop takes hold. Until then the
    /// loop counts as running.
    fn schedule_loop_stop(&mut self, event: Name<'_>, backend: &mut impl Backend) -> bool {
        self.running_loop(event, backend).map(|running| running.stop(backend)).is_some()
    }
}

//! Clips that play another event's.

use foley_core::{
    definition::Event,
    internal::{EventExt, graph::NodeKind},
    json::Document,
    limits,
};

use super::{
    builder::Builder,
    leaf::{MOST_SPREAD, stand_in},
};

impl<'b> Builder<'_, 'b> {
    pub(super) fn include(&mut self, name: &str, place: &str) -> NodeKind {
        let found = (self.compiler.events)(name).map_err(|problem| problem.message);
        match found.and_then(|(name, event)| self.admit(name, event).map(|()| (name, event))) {
            Ok((name, event)) => self.compile_included(name, event, place),
            Err(cause) => {
                self.problems.error(place, cause);
                stand_in()
            }
        }
    }

    fn admit(&mut self, name: &str, event: &Event) -> Result<(), String> {
        if let Some(first) = self.includes.iter().position(|(outer, _)| std::ptr::eq(*outer, event))
        {
            let between = self.includes[first + 1..].iter().map(|(_, name)| *name);
            let path: Vec<_> = [name].into_iter().chain(between).chain([name]).collect();
            return Err(format!("the events form a cycle: {}", path.join(" -> ")));
        }
        if self.graph.included.iter().all(|(known, _)| known != name) {
            if event.validate().has_errors() {
                return Err(format!("the event {name:?} has errors"));
            }
            self.graph.included.push((name.to_owned(), event.content_hash()));
        }
        if self.graph.nodes.len() > MOST_SPREAD {
            Err(format!("with the events that it includes, past the limit of {MOST_SPREAD} clips"))
        } else if event.clip.walk().any(|(_, depth)| self.within.depth + depth > limits::CLIP_DEPTH)
        {
            Err(format!(
                "with {name:?}, clips nest deeper than the depth limit of {}",
                limits::CLIP_DEPTH
            ))
        } else {
            Ok(())
        }
    }

    /// Its warnings are told for its own file, so only its first error is repeated here.
    fn compile_included(&mut self, name: &'b str, event: &Event, place: &str) -> NodeKind {
        if !event.effects.is_empty() || !event.on_start.is_empty() || !event.on_end.is_empty() {
            self.problems.warn(
                place,
                format!("only the clip of {name:?} is included, not its effects or actions"),
            );
        }
        self.graph.tempo = self.graph.tempo.or(event.tempo);
        let outer = std::mem::take(&mut self.problems);
        self.includes.push((event, name));
        let child = self.clip(&event.clip, "clip");
        self.includes.pop();
        let inner = std::mem::replace(&mut self.problems, outer);
        if let Some(error) = inner.iter().find(|it| it.severity == foley_core::Severity::Error) {
            self.problems.error(place, format!("in {name:?}, {}: {}", error.place, error.message));
        }
        NodeKind::Layers(vec![child])
    }
}

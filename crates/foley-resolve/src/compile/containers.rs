//! Clips that hold other clips.

use std::ops::Range;

use foley_core::{
    Problem, Seconds,
    definition::{
        Blend, Case, Fade, ParameterValue, Random, Repeat, Sequence, Span, Switch, SwitchSync,
        WaitFrom,
    },
    graph::ChoiceRule,
    internal::graph::{Branch, Choice, Node, NodeIndex, NodeKind, Selector, Series},
};
use foley_json::internal::did_you_mean;

use super::{amounts::index_in, builder::Builder};

/// Seconds. A loop that is shorter would start dozens of clips in each quantum.
pub(super) const SHORTEST_PERIOD: f64 = 1e-4;

pub(super) fn children(kind: &NodeKind) -> Vec<NodeIndex> {
    match kind {
        NodeKind::Choice(_, children) | NodeKind::Layers(children) => children.clone(),
        NodeKind::Series(series) => series.children.clone(),
        NodeKind::Switch(selector) => selector.branches.iter().map(|branch| branch.child).collect(),
        NodeKind::Blend(_, _, children) => children.iter().map(|(_, child)| *child).collect(),
        NodeKind::Stem(_, child) => vec![*child],
        _ => Vec::new(),
    }
}

/// The most seconds that one pass of a node takes at pitch 1, its delay included.
fn longest(nodes: &[Node], index: NodeIndex) -> f64 {
    let node = &nodes[index];
    let length = match &node.kind {
        _ if node.endless => f64::INFINITY,
        NodeKind::Sound(leaf) => leaf.sound.rate().seconds(leaf.frames.end - leaf.frames.start).0,
        NodeKind::Silence(length) => length.max.0,
        // A segment is far longer than this, which is all that a loop around it needs to know.
        NodeKind::Music(_) => SHORTEST_PERIOD,
        NodeKind::Series(series) => {
            let waits = series.wait_first || series.count != Some(1);
            let plays: f64 = series.children.iter().map(|child| longest(nodes, *child)).sum();
            plays + if waits { series.wait.max.0 } else { 0.0 }
        }
        other => children(other).iter().map(|child| longest(nodes, *child)).fold(0.0, f64::max),
    };
    node.delay.max.0 + length
}

/// Refuses a series that would go round without time passing.
pub(crate) fn check_period(nodes: &[Node], series: &Series, place: &str) -> Result<(), Problem> {
    let plays = series.children.iter().map(|child| longest(nodes, *child)).sum::<f64>();
    let overlaps = series.wait_from == WaitFrom::Start;
    let period = series.wait.max.0 + if overlaps { 0.0 } else { plays };
    let goes_round = series.count.is_none_or(|count| count as usize > series.children.len());
    if goes_round && period < SHORTEST_PERIOD {
        Err(Problem::error(place, "a loop of zero length: each pass must be able to last 0.1 ms"))
    } else if overlaps && series.count.is_none() && plays.is_infinite() {
        Err(Problem::error(place, "this starts a clip that never ends again and again"))
    } else {
        Ok(())
    }
}

impl Builder<'_, '_> {
    pub(super) fn random(&mut self, random: &Random, place: &str) -> NodeKind {
        let children = self.clips(&random.children, place, "random");
        let weights = random.children.iter().map(|child| child.weight.unwrap_or(1.0)).collect();
        let rule = if random.shuffle {
            ChoiceRule::Shuffle
        } else {
            ChoiceRule::AvoidLast(random.avoid_last)
        };
        self.choice(children, weights, rule)
    }

    pub(super) fn choice(
        &mut self,
        children: Vec<NodeIndex>,
        weights: Vec<f32>,
        rule: ChoiceRule,
    ) -> NodeKind {
        let mut choice = Choice::default();
        (choice.weights, choice.rule) = (weights, rule);
        self.graph.choices.push(choice);
        NodeKind::Choice(self.graph.choices.len() - 1, children)
    }

    pub(super) fn sequence(&mut self, sequence: &Sequence, place: &str) -> NodeKind {
        let outer = self.within;
        let mut children = Vec::new();
        for (index, child) in sequence.children.iter().enumerate() {
            self.within.is_repeated = outer.is_repeated || sequence.looping;
            self.within.is_followed =
                outer.is_followed || (!sequence.step && index + 1 < sequence.children.len());
            children.push(self.clip(child, &format!("{place}.sequence[{index}]")));
        }
        self.within = outer;
        if sequence.step && !sequence.looping {
            let weights = vec![1.0; children.len()];
            return self.choice(children, weights, ChoiceRule::InOrder);
        }
        let count = (!sequence.looping).then_some(children.len() as u32);
        let mut series = Series { children, count, ..Series::default() };
        if sequence.step {
            let weights = vec![1.0; series.children.len()];
            let choice = self.choice(series.children, weights, ChoiceRule::InOrder);
            series.children = vec![self.push(Node::new(choice))];
        }
        self.series(series, place)
    }

    pub(super) fn repeat(&mut self, repeat: &Repeat, wait: Span<Seconds>, place: &str) -> NodeKind {
        let was_repeated = std::mem::replace(&mut self.within.is_repeated, true);
        let child = self.clip(&repeat.child, &format!("{place}.repeat"));
        self.within.is_repeated = was_repeated;
        let series = Series {
            children: vec![child],
            count: repeat.count,
            wait,
            wait_from: repeat.wait_from,
            wait_first: repeat.wait_first,
            ..Series::default()
        };
        self.graph.nodes[series.children[0]].may_overlap = repeat.wait_from == WaitFrom::Start;
        self.series(series, place)
    }

    fn series(&mut self, mut series: Series, place: &str) -> NodeKind {
        series.is_repeated = self.within.is_repeated;
        series.is_followed = self.within.is_followed;
        self.problems.extend(check_period(&self.graph.nodes, &series, place).err());
        NodeKind::Series(series)
    }

    pub(super) fn blend(&mut self, blend: &Blend, place: &str) -> NodeKind {
        let input = self.input(
            &blend.parameter,
            blend.children.last().map_or(0.0, |child| child.at.min),
            &format!("{place}.blend"),
        );
        let children = blend.children.iter().enumerate();
        let children = children.map(|(index, child)| {
            (child.at, self.clip(&child.clip, &format!("{place}.children[{index}]")))
        });
        NodeKind::Blend(input, blend.curve, children.collect())
    }

    pub(super) fn switch(&mut self, switch: &Switch, place: &str) -> NodeKind {
        let has_beat = self.graph.has_beat() || self.has_music || self.stems.is_some();
        if matches!(switch.sync, SwitchSync::Beat | SwitchSync::Bar) && !has_beat {
            self.problems.error(format!("{place}.sync"), "needs a \"tempo\" on the event");
        }
        let threshold = |case: &Case| {
            if let Some(ParameterValue::Number(from)) = case.when { from } else { 0.0 }
        };
        let last = switch.cases.iter().map(threshold).fold(0.0, f32::max);
        let mut selector = Selector {
            input: self.input(&switch.parameter, last, &format!("{place}.switch")),
            name: index_in(&mut self.graph.switches, switch.parameter.clone()),
            sync: switch.sync,
            fade: (switch.fade.0 > 0.0).then(|| Fade::new(switch.fade, switch.curve)),
            keep_position: switch.keep_position,
            ..Selector::default()
        };
        for (index, case) in switch.cases.iter().enumerate() {
            let place = format!("{place}.cases[{index}]");
            let values =
                self.values(&switch.parameter, case.when.as_ref()).unwrap_or_else(|cause| {
                    self.problems.error(format!("{place}.when"), cause);
                    f32::NAN..f32::NAN
                });
            let mut branch = Branch {
                values,
                case: self.add_case(index, case.when.as_ref()),
                ..Branch::default()
            };
            if selector.branches.iter().any(|other| other.values == branch.values) {
                self.problems.error(&place, "an earlier case has the same \"when\"");
            }
            branch.child = self.clip(&case.clip, &place);
            branch.stinger =
                case.stinger.as_ref().map(|clip| self.clip(clip, &format!("{place}.stinger")));
            if branch.stinger.is_some_and(|stinger| self.graph.nodes[stinger].endless) {
                self.problems.error(format!("{place}.stinger"), "a stinger must end by itself");
            }
            selector.branches.push(branch);
        }
        // The highest threshold that the value has passed wins, so the default case comes last.
        selector.branches.sort_by(|a, b| b.values.start.total_cmp(&a.values.start));
        NodeKind::Switch(selector)
    }

    /// Lists the case or piece at `index` of its list for the game to ask about, and returns its number.
    pub(super) fn add_case(&mut self, index: usize, when: Option<&ParameterValue<'_>>) -> usize {
        let label = if let Some(ParameterValue::Label(label)) = when {
            Some(label.to_string())
        } else {
            None
        };
        self.graph.cases.push((index, label));
        self.graph.cases.len() - 1
    }

    /// The values of the parameter `name` that a `when` covers.
    pub(super) fn values(
        &self,
        name: &str,
        when: Option<&ParameterValue<'_>>,
    ) -> Result<Range<f32>, String> {
        let parameter = self.compiler.settings.parameter(name).map(|(_, found)| found);
        let labels = parameter.map_or(&[][..], |parameter| &parameter.labels);
        let label = match when {
            Some(ParameterValue::Number(from)) if labels.is_empty() => {
                return Ok(*from..f32::INFINITY);
            }
            Some(ParameterValue::Number(number)) => number.to_string(),
            Some(ParameterValue::Label(label)) => label.to_string(),
            _ => return Ok(f32::NEG_INFINITY..f32::INFINITY),
        };
        let index = labels.iter().position(|known| *known == label).ok_or_else(|| {
            let hint = did_you_mean(&label, labels);
            format!("the parameter {name:?} has no label {label:?}{hint}")
        })?;
        Ok(index as f32 - 0.5..index as f32 + 0.5)
    }
}

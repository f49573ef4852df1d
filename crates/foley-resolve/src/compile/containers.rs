//! Clips that hold other clips.

use std::ops::Range;

use foley_core::{
    Problem,
    definition::{
        Blend, Case, Fade, ParameterValue, Random, Repeat, Sequence, Switch, SwitchSync, WaitFrom,
    },
    did_you_mean,
    graph::{Branch, Choice, ChoiceRule, Node, NodeIndex, NodeKind, Selector, Series},
};

use super::builder::Builder;

/// Seconds. A loop that is shorter would start dozens of clips in each quantum.
pub(super) const SHORTEST_PERIOD: f64 = 1e-4;

pub(super) fn children(kind: &NodeKind) -> Vec<NodeIndex> {
    match kind {
        NodeKind::Choice(_, children) | NodeKind::Layers(children) => children.clone(),
        NodeKind::Series(series) => series.children.clone(),
        NodeKind::Switch(selector) => selector.branches.iter().map(|branch| branch.child).collect(),
        NodeKind::Blend(_, _, children) => children.iter().map(|(_, child)| *child).collect(),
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
pub(super) fn check_period(nodes: &[Node], series: &Series, place: &str) -> Result<(), Problem> {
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
        let children = self.clips(&sequence.children, place, "sequence");
        if sequence.step && !sequence.looping {
            let weights = vec![1.0; children.len()];
            return self.choice(children, weights, ChoiceRule::InOrder);
        }
        let is_loop = |child: &NodeIndex| match &self.graph.nodes[*child].kind {
            NodeKind::Sound(leaf) => leaf.loop_start.is_some(),
            NodeKind::Series(series) => series.count.is_none(),
            _ => false,
        };
        if let Some(stuck) = children.iter().position(is_loop).filter(|at| at + 1 < children.len())
        {
            let cause = "never plays, because the clip before it never ends";
            self.problems.warn(format!("{place}.sequence[{}]", stuck + 1), cause);
        }
        let mut series = Series::default();
        series.count = (!sequence.looping).then_some(children.len() as u32);
        series.children = children;
        if sequence.step {
            let weights = vec![1.0; series.children.len()];
            let choice = self.choice(series.children, weights, ChoiceRule::InOrder);
            series.children = vec![self.push(Node::new(choice))];
        }
        self.series(series, place)
    }

    pub(super) fn repeat(&mut self, repeat: &Repeat, place: &str) -> NodeKind {
        let mut series = Series::default();
        series.children = vec![self.clip(&repeat.child, &format!("{place}.repeat"))];
        (series.count, series.wait) = (repeat.count, repeat.wait);
        (series.wait_from, series.wait_first) = (repeat.wait_from, repeat.wait_first);
        self.series(series, place)
    }

    fn series(&mut self, series: Series, place: &str) -> NodeKind {
        self.problems.extend(check_period(&self.graph.nodes, &series, place).err());
        NodeKind::Series(series)
    }

    pub(super) fn blend(&mut self, blend: &Blend, place: &str) -> NodeKind {
        let input = self.input(&blend.parameter, &format!("{place}.blend"));
        let children = blend.children.iter().enumerate();
        let children = children.map(|(index, child)| {
            (child.at, self.clip(&child.clip, &format!("{place}.children[{index}]")))
        });
        NodeKind::Blend(input, blend.curve, children.collect())
    }

    pub(super) fn switch(&mut self, switch: &Switch, place: &str) -> NodeKind {
        if matches!(switch.sync, SwitchSync::Beat | SwitchSync::Bar) && self.graph.tempo.is_none() {
            self.problems.error(format!("{place}.sync"), "needs a \"tempo\" on the event");
        }
        let mut selector = Selector::default();
        selector.input = self.input(&switch.parameter, &format!("{place}.switch"));
        selector.sync = switch.sync;
        selector.fade = (switch.fade.0 > 0.0).then(|| Fade::new(switch.fade, switch.curve));
        selector.keep_position = switch.keep_position;
        for (index, case) in switch.cases.iter().enumerate() {
            let place = format!("{place}.cases[{index}]");
            let mut branch = Branch::default();
            branch.values = self.values(switch, case).unwrap_or_else(|cause| {
                self.problems.error(format!("{place}.when"), cause);
                f32::NAN..f32::NAN
            });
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

    fn values(&self, switch: &Switch, case: &Case) -> Result<Range<f32>, String> {
        let parameter = self.compiler.settings.parameter(&switch.parameter).map(|(_, found)| found);
        let labels = parameter.map_or(&[][..], |parameter| &parameter.labels);
        let label = match &case.when {
            Some(ParameterValue::Number(from)) if labels.is_empty() => {
                return Ok(*from..f32::INFINITY);
            }
            Some(ParameterValue::Number(number)) => number.to_string(),
            Some(ParameterValue::Label(label)) => label.to_string(),
            _ => return Ok(f32::NEG_INFINITY..f32::INFINITY),
        };
        let index = labels.iter().position(|known| *known == label).ok_or_else(|| {
            let (name, hint) = (&switch.parameter, did_you_mean(&label, labels));
            format!("the parameter {name:?} has no label {label:?}{hint}")
        })?;
        Ok(index as f32 - 0.5..index as f32 + 0.5)
    }
}

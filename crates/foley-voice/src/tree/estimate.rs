//! What is known of a clip's length before anything is drawn, in output frames.

use foley_core::{
    Seconds,
    definition::{Span, WaitFrom},
    graph::ChoiceRule,
    internal::graph::{Control, Node, NodeIndex, NodeKind, Series},
};

use super::{Walk, past::at_speed};
use crate::voice::Speed;

/// Containers that go through their children in a cycle keep their place in one up to this long.
const LONGEST_CYCLE: u64 = 256;

/// A clip's length, its delay included.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub mean: f64,
    pub longest: f64,
    /// Every play is as long, and none makes a pick.
    pub is_fixed: bool,
    /// After this many plays, its containers that have an order or a bag are where they were.
    pub cycle: u64,
    /// The most clips that one play has.
    pub clips: f64,
}

impl Estimate {
    const NOTHING: Self = Self { mean: 0.0, longest: 0.0, is_fixed: true, cycle: 1, clips: 0.0 };

    const UNBOUNDED: Self = Self { longest: f64::INFINITY, ..Self::NOTHING };

    /// Two clips, whose lengths `combine`.
    fn with(self, other: Self, combine: fn(f64, f64) -> f64) -> Self {
        Self {
            mean: combine(self.mean, other.mean),
            longest: combine(self.longest, other.longest),
            is_fixed: self.is_fixed && other.is_fixed,
            cycle: common_cycle(self.cycle, other.cycle),
            clips: self.clips + other.clips,
        }
    }

    fn then(self, next: Self) -> Self {
        self.with(next, |a, b| a + b)
    }

    fn times(self, count: f64) -> Self {
        Self {
            mean: self.mean * count,
            longest: self.longest * count,
            clips: self.clips * count,
            ..self
        }
    }
}

fn common_cycle(a: u64, b: u64) -> u64 {
    (1..=b)
        .map(|times| a * times)
        .take_while(|it| *it <= LONGEST_CYCLE)
        .find(|it| it % b == 0)
        .unwrap_or(a)
}

/// The speed of a clip, in the middle of the range that pitches are drawn from, and at its slowest.
#[derive(Clone, Copy)]
pub(super) struct Speeds {
    pub usual: f64,
    pub slowest: f64,
}

impl Walk<'_> {
    /// The largest play of a series, and the time from the start of one round of its children to the next.
    pub(super) fn estimate_series(
        &self,
        node: &Node,
        series: &Series,
        speeds: Speeds,
    ) -> (Estimate, Estimate) {
        let wait = self.estimate_wait(self.usual_length(node, series.wait), speeds);
        let (mut play, mut round) = (Estimate::NOTHING, Estimate::NOTHING);
        for child in series.children.iter().map(|child| self.estimate(*child, speeds)) {
            let is_waited_for = series.wait_from != WaitFrom::Start;
            play = play.with(child, f64::max);
            round = round
                .then(if is_waited_for {
                    child
                } else {
                    Estimate { mean: 0.0, longest: 0.0, ..child }
                })
                .then(wait);
        }
        (play, round)
    }

    fn estimate_wait(&self, wait: Span<Seconds>, speeds: Speeds) -> Estimate {
        let [least, most] = [wait.min, wait.max].map(|time| self.rate.frames(time) as f64);
        let (mean, longest) =
            (at_speed((least + most) / 2.0, speeds.usual), at_speed(most, speeds.slowest));
        Estimate { mean, longest, is_fixed: mean == longest, ..Estimate::NOTHING }
    }

    fn estimate(&self, index: NodeIndex, outer: Speeds) -> Estimate {
        let node = &self.graph.nodes[index];
        if node.endless {
            return Estimate::UNBOUNDED;
        }
        let [lowest, highest] = match &node.pitch {
            _ if node.extras.as_ref().is_some_and(|it| !it.pitches.is_empty()) => {
                node.pitch_bounds().map(|it| it as f32)
            }
            Control::Span(span) => [span.min, span.max],
            curve => [self.inputs.control(curve, 0.0); 2],
        }
        .map(f64::from);
        let speeds = Speeds {
            usual: (outer.usual * ((lowest + highest) / 2.0))
                .clamp(Speed::BOUNDS[0], Speed::BOUNDS[1]),
            slowest: (outer.slowest * lowest).clamp(Speed::BOUNDS[0], Speed::BOUNDS[1]),
        };
        let together =
            |all: Estimate, child: NodeIndex| all.with(self.estimate(child, speeds), f64::max);
        let mut own = match &node.kind {
            NodeKind::Sound(leaf) => {
                let [mean, longest] = [
                    (leaf.offset.min.midpoint(leaf.offset.max), speeds.usual),
                    (leaf.offset.min, speeds.slowest),
                ]
                .map(|(offset, speed)| self.leaf_length(leaf, offset, speed));
                Estimate { mean, longest, is_fixed: mean == longest, ..Estimate::NOTHING }
            }
            NodeKind::Silence(length) => {
                self.estimate_wait(self.usual_length(node, *length), speeds)
            }
            NodeKind::Layers(children) => {
                children.iter().copied().fold(Estimate::NOTHING, together)
            }
            NodeKind::Blend(_, _, children) => {
                children.iter().map(|(_, child)| *child).fold(Estimate::NOTHING, together)
            }
            NodeKind::Switch(selector) => {
                self.case(selector).into_iter().fold(Estimate::NOTHING, together)
            }
            NodeKind::Stem(_, child) => self.estimate(*child, speeds),
            NodeKind::Music(_) => Estimate::UNBOUNDED,
            NodeKind::Choice(choice, children) => self.estimate_choice(*choice, children, speeds),
            NodeKind::Series(series) => {
                let (play, round) = self.estimate_series(node, series, speeds);
                let wait = self.estimate_wait(self.usual_length(node, series.wait), speeds);
                let rounds =
                    f64::from(series.count.unwrap_or(0)) / series.children.len().max(1) as f64;
                // Each round ends with a wait, which the last play does not have.
                let mut all = round.times(rounds).then(wait.times(if series.wait_first {
                    0.0
                } else {
                    -1.0
                }));
                if series.wait_from == WaitFrom::Start {
                    all = all.then(Estimate { clips: 0.0, ..play });
                }
                all
            }
        };
        if let Some(chance) = node.extras.as_ref().and_then(|extras| extras.chance.as_ref()) {
            own.mean *= f64::from(self.inputs.amount(chance, self.inputs.moment));
            own.is_fixed = false;
        }
        Estimate { clips: 1.0, ..self.estimate_wait(node.delay, outer) }.then(own)
    }

    fn estimate_choice(&self, choice: usize, children: &[NodeIndex], speeds: Speeds) -> Estimate {
        let choice = &self.graph.choices[choice];
        let is_cyclic = matches!(choice.rule, ChoiceRule::InOrder | ChoiceRule::Shuffle);
        let is_weighted = !is_cyclic && choice.weights.iter().any(|weight| *weight > 0.0);
        let (mut any, mut sum, mut odds) = (Estimate::NOTHING, 0.0, 0.0);
        for (child, weight) in children.iter().zip(&choice.weights) {
            let (child, weight) =
                (self.estimate(*child, speeds), if is_weighted { f64::from(*weight) } else { 1.0 });
            any = Estimate { clips: any.clips.max(child.clips), ..any.with(child, f64::max) };
            (sum, odds) = (sum + child.mean * weight, odds + weight);
        }
        let cycle =
            common_cycle(any.cycle, if is_cyclic { children.len().max(1) as u64 } else { 1 });
        Estimate { mean: sum / f64::max(odds, f64::MIN_POSITIVE), is_fixed: false, cycle, ..any }
    }
}

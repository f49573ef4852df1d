//! Getting a series past the plays that were over before a late start, without making their clips.
//!
//! Lengths here are in output frames.

use foley_core::{
    Rng, Seconds, Seed,
    definition::{Span, WaitFrom},
    internal::{
        Moment,
        graph::{Leaf, Node, NodeIndex, NodeKind, Selector, Series},
    },
};

use super::{
    Walk,
    begin::OWN_DRAWS,
    estimate::Speeds,
    extras::{Draw, drawn_offset},
};
use crate::{
    playhead::{ONE, timer_step},
    voice::Speed,
};

/// The most clips that an instance measures in a quantum. That takes about as long as making 512.
const MEASURED_PER_QUANTUM: f64 = 16_384.0;
/// A jump leaves about this many rounds to be measured, so a start that is not very late is exact.
const ROUNDS_MEASURED: f64 = 16.0;

/// The output frames that `frames` of a clip's own time take.
pub(super) fn at_speed(frames: f64, speed: f64) -> f64 {
    frames * ONE as f64 / timer_step(speed) as f64
}

/// The next play of a series.
#[derive(Clone, Copy)]
pub(super) struct NextPlay {
    /// Its number, from 0.
    pub number: u64,
    /// The frames from now to its start.
    pub lead: f64,
}

impl Walk<'_> {
    /// Moves `next` over plays that are certain to have ended. Returns whether it got past them all;
    /// if not, the rest have to wait for the next quantum.
    pub(super) fn skip_past(
        &mut self,
        node: &Node,
        series: &Series,
        seed: Seed,
        speed: f64,
        next: &mut NextPlay,
    ) -> bool {
        let (play, round) =
            self.estimate_series(node, series, Speeds { usual: speed, slowest: speed });
        let latest = -self.horizon - play.longest;
        if round.mean < 1.0 || next.lead >= latest {
            return true;
        }
        let length = series.children.len() as u64;
        // The last play is always made, since the series ends when that does.
        let last = series.count.map_or(u64::MAX >> 2, |count| u64::from(count).saturating_sub(1));
        if round.is_fixed || self.behaviour.jumps_when_late {
            let spare = if round.is_fixed { 0.0 } else { ROUNDS_MEASURED };
            // Whole steps give starts that are close together the same plays.
            let step = (spare as u64).max(1).next_multiple_of(round.cycle);
            let rounds = ((latest - next.lead) / round.mean - spare) as u64;
            let rounds = rounds.min(last.saturating_sub(next.number) / length) / step * step;
            next.number += rounds * length;
            next.lead += rounds as f64 * round.mean;
        }
        // A play that is too large to measure is made, and the series in it skip for themselves.
        while next.lead < latest && next.number < last && play.clips < MEASURED_PER_QUANTUM {
            if self.measured >= MEASURED_PER_QUANTUM {
                return false;
            }
            self.measure_play(node, series, seed, speed, next);
        }
        true
    }

    /// Moves `next` on by one play, and returns when that play ends.
    fn measure_play(
        &mut self,
        node: &Node,
        series: &Series,
        seed: Seed,
        speed: f64,
        next: &mut NextPlay,
    ) -> f64 {
        let child = series.children[(next.number % series.children.len() as u64) as usize];
        let end = next.lead + self.measure(child, seed.branch(next.number), speed);
        next.number += 1;
        let wait = self.draw_frames(
            self.usual_length(node, series.wait),
            &mut Rng::new(seed.branch(!next.number)),
        );
        let from = if series.wait_from == WaitFrom::Start { next.lead } else { end };
        next.lead = from + at_speed(wait as f64, speed);
        end
    }

    /// How long one play of a clip lasts. It makes the draws and the picks that playing it would.
    fn measure(&mut self, index: NodeIndex, seed: Seed, outer_speed: f64) -> f64 {
        let node = &self.graph.nodes[index];
        self.measured += 1.0;
        let mut rng = Rng::new(seed);
        let (_, pitch) = (node.gain.draw(&mut rng), node.pitch.draw(&mut rng));
        let delay = at_speed(self.draw_frames(node.delay, &mut rng) as f64, outer_speed);
        let (moment, mut pitch) =
            (Moment { seed, ..Moment::default() }, self.inputs.control(&node.pitch, pitch));
        if let Some(extras) = &node.extras {
            if self.is_left_out(node, moment) {
                return delay;
            }
            let factors = self.factors(&extras.pitches, moment, Draw::Pitch);
            pitch = pitch * factors.ramped * factors.wave;
        }
        let speed = outer_speed * f64::from(pitch);
        let speed = speed.clamp(Speed::BOUNDS[0], Speed::BOUNDS[1]);
        let own_draws = || Rng::new(seed.branch(OWN_DRAWS));
        let mut longest_of = |children: &mut dyn Iterator<Item = NodeIndex>| {
            let each = children
                .zip(0..)
                .map(|(child, place)| self.measure(child, seed.branch(place), speed));
            each.fold(0.0, f64::max)
        };
        delay
            + match &node.kind {
                NodeKind::Layers(children) => longest_of(&mut children.iter().copied()),
                NodeKind::Blend(_, _, children) => {
                    longest_of(&mut children.iter().map(|(_, child)| *child))
                }
                NodeKind::Stem(_, child) => longest_of(&mut [*child].into_iter()),
                // Its estimate has no bound, so it is never taken to be over.
                NodeKind::Music(_) => f64::INFINITY,
                NodeKind::Sound(leaf) => self.leaf_length(leaf, drawn_offset(leaf, seed), speed),
                NodeKind::Silence(length) => at_speed(
                    self.draw_frames(self.usual_length(node, *length), &mut own_draws()) as f64,
                    speed,
                ),
                NodeKind::Switch(selector) => self
                    .case(selector)
                    .map_or(0.0, |case| self.measure(case, seed.branch(0), speed)),
                NodeKind::Choice(choice, children) => {
                    let picked = self.pick(*choice, children, seed, &mut own_draws());
                    picked.map_or(0.0, |child| self.measure(child, seed.branch(0), speed))
                }
                NodeKind::Series(series) => {
                    let wait = if series.wait_first {
                        self.draw_frames(self.usual_length(node, series.wait), &mut own_draws())
                    } else {
                        0
                    };
                    let mut next = NextPlay { number: 0, lead: at_speed(wait as f64, speed) };
                    let plays =
                        0..series.count.filter(|_| !series.children.is_empty()).unwrap_or(0);
                    plays
                        .map(|_| self.measure_play(node, series, seed, speed, &mut next))
                        .fold(0.0, f64::max)
                }
            }
    }

    /// A length that varies counts as always having been what it is now.
    pub(super) fn usual_length(&self, node: &Node, span: Span<Seconds>) -> Span<Seconds> {
        self.length_span(node, span, || self.inputs.moment)
    }

    pub(super) fn leaf_length(&self, leaf: &Leaf, offset: u64, speed: f64) -> f64 {
        let frames =
            leaf.frames.end.min(leaf.sound.frames()).saturating_sub(leaf.frames.start + offset);
        frames as f64 * ONE as f64 / self.step(leaf, speed).bits() as f64
    }

    pub(super) fn case(&self, selector: &Selector) -> Option<NodeIndex> {
        self.wanted_branch(selector).map(|index| selector.branches[index].child)
    }
}

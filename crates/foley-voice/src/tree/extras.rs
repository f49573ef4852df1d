//! A clip's rarer keys: modulators, decibels and semitones, pan, scatter, chance, and lengths that vary.

use std::f64::consts::TAU;

use foley_core::{
    QUANTUM, Seconds, Seed,
    definition::{Scatter, Span},
    internal::{
        Moment,
        graph::{Extras, Leaf, Node},
    },
};

use super::{ClipKey, Walk};
use crate::{instance::Placing, playhead::Playhead};

/// Each key has a branch of its clip's seed to itself, so adding one changes no other draw. Children take the
/// branches from 0 up, and waits those from the top down.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(super) enum Draw {
    Gain = 1 << 63,
    Pitch = (1 << 63) + 8,
    LowPass = (1 << 63) + 16,
    HighPass,
    Pan,
    Chance,
    Scatter,
    Length,
    Offset,
}

impl Walk<'_> {
    /// A clip's moment at the end of this quantum.
    #[inline]
    pub(super) fn moment(&self, key: ClipKey) -> Moment {
        let clip = &self.trees.clips[key];
        Moment {
            seed: clip.seed,
            age: self.timeline.seconds(self.clock + QUANTUM as i64, 0.0) - clip.began,
            stopped_at: self.inputs.moment.stopped_at.map(|at| (at - clip.began).max(0.0)),
        }
    }

    #[inline]
    pub(super) fn placing(&self, extras: &Extras, moment: Moment, mut above: Placing) -> Placing {
        if let Some(pan) = &extras.pan {
            above.pan = Some(
                above.pan.unwrap_or(0.0) + self.inputs.amount(pan, moment.branch(Draw::Pan as u64)),
            );
        }
        if let Some(scatter) = &extras.scatter {
            let (outer, own) = (
                above.offset.unwrap_or_default(),
                scattered(scatter, moment.branch(Draw::Scatter as u64)),
            );
            above.offset = Some(std::array::from_fn(|axis| outer[axis] + own[axis]));
        }
        above
    }

    /// Whether its `chance` leaves this play out.
    pub(super) fn is_left_out(&self, node: &Node, moment: Moment) -> bool {
        let moment = moment.branch(Draw::Chance as u64);
        let chance = node.extras.as_ref().and_then(|extras| extras.chance.as_ref());
        chance.is_some_and(|chance| {
            moment.unit(u64::MAX) >= self.inputs.amount(chance, moment).into()
        })
    }

    /// What the length of a rest or a wait is drawn from: its `span`, or its curve's value.
    pub(super) fn length_span(
        &self,
        node: &Node,
        span: Span<Seconds>,
        moment: impl FnOnce() -> Moment,
    ) -> Span<Seconds> {
        match node.extras.as_ref().and_then(|extras| extras.length.as_ref()) {
            Some(control) => {
                Seconds(self.inputs.amount(control, moment().branch(Draw::Length as u64)).into())
                    .into()
            }
            None => span,
        }
    }

    /// Moves the end of a rest or a wait that is under way, if its curve has moved. It never moves into the past.
    #[inline]
    pub(super) fn follow_length(&mut self, key: ClipKey, timer: &mut Playhead) {
        let node = self.node(key);
        if node.extras.as_ref().is_none_or(|extras| extras.length.is_none()) {
            return;
        }
        let frames =
            self.rate.frames(self.length_span(node, Span::default(), || self.moment(key)).min)
                as i64;
        let before = std::mem::replace(&mut self.trees.clips[key].length, frames);
        if frames != before && timer.until(self.clock, 0) > 0.0 {
            timer.shift((before - frames).into());
            if timer.until(self.clock, 0) < 0.0 {
                *timer = Playhead::new(self.clock, 0.0, timer.step());
            }
        }
    }
}

/// How many frames in the play of a sound with this seed starts.
#[inline]
pub(super) fn drawn_offset(leaf: &Leaf, seed: Seed) -> u64 {
    let Span { min, max } = leaf.offset;
    if min == max {
        min
    } else {
        min + ((max - min) as f64 * Moment { seed, ..Moment::default() }.unit(Draw::Offset as u64))
            as u64
    }
}

/// Metres across, along and up. Every part of the ring is as likely as any other of its size.
fn scattered(scatter: &Scatter, moment: Moment) -> [f32; 3] {
    let [inner, outer] =
        [scatter.radius.min, scatter.radius.max].map(|it| f64::from(it.0) * f64::from(it.0));
    let radius = (inner + (outer - inner) * moment.unit(0)).sqrt();
    let (sine, cosine) = libm::sincos(TAU * moment.unit(1));
    [radius * sine, radius * cosine, moment.draw(scatter.height, 2)].map(|metres| metres as f32)
}

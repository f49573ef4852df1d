//! How a switch's cases make way for one another, however fast it changes.

use foley_core::{
    definition::Fade,
    internal::graph::{NodeIndex, Selector},
};

use super::{ClipKey, Release, Running, Walk};
use crate::envelope::{Envelope, Segment};

/// A switch's move from one case to another.
#[derive(Clone, Copy)]
pub(super) struct Handover {
    pub switch: ClipKey,
    pub old: Option<ClipKey>,
    pub wanted: Option<NodeIndex>,
    /// The first clock whose gains have yet to be worked out.
    pub clock: f64,
}

impl Running {
    fn level(&self, clock: f64) -> f32 {
        self.entrance.level(clock) * self.envelope.level(clock)
    }
}

impl Walk<'_> {
    /// The fade that a case leaves with.
    pub(super) fn exit_fade(&self, case: ClipKey, selector: &Selector) -> Option<Fade> {
        self.node(case).fade_out.or(selector.fade)
    }

    /// Fades a case out from the clock `start`. If neither it nor its switch has a fade, the clips in it
    /// take their own, as on a stop.
    pub(super) fn fade_out_case(&mut self, case: ClipKey, selector: &Selector, start: f64) {
        let (clock, graph, rate) = (self.clock as f64, self.graph, self.rate);
        let fade = self.exit_fade(case, selector);
        self.trees.clips[case].is_switched_out = true;
        let release = Release { graph, rate, clock, start, envelope_speed: None };
        if fade.is_some() || !self.trees.holds_a_fade(case, &release) {
            self.trees.clips[case].envelope.fade_out(clock, Segment::new(start, fade, rate));
        } else if self.trees.release_clip(case, &release) {
            let first = self.trees.clips[case].first_child;
            self.trees.each_clip(first, &mut |trees, key| trees.release_clip(key, &release));
        }
    }

    /// Deals with cases that are still fading from earlier changes, so that they never pile up. Returns
    /// the wanted case if it was among them, and now comes back. Call it before the old case is left.
    pub(super) fn interrupt_fades(
        &mut self,
        handover: Handover,
        selector: &Selector,
    ) -> Option<ClipKey> {
        let Handover { switch, old, wanted, clock } = handover;
        let (first, graph, rate) = (self.trees.clips[switch].first_child, self.graph, self.rate);
        let is_leaving = |clip: &Running| clip.is_switched_out && clip.envelope.end() > clock;
        let mut is_interrupted =
            old.is_some_and(|old| self.trees.clips[old].entrance.is_rising(clock));
        let mut earlier_copy = None;
        self.trees.each_clip(first, &mut |trees, key| {
            let clip = &trees.clips[key];
            is_interrupted |= is_leaving(clip);
            earlier_copy =
                earlier_copy.or((is_leaving(clip) && Some(clip.node) == wanted).then_some(key));
            false
        });
        let mut rise = Segment::new(clock, selector.fade, rate);
        if selector.fade.is_none() {
            // The new copy is at its full level at once, so the earlier one has to go as quickly.
            self.trees.clips[earlier_copy?].envelope.fade_out(clock, rise);
            return None;
        } else if !is_interrupted {
            return None;
        }
        if let Some(clip) = earlier_copy.map(|key| &mut self.trees.clips[key]) {
            let level = clip.level(clock);
            clip.envelope.hold();
            rise = rise.resumed_at(level / clip.envelope.level(clock).max(f32::MIN_POSITIVE));
            clip.entrance.fade_in(rise);
            clip.is_switched_out = false;
        }
        // All others share what the wanted case has yet to take, so the whole keeps its level.
        self.trees.each_clip(first, &mut |trees, key| {
            let clip = &mut trees.clips[key];
            let own_fade = graph.nodes[clip.node].fade_out;
            if Some(key) == old || (is_leaving(clip) && own_fade.is_none()) {
                let shape = own_fade.map_or(rise, |fade| Segment::new(clock, Some(fade), rate));
                clip.envelope.mirror(shape, clock, clip.level(clock));
                (clip.entrance, clip.is_switched_out) = (Envelope::default(), true);
            }
            false
        });
        earlier_copy
    }
}

//! The ways in which running clips are brought to an end.

use foley_core::{QUANTUM, SampleRate, definition::Fade, graph::ClipGraph};

use super::{ClipKey, Forest, Roots, Running, State, Walk};
use crate::envelope::Leg;

impl Forest {
    /// Stops a tree from `start`: each clip with a fade-out takes it, and the rest a short ramp.
    ///
    /// A fade goes on as high a clip as it can, because a sequence under it then plays on to the end
    /// of the fade, rather than breaking off at its next seam.
    pub fn release(
        &mut self,
        roots: Roots,
        graph: &ClipGraph,
        clock: f64,
        start: f64,
        rate: SampleRate,
    ) {
        self.each_clip(roots.first, &mut |forest, key| {
            let own_fade = |key: ClipKey| graph.nodes[forest.clips[key].node].fade_out;
            let Running { state, first_child, .. } = forest.clips[key];
            let only_child =
                first_child.filter(|child| forest.clips[*child].next_sibling.is_none());
            let is_series = matches!(state, State::Series(_));
            let fade = own_fade(key).or(only_child.filter(|_| is_series).and_then(own_fade));
            let mut holds_a_fade = false;
            forest.each_clip(first_child, &mut |forest, key| {
                holds_a_fade |= graph.nodes[forest.clips[key].node].fade_out.is_some();
                !holds_a_fade
            });
            match state {
                State::Pending(_) | State::Rest(_) => forest.cancel(key),
                _ if fade.is_some() || !holds_a_fade => {
                    forest.clips[key].envelope.fade_out(clock, Leg::new(start, fade, rate));
                }
                _ => forest.clips[key].closed = true,
            }
            fade.is_none() && holds_a_fade
        });
    }

    /// Fades, from `start`, the clips that give way when their event is played again.
    pub fn retrigger(
        &mut self,
        roots: Roots,
        graph: &ClipGraph,
        clock: f64,
        start: f64,
        rate: SampleRate,
    ) {
        self.each_clip(roots.first, &mut |forest, key| {
            let clip = &mut forest.clips[key];
            let node = &graph.nodes[clip.node];
            if node.fade_on_retrigger {
                clip.envelope.fade_out(clock, Leg::new(start, node.fade_out, rate));
            }
            !node.fade_on_retrigger
        });
    }
}

impl Walk<'_> {
    /// Ends a clip that has been advanced in this quantum, `at` frames from now. With no `fade`, a
    /// sound that ends or loops just then is cut there exactly, so that what follows joins it.
    pub(super) fn leave(&mut self, key: ClipKey, at: f64, fade: Option<Fade>) {
        let clock = self.clock;
        // This quantum's gains are already set.
        let leg = Leg::new(clock as f64 + at.max(QUANTUM as f64), fade, self.rate);
        let mut end = |forest: &mut Forest, key: ClipKey| {
            let clip = &mut forest.clips[key];
            match clip.state {
                _ if fade.is_some() => clip.envelope.fade_out(clock as f64, leg),
                State::Pending(_) | State::Rest(_) => forest.cancel(key),
                State::Sound(voice) => {
                    let voice = &mut forest.bank.voices[voice];
                    let until = |frame| voice.playhead.until(clock, frame);
                    let pass_end =
                        voice.tape.pass_end(voice.playhead.next_frame(clock + at as i64 - 1));
                    if until(0) > at - 0.5 {
                        forest.cancel(key);
                    } else if until(pass_end) < at + 1.0 {
                        voice.tape.end_at(pass_end);
                    } else {
                        clip.envelope.fade_out(clock as f64, leg);
                    }
                }
                _ => {
                    clip.closed = true;
                    return true;
                }
            }
            false
        };
        if end(self.forest, key) {
            self.forest.each_clip(self.forest.clips[key].first_child, &mut end);
        }
    }
}

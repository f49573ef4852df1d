//! The ways in which running clips are brought to an end.

use foley_core::{
    QUANTUM, SampleRate, Seconds, definition::Fade, graph::ClipGraph, internal::graph::Node,
};

use super::{ClipKey, ClipTrees, Roots, Running, State, Walk};
use crate::envelope::Segment;

/// When and how running clips are brought to an end.
#[derive(Clone, Copy)]
pub(crate) struct Release<'a> {
    pub graph: &'a ClipGraph,
    pub rate: SampleRate,
    pub clock: f64,
    /// The clock at which the fades start.
    pub start: f64,
    /// Set if envelopes are released too, as on a stop: the speed that they run at.
    pub envelope_speed: Option<f64>,
}

impl Release<'_> {
    /// The fade that a node asks for, and the clock at which it starts.
    fn fade_of(&self, node: &Node) -> Option<(Fade, f64)> {
        let after_envelopes = || {
            let release =
                node.extras.as_ref().map(|extras| extras.release).filter(|time| time.0 > 0.0)?;
            Some((
                Seconds(0.0).into(),
                self.start + self.rate.frames(release) as f64 / self.envelope_speed?,
            ))
        };
        node.fade_out.map(|fade| (fade, self.start)).or_else(after_envelopes)
    }
}

impl ClipTrees {
    /// Stops a tree: each clip with a fade-out takes it, and the rest a short ramp.
    ///
    /// A fade goes on as high a clip as it can, because a sequence under it then plays on to the end
    /// of the fade, rather than breaking off at its next seam.
    pub fn release(&mut self, roots: Roots, release: &Release<'_>) {
        self.each_clip(roots.first, &mut |trees, key| trees.release_clip(key, release));
    }

    /// Whether any running clip inside this one has a fade-out.
    pub(super) fn holds_a_fade(&mut self, key: ClipKey, release: &Release<'_>) -> bool {
        let mut holds_a_fade = false;
        self.each_clip(self.clips[key].first_child, &mut |trees, key| {
            holds_a_fade |= release.fade_of(&release.graph.nodes[trees.clips[key].node]).is_some();
            !holds_a_fade
        });
        holds_a_fade
    }

    /// Returns whether its children have to be released too.
    pub(super) fn release_clip(&mut self, key: ClipKey, release: &Release<'_>) -> bool {
        let own_fade = |key: ClipKey| release.fade_of(&release.graph.nodes[self.clips[key].node]);
        let Running { state, first_child, .. } = self.clips[key];
        let only_child = first_child.filter(|child| self.clips[*child].next_sibling.is_none());
        let is_series = matches!(state, State::Series(_));
        let fade = own_fade(key).or(only_child.filter(|_| is_series).and_then(own_fade));
        let holds_a_fade = self.holds_a_fade(key, release);
        match state {
            State::Pending(_) | State::Rest(_) => self.cancel(key),
            _ if fade.is_some() || !holds_a_fade => {
                let (fade, start) = fade.unzip();
                let segment = Segment::new(start.unwrap_or(release.start), fade, release.rate);
                self.clips[key].envelope.fade_out(release.clock, segment);
            }
            _ => self.clips[key].closed = true,
        }
        fade.is_none() && holds_a_fade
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
        self.each_clip(roots.first, &mut |trees, key| {
            let clip = &mut trees.clips[key];
            let node = &graph.nodes[clip.node];
            if node.fade_on_retrigger {
                clip.is_switched_out = false;
                clip.envelope.fade_out(clock, Segment::new(start, node.fade_out, rate));
            }
            !node.fade_on_retrigger
        });
    }
}

/// What rings out when a clip is left, of all that has begun in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spared {
    /// The plays of an overlapping repeat.
    Overlaps,
    /// Every clip that ends by itself.
    AllThatEnd,
}

impl Walk<'_> {
    /// Ends a clip that has been advanced in this quantum, `at` frames from now. With no `fade`, a
    /// sound that ends or loops just then is cut there exactly, so that what follows joins it.
    pub(super) fn leave(&mut self, key: ClipKey, at: f64, fade: Option<Fade>, spared: Spared) {
        let (clock, graph) = (self.clock, self.graph);
        // This quantum's gains are already set.
        let start = clock as f64 + at.max(QUANTUM as f64);
        let (segment, rate) = (Segment::new(start, fade, self.rate), self.rate);

        let mut end = |trees: &mut ClipTrees, key: ClipKey| {
            let clip = &mut trees.clips[key];
            let node = &graph.nodes[clip.node];
            let has_begun = clip.due_at < clock as f64 + at - 0.5;
            match clip.state {
                _ if fade.is_some() => clip.envelope.fade_out(clock as f64, segment),
                State::Pending(_) | State::Rest(_) => trees.cancel(key),
                _ if node.endless && node.fade_out.is_some() && has_begun => {
                    clip.envelope.fade_out(clock as f64, Segment::new(start, node.fade_out, rate));
                }
                _ if (node.may_overlap || spared == Spared::AllThatEnd)
                    && !node.endless
                    && has_begun => {}
                State::Sound(voice) => {
                    let voice = &mut trees.pool.voices[voice];
                    let until = |frame| voice.playhead.until(clock, frame);
                    let pass_end =
                        voice.unrolled.pass_end(voice.playhead.next_frame(clock + at as i64 - 1));
                    if until(0) > at - 0.5 {
                        trees.cancel(key);
                    } else if until(pass_end) < at + 1.0 {
                        voice.unrolled.end_at(pass_end);
                    } else {
                        clip.envelope.fade_out(clock as f64, segment);
                    }
                }
                _ => {
                    clip.closed = true;
                    return true;
                }
            }
            false
        };
        if end(self.trees, key) {
            self.trees.each_clip(self.trees.clips[key].first_child, &mut end);
        }
    }
}

//! Making a clip, and starting it when its time is near.

use foley_core::{
    Rng, Seconds, Seed,
    definition::Span,
    internal::graph::{Control, NodeIndex, NodeKind},
};

use super::{
    ClipKey, Drawn, INSTANCE_CLIPS, Running, State, Walk, extras::drawn_offset, series::Turns,
    stems::StemClip, switch::Selection,
};
use crate::{
    Report,
    envelope::{Envelope, Segment},
    playhead::{Playhead, timer_step},
};

/// The branch of a clip's seed for what it draws on starting. Its children take those from 0 up.
pub(super) const OWN_DRAWS: u64 = u64::MAX;

impl Walk<'_> {
    /// Makes a clip whose delay starts in `lead` frames, inside a parent that runs at `speed`.
    pub(super) fn make(
        &mut self,
        index: NodeIndex,
        seed: Seed,
        lead: f64,
        speed: f64,
    ) -> Option<ClipKey> {
        let node = self.graph.nodes.get(index)?;
        self.made += 1;
        if self.trees.len() >= self.trees.capacity || self.roots.clips >= INSTANCE_CLIPS {
            self.trees.skipped += 1;
            return None;
        }
        let mut rng = Rng::new(seed);
        let (gain, pitch) = (node.gain.draw(&mut rng), node.pitch.draw(&mut rng));
        let mut timer = Playhead::new(self.clock, lead, timer_step(speed));
        timer.shift(-self.draw_frames(node.delay, &mut rng));
        let mut cut_off =
            |control: &Option<Control>| control.as_ref().map_or(0.0, |it| it.draw(&mut rng));
        let (low_pass, high_pass) = (cut_off(&node.low_pass), cut_off(&node.high_pass));
        self.roots.clips += 1;
        Some(self.trees.clips.insert(Running {
            node: index,
            place: 0,
            first_child: None,
            next_sibling: None,
            seed,
            drawn: Drawn { gain, pitch, low_pass, high_pass },
            gain: None,
            pitch: None,
            envelope: Envelope::default(),
            entrance: Envelope::default(),
            due_at: self.clock as f64 + lead,
            began: f64::INFINITY,
            wave_gain: None,
            length: 0,
            is_switched_out: false,
            closed: false,
            state: State::Pending(timer),
        }))
    }

    /// Whole frames, so that what follows a wait at pitch 1 still passes through unchanged.
    pub(super) fn draw_frames(&self, span: Span<Seconds>, rng: &mut Rng) -> i128 {
        self.rate.frames(Seconds(rng.between(span.min.0, span.max.0))).into()
    }

    /// The frames of a clip's next rest or wait. They are kept, in case its curve moves.
    pub(super) fn draw_length(&mut self, key: ClipKey, span: Span<Seconds>, rng: &mut Rng) -> i128 {
        let frames =
            self.draw_frames(self.length_span(self.node(key), span, || self.moment(key)), rng);
        self.trees.clips[key].length = frames as i64;
        frames
    }

    /// Starts a pending clip `lead` frames from now, at its own `speed`.
    pub(super) fn begin(&mut self, key: ClipKey, lead: f64, speed: f64) {
        let (node, seed) = (self.node(key), self.trees.clips[key].seed);
        let mut rng = Rng::new(seed.branch(OWN_DRAWS));
        let start = self.clock as f64 + lead;
        let mut timer = Playhead::new(self.clock, lead, timer_step(speed));
        if node.extras.is_some() {
            self.trees.clips[key].began = self.timeline.seconds(self.clock, lead);
            if self.is_left_out(node, self.moment(key)) {
                self.trees.clips[key].state = State::Group(start);
                return;
            }
        }
        let mut fades_in = node.fade_in.is_some();
        let state = match &node.kind {
            NodeKind::Sound(leaf) => {
                self.tell(lead, Report::Sound(self.trees.clips[key].node));
                let offset = drawn_offset(leaf, seed);
                // It starts in the middle of a wave, which would click.
                fades_in |= offset > 0;
                self.begin_leaf(leaf, (offset, seed), lead, speed)
            }
            NodeKind::Silence(length) => {
                timer.shift(-self.draw_length(key, *length, &mut rng));
                State::Rest(timer)
            }
            NodeKind::Series(series) => {
                if series.wait_first {
                    timer.shift(-self.draw_length(key, series.wait, &mut rng));
                }
                State::Series(Turns::new(timer))
            }
            NodeKind::Switch(_) => State::Switch(Selection::new(timer)),
            NodeKind::Music(score) => self.begin_music(*score, seed, timer, speed),
            NodeKind::Stem(_, child) => {
                self.begin_group(key, [*child].into_iter(), lead, speed);
                State::Stem(StemClip { ended_at: start, level: None })
            }
            NodeKind::Choice(choice, children) => {
                let picked = self.pick(*choice, children, seed, &mut rng);
                self.begin_group(key, picked.into_iter(), lead, speed);
                State::Group(start)
            }
            NodeKind::Layers(children) => {
                self.begin_group(key, children.iter().copied(), lead, speed);
                State::Group(start)
            }
            NodeKind::Blend(_, _, children) => {
                self.begin_group(key, children.iter().map(|(_, child)| *child), lead, speed);
                State::Group(start)
            }
        };
        let clip = &mut self.trees.clips[key];
        clip.state = state;
        if fades_in {
            clip.envelope.fade_in(Segment::new(start, node.fade_in, self.rate));
        }
    }

    /// The child that a container with this seed plays.
    pub(super) fn pick(
        &mut self,
        choice: usize,
        children: &[NodeIndex],
        seed: Seed,
        rng: &mut Rng,
    ) -> Option<NodeIndex> {
        let (chooser, draw) = (self.chooser, rng.unit());
        let even = (draw * children.len() as f64) as usize;
        let pick = || chooser.map_or(even, |chooser| chooser.choose(choice, draw));
        children.get(self.choices.recall_or(seed, pick)).copied()
    }

    fn begin_group(
        &mut self,
        parent: ClipKey,
        children: impl DoubleEndedIterator<Item = NodeIndex> + ExactSizeIterator,
        lead: f64,
        speed: f64,
    ) {
        let seed = self.trees.clips[parent].seed;
        // Each goes to the front of the list, so that the first ends up first.
        for (place, index) in children.enumerate().rev() {
            if let Some(child) = self.make(index, seed.branch(place as u64), lead, speed) {
                self.trees.clips[child].place = place;
                self.link(parent, child);
            }
        }
    }
}

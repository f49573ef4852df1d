//! Making a clip, and starting it when its time is near.

use foley_core::{
    Rng, Seconds, Seed,
    definition::Span,
    graph::{Control, NodeIndex, NodeKind},
};

use super::{
    ClipKey, Drawn, INSTANCE_CLIPS, Running, State, Walk, series::Turns, switch::Selection,
};
use crate::{
    Report,
    envelope::{Envelope, Leg},
    playhead::{Playhead, timer_step},
};

/// The branch of a clip's seed for what it draws on starting. Its children take those from 0 up.
const OWN_DRAWS: u64 = u64::MAX;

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
        if self.forest.len() >= self.forest.capacity || self.roots.clips >= INSTANCE_CLIPS {
            self.forest.skipped += 1;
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
        Some(self.forest.clips.insert(Running {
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
            closed: false,
            state: State::Pending(timer),
        }))
    }

    /// Whole frames, so that what follows a wait at pitch 1 still passes through unchanged.
    pub(super) fn draw_frames(&self, span: Span<Seconds>, rng: &mut Rng) -> i128 {
        self.rate.frames(Seconds(rng.between(span.min.0, span.max.0))).into()
    }

    /// Starts a pending clip `lead` frames from now, at its own `speed`.
    pub(super) fn begin(&mut self, key: ClipKey, lead: f64, speed: f64) {
        let (node, seed) = (self.node(key), self.forest.clips[key].seed);
        let mut rng = Rng::new(seed.branch(OWN_DRAWS));
        let start = self.clock as f64 + lead;
        let mut timer = Playhead::new(self.clock, lead, timer_step(speed));
        let state = match &node.kind {
            NodeKind::Sound(leaf) => {
                self.tell(lead, Report::Sound(self.forest.clips[key].node));
                self.begin_leaf(leaf, lead, speed)
            }
            NodeKind::Silence(length) => {
                timer.shift(-self.draw_frames(*length, &mut rng));
                State::Rest(timer)
            }
            NodeKind::Series(series) => {
                if series.wait_first {
                    timer.shift(-self.draw_frames(series.wait, &mut rng));
                }
                State::Series(Turns::new(timer))
            }
            NodeKind::Switch(_) => State::Switch(Selection::new(timer)),
            NodeKind::Choice(choice, children) => {
                let (chooser, draw) = (self.chooser, rng.unit());
                let even = (draw * children.len() as f64) as usize;
                let pick = || chooser.map_or(even, |chooser| chooser.choose(*choice, draw));
                let picked = children.get(self.choices.recall_or(seed, pick));
                self.begin_group(key, picked.into_iter().copied(), lead, speed);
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
            _ => State::Cancelled,
        };
        let clip = &mut self.forest.clips[key];
        clip.state = state;
        if node.fade_in.is_some() {
            clip.envelope.fade_in(Leg::new(start, node.fade_in, self.rate));
        }
    }

    fn begin_group(
        &mut self,
        parent: ClipKey,
        children: impl DoubleEndedIterator<Item = NodeIndex> + ExactSizeIterator,
        lead: f64,
        speed: f64,
    ) {
        let seed = self.forest.clips[parent].seed;
        // Each goes to the front of the list, so that the first ends up first.
        for (place, index) in children.enumerate().rev() {
            if let Some(child) = self.make(index, seed.branch(place as u64), lead, speed) {
                self.forest.clips[child].place = place;
                self.link(parent, child);
            }
        }
    }
}

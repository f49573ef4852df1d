//! One quantum's pass over an instance's tree. Times are frames from the start of the quantum.

use foley_core::{
    Chooser, Frame, InstanceId, SampleRate, Seed,
    graph::ClipGraph,
    internal::{
        Behaviour, Moment,
        graph::{Control, Node, NodeKind},
    },
};
use foley_dsp::{Ramp, Slope};

use super::{
    ClipKey, ClipTrees, Drawn, MusicRequests, PITCH_DECLICKS, Roots, State, extras::Draw,
    segment::SegmentSpan, waves::GainWaves,
};
use crate::{
    Report,
    envelope::Segment,
    inputs::Inputs,
    instance::{Placing, Routes, Routing, Timeline},
    music::Place,
    playhead::timer_step,
    voice::Speed,
};

/// The bound of a clip's gain, however many multiply into it.
const LOUDEST: f32 = 1e6;

/// An instance's first picks, so that a seek replays them rather than picking afresh.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChoiceLog {
    picks: [(u32, u16); 16],
    count: usize,
}

impl ChoiceLog {
    pub(super) fn recall_or(&mut self, seed: Seed, pick: impl FnOnce() -> usize) -> usize {
        let key = seed.0 as u32;
        if let Some((_, child)) =
            self.picks.iter().take(self.count).find(|(known, _)| *known == key)
        {
            return usize::from(*child);
        }
        let child = pick();
        if let Some(free) = self.picks.get_mut(self.count) {
            (*free, self.count) = ((key, child as u16), self.count + 1);
        }
        child
    }
}

/// What a clip gets from those above it.
#[derive(Clone, Copy)]
pub(crate) struct Inherited {
    pub speed: f64,
    /// All gains and fades over this quantum, other than waves.
    pub gain: Slope,
    pub waves: Option<GainWaves>,
    /// The gains alone, at their highest. Fades do not make a voice virtual.
    pub level: f32,
    pub low_pass: Option<f32>,
    pub high_pass: Option<f32>,
    /// The clock before which nothing may be heard.
    pub opens_at: f64,
    /// It is fading out for good.
    pub is_leaving: bool,
    pub placing: Placing,
}

/// Where a clip stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// When what follows it should start; infinite if that is not known yet.
    pub end: f64,
    /// When it next ends or starts over.
    pub turn: f64,
    /// It will make no more sound.
    pub is_done: bool,
}

impl Progress {
    pub(super) const UNKNOWN: Self =
        Self { end: f64::INFINITY, turn: f64::INFINITY, is_done: false };

    pub(super) fn ended(end: f64) -> Self {
        Self { end, turn: end, is_done: true }
    }
}

pub(crate) struct Walk<'a> {
    pub trees: &'a mut ClipTrees,
    pub roots: &'a mut Roots,
    pub graph: &'a ClipGraph,
    pub chooser: Option<&'a dyn Chooser>,
    pub choices: &'a mut ChoiceLog,
    pub inputs: &'a Inputs,
    pub timeline: &'a Timeline,
    pub report: &'a mut dyn FnMut(InstanceId, Frame, Report),
    pub instance: InstanceId,
    /// The source that its live clips play, in place of their own.
    pub live: Option<foley_core::NameHash>,
    pub rate: SampleRate,
    pub now: u64,
    pub clock: i64,
    /// Whatever starts sooner than this is started in this quantum.
    pub horizon: f64,
    pub routing: &'a Routing,
    /// Routes a voice that cannot take `routing` as it is: one that is panned or scattered, and
    /// with `routes_each_voice` any.
    pub route: &'a dyn Fn(&mut Routes, Placing) -> Routing,
    pub routes_each_voice: bool,
    /// The clock from which loops and repeats come to their end.
    pub finish_at: Option<f64>,
    pub requests: &'a mut MusicRequests,
    /// Where its music was asked to start.
    pub place: Option<&'a Place>,
    /// The segment or stinger that was entered last, which is the one around any stem.
    pub segment: Option<SegmentSpan>,
    /// Clips made so far in this quantum.
    pub made: usize,
    /// Clips that were over before it started, and have only been measured.
    pub measured: f64,
    pub behaviour: Behaviour,
    /// The soonest that the tree needs another pass.
    pub wake: f64,
    /// The most times faster that any voice can get before that pass.
    pub hurry: f64,
    /// The highest level among its voices, before the feeds.
    pub loudest: f32,
    /// Whether any voice has something to play, be it heard or not.
    pub has_voices: bool,
}

impl<'a> Walk<'a> {
    /// Starts the graph's root `lead` frames from now. Any earlier root fades out.
    pub fn start_tree(&mut self, seed: Seed, lead: f64, entrance: Option<Segment>, speed: f64) {
        let segment = Segment::new(self.clock as f64, None, self.rate);
        self.trees.each_clip(self.roots.first, &mut |trees, key| {
            trees.clips[key].envelope.fade_out(self.clock as f64, segment);
            false
        });
        let root = self.graph.nodes.len().checked_sub(1);
        if let Some(key) = root.and_then(|root| self.make(root, seed, lead, speed)) {
            let clip = &mut self.trees.clips[key];
            clip.next_sibling = self.roots.first.replace(key);
            entrance.into_iter().for_each(|segment| clip.entrance.fade_in(segment));
        }
    }

    pub fn advance_roots(&mut self, above: &Inherited) -> Progress {
        let mut end = f64::NEG_INFINITY;
        self.roots.first = self.advance_siblings(self.roots.first, above, None, |_, progress| {
            end = end.max(progress.end);
        });
        Progress { end, turn: end, is_done: self.roots.first.is_none() }
    }

    pub(super) fn wake_in(&mut self, frames: f64) {
        self.wake = self.wake.min(frames);
    }

    /// Whether something `frames` away is to be started now. If not, wakes in time to start it.
    pub(super) fn is_near(&mut self, frames: f64) -> bool {
        if frames >= self.horizon {
            self.wake_in(frames - self.horizon);
        }
        frames < self.horizon
    }

    pub(super) fn node(&self, key: ClipKey) -> &'a Node {
        &self.graph.nodes[self.trees.clips[key].node]
    }

    /// Advances the children of `parent`, removing those that are done.
    pub(super) fn advance_children(
        &mut self,
        parent: ClipKey,
        above: &Inherited,
        each: impl FnMut(ClipKey, Progress),
    ) {
        let (first, node) = (self.trees.clips[parent].first_child, self.node(parent));
        self.trees.clips[parent].first_child =
            self.advance_siblings(first, above, Some(node), each);
    }

    /// Advances a clip that has just been made, and makes it a child of `parent` unless it is done.
    pub(super) fn adopt(&mut self, parent: ClipKey, child: ClipKey, above: &Inherited) -> Progress {
        let progress = self.advance(child, above, 1.0);
        if progress.is_done {
            self.roots.clips -= self.trees.remove(child);
        } else {
            self.link(parent, child);
        }
        progress
    }

    pub(super) fn link(&mut self, parent: ClipKey, child: ClipKey) {
        self.trees.clips[child].next_sibling = self.trees.clips[parent].first_child.replace(child);
    }

    fn advance_siblings(
        &mut self,
        mut first: Option<ClipKey>,
        above: &Inherited,
        parent: Option<&Node>,
        mut each: impl FnMut(ClipKey, Progress),
    ) -> Option<ClipKey> {
        let (mut kept, mut next): (Option<ClipKey>, _) = (None, first);
        while let Some(key) = next {
            next = self.trees.clips[key].next_sibling;
            let share =
                parent.map_or(1.0, |parent| self.blend_share(parent, self.trees.clips[key].place));
            let progress = self.advance(key, above, share);
            each(key, progress);
            if !progress.is_done {
                kept = Some(key);
                continue;
            }
            self.roots.clips -= self.trees.remove(key);
            match kept {
                Some(kept) => self.trees.clips[kept].next_sibling = next,
                None => first = next,
            }
        }
        first
    }

    fn blend_share(&self, parent: &Node, place: usize) -> f32 {
        let NodeKind::Blend(input, curve, children) = &parent.kind else { return 1.0 };
        let (value, own) = (self.inputs.state(*input).value, children[place].0);
        let (below, above) = (children.get(place.wrapping_sub(1)), children.get(place + 1));
        match (below, above) {
            (Some((below, _)), _) if value < own.min => {
                curve.gain((value - below.max) / (own.min - below.max))
            }
            (_, Some((above, _))) if value > own.max => {
                curve.gain((above.min - value) / (above.min - own.max))
            }
            _ => 1.0,
        }
    }

    fn advance(&mut self, key: ClipKey, above: &Inherited, share: f32) -> Progress {
        let (clock, node) = (self.clock as f64, self.node(key));
        let clip = &mut self.trees.clips[key];
        let (silent_from, drawn) = (clip.envelope.end() - clock, clip.drawn);
        if silent_from <= 0.0 {
            return Progress::ended(silent_from);
        }
        let mut target = self.inputs.control(&node.pitch, drawn.pitch);
        let mut wave = 1.0;
        if let Some(extras) = node.extras.as_ref().filter(|it| !it.pitches.is_empty()) {
            let factors = self.factors(&extras.pitches, self.moment(key), Draw::Pitch);
            target *= factors.ramped;
            wave = factors.wave;
            self.follow_pitch_waves(extras, matches!(node.kind, NodeKind::Sound(_)));
        }
        let clip = &mut self.trees.clips[key];
        let pitch = clip.pitch.get_or_insert(Ramp::at(target));
        pitch.follow(target, PITCH_DECLICKS * self.trees.pool.context.declick);
        let steady = Speed { above: above.speed, own: pitch.tick().to };
        let speed = steady.with(wave);
        if pitch.is_moving() {
            self.wake = 0.0;
        }
        if let State::Pending(timer) = &mut clip.state {
            timer.set_step(self.clock, timer_step(above.speed));
            let lead = timer.until(self.clock, 0);
            if !self.is_near(lead) {
                self.wake_in(silent_from);
                return Progress::UNKNOWN;
            }
            self.begin(key, lead, speed);
        }

        let own = self.inherit(key, above, share, speed, drawn);
        let mut progress = match (self.trees.clips[key].state, &node.kind) {
            (State::Sound(voice), NodeKind::Sound(leaf)) => {
                let progress = self.advance_leaf(voice, leaf, &own);
                if own.waves.is_some() || node.extras.is_some() {
                    self.hand_over_waves(key, voice, leaf, &own, steady);
                }
                progress
            }
            (State::Series(turns), NodeKind::Series(series)) => {
                self.advance_series(key, turns, series, &own)
            }
            (State::Switch(selection), NodeKind::Switch(selector)) => {
                self.advance_switch(key, selection, selector, &own)
            }
            (State::Group(mut ended_at), _) => {
                let progress = self.advance_together(key, &mut ended_at, &own);
                self.trees.clips[key].state = State::Group(ended_at);
                progress
            }
            (State::Music(music), _) => self.advance_music(key, music, &own),
            (State::Segment(span), _) => self.advance_segment(key, span, &own),
            (State::Stem(clip), NodeKind::Stem(stem, _)) => {
                self.advance_stem(key, clip, *stem, &own)
            }
            (State::Rest(mut timer), _) => {
                timer.set_step(self.clock, timer_step(speed));
                self.follow_length(key, &mut timer);
                self.trees.clips[key].state = State::Rest(timer);
                let end = timer.until(self.clock, 0);
                self.wake_in(if end > 0.0 { end } else { f64::INFINITY });
                Progress { end, turn: end, is_done: end <= 0.0 }
            }
            _ => Progress::ended(0.0),
        };
        progress.end = progress.end.min(silent_from);
        progress.turn = progress.turn.min(silent_from);
        progress
    }

    fn inherit(
        &mut self,
        key: ClipKey,
        above: &Inherited,
        share: f32,
        speed: f64,
        drawn: Drawn,
    ) -> Inherited {
        let (clock, node) = (self.clock as f64, self.node(key));
        let declick = self.trees.pool.context.declick;
        let mut target = share * self.inputs.control(&node.gain, drawn.gain);
        let mut wave_level = 1.0;
        let (mut waves, mut placing, mut moment) = (above.waves, above.placing, Moment::default());
        if let Some(extras) = &node.extras {
            moment = self.moment(key);
            let factors = self.factors(&extras.gains, moment, Draw::Gain);
            target *= factors.ramped;
            waves = self.gain_waves(key, extras, factors.wave, waves);
            wave_level = factors.highest;
            placing = self.placing(extras, moment, placing);
        }
        let clip = &mut self.trees.clips[key];
        let ramp = clip.gain.get_or_insert(Ramp::at(target));
        ramp.follow(target, declick);
        let own_gain = ramp.tick();
        let gain = above.gain * own_gain * clip.envelope.slope(clock) * clip.entrance.slope(clock);
        let cut_off = |control: &Option<Control>,
                       (drawn, draw): (f32, Draw),
                       above: Option<f32>,
                       stricter: fn(f32, f32) -> f32| {
            let own = control.as_ref().map(|control| {
                self.inputs.control_at(control, drawn, || moment.branch(draw as u64))
            });
            own.into_iter().chain(above).reduce(stricter)
        };
        let inherited = Inherited {
            speed,
            gain: Slope::new(gain.from.min(LOUDEST), gain.to.min(LOUDEST)),
            waves,
            level: (above.level * own_gain.from.max(target) * wave_level).min(LOUDEST),
            low_pass: cut_off(
                &node.low_pass,
                (drawn.low_pass, Draw::LowPass),
                above.low_pass,
                f32::min,
            ),
            high_pass: cut_off(
                &node.high_pass,
                (drawn.high_pass, Draw::HighPass),
                above.high_pass,
                f32::max,
            ),
            opens_at: above
                .opens_at
                .max(clip.envelope.rise_start())
                .max(clip.entrance.rise_start()),
            is_leaving: above.is_leaving || clip.envelope.is_falling(clock),
            placing,
        };
        let is_ramping = own_gain.from != target;
        let steady = clip.envelope.steady_for(clock).min(clip.entrance.steady_for(clock));
        self.wake_in(if is_ramping { 0.0 } else { steady });
        inherited
    }

    /// Advances children that play together. `ended_at` is the latest clock at which a finished one ended.
    pub(super) fn advance_together(
        &mut self,
        key: ClipKey,
        ended_at: &mut f64,
        own: &Inherited,
    ) -> Progress {
        let clock = self.clock as f64;
        let (mut end, mut turn) = (*ended_at - clock, f64::NEG_INFINITY);
        self.advance_children(key, own, |_, child| {
            (end, turn) = (end.max(child.end), turn.max(child.turn));
            if child.is_done {
                *ended_at = ended_at.max(clock + child.end);
            }
        });
        Progress {
            end,
            turn: turn.max(*ended_at - clock),
            is_done: self.trees.clips[key].first_child.is_none(),
        }
    }

    /// Reports something that happens `frames` from now.
    pub fn tell(&mut self, frames: f64, report: Report) {
        let frame = self.now + frames.round() as u64;
        (self.report)(self.instance, Frame(frame), report);
    }
}

//! An instance: one playing of a graph.

mod change;
mod doppler;
mod inputs;
mod reposition;
mod routes;
mod spatial;
mod surroundings;
mod sync;
mod tick;
mod timeline;

use foley_core::{
    Buses, Listeners, Listening, QUANTUM, SampleRate, Seconds, Sounds, Speakers,
    definition::Space,
    internal::{Behaviour, SpaceExt, graph::NodeKind},
    limits::EVENT_PARAMETERS,
};
use foley_dsp::Ramp;

use crate::{
    Ending, Remains, Start,
    effects::InstanceEffects,
    envelope::{Envelope, Segment},
    playhead::{ONE, Playhead, float},
    status::{Cases, Line},
    tree::{ChoiceLog, ClipTrees, MusicRequests, Roots, RunningMusic},
};
pub use change::Change;
use doppler::{Doppler, Speedometer};
pub(crate) use routes::{Placing, Routes, Routing};
use spatial::Spatial;
use surroundings::Surroundings;
pub use surroundings::{RoomRoute, Surrounding};
pub(crate) use tick::Tick;
pub(crate) use timeline::Timeline;

/// What all instances share.
pub(crate) struct World {
    pub rate: SampleRate,
    /// The first frame of the quantum being rendered, or else of the next.
    pub now: u64,
    pub listeners: Listeners,
    pub speakers: Speakers,
    /// `None` for voices that have no panner.
    pub listening: Option<Listening>,
    pub space: Space,
    pub behaviour: Behaviour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Its start frame has not come.
    Scheduled,
    /// Its clock runs.
    Playing,
    /// Its clock stands at this value.
    Held(i64),
}

/// How far through its life an instance is, for its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Unheard,
    Sounding,
    /// Its clips are over. Its effects may ring on.
    Over,
}

pub(crate) struct Instance {
    pub start: Start,
    phase: Phase,
    /// The engine frame at which its clock was zero. Each pause moves it later.
    origin: i64,
    /// The clock of its first sample.
    opens_at: i64,
    timeline: Timeline,
    roots: Roots,
    choices: ChoiceLog,
    requests: MusicRequests,
    has_sounded: bool,
    /// The time from which its clips are to start again in its next quantum.
    seek: Option<Seconds>,
    seeks: u32,
    /// Whether its start frame follows a leader, and the beat once that is known.
    is_waiting: bool,
    awaited: Option<sync::AwaitedBeat>,
    volume: Ramp,
    pitch: Ramp,
    overrides: [Option<Ramp>; EVENT_PARAMETERS],
    routes: Routes,
    surroundings: Surroundings,
    doppler: Doppler,
    steady: reposition::Steady,
    occlusion: Option<Ramp>,
    envelope: Envelope,
    is_paused: bool,
    pause_ramp: Seconds,
    pause_gain: Ramp,
    /// Set once it has been told to end.
    ending: Option<Ending>,
    /// The highest gain among its clips, as of its latest quantum.
    clip_level: f32,
    has_voices: bool,
    posted: Option<Line>,
    /// Whether it was audible when last asked.
    was_audible: bool,
    /// The pitch of its bus, as of its latest quantum.
    bus_pitch: f32,
    /// The clock at which it was told to finish.
    finish_at: Option<f64>,
    /// Its age when it was stopped with its clips' own fades.
    stopped_at: Option<f64>,
    is_over: bool,
    /// It is being stopped only so that its edited version can take over.
    pub is_swapped: bool,
    speedometer: Speedometer,
}

impl Instance {
    /// It has yet to be [scheduled](Self::schedule). It is large, so it is built where it will stay.
    #[inline(always)]
    pub fn new(start: Start, world: &World) -> Self {
        Self {
            phase: Phase::Scheduled,
            origin: 0,
            opens_at: 0,
            timeline: Timeline {
                playhead: Playhead::default(),
                tempo: start.graph.tempo,
                rate: world.rate,
            },
            roots: Roots::default(),
            choices: ChoiceLog::default(),
            requests: MusicRequests { stingers: 0, is_placed: true },
            has_sounded: false,
            seek: Some(start.offset),
            seeks: 0,
            is_waiting: false,
            awaited: None,
            volume: Ramp::at(start.volume.0),
            pitch: Ramp::at(start.pitch.0),
            overrides: std::array::from_fn(|index| start.own_value(index).map(Ramp::at)),
            routes: Routes::default(),
            surroundings: Surroundings::new(&start, world),
            doppler: Doppler::default(),
            steady: Default::default(),
            occlusion: start.occlusion.map(Ramp::at),
            envelope: Envelope::default(),
            is_paused: false,
            pause_ramp: Seconds(0.0),
            pause_gain: Ramp::at(1.0),
            ending: None,
            clip_level: 1.0,
            has_voices: false,
            posted: None,
            was_audible: false,
            bus_pitch: 1.0,
            finish_at: None,
            stopped_at: None,
            is_over: false,
            is_swapped: false,
            speedometer: Speedometer::default(),
            start,
        }
    }

    /// Sets the frame of its first sample.
    pub fn schedule(&mut self, frame: u64) {
        self.start.frame.0 = frame.min(1 << 60);
        self.opens_at = (self.start.frame.0 % QUANTUM as u64) as i64;
        self.origin = self.start.frame.0 as i64 - self.opens_at;
        if let Some(since) = self.start.since {
            let missed = self.timeline.rate.seconds(self.start.frame.0.saturating_sub(since.0));
            self.seek = Some(Seconds(missed.0 * f64::from(self.start.pitch.0)));
        }
        self.set_time(self.opens_at, self.seek.unwrap_or_default());
    }

    /// Gives it the graph that has its sounds.
    pub fn release(
        &mut self,
        graph: &std::sync::Arc<foley_core::graph::ClipGraph>,
        is_late: bool,
        now: u64,
    ) {
        (self.start.graph, self.start.is_held) = (graph.clone(), false);
        let frame = self.start.frame.0.max(now);
        if is_late && self.start.sync.is_none() {
            let missed = self.timeline.rate.seconds(frame - self.start.frame.0).0
                * f64::from(self.pitch.value());
            self.seek = Some(Seconds(self.seek.unwrap_or_default().0 + missed));
        }
        self.schedule(frame);
    }

    /// Makes its position `time` at `clock`.
    fn set_time(&mut self, clock: i64, time: Seconds) {
        self.timeline.move_to(clock, time, self.pitch.value());
    }

    /// Whether it is paused itself, or by its bus. It may still be fading.
    fn should_pause(&self, buses: &impl Buses) -> bool {
        self.is_paused || (!self.start.ignore_pause && buses.is_paused(self.start.bus))
    }

    fn clock(&self, now: u64) -> i64 {
        if let Phase::Held(clock) = self.phase { clock } else { now as i64 - self.origin }
    }

    pub fn is_scheduled(&self) -> bool {
        self.phase == Phase::Scheduled
    }

    pub fn activate(&mut self, rate: SampleRate) {
        self.phase = Phase::Playing;
        if self.start.fade_in.0 > 0.0 {
            self.envelope.fade_in(Segment::new(
                self.opens_at as f64,
                Some(self.start.fade_in.into()),
                rate,
            ));
        }
    }

    pub fn stage(&self) -> Stage {
        match (self.has_sounded, self.is_over) {
            (false, _) => Stage::Unheard,
            (true, false) => Stage::Sounding,
            (true, true) => Stage::Over,
        }
    }

    pub fn is_finishing(&self) -> bool {
        self.finish_at.is_some()
    }

    /// Whether its bus has another pitch than it last played at.
    pub fn lags_its_bus(&self, buses: &impl Buses) -> bool {
        buses.pitch(self.start.bus).0 != self.bus_pitch
    }

    /// For each of its graph's switches, 1 more than the index of the case that plays; or else 0.
    pub fn cases(&self, trees: &mut ClipTrees) -> Cases {
        let mut cases = Cases::default();
        trees.each_switch(self.roots, &mut |node, branch| {
            let graph = &self.start.graph;
            let playing = branch.and_then(|branch| match &graph.nodes[node].kind {
                NodeKind::Switch(selector) => Some((selector.name, selector.branches[branch].case)),
                NodeKind::Music(score) => {
                    let score = &graph.scores[*score];
                    Some((score.input?.1, score.pieces[branch].case?))
                }
                _ => None,
            });
            if let Some((name, case)) = playing
                && let Some(known @ 0) = cases.get_mut(name)
            {
                *known = case as u32 + 1;
            }
        });
        cases
    }

    /// Its leading music, with its number in the pool and the line that its own time follows.
    pub fn music<'a>(
        &self,
        now: u64,
        trees: &'a ClipTrees,
    ) -> Option<(usize, &'a RunningMusic, Line)> {
        let (number, music) = trees.leading_music(self.roots)?;
        Some((number, music, self.line_of(&music.elapsed, now)))
    }

    fn line_of(&self, playhead: &Playhead, now: u64) -> Line {
        Line {
            frame: now,
            position: float(playhead.at(self.clock(now))) / ONE as f64,
            speed: if self.phase == Phase::Playing {
                playhead.step() as f64 / ONE as f64
            } else {
                0.0
            },
            is_virtual: false,
        }
    }

    pub fn is_ending(&self) -> bool {
        self.ending.is_some()
    }

    pub fn distance(&self, world: &World) -> f32 {
        self.start
            .position
            .map_or(0.0, |position| world.space.nearest(&world.listeners, position).1 as f32)
    }

    pub fn loudness(&self, world: &World) -> f32 {
        let heard = Spatial::of(&self.start, None, world).map_or(1.0, |heard| heard.gain);
        self.clip_level * self.volume.target() * heard * self.surroundings.path_gain()
    }

    /// Fades it out as fast as will not click, from the frame at which its successor starts.
    pub fn steal(&mut self, frame: u64, world: &World) {
        (self.ending, self.steady.until) = (Some(Ending::Stolen), 0);
        let segment = Segment::new(self.clock(frame) as f64, None, world.rate);
        self.envelope.fade_out(self.clock(world.now) as f64, segment);
    }

    pub fn retrigger(&mut self, frame: u64, world: &World, trees: &mut ClipTrees) {
        let (clock, start) = (self.clock(world.now) as f64, self.clock(frame) as f64);
        self.steady.until = 0;
        trees.retrigger(self.roots, &self.start.graph, clock, start, world.rate);
    }

    /// Its playhead for the status board, if that has changed, and whether it has gone virtual or come back.
    pub fn status_change(&mut self, now: u64, trees: &mut ClipTrees) -> Option<(Line, bool)> {
        let mut is_heard = false;
        trees.each_voice(self.roots, &mut |pool, key| is_heard |= pool.voices[key].is_granted());
        let was_virtual = self.posted.is_some_and(|line| line.is_virtual);
        let is_playing = self.phase == Phase::Playing;
        let is_virtual = if is_playing && self.has_voices { !is_heard } else { was_virtual };
        let line = Line { is_virtual, ..self.line_of(&self.timeline.playhead, now) };
        (!self.is_scheduled() && self.posted.replace(line) != Some(line))
            .then_some((line, line.is_virtual != was_virtual))
    }

    /// Whether it has become audible since the last call, going by the status that it has just posted.
    pub fn has_become_audible(&mut self) -> bool {
        let is_real = self.posted.is_some_and(|line| !line.is_virtual);
        let is_audible = is_real && (self.has_voices || self.was_audible);
        !std::mem::replace(&mut self.was_audible, is_audible) && is_audible
    }

    /// The mean square of this quantum of its clips, before its volume and its place.
    pub fn power(&self, now: u64, trees: &mut ClipTrees, sounds: &mut impl Sounds) -> f32 {
        let mut power = 0.0;
        trees.each_voice(self.roots, &mut |pool, key| power += pool.voices[key].power(now, sounds));
        power
    }

    pub fn into_remains(
        mut self,
        trees: &mut ClipTrees,
        effects: Option<Box<InstanceEffects>>,
    ) -> Remains {
        // The voices let go of their sounds while the graph still holds them.
        trees.free_tree(&mut self.roots);
        Remains {
            _graph: self.start.graph,
            _chooser: self.start.chooser,
            _place: self.start.place,
            effects,
        }
    }
}

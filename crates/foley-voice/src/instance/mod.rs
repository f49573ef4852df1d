//! An instance: one playing of a graph.

mod doppler;
mod hearing;
mod routes;
mod shift;
mod tick;
mod timeline;

use foley_core::{
    Listeners, ParameterState, QUANTUM, SampleRate, Seconds, Speakers, definition::Space,
    limits::EVENT_PARAMETERS,
};
use foley_dsp::Ramp;

pub(crate) use tick::Tick;
pub(crate) use timeline::Timeline;

use crate::{
    Change, Ending, Grid, Remains, Start,
    board::Line,
    envelope::{Envelope, Leg},
    playhead::{ONE, Playhead, float, timer_step},
    tree::{ChoiceLog, Forest, PITCH_DECLICKS, Roots},
};
use doppler::Doppler;
use hearing::Hearing;
use routes::Routes;

/// What all instances share.
pub(crate) struct World {
    pub rate: SampleRate,
    /// The first frame of the quantum being rendered, or else of the next.
    pub now: u64,
    pub listeners: Listeners,
    pub speakers: Speakers,
    pub space: Space,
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
    has_sounded: bool,
    /// Where its tree is to be planted from in its next quantum.
    seek: Option<Seconds>,
    volume: Ramp,
    pitch: Ramp,
    overrides: [Option<Ramp>; EVENT_PARAMETERS],
    routes: Routes,
    doppler: Doppler,
    steady: shift::Steady,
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
            has_sounded: false,
            seek: Some(start.offset),
            volume: Ramp::at(start.volume.0),
            pitch: Ramp::at(start.pitch.0),
            overrides: start.parameters.map(|value| value.map(Ramp::at)),
            routes: Routes::default(),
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

    /// Makes its position `time` at `clock`.
    fn set_time(&mut self, clock: i64, time: Seconds) {
        let playhead = &mut self.timeline.playhead;
        *playhead = Playhead::new(clock, 0.0, timer_step(self.pitch.value().into()));
        playhead.shift(self.timeline.rate.frames(time).into());
    }

    fn clock(&self, now: u64) -> i64 {
        if let Phase::Held(clock) = self.phase { clock } else { now as i64 - self.origin }
    }

    pub fn is_scheduled(&self) -> bool {
        self.phase == Phase::Scheduled
    }

    /// Whether it counts towards its event's limit.
    pub fn holds_a_place(&self) -> bool {
        !self.is_scheduled() && self.ending.is_none()
    }

    pub fn activate(&mut self, rate: SampleRate) {
        self.phase = Phase::Playing;
        if self.start.fade_in.0 > 0.0 {
            self.envelope.fade_in(Leg::new(
                self.opens_at as f64,
                Some(self.start.fade_in.into()),
                rate,
            ));
        }
    }

    pub fn is_ending(&self) -> bool {
        self.ending.is_some()
    }

    /// The first frame from `frame` on that falls on its beat or bar.
    pub fn next_on_grid(&self, grid: Grid, frame: u64) -> Option<u64> {
        let frames = self.timeline.until_next(grid, frame as i64 - self.origin)?;
        (!matches!(self.phase, Phase::Held(_))).then(|| frame + frames.round() as u64)
    }

    pub fn distance(&self, world: &World) -> f32 {
        self.start
            .position
            .map_or(0.0, |position| world.space.nearest(&world.listeners, position).1 as f32)
    }

    pub fn loudness(&self, world: &World) -> f32 {
        let heard = Hearing::of(&self.start, world).map_or(1.0, |heard| heard.gain);
        self.clip_level * self.volume.target() * heard
    }

    pub fn change(
        &mut self,
        change: Change,
        frame: u64,
        world: &World,
        globals: &[ParameterState],
        forest: &mut Forest,
    ) {
        if !matches!(change, Change::Position(_) | Change::Direction(_))
            || self.start.position.is_none()
        {
            self.steady.until = 0;
        }
        // Before anything is heard, a change with no ramp of its own needs none.
        let has_sounded = self.has_sounded;
        let ticks = |ramp: Seconds| {
            if has_sounded || ramp.0 > 0.0 { world.rate.ramp_quanta(ramp) } else { 0 }
        };
        match change {
            Change::Stop(fade) => {
                let clock = self.clock(world.now) as f64;
                let start = if frame > world.now { clock + QUANTUM as f64 } else { clock };
                self.ending.get_or_insert(Ending::Stopped);
                match fade {
                    Some(_) => self.envelope.fade_out(clock, Leg::new(start, fade, world.rate)),
                    None if self.envelope.end().is_finite() => {}
                    None => forest.release(self.roots, &self.start.graph, clock, start, world.rate),
                }
            }
            Change::Pause(ramp) => (self.is_paused, self.pause_ramp) = (true, ramp),
            Change::Resume(ramp) => (self.is_paused, self.pause_ramp) = (false, ramp),
            Change::Seek(_) if self.is_ending() => {}
            Change::Seek(time) => self.seek = Some(time),
            Change::Volume(volume, ramp) => self.volume.go(volume.0, ticks(ramp)),
            Change::Pitch(pitch, ramp) => {
                let shortest = if has_sounded { PITCH_DECLICKS * ticks(Seconds(0.0)) } else { 0 };
                self.pitch.go(pitch.0, ticks(ramp).max(shortest));
            }
            Change::Position(position) => self.start.position = Some(position),
            Change::Direction(direction) => self.start.direction = Some(direction),
            Change::Occlusion(amount, ramp) => {
                self.occlusion.get_or_insert_default().go(amount, ticks(ramp))
            }
            Change::Parameter(id, value) => {
                let read = self.start.graph.parameters.iter().zip(&mut self.overrides);
                for ((_, smoothing), own) in read.filter(|((read, _), _)| *read == id) {
                    let global =
                        globals.get(usize::from(id.0)).map_or(value, |global| global.value);
                    let ticks =
                        if has_sounded && smoothing.0 > 0.0 { ticks(*smoothing) } else { 0 };
                    own.get_or_insert(Ramp::at(global)).go(value, ticks);
                }
            }
        }
        if !has_sounded && let Some(time) = self.seek {
            self.set_time(self.opens_at, time);
        }
    }

    /// Fades it out as fast as will not click, from the frame at which its successor starts.
    pub fn steal(&mut self, frame: u64, world: &World) {
        (self.ending, self.steady.until) = (Some(Ending::Stolen), 0);
        let leg = Leg::new(self.clock(frame) as f64, None, world.rate);
        self.envelope.fade_out(self.clock(world.now) as f64, leg);
    }

    pub fn retrigger(&mut self, frame: u64, world: &World, forest: &mut Forest) {
        let (clock, start) = (self.clock(world.now) as f64, self.clock(frame) as f64);
        self.steady.until = 0;
        forest.retrigger(self.roots, &self.start.graph, clock, start, world.rate);
    }

    /// Its line for the board, if that has changed, and whether it has gone virtual or come back.
    pub fn news(&mut self, now: u64, forest: &mut Forest) -> Option<(Line, bool)> {
        let mut is_heard = false;
        forest.each_voice(self.roots, &mut |bank, key| is_heard |= bank.voices[key].is_granted());
        let was_virtual = self.posted.is_some_and(|line| line.is_virtual);
        let is_playing = self.phase == Phase::Playing;
        let playhead = &self.timeline.playhead;
        let line = Line {
            frame: now,
            position: float(playhead.at(self.clock(now))) / ONE as f64,
            speed: if is_playing { playhead.step() as f64 / ONE as f64 } else { 0.0 },
            is_virtual: if is_playing && self.has_voices { !is_heard } else { was_virtual },
        };
        (!self.is_scheduled() && self.posted.replace(line) != Some(line))
            .then_some((line, line.is_virtual != was_virtual))
    }

    pub fn into_remains(mut self, forest: &mut Forest) -> Remains {
        // The voices let go of their sounds while the graph still holds them.
        forest.fell(&mut self.roots);
        Remains { _graph: self.start.graph, _chooser: self.start.chooser }
    }
}

//! One quantum of an instance that needs attention.

use foley_core::{Buses, Frame, InstanceId, Metres, ParameterState, QUANTUM, Seconds};
use foley_dsp::{Ramp, Slope};

use super::{
    Instance, Phase, World,
    hearing::{Hearing, air_octaves, occlude},
    routes::Fader,
    shift::Steady,
};
use crate::{
    Ending, Report,
    agenda::{Alarm, parameter_bit},
    envelope::Leg,
    playhead::timer_step,
    tree::{Forest, Inherited, Inputs, Walk},
};

const FRAMES: f64 = QUANTUM as f64;
/// The source frames by which the resampler's filter runs ahead of the playhead at slow speeds.
const FILTER_REACH: f64 = 8.0;
const LONGEST_LOOK_AHEAD: f64 = 8192.0;
/// An end that is this little past a frame is rounding, not sound.
const END_TOLERANCE: f64 = 1e-3;

/// What walls, air and motion do to a sound on its way, in one quantum.
struct Travel {
    gain: Slope,
    pitch: f64,
    low_pass: Option<f32>,
}

pub(crate) enum Tick {
    Sleeps(Alarm),
    Ended(Ending, u64),
}

impl Instance {
    pub fn tick(
        &mut self,
        world: &World,
        globals: &[ParameterState],
        forest: &mut Forest,
        buses: &impl Buses,
        report: &mut dyn FnMut(InstanceId, Frame, Report),
    ) -> Tick {
        if self.is_scheduled() {
            return self.ending.map_or(Tick::Sleeps(Alarm::at(self.start.frame.0)), |why| {
                Tick::Ended(why, world.now)
            });
        }
        let is_held = self.follow_pause(
            world,
            forest,
            !self.start.ignore_pause && buses.is_paused(self.start.bus),
        );
        if world.now < self.steady.until {
            return Tick::Sleeps(self.shift(world, forest, buses));
        }
        let clock = self.clock(world.now);
        let faded_in = self.envelope.end() - clock as f64;
        match self.ending {
            Some(why) if is_held || !self.has_sounded || faded_in <= 0.0 => {
                return Tick::Ended(why, world.now);
            }
            _ if is_held => return Tick::Sleeps(Alarm::OFF),
            _ => self.has_sounded = true,
        }

        let mut is_moving =
            [&self.volume, &self.pitch, &self.pause_gain].into_iter().any(Ramp::is_moving);
        let mut alarm = Alarm::OFF;
        let hearing = Hearing::of(&self.start, world);
        let distance = hearing.map_or_else(|| self.distance(world), |heard| heard.distance);
        let inputs = self.inputs(distance, globals, &mut alarm, &mut is_moving);
        let travel = self.travel(world, hearing.is_some().then_some(distance), &mut is_moving);
        let volume = self.volume.tick();
        let fader = Fader {
            gain: volume * travel.gain,
            level: volume.from.max(self.volume.target()) * travel.gain.from.max(travel.gain.to),
        };
        let output = (forest.bank.bench.declick, world.speakers);
        let routing =
            self.routes.tick(&self.start, hearing.as_ref(), fader, &inputs, buses, output);
        let speed = f64::from(self.pitch.tick().to) * travel.pitch;
        let opens_at = clock.max(self.opens_at);
        let seek = self.seek.take();
        seek.into_iter().for_each(|time| self.set_time(opens_at, time));
        self.timeline.playhead.set_step(opens_at, timer_step(speed));

        let graph = &*self.start.graph;
        let slowest_step =
            graph.slowest_read.map_or(1.0, |read| read * speed / f64::from(world.rate.hertz()));
        let mut walk = Walk {
            forest,
            roots: &mut self.roots,
            graph,
            chooser: self.start.chooser.as_deref(),
            choices: &mut self.choices,
            inputs: &inputs,
            timeline: &self.timeline,
            report,
            instance: self.start.id,
            rate: world.rate,
            now: world.now,
            clock,
            horizon: FRAMES + (FILTER_REACH / slowest_step).clamp(FRAMES, LONGEST_LOOK_AHEAD),
            feeds: routing.feeds,
            feed_level: routing.level,
            pan: &routing.pan,
            made: 0,
            wake: self.envelope.steady_for(clock as f64),
            loudest: 0.0,
            has_voices: false,
        };
        if let Some(time) = seek {
            // Only a start from the very top keeps its first sample as it is.
            let entrance =
                (clock > 0 || time.0 > 0.0).then(|| Leg::new(opens_at as f64, None, world.rate));
            walk.plant(self.start.seed, self.timeline.playhead.until(clock, 0), entrance, speed);
        }
        let progress = walk.advance_roots(&Inherited {
            speed,
            gain: self.envelope.slope(clock as f64) * self.pause_gain.tick(),
            level: 1.0,
            low_pass: travel.low_pass,
            high_pass: None,
            opens_at: self.opens_at as f64,
            is_leaving: false,
        });
        if progress.is_done {
            let end = world.now.saturating_add_signed((progress.end - END_TOLERANCE).ceil() as i64);
            let earliest =
                if seek.is_some() { world.now.max(self.start.frame.0) } else { self.start.frame.0 };
            return Tick::Ended(self.ending.unwrap_or(Ending::Finished), end.max(earliest));
        }
        let next_cue = self.timeline.pass(&graph.markers, clock, opens_at, |frames, report| {
            if frames < progress.end - END_TOLERANCE {
                walk.tell(frames, report);
            }
        });

        let wake = if is_moving { 0.0 } else { walk.wake.min(next_cue) };
        (self.clip_level, self.has_voices) =
            (if walk.has_voices { walk.loudest } else { self.clip_level }, walk.has_voices);
        let walk_at = world
            .now
            .saturating_add(((wake / FRAMES) as u64).max(1).saturating_mul(QUANTUM as u64));
        let reads_place =
            inputs.read_distance.get() || graph.doppler > 0.0 || graph.air_absorption > 0.0;
        let can_shift = !reads_place && graph.parameters.is_empty();
        self.steady = Steady {
            until: if can_shift { walk_at } else { 0 },
            volume: volume.to * travel.gain.to,
        };
        alarm.frame = if routing.is_moving { world.now + QUANTUM as u64 } else { walk_at };
        alarm.listener_slack =
            if inputs.read_distance.get() { 0.0 } else { self.listener_slack(hearing) };
        Tick::Sleeps(alarm)
    }

    /// `distance` is set if it is placed.
    fn travel(&mut self, world: &World, distance: Option<f32>, is_moving: &mut bool) -> Travel {
        let graph = &self.start.graph;
        let mut travel = Travel { gain: Slope::flat(1.0), pitch: 1.0, low_pass: None };
        if let Some(amount) = &mut self.occlusion {
            *is_moving |= amount.is_moving();
            let (gain, octaves) = occlude(amount, world);
            (travel.gain, travel.low_pass) = (gain, Some(octaves));
        }
        if let Some(distance) = distance.filter(|_| graph.air_absorption > 0.0) {
            let octaves = air_octaves(Metres(distance), graph.air_absorption);
            travel.low_pass = Some(travel.low_pass.map_or(octaves, |walls| walls.min(octaves)));
        }
        if let Some(distance) = distance.filter(|_| graph.doppler > 0.0) {
            travel.pitch = self.doppler.tick(distance.into(), graph.doppler, world);
            *is_moving |= self.doppler.is_moving();
        }
        travel
    }

    /// Ramps towards paused or playing, and returns whether its clock stands.
    fn follow_pause(&mut self, world: &World, forest: &mut Forest, bus_is_paused: bool) -> bool {
        let (clock, is_paused) = (self.clock(world.now), self.is_paused || bus_is_paused);
        let target = if is_paused { 0.0 } else { 1.0 };
        if target != self.pause_gain.target() {
            self.steady.until = 0;
            let ramp = std::mem::replace(&mut self.pause_ramp, Seconds(0.0));
            let needs_ramp = self.has_sounded || (!is_paused && ramp.0 > 0.0);
            self.pause_gain.go(target, if needs_ramp { world.rate.ramp_quanta(ramp) } else { 0 });
        }
        if !is_paused || self.pause_gain.is_moving() {
            (self.phase, self.origin) = (Phase::Playing, world.now as i64 - clock);
            return false;
        }
        self.phase = Phase::Held(clock);
        forest.each_voice(self.roots, &mut |bank, key| bank.silence(key));
        if let Some(time) = self.seek {
            forest.fell(&mut self.roots);
            self.set_time(clock.max(self.opens_at), time);
        }
        true
    }

    fn inputs(
        &mut self,
        distance: f32,
        globals: &[ParameterState],
        alarm: &mut Alarm,
        is_moving: &mut bool,
    ) -> Inputs {
        let mut inputs = Inputs { distance, ..Inputs::default() };
        let read = self.start.graph.parameters.iter().zip(&mut self.overrides);
        for (((id, _), own), state) in read.zip(&mut inputs.parameters) {
            if let Some(own) = own {
                *is_moving |= own.is_moving();
                *state = ParameterState::new(own.tick().to, own.target());
            } else {
                alarm.parameters |= parameter_bit(*id);
                *state = globals.get(usize::from(id.0)).copied().unwrap_or_default();
            }
        }
        inputs
    }
}

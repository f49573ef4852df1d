//! Sound clips: keeping a voice up to date.

use foley_core::{
    QUANTUM, Seed,
    internal::graph::{Generated, Leaf},
};
use foley_dsp::{Slope, Step, internal::Section};

use super::{Inherited, Progress, State, Walk};
use crate::{
    Report,
    instance::Placing,
    playhead::Playhead,
    voice::{Filters, Unrolled, Voice, VoiceKey},
};

const FRAMES: f64 = QUANTUM as f64;

impl Walk<'_> {
    pub(super) fn step(&self, leaf: &Leaf, speed: f64) -> Step {
        if let Some(Generated::Live(_)) = leaf.generated {
            return Step::UNITY;
        }
        Step::from_ratio(
            speed * f64::from(leaf.sound.rate().hertz()) / f64::from(self.rate.hertz()),
        )
    }

    pub(super) fn begin_leaf(
        &mut self,
        leaf: &Leaf,
        (offset, seed): (u64, Seed),
        lead: f64,
        speed: f64,
    ) -> State {
        let step = self.step(leaf, speed);
        let mut unrolled = Unrolled::new(leaf, offset);
        unrolled.generated = leaf.generated.map(|source| match source {
            Generated::Signal(signal) => Generated::Signal(signal.with_seed(seed)),
            Generated::Live(name) => Generated::Live(self.live.unwrap_or(name)),
        });
        let mut voice =
            Voice::new(self.instance, unrolled, Playhead::new(self.clock, lead, step.bits()), step);
        voice.node = leaf.node;
        let key = self.trees.pool.insert(voice, self.graph.priority);
        self.trees.skipped += u64::from(key.is_none());
        key.map_or(State::Cancelled, State::Sound)
    }

    pub(super) fn advance_leaf(&mut self, key: VoiceKey, leaf: &Leaf, own: &Inherited) -> Progress {
        let (clock, rate, step) = (self.clock, self.rate, self.step(leaf, own.speed));
        let (kernels, declick) = (self.trees.pool.context.kernels, self.trees.pool.context.declick);
        let last_wave = self.trees.pool.take_modulation(key).and_then(|it| Some(it.gain?.last));
        let voice = &mut self.trees.pool.voices[key];
        voice.playhead.set_step(clock, step.bits());
        voice.step = step;
        let cut_offs =
            [(Section::low_pass as fn(_) -> _, own.low_pass), (Section::high_pass, own.high_pass)];
        let is_sounding = voice.is_granted();
        if let Some(octaves) =
            own.low_pass.filter(|_| voice.tones[0].is_none() && self.behaviour.eases_filters_in)
        {
            voice.tones[0] = Some(Filters::eased_in(octaves, is_sounding, rate));
        }
        for (filters, (shape, octaves)) in voice.tones.iter_mut().zip(cut_offs) {
            if let Some(octaves) = octaves {
                filters
                    .get_or_insert_with(|| Filters::new(shape, octaves, is_sounding))
                    .aim(octaves, declick);
                voice.is_filtered = true;
            }
        }

        // The resampler's filter spreads a clip a little beyond both its ends.
        let position = voice.playhead.at(clock);
        let is_verbatim = step == Step::UNITY && position as u32 == 0;
        let spread = if is_verbatim { 0 } else { kernels.window(step, 0, 1).len as i64 / 2 };
        if let Some(at) = self.finish_at {
            voice.unrolled.finish(voice.playhead.next_frame((at as i64).max(clock)) + spread);
        }
        let until = |frame| voice.playhead.until(clock, frame);
        let opens_in = own.opens_at.ceil() - clock as f64;
        let sounds_in = until(-spread).max(opens_in);
        let ringing =
            voice.tones.iter().flatten().map(|filters| filters.tail(rate)).fold(0.0, f64::max);
        let (end, silent_in) = match voice.unrolled.length() {
            Some(length) => (until(length), until(length + spread) + ringing),
            None => (f64::INFINITY, f64::INFINITY),
        };
        let turn = until(voice.unrolled.pass_end(voice.playhead.next_frame(clock)));
        if silent_in <= 0.0 {
            return Progress::ended(end);
        }

        let mut gain = own.gain;
        if let Some(waves) = own.waves {
            // A seek makes a wave jump, so it goes on from where the voice has it.
            gain = gain * Slope::new(last_wave.unwrap_or(waves.slope.from), waves.slope.to);
        }
        if gain.from == 0.0 && opens_in > 0.0 && opens_in < FRAMES {
            // The line has to rise from zero where the voice opens, not where the quantum does.
            gain.from = -gain.to * (opens_in / (FRAMES - opens_in)) as f32;
        }
        let is_due = sounds_in < FRAMES;

        (voice.origin, voice.held_at) = (self.now as i64 - clock, None);
        voice.opens_at = own.opens_at.ceil() as i64;
        (voice.gain, voice.level) = (gain, if is_due { own.level } else { 0.0 });

        let from_silence = position <= 0 || own.gain.from == 0.0 || opens_in >= 0.0;
        voice.clean_start = (from_silence && !voice.is_granted()).then_some(clock);
        if self.routes_each_voice || own.placing.is_some() {
            self.route_apart(key, own.placing);
        } else {
            self.trees.pool.route(key, self.routing, self.graph.threshold);
        }
        self.has_voices |= is_due;
        self.loudest = self.loudest.max(own.level);
        self.wake_in(if is_due { silent_in } else { sounds_in });
        if !own.is_leaving {
            self.pass_markers(key, leaf, clock + opens_in.max(0.0) as i64);
        }
        Progress { end, turn, is_done: false }
    }

    fn route_apart(&mut self, key: VoiceKey, placing: Placing) {
        let Some(routes) = self.trees.routes.entry(key) else { return };
        let routing = (self.route)(routes.or_default(), placing);
        self.trees.pool.route(key, &routing, self.graph.threshold);
        if routing.is_moving {
            self.wake_in(0.0);
        }
    }

    fn pass_markers(&mut self, key: VoiceKey, leaf: &Leaf, from_clock: i64) {
        for (name, time) in &leaf.markers {
            let voice = &self.trees.pool.voices[key];
            let source = leaf.sound.rate().frames(*time);
            let Some(frame) =
                voice.unrolled.next_visit(source, voice.playhead.next_frame(from_clock))
            else {
                continue;
            };
            let is_passed = frame < voice.playhead.next_frame(self.clock + QUANTUM as i64);
            let frames = voice.playhead.until(self.clock, frame);
            self.wake_in(frames);
            if is_passed {
                self.tell(frames, Report::Marker(*name));
            }
        }
    }
}

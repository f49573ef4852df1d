//! A clip's further gains and pitches, and handing the waves among them to its voices.

use foley_core::{
    QUANTUM,
    internal::{
        Moment,
        graph::{Control, Extras, Factor, Leaf},
    },
};
use foley_dsp::Slope;

use super::{ClipKey, Inherited, Walk, extras::Draw};
use crate::voice::{ClipWave, GainWave, Modulation, PitchWave, Speed, VoiceKey};

/// The product of a clip's further gains, or of its further pitches.
pub(super) struct Factors {
    /// Of those that can jump, and so need a ramp.
    pub ramped: f32,
    /// Of the waves, which are smooth already. A ramp would make them shallower.
    pub wave: f32,
    /// The most that the waves reach. A voice does not go virtual in each trough.
    pub highest: f32,
}

/// The waves on the gains of a clip and of those above it.
#[derive(Clone, Copy)]
pub(crate) struct GainWaves {
    pub slope: Slope,
    /// The innermost clip that has any.
    clip: ClipKey,
    /// There is just one, and a voice can follow it by itself.
    is_handed_over: bool,
}

/// The one wave among `factors` and its place, if it is periodic.
fn lone_wave(factors: &[Factor]) -> Option<(usize, &Factor)> {
    let mut waves =
        factors.iter().enumerate().filter(|(_, it)| matches!(it.control, Control::Wave(_)));
    let is_periodic =
        |factor: &Factor| matches!(&factor.control, Control::Wave(wave) if wave.is_periodic());
    waves.next().filter(|(_, factor)| is_periodic(factor) && waves.next().is_none())
}

impl Walk<'_> {
    /// The caller sees to it that periodic waves are followed in the next quantum.
    #[inline]
    pub(super) fn factors(&self, factors: &[Factor], moment: Moment, draw: Draw) -> Factors {
        let mut product = Factors { ramped: 1.0, wave: 1.0, highest: 1.0 };
        for (factor, label) in factors.iter().zip(draw as u64..) {
            let moment = moment.branch(label);
            let Control::Wave(wave) = &factor.control else {
                product.ramped *= factor.of(self.inputs.amount(&factor.control, moment));
                continue;
            };
            let (value, is_moving) = (factor.of(wave.at(&moment)), wave.is_moving(&moment));
            product.wave *= value;
            product.highest *= if is_moving { factor.highest } else { value };
            if is_moving && !wave.is_periodic() {
                self.inputs.is_varying.set(true);
            }
        }
        product
    }

    /// Adds a clip's waves, which are at `to` by the end of this quantum, to those `above`.
    #[inline]
    pub(super) fn gain_waves(
        &mut self,
        key: ClipKey,
        extras: &Extras,
        to: f32,
        above: Option<GainWaves>,
    ) -> Option<GainWaves> {
        if !extras.gains.iter().any(|it| matches!(it.control, Control::Wave(_))) {
            return above;
        }
        let last = self.trees.clips[key].wave_gain.replace((self.clock + QUANTUM as i64, to));
        let from = last.filter(|(clock, _)| *clock == self.clock).map_or_else(
            || {
                let mut moment = self.moment(key);
                moment.age = self.timeline.seconds(self.clock, 0.0) - self.trees.clips[key].began;
                self.factors(&extras.gains, moment, Draw::Gain).wave
            },
            |(_, gain)| gain,
        );
        let is_handed_over = above.is_none() && lone_wave(&extras.gains).is_some();
        let is_under_one = above.is_some_and(|above| above.is_handed_over);
        if !is_handed_over && (from != to || is_under_one || has_periodic(&extras.gains)) {
            self.wake_in(0.0);
        }
        let slope = above.map_or(Slope::flat(1.0), |above| above.slope) * Slope::new(from, to);
        Some(GainWaves { slope, clip: key, is_handed_over })
    }

    /// Wakes in the next quantum for waves on a clip's pitch, unless its voice can follow them. A container's
    /// pitch moves its timers too, which only a walk does.
    pub(super) fn follow_pitch_waves(&mut self, extras: &Extras, is_sound: bool) {
        if has_periodic(&extras.pitches) && !(is_sound && lone_wave(&extras.pitches).is_some()) {
            self.wake_in(0.0);
        }
    }

    /// Leaves the voice of the clip `key` to follow its waves until the next walk.
    pub(super) fn hand_over_waves(
        &mut self,
        key: ClipKey,
        voice: VoiceKey,
        leaf: &Leaf,
        own: &Inherited,
        steady: Speed,
    ) {
        let gain = own.waves.filter(|waves| waves.is_handed_over).and_then(|waves| {
            let (clip, _) = self.clip_wave(waves.clip, Draw::Gain, |extras| &extras.gains)?;
            Some(GainWave { clip, steady: own.gain, last: waves.slope.to })
        });
        let pitch =
            self.clip_wave(key, Draw::Pitch, |extras| &extras.pitches).map(|(clip, highest)| {
                self.hurry = self.hurry.max(steady.with(highest) / own.speed);
                let rates = [leaf.sound.rate(), self.rate].map(|rate| f64::from(rate.hertz()));
                PitchWave { clip, steady, rates }
            });
        if gain.is_some() || pitch.is_some() {
            let (made_at, timeline) = (self.now, *self.timeline);
            self.trees.pool.modulate(Modulation { voice, made_at, timeline, gain, pitch });
        }
    }

    /// A clip's lone periodic wave, and the highest factor that it gives.
    fn clip_wave(
        &self,
        key: ClipKey,
        draw: Draw,
        factors: fn(&Extras) -> &[Factor],
    ) -> Option<(ClipWave, f32)> {
        let (place, factor) = lone_wave(factors(self.node(key).extras.as_ref()?))?;
        let (Control::Wave(wave), clip) = (&factor.control, &self.trees.clips[key]) else {
            return None;
        };
        let wave = wave.periodic(clip.seed.branch(draw as u64 + place as u64))?;
        Some((ClipWave { wave, scale: factor.scale, began: clip.began }, factor.highest))
    }

    /// The soonest that the tree needs another walk, allowing for voices that speed up in the meantime.
    pub fn next_walk(&self) -> f64 {
        if self.hurry > 1.0 {
            ((self.wake + self.horizon) / self.hurry - self.horizon).max(0.0)
        } else {
            self.wake
        }
    }
}

fn has_periodic(factors: &[Factor]) -> bool {
    factors.iter().any(|it| matches!(&it.control, Control::Wave(wave) if wave.is_periodic()))
}

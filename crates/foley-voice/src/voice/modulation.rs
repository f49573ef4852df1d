//! An LFO or a random walk on a voice's gain or pitch, followed with no walk of its tree.
//!
//! A walk in every quantum costs more than the voice does. So a walk hands the voice its waves and the steady
//! values that they multiply, and the pool gives it the very numbers that further walks would have.

use foley_core::{
    QUANTUM,
    internal::{Periodic, graph::Scale},
};
use foley_dsp::{Slope, Step};

use super::{Voice, VoiceKey};
use crate::instance::Timeline;

slotmap::new_key_type! { pub(crate) struct ModulationKey; }

/// A clip's wave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipWave {
    pub wave: Periodic,
    pub scale: Scale,
    /// The instance's age when the clip began.
    pub began: f64,
}

impl ClipWave {
    #[inline]
    fn factor(&self, age: f64) -> f32 {
        self.scale.factor(self.wave.at(age - self.began))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GainWave {
    pub clip: ClipWave,
    /// All the voice's other gains.
    pub steady: Slope,
    /// The wave at the end of the latest quantum.
    pub last: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PitchWave {
    pub clip: ClipWave,
    pub steady: Speed,
    /// The sound's sample rate, and the output's.
    pub rates: [f64; 2],
}

/// The factors of a clip's speed, other than its waves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Speed {
    pub above: f64,
    pub own: f32,
}

impl Speed {
    /// The bounds of a clip's speed, however many pitches multiply into it.
    pub const BOUNDS: [f64; 2] = [1.0 / 4096.0, 4096.0];

    #[inline]
    pub fn with(self, wave: f32) -> f64 {
        (self.above * f64::from(self.own * wave)).clamp(Self::BOUNDS[0], Self::BOUNDS[1])
    }
}

#[derive(Debug)]
pub(crate) struct Modulation {
    pub voice: VoiceKey,
    /// The engine frame of the quantum that the walk has dealt with.
    pub made_at: u64,
    pub timeline: Timeline,
    pub gain: Option<GainWave>,
    pub pitch: Option<PitchWave>,
}

impl Modulation {
    #[inline]
    pub(super) fn apply(&mut self, voice: &mut Voice, now: u64) {
        let clock = now as i64 - voice.origin;
        let age = self.timeline.seconds(clock + QUANTUM as i64, 0.0);
        if let Some(gain) = &mut self.gain {
            let to = gain.clip.factor(age);
            voice.gain = gain.steady * Slope::new(std::mem::replace(&mut gain.last, to), to);
        }
        if let Some(PitchWave { clip, steady, rates }) = &self.pitch {
            voice.step = Step::from_ratio(steady.with(clip.factor(age)) * rates[0] / rates[1]);
            voice.playhead.set_step(clock, voice.step.bits());
        }
    }
}

//! A feed-forward peak compressor with linked channels.

use crate::{
    BLOCK, Plane, Slope,
    level::{approach, flush, from_decibels},
    peak,
};

/// The gain is computed this often and interpolated in between.
const STRIDE: usize = 8;

/// How a [`Compressor`] responds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CompressorSettings {
    /// The peak level at which compression sets in.
    pub threshold_db: f32,
    /// Decibels of input above the threshold for one of output.
    pub ratio: f32,
    /// The width of the bend around the threshold.
    pub knee_db: f32,
    /// The time constant with which the gain falls.
    pub attack_seconds: f32,
    /// The time constant with which the gain recovers.
    pub release_seconds: f32,
    /// Gain added afterwards.
    pub makeup_db: f32,
}

impl Default for CompressorSettings {
    fn default() -> Self {
        Self {
            threshold_db: -18.0,
            ratio: 4.0,
            knee_db: 6.0,
            attack_seconds: 0.01,
            release_seconds: 0.15,
            makeup_db: 0.0,
        }
    }
}

impl CompressorSettings {
    fn reduction_db(&self, level: f32) -> f32 {
        let over = 20.0 * libm::log10f(level.max(1e-9)) - self.threshold_db;
        let half_knee = self.knee_db / 2.0;
        let bent = if over <= -half_knee {
            0.0
        } else if over < half_knee {
            (over + half_knee) * (over + half_knee) / (2.0 * self.knee_db)
        } else {
            over
        };
        bent * (1.0 - 1.0 / self.ratio.max(1.0))
    }
}

/// Lowers the gain while its input, or a side-chain, is loud.
#[derive(Clone, Debug)]
pub struct Compressor {
    strides_per_second: f32,
    held_db: f32,
    reduction_db: f32,
    gain: Option<f32>,
}

impl Compressor {
    /// A compressor at rest.
    pub fn new(rate: u32) -> Self {
        let strides_per_second = rate as f32 / STRIDE as f32;
        Self { strides_per_second, held_db: 0.0, reduction_db: 0.0, gain: None }
    }

    /// Compresses `planes` by their own level, or by that of `key`.
    pub fn process(
        &mut self,
        settings: &CompressorSettings,
        planes: &mut [Plane],
        key: Option<&[Plane]>,
    ) {
        let attack = approach(settings.attack_seconds * self.strides_per_second);
        let release = approach(settings.release_seconds * self.strides_per_second);
        for start in (0..BLOCK).step_by(STRIDE) {
            let heard = key.unwrap_or(planes).iter();
            let level = heard.map(|plane| peak(&plane[start..start + STRIDE])).fold(0.0, f32::max);
            let wanted = settings.reduction_db(level);
            // Peaks are held first and smoothed after, so a steady tone meets the static curve.
            self.held_db = flush(wanted.max(self.held_db + (wanted - self.held_db) * release));
            self.reduction_db =
                flush(self.reduction_db + (self.held_db - self.reduction_db) * attack);
            let gain = from_decibels(settings.makeup_db - self.reduction_db);
            let slope = Slope::new(self.gain.replace(gain).unwrap_or(gain), gain);
            planes.iter_mut().for_each(|plane| slope.apply(&mut plane[start..start + STRIDE]));
        }
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        (self.held_db, self.reduction_db, self.gain) = (0.0, 0.0, None);
    }
}

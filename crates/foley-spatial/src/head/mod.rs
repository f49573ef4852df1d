//! A measured head, in the form that is cheap to render.
//!
//! Each ear's response from any direction is a delay, and a weighted sum of a few filters. The filters are the
//! principal components of all the responses, once those have been made minimum-phase and their average has been
//! equalised away. Only the delays and the weights depend on the direction.

mod fit;
mod grid;
mod kemar;
#[cfg(feature = "sofa")]
mod sofa;
mod spectra;

use std::sync::{Arc, Mutex, PoisonError};

use foley_core::{Problem, QUANTUM, SampleRate};
use foley_dsp::internal::EAR_FILTERS;

use grid::Grid;
#[cfg(feature = "sofa")]
use sofa::read as read_sofa;

#[cfg(not(feature = "sofa"))]
fn read_sofa(_: &[u8]) -> Result<(Vec<Measurement>, f32), String> {
    Err("a SOFA file needs Foley's `sofa` feature, which is off".to_owned())
}

/// An ear's gain into each filter.
pub(crate) type Weights = [f32; EAR_FILTERS];

/// How both ears hear one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) struct Ears {
    pub weights: [Weights; 2],
    /// The frames by which the left ear is later than the right.
    pub delay: f32,
}

impl Ears {
    /// Adds `share` of `other`.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, share: f32) {
        let pairs = self.weights.as_flattened_mut().iter_mut().zip(other.weights.as_flattened());
        pairs.for_each(|(sum, weight)| *sum += weight * share);
        self.delay += other.delay * share;
    }

    /// Each ear's delay. It is in whole frames, since a fraction would cost a filter, or else dull the sound.
    #[inline]
    pub fn delays(&self) -> [usize; 2] {
        [self.delay, -self.delay].map(|frames| ((frames + 0.5) as usize).min(QUANTUM))
    }
}

/// What was recorded in the two ears from one direction.
pub(crate) struct Measurement {
    /// One unit long: to the right, up and ahead.
    direction: [f32; 3],
    responses: [Vec<f32>; 2],
    /// The seconds by which the left ear is later than the right, beyond what their responses show.
    delay: f32,
}

impl Measurement {
    /// The azimuth is anticlockwise from ahead, as in SOFA. Both are in degrees.
    fn direction(azimuth: f64, elevation: f64) -> [f32; 3] {
        let [(left, ahead), (up, level)] =
            [azimuth, elevation].map(|angle| libm::sincos(angle.to_radians()));
        [-left * level, up, ahead * level].map(|part| part as f32)
    }
}

/// A measured head, ready for one sample rate.
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Head {
    pub(crate) filters: [Vec<f32>; EAR_FILTERS],
    grid: Grid,
    /// How the ears hear what comes from all around, which is with no colour.
    diffuse: Ears,
}

impl Head {
    /// The built-in head: KEMAR, as Bill Gardner and Keith Martin measured it at the MIT Media Laboratory. The first
    /// call for each rate takes a moment.
    pub fn kemar(rate: SampleRate) -> Arc<Self> {
        static FITTED: Mutex<Vec<(SampleRate, Arc<Head>)>> = Mutex::new(Vec::new());
        let mut fitted = FITTED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, head)) = fitted.iter().find(|(known, _)| *known == rate) {
            return head.clone();
        }
        let head = Arc::new(fit::fit(&kemar::measurements(), kemar::HERTZ, rate));
        fitted.push((rate, head.clone()));
        head
    }

    /// The head in a SOFA file of the convention SimpleFreeFieldHRIR, or why that cannot be read.
    pub fn from_sofa(file: &[u8], rate: SampleRate) -> Result<Arc<Self>, Problem> {
        let (measurements, hertz) = read_sofa(file)?;
        Ok(Arc::new(fit::fit(&measurements, hertz, rate)))
    }

    /// The impulse responses that the left and the right ear are given, for a sound so far to the right, up and ahead.
    pub fn response(&self, direction: [f32; 3]) -> [Vec<f32>; 2] {
        let ears = self.ears(direction, 0.0);
        [0, 1].map(|ear| {
            let mut response = vec![0.0; QUANTUM + self.filters[0].len()];
            for (filter, weight) in self.filters.iter().zip(ears.weights[ear]) {
                response[ears.delays()[ear]..]
                    .iter_mut()
                    .zip(filter)
                    .for_each(|(sum, tap)| *sum += tap * weight);
            }
            response
        })
    }

    /// A direction that is under one unit long is partly diffuse, as a wide sound is. So one that passes through the
    /// head never jumps.
    #[inline]
    pub(crate) fn ears(&self, direction: [f32; 3], width: f32) -> Ears {
        let focus = dot(direction, direction).sqrt().min(1.0) * (1.0 - width);
        let mut ears = Ears::default();
        if focus > 1e-6 {
            self.grid.add_to(&mut ears, direction, focus);
        }
        if focus < 1.0 {
            ears.add(&self.diffuse, 1.0 - focus);
        }
        ears
    }
}

pub(crate) fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

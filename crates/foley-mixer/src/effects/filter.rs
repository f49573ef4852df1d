//! Low-, high- and band-pass filters, shelves and the peaking equaliser.

use std::f32::consts::FRAC_1_SQRT_2;

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, SampleRate,
    internal::{EffectKindExt, EffectSettingExt, MOST_CHANNELS},
};
use foley_dsp::{Filter, FilterDesign, FilterShape, Plane, internal::filter_planes};

pub(super) fn kinds() -> [EffectKind; 6] {
    let kind = |name, shape, has_gain: bool| {
        let settings = [
            EffectSetting::new("frequency", 1000.0, 10.0..=96_000.0)
                .geometric()
                .about("hertz", "Its cut-off, corner or centre."),
            EffectSetting::new("q", FRAC_1_SQRT_2, 0.05..=40.0)
                .geometric()
                .about("", "How sharp it is."),
        ];
        let gain = has_gain.then(|| {
            EffectSetting::new("gainDb", 0.0, -60.0..=36.0)
                .about("decibels", "How far it raises or lowers that part.")
        });
        EffectKind::new(name, settings.into_iter().chain(gain), move |format, _| {
            Equaliser::new(shape, format.rate)
        })
    };
    [
        kind("lowPass", FilterShape::LowPass, false).about("Passes what is below its frequency."),
        kind("highPass", FilterShape::HighPass, false).about("Passes what is above its frequency."),
        kind("bandPass", FilterShape::BandPass, false)
            .about("Passes what is around its frequency."),
        kind("lowShelf", FilterShape::LowShelf, true)
            .about("Changes the level below its frequency."),
        kind("highShelf", FilterShape::HighShelf, true)
            .about("Changes the level above its frequency."),
        kind("peaking", FilterShape::Peaking, true)
            .about("Changes the level around its frequency."),
    ]
}

pub(super) struct Equaliser {
    shape: FilterShape,
    rate: SampleRate,
    /// The last quantum's frequency, Q and gain, and their design.
    last: Option<([f32; 3], FilterDesign)>,
    channels: [Filter; MOST_CHANNELS],
}

impl Equaliser {
    pub fn new(shape: FilterShape, rate: SampleRate) -> Self {
        Self { shape, rate, last: None, channels: Default::default() }
    }

    pub fn filter(&mut self, planes: &mut [Plane], settings: &[f32]) {
        let wanted @ [hertz, q, gain_db] =
            std::array::from_fn(|index| settings.get(index).copied().unwrap_or(0.0));
        let to = match self.last {
            Some((last, design)) if last == wanted => design,
            _ => {
                let frequency = f64::from(hertz) / f64::from(self.rate.hertz());
                FilterDesign::new(self.shape, frequency, q.into(), super::linear(gain_db).into())
            }
        };
        let from = self.last.replace((wanted, to)).map_or(to, |(_, design)| design);
        filter_planes(&mut self.channels, planes, &from, &to);
    }
}

impl Effect for Equaliser {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        self.filter(block.planes_mut(), settings);
    }

    fn reset(&mut self) {
        *self = Self::new(self.shape, self.rate);
    }
}

//! Fades in and out, as functions of an instance's clock.

use foley_core::{
    QUANTUM, SampleRate, declick_quanta,
    definition::{Fade, FadeCurve},
};
use foley_dsp::Slope;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    start: f64,
    length: f64,
    curve: FadeCurve,
}

impl Leg {
    /// `fade` from `start`; with none, or one too short, the shortest that does not click.
    pub fn new(start: f64, fade: Option<Fade>, rate: SampleRate) -> Self {
        let shortest = u64::from(declick_quanta(rate)) * QUANTUM as u64;
        match fade.map(|fade| (rate.frames(fade.time), fade.curve)) {
            Some((length, curve)) if length >= shortest => {
                Self { start, length: length as f64, curve }
            }
            _ => Self { start, length: shortest as f64, curve: FadeCurve::Linear },
        }
    }

    fn end(&self) -> f64 {
        self.start + self.length
    }

    fn progress(&self, clock: f64) -> f32 {
        ((clock - self.start) / self.length) as f32
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Envelope {
    rise: Option<Leg>,
    /// The fade-out, and the level that it starts from.
    fall: Option<(Leg, f32)>,
}

impl Envelope {
    pub fn fade_in(&mut self, leg: Leg) {
        self.rise = Some(leg);
    }

    /// Starts a fade-out from the level reached, unless one that is already set ends sooner.
    pub fn fade_out(&mut self, clock: f64, mut leg: Leg) {
        if leg.end() < self.end() {
            if self.fall.is_some_and(|(earlier, _)| earlier.start < leg.start) {
                // Only one fall is kept, so the new one takes over from the old at once.
                leg = Leg { start: clock, length: leg.end() - clock, ..leg };
            }
            self.fall = Some((leg, self.level(leg.start)));
        }
    }

    /// When it falls silent for good.
    pub fn end(&self) -> f64 {
        self.fall.map_or(f64::INFINITY, |(leg, _)| leg.end())
    }

    pub fn rise_start(&self) -> f64 {
        self.rise.map_or(f64::NEG_INFINITY, |leg| leg.start)
    }

    pub fn is_falling(&self, clock: f64) -> bool {
        self.fall.is_some_and(|(leg, _)| leg.start <= clock)
    }

    /// The gain over the quantum from `clock`.
    pub fn slope(&self, clock: f64) -> Slope {
        Slope::new(self.level(clock), self.level(clock + QUANTUM as f64))
    }

    /// The frames from `clock` until the level next moves; zero while it does.
    pub fn steady_for(&self, clock: f64) -> f64 {
        let legs = self.rise.into_iter().chain(self.fall.map(|(leg, _)| leg));
        let unfinished = legs.filter(|leg| leg.end() > clock);
        unfinished.map(|leg| (leg.start - clock).max(0.0)).fold(f64::INFINITY, f64::min)
    }

    fn level(&self, clock: f64) -> f32 {
        match self.fall {
            Some((leg, from)) if clock >= leg.start => {
                from * leg.curve.gain(1.0 - leg.progress(clock))
            }
            _ => self.rise.map_or(1.0, |leg| leg.curve.gain(leg.progress(clock))),
        }
    }
}

//! Global parameters, smoothed.

use foley_core::{
    ParameterId, ParameterState, SampleRate,
    definition::Parameter,
    internal::{SampleRateExt, graph::Smoothing},
};
use foley_dsp::Ramp;

pub(crate) struct Parameters {
    pub states: Vec<ParameterState>,
    ramps: Vec<(Ramp, Smoothing)>,
    rate: SampleRate,
    are_moving: bool,
}

impl Parameters {
    pub fn new(definitions: &[Parameter], rate: SampleRate) -> Self {
        Self {
            states: definitions
                .iter()
                .map(|each| ParameterState::new(each.initial(), each.initial()))
                .collect(),
            ramps: definitions
                .iter()
                .map(|each| (Ramp::at(each.initial()), Smoothing::of(each)))
                .collect(),
            rate,
            are_moving: false,
        }
    }

    /// Goes on from the values of `old`, whose parameters are the first of its own.
    pub fn inherit(&mut self, old: &Self) {
        self.ramps.iter_mut().zip(&old.ramps).for_each(|(own, old)| own.0 = old.0);
        self.states.iter_mut().zip(&old.states).for_each(|(own, old)| *own = *old);
        self.are_moving = true;
    }

    /// The value last set, which `states` has only from the next tick.
    pub fn target(&self, id: ParameterId) -> Option<f32> {
        self.ramps.get(usize::from(id.0)).map(|(ramp, _)| ramp.target())
    }

    pub fn set(&mut self, id: ParameterId, value: f32) {
        if let Some((ramp, smoothing)) = self.ramps.get_mut(usize::from(id.0)) {
            // With no smoothing a parameter jumps; whatever reads it has a ramp of its own.
            ramp.follow(
                value,
                smoothing
                    .between(ramp.value(), value)
                    .map_or(0, |time| self.rate.ramp_quanta(time)),
            );
            self.are_moving = true;
        }
    }

    /// Moves one quantum, and calls `moved` with each parameter that changed and its value.
    pub fn tick(&mut self, mut moved: impl FnMut(ParameterId, f32)) {
        if !std::mem::take(&mut self.are_moving) {
            return;
        }
        for (index, ((ramp, _), state)) in self.ramps.iter_mut().zip(&mut self.states).enumerate() {
            let next = ParameterState::new(ramp.tick().to, ramp.target());
            self.are_moving |= ramp.is_moving();
            if std::mem::replace(state, next) != next {
                moved(ParameterId(index as u16), next.value);
            }
        }
    }
}

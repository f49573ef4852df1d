//! Global parameters, smoothed.

use foley_core::{ParameterId, ParameterState, SampleRate, definition::Parameter};
use foley_dsp::Ramp;

pub(crate) struct Parameters {
    pub states: Vec<ParameterState>,
    /// Each one's ramp, and the quanta that its smoothing takes.
    ramps: Vec<(Ramp, u32)>,
    are_moving: bool,
}

impl Parameters {
    pub fn new(definitions: &[Parameter], rate: SampleRate) -> Self {
        // With no smoothing a parameter jumps; whatever reads it has a ramp of its own.
        let quanta = |parameter: &Parameter| {
            if parameter.smoothing.0 > 0.0 { rate.ramp_quanta(parameter.smoothing) } else { 0 }
        };
        Self {
            states: definitions
                .iter()
                .map(|each| ParameterState::new(each.initial(), each.initial()))
                .collect(),
            ramps: definitions
                .iter()
                .map(|each| (Ramp::at(each.initial()), quanta(each)))
                .collect(),
            are_moving: false,
        }
    }

    /// Goes on from the values of `old`, whose parameters are the first of its own.
    pub fn inherit(&mut self, old: &Self) {
        self.ramps.iter_mut().zip(&old.ramps).for_each(|(own, old)| own.0 = old.0);
        self.states.iter_mut().zip(&old.states).for_each(|(own, old)| *own = *old);
        self.are_moving = true;
    }

    pub fn set(&mut self, id: ParameterId, value: f32) {
        if let Some((ramp, quanta)) = self.ramps.get_mut(usize::from(id.0)) {
            ramp.follow(value, *quanta);
            self.are_moving = true;
        }
    }

    /// Moves one quantum, and calls `moved` with each parameter that changed.
    pub fn tick(&mut self, mut moved: impl FnMut(ParameterId)) {
        if !std::mem::take(&mut self.are_moving) {
            return;
        }
        for (index, ((ramp, _), state)) in self.ramps.iter_mut().zip(&mut self.states).enumerate() {
            let next = ParameterState::new(ramp.tick().to, ramp.target());
            self.are_moving |= ramp.is_moving();
            if std::mem::replace(state, next) != next {
                moved(ParameterId(index as u16));
            }
        }
    }
}

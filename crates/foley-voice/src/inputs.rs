//! The values that an instance's curves, switches, blends and modulators read in one quantum.

use std::cell::Cell;

use foley_core::{
    ParameterState,
    internal::{
        Moment,
        graph::{Control, Input},
    },
    limits::{EVENT_LEVELS, EVENT_PARAMETERS},
};

#[derive(Default)]
pub(crate) struct Inputs {
    pub parameters: [ParameterState; EVENT_PARAMETERS],
    pub distance: f32,
    /// This and those after it are worked out only for a graph that reads them.
    pub speed: f32,
    pub angle: f32,
    pub height: f32,
    pub levels: [f32; EVENT_LEVELS],
    /// The instance's own seed, age and stop.
    pub moment: Moment,
    /// Something has been read that a listener's move changes.
    pub read_distance: Cell<bool>,
    /// Something has been read that will be different in the next quantum.
    pub is_varying: Cell<bool>,
}

impl Inputs {
    pub fn state(&self, input: Input) -> ParameterState {
        let value = match input {
            Input::Parameter(index) => {
                return self.parameters.get(index).copied().unwrap_or_default();
            }
            Input::Distance => self.distance,
            Input::Age => self.moment.age as f32,
            Input::Speed => self.speed,
            Input::Angle => self.angle,
            Input::Height => self.height,
            Input::Level(index) => self.levels.get(index).copied().unwrap_or_default(),
        };
        match input {
            Input::Distance | Input::Angle | Input::Height => self.read_distance.set(true),
            Input::Level(_) => self.is_varying.set(true),
            Input::Age | Input::Speed | Input::Parameter(_) => {}
        }
        ParameterState::new(value, value)
    }

    /// The value of a control for which `drawn` was drawn. Only a wave asks for its `moment`.
    #[inline]
    pub fn control_at(
        &self,
        control: &Control,
        drawn: f32,
        moment: impl FnOnce() -> Moment,
    ) -> f32 {
        match control {
            Control::Span(_) => drawn,
            Control::Curve(input, line) => line.at(self.state(*input).value),
            Control::Wave(wave) => {
                let moment = moment();
                if wave.is_moving(&moment) {
                    self.is_varying.set(true);
                }
                wave.at(&moment)
            }
        }
    }

    /// The same, for one that is never a wave.
    #[inline]
    pub fn control(&self, control: &Control, drawn: f32) -> f32 {
        self.control_at(control, drawn, || self.moment)
    }

    /// The value of a control that makes its draw from `moment`, and so needs nothing kept.
    #[inline]
    pub fn amount(&self, control: &Control, moment: Moment) -> f32 {
        let drawn =
            if let Control::Span(span) = control { moment.draw(*span, 0) as f32 } else { 0.0 };
        self.control_at(control, drawn, || moment)
    }
}

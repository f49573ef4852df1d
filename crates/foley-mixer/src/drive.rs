//! What moves a knob by itself: a curve or a modulator.

use foley_core::{
    Decibels, Gain, NameHash, ParameterId, ParameterState, Seed,
    definition::ModulatorKind,
    internal::{Moment, Wave, graph::Polyline},
};

#[derive(PartialEq)]
pub(crate) enum Drive {
    Parameter(ParameterId, Polyline),
    /// Follows the decibels of the bus with this name.
    Level(NameHash, Polyline),
    Wave(Wave, Seed),
}

/// What drives read in one quantum.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub parameters: &'a [ParameterState],
    /// Each bus's name and RMS level.
    pub levels: &'a [(NameHash, Gain)],
    /// The time since the mixer started.
    pub seconds: f64,
    /// Whether anything feeds the knob's own bus.
    pub has_input: bool,
}

/// When a bus last began to be fed, and when that then ended. It is the note that an envelope plays.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gate {
    opened_at: Option<f64>,
    closed_at: Option<f64>,
}

impl Gate {
    fn moment(&mut self, sources: &Sources<'_>) -> Option<Moment> {
        if sources.has_input && (self.opened_at.is_none() || self.closed_at.is_some()) {
            *self = Self { opened_at: Some(sources.seconds), closed_at: None };
        } else if !sources.has_input && self.opened_at.is_some() {
            self.closed_at.get_or_insert(sources.seconds);
        }
        let opened_at = self.opened_at?;
        Some(Moment {
            age: sources.seconds - opened_at,
            stopped_at: self.closed_at.map(|at| at - opened_at),
            ..Moment::default()
        })
    }
}

impl Drive {
    /// The position that it calls for.
    pub fn position(&self, sources: &Sources<'_>, gate: &mut Gate) -> Option<f32> {
        Some(match self {
            Self::Parameter(id, line) => line.at(sources.parameters.get(usize::from(id.0))?.value),
            Self::Level(name, line) => {
                let found = sources.levels.iter().find(|(known, _)| known == name);
                line.at(Decibels::from(found.map_or(Gain(0.0), |(_, level)| *level)).0)
            }
            Self::Wave(wave @ Wave { kind: ModulatorKind::Envelope(_), .. }, _) => {
                gate.moment(sources).map_or(wave.ends[0], |moment| wave.at(&moment))
            }
            Self::Wave(wave, seed) => {
                wave.at(&Moment { seed: *seed, age: sources.seconds, stopped_at: None })
            }
        })
    }

    /// Whether it moves smoothly, and so needs no ramp. An envelope can be started again from any height.
    pub fn is_smooth(&self) -> bool {
        matches!(self, Self::Wave(wave, _) if !matches!(wave.kind, ModulatorKind::Envelope(_)))
    }
}

//! A mixer value that the game, a parameter and snapshots can all move.

use foley_core::{BusId, EffectSetting, NameHash, ParameterId, ParameterState, graph::Polyline};
use foley_dsp::Ramp;

/// A bus's fader is its first knob. Its sends follow, then its effects' settings.
pub(crate) const FADER: usize = 0;

/// Where a knob stands for `value`: a frequency's position is in octaves.
pub(crate) fn position(setting: &EffectSetting, value: f32) -> f32 {
    if setting.geometric { libm::log2f(value) } else { value }
}

pub(crate) struct Knob {
    /// What it is, in a way that outlasts edits to its bus.
    pub key: NameHash,
    /// Where the file puts it.
    declared: f32,
    /// Its position with no snapshot active.
    base: Ramp,
    curve: Option<(ParameterId, Polyline)>,
    /// Turning it by hand takes it off its curve, which cannot be freed here.
    follows_curve: bool,
    geometric: bool,
    /// Its position under all snapshots.
    pub position: f32,
}

impl Knob {
    pub fn new(
        setting: &EffectSetting,
        position: f32,
        curve: Option<(ParameterId, Polyline)>,
    ) -> Self {
        Self {
            key: NameHash::default(),
            declared: position,
            base: Ramp::at(position),
            curve,
            follows_curve: true,
            geometric: setting.geometric,
            position,
        }
    }

    pub fn called(self, name: &str) -> Self {
        Self { key: NameHash::of(name), ..self }
    }

    /// Stays where `old` is, unless the file has been edited here; then it glides from there.
    pub fn inherit(&mut self, old: &Self, ticks: u32) {
        self.base = old.base;
        if self.declared == old.declared && self.curve == old.curve {
            self.follows_curve = old.follows_curve;
        } else if self.curve.is_none() {
            self.base.go(self.declared, ticks);
        }
    }

    pub fn turn(&mut self, position: f32, ticks: u32) {
        self.follows_curve = false;
        self.base.go(position, ticks);
    }

    /// Moves one quantum, without snapshots, and returns whether it has further to go.
    pub fn tick(&mut self, parameters: &[ParameterState], declick: u32) -> bool {
        if let Some((id, line)) = self.curve.as_ref().filter(|_| self.follows_curve)
            && let Some(parameter) = parameters.get(usize::from(id.0))
        {
            self.base.follow(line.at(parameter.value), declick);
        }
        self.position = self.base.tick().to;
        self.base.is_moving()
    }

    pub fn value(&self) -> f32 {
        if self.geometric { libm::exp2f(self.position) } else { self.position }
    }
}

/// A snapshot on the audio thread.
pub(crate) struct Overlay {
    pub name: NameHash,
    pub weight: Ramp,
    /// Each bus, knob and position that it overrides.
    pub positions: Vec<(BusId, usize, f32)>,
}

//! A mixer value that the game, a parameter and snapshots can all move.

use foley_core::{EffectSetting, NameHash, Seconds};
use foley_dsp::Ramp;

use crate::drive::{Drive, Gate, Sources};

/// A bus's fader is its first knob, and its pitch its second. Its sends follow, then its effects' settings.
pub(crate) const FADER: usize = 0;

pub(crate) const PITCH: usize = 1;

pub(crate) struct Knob {
    /// What it is, in a way that outlasts edits to its bus.
    pub key: NameHash,
    /// Where the file puts it.
    declared: f32,
    /// Its position with no snapshot active.
    base: Ramp,
    drive: Option<Drive>,
    /// Turning it by hand takes it off its drive, which cannot be freed here.
    is_driven: bool,
    gate: Gate,
    /// Its drive has been edited, and it has yet to glide there.
    joins_for: u32,
    geometric: bool,
    /// Its position under all snapshots.
    pub position: f32,
}

impl Knob {
    pub fn new(setting: &EffectSetting, position: f32, drive: Option<Drive>) -> Self {
        Self {
            key: NameHash::default(),
            declared: position,
            base: Ramp::at(position),
            drive,
            is_driven: true,
            gate: Gate::default(),
            joins_for: 0,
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
        if self.declared == old.declared && self.drive == old.drive {
            self.is_driven = old.is_driven;
            self.gate = old.gate;
        } else if self.drive.is_none() {
            self.base.go(self.declared, ticks);
        } else {
            self.joins_for = ticks;
        }
    }

    pub fn turn(&mut self, position: f32, ticks: u32) {
        self.is_driven = false;
        self.base.go(position, ticks);
    }

    /// Moves one quantum, without snapshots, and returns whether it has further to go.
    pub fn tick(&mut self, sources: &Sources<'_>, declick: u32) -> bool {
        let drive = self.drive.as_ref().filter(|_| self.is_driven);
        if let Some(drive) = drive
            && let Some(position) = drive.position(sources, &mut self.gate)
        {
            self.base.follow(position, if drive.is_smooth() { self.joins_for } else { declick });
        }
        self.joins_for = self.joins_for.saturating_sub(1);
        self.position = self.base.tick().to;
        self.base.is_moving() || matches!(drive, Some(Drive::Level(..) | Drive::Wave(..)))
    }

    pub fn value(&self) -> f32 {
        if self.geometric { libm::exp2f(self.position) } else { self.position }
    }
}

/// A snapshot on the audio thread.
pub(crate) struct Overlay {
    pub name: NameHash,
    pub weight: Ramp,
    /// The intensity that the game last gave it.
    pub intensity: f32,
    /// How many instances hold it fully in.
    pub holds: u32,
    pub fade_in: Seconds,
    pub fade_out: Seconds,
}

/// What one snapshot does to one knob.
pub(crate) struct Override {
    /// The snapshot's index among the overlays.
    pub overlay: usize,
    pub knob: usize,
    pub position: f32,
}

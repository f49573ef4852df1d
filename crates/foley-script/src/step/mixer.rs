//! Buses and snapshots.

use foley_core::{
    Gain, Refusal, Seconds,
    definition::{Bus, BusOverride},
};
use foley_engine::Engine;
use foley_json::internal::Form;
use foley_mixer::BusChange;

use super::{Family, instance::StopFade};
use crate::{bindings::Bindings, names::NameCheck};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum MixerStep {
    /// Fades this snapshot in.
    Snapshot(String, SnapshotOptions),
    /// Fades this snapshot out.
    Release(String, SnapshotFade),
    /// Adds this bus.
    AddBus(Bus),
    /// Removes this bus, and all under it.
    RemoveBus(String),
    /// Stops every instance on this bus and under it.
    StopAll(String, StopFade),
    /// Changes this bus.
    Bus(String, BusValues),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct SnapshotOptions {
    /// How far it is faded in.
    #[form(default = 1.0, min = 0, max = 1)]
    intensity: f32,
    #[form(flat)]
    timing: SnapshotFade,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct SnapshotFade {
    /// How long it takes; else as the snapshot says.
    fade: Option<Seconds>,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct BusValues {
    #[form(flat)]
    values: BusOverride,
    /// The player's own volume for it.
    player_volume: Option<Gain>,
    /// Whether it is muted.
    mute: Option<bool>,
    /// Whether it is soloed.
    solo: Option<bool>,
    /// Whether its instances hold their place.
    paused: Option<bool>,
    /// How long its fader, pitch, sends and effects take to move, and its instances to pause or go on.
    fade: Seconds,
}

impl BusValues {
    fn changes(&self) -> impl Iterator<Item = BusChange<'_>> {
        let (BusOverride { volume, pitch, sends, effects, .. }, ramp) = (&self.values, self.fade);
        let single = [
            volume.map(|volume| BusChange::Volume(volume, ramp)),
            pitch.map(|pitch| BusChange::Pitch(pitch, ramp)),
            self.player_volume.map(BusChange::PlayerVolume),
            self.mute.map(BusChange::Mute),
            self.solo.map(BusChange::Solo),
            self.paused.map(|is_paused| BusChange::FadedPause(is_paused, ramp)),
        ];
        let sends = sends.iter().map(move |(to, gain)| BusChange::Send(to, *gain, ramp));
        let effects = effects.iter().flat_map(move |(effect, settings)| {
            settings.iter().map(move |(key, value)| BusChange::Effect(effect, key, *value, ramp))
        });
        single.into_iter().flatten().chain(sends).chain(effects)
    }
}

impl Family for MixerStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Snapshot(name, _) => names.snapshot("snapshot", name),
            Self::Release(name, _) => names.snapshot("release", name),
            Self::AddBus(bus) => _ = names.buses.insert(bus.name.clone()),
            Self::RemoveBus(name) => names.bus("removeBus", name),
            Self::StopAll(name, _) => names.bus("stopAll", name),
            Self::Bus(name, _) => names.bus("bus", name),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Snapshot(name, SnapshotOptions { intensity, timing }) => {
                engine.set_snapshot(name, *intensity, timing.fade)
            }
            Self::Release(name, SnapshotFade { fade }) => engine.set_snapshot(name, 0.0, *fade),
            Self::AddBus(bus) => {
                for mut problem in engine.add_bus(bus).unwrap_or_else(|errors| errors) {
                    problem.place.insert_str(0, "addBus.");
                    bindings.problems.push(problem);
                }
                Ok(())
            }
            Self::RemoveBus(name) => engine.remove_bus(name),
            Self::StopAll(name, StopFade { fade }) => engine.stop_bus(name, *fade),
            Self::Bus(name, values) => {
                values.changes().try_for_each(|change| engine.change_bus(name, change))
            }
        }
    }
}

//! Controlling the mixer.

use foley_core::{
    BusId, Frame, Name, Problems, Refusal, Seconds,
    definition::{Bus, Fade},
};
use foley_mixer::{BusChange, Meter};
use serde_json::{Value, json};

use super::instances::usable;
use crate::{
    Engine,
    link::Action,
    recording::{BusStep, Step},
    trace::short,
};

fn describe(change: BusChange<'_>) -> Value {
    match change {
        BusChange::Volume(volume, ramp) => json!({ "volume": short(volume.0), "fade": ramp.0 }),
        BusChange::PlayerVolume(volume) => json!({ "playerVolume": short(volume.0) }),
        BusChange::Mute(is_muted) => json!({ "mute": is_muted }),
        BusChange::Solo(is_soloed) => json!({ "solo": is_soloed }),
        BusChange::Pause(is_paused) => json!({ "paused": is_paused }),
        BusChange::Send(to, gain, ramp) => {
            json!({ "sends": { to: short(gain.0) }, "fade": ramp.0 })
        }
        BusChange::Effect(effect, key, value, ramp) => {
            json!({ "effects": { effect: { key: short(value) } }, "fade": ramp.0 })
        }
        _ => json!({}),
    }
}

impl super::Stage {
    pub(crate) fn remove_bus(
        &mut self,
        name: Name<'_>,
    ) -> Result<foley_mixer::MixerCommand, Refusal> {
        let command =
            self.mixer.remove_bus(self.mixer.bus(name.hash()).ok_or(Refusal::UnknownName)?)?;
        self.catalog.buses = self.mixer.bus_names().map(str::to_owned).collect();
        Ok(command)
    }
}

impl Engine {
    fn bus(&self, name: Name<'_>) -> Result<BusId, Refusal> {
        self.stage.mixer.bus(name.hash()).ok_or(Refusal::UnknownName)
    }

    /// The names of all buses, the master first.
    pub fn buses(&self) -> impl Iterator<Item = &str> {
        self.stage.mixer.bus_names()
    }

    /// Changes a bus's volume, player's volume, mute, solo, pause, a send or an effect.
    pub fn change_bus<'a>(
        &mut self,
        bus: impl Into<Name<'a>>,
        change: BusChange<'_>,
    ) -> Result<(), Refusal> {
        let name = bus.into();
        let action =
            self.bus(name).and_then(|bus| self.stage.mixer.change(bus, change)).map(Action::Mixer);
        self.stage.link.describe(|| {
            BusStep::of(change)
                .map_or(Step::Running(true), |step| Step::ChangeBus(name.text().to_owned(), step))
        });
        self.stage.command("bus", action, || {
            let mut details = describe(change);
            details["bus"] = json!(name.text());
            details
        })
    }

    /// Stops every instance on a bus and under it, over `fade` or with their own fade-outs.
    pub fn stop_bus<'a>(
        &mut self,
        bus: impl Into<Name<'a>>,
        fade: Option<Fade>,
    ) -> Result<(), Refusal> {
        let (name, fade) = (bus.into(), usable(fade));
        let action = self.bus(name).map(|bus| Action::StopBus(bus, fade));
        self.stage.link.describe(|| Step::StopBus(name.text().to_owned(), fade.map(Into::into)));
        self.stage.command(
            "stopAll",
            action,
            || json!({ "bus": name.text(), "fade": fade.map(|fade| fade.time.0) }),
        )
    }

    /// A bus's level after its fader.
    pub fn meter<'a>(&self, bus: impl Into<Name<'a>>) -> Option<Meter> {
        self.stage.mixer.meter(self.bus(bus.into()).ok()?)
    }

    /// Adds a bus at once, even inside [`at`](Self::at), and returns its warnings. Later plays of events
    /// that name it go through it.
    pub fn add_bus(&mut self, bus: &Bus) -> Result<Problems, Problems> {
        let added = self.stage.mixer.add_bus(bus);
        let refusal = added.value.is_none().then_some(Refusal::BadDefinition);
        self.stage.trace.add(self.now(), "addBus", refusal, || json!({ "bus": bus.name }));
        let Some(command) = added.value else { return Err(added.problems) };
        self.at(Frame(0), |engine| {
            engine.stage.link.describe(|| Step::MakeBus(foley_core::json::Form::write(bus)));
            engine.stage.insist(Action::Mixer(command))
        });
        self.stage.catalog.buses.push(bus.name.clone());
        Ok(added.problems)
    }

    /// Removes a bus and all under it. Their instances stop, and their tails fade, in a few milliseconds.
    pub fn remove_bus<'a>(&mut self, bus: impl Into<Name<'a>>) -> Result<(), Refusal> {
        let name = bus.into();
        let bus = self
            .bus(name)
            .and_then(|bus| (bus != BusId::MASTER).then_some(bus).ok_or(Refusal::BadDefinition));
        self.stage.trace.add(self.now(), "removeBus", bus.err(), || json!({ "bus": name.text() }));
        let (bus, cut) = (bus?, Fade::from(Seconds(0.0)));
        self.stage.link.describe(|| Step::StopBus(name.text().to_owned(), Some(cut.into())));
        self.stage.insist(Action::StopBus(bus, Some(cut)));
        let removal = self.stage.remove_bus(name)?;
        self.stage.link.describe(|| Step::DropBus(name.text().to_owned()));
        self.stage.insist(Action::Mixer(removal));
        Ok(())
    }

    /// Fades a snapshot fully in, over its own fade.
    pub fn start_snapshot<'a>(&mut self, name: impl Into<Name<'a>>) -> Result<(), Refusal> {
        self.set_snapshot(name, 1.0, None)
    }

    /// Fades a snapshot out, over its own fade. What was under it comes back.
    pub fn release_snapshot<'a>(&mut self, name: impl Into<Name<'a>>) -> Result<(), Refusal> {
        self.set_snapshot(name, 0.0, None)
    }

    /// Fades a snapshot to an `intensity` from 0 to 1, over `fade` or its own.
    pub fn set_snapshot<'a>(
        &mut self,
        name: impl Into<Name<'a>>,
        intensity: f32,
        fade: Option<Seconds>,
    ) -> Result<(), Refusal> {
        let name = name.into();
        let action = self.stage.mixer.snapshot(name, intensity, fade).map(Action::Mixer);
        self.stage.link.describe(|| {
            Step::SetSnapshot(name.text().to_owned(), intensity, fade.map(|fade| fade.0))
        });
        self.stage.command("snapshot", action, || {
            json!({ "snapshot": name.text(), "intensity": short(intensity), "fade": fade.map(|fade| fade.0) })
        })
    }
}

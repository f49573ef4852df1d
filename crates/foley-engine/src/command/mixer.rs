//! Buses and snapshots.

use foley_core::{
    BusId, Frame, Name, Problems, Refusal, Seconds,
    definition::{Bus, Fade, FadeCurve, Settings},
    json::Parsed,
};
use foley_mixer::{
    BusChange, Meter,
    internal::{BusPlace, BusSetting, MixerControlExt},
};
use serde_json::{Value, json};

use super::{Checked, Failure, instance::usable};
use crate::{
    Engine,
    link::{Action, MixerReload},
    renderer::Parameters,
    state::Core,
    trace::{Line, short},
};

#[derive(Clone, Copy)]
pub(crate) enum MixerCommand<'a> {
    Change(Name<'a>, BusChange<'a>),
    /// Stops every instance on a bus and under it.
    Stop(Name<'a>, Option<Fade>),
    Snapshot {
        name: Name<'a>,
        intensity: f32,
        fade: Option<Seconds>,
    },
    Add(&'a Bus),
    /// It is a `Cut` and then a `Drop`, which a recording has as two steps.
    Remove(Name<'a>),
    /// Stops every instance on a bus that is being removed.
    Cut(Name<'a>),
    /// Takes away a bus whose instances have been stopped.
    Drop(Name<'a>),
    /// Has a room's reverb heard from there.
    Place(BusId, BusPlace),
    /// Puts the mixer and the parameters of edited settings in place, with the project's impulse responses as they now
    /// are. The flag says that the head is another.
    Reload(&'a Settings, bool),
}

impl MixerCommand<'_> {
    /// The fade of a [`Cut`](Self::Cut), which the audio thread stretches so that it does not click.
    pub const CUT: Fade = Fade::new(Seconds(0.0), FadeCurve::Linear);

    pub(super) fn check(self, core: &mut Core, line: &mut Line) -> Result<Checked, Failure> {
        Ok(match self {
            Self::Change(name, change) => {
                line.describe("bus", || describe(change.into()));
                line.add(|| json!({ "bus": name.text() }));
                Checked::Change(Action::Mixer(core.mixer.change(core.bus(name)?, change)?))
            }
            Self::Stop(name, fade) => {
                let fade = usable(fade);
                line.describe(
                    "stopAll",
                    || json!({ "bus": name.text(), "fade": fade.map(|it| it.time.0) }),
                );
                Checked::Stop(Action::StopBus(core.bus(name)?, fade))
            }
            Self::Snapshot { name, intensity, fade } => {
                line.describe("snapshot", || {
                    json!({ "snapshot": name.text(), "intensity": short(intensity), "fade": fade.map(|it| it.0) })
                });
                Checked::Change(Action::Mixer(core.mixer.snapshot(name, intensity, fade)?))
            }
            Self::Add(bus) => {
                line.describe_first("addBus", || json!({ "bus": bus.name }));
                let Parsed { value, problems, .. } =
                    core.mixer.add_bus_with_sounds(bus, &mut core.catalog.project.sounds);
                let Some(added) = value else { return Err(problems.into()) };
                core.list_buses();
                core.follow_anchors();
                Checked::Rewire {
                    action: Action::Mixer(added),
                    frame: Frame(0),
                    warnings: problems,
                }
            }
            Self::Remove(name) => {
                line.describe_first("removeBus", || json!({ "bus": name.text() }));
                if core.bus(name)? == BusId::MASTER {
                    return Err(Refusal::BadDefinition.into());
                }
                core.execute(Self::Cut(name).into(), None)?;
                Checked::Done(core.execute(Self::Drop(name).into(), None)?)
            }
            Self::Cut(name) => Checked::Stop(Action::StopBus(core.bus(name)?, Some(Self::CUT))),
            Self::Drop(name) => {
                let action = Action::Mixer(core.mixer.remove_bus(core.bus(name)?)?);
                core.list_buses();
                Checked::Rewire { action, frame: core.scheduled, warnings: Problems::default() }
            }
            Self::Place(bus, place) => {
                Checked::Change(Action::Mixer(core.mixer.place(bus, place)?))
            }
            Self::Reload(settings, has_new_head) => {
                let Parsed { value, problems, .. } =
                    core.mixer.replan(settings, &mut core.catalog.project.sounds);
                let Some((mixer, buses, is_rewired)) = value else { return Err(problems.into()) };
                core.mixer = mixer;
                core.list_buses();
                let parameters = Parameters::new(&settings.parameters, core.rate);
                let head = core
                    .heads
                    .for_listening(core.heads.listening, core.rate)
                    .filter(|_| has_new_head);
                let is_rewired = is_rewired || head.is_some();
                let reload =
                    MixerReload { buses, parameters, space: settings.space, head, is_rewired };
                Checked::Reload(Box::new(reload), problems)
            }
        })
    }
}

fn describe(setting: BusSetting<'_>) -> Value {
    match setting {
        BusSetting::Volume(volume, ramp) => json!({ "volume": short(volume.0), "fade": ramp.0 }),
        BusSetting::Pitch(pitch, ramp) => json!({ "pitch": short(pitch.0), "fade": ramp.0 }),
        BusSetting::PlayerVolume(volume) => json!({ "playerVolume": short(volume.0) }),
        BusSetting::Mute(is_muted) => json!({ "mute": is_muted }),
        BusSetting::Solo(is_soloed) => json!({ "solo": is_soloed }),
        BusSetting::Pause(is_paused, fade) => {
            json!({ "paused": is_paused, "fade": (fade.0 != 0.0).then_some(fade.0) })
        }
        BusSetting::Send { to, gain, ramp } => {
            json!({ "sends": { to: short(gain.0) }, "fade": ramp.0 })
        }
        BusSetting::Effect { effect, key, value, ramp } => {
            json!({ "effects": { effect: { key: short(value) } }, "fade": ramp.0 })
        }
    }
}

impl Core {
    pub fn bus(&self, name: Name<'_>) -> Result<BusId, Refusal> {
        self.mixer.bus(name.hash()).ok_or(Refusal::UnknownName)
    }

    /// Tells the catalog which buses there are, so that it warns only of those that are missing.
    fn list_buses(&mut self) {
        self.catalog.buses = self.mixer.bus_names().map(str::to_owned).collect();
        self.rooms.buses_changed();
    }
}

impl Engine {
    /// The names of all buses, the master first.
    pub fn buses(&self) -> impl Iterator<Item = &str> {
        self.core.mixer.bus_names()
    }

    /// Changes a bus's volume, pitch, player's volume, mute, solo, pause, a send or an effect.
    pub fn change_bus<'a>(
        &mut self,
        bus: impl Into<Name<'a>>,
        change: BusChange<'_>,
    ) -> Result<(), Refusal> {
        self.run(MixerCommand::Change(bus.into(), change))
    }

    /// Stops every instance on a bus and under it, over `fade` or with their own fade-outs.
    pub fn stop_bus<'a>(
        &mut self,
        bus: impl Into<Name<'a>>,
        fade: Option<Fade>,
    ) -> Result<(), Refusal> {
        self.run(MixerCommand::Stop(bus.into(), fade))
    }

    /// A bus's level after its fader.
    pub fn meter<'a>(&self, bus: impl Into<Name<'a>>) -> Option<Meter> {
        self.core.mixer.meter(self.core.bus(bus.into()).ok()?)
    }

    /// Adds a bus at once, even inside [`at`](Self::at), and returns its warnings. Later plays of events
    /// that name it go through it.
    pub fn add_bus(&mut self, bus: &Bus) -> Result<Problems, Problems> {
        self.run(MixerCommand::Add(bus))
    }

    /// Removes a bus and all under it. Their instances stop, and their tails fade, in a few milliseconds.
    pub fn remove_bus<'a>(&mut self, bus: impl Into<Name<'a>>) -> Result<(), Refusal> {
        self.run(MixerCommand::Remove(bus.into()))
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
        self.run(MixerCommand::Snapshot { name: name.into(), intensity, fade })
    }
}

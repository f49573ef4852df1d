//! Changing and stopping one instance.

use foley_core::{
    Gain, InstanceId, Name, Pitch, Position, Refusal, Seconds, Unit,
    definition::{Fade, Fraction, ParameterValue},
};
use foley_voice::{Change, InstanceStatus, internal::Surrounding};
use serde_json::json;

use super::{Checked, ParameterSetting};
use crate::{
    Engine,
    catalog::Catalog,
    link::Action,
    state::Core,
    trace::{Line, short},
};

#[derive(Clone, Copy)]
pub(crate) struct InstanceCommand<'a> {
    pub id: InstanceId,
    pub change: InstanceChange<'a>,
    pub cause: Cause,
}

/// Each `Seconds` after another value is a ramp.
#[derive(Clone, Copy)]
pub(crate) enum InstanceChange<'a> {
    /// Over this fade, or with its clips' own.
    Stop(Option<Fade>),
    Finish,
    Pause(Seconds),
    Resume(Seconds),
    Seek(Seconds),
    Volume(Gain, Seconds),
    Pitch(Pitch, Seconds),
    Position(Position),
    Direction(Position),
    Occlusion(f32, Seconds),
    Parameter(ParameterSetting<'a>),
    Stinger(Name<'a>),
    Surrounding(Surrounding),
}

/// Why an instance is being changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The game or a client asked for it.
    Caller,
    /// Its anchor has moved, and it goes on following that.
    Anchor,
    /// It is being swapped for its edited version, so to the game it plays on.
    Reload,
}

/// A stop is never refused, so one with a fade that makes no sense goes without.
pub(crate) fn usable(fade: Option<Fade>) -> Option<Fade> {
    fade.filter(|fade| fade.time.is_valid())
}

pub(super) fn is_valid(change: Surrounding) -> bool {
    match change {
        Surrounding::Width(width) => Fraction(width).is_valid(),
        Surrounding::Obstruction(amount, ramp) => Fraction(amount).is_valid() && ramp.is_valid(),
        Surrounding::Route(route) => {
            route.path.is_valid() && route.reverb.is_none_or(|(_, level)| Gain(level).is_valid())
        }
    }
}

impl<'a> InstanceChange<'a> {
    /// The command that a caller makes this change with.
    pub fn of(self, id: InstanceId) -> InstanceCommand<'a> {
        InstanceCommand { id, change: self, cause: Cause::Caller }
    }

    pub fn checked(self, catalog: &Catalog) -> Result<Change, Refusal> {
        let valid = |is_valid: bool| is_valid.then_some(()).ok_or(Refusal::InvalidNumber);
        Ok(match self {
            Self::Stop(fade) => Change::Stop(usable(fade)),
            Self::Finish => Change::Finish,
            Self::Stinger(name) => Change::Stinger(name.hash()),
            Self::Pause(ramp) => Change::Pause(ramp.checked()?),
            Self::Resume(ramp) => Change::Resume(ramp.checked()?),
            Self::Seek(time) => Change::Seek(time.checked()?),
            Self::Volume(volume, ramp) => Change::Volume(volume.checked()?, ramp.checked()?),
            Self::Pitch(pitch, ramp) => Change::Pitch(pitch.checked()?, ramp.checked()?),
            Self::Position(position) => Change::Position(position.checked()?),
            Self::Direction(direction) => {
                valid(direction.is_direction())?;
                Change::Direction(direction)
            }
            Self::Occlusion(amount, ramp) => {
                valid((0.0..=1.0).contains(&amount))?;
                Change::Occlusion(amount, ramp.checked()?)
            }
            Self::Surrounding(change) => {
                valid(is_valid(change))?;
                Change::Surrounding(change)
            }
            Self::Parameter(setting) => {
                let (id, number) = setting.resolve(catalog)?;
                Change::Parameter(id, number)
            }
        })
    }

    fn describe(self, catalog: &Catalog, line: &mut Line) {
        match self {
            Self::Stop(fade) => {
                line.describe("stop", || json!({ "fade": usable(fade).map(|it| it.time.0) }))
            }
            Self::Finish => line.describe("finish", || json!({})),
            Self::Stinger(name) => line.describe("stinger", || json!({ "name": name.text() })),
            Self::Pause(ramp) => line.describe("pause", || json!({ "fade": ramp.0 })),
            Self::Resume(ramp) => line.describe("resume", || json!({ "fade": ramp.0 })),
            Self::Seek(time) => line.describe("seek", || json!({ "to": time.0 })),
            Self::Volume(volume, ramp) => {
                line.describe("volume", || json!({ "volume": short(volume.0), "fade": ramp.0 }))
            }
            Self::Pitch(pitch, ramp) => {
                line.describe("pitch", || json!({ "pitch": short(pitch.0), "fade": ramp.0 }))
            }
            Self::Position(position) => {
                line.describe("position", || json!({ "position": position.0 }))
            }
            Self::Direction(direction) => {
                line.describe("direction", || json!({ "direction": direction.0 }))
            }
            Self::Occlusion(amount, ramp) => {
                line.describe("occlusion", || json!({ "occlusion": short(amount), "fade": ramp.0 }))
            }
            Self::Surrounding(Surrounding::Obstruction(amount, ramp)) => line.describe(
                "obstruction",
                || json!({ "obstruction": short(amount), "fade": ramp.0 }),
            ),
            Self::Surrounding(Surrounding::Width(width)) => {
                line.describe("width", || json!({ "width": short(width) }))
            }
            // The rooms trace a path themselves, with its names.
            Self::Surrounding(Surrounding::Route(_)) => {}
            Self::Parameter(setting) => setting.describe(catalog, line),
        }
    }
}

impl InstanceCommand<'_> {
    pub(super) fn check(self, core: &Core, line: &mut Line) -> Result<Checked, Refusal> {
        let is_stop = matches!(self.change, InstanceChange::Stop(_) | InstanceChange::Finish);
        self.change.describe(&core.catalog, line);
        if self.cause == Cause::Reload {
            // The fade is the engine's own, and would look like one that the game had asked for.
            line.add(|| json!({ "fade": null, "by": is_stop.then_some("reload") }));
        }
        let record = core.instances.get(self.id)?;
        line.add(|| json!({ "instance": record.serial }));
        if let InstanceChange::Stinger(name) = self.change
            && !record.graph.stingers.iter().any(|known| **known == *name.text())
        {
            return Err(Refusal::UnknownName);
        }
        let action = match self.change.checked(&core.catalog)? {
            Change::Stop(fade) if self.cause == Cause::Reload => Action::StopForSwap(self.id, fade),
            change => Action::Instance(self.id, change),
        };
        Ok(if is_stop { Checked::Stop(action) } else { Checked::Change(action) })
    }
}

/// Each `ramp` is stretched to a few milliseconds if it is shorter, so that nothing clicks.
impl Engine {
    /// Stops an instance with its clips' own fade-outs. A stop is never lost.
    pub fn stop(&mut self, instance: InstanceId) {
        self.tell(InstanceChange::Stop(None).of(instance));
    }

    /// Stops an instance over `fade`, which may be a bare time, in place of its own fade-outs.
    pub fn fade_out(&mut self, instance: InstanceId, fade: impl Into<Fade>) {
        self.tell(InstanceChange::Stop(Some(fade.into())).of(instance));
    }

    /// Lets an instance come to its own end. A loop completes its pass and plays on to the end of its file, a
    /// repeat starts no more, and a sequence goes on to what follows them. It is never lost.
    pub fn finish(&mut self, instance: InstanceId) {
        self.tell(InstanceChange::Finish.of(instance));
    }

    /// Fades an instance out, and then holds its playhead.
    pub fn pause(&mut self, instance: InstanceId, ramp: Seconds) -> Result<(), Refusal> {
        self.run(InstanceChange::Pause(ramp).of(instance))
    }

    /// Lets a paused instance go on, fading it in.
    pub fn resume(&mut self, instance: InstanceId, ramp: Seconds) -> Result<(), Refusal> {
        self.run(InstanceChange::Resume(ramp).of(instance))
    }

    /// Cross-fades an instance to exactly where it would be `time` after its start, at pitch 1.
    pub fn seek(&mut self, instance: InstanceId, time: Seconds) -> Result<(), Refusal> {
        self.run(InstanceChange::Seek(time).of(instance))
    }

    /// Moves an instance's volume.
    pub fn set_volume(
        &mut self,
        instance: InstanceId,
        volume: Gain,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Volume(volume, ramp).of(instance))
    }

    /// Moves an instance's pitch. Its tempo, rests and waits follow.
    pub fn set_pitch(
        &mut self,
        instance: InstanceId,
        pitch: Pitch,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Pitch(pitch, ramp).of(instance))
    }

    /// Moves an instance. It no longer follows its parent.
    pub fn set_position(
        &mut self,
        instance: InstanceId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Position(position.into()).of(instance))
    }

    /// Turns the cone of an instance's event.
    pub fn set_direction(
        &mut self,
        instance: InstanceId,
        direction: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Direction(direction.into()).of(instance))
    }

    /// Moves an instance's occlusion, from 0 for clear to 1 for behind a wall. It gets quieter and duller.
    pub fn set_occlusion(
        &mut self,
        instance: InstanceId,
        amount: f32,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Occlusion(amount, ramp).of(instance))
    }

    /// Moves an instance's obstruction, from 0 for clear to 1 for behind a pillar. Its direct sound gets quieter and
    /// duller, and its sends stay as they are.
    pub fn set_obstruction(
        &mut self,
        instance: InstanceId,
        amount: f32,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Surrounding(Surrounding::Obstruction(amount, ramp)).of(instance))
    }

    /// Gives one instance a value of its own for a parameter.
    pub fn set_instance_parameter<'a>(
        &mut self,
        instance: InstanceId,
        name: &str,
        value: impl Into<ParameterValue<'a>>,
    ) -> Result<(), Refusal> {
        self.run(
            InstanceChange::Parameter(ParameterSetting::Named(name, &value.into())).of(instance),
        )
    }

    /// Has an instance's music play the stinger of this name, on its next point.
    pub fn stinger<'a>(
        &mut self,
        instance: InstanceId,
        name: impl Into<Name<'a>>,
    ) -> Result<(), Refusal> {
        self.run(InstanceChange::Stinger(name.into()).of(instance))
    }

    /// Whether an instance has yet to end, as of the last [`update`](Self::update).
    pub fn is_alive(&self, instance: InstanceId) -> bool {
        self.core.instances.get(instance).is_ok()
    }

    /// An instance's position and state; `None` once it has ended.
    pub fn status(&self, instance: InstanceId) -> Option<InstanceStatus> {
        self.core.instances.get(instance).ok()?;
        Some(self.core.status(instance).unwrap_or_default())
    }
}

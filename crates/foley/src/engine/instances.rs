//! Controlling instances.

use foley_core::{Gain, InstanceId, Pitch, Refusal, Seconds, Unit, definition::Fade};
use foley_voice::{Change, InstanceStatus};
use serde_json::json;

use super::stage::{Stage, instance_id};
use crate::{Engine, trace::short};

/// A stop is never refused, so one with a fade that makes no sense goes without.
pub(super) fn usable(fade: Option<Fade>) -> Option<Fade> {
    fade.filter(|fade| fade.time.is_valid())
}

impl Stage {
    pub(super) fn set_volume(
        &mut self,
        id: InstanceId,
        volume: Gain,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        let change = volume.checked().and(ramp.checked()).map(|ramp| Change::Volume(volume, ramp));
        self.change("volume", id, change, || json!({ "volume": short(volume.0), "fade": ramp.0 }))
    }

    pub(super) fn stop(&mut self, id: InstanceId, fade: Option<Fade>) {
        self.leave_bucket(id);
        let fade = usable(fade);
        let _ = self.change(
            "stop",
            id,
            Ok(Change::Stop(fade)),
            || json!({ "fade": fade.map(|fade| fade.time.0) }),
        );
    }
}

/// Each `ramp` is stretched to a few milliseconds if it is shorter, so that nothing clicks.
impl Engine {
    /// Stops an instance with its clips' own fade-outs. A stop is never lost.
    pub fn stop(&mut self, instance: InstanceId) {
        self.stop_instance(instance, None);
    }

    /// Stops an instance over `fade`, which may be a bare time, in place of its own fade-outs.
    pub fn fade_out(&mut self, instance: InstanceId, fade: impl Into<Fade>) {
        self.stop_instance(instance, Some(fade.into()));
    }

    pub(crate) fn stop_instance(&mut self, instance: InstanceId, fade: Option<Fade>) {
        let rig = self.stage.record(instance).ok().and_then(|record| record.rig());
        if let Some(state) = rig.and_then(|rig| self.rigs.get_mut(rig.0)) {
            state.rig.forget_loop(instance);
        }
        self.stage.stop(instance, fade);
    }

    /// Fades an instance out, and then holds its playhead.
    pub fn pause(&mut self, instance: InstanceId, ramp: Seconds) -> Result<(), Refusal> {
        self.stage.change(
            "pause",
            instance,
            ramp.checked().map(Change::Pause),
            || json!({ "fade": ramp.0 }),
        )
    }

    /// Lets a paused instance go on, fading it in.
    pub fn resume(&mut self, instance: InstanceId, ramp: Seconds) -> Result<(), Refusal> {
        self.stage.change(
            "resume",
            instance,
            ramp.checked().map(Change::Resume),
            || json!({ "fade": ramp.0 }),
        )
    }

    /// Cross-fades an instance to exactly where it would be `time` after its start, at pitch 1.
    pub fn seek(&mut self, instance: InstanceId, time: Seconds) -> Result<(), Refusal> {
        self.stage.change(
            "seek",
            instance,
            time.checked().map(Change::Seek),
            || json!({ "to": time.0 }),
        )
    }

    /// Moves an instance's volume.
    pub fn set_volume(
        &mut self,
        instance: InstanceId,
        volume: Gain,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        self.stage.set_volume(instance, volume, ramp)
    }

    /// Moves an instance's pitch. Its tempo, rests and waits follow.
    pub fn set_pitch(
        &mut self,
        instance: InstanceId,
        pitch: Pitch,
        ramp: Seconds,
    ) -> Result<(), Refusal> {
        let change = pitch.checked().and(ramp.checked()).map(|ramp| Change::Pitch(pitch, ramp));
        self.stage.change(
            "pitch",
            instance,
            change,
            || json!({ "pitch": short(pitch.0), "fade": ramp.0 }),
        )
    }

    /// Whether an instance has yet to end, as of the last [`update`](Self::update).
    pub fn is_alive(&self, instance: InstanceId) -> bool {
        self.stage.record(instance).is_ok()
    }

    /// An instance's position and state; `None` once it has ended.
    pub fn status(&self, instance: InstanceId) -> Option<InstanceStatus> {
        self.stage.record(instance).ok()?;
        Some(self.stage.board.status(instance, self.stage.rendered()).unwrap_or_default())
    }

    /// Whether some instance will go on for ever if left alone.
    pub(crate) fn is_endless(&self) -> bool {
        self.stage.records.keys().map(instance_id).any(|id| {
            self.stage.is_endless(id) || self.status(id).is_some_and(|status| status.is_paused)
        })
    }
}

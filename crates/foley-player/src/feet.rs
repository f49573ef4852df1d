//! Steps, jumps and landings.

use foley_core::{Gain, InstanceId, Lifeline, Name, Post, Refusal, Request, Seconds, State};

use crate::{Locomotion, Player, Posture, ids};

/// Short text that needs no allocation. What does not fit is left out whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    bytes: [u8; 96],
    len: usize,
}

impl Default for Label {
    fn default() -> Self {
        Self { bytes: [0; 96], len: 0 }
    }
}

impl Label {
    fn of(parts: &[&str]) -> Self {
        let mut label = Self::default();
        if parts.iter().map(|part| part.len()).sum::<usize>() <= label.bytes.len() {
            for part in parts {
                label.bytes[label.len..][..part.len()].copy_from_slice(part.as_bytes());
                label.len += part.len();
            }
        }
        label
    }

    pub fn name(&self) -> Option<Name<'_>> {
        std::str::from_utf8(&self.bytes[..self.len])
            .ok()
            .filter(|text| !text.is_empty())
            .map(Name::new)
    }
}

impl Player {
    /// Says what the player stands on, for loops and for steps that do not say.
    pub fn set_surface(&mut self, surface: Option<Name<'_>>) {
        self.surface = Label::of(&[surface.map_or("", Name::text)]);
    }

    /// `rig`, for a footstep router or any other poster. What is posted through it gets the player's
    /// state; a step also gets its gait and surface in its id, and a landing its volume.
    pub fn through<'a, P: Post>(&'a mut self, rig: &'a mut P) -> impl Post + use<'a, P> {
        Through { player: self, rig }
    }

    pub(crate) fn post(
        &mut self,
        request: Request<'_>,
        rig: &mut impl Post,
    ) -> Result<InstanceId, Refusal> {
        // A copy, so that it can hold text that lives no longer than this call.
        let mut request = request;
        if self.is_dead {
            return Err(Refusal::Disabled);
        }
        let is_step = request.event == ids::FOOTSTEP;
        request.state = request.state.or(Some(self.state(rig.state())));
        if !is_step && ![ids::JUMP, ids::LAND].contains(&request.event) {
            return rig.post(request);
        } else if request.event == ids::LAND {
            request.volume.0 *= self.landing_volume().0;
        }
        if request.surface.is_some() {
            self.set_surface(request.surface);
        }
        request.surface = request.surface.or(self.surface.name());
        let gait = self.gait();
        let narrowest = request
            .surface
            .map(|surface| Label::of(&[gait.text(), ".", surface.text()]))
            .unwrap_or_default();
        if is_step {
            request.event = narrowest.name().unwrap_or(gait);
        }
        rig.post(request)
    }

    fn gait(&self) -> Name<'static> {
        match (self.movement.posture, self.movement.locomotion) {
            (Posture::Crouched | Posture::Prone, _) => ids::FOOTSTEP_CROUCH,
            (_, Locomotion::Running | Locomotion::Sprinting | Locomotion::WallRunning) => {
                ids::FOOTSTEP_RUN
            }
            _ => ids::FOOTSTEP_WALK,
        }
    }

    /// A landing whose speed is not known is at full volume.
    fn landing_volume(&self) -> Gain {
        let (soft, hard, least) = (
            self.tuning.soft_landing_speed,
            self.tuning.hard_landing_speed,
            self.tuning.soft_landing_volume.0,
        );
        let along = self.fall_speed.map(|speed| ((speed - soft) / (hard - soft)).clamp(0.0, 1.0));
        Gain(least + (1.0 - least) * along.filter(|along| !along.is_nan()).unwrap_or(1.0))
    }
}

struct Through<'a, P> {
    player: &'a mut Player,
    rig: &'a mut P,
}

impl<P: Post> Post for Through<'_, P> {
    fn post(&mut self, mut request: Request<'_>) -> Result<InstanceId, Refusal> {
        // The binder knows more of the state than a router does.
        request.state = None;
        self.player.post(request, self.rig)
    }

    /// Loops that the binder does not keep would outlive a death.
    fn start_loop(&mut self, _: Request<'_>) -> Result<InstanceId, Refusal> {
        Err(Refusal::NotALoop)
    }

    fn stop_loop(&mut self, _: Name<'_>) -> bool {
        false
    }

    fn state(&self) -> State {
        self.player.state(self.rig.state())
    }

    fn is_alive(&self, instance: InstanceId) -> bool {
        self.rig.is_alive(instance)
    }

    fn stop(&mut self, instance: InstanceId, fade: Seconds) {
        self.rig.stop(instance, fade);
    }

    fn tie(&mut self, instance: InstanceId, lifeline: &Lifeline) {
        self.rig.tie(instance, lifeline);
    }
}

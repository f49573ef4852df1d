//! The backend that rigs, the scene, triggers and the pump see.

use foley_core::{
    Backend, Clock, Frame, Gain, InstanceId, Launch, NameHash, Outline, ParameterId, PlayableId,
    Position, Refusal, SampleRate, Seconds,
};

use super::{RigId, Stage, owner::Owner};
use crate::{Engine, Play};

/// Who started an instance, and so is told of its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Client {
    Game,
    Rig(RigId),
    Scene,
    Triggers,
    Pump,
}

pub(super) struct Host<'a> {
    stage: &'a mut Stage,
    owner: &'a mut Owner,
    client: Client,
    /// What it was last asked to start, for a rig's trace.
    pub launched: Option<Launch>,
}

impl<'a> Host<'a> {
    pub fn new(stage: &'a mut Stage, owner: &'a mut Owner, client: Client) -> Self {
        Self { stage, owner, client, launched: None }
    }
}

impl Backend for Host<'_> {
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
        self.start_with(launch, &[])
    }

    fn start_with(
        &mut self,
        launch: &Launch,
        values: &[(ParameterId, f32)],
    ) -> Result<InstanceId, Refusal> {
        self.launched = Some(*launch);
        let culls = matches!(self.client, Client::Rig(_) | Client::Pump);
        let play = Play { values, client: self.client, culls, ..Play::of(*launch) };
        match self.client {
            Client::Rig(_) => self.stage.launch(launch.playable, &play, self.owner),
            _ => self.stage.play(&play, self.owner, None),
        }
    }

    fn outline(&self, id: PlayableId) -> Result<Outline, Refusal> {
        let (graph, mut outline) = (self.stage.catalog.graph(id)?, Outline::default());
        (outline.reach, outline.is_endless) =
            (graph.attenuation.as_ref().map(|law| law.max), graph.is_endless());
        // Only a limit makes the bucket matter, and without it an edit leaves the outline as it was.
        (outline.limit, outline.bucket) =
            (graph.limit, graph.limit.map(|_| graph.bucket).unwrap_or_default());
        outline.identity = self.stage.catalog.playable(id)?.identity;
        Ok(outline)
    }

    fn places_taken(&self, bucket: NameHash) -> Option<u32> {
        self.stage.places_taken.get(&bucket).copied()
    }

    fn check_parameter(&self, parameter: ParameterId, value: f32) -> Result<(), Refusal> {
        self.stage.parameter_by_id(parameter, value).map(drop)
    }

    fn stop(&mut self, instance: InstanceId, fade: Option<Seconds>) {
        self.stage.stop(instance, fade.map(Into::into));
    }

    fn set_position(&mut self, instance: InstanceId, position: Position) -> Result<(), Refusal> {
        self.stage.set_position(instance, position)
    }

    fn set_parameter(
        &mut self,
        instance: Option<InstanceId>,
        parameter: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        self.stage.set_parameter_by_id(instance, parameter, value)
    }

    fn set_volume(&mut self, instance: InstanceId, volume: Gain, ramp: Seconds) {
        let _ = self.stage.set_volume(instance, volume, ramp);
    }

    fn set_direction(&mut self, instance: InstanceId, direction: Position) {
        let _ = self.stage.set_direction(instance, direction);
    }

    fn set_occlusion(&mut self, instance: InstanceId, amount: f32, ramp: Seconds) {
        let _ = self.stage.set_occlusion(instance, amount, ramp);
    }
}

impl Clock for Host<'_> {
    fn now(&self) -> Frame {
        self.stage.now()
    }

    fn rate(&self) -> SampleRate {
        self.stage.rate
    }
}

impl Engine {
    /// The engine as a backend, for a scene, a pump or a rig that the game keeps itself. Its instances
    /// end in [`Notice::Ended`](crate::Notice::Ended), with the ticket that they were started with.
    pub fn backend(&mut self) -> impl Backend + Clock {
        Host::new(&mut self.stage, &mut self.owner, Client::Game)
    }
}

//! The engine as its clients see it: a [`Backend`] whose calls become commands.

use foley_core::{
    Backend, Clock, Frame, Gain, InstanceId, Launch, NameHash, Outline, ParameterId, Pitch,
    PlayableId, Position, Refusal, SampleRate, Seconds, definition::Fraction,
};
use foley_voice::internal::Surrounding;

use super::Client;
use crate::{
    Engine, Play,
    command::{Command, FromReply, InstanceChange, ParameterSetting, PlayCommand, StartCommand},
    state::Core,
};

pub(crate) struct Host<'a> {
    core: &'a mut Core,
    client: Client,
    /// The values for parameters that an instance starts with, unless it is given others.
    values: &'a [(ParameterId, f32)],
    /// The volume and the pitch that it was last asked to start something with, for a rig's trace.
    pub launched: Option<(Gain, Pitch)>,
}

impl<'a> Host<'a> {
    pub fn new(core: &'a mut Core, client: Client) -> Self {
        Self { core, client, values: &[], launched: None }
    }

    pub fn with_values(self, values: &'a [(ParameterId, f32)]) -> Self {
        Self { values, ..self }
    }

    #[inline]
    fn run<'c, T: FromReply>(&mut self, command: impl Into<Command<'c>>) -> Result<T, Refusal> {
        let reply = match self.client {
            // These only pass on what the game has asked for.
            Client::Game | Client::Pump => self.core.execute_call(command.into(), None),
            Client::Rig(_) | Client::Scene | Client::Triggers | Client::Rooms => {
                self.core.execute(command.into(), None)
            }
        };
        Ok(T::from_reply(reply?)?)
    }

    fn launch(
        &mut self,
        launch: &Launch,
        values: &[(ParameterId, f32)],
        posted_with: Option<&[(ParameterId, f32)]>,
    ) -> Result<InstanceId, Refusal> {
        self.launched = Some((launch.volume, launch.pitch));
        let play = &Play::of(*launch);
        self.run(StartCommand::Play(PlayCommand {
            client: self.client,
            values,
            posted_with,
            ..PlayCommand::new(play)
        }))
    }

    fn change(&mut self, instance: InstanceId, change: InstanceChange<'_>) -> Result<(), Refusal> {
        self.run(change.of(instance))
    }
}

impl Backend for Host<'_> {
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
        self.start_with(launch, self.values)
    }

    fn start_with(
        &mut self,
        launch: &Launch,
        values: &[(ParameterId, f32)],
    ) -> Result<InstanceId, Refusal> {
        self.launch(launch, values, None)
    }

    fn start_as_posted(
        &mut self,
        launch: &Launch,
        own: &[(ParameterId, f32)],
        globals: &[(ParameterId, f32)],
    ) -> Result<InstanceId, Refusal> {
        self.launch(launch, own, Some(globals))
    }

    fn parameter(&self, id: ParameterId) -> Option<f32> {
        self.core.global_value(id)
    }

    fn outline(&self, id: PlayableId) -> Result<Outline, Refusal> {
        let (graph, mut outline) = (self.core.catalog.graph(id)?, Outline::default());
        outline.reach = graph.reach();
        outline.is_endless = graph.is_endless();
        // Only a limit makes the bucket matter, and without it an edit leaves the outline as it was.
        let limits = graph.limit.map(|limit| (graph.bucket, limit)).into_iter().chain(graph.group);
        if let Some((bucket, limit)) = limits.min_by_key(|(_, (most, _))| *most) {
            outline.limit = Some(limit);
            outline.bucket = bucket;
        }
        outline.identity = self.core.catalog.playable(id)?.identity;
        Ok(outline)
    }

    fn places_taken(&self, bucket: NameHash) -> Option<u32> {
        self.core.instances.places.taken(bucket)
    }

    fn has_stopped(&self, instance: InstanceId) -> bool {
        self.core.instances.has_stopped(instance, self.core.now())
    }

    fn check_parameter(&self, parameter: ParameterId, value: f32) -> Result<(), Refusal> {
        ParameterSetting::ById(parameter, value).resolve(&self.core.catalog).map(drop)
    }

    fn stop(&mut self, instance: InstanceId, fade: Option<Seconds>) {
        let _ = self.change(instance, InstanceChange::Stop(fade.map(Into::into)));
    }

    fn finish(&mut self, instance: InstanceId) {
        let _ = self.change(instance, InstanceChange::Finish);
    }

    fn set_position(&mut self, instance: InstanceId, position: Position) -> Result<(), Refusal> {
        self.change(instance, InstanceChange::Position(position))
    }

    fn set_parameter(
        &mut self,
        instance: Option<InstanceId>,
        parameter: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        let setting = ParameterSetting::ById(parameter, value);
        match instance {
            Some(instance) => self.change(instance, InstanceChange::Parameter(setting)),
            None => self.run(setting),
        }
    }

    fn set_volume(&mut self, instance: InstanceId, volume: Gain, ramp: Seconds) {
        let _ = self.change(instance, InstanceChange::Volume(volume, ramp));
    }

    fn set_direction(&mut self, instance: InstanceId, direction: Position) {
        let _ = self.change(instance, InstanceChange::Direction(direction));
    }

    fn set_occlusion(&mut self, instance: InstanceId, amount: f32, ramp: Seconds) {
        let _ = self.change(instance, InstanceChange::Occlusion(amount, ramp));
    }

    fn set_obstruction(&mut self, instance: InstanceId, amount: f32, ramp: Seconds) {
        let _ = self
            .change(instance, InstanceChange::Surrounding(Surrounding::Obstruction(amount, ramp)));
    }

    fn set_width(&mut self, instance: InstanceId, width: Fraction) {
        let _ = self.change(instance, InstanceChange::Surrounding(Surrounding::Width(width.0)));
    }
}

impl Clock for Host<'_> {
    fn now(&self) -> Frame {
        self.core.now()
    }

    fn rate(&self) -> SampleRate {
        self.core.rate
    }
}

impl Engine {
    /// The engine as a backend, for a scene, a pump or a rig that the game keeps itself. Its instances
    /// end in [`Notice::Ended`](crate::Notice::Ended), with the ticket that they were started with.
    pub fn backend(&mut self) -> impl Backend + Clock {
        Host::new(&mut self.core, Client::Game)
    }
}

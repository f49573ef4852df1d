//! The public methods that build commands for rigs.

use foley_core::{
    AnchorId, Clock, Frame, InstanceId, Lifeline, Name, NameHash, Position, Post, Problems,
    Refusal, Request, SampleRate, Say, Seconds, SpeechId, State, definition::ParameterValue,
};

use super::{RigChange, RigCommand};
use crate::{
    Engine, Play, RigId,
    clients::{Client, RigState},
    command::{DialogueCommand, ParameterSetting},
};

impl Engine {
    /// Adds a rig with a profile. Its random choices follow from the profile's name and from how many
    /// such rigs came before it.
    pub fn rig(&mut self, profile: &str) -> Result<RigId, Problems> {
        self.run(RigCommand::Add { name: None, profile: Some(profile), needs_profile: true })
    }

    /// Adds a rig whose random choices follow from `name`, whatever other rigs there are.
    pub fn named_rig(&mut self, name: &str, profile: &str) -> Result<RigId, Problems> {
        self.run(RigCommand::Add { name: Some(name), profile: Some(profile), needs_profile: true })
    }

    /// A rig, to steer or ask; `Stale` if it has been removed.
    pub fn rig_mut(&mut self, id: RigId) -> Result<RigMut<'_>, Refusal> {
        if let Err(refusal) = self.clients.rigs.get(id) {
            self.core.trace.refuse(self.core.now(), "rig", refusal);
            return Err(refusal);
        }
        Ok(RigMut { engine: self, id })
    }

    /// Removes a rig. Its loops stop; its one-shots ring out where it was.
    pub fn remove_rig(&mut self, id: RigId) {
        self.tell(RigCommand::Remove(id));
    }

    /// Plays what a rig's profile has for `request`. Allocates nothing.
    pub fn post<'a>(
        &mut self,
        rig: RigId,
        request: impl Into<Request<'a>>,
    ) -> Result<InstanceId, Refusal> {
        self.run(RigCommand::Change(rig, RigChange::Post(&request.into())))
    }

    /// Starts what a rig's profile has for `request`, if that is a loop and its id is not running.
    pub fn start_loop<'a>(
        &mut self,
        rig: RigId,
        request: impl Into<Request<'a>>,
    ) -> Result<InstanceId, Refusal> {
        self.run(RigCommand::Change(rig, RigChange::StartLoop(&request.into())))
    }

    /// Fades out the loop that a rig started as `event`. Returns whether it was running.
    pub fn stop_loop<'a>(&mut self, rig: RigId, event: impl Into<Name<'a>>) -> bool {
        let stopped: Result<usize, Refusal> =
            self.run(RigCommand::Change(rig, RigChange::StopLoop(event.into())));
        stopped.is_ok_and(|count| count > 0)
    }

    /// [Finishes](Self::finish) the loop that a rig started as `event`. Returns whether it was running.
    pub fn finish_loop<'a>(&mut self, rig: RigId, event: impl Into<Name<'a>>) -> bool {
        let finished: Result<usize, Refusal> =
            self.run(RigCommand::Change(rig, RigChange::FinishLoop(event.into())));
        finished.is_ok_and(|count| count > 0)
    }
}

/// One rig of an engine, borrowed. Gameplay code that only posts can take it as a [`Post`].
pub struct RigMut<'a> {
    engine: &'a mut Engine,
    id: RigId,
}

impl RigMut<'_> {
    /// Plays what its profile has for `request`. Allocates nothing.
    pub fn post<'r>(&mut self, request: impl Into<Request<'r>>) -> Result<InstanceId, Refusal> {
        self.engine.post(self.id, request)
    }

    /// Starts what its profile has for `request`, if that is a loop and its id is not running.
    pub fn start_loop<'r>(
        &mut self,
        request: impl Into<Request<'r>>,
    ) -> Result<InstanceId, Refusal> {
        self.engine.start_loop(self.id, request)
    }

    /// Fades out the loop that it started as `event`. Returns whether that was running.
    pub fn stop_loop<'r>(&mut self, event: impl Into<Name<'r>>) -> bool {
        self.engine.stop_loop(self.id, event)
    }

    /// [Finishes](Engine::finish) the loop that it started as `event`. Returns whether that was running.
    pub fn finish_loop<'r>(&mut self, event: impl Into<Name<'r>>) -> bool {
        self.engine.finish_loop(self.id, event)
    }

    /// The name of its profile. A script's rig may have none.
    pub fn profile(&self) -> Option<&str> {
        self.rig()?.profile.as_deref()
    }

    /// Sets the state of requests that bring none.
    pub fn set_state(&mut self, state: impl Into<State>) {
        self.engine.tell(self.command(RigChange::State(state.into())));
    }

    /// Moves it. Its sounds follow at the next [`update`](crate::Engine::update). It starts at the origin.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.run(self.command(RigChange::Position(position.into())))
    }

    /// Sets the anchor that its later sounds come from, such as a mouth, in place of its position.
    pub fn set_socket(&mut self, socket: Option<AnchorId>) {
        self.engine.tell(self.command(RigChange::Socket(socket)));
    }

    /// Changes its profile. Cooldowns and polyphony counts are cleared; its loops play on.
    pub fn set_profile(&mut self, profile: &str) -> Result<(), Problems> {
        self.engine.run(self.command(RigChange::Profile(profile)))
    }

    /// Disabling it stops all of its sounds that would never end, and refuses its requests.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.engine.tell(self.command(RigChange::Enabled(enabled)));
    }

    /// Gives its instances, those playing and those to come, a value of their own for a parameter.
    pub fn set_parameter<'v>(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue<'v>>,
    ) -> Result<(), Refusal> {
        self.engine
            .run(self.command(RigChange::Parameter(ParameterSetting::Named(name, &value.into()))))
    }

    /// Plays an event, pack or sound by name, from where the rig is. A pack or a sound is only placed
    /// once the rig has been given a position or a socket.
    pub fn play<'p>(&mut self, play: impl Into<Play<'p>>) -> Result<InstanceId, Refusal> {
        self.engine.run(self.command(RigChange::Play(&play.into())))
    }

    /// Has it say a line or one of a group, or its own lines of a conversation, once the turn comes.
    pub fn say<'s>(&mut self, say: impl Into<Say<'s>>) -> Result<SpeechId, Refusal> {
        self.engine.run(DialogueCommand::Say(&say.into(), Some(self.id)))
    }

    /// Casts it as a speaker of the tables. It then says that speaker's lines wherever no other rig is given them,
    /// and picks only those of a group.
    pub fn set_speaker(&mut self, speaker: Option<&str>) {
        self.engine.tell(DialogueCommand::Cast(self.id, speaker));
    }

    /// Its running loops in the order they started, each with the hash of its event id.
    pub fn loops(&self) -> impl Iterator<Item = (NameHash, InstanceId)> {
        self.rig().into_iter().flat_map(|state| state.rig.loops())
    }

    /// Its instances that have yet to end, in no set order.
    pub fn instances(&self) -> impl Iterator<Item = InstanceId> {
        let all = self.engine.core.instances.iter();
        all.filter(|(_, record)| record.client == Client::Rig(self.id)).map(|(id, _)| id)
    }

    fn rig(&self) -> Option<&RigState> {
        self.engine.clients.rigs.get(self.id).ok()
    }

    fn command<'c>(&self, change: RigChange<'c>) -> RigCommand<'c> {
        RigCommand::Change(self.id, change)
    }
}

impl Clock for RigMut<'_> {
    fn now(&self) -> Frame {
        self.engine.now()
    }

    fn rate(&self) -> SampleRate {
        self.engine.rate()
    }
}

impl Post for RigMut<'_> {
    fn state(&self) -> State {
        self.rig().map_or(State::EMPTY, |state| state.rig.state())
    }

    fn is_alive(&self, instance: InstanceId) -> bool {
        self.engine.is_alive(instance)
    }

    fn stop(&mut self, instance: InstanceId, fade: Seconds) {
        self.engine.fade_out(instance, fade);
    }

    fn say(&mut self, say: Say<'_>) -> Result<SpeechId, Refusal> {
        RigMut::say(self, say)
    }

    fn stop_speaking(&mut self) {
        self.engine.tell(DialogueCommand::StopAll(Some(self.id)));
    }

    fn tie(&mut self, instance: InstanceId, lifeline: &Lifeline) {
        self.engine.tell(self.command(RigChange::Tie(instance, lifeline)));
    }

    fn post(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> {
        self.engine.post(self.id, request)
    }

    fn start_loop(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> {
        self.engine.start_loop(self.id, request)
    }

    fn finish_loop(&mut self, event: Name<'_>) -> bool {
        self.engine.finish_loop(self.id, event)
    }

    fn stop_loop(&mut self, event: Name<'_>) -> bool {
        self.engine.stop_loop(self.id, event)
    }
}

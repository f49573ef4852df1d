//! Everything that an engine can be told to do, and the one function that does it.
//!
//! Each file here is a family of commands: their values, how they are checked and traced, and the public
//! methods that build them.

mod content;
mod dialogue;
mod emitter;
mod instance;
mod live;
mod load;
mod mixer;
mod outcome;
mod parameter;
mod queue;
mod rig;
mod room;
mod space;
mod start;
mod trigger;
mod unknown;

use foley_core::{Frame, Problems, Refusal};
use foley_voice::Change;
use serde_json::json;

use crate::{
    Engine,
    clients::Clients,
    link::{Action, Message, MixerReload, Timed},
    recording::Step,
    state::Core,
    trace::Line,
};
pub(crate) use content::ContentCommand;
pub(crate) use dialogue::{DialogueCommand, SpeechChange};
pub(crate) use emitter::EmitterCommand;
pub use emitter::EmitterMut;
pub(crate) use instance::{Cause, InstanceChange, InstanceCommand, usable};
pub(crate) use live::{Content, LiveCommand, OpenSources};
pub(crate) use load::LoadCommand;
pub(crate) use mixer::MixerCommand;
pub(crate) use outcome::{Failure, FromReply, Reply};
pub(crate) use parameter::ParameterSetting;
pub(crate) use queue::QueueCommand;
pub use rig::RigMut;
pub(crate) use rig::{RigChange, RigCommand};
pub(crate) use room::RoomCommand;
pub(crate) use space::SpaceCommand;
pub(crate) use start::{NO_ID, NewInstance, PlayCommand, Relaunch, StartCommand};
pub(crate) use trigger::TriggerCommand;
pub use trigger::TriggerMut;
pub(crate) use unknown::{Unknown, UnknownNames};

/// One thing for an engine to do. It borrows its names, so making one never allocates.
#[derive(Clone, Copy)]
pub(crate) enum Command<'a> {
    Start(StartCommand<'a>),
    Instance(InstanceCommand<'a>),
    Parameter(ParameterSetting<'a>),
    Mixer(MixerCommand<'a>),
    Space(SpaceCommand),
    Room(RoomCommand<'a>),
    Rig(RigCommand<'a>),
    Emitter(EmitterCommand<'a>),
    Trigger(TriggerCommand<'a>),
    Queue(QueueCommand),
    Content(ContentCommand<'a>),
    Load(LoadCommand<'a>),
    Dialogue(DialogueCommand<'a>),
    Live(LiveCommand<'a>),
}

/// What is left to do for a command that has passed its checks.
enum Checked {
    /// Nothing. It concerns only the game thread, or has given other commands of its own.
    Done(Reply),

    /// It is refused if too many commands wait already.
    Change(Action),
    /// It is never refused.
    Stop(Action),
    /// A bus comes or goes at this frame. The game thread has changed its own list, so it is never refused.
    Rewire { action: Action, frame: Frame, warnings: Problems },
    /// The audio thread takes edited settings. It is never refused either.
    Reload(Box<MixerReload>, Problems),
}

impl Core {
    /// Checks a command, sends it to the audio thread, and traces what came of it.
    ///
    /// `clients` is `None` while one of them is itself the caller, through [`Backend`](crate::Backend).
    /// That trait has no way to reach another client.
    pub(crate) fn execute(
        &mut self,
        command: Command<'_>,
        mut clients: Option<&mut Clients>,
    ) -> Result<Reply, Failure> {
        self.instances.reach(self.rendered());
        // The game may have stopped something through a backend of its own since the last command.
        self.instances.tell_of_stops(clients.as_deref_mut());
        let mut line = self.trace.begin(self.now());
        let outcome = self.carry_out(&command, clients.as_deref_mut(), &mut line);
        if let Err(Failure::Refused(Refusal::UnknownName)) = outcome
            && let Some(reason) = Unknown::of(command, self).and_then(|it| self.explain(it))
        {
            line.add(|| json!({ "reason": *reason }));
        }
        if self.profiler.is_some() {
            self.profile(command, line.kind(), outcome.as_ref().err().map(Failure::refusal));
        }
        self.trace.finish(line, outcome.as_ref().err().map(Failure::refusal));
        self.instances.tell_of_stops(clients);
        outcome
    }

    /// [Executes](Self::execute) a command that the game itself has given, which a recording keeps for a remix.
    #[inline]
    pub(crate) fn execute_call(
        &mut self,
        command: Command<'_>,
        mut clients: Option<&mut Clients>,
    ) -> Result<Reply, Failure> {
        let outcome = self.execute(command, clients.as_deref_mut());
        if self.link.log().is_some() {
            self.record_call(command, outcome.as_ref().ok(), clients.as_deref());
        }
        outcome
    }

    /// Clients and starts bypass [`Checked`], which would cost them more to move than their work does.
    #[inline]
    fn carry_out(
        &mut self,
        command: &Command<'_>,
        clients: Option<&mut Clients>,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        let clients = clients.ok_or(Refusal::Stale);
        let checked = match *command {
            Command::Start(start) => {
                let new = start.check(self, line)?;
                return Ok(self.send_start(new));
            }
            Command::Rig(rig) => return rig.run(self, clients?, line),
            Command::Emitter(emitter) => return Ok(emitter.run(self, clients?, line)?),
            Command::Trigger(trigger) => return trigger.run(self, clients?, line),
            Command::Queue(queue) => return queue.run(self, clients?, line),
            Command::Content(content) => return content.run(self, clients?, line),
            Command::Room(room) => return room.run(self, line),
            Command::Load(load) => return Ok(load.run(self, line)?),
            Command::Dialogue(dialogue) => return Ok(dialogue.run(self, clients?, line)?),
            Command::Live(live) => return Ok(live.run(self, line)?),
            Command::Instance(change) => change.check(self, line)?,
            Command::Parameter(setting) => setting.check_global(self, line)?,
            Command::Mixer(change) => change.check(self, line)?,
            Command::Space(change) => change.check(self, line)?,
        };
        self.send(*command, checked, line)
    }

    fn send(
        &mut self,
        command: Command<'_>,
        checked: Checked,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        let (message, reply) = match checked {
            Checked::Done(reply) => return Ok(reply),

            Checked::Change(_) if self.link.is_backlog_full() => return Err(Refusal::Full.into()),
            Checked::Change(action) | Checked::Stop(action) => {
                let serial = self.next_serial();
                line.add(|| json!({ "command": serial }));
                (Message::Timed(Timed { frame: self.scheduled, serial, action }), Reply::Done)
            }
            Checked::Rewire { action, frame, warnings } => {
                let timed = Timed { frame, serial: self.next_serial(), action };
                (Message::Timed(timed), Reply::Warnings(warnings))
            }
            Checked::Reload(reload, warnings) => {
                (Message::Reload(reload), Reply::Warnings(warnings))
            }
        };
        if let Message::Timed(Timed { action, .. }) = &message {
            self.follow(command, action);
        }
        if let (Command::Mixer(change), Some(relay)) = (command, self.link.relay()) {
            if let MixerCommand::Add(_) = change {
                relay.set_up_mixer(&self.mixer, None);
            } else if let MixerCommand::Reload(settings, _) = change {
                relay.set_up_mixer(&self.mixer, Some(settings));
            }
        }
        let step = self.link.recorder.as_ref().and_then(|_| Step::of(command, self));
        self.link.send(message, step);
        Ok(reply)
    }

    fn send_start(&mut self, new: NewInstance) -> Reply {
        let id = new.start.id;
        let step = self.record_start(&new);
        self.values.begin(&new.start);
        let effects = self.lend_effects(&new.start.graph);
        self.link.send(Message::Start(new.start, effects), step);
        Reply::Instance(id)
    }

    /// Keeps the game thread's picture of the audio thread up to date with what is being sent.
    fn follow(&mut self, command: Command<'_>, action: &Action) {
        let cause =
            if let Command::Instance(command) = command { command.cause } else { Cause::Caller };
        let timing = self.timing(self.scheduled);
        match *action {
            Action::Instance(id, change) => {
                if let Change::Parameter(parameter, value) = change {
                    self.set_own_value(id, parameter, value);
                }
                self.instances.follow(id, change, cause, timing);
            }
            Action::StopBus(bus, _) => self.instances.stop_bus(bus, timing, &self.mixer),
            Action::Listener(index, listener) => _ = self.listeners.set(index, listener),
            Action::Listening(listening, _) => self.heads.listening = listening,
            Action::Parameter(id, value) => self.values.set_global(id, value, timing.frame),
            Action::Mixer(_) | Action::StopForSwap(..) => {}
        }
    }
}

impl Engine {
    /// Executes a command, and gives the reply that its kind has.
    #[inline]
    pub(crate) fn run<'a, T: FromReply, E: From<Failure>>(
        &mut self,
        command: impl Into<Command<'a>>,
    ) -> Result<T, E> {
        Ok(T::from_reply(self.core.execute_call(command.into(), Some(&mut self.clients))?)?)
    }

    /// Executes a command whose refusal only the trace needs to know of.
    pub(crate) fn tell<'a>(&mut self, command: impl Into<Command<'a>>) {
        let _ = self.core.execute_call(command.into(), Some(&mut self.clients));
    }
}

macro_rules! families {
    ($($variant:ident($family:ty)),*) => {$(
        impl<'a> From<$family> for Command<'a> {
            #[inline]
            fn from(command: $family) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

families!(
    Start(StartCommand<'a>),
    Instance(InstanceCommand<'a>),
    Parameter(ParameterSetting<'a>),
    Mixer(MixerCommand<'a>),
    Space(SpaceCommand),
    Room(RoomCommand<'a>),
    Rig(RigCommand<'a>),
    Emitter(EmitterCommand<'a>),
    Trigger(TriggerCommand<'a>),
    Queue(QueueCommand),
    Content(ContentCommand<'a>),
    Load(LoadCommand<'a>),
    Dialogue(DialogueCommand<'a>),
    Live(LiveCommand<'a>)
);

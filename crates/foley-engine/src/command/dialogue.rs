//! Saying lines, and steering what is being said.

use foley_core::{Frame, Refusal, Say, SpeechId, definition::Lines};
use foley_dialogue::{Dialogue, Said};
use serde_json::json;

use super::Reply;
use crate::{
    Engine, RigId,
    clients::{Clients, Speaker},
    state::Core,
    trace::Line,
};

#[derive(Clone, Copy)]
pub(crate) enum DialogueCommand<'a> {
    Say(&'a Say<'a>, Option<RigId>),
    Change(SpeechId, SpeechChange),
    StopAll(Option<RigId>),
    Cast(RigId, Option<&'a str>),
    Restore(&'a Said),
    /// Starts the lines whose turn has come.
    Advance,
}

#[derive(Clone, Copy)]
pub(crate) enum SpeechChange {
    Skip,
    Pause,
    Resume,
    Stop,
}

impl DialogueCommand<'_> {
    pub(super) fn run(
        self,
        core: &mut Core,
        clients: &mut Clients,
        line: &mut Line,
    ) -> Result<Reply, Refusal> {
        let Clients { dialogue, rigs, .. } = clients;
        let (speaker, mut reply) = (&mut Speaker { now: core.now(), core, rigs }, Reply::Done);
        line.keep_in_recording();
        match self {
            Self::Say(say, rig) => {
                let state = rig.map(|rig| rigs.get(rig)).transpose();
                let rig_name = state.ok().flatten().map(|it| &it.name);
                line.describe_first("say", || json!({ "name": say.name, "rig": rig_name }));
                if state?.is_some_and(|it| !it.rig.is_enabled()) {
                    return Err(Refusal::Disabled);
                }
                let speech = dialogue.say(*say, rig.map(RigId::actor), speaker)?;
                line.add(|| json!({ "speech": speech.0 }));
                reply = Reply::Speech(speech);
            }
            Self::Change(speech, change) => {
                let (name, outcome) = match change {
                    SpeechChange::Skip => ("skip", dialogue.skip(speech, speaker)),
                    SpeechChange::Pause => ("pause", dialogue.pause(speech, speaker)),
                    SpeechChange::Resume => ("resume", dialogue.resume(speech)),
                    SpeechChange::Stop => ("stop", dialogue.stop(speech, speaker)),
                };
                line.describe_first("speech", || json!({ "speech": speech.0, "change": name }));
                outcome?;
            }
            Self::StopAll(rig) => {
                let name = rig.and_then(|rig| rigs.get(rig).ok()).map(|it| &it.name);
                line.describe_first("speech", || json!({ "change": "stop", "rig": name }));
                dialogue.stop_all(rig.map(RigId::actor), speaker);
            }
            Self::Cast(rig, role) => dialogue.cast(rigs.get(rig)?.id.actor(), role),
            Self::Restore(said) => {
                line.describe("restoreSaid", || json!({}));
                dialogue.restore(said, speaker);
            }
            Self::Advance => {}
        }
        // What is given for a later frame waits for the update that comes near that.
        let core = &speaker.core;
        if speaker.now <= Frame(core.rendered().0 + core.rate.frames(Dialogue::LOOK_AHEAD)) {
            dialogue.update(speaker);
        }
        while let Some((speech, why)) = dialogue.take_end() {
            speaker.core.end_speech(speech, why);
        }
        Ok(reply)
    }
}

impl Engine {
    /// Says a line, one of a group, or a conversation, once its turn comes. Its captions and its end come as notices.
    pub fn say<'a>(&mut self, say: impl Into<Say<'a>>) -> Result<SpeechId, Refusal> {
        self.run(DialogueCommand::Say(&say.into(), None))
    }

    /// Cuts its present line short, and goes on to the next with no gap.
    pub fn skip_line(&mut self, speech: SpeechId) -> Result<(), Refusal> {
        self.run(DialogueCommand::Change(speech, SpeechChange::Skip))
    }

    /// Cuts its present line short, and lets others speak until it is resumed. To hold every line in mid-word, as a
    /// menu does, pause their bus.
    pub fn pause_speech(&mut self, speech: SpeechId) -> Result<(), Refusal> {
        self.run(DialogueCommand::Change(speech, SpeechChange::Pause))
    }

    /// Has it wait its turn again, and go on from the start of the line that it was paused in.
    pub fn resume_speech(&mut self, speech: SpeechId) -> Result<(), Refusal> {
        self.run(DialogueCommand::Change(speech, SpeechChange::Resume))
    }

    /// Ends it, whether it waits or is being said.
    pub fn stop_speech(&mut self, speech: SpeechId) {
        self.tell(DialogueCommand::Change(speech, SpeechChange::Stop));
    }

    /// Ends all that waits or is being said.
    pub fn stop_all_speech(&mut self) {
        self.tell(DialogueCommand::StopAll(None));
    }

    /// The id of the line that it is saying, or else will say next; `None` once it is over.
    pub fn speech_line(&self, speech: SpeechId) -> Option<&str> {
        Some(&self.clients.dialogue.line_of(speech)?.id)
    }

    /// Whether anything is being said or waits to be, apart from what is paused.
    pub fn is_speaking(&self) -> bool {
        self.clients.dialogue.is_busy()
    }

    /// What has been said so far, for a saved game.
    pub fn save_said(&self) -> Said {
        self.clients.dialogue.save(self)
    }

    /// Takes `said` in place of what has been said so far.
    pub fn restore_said(&mut self, said: &Said) {
        self.tell(DialogueCommand::Restore(said));
    }

    /// The project's lines, with their text in the language of its captions.
    pub fn lines(&self) -> &Lines {
        self.core.catalog.project.lines()
    }
}

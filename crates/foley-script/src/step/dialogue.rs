//! Lines and languages.

use foley_core::{Position, Refusal, Say, Seconds};
use foley_engine::Engine;
use foley_json::internal::Form;

use super::Family;
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum DialogueStep {
    /// Says this line, one of this group, or this conversation.
    Say(String, SayOptions),
    /// Cuts short the present line of what an earlier `say` has named.
    Skip(String),
    /// Has later plays take their sounds from this language.
    Language(String),
    /// Gives captions this language; or with `""`, that of the sounds.
    CaptionLanguage(String),
    /// Saves what has been said under this name.
    SaveSaid(String),
    /// Goes back to what had been said at the `saveSaid` of this name.
    RestoreSaid(String),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct SayOptions {
    /// The rig that says it.
    rig: Option<String>,
    /// A name for it, for later `skip`, `pause`, `resume` and `stop` steps.
    #[form(key = "as")]
    handle: Option<String>,
    /// In place of its lines' own.
    priority: Option<i32>,
    /// In place of its first line's own.
    channel: Option<String>,
    /// In place of its first line's own.
    max_wait: Option<Seconds>,
    /// The line that a conversation starts from.
    from: Option<String>,
    /// Where those of its lines come from that no rig says.
    position: Option<Position>,
}

impl SayOptions {
    fn say(&self, name: &str, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        let mut say = Say::new(name);
        say.priority = self.priority;
        say.channel = self.channel.as_deref();
        say.max_wait = self.max_wait;
        say.from = self.from.as_deref();
        say.position = self.position;
        let speech = match &self.rig {
            Some(rig) => engine.rig_mut(bindings.rigs.get(rig)?)?.say(say)?,
            None => engine.say(say)?,
        };
        bindings.name(self.handle.as_deref(), Handle::Speech(speech));
        Ok(())
    }
}

impl Family for DialogueStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Say(name, SayOptions { rig, handle, from, .. }) => {
                names.line(name, from.as_deref());
                if let Some(rig) = rig {
                    names.rig(rig);
                }
                names.handles.extend(handle.clone());
            }
            Self::Skip(name) => names.handle("skip", name),
            Self::Language(tag) => names.language("language", tag),
            Self::CaptionLanguage(tag) if tag.is_empty() => {}
            Self::CaptionLanguage(tag) => names.language("captionLanguage", tag),
            Self::SaveSaid(name) => _ = names.saves.insert(name.clone()),
            Self::RestoreSaid(name) => names.save(name),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Say(name, options) => options.say(name, engine, bindings)?,
            Self::Skip(name) => {
                let Handle::Speech(speech) = bindings.handles.get(name)? else {
                    return Err(bindings.is_not(name, "a speech"));
                };
                engine.skip_line(speech)?;
            }
            Self::Language(tag) => engine.set_language(tag),
            Self::CaptionLanguage(tag) => {
                engine.set_caption_language(Some(tag.as_str()).filter(|tag| !tag.is_empty()));
            }
            Self::SaveSaid(name) => _ = bindings.saves.insert(name.clone(), engine.save_said()),
            Self::RestoreSaid(name) => {
                engine.restore_said(bindings.saves.get(name).ok_or(Refusal::Stale)?);
            }
        }
        Ok(())
    }
}

//! Changing what the project holds while it plays.

use std::sync::Arc;

use foley_assets::{
    Bank,
    internal::{OnDemandExt, SoundStoreExt},
};
use foley_core::{Problems, Refusal, Seconds, Sound};
use foley_mixer::internal::MixerControlExt;
use serde_json::json;

use super::{Failure, InstanceChange, MixerCommand, Reply};
use crate::{
    Engine,
    clients::{Client, Clients, Host},
    recording::Step,
    state::Core,
    trace::Line,
};

/// How long a sound takes to fade once what it plays is no longer loaded.
const UNLOAD_FADE: Seconds = Seconds(0.1);

#[derive(Clone, Copy)]
pub(crate) enum ContentCommand<'a> {
    LoadBank(&'a Bank),
    /// The catalog has taken in the whole of this bank, which was loaded in the background.
    Adopted(&'a str),
    UnloadBank(&'a str),
    AddSound(&'a str, &'a Arc<Sound>),
    Language(&'a str),
    CaptionLanguage(Option<&'a str>),
    /// These files have been taken into the project, and what plays has to catch up with them.
    Edited(&'a [String]),
}

impl ContentCommand<'_> {
    pub(super) fn run(
        self,
        core: &mut Core,
        clients: &mut Clients,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        core.catalog.finish_adopting();
        let project = &mut core.catalog.project;
        match self {
            Self::LoadBank(bank) => {
                line.describe_first("loadBank", || json!({ "bank": bank.name() }));
                project.add_bank(bank.clone())?;
            }
            Self::Adopted(name) => line.describe_first("loadBank", || json!({ "bank": name })),
            Self::UnloadBank(name) => {
                line.describe_first("unloadBank", || json!({ "bank": name }));
                project.remove_bank(name).then_some(()).ok_or(Refusal::UnknownName)?;
            }
            Self::AddSound(id, sound) => project.sounds.add(id, sound.clone()),
            Self::Language(tag) => {
                line.describe_first("language", || json!({ "language": tag }));
                project.set_language(tag);
                if let Some(log) = core.link.log() {
                    log.remark(Step::Language(tag.to_owned()));
                }
            }
            Self::CaptionLanguage(tag) => {
                line.keep_in_recording();
                line.describe("captionLanguage", || json!({ "language": tag }));
                project.set_caption_language(tag);
            }
            Self::Edited([]) => {}
            Self::Edited(files) => line.describe("reload", || json!({ "files": files })),
        }
        if !matches!(self, Self::Adopted(_)) {
            core.catalog.refresh();
        }
        if let Self::UnloadBank(_) = self
            && core.catalog.project.settings.banks.share
        {
            core.catalog.project.sounds.unload_all_idle();
        }
        if let (Self::LoadBank(_) | Self::Adopted(_), Some(log)) = (self, core.link.log()) {
            log.note_loaded(&core.catalog.project);
        }
        // A line that is under way finishes, even if the new language has no recording of it.
        if !matches!(self, Self::Language(_) | Self::CaptionLanguage(_)) {
            stop_what_has_gone(core, clients);
        }
        catch_up(core, clients);
        if let Self::AddSound(..) | Self::Edited(_) = self {
            follow_responses(core);
        }
        if let (Self::Edited(files @ [_, ..]), Some(log)) = (self, core.link.log()) {
            log.remark(Step::Edited(files.to_vec()));
        }
        Ok(Reply::Done)
    }
}

fn stop_what_has_gone(core: &mut Core, clients: &mut Clients) {
    for index in 0..core.instances.len() {
        let (id, record) = core.instances.nth(index);
        if core.catalog.graph(record.playable).is_err() {
            let stop = InstanceChange::Stop(Some(UNLOAD_FADE.into()));
            let _ = core.execute(stop.of(id).into(), Some(clients));
        }
    }
}

/// Makes the mixer afresh, if the head or one of the buses' impulse responses has been replaced.
fn follow_responses(core: &mut Core) {
    let head = core.heads.follow(&core.catalog.project, core.rate);
    let has_new_head = head.map_err(|problem| core.catalog.problems.push(problem)).unwrap_or(false);
    let sounds = &core.catalog.project.sounds;
    // One that has been removed plays on, as a loop's sound does.
    let is_replaced =
        |(id, sound): &(String, _)| sounds.find(id).is_ok() && !sounds.holds(id, sound);
    if has_new_head || core.mixer.impulses().any(is_replaced) {
        let settings = core.catalog.project.settings.clone();
        if let Err(failure) =
            core.execute(MixerCommand::Reload(&settings, has_new_head).into(), None)
        {
            core.catalog.problems.extend(Problems::from(failure).in_file("foley.json"));
        }
    }
}

/// Brings the clients into line with a catalog that has changed.
fn catch_up(core: &mut Core, clients: &mut Clients) {
    clients.dialogue.set_lines(core.catalog.project.lines().clone());
    clients.rigs.follow_profiles(core);
    clients.scene.refresh(&mut Host::new(core, Client::Scene));
}

impl Engine {
    /// Loads a content bank. Rigs and emitters that were waiting for what it holds come to life.
    ///
    /// Its sounds are decoded here, unless [`Bank::preload`] has done that on another thread.
    /// [`start_loading_bank`](Self::start_loading_bank) never holds up the game.
    pub fn load_bank(&mut self, bank: Bank) -> Result<(), Problems> {
        self.run(ContentCommand::LoadBank(&bank))
    }

    /// Unloads a bank. Whatever plays from it fades out, and a later [`update`](Self::update) frees
    /// its memory. Its ids are refused until it is loaded again.
    pub fn unload_bank(&mut self, name: &str) -> Result<(), Refusal> {
        self.run(ContentCommand::UnloadBank(name))
    }

    /// Has later plays take their sounds from `languages/<tag>/`, and captions follow unless they have a language of
    /// their own. What `pt-BR` lacks comes from `pt`, and then from `sounds/`. It loads what that needs before it returns.
    pub fn set_language(&mut self, tag: &str) {
        self.tell(ContentCommand::Language(tag));
    }

    /// Gives captions a language of their own. With `None`, they are in that of the sounds.
    pub fn set_caption_language(&mut self, tag: Option<&str>) {
        self.tell(ContentCommand::CaptionLanguage(tag));
    }

    /// Adds a sound while playing, or replaces one, for later plays to use.
    pub fn add_sound(&mut self, id: &str, sound: impl Into<Arc<Sound>>) {
        self.tell(ContentCommand::AddSound(id, &sound.into()));
    }
}

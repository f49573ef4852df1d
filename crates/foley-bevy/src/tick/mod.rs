//! Once a frame: from the entities to the engine, and back.

mod changes;
mod follow;
mod inbox;
mod kinds;
mod listeners;
mod pose;
mod rooms;

use bevy_ecs::{prelude::*, system::SystemParam};
use foley::{EmitterState, Engine, Notice, Occluder, Refusal, SpeechEnd};
use foley_engine::internal::EngineExt;

use crate::{
    AudioBank, AudioCaption, AudioEmitter, AudioEngine, AudioNotice, AudioPortal, AudioRig,
    AudioRoom, AudioStatus, AudioTrigger, DespawnOnEnd, EmitterEnded, EmitterSilent, SpeechEnded,
    loading::log_problem,
};
use follow::{Follower, Round};
pub(crate) use inbox::fill_inbox;
use inbox::{Inbox, Mail};
use listeners::Listeners;

/// All that the plugin does in a frame. To occlude emitters, run it from a system of your own:
/// see [`without_tick`](crate::FoleyPlugin::without_tick).
#[derive(SystemParam)]
pub struct AudioTick<'w, 's> {
    audio: Option<ResMut<'w, AudioEngine>>,
    status: Res<'w, AudioStatus>,
    new_banks: Query<'w, 's, (), Changed<AudioBank>>,
    was_loading: Local<'s, bool>,
    inbox: ResMut<'w, Inbox>,
    listeners: Listeners<'w, 's>,
    rooms: Follower<'w, 's, AudioRoom>,
    portals: Follower<'w, 's, AudioPortal>,
    emitters: Follower<'w, 's, AudioEmitter>,
    triggers: Follower<'w, 's, AudioTrigger>,
    rigs: Follower<'w, 's, AudioRig>,
    fleeting: Query<'w, 's, Entity, (With<DespawnOnEnd>, With<AudioEmitter>)>,
    notices: (MessageWriter<'w, AudioNotice>, MessageWriter<'w, AudioCaption>),
    commands: Commands<'w, 's>,
}

impl AudioTick<'_, '_> {
    /// Gives the engine what has changed, updates it, and passes on its notices.
    pub fn run(&mut self) {
        self.run_around(Engine::update);
    }

    /// Like [`run`](Self::run), and casts this frame's rays for acoustic emitters through `walls`.
    pub fn run_with(&mut self, walls: &mut impl Occluder) {
        self.run_around(|engine| engine.update_with(walls));
    }

    fn run_around(&mut self, update: impl FnOnce(&mut Engine) -> &[Notice]) {
        // A bank that was spawned in this frame is not in the status yet.
        let has_new_banks = self.audio.is_some() && !self.new_banks.is_empty();
        let is_loading = *self.status == AudioStatus::Loading || has_new_banks;
        let has_loaded = std::mem::replace(&mut *self.was_loading, is_loading) && !is_loading;
        let inbox = &mut *self.inbox;
        let Some(audio) = self.audio.as_deref_mut() else {
            inbox.touched.clear();
            inbox.hold(|_| is_loading);
            if !is_loading {
                self.fleeting.iter().for_each(|entity| self.commands.entity(entity).try_despawn());
            }
            return;
        };
        let seen = audio.seen.replace(audio.engine.revision());
        let (is_first, retries) = (seen.is_none(), seen != audio.seen || has_loaded);
        let mut round = Round { is_first, retries, is_loading, silent: Vec::new() };
        self.listeners.follow(audio, is_first || !inbox.touched.is_empty());
        // Before the emitters, so that a sound which starts in this frame finds its room.
        self.rooms.follow(&inbox.touched, audio, &mut round);
        self.portals.follow(&inbox.touched, audio, &mut round);
        self.emitters.follow(&inbox.touched, audio, &mut round);
        self.triggers.follow(&inbox.touched, audio, &mut round);
        self.rigs.follow(&inbox.touched, audio, &mut round);
        // Before the removals, so that a rig is heard in the frame in which it goes.
        inbox.hold(|mail| {
            let refusal = deliver(mail, audio).err();
            let waits = refusal == Some(Refusal::Stale) && is_loading;
            if let (Mail::Say(line), Some(refusal), false) = (mail, refusal, waits) {
                let why = SpeechEnd::Refused(refusal);
                self.commands.trigger(SpeechEnded { entity: line.event_target(), why });
            }
            waits
        });
        for entity in inbox.touched.drain(..) {
            self.rooms.remove_if_gone(entity, audio);
            self.portals.remove_if_gone(entity, audio);
            self.emitters.remove_if_gone(entity, audio);
            self.triggers.remove_if_gone(entity, audio);
            self.rigs.remove_if_gone(entity, audio);
        }

        let mut over =
            Vec::from_iter(round.silent.into_iter().map(|entity| (entity, Over::Silent)));
        let mut captions = Vec::new();
        for notice in update(&mut audio.engine) {
            let owner = |emitter| audio.links.owners.get(emitter).copied();
            match notice {
                Notice::EmitterEnded { emitter, .. } => {
                    over.extend(owner(emitter).zip(Some(Over::Ended)))
                }
                Notice::EmitterSilent { emitter, .. } => {
                    over.extend(owner(emitter).zip(Some(Over::Silent)))
                }
                Notice::Caption(caption) => captions.push(caption.clone()),
                Notice::Said { speech, why, .. } => {
                    if let Some(entity) = audio.links.speakers.remove(speech) {
                        self.commands.trigger(SpeechEnded { entity, why: *why });
                    }
                }
                Notice::Loaded { problems, .. } => problems.iter().for_each(log_problem),
                Notice::Problem(problem) => log_problem(problem),
                Notice::Fault(fault) => log::warn!("{fault}"),
                Notice::Device(change) => log::info!("{change}"),
                _ => {}
            }
            self.notices.0.write(AudioNotice(notice.clone()));
        }
        for caption in captions {
            self.notices
                .1
                .write(AudioCaption { entity: audio.entity_of(caption.instance), caption });
        }
        for (entity, how) in over {
            match how {
                Over::Ended => self.commands.trigger(EmitterEnded { entity }),
                Over::Silent => self.commands.trigger(EmitterSilent { entity }),
            }
            let state = audio.links.emitters.get(&entity).and_then(|it| audio.emitter_state(it.id));
            if self.fleeting.contains(entity) && state.is_none_or(|it| it == EmitterState::Idle) {
                self.commands.entity(entity).try_despawn();
            }
        }
    }
}

enum Over {
    Ended,
    Silent,
}

fn deliver(mail: &Mail, audio: &mut AudioEngine) -> Result<(), Refusal> {
    match mail {
        Mail::Message(it) => audio.trigger_of(it.event_target())?.send(&*it.message).map(drop),
        Mail::Request(it) => audio.rig_of(it.event_target())?.post(it.request()).map(drop),
        Mail::EndLoop(it) => {
            let mut rig = audio.rig_of(it.event_target())?;
            let _was_running =
                if it.plays_out { rig.finish_loop(&*it.event) } else { rig.stop_loop(&*it.event) };
            Ok(())
        }
        Mail::Finish(it) => audio.emitter_of(it.event_target())?.finish(),
        Mail::Say(it) => {
            let speech = audio.rig_of(it.event_target())?.say(it.say())?;
            audio.links.speakers.insert(speech, it.event_target());
            Ok(())
        }
    }
}

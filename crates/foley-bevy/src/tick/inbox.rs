//! What observers leave for the next tick.

use bevy_app::App;
use bevy_ecs::{entity::EntityHashMap, entity_disabling::Disabled, prelude::*};

use crate::{
    AudioEmitter, AudioListener, AudioRig, AudioTrigger, EndLoop, FinishEmitter, RigRequest,
    SayLine, TriggerMessage,
};

/// How many different messages and requests wait for one entity while the project or a bank loads.
const MOST_HELD: usize = 16;

#[derive(Clone, PartialEq)]
pub(super) enum Mail {
    Message(TriggerMessage),
    Request(RigRequest),
    EndLoop(EndLoop),
    Finish(FinishEmitter),
    Say(SayLine),
}

impl Mail {
    fn entity(&self) -> Entity {
        match self {
            Self::Message(message) => message.event_target(),
            Self::Request(request) => request.event_target(),
            Self::EndLoop(end) => end.event_target(),
            Self::Finish(finish) => finish.event_target(),
            Self::Say(line) => line.event_target(),
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Inbox {
    /// Entities that have lost a component, or been disabled or enabled. No query shows those.
    pub(super) touched: Vec<Entity>,
    /// It waits for the tick, by when its entity has its place in the world.
    mail: Vec<Mail>,
}

impl Inbox {
    /// Keeps the mail that `must_wait`, which sees each in order. Only the latest of equal ones is
    /// kept, so that a long load does not end in a burst of sounds.
    pub(super) fn hold(&mut self, must_wait: impl FnMut(&Mail) -> bool) {
        self.mail.retain(must_wait);
        let mut kept = EntityHashMap::<Vec<Mail>>::default();
        self.mail.reverse();
        self.mail.retain(|mail| {
            let later = kept.entry(mail.entity()).or_default();
            let keeps = later.len() < MOST_HELD && !later.contains(mail);
            later.extend(keeps.then(|| mail.clone()));
            keeps
        });
        self.mail.reverse();
    }
}

pub(crate) fn fill_inbox(app: &mut App) {
    type Followed = (
        AudioEmitter,
        AudioTrigger,
        AudioRig,
        AudioListener,
        crate::AudioCamera,
        crate::AudioRoom,
        crate::AudioPortal,
        Disabled,
    );
    app.init_resource::<Inbox>()
        .add_observer(|it: On<Remove<Followed>>, mut inbox: ResMut<Inbox>| {
            inbox.touched.push(it.entity)
        })
        .add_observer(|it: On<Add<Disabled>>, mut inbox: ResMut<Inbox>| {
            inbox.touched.push(it.entity)
        });
    collect(app, Mail::Message);
    collect(app, Mail::Request);
    collect(app, Mail::EndLoop);
    collect(app, Mail::Finish);
    collect(app, Mail::Say);
}

fn collect<E: EntityEvent + Clone>(app: &mut App, wrap: fn(E) -> Mail) {
    app.add_observer(move |it: On<E>, mut inbox: ResMut<Inbox>| {
        inbox.mail.push(wrap(it.event().clone()));
    });
}

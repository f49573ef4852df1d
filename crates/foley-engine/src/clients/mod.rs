//! The parts of an engine that start instances of their own: rigs, the scene, triggers, the pump and dialogue.

mod host;
mod rig;
mod speaker;

pub(crate) use host::Host;
pub use rig::RigId;
pub(crate) use rig::{RigKey, RigState};
pub(crate) use speaker::Speaker;

use foley_assets::Project;
use foley_core::{InstanceId, NameHash, Seed, Ticket};
use foley_dialogue::Dialogue;
use foley_queue::Pump;
use foley_resolve::Rig;
use foley_scene::{Scene, Triggers};
use foley_voice::Ending;

use crate::emit::LoadedShapes;
use rig::Rigs;

/// Who started an instance, and so is told of its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Client {
    Game,
    Rig(RigId),
    Scene,
    Triggers,
    Pump,
    /// The tones of rooms, which are looked at in each update and so need not be told.
    Rooms,
}

/// What a client is told of the instances that it started.
pub(crate) trait InstanceObserver {
    /// One has been stopped, by whatever means, and may sound on for its fade. A client that has no
    /// more use for the `ticket` clears it.
    fn stopping(&mut self, _instance: InstanceId, _ticket: &mut Ticket) {}

    /// One is over. `ticket` is the one that it was started with.
    fn ended(&mut self, instance: InstanceId, ticket: Ticket, why: Ending);
}

pub(crate) struct Clients {
    pub rigs: Rigs,
    pub scene: Scene,
    /// The shapes of saved emitters that have been loaded.
    pub shapes: LoadedShapes,
    pub triggers: Triggers,
    pub pump: Pump,
    /// Its lines are the game's instances or a rig's, and it hears of their ends with the frame.
    pub dialogue: Dialogue,
}

impl Clients {
    pub fn new(project: &Project, seed: Seed) -> Self {
        let settings = &project.settings;
        Self {
            rigs: Rigs::new(seed),
            scene: Scene::new(settings, seed.branch(NameHash::of("scene").bits())),
            shapes: LoadedShapes::default(),
            triggers: Triggers::default(),
            pump: Pump::new(&settings.queue),
            dialogue: Dialogue::new(
                project.lines().clone(),
                seed.branch(NameHash::of("dialogue").bits()),
            ),
        }
    }

    /// `None` for the game, which is told by a notice, and for a rig that has been removed.
    pub fn get(&mut self, client: Client) -> Option<&mut dyn InstanceObserver> {
        Some(match client {
            Client::Game | Client::Rooms => return None,
            Client::Rig(id) => &mut self.rigs.get_mut(id).ok()?.rig,
            Client::Scene => &mut self.scene,
            Client::Triggers => &mut self.triggers,
            Client::Pump => &mut self.pump,
        })
    }
}

impl InstanceObserver for Rig {
    fn stopping(&mut self, instance: InstanceId, ticket: &mut Ticket) {
        Rig::ended(self, instance, std::mem::take(ticket));
    }

    fn ended(&mut self, instance: InstanceId, ticket: Ticket, _: Ending) {
        Rig::ended(self, instance, ticket);
    }
}

impl InstanceObserver for Scene {
    fn stopping(&mut self, _: InstanceId, ticket: &mut Ticket) {
        Scene::stopping(self, *ticket);
    }

    fn ended(&mut self, _: InstanceId, ticket: Ticket, why: Ending) {
        Scene::ended(self, ticket, why == Ending::Finished);
    }
}

impl InstanceObserver for Triggers {
    fn stopping(&mut self, instance: InstanceId, ticket: &mut Ticket) {
        Triggers::stopping(self, instance, *ticket);
    }

    fn ended(&mut self, instance: InstanceId, ticket: Ticket, _: Ending) {
        Triggers::ended(self, instance, ticket);
    }
}

impl InstanceObserver for Pump {
    fn ended(&mut self, _: InstanceId, ticket: Ticket, _: Ending) {
        Pump::ended(self, ticket);
    }
}

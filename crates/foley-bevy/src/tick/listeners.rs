//! Following the listeners.

use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_transform::components::GlobalTransform;
use foley::{Engine, Listener, limits};

use super::pose::Pose;
use crate::{AudioCamera, AudioListener};

#[derive(SystemParam)]
pub(super) struct Listeners<'w, 's> {
    all: Query<'w, 's, (Ref<'static, AudioListener>, Ref<'static, GlobalTransform>)>,
    cameras: Query<'w, 's, (Ref<'static, AudioCamera>, Ref<'static, GlobalTransform>)>,
    /// What the engine has.
    given: Local<'s, [Option<Listener>; limits::LISTENERS]>,
}

impl Listeners<'_, '_> {
    fn listener(&self, index: u32, own: Pose<'_>) -> Listener {
        let camera = self.cameras.iter().find(|(camera, _)| camera.index == index);
        camera.map_or(own.listener(own.position), |(_, place)| {
            let camera = Pose::from(&*place);
            camera.listener(own.position).seen_from(camera.position)
        })
    }

    pub fn follow(&mut self, engine: &mut Engine, may_have_changed: bool) {
        let has_changed = self
            .all
            .iter()
            .any(|(ears, place)| ears.is_changed() || place.is_changed())
            || self.cameras.iter().any(|(camera, place)| camera.is_changed() || place.is_changed());
        if !has_changed && !may_have_changed {
            return;
        }
        let mut now = [None; limits::LISTENERS];
        for (ears, place) in &self.all {
            match now.get_mut(ears.index as usize) {
                Some(slot @ None) => *slot = Some(self.listener(ears.index, Pose::from(&*place))),
                _ if ears.is_changed() => log::warn!(
                    "the listener {} is not heard: there is one for each index under {}",
                    ears.index,
                    limits::LISTENERS
                ),
                _ => {}
            }
        }
        for (index, (given, now)) in self.given.iter_mut().zip(now).enumerate() {
            if std::mem::replace(given, now) != now && (index > 0 || now.is_some()) {
                let _ = engine.set_nth_listener(index, now);
            }
        }
    }
}

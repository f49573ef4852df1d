//! What rooms and portals become in the engine.

use bevy_ecs::{entity::EntityHashMap, prelude::*};
use foley::{Error, definition::Room};

use super::{
    kinds::{Kind, Start, hash},
    pose::Pose,
};
use crate::{
    AudioEngine, AudioPortal, AudioRoom,
    engine::{Link, Links},
};

impl AudioRoom {
    fn set(&self, pose: Pose<'_>, audio: &mut AudioEngine) -> Result<(), Error> {
        let (mut room, plane): (Room, _) = (self.room.clone(), audio.plane());
        room.boxes = self.room.cuboids().map(|cuboid| pose.cuboid(&cuboid, plane)).collect();
        room.corners = None;
        Ok(audio.set_room(&self.name, &room)?)
    }
}

impl Kind for AudioRoom {
    type Id = Entity;

    fn links(links: &mut Links) -> &mut EntityHashMap<Link<Entity>> {
        &mut links.rooms
    }

    /// Any change sets it afresh. Its tone plays on through that, since it goes by the room's name.
    fn fixed_parts(&self) -> u64 {
        hash(format!("{self:?}"))
    }

    fn add(
        &self,
        entity: Entity,
        pose: Pose<'_>,
        audio: &mut AudioEngine,
    ) -> Result<(Entity, Start), Error> {
        self.set(pose, audio)?;
        audio.links.room_names.insert(entity, self.name.clone());
        audio.links.room_owners.insert(self.name.clone(), entity);
        Ok((entity, Start::AsMeant))
    }

    fn place(&self, _: Entity, pose: Pose<'_>, audio: &mut AudioEngine) {
        let _ = self.set(pose, audio);
    }

    /// A level that is respawned has its new rooms before its old ones go, and those must not take them along.
    fn remove(entity: Entity, audio: &mut AudioEngine) {
        let name = audio.links.room_names.remove(&entity);
        if let Some(name) = name.filter(|name| audio.links.room_owners.get(name) == Some(&entity)) {
            audio.links.room_owners.remove(&name);
            let _ = audio.remove_room(&name);
        }
    }
}

impl AudioPortal {
    /// The engine knows it by its entity.
    fn set(&self, entity: Entity, pose: Pose<'_>, audio: &mut AudioEngine) -> Result<(), Error> {
        let mut portal = (**self).clone();
        portal.position = pose.point(self.position);
        Ok(audio.set_portal(&entity.to_string(), &portal)?)
    }
}

impl Kind for AudioPortal {
    type Id = Entity;

    fn links(links: &mut Links) -> &mut EntityHashMap<Link<Entity>> {
        &mut links.portals
    }

    fn fixed_parts(&self) -> u64 {
        hash(&self.between)
    }

    fn add(
        &self,
        entity: Entity,
        pose: Pose<'_>,
        audio: &mut AudioEngine,
    ) -> Result<(Entity, Start), Error> {
        self.set(entity, pose, audio).map(|()| (entity, Start::AsMeant))
    }

    fn place(&self, entity: Entity, pose: Pose<'_>, audio: &mut AudioEngine) {
        let _ = self.set(entity, pose, audio);
    }

    fn remove(entity: Entity, audio: &mut AudioEngine) {
        let _ = audio.remove_portal(&entity.to_string());
    }
}

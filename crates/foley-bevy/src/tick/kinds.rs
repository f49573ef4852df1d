//! What emitters, triggers and rigs each become in the engine.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy_ecs::{entity::EntityHashMap, prelude::*};
use foley::{EmitterId, Error, RigId, Seconds, TriggerId, definition::EmitterShape};

use super::pose::Pose;
use crate::{
    AudioEmitter, AudioEngine, AudioRig, AudioTrigger,
    engine::{Link, Links},
};

/// The engine stretches it to a few milliseconds.
const AT_ONCE: Seconds = Seconds(0.0);

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Whether something that has been added made the sound that it was meant to.
#[derive(PartialEq)]
pub(super) enum Start {
    AsMeant,
    Refused,
}

pub(super) trait Kind: Component {
    type Id: Copy;

    /// Whether its entity is told when it makes no sound.
    const TELLS_OF_SILENCE: bool = false;

    fn links(links: &mut Links) -> &mut EntityHashMap<Link<Self::Id>>;

    /// A hash of what cannot change while it plays.
    fn fixed_parts(&self) -> u64;

    /// A hash of the names that it needs.
    fn needs(&self) -> u64 {
        self.fixed_parts()
    }

    fn add(
        &self,
        entity: Entity,
        pose: Pose<'_>,
        audio: &mut AudioEngine,
    ) -> Result<(Self::Id, Start), Error>;

    /// Takes in a change that leaves those alone.
    fn adjust(&self, _: Self::Id, _: &mut AudioEngine) -> Result<(), Error> {
        Ok(())
    }

    /// A pose that is not a number leaves it where it was.
    fn place(&self, id: Self::Id, pose: Pose<'_>, audio: &mut AudioEngine);

    fn remove(id: Self::Id, audio: &mut AudioEngine);
}

impl AudioEmitter {
    fn placed_shape(&self, pose: Pose<'_>, audio: &mut AudioEngine) -> Option<EmitterShape> {
        self.shape.as_ref().map(|shape| pose.shape(shape, audio.plane()))
    }
}

impl Kind for AudioEmitter {
    type Id = EmitterId;

    const TELLS_OF_SILENCE: bool = true;

    fn links(links: &mut Links) -> &mut EntityHashMap<Link<EmitterId>> {
        &mut links.emitters
    }

    fn fixed_parts(&self) -> u64 {
        hash((
            &self.event,
            self.autoplay,
            self.source_radius.0.to_bits(),
            self.acoustic,
            self.shape.is_some(),
        ))
    }

    fn needs(&self) -> u64 {
        hash(&self.event)
    }

    fn add(
        &self,
        entity: Entity,
        pose: Pose<'_>,
        audio: &mut AudioEngine,
    ) -> Result<(EmitterId, Start), Error> {
        // It is added idle, so that it is still there to play later if this start is refused.
        let emit = audio.load_emitter(self)?.position(pose.position).autoplay(false);
        let shape = self.placed_shape(pose, audio);
        let emit = shape.as_ref().map_or(emit, |shape| emit.shape(shape));
        let emit = pose.aim(audio.plane()).map_or(emit, |aim| emit.direction(aim));
        let id = audio.add_emitter(emit)?;
        audio.links.owners.insert(id, entity);
        let is_refused = self.autoplay && audio.emitter_mut(id).play().is_err();
        Ok((id, if is_refused { Start::Refused } else { Start::AsMeant }))
    }

    fn adjust(&self, id: EmitterId, audio: &mut AudioEngine) -> Result<(), Error> {
        Ok(audio.emitter_mut(id).set_volume(self.volume, AT_ONCE)?)
    }

    fn place(&self, id: EmitterId, pose: Pose<'_>, audio: &mut AudioEngine) {
        let (shape, aim) = (self.placed_shape(pose, audio), pose.aim(audio.plane()));
        let mut emitter = audio.emitter_mut(id);
        if let Some(shape) = &shape {
            let _ = emitter.set_shape(Some(shape));
        }
        let _ = emitter.set_position(pose.position);
        if let Some(aim) = aim {
            let _ = emitter.set_direction(aim);
        }
    }

    fn remove(id: EmitterId, audio: &mut AudioEngine) {
        audio.links.owners.remove(&id);
        audio.remove_emitter(id);
    }
}

impl Kind for AudioTrigger {
    type Id = TriggerId;

    fn links(links: &mut Links) -> &mut EntityHashMap<Link<TriggerId>> {
        &mut links.triggers
    }

    fn fixed_parts(&self) -> u64 {
        hash(&self.rules)
    }

    fn add(
        &self,
        _: Entity,
        pose: Pose<'_>,
        audio: &mut AudioEngine,
    ) -> Result<(TriggerId, Start), Error> {
        Ok((audio.add_trigger(self, pose.position)?, Start::AsMeant))
    }

    fn place(&self, id: TriggerId, pose: Pose<'_>, audio: &mut AudioEngine) {
        let _ = audio.trigger_mut(id).set_position(pose.position);
    }

    fn remove(id: TriggerId, audio: &mut AudioEngine) {
        audio.remove_trigger(id);
    }
}

impl Kind for AudioRig {
    type Id = RigId;

    fn links(links: &mut Links) -> &mut EntityHashMap<Link<RigId>> {
        &mut links.rigs
    }

    fn fixed_parts(&self) -> u64 {
        hash((&self.name, &self.speaker))
    }

    fn needs(&self) -> u64 {
        hash(&self.profile)
    }

    fn add(
        &self,
        _: Entity,
        pose: Pose<'_>,
        audio: &mut AudioEngine,
    ) -> Result<(RigId, Start), Error> {
        let id = match &self.name {
            Some(name) => audio.named_rig(name, &self.profile),
            None => audio.rig(&self.profile),
        }?;
        self.place(id, pose, audio);
        if self.speaker.is_some() {
            audio.rig_mut(id)?.set_speaker(self.speaker.as_deref());
        }
        Ok((id, Start::AsMeant))
    }

    fn adjust(&self, id: RigId, audio: &mut AudioEngine) -> Result<(), Error> {
        let mut rig = audio.rig_mut(id)?;
        if rig.profile() != Some(&self.profile) {
            rig.set_profile(&self.profile)?;
        }
        Ok(())
    }

    fn place(&self, id: RigId, pose: Pose<'_>, audio: &mut AudioEngine) {
        let _ = audio.rig_mut(id).and_then(|mut rig| rig.set_position(pose.position));
    }

    fn remove(id: RigId, audio: &mut AudioEngine) {
        audio.remove_rig(id);
    }
}

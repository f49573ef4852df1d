//! An effect of the game's own.

use foley_bevy::foley::{
    Block, Effect, EffectKind, Engine, Error,
    definition::{Bus, BusEffect},
};

struct LeftOnly;

impl Effect for LeftOnly {
    fn process(&mut self, block: &mut Block, _: &[f32], _: Option<&Block>) {
        block.planes_mut()[1..].iter_mut().for_each(|plane| plane.fill(0.0));
    }
}

pub fn kind() -> EffectKind {
    EffectKind::new("leftOnly", Vec::new(), |_, _| LeftOnly)
}

/// Adds the bus `left`, which has it.
pub fn add_bus(audio: &mut Engine) -> Result<(), Error> {
    let mut bus = Bus::new("left");
    bus.effects.push(BusEffect::new("leftOnly"));
    Ok(audio.add_bus(&bus).map(drop)?)
}

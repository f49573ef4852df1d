//! What should be playing, worked out as plainly as possible and with none of the engine's code.

use foley::Refusal;

/// How a sound was started. Each way plays a steady level of its own, through a bus of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A loop with no limit, played by the game.
    Free,
    /// A loop of which two may play, and a third is refused.
    Refusing,
    /// A loop of which two may play, and a third steals the oldest.
    Stealing,
    RigLoop,
    /// A long one-shot with a polyphony of two.
    RigShot,
    Trigger,
    Emitter,
    Queue,
}

impl Origin {
    pub fn level(self) -> f32 {
        (1 << self as u32) as f32 / 1024.0
    }
}

pub struct Sound {
    /// Counts from 0 over all sounds.
    pub number: usize,
    pub origin: Origin,
    pub bus: &'static str,
    pub level: f32,
}

/// Which sounds a stop is for.
#[derive(Clone, Copy)]
pub enum Target {
    One(usize),
    All(Origin),
    Bus(&'static str),
}

/// `b` and `extra` are under `a`.
fn is_within(bus: &str, outer: &str) -> bool {
    bus == outer || outer == "master" || (outer == "a" && bus != "master")
}

#[derive(Default)]
pub struct World {
    pub sounds: Vec<Sound>,
    pub started: usize,
    /// Each with the turn at whose start it takes hold.
    pub scheduled: Vec<(usize, Target)>,
    pub paused: Vec<&'static str>,
    pub has_extra: bool,
    pub is_rig_off: bool,
    /// Whether the latest `foley.json` halves the bus `b`.
    pub is_edited: bool,
}

impl World {
    pub fn count(&self, origin: Origin) -> usize {
        self.sounds.iter().filter(|sound| sound.origin == origin).count()
    }

    /// Starts a sound if the rules let it.
    pub fn start(&mut self, origin: Origin, bus: &'static str, volume: f32) -> Result<(), Refusal> {
        match (origin, self.count(origin)) {
            (Origin::RigLoop | Origin::RigShot, _) if self.is_rig_off => {
                return Err(Refusal::Disabled);
            }
            (Origin::Refusing, 2) => return Err(Refusal::InstanceLimit),
            (Origin::RigLoop | Origin::Emitter, 1) => return Err(Refusal::AlreadyRunning),
            (Origin::RigShot, 2) => return Err(Refusal::Polyphony),
            (Origin::Trigger, 1) => return Ok(()),
            _ => {}
        }
        let bus = if bus == "extra" && !self.has_extra { "master" } else { bus };
        self.sounds.push(Sound {
            number: self.started,
            origin,
            bus,
            level: origin.level() * volume,
        });
        self.started += 1;
        Ok(())
    }

    pub fn stop(&mut self, target: Target) {
        self.sounds.retain(|sound| match target {
            Target::One(number) => sound.number != number,
            Target::All(origin) => sound.origin != origin,
            Target::Bus(bus) => !is_within(sound.bus, bus),
        });
    }

    pub fn begin_turn(&mut self, turn: usize) {
        let due: Vec<_> = self.scheduled.extract_if(.., |(due, _)| *due == turn).collect();
        due.into_iter().for_each(|(_, target)| self.stop(target));
    }

    /// Stealing happens when the turn's sounds start, so after all its stops.
    pub fn end_turn(&mut self) {
        while self.count(Origin::Stealing) > 2 {
            let oldest = self.sounds.iter().position(|sound| sound.origin == Origin::Stealing);
            self.sounds.remove(oldest.unwrap());
        }
    }

    pub fn level(&self) -> f32 {
        let is_heard = |sound: &&Sound| !self.paused.iter().any(|bus| is_within(sound.bus, bus));
        let fader = |bus| if bus == "b" && self.is_edited { 0.5 } else { 1.0 };
        self.sounds.iter().filter(is_heard).map(|sound| sound.level * fader(sound.bus)).sum()
    }
}

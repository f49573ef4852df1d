//! What an instance's size, the rooms around it and things in its way do to it.

use foley_core::{
    BusId, Decibels, Gain, Listening, Seconds, SoundPath,
    internal::{SampleRateExt, SpeakersExt},
    limits::LISTENERS,
};
use foley_dsp::Ramp;

use super::{World, spatial::dull_octaves};
use crate::{Start, voice::ROOM_SENDS};

/// Paths and widths come once in a game's frame. This bridges those, and softens a door that slams.
const GLIDE: Seconds = Seconds(0.05);

/// How an instance reaches the listeners, and the reverb of its room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoomRoute {
    /// Its way to the listeners.
    pub path: SoundPath,
    /// The bus of its room's reverb, and the level of the send to that.
    pub reverb: Option<(BusId, f32)>,
}

/// A change to an instance that only voices with a panner follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surrounding {
    /// How wide its source looks.
    Width(f32),
    /// How obstructed it is, and the ramp to there.
    Obstruction(f32, Seconds),
    /// Its way through rooms.
    Route(RoomRoute),
}

/// [`Surroundings`] in one quantum.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub listeners: [bool; LISTENERS],
    /// Whether it has a path, which then places it even if it has no position.
    pub has_path: bool,
    pub gain: f32,
    pub detour: f32,
    pub bend: [f32; 3],
    pub width: f32,
    /// What only its direct sound gets. The cut-off is in octaves.
    pub direct_gain: f32,
    pub direct_low_pass: Option<f32>,
    pub reverbs: [Option<(BusId, f32)>; ROOM_SENDS],
    pub subwoofer: f32,
    pub is_moving: bool,
}

impl Way {
    /// Opens what is left of its focus by `share`.
    pub fn widen(&mut self, share: f32) {
        self.width += (1.0 - self.width) * share.clamp(0.0, 1.0);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    /// Once the panner has placed it, it always does, so that nothing has to be handed back.
    is_panned: bool,
    is_dulled: bool,
    /// Set once it has a path.
    listeners: Option<[bool; LISTENERS]>,
    /// Its path's loss, detour, width and dullness, and then its bend.
    path: [Ramp; 7],
    reverbs: [(Option<BusId>, Ramp); ROOM_SENDS],
    width: Ramp,
    obstruction: Ramp,
}

impl Surroundings {
    #[inline]
    pub fn new(start: &Start, world: &World) -> Self {
        let graph = &start.graph;
        let is_panned = graph.spread.is_some() || graph.has_beds || graph.subwoofer > 0.0;
        let mut own = Self { is_panned, ..Self::default() };
        let width = (start.width > 0.0).then_some(Surrounding::Width(start.width));
        let obstruction = (start.obstruction > 0.0)
            .then_some(Surrounding::Obstruction(start.obstruction, Seconds(0.0)));
        for change in
            [width, obstruction, start.route.map(Surrounding::Route)].into_iter().flatten()
        {
            own.change(change, false, world);
        }
        own
    }

    /// Before anything is heard, a change with no ramp of its own needs none.
    pub fn change(&mut self, change: Surrounding, has_sounded: bool, world: &World) {
        let glide = if has_sounded { world.rate.ramp_quanta(GLIDE) } else { 0 };
        self.is_panned = true;
        match change {
            Surrounding::Width(width) => self.width.go(width, glide),
            Surrounding::Obstruction(amount, ramp) => {
                let ticks =
                    if has_sounded || ramp.0 > 0.0 { world.rate.ramp_quanta(ramp) } else { 0 };
                self.obstruction.go(amount, ticks);
            }
            Surrounding::Route(RoomRoute { path, reverb }) => {
                let [x, y, z] = path.bend;
                let targets =
                    [1.0 - path.gain.0, path.detour.0, path.width.0, path.dullness.0, x, y, z];
                self.path
                    .iter_mut()
                    .zip(targets)
                    .for_each(|(ramp, target)| ramp.follow(target, glide));
                self.listeners = Some(path.listeners);
                self.send_to(reverb, glide);
            }
        }
    }

    fn send_to(&mut self, reverb: Option<(BusId, f32)>, glide: u32) {
        if let Some((bus, _)) =
            reverb.filter(|(bus, _)| self.reverbs.iter().all(|it| it.0 != Some(*bus)))
        {
            let quieter = usize::from(self.reverbs[1].1.value() < self.reverbs[0].1.value());
            self.reverbs[quieter] = (Some(bus), Ramp::at(0.0));
        }
        for (own, ramp) in &mut self.reverbs {
            ramp.follow(
                reverb.filter(|(bus, _)| *own == Some(*bus)).map_or(0.0, |(_, level)| level),
                glide,
            );
        }
    }

    /// The factor on its level that its path is heading for.
    pub fn path_gain(&self) -> f32 {
        1.0 - self.path[0].target()
    }

    /// Moves one quantum. `None` if plain gains are enough to place it.
    #[inline]
    pub fn tick(&mut self, start: &Start, world: &World) -> Option<Way> {
        let listening = world.listening?;
        let is_placed = || {
            (start.position.is_some() && start.graph.attenuation.is_some())
                || start.graph.scatter.is_some()
        };
        self.is_panned |= (listening != Listening::Speakers || world.speakers.overhead().is_some())
            && is_placed();
        self.is_panned.then(|| self.way(start, world))
    }

    fn way(&mut self, start: &Start, world: &World) -> Way {
        let mut is_moving = false;
        let mut next = |ramp: &mut Ramp| {
            let value = ramp.tick().to;
            is_moving |= ramp.is_moving();
            value
        };
        let [loss, detour, width, dullness, bend @ ..] = self.path.each_mut().map(&mut next);
        let (size, obstruction) = (next(&mut self.width), next(&mut self.obstruction));
        let reverbs = self.reverbs.each_mut().map(|(bus, ramp)| bus.map(|bus| (bus, next(ramp))));
        let dullness = dullness + (1.0 - dullness) * obstruction;
        self.is_dulled |= dullness > 0.0;
        let obstructed = || Gain::from(Decibels(world.space.obstructed_level.0 * obstruction)).0;
        Way {
            listeners: self.listeners.unwrap_or([true; LISTENERS]),
            has_path: self.listeners.is_some(),
            gain: 1.0 - loss,
            detour,
            bend,
            width: width + (1.0 - width) * size,
            direct_gain: if obstruction > 0.0 { obstructed() } else { 1.0 },
            direct_low_pass: self.is_dulled.then(|| dull_octaves(dullness, world)),
            reverbs,
            subwoofer: start.graph.subwoofer,
            is_moving,
        }
    }
}

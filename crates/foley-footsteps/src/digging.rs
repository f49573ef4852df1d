//! Freshly dug ground, and the sound of digging.

use foley_core::{
    Clock, Frame, InstanceId, Metres, Name, Position, Post, Refusal, Request, Seconds,
    internal::SecondsExt,
};

use crate::ids;

#[derive(Clone, Copy, Debug)]
struct Stamp {
    centre: Position,
    radius: f64,
    made: Frame,
}

/// The latest digs. Each new one overwrites the oldest.
#[derive(Clone, Debug, Default)]
pub struct Stamps {
    ring: [Option<Stamp>; Self::KEPT],
    next: usize,
}

impl Stamps {
    /// How many are kept.
    pub const KEPT: usize = 32;
    /// How long ground counts as freshly dug.
    pub const FRESH_FOR: Seconds = Seconds(8.0);

    /// Notes a dig, unless it changed nothing or its numbers make no sense.
    pub fn dig(
        &mut self,
        centre: impl Into<Position>,
        radius: Metres,
        has_changed_terrain: bool,
        clock: &impl Clock,
    ) {
        let centre = centre.into();
        if has_changed_terrain && centre.is_valid() && foley_core::Unit::is_valid(radius) {
            self.ring[self.next] =
                Some(Stamp { centre, radius: radius.0.into(), made: clock.now() });
            self.next = (self.next + 1) % Self::KEPT;
        }
    }

    /// Whether `point` is within a fresh stamp, or on its boundary.
    pub fn is_fresh(&self, point: Position, clock: &(impl Clock + ?Sized)) -> bool {
        let oldest = clock.now().0.saturating_sub(clock.rate().frames(Self::FRESH_FOR));
        self.ring.iter().flatten().filter(|stamp| stamp.made.0 >= oldest).any(|stamp| {
            let [x, y, z] = std::array::from_fn(|axis| point.0[axis] - stamp.centre.0[axis]);
            x * x + y * y + z * z <= stamp.radius * stamp.radius
        })
    }
}

/// Plays the sound of digging, far less often than digs arrive.
#[derive(Clone, Debug)]
pub struct DigRouter {
    event: String,
    gap: Seconds,
    free_at: Frame,
}

impl Default for DigRouter {
    /// Plays `player.dig` at most every 0.25 s.
    fn default() -> Self {
        Self::new(ids::DIG.text(), Seconds(0.25))
    }
}

impl DigRouter {
    /// Plays `event` at most once in each `gap`.
    pub fn new(event: &str, gap: Seconds) -> Self {
        Self { event: event.to_owned(), gap: Seconds(gap.elapsed()), free_at: Frame(0) }
    }

    /// Tells it of a dig into `surface`. One that comes too soon is refused as `Cooldown`.
    pub fn route(
        &mut self,
        position: impl Into<Position>,
        surface: Option<Name<'_>>,
        rig: &mut (impl Post + Clock),
    ) -> Result<InstanceId, Refusal> {
        if rig.now() < self.free_at {
            return Err(Refusal::Cooldown);
        }
        let mut request = Request::new(&self.event).position(position);
        request.surface = surface;
        let instance = rig.post(request)?;
        self.free_at = Frame(rig.now().0 + rig.rate().frames(self.gap));
        Ok(instance)
    }
}

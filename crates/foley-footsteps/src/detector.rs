//! When a foot falls.

use foley_core::{Clock, Metres, Position, Seconds, internal::SecondsExt};

use crate::{Ground, GroundProbe, SurfaceId};

/// However it is tuned, a stride is no shorter than this many metres.
const SHORTEST_STRIDE: f64 = 0.01;

/// A walker in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    feet: Position,
    moved: Metres,
    is_grounded: bool,
    is_sprinting: bool,
    vertical_velocity: f32,
}

impl Motion {
    /// On the ground at `feet`, having `moved` this far across it since the last frame.
    pub fn new(feet: impl Into<Position>, moved: Metres) -> Self {
        Self {
            feet: feet.into(),
            moved,
            is_grounded: true,
            is_sprinting: false,
            vertical_velocity: 0.0,
        }
    }

    /// Whether it is on the ground.
    pub fn grounded(self, is_grounded: bool) -> Self {
        Self { is_grounded, ..self }
    }

    /// Whether it is sprinting.
    pub fn sprinting(self, is_sprinting: bool) -> Self {
        Self { is_sprinting, ..self }
    }

    /// In metres a second, upwards.
    pub fn vertical_velocity(self, vertical_velocity: f32) -> Self {
        Self { vertical_velocity, ..self }
    }
}

/// Which way a foot met the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FootfallKind {
    /// A stride on the ground.
    Step,
    /// The end of a fall.
    Land,
    /// The start of a jump.
    Takeoff,
}

/// A foot meeting or leaving the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footfall {
    /// Which.
    pub kind: FootfallKind,
    /// On what.
    pub surface: SurfaceId,
    /// Where.
    pub position: Position,
    /// Whether the walker was sprinting.
    pub is_sprinting: bool,
}

/// The numbers that a [`Detector`] goes by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// Between steps, walking.
    pub walk_distance: Metres,
    /// Between steps, sprinting.
    pub sprint_distance: Metres,
    /// A shorter time in the air ends in no landing.
    pub min_air_time: Seconds,
    /// Nor does a slower fall, in metres a second.
    pub min_fall_speed: f32,
    /// A longer move in one frame is a teleport, and counts for nothing.
    pub teleport_distance: Metres,
    /// How far above the feet a ray starts. It reaches twice as far below them.
    pub ray_lift: Metres,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            walk_distance: Metres(0.8),
            sprint_distance: Metres(1.4),
            min_air_time: Seconds(0.15),
            min_fall_speed: 1.5,
            teleport_distance: Metres(4.0),
            ray_lift: Metres(0.5),
        }
    }
}

/// Follows one walker. It never allocates, and casts a ray only for a footfall, and once when the walker
/// first moves or has teleported, to learn the length of that stride.
#[derive(Clone, Debug, Default)]
pub struct Detector {
    tuning: Tuning,
    /// Metres since the last step.
    covered: f64,
    /// That of the last footfall, which sets the length of this stride.
    surface: Option<SurfaceId>,
    last: Option<Motion>,
    air_time: f64,
}

impl Detector {
    /// A detector that goes by `tuning`.
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, ..Self::default() }
    }

    /// Once a frame. A distance or a time that is negative or NaN counts as zero.
    pub fn tick(
        &mut self,
        elapsed: Seconds,
        motion: Motion,
        ground: &Ground,
        probe: &mut impl GroundProbe,
        clock: &impl Clock,
    ) -> Option<Footfall> {
        if !motion.feet.is_valid() {
            return None;
        }
        let last = self.last.replace(motion).unwrap_or(motion);
        let mut moved = if motion.moved.0 > 0.0 { f64::from(motion.moved.0) } else { 0.0 };
        if motion.moved > self.tuning.teleport_distance {
            (moved, self.surface) = (0.0, None);
        }
        self.covered += moved;
        if !motion.is_grounded {
            // A frame of jitter loses no distance, and a long flight saves up no steps.
            self.air_time += elapsed.elapsed();
            if self.air_time >= self.tuning.min_air_time.0 {
                self.covered = self.covered.min(self.stride(motion, ground));
            }
            return None;
        }
        let air_time = std::mem::take(&mut self.air_time);
        if !last.is_grounded
            && air_time >= self.tuning.min_air_time.0
            && -last.vertical_velocity >= self.tuning.min_fall_speed
        {
            self.covered = 0.0;
            return Some(self.footfall(FootfallKind::Land, motion.feet, ground, probe, clock));
        }
        if self.surface.is_none() && moved > 0.0 {
            self.footfall(FootfallKind::Step, last.feet, ground, probe, clock);
        }
        let stride = self.stride(motion, ground);
        if self.covered < stride {
            return None;
        }
        // The foot fell part of the way through the frame. Looking there makes the surface, and so the
        // next stride, the same at any frame rate.
        let surplus = self.covered - stride;
        let back = if moved > 0.0 { (surplus / moved).min(1.0) } else { 0.0 };
        let feet = Position(std::array::from_fn(|axis| {
            motion.feet.0[axis] + (last.feet.0[axis] - motion.feet.0[axis]) * back
        }));
        let step = self.footfall(FootfallKind::Step, feet, ground, probe, clock);
        // After a hitch, one step at most is still owed.
        self.covered = surplus.min(1.5 * self.stride(motion, ground));
        Some(step)
    }

    /// Tells it that the walker has jumped from `feet`. A takeoff is never inferred.
    pub fn jump(
        &mut self,
        feet: impl Into<Position>,
        ground: &Ground,
        probe: &mut impl GroundProbe,
        clock: &impl Clock,
    ) -> Option<Footfall> {
        let feet = feet.into().checked().ok()?;
        self.covered = 0.0;
        Some(self.footfall(FootfallKind::Takeoff, feet, ground, probe, clock))
    }

    fn stride(&self, motion: Motion, ground: &Ground) -> f64 {
        let plain = if motion.is_sprinting {
            self.tuning.sprint_distance
        } else {
            self.tuning.walk_distance
        };
        (f64::from(plain.0) * self.surface.map_or(1.0, |surface| ground.stride_factor(surface)))
            .max(SHORTEST_STRIDE)
    }

    fn footfall(
        &mut self,
        kind: FootfallKind,
        feet: Position,
        ground: &Ground,
        probe: &mut impl GroundProbe,
        clock: &impl Clock,
    ) -> Footfall {
        let (Position([x, y, z]), lift) = (feet, self.tuning.ray_lift.0);
        let (surface, hit) =
            ground.under([x, y + f64::from(lift), z].into(), Metres(3.0 * lift), probe, clock);
        self.surface = Some(surface);
        let is_sprinting = self.last.is_some_and(|motion| motion.is_sprinting);
        Footfall { kind, surface, position: hit.map_or(feet, |hit| hit.point), is_sprinting }
    }
}

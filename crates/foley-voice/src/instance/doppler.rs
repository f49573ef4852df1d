//! The rate at which a distance changes: for the Doppler shift, and for the parameter `speed`.
//!
//! Games give positions once a frame, so the distance moves in steps. Two smoothers in a row turn the
//! steps into a speed.

use foley_core::{Position, QUANTUM};

use super::World;

const SMOOTHING_SECONDS: f64 = 0.05;
/// A step is a teleport if it is more than this many times the one before, and this many metres more.
const SUDDEN: [f64; 2] = [3.0, 0.25];
/// After this long with no step, the sound is at rest.
const REST_SECONDS: f64 = 0.25;
/// In metres a second. Slower than this is no shift.
const STILL: f64 = 1e-3;
const PITCHES: [f64; 2] = [0.5, 2.0];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doppler {
    distance: Option<f64>,
    /// The frame and the size of the latest step.
    step: (u64, f64),
    /// Metres that have been stepped but not yet counted as speed.
    lag: f64,
    speed: f64,
}

impl Doppler {
    /// The factor on pitch for this quantum.
    pub fn tick(&mut self, distance: f64, strength: f32, world: &World) -> f64 {
        let slowing =
            1.0 + self.follow(distance, world) * f64::from(strength) / world.space.speed_of_sound;
        1.0 / slowing.clamp(PITCHES[0], PITCHES[1])
    }

    /// Moves one quantum, and returns how fast `distance` grows, in metres a second.
    fn follow(&mut self, distance: f64, world: &World) -> f64 {
        let hertz = f64::from(world.rate.hertz());
        let step = distance - self.distance.replace(distance).unwrap_or(distance);
        if step != 0.0 {
            let since = (world.now - self.step.0) as f64 / hertz;
            let before = if since < REST_SECONDS { self.step.1 } else { 0.0 };
            let reachable = world.space.speed_of_sound * 0.1;
            if step.abs() <= (SUDDEN[0] * before + SUDDEN[1]).min(reachable) {
                self.lag += step;
            }
            self.step = (world.now, step.abs());
        }
        let seconds = QUANTUM as f64 / hertz;
        let share = (seconds / SMOOTHING_SECONDS).min(1.0);
        let covered = self.lag * share;
        self.lag -= covered;
        self.speed += (covered / seconds - self.speed) * share;
        if self.speed.abs() < STILL && self.lag.abs() < STILL * SMOOTHING_SECONDS {
            (self.speed, self.lag) = (0.0, 0.0);
        }
        self.speed
    }

    pub fn is_moving(&self) -> bool {
        self.speed != 0.0 || self.lag != 0.0
    }
}

/// How fast an instance moves through the world.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Speedometer {
    last: Option<Position>,
    travelled: f64,
    smoother: Doppler,
}

impl Speedometer {
    /// The metres a second in this quantum.
    pub fn tick(&mut self, position: Position, world: &World) -> f32 {
        self.travelled +=
            world.space.distance(self.last.replace(position).unwrap_or(position), position);
        self.smoother.follow(self.travelled, world) as f32
    }

    pub fn is_moving(&self) -> bool {
        self.smoother.is_moving()
    }
}

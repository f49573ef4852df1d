//! Occlusion, on a budget of rays.
//!
//! A source is a disc that faces the listener. Its occlusion is the mean over rays to points on that
//! disc, so a wide one slides behind an edge bit by bit.

use foley_core::{
    Backend, Listeners, Occluder, Position, Seconds,
    internal::{PositionExt, SpaceExt},
};

use super::Scene;

/// Points on the unit disc. No two are level or in line, so an edge crosses them one at a time.
const DISC: [[f64; 2]; 8] = [
    [0.11, -0.33],
    [-0.56, 0.56],
    [0.78, 0.33],
    [-0.33, -0.78],
    [-0.11, 0.11],
    [0.56, -0.56],
    [-0.78, -0.11],
    [0.33, 0.78],
];
/// A source with no more radius than this, in metres, gets one ray, to its centre.
const POINT_RADIUS: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub(super) struct Rays {
    latest: [f32; DISC.len()],
    next: u8,
    /// What the instance was last told; `None` before the first ray.
    told: Option<f32>,
}

impl Scene {
    pub(super) fn cast_rays(
        &mut self,
        listeners: &Listeners,
        occluder: &mut dyn Occluder,
        host: &mut impl Backend,
    ) {
        let mut budget = self.settings.rays_per_frame;
        // Each instance gets one ray before any gets a second.
        for turn in 0..self.acoustic.len() * DISC.len() {
            let Some(&key) = self.acoustic.front().filter(|_| budget > 0) else { break };
            self.acoustic.rotate_left(1);
            let slot = self.instances[key.slot].emitter;
            let (record, centre) = (&self.records[slot], self.index.position(slot));
            let (ears, distance) = self.space.nearest(listeners, centre);
            let reach = self.kinds.all[record.kind as usize].outline.ok().and_then(|it| it.reach);
            let points = if record.radius.0 > POINT_RADIUS { DISC.len() } else { 1 };
            if turn / self.acoustic.len() >= points
                || reach.is_some_and(|reach| distance >= reach.0.into())
            {
                continue;
            }
            budget -= 1;
            let point = usize::from(self.instances[key.slot].rays.next) % points;
            let target = if points == 1 {
                centre
            } else {
                self.on_disc(ears, centre, record.radius.0, DISC[point])
            };
            let blocked = occluder.occlusion(ears, target);
            let blocked = if blocked > 0.0 { blocked.min(1.0) } else { 0.0 };

            let playing = &mut self.instances[key.slot];
            let rays = &mut playing.rays;
            if rays.told.is_none() {
                rays.latest.fill(blocked);
            }
            (rays.latest[point], rays.next) = (blocked, point as u8 + 1);
            let amount = rays.latest[..points].iter().sum::<f32>() / points as f32;
            let before = rays.told.replace(amount);
            if before.unwrap_or(0.0) != amount {
                // One that starts behind a wall is never heard clear.
                let ramp =
                    if before.is_some() { self.settings.occlusion_fade } else { Seconds(0.0) };
                if self.settings.rays_obstruct {
                    host.set_obstruction(playing.instance, amount, ramp);
                } else {
                    host.set_occlusion(playing.instance, amount, ramp);
                }
            }
        }
    }

    /// In a flat world the disc is a line, within the plane.
    fn on_disc(&self, ears: Position, centre: Position, radius: f32, [x, y]: [f64; 2]) -> Position {
        let sight = Position(self.space.offset(ears, centre));
        let flat_axis = self.space.scales().iter().position(|scale| *scale == 0.0);
        let axes = [flat_axis.unwrap_or(1), 0]
            .map(|up| Position(std::array::from_fn(|axis| u8::from(axis == up).into())));
        let Some(across) = axes.map(|up| sight.cross(up)).into_iter().find(|it| it.is_direction())
        else {
            return centre;
        };
        let (across, up) = (across.unit().0, across.cross(sight).unit().0);
        let (size, y) = (
            f64::from(radius) / self.space.distance_scale,
            if flat_axis.is_some() { 0.0 } else { y },
        );
        Position(std::array::from_fn(|axis| {
            centre.0[axis] + size * (x * across[axis] + y * up[axis])
        }))
    }
}

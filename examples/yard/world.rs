//! The yard: voxel ground of sand and snow with a metal plate on it, and a ray cast through both.

use foley::{
    Metres, Position,
    footsteps::{GroundProbe, Hit},
};

const VOXEL: f64 = 0.25;
/// Voxels along x, down from height 0, and along z.
const SIZE: [usize; 3] = [200, 8, 16];
const SNOW_FROM: f64 = 8.0;
/// The plate's extent along x, and the height of its top.
const PLATE: ([f64; 2], f64) = ([16.0, 26.0], 0.1);
const TERRAIN: u64 = 0;
const METAL: u64 = 1;

pub struct Yard {
    voxels: Vec<Option<&'static str>>,
}

fn centre(index: usize) -> [f64; 3] {
    let cell = [index / (SIZE[1] * SIZE[2]), index / SIZE[2] % SIZE[1], index % SIZE[2]];
    let [x, down, z] = cell.map(|count| (count as f64 + 0.5) * VOXEL);
    [x, -down, z]
}

impl Yard {
    pub fn new() -> Self {
        let material = |index| {
            Some(if (SNOW_FROM..PLATE.0[0]).contains(&centre(index)[0]) { "snow" } else { "sand" })
        };
        Self { voxels: (0..SIZE.iter().product()).map(material).collect() }
    }

    fn material(&self, [x, y, z]: [f64; 3]) -> Option<&'static str> {
        let cell = [x, -y, z].map(|metres| (metres / VOXEL).floor());
        let is_inside = cell.iter().zip(SIZE).all(|(at, size)| (0.0..size as f64).contains(at));
        let [x, down, z] = cell.map(|at| at as usize);
        self.voxels[is_inside.then(|| (x * SIZE[1] + down) * SIZE[2] + z)?]
    }

    /// Removes a ball of ground, and returns whether there was any.
    pub fn dig(&mut self, at: [f64; 3], radius: f64) -> bool {
        let is_within = |index| {
            centre(index).iter().zip(at).map(|(a, b)| (a - b) * (a - b)).sum::<f64>()
                <= radius * radius
        };
        let dug = self.voxels.iter_mut().enumerate().filter(|(index, _)| is_within(*index));
        dug.filter_map(|(_, voxel)| voxel.take()).count() > 0
    }

    /// The height of whatever is under `point`.
    pub fn height(&mut self, [x, y, z]: [f64; 3]) -> f64 {
        let mut height = f64::NEG_INFINITY;
        self.cast_down([x, y + 0.6, z].into(), Metres(10.0), &mut |hit| {
            height = height.max(hit.point.0[1])
        });
        height
    }
}

impl GroundProbe for Yard {
    fn cast_down(
        &mut self,
        Position([x, y, z]): Position,
        reach: Metres,
        found: &mut dyn FnMut(Hit),
    ) {
        let mut hit = |height: f64, collider| {
            if (0.0..=reach.0.into()).contains(&(y - height)) {
                found(Hit::new([x, height, z], Metres((y - height) as f32), collider));
            }
        };
        let tops = (0..SIZE[1]).map(|down| -(down as f64) * VOXEL);
        let mut solid =
            tops.filter(|top| *top <= y && self.material([x, top - VOXEL / 2.0, z]).is_some());
        solid.next().into_iter().for_each(|top| hit(top, TERRAIN));
        if (PLATE.0[0]..PLATE.0[1]).contains(&x) {
            hit(PLATE.1, METAL);
        }
    }

    /// The terrain is one collider, so its surface depends on the point.
    fn surface(&self, hit: &Hit) -> Option<&str> {
        let Position([x, y, z]) = hit.point;
        if hit.collider == METAL { Some("metal") } else { self.material([x, y - VOXEL / 2.0, z]) }
    }
}

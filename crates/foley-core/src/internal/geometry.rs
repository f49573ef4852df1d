//! Arithmetic on positions, and where a sound is for a listener.

use easy_ext::ext;

use crate::{
    Listener, Listeners, Metres, Position,
    definition::{FlatPlane, Space},
    space::dot,
};

/// Where a sound is, as a listener hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// How far away.
    pub distance: Metres,
    /// From −1 for hard left to 1 for hard right.
    pub side: f32,
    /// From −1 for straight behind to 1 for straight ahead.
    pub front: f32,
}

#[ext(PositionExt)]
pub impl Position {
    /// The way from the origin towards it, one unit long. The origin itself gives NaN.
    fn unit(self) -> Self {
        let length = dot(self.0, self.0).sqrt();
        Self(self.0.map(|part| part / length))
    }

    /// The cross product of two ways from the origin.
    fn cross(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }
}

#[ext(ListenerExt)]
pub impl Listener {
    /// Its position, right and forward, exactly.
    fn axes(&self) -> [[f64; 3]; 3] {
        [self.position.0, self.right, self.forward]
    }

    /// The listener with these [`axes`](Self::axes).
    fn from_axes(axes: [[f64; 3]; 3]) -> Self {
        let [position, right, forward] = axes;
        let is_unit = |axis: [f64; 3]| axis.iter().all(|part| part.abs() < 1.001);
        let position =
            Position(if is_unit(right) && is_unit(forward) { position } else { [f64::NAN; 3] });
        Self { position, right, forward, camera: None }
    }

    /// How far a way in the world goes to its right, up and ahead.
    #[inline]
    fn relative(&self, way: [f64; 3]) -> [f32; 3] {
        let up = Position(self.right).cross(Position(self.forward)).0;
        [dot(way, self.right) as f32, dot(way, up) as f32, dot(way, self.forward) as f32]
    }

    /// The point that it takes directions from.
    #[inline]
    fn viewpoint(&self) -> Position {
        self.camera.unwrap_or(self.position)
    }
}

#[ext(SpaceExt)]
pub impl Space {
    /// Metres in one unit along each axis; zero along one that is ignored.
    #[inline]
    fn scales(&self) -> [f64; 3] {
        let scale = self.distance_scale;
        match self.plane {
            Some(FlatPlane::Xy) => [scale, scale, 0.0],
            Some(FlatPlane::Xz) => [scale, 0.0, scale],
            None => [scale; 3],
        }
    }

    /// The way from one point to another, in metres.
    #[inline]
    fn offset(&self, from: Position, to: Position) -> [f64; 3] {
        let scales = self.scales();
        std::array::from_fn(|axis| (to.0[axis] - from.0[axis]) * scales[axis])
    }

    /// Where the listener nearest to `source` is, and the metres to there.
    #[inline]
    fn nearest(&self, listeners: &Listeners, source: Position) -> (Position, f64) {
        let each = listeners.iter().map(|it| (it.position(), self.distance(it.position(), source)));
        each.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// The degrees of `source` from straight ahead of `listener`, seen from above, and its metres above it.
    fn angle_and_height(&self, listener: &Listener, source: Position) -> [f32; 2] {
        let offset = self.offset(listener.viewpoint(), source);
        let [side, front] = listener.bearings(offset);
        let up = Position(listener.right).cross(Position(listener.forward));
        let angle = if side == 0.0 && front == 0.0 {
            0.0
        } else {
            libm::atan2(side.abs(), front).to_degrees()
        };
        [angle as f32, dot(offset, up.0) as f32]
    }

    /// The point that lies `across` and `along` the ground from `centre`, and `height` above it, in metres.
    fn beside(&self, centre: Position, [across, along, height]: [f32; 3]) -> Position {
        let way = if self.plane == Some(FlatPlane::Xy) {
            [across, along, 0.0]
        } else {
            [across, height, along]
        };
        Position(std::array::from_fn(|axis| {
            centre.0[axis] + f64::from(way[axis]) / self.distance_scale
        }))
    }

    /// The way from where `listener` takes directions to `source`, with its length; and the listener's own distance.
    #[inline]
    fn sight(&self, listener: &Listener, source: Position) -> ([f64; 3], f64, Metres) {
        let offset = self.offset(listener.viewpoint(), source);
        let length = dot(offset, offset).sqrt();
        let distance = if listener.camera.is_some() {
            self.distance(listener.position, source)
        } else {
            length
        };
        (offset, length, Metres(distance as f32))
    }

    /// Where `source` is for `listener`.
    #[inline]
    fn place(&self, listener: &Listener, source: Position) -> Placement {
        let (offset, length, distance) = self.sight(listener, source);
        let [side, front] =
            listener.bearings(offset).map(|way| (way / length.max(Self::NEAR_METRES)) as f32);
        Placement { distance, side, front }
    }

    /// The distance of `source` from `listener`, and its direction in the world, which is under one unit long close by.
    #[inline]
    fn direction(&self, listener: &Listener, source: Position) -> (Metres, [f64; 3]) {
        let (offset, length, distance) = self.sight(listener, source);
        let scale = 1.0 / length.max(Self::NEAR_METRES);
        (distance, offset.map(|part| part * scale))
    }
}

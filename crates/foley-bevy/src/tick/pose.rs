//! Where an entity is, as the engine wants it.

use bevy_transform::components::GlobalTransform;
use foley::{
    Listener, Position,
    definition::{Cuboid, EmitterShape, FlatPlane, Turn},
};

#[derive(Clone, Copy)]
pub(super) struct Pose<'a> {
    pub position: Position,
    forward: Position,
    up: Position,
    transform: &'a GlobalTransform,
}

impl<'a> From<&'a GlobalTransform> for Pose<'a> {
    /// `GlobalTransform::forward` would panic on an entity that is scaled to nothing.
    fn from(transform: &'a GlobalTransform) -> Self {
        let axes = transform.affine().matrix3;
        Self {
            position: transform.translation().to_array().into(),
            forward: (-axes.z_axis).to_array().into(),
            up: axes.y_axis.to_array().into(),
            transform,
        }
    }
}

fn short(point: Position) -> [f32; 3] {
    point.0.map(|part| part as f32)
}

impl Pose<'_> {
    /// Ears at `position` that face as it does.
    pub fn listener(self, position: Position) -> Listener {
        let ears = Listener::at(position);
        Some(ears.facing(self.forward, self.up)).filter(Listener::is_valid).unwrap_or(ears)
    }

    /// The way that a cone on it points, unless it is scaled to nothing. In a side-on game its forward axis goes into the
    /// screen, so there it is its Y axis.
    pub fn aim(self, plane: Option<FlatPlane>) -> Option<Position> {
        Some(if plane == Some(FlatPlane::Xy) { self.up } else { self.forward })
            .filter(|way| way.is_direction())
    }

    /// A point of its own, turned and scaled, but still counted from it.
    fn offset(self, point: Position) -> Position {
        self.transform.affine().transform_vector3(short(point).into()).to_array().into()
    }

    /// A point of its own, in the world.
    pub fn point(self, point: Position) -> Position {
        self.transform.transform_point(short(point).into()).to_array().into()
    }

    /// A box of its own, whose middle goes where `place` puts it. A turned box that is stretched unevenly stays a box.
    fn moved_box(
        self,
        cuboid: &Cuboid,
        plane: Option<FlatPlane>,
        place: impl Fn(Position) -> Position,
    ) -> Cuboid {
        let [from, to] = cuboid.corners.map(|corner| corner.0);
        let middle = place(Position(std::array::from_fn(|axis| from[axis].midpoint(to[axis])))).0;
        let mut own = bevy_transform::components::Transform::IDENTITY;
        match cuboid.turn {
            Turn::Degrees(degrees) if plane == Some(FlatPlane::Xy) => {
                own.rotate_z(degrees.to_radians() as f32)
            }
            Turn::Degrees(degrees) => own.rotate_y(degrees.to_radians() as f32),
            Turn::Quaternion(parts) => {
                [own.rotation.x, own.rotation.y, own.rotation.z, own.rotation.w] =
                    parts.map(|part| part as f32);
                own.rotation = own.rotation.normalize();
            }
            _ => {}
        }
        let whole = self.transform.mul_transform(own).compute_transform();
        let corner = |side: f64| {
            Position(std::array::from_fn(|axis| {
                middle[axis] + side * (to[axis] - from[axis]) * f64::from(whole.scale[axis])
            }))
        };
        Cuboid::new(corner(-0.5), corner(0.5))
            .turned(Turn::Quaternion(whole.rotation.to_array().map(f64::from)))
    }

    /// A box of its own, in the world.
    pub fn cuboid(self, cuboid: &Cuboid, plane: Option<FlatPlane>) -> Cuboid {
        self.moved_box(cuboid, plane, |middle| self.point(middle))
    }

    /// A shape of its own, turned and scaled, but still counted from it.
    pub fn shape(self, shape: &EmitterShape, plane: Option<FlatPlane>) -> EmitterShape {
        let all = |points: &[Position]| points.iter().map(|point| self.offset(*point)).collect();
        match shape {
            EmitterShape::Sphere(radius) => {
                EmitterShape::Sphere(radius * f64::from(self.transform.scale().abs().max_element()))
            }
            EmitterShape::Box(own) => {
                EmitterShape::Box(self.moved_box(own, plane, |middle| self.offset(middle)))
            }
            EmitterShape::Line(points) => EmitterShape::Line(all(points)),
            EmitterShape::Points(points) => EmitterShape::Points(all(points)),
            other => other.clone(),
        }
    }
}

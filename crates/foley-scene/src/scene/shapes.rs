//! Emitters that have a shape. Each stands in the index at the point that it is heard from.
//!
//! That point follows the listener. But a shape that is far out of range cannot come into range until a listener has
//! travelled the difference, so it is left alone until then, and costs nothing.

use std::collections::{BTreeSet, HashMap};

use foley_core::{
    Backend, Listeners, Position, Refusal,
    definition::{EmitterShape, Fraction, Space},
    limits::LISTENERS,
};

use super::{EmitterId, Scene};
use crate::geometry::{TurnedBox, Vector, apparent_width};

/// A little more than the slack that a live emitter has past its range.
const RANGE_MARGIN: f64 = 1.1;

/// A shape in metres, around the origin.
enum Form {
    Sphere(f64),
    Box(TurnedBox),
    /// With its length.
    Line(Vec<Vector>, f64),
    Points(Vec<Vector>),
}

impl Form {
    fn of(shape: &EmitterShape, space: &Space) -> Self {
        let all = |points: &[Position]| {
            Vec::from_iter(points.iter().map(|point| Vector::of(*point, space)))
        };
        match shape {
            EmitterShape::Sphere(radius) => Self::Sphere(radius * space.distance_scale),
            EmitterShape::Box(cuboid) => Self::Box(TurnedBox::of(cuboid, space)),
            EmitterShape::Line(points) if points.len() > 1 => {
                let length = points.windows(2).map(|ends| space.distance(ends[0], ends[1])).sum();
                Self::Line(all(points), length)
            }
            EmitterShape::Line(points) | EmitterShape::Points(points) => Self::Points(all(points)),
            _ => Self::Sphere(0.0),
        }
    }

    /// The way from `ears` to where it is heard from, which is as far as its nearest part; and how wide it looks.
    fn heard_from(&self, ears: Vector) -> (Vector, f64) {
        match self {
            Self::Sphere(radius) => {
                let distance = (ears.length() - radius).max(0.0);
                (ears.within_unit(1e-9) * -distance, apparent_width(*radius, distance))
            }
            Self::Box(own) => {
                let way = own.nearest(ears) - ears;
                (way, apparent_width(own.halves.iter().sum::<f64>() / 3.0, way.length()))
            }
            Self::Line(points, length) => {
                let nearest = |ends: &[Vector]| {
                    let along = ends[1] - ends[0];
                    let share = (ears - ends[0]).dot(along) / along.dot(along).max(1e-18);
                    ends[0].towards(ends[1], share.clamp(0.0, 1.0)) - ears
                };
                let (way, scattered) = blend(points.windows(2).map(nearest));
                // However long it is, it stays to one side until the listener is on it.
                let own =
                    apparent_width(length / 2.0, way.length()) * (0.5 + 0.5 / (1.0 + way.length()));
                (way, own.max(scattered))
            }
            Self::Points(points) => blend(points.iter().map(|point| *point - ears)),
        }
    }
}

/// The way to several parts at once, and how much they disagree. The near ones count by far the most, but all do, so
/// nothing jumps when another becomes the nearest.
fn blend(ways: impl Iterator<Item = Vector> + Clone) -> (Vector, f64) {
    let square = |way: Vector| way.dot(way).max(1e-12);
    let nearest = ways.clone().map(square).fold(f64::INFINITY, f64::min);
    let (sum, total) = ways.fold((Vector::default(), 0.0), |(sum, total), way| {
        let pull = (nearest / square(way)) * (nearest / square(way));
        (sum + way.within_unit(1e-6) * pull, total + pull)
    });
    let focus = (sum.length() / total).min(1.0);
    // Between equal parts it comes from no way at all, but must still be as far away.
    let direction = if focus > 1e-9 { sum.within_unit(0.0) } else { Vector([1.0, 0.0, 0.0]) };
    (direction * nearest.sqrt(), 1.0 - focus)
}

struct Shaped {
    form: Form,
    /// The emitter's own position.
    origin: Position,
    width: Fraction,
    /// The bits of how far the listeners will have travelled when it is next looked at.
    due: u64,
}

#[derive(Default)]
pub(super) struct Shapes {
    by_slot: HashMap<u32, Shaped>,
    due: BTreeSet<(u64, u32)>,
    listeners: Listeners,
    /// The metres that the listeners have covered, counting the one that went farthest in each update.
    travelled: f64,
}

impl Shapes {
    #[inline]
    fn get(&self, slot: u32) -> Option<&Shaped> {
        if self.by_slot.is_empty() { None } else { self.by_slot.get(&slot) }
    }

    pub fn origin(&self, slot: u32) -> Option<Position> {
        self.get(slot).map(|shaped| shaped.origin)
    }

    pub fn width(&self, slot: u32) -> Fraction {
        self.get(slot).map(|shaped| shaped.width).unwrap_or_default()
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some(due) = self.get(slot).map(|shaped| shaped.due) {
            self.due.remove(&(due, slot));
            self.by_slot.remove(&slot);
        }
    }
}

impl Scene {
    /// Gives an emitter a shape around its position, or with `None` makes it a point.
    pub fn set_shape(
        &mut self,
        id: EmitterId,
        shape: Option<&EmitterShape>,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let (slot, origin) = (self.slot(id)?, self.position(id).unwrap_or_default());
        shape.is_none_or(EmitterShape::is_valid).then_some(()).ok_or(Refusal::InvalidNumber)?;
        let width = self.shapes.width(slot);
        self.shapes.remove(slot);
        let Some(shape) = shape else {
            self.instances_of(slot)
                .filter(|_| width.0 > 0.0)
                .for_each(|it| host.set_width(it.instance, Fraction(0.0)));
            return self.move_to(slot, origin, host);
        };
        self.shapes
            .by_slot
            .insert(slot, Shaped { form: Form::of(shape, &self.space), origin, width, due: 0 });
        self.follow_shape(slot, host)
    }

    /// `None` if the emitter has no shape.
    pub(super) fn move_shape(
        &mut self,
        slot: u32,
        origin: Position,
        host: &mut impl Backend,
    ) -> Option<Result<(), Refusal>> {
        self.shapes.get(slot)?;
        self.shapes.by_slot.get_mut(&slot)?.origin = origin;
        Some(self.follow_shape(slot, host))
    }

    /// Tells it where the listeners are, so that shapes are heard from their nearest parts.
    /// [`update`](Self::update) does this too.
    pub fn follow_listeners(&mut self, listeners: &Listeners, host: &mut impl Backend) {
        let before = std::mem::replace(&mut self.shapes.listeners, *listeners);
        if self.shapes.by_slot.is_empty() {
            return;
        }
        let step = |index| match (before.get(index), listeners.get(index)) {
            (Some(from), Some(to)) => self.space.distance(from.position(), to.position()),
            (None, None) => 0.0,
            _ => f64::INFINITY,
        };
        let travelled = self.shapes.travelled + (0..LISTENERS).map(step).fold(0.0, f64::max);
        // Past a billion metres, a small step would be lost in the rounding.
        if travelled > 1e9 {
            return self.follow_all_shapes(host);
        }
        self.shapes.travelled = travelled;
        while let Some(&(_, slot)) =
            self.shapes.due.first().filter(|(due, _)| *due < travelled.to_bits())
        {
            let _ = self.follow_shape(slot, host);
        }
    }

    pub(super) fn follow_all_shapes(&mut self, host: &mut impl Backend) {
        self.shapes.travelled = 0.0;
        for (_, slot) in std::mem::take(&mut self.shapes.due) {
            let _ = self.follow_shape(slot, host);
        }
    }

    fn follow_shape(&mut self, slot: u32, host: &mut impl Backend) -> Result<(), Refusal> {
        let (Shapes { by_slot, due, listeners, travelled }, space) =
            (&mut self.shapes, &self.space);
        let Some(shaped) = by_slot.get_mut(&slot) else { return Ok(()) };
        let each = listeners.iter().map(|listener| {
            let ears = Vector::of(listener.position(), space) - Vector::of(shaped.origin, space);
            (listener.position(), shaped.form.heard_from(ears))
        });
        let (ears, (way, width)) =
            each.min_by(|a, b| a.1.0.length().total_cmp(&b.1.0.length())).unwrap_or_default();

        let reach =
            self.kinds.all[self.records[slot].kind as usize].outline.ok().and_then(|it| it.reach);
        let slack = reach.map_or(f64::INFINITY, |reach| {
            (way.length() - RANGE_MARGIN * f64::from(reach.0)).max(0.0)
        });
        due.remove(&(shaped.due, slot));
        shaped.due = (*travelled + slack).to_bits();
        due.insert((shaped.due, slot));

        let width = Fraction(width as f32);
        if std::mem::replace(&mut shaped.width, width) != width {
            self.instances_of(slot).for_each(|it| host.set_width(it.instance, width));
        }
        let position = Position((Vector(ears.0) + way * (1.0 / self.space.distance_scale)).0);
        self.move_to(slot, position.checked()?, host)
    }
}

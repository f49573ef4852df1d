//! Finding the nearest points that reach a listener.

use foley_core::{Listeners, Position, limits};

use super::{FANOUT, Index, NONE, Tree, bounds::Bounds};

/// Collects points. The search skips whatever is no nearer than its bound.
pub(crate) trait Seeker {
    fn bound(&self) -> f64;

    fn offer(&mut self, point: u32, distance: f64);
}

/// Where the listeners are.
pub(crate) struct Ears([Position; limits::LISTENERS], usize);

impl Ears {
    pub fn of(listeners: &Listeners) -> Self {
        let mut ears = Self(Default::default(), listeners.iter().count());
        ears.0
            .iter_mut()
            .zip(listeners.iter())
            .for_each(|(place, listener)| *place = listener.position());
        ears
    }
}

impl Index {
    /// The metres from a point to the nearest listener, if that is within `slack` times its reach.
    #[inline]
    pub fn reached(&self, point: u32, ears: &Ears, slack: f32) -> Option<f64> {
        let (bounds, reach) = self.extent(true, point);
        self.within(&bounds, (reach * slack).into(), ears)
    }

    pub fn search(&self, tree: Tree, ears: &Ears, seeker: &mut impl Seeker) {
        if self
            .nodes
            .get(tree.0 as usize)
            .is_some_and(|root| self.within(&root.bounds, root.reach.into(), ears).is_some())
        {
            self.descend(tree.0, ears, seeker);
        }
    }

    /// Most of what is looked at is too far, and takes no root.
    #[inline(always)]
    fn within(&self, bounds: &Bounds, limit: f64, Ears(ears, count): &Ears) -> Option<f64> {
        let to = |ears: &Position| bounds.square_to(*ears, &self.scales);
        let square = ears[1..*count].iter().map(to).fold(to(&ears[0]), f64::min);
        (square < limit * limit * (1.0 + 1e-9))
            .then(|| square.sqrt())
            .filter(|distance| *distance < limit)
    }

    fn descend(&self, at: u32, ears: &Ears, seeker: &mut impl Seeker) {
        let node = &self.nodes[at as usize];
        let limit =
            |bound: f64, reach: f32| if bound < reach.into() { bound } else { reach.into() };
        if node.is_leaf {
            for child in node.children() {
                let point = &self.points[*child as usize];
                if let Some(distance) = self.within(
                    &Bounds::at(point.position),
                    limit(seeker.bound(), point.reach),
                    ears,
                ) {
                    seeker.offer(*child, distance);
                }
            }
            return;
        }
        let (mut near, mut count, bound) = ([(0, NONE); FANOUT], 0, seeker.bound());
        for child in node.children() {
            let below = &self.nodes[*child as usize];
            if let Some(distance) = self.within(&below.bounds, limit(bound, below.reach), ears) {
                // The bits of numbers that are not negative sort as the numbers do.
                (near[count], count) = ((distance.to_bits(), *child), count + 1);
            }
        }
        // The nearest first, so that the bound tightens early.
        near[..count].sort_unstable();
        for (distance, child) in &near[..count] {
            if f64::from_bits(*distance) < seeker.bound() {
                self.descend(*child, ears, seeker);
            }
        }
    }
}

//! Finding the nearest points that reach a listener.

use foley_core::Listeners;

use super::{FANOUT, Index, NONE, Tree, bounds::Bounds};

/// Collects points. The search skips whatever is no nearer than its bound.
pub(crate) trait Seeker {
    fn bound(&self) -> f64;

    fn offer(&mut self, point: u32, distance: f64);
}

impl Index {
    /// The metres from a point to the nearest listener, if that is within `slack` times its reach.
    pub fn reached(&self, point: u32, listeners: &Listeners, slack: f32) -> Option<f64> {
        let (bounds, reach) = self.extent(true, point);
        self.within((bounds, reach * slack), listeners)
    }

    pub fn search(&self, tree: Tree, listeners: &Listeners, seeker: &mut impl Seeker) {
        if tree.0 != NONE && self.within(self.extent(false, tree.0), listeners).is_some() {
            self.descend(tree.0, listeners, seeker);
        }
    }

    #[inline]
    fn within(&self, (bounds, reach): (Bounds, f32), listeners: &Listeners) -> Option<f64> {
        let distances = listeners.iter().map(|it| bounds.distance(it.position(), &self.scales));
        Some(distances.fold(f64::INFINITY, f64::min)).filter(|distance| *distance < reach.into())
    }

    fn descend(&self, at: u32, listeners: &Listeners, seeker: &mut impl Seeker) {
        let node = &self.nodes[at as usize];
        let (mut near, mut count) = ([(0, NONE); FANOUT], 0);
        for child in node.children() {
            match self.within(self.extent(node.is_leaf, *child), listeners) {
                Some(distance) if distance >= seeker.bound() => {}
                Some(distance) if node.is_leaf => seeker.offer(*child, distance),
                // The bits of numbers that are not negative sort as the numbers do.
                Some(distance) => (near[count], count) = ((distance.to_bits(), *child), count + 1),
                None => {}
            }
        }
        // The nearest first, so that the bound tightens early.
        near[..count].sort_unstable();
        for (distance, child) in &near[..count] {
            if f64::from_bits(*distance) < seeker.bound() {
                self.descend(*child, listeners, seeker);
            }
        }
    }
}

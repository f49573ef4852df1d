//! Tying loops to whatever started them.

use std::sync::{Arc, Weak};

/// Loops that are [tied](crate::Post::tie) to it stop when it is dropped, on whatever thread.
#[derive(Debug, Default)]
pub struct Lifeline(Arc<()>);

impl Lifeline {
    /// What a rig keeps, to learn that it has been dropped.
    pub fn tether(&self) -> Tether {
        Tether(Arc::downgrade(&self.0))
    }
}

/// The other end of a [`Lifeline`].
#[derive(Clone, Debug)]
pub struct Tether(Weak<()>);

impl Tether {
    /// Whether its lifeline has been dropped.
    pub fn is_cut(&self) -> bool {
        self.0.strong_count() == 0
    }
}

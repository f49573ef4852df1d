//! Seeded choices for making up a case.

use foley::{NameHash, Seed};
use foley_core::Rng;
use serde_json::{Value, json};

pub(super) struct Dice {
    seed: Seed,
    rng: Rng,
}

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self { seed, rng: Rng::new(seed) }
    }

    /// Whether this case has `feature` at all. Each has about half of them, so that a correction to one
    /// feature leaves the digests of many cases as they were.
    pub fn has(&self, feature: &str) -> bool {
        self.seed.branch(NameHash::of(feature).bits()).0 % 100 < 45
    }

    /// Whether to use `feature` here.
    pub fn uses(&mut self, feature: &str) -> bool {
        self.has(feature) && self.chance(0.5)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.rng.unit() < odds
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.rng.unit() * count as f64) as usize
    }

    /// A number with three decimals, as a person would type it.
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        (self.rng.between(least, most) * 1000.0).round() / 1000.0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of `choices`, or `None` if there are none.
    pub fn any<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(choices))
    }

    /// One of the `features` that this case has, or else the first.
    pub fn feature<'a>(&mut self, features: &[&'a str]) -> &'a str {
        let had: Vec<_> = features.iter().copied().filter(|name| self.has(name)).collect();
        self.any(&had).unwrap_or(features[0])
    }

    pub fn point(&mut self) -> [f64; 3] {
        [self.between(-14.0, 14.0), self.between(-2.0, 2.0), self.between(-14.0, 14.0)]
    }

    /// A number, or a range for the engine to draw from.
    pub fn span(&mut self, least: f64, most: f64) -> Value {
        let (a, b) = (self.between(least, most), self.between(least, most));
        if self.chance(0.5) { json!(a) } else { json!([a.min(b), a.max(b)]) }
    }

    /// From one to `most` things.
    pub fn list(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> Value) -> Vec<Value> {
        (0..=self.below(most)).map(|_| make(self)).collect()
    }

    /// Sets `key` in `object`, if this case uses that key here.
    pub fn maybe<T: Into<Value>>(
        &mut self,
        object: &mut Value,
        key: &str,
        make: impl FnOnce(&mut Self) -> T,
    ) {
        if self.uses(key) {
            object[key] = make(self).into();
        }
    }
}

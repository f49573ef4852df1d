//! Ducking.

use foley_core::{
    BusId, Gain, NameHash, QUANTUM, SampleRate,
    definition::Duck,
    internal::{SampleRateExt, declick_quanta},
};

/// One rule. Its depth moves in a straight line in decibels, so it arrives on time.
pub(crate) struct Ducker {
    /// The names of the bus that it listens to and of the one that it lowers.
    names: [NameHash; 2],
    /// Those buses, from when they have been added.
    pub when: Option<BusId>,
    pub duck: Option<BusId>,
    threshold: f32,
    full_depth_db: f32,
    attack_quanta: u32,
    release_quanta: u32,
    hold_quanta: u64,
    held: u64,
    /// From 0 to 1.
    depth: f32,
}

impl Ducker {
    pub fn new(rule: &Duck, rate: SampleRate) -> Self {
        // A rule hears the quantum before, so it has one quantum less to get there.
        let quanta = |time| (rate.ramp_quanta(time) - 1).max(declick_quanta(rate));
        Self {
            names: [&rule.when, &rule.duck].map(|name| NameHash::of(name)),
            when: None,
            duck: None,
            threshold: Gain::from(rule.threshold).0,
            full_depth_db: rule.by.0.abs(),
            attack_quanta: quanta(rule.attack),
            release_quanta: quanta(rule.release),
            hold_quanta: rate.frames(rule.hold) / QUANTUM as u64,
            held: 0,
            depth: 0.0,
        }
    }

    /// Takes a new bus for its own, if it has one of its names.
    pub fn meet(&mut self, name: NameHash, id: BusId) {
        for (own, bus) in self.names.iter().zip([&mut self.when, &mut self.duck]) {
            if *own == name {
                *bus = Some(id);
            }
        }
    }

    /// Moves one quantum, given the peak of the bus that it listens to. Returns whether it moved.
    pub fn tick(&mut self, peak: f32) -> bool {
        self.held =
            if peak > self.threshold { self.hold_quanta + 1 } else { self.held.saturating_sub(1) };
        let change = if self.held > 0 {
            1.0 / self.attack_quanta as f32
        } else {
            -1.0 / self.release_quanta as f32
        };
        let before = self.depth;
        self.depth = (before + change).clamp(0.0, 1.0);
        self.depth != before
    }

    pub fn inherit(&mut self, old: &Self) {
        if self.names == old.names {
            (self.held, self.depth) = (old.held, old.depth);
        }
    }

    pub fn gain(&self) -> f32 {
        libm::exp10f(-self.depth * self.full_depth_db / 20.0)
    }
}

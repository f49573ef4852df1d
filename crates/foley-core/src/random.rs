//! Randomness that is the same in every build.

use rand_pcg::{Pcg32, rand_core::Rng as _};

/// The root of a tree of independent random streams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Seed(pub u64);

impl Seed {
    /// A seed that depends on this one and on `label`, and on nothing else.
    pub const fn branch(self, label: u64) -> Self {
        Self(scramble(scramble(self.0) ^ label))
    }
}

/// The output function of SplitMix64.
const fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// One random stream.
#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// The stream of `seed`.
    pub fn new(seed: Seed) -> Self {
        Self(Pcg32::new(scramble(seed.0), 0))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    /// A number from `min` up to `max`; exactly `min` if they are equal.
    pub fn between(&mut self, min: f64, max: f64) -> f64 {
        min + (max - min) * self.unit()
    }
}

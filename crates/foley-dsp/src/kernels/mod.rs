//! The kernels that run once per voice, and the choice of instruction set for them.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod plan;
mod scalar;

use crate::{
    Slope, Step,
    sinc::{TABLES, Table, table_for},
};

/// An instruction set. All of them give the same samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// Portable Rust, which the compiler vectorises for the build's target.
    Scalar,
    /// 256-bit x86 vectors.
    Avx2,
    /// 512-bit x86 vectors.
    Avx512,
}

impl SimdLevel {
    /// Every level, slowest first, whether or not this CPU has it.
    pub const ALL: &[Self] = &[Self::Scalar, Self::Avx2, Self::Avx512];

    /// The level's name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The levels that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|level| Routines::of(*level).is_some())
    }
}

type Spread = fn(&[f32], &[Slope; 2], &mut [f32], &mut [f32]);

#[derive(Clone, Copy)]
struct Routines {
    resample: fn(&Table, &[f32], u64, u64, &mut [f32]),
    mix: fn(&[f32], Slope, &mut [f32]),
    spread: Spread,
}

impl Routines {
    fn of(level: SimdLevel) -> Option<Self> {
        match level {
            SimdLevel::Scalar => Some(scalar::ROUTINES),
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx2 => avx2::routines(),
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx512 => avx512::routines(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        }
    }
}

/// The source frames that [`Kernels::resample`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// How many of them lie before the frame at the playhead.
    pub before: usize,
    /// How many there are in all.
    pub len: usize,
}

impl Window {
    #[inline]
    fn of(table: &Table, step: Step, fraction: u32, frames: usize) -> Self {
        let last = u64::from(fraction) + step.bits() * frames.saturating_sub(1) as u64;
        Self { before: table.len() / 2 - 1, len: (last >> 32) as usize + table.len() }
    }
}

/// Resampling and mixing at one [`SimdLevel`].
#[derive(Clone, Copy)]
pub struct Kernels {
    routines: Routines,
    tables: &'static [Table],
}

impl Kernels {
    /// The fastest kernels that this CPU runs. The first call builds the shared filter tables.
    pub fn detect() -> Self {
        let fastest = SimdLevel::ALL.iter().rev().find_map(|level| Routines::of(*level));
        Self { routines: fastest.unwrap_or(scalar::ROUTINES), tables: &TABLES }
    }

    /// The kernels for `level`, if this CPU has it.
    pub fn new(level: SimdLevel) -> Option<Self> {
        Some(Self { routines: Routines::of(level)?, tables: &TABLES })
    }

    /// What must be read to make `frames` frames from `fraction` (of 2³²) past a source frame.
    #[inline]
    pub fn window(&self, step: Step, fraction: u32, frames: usize) -> Window {
        Window::of(table_for(self.tables, step), step, fraction, frames)
    }

    /// Fills `output` from `source`, which holds the [`window`](Self::window) for these arguments.
    /// A shorter `source` gives silence.
    #[inline]
    pub fn resample(&self, source: &[f32], fraction: u32, step: Step, output: &mut [f32]) {
        let table = table_for(self.tables, step);
        if source.len() < Window::of(table, step, fraction, output.len()).len {
            return output.fill(0.0);
        }
        (self.routines.resample)(table, source, fraction.into(), step.bits(), output);
    }

    /// Adds `source` times `gain` to `output`.
    #[inline]
    pub fn mix(&self, source: &[f32], gain: Slope, output: &mut [f32]) {
        (self.routines.mix)(source, gain, output);
    }

    /// Adds `source` to two outputs, each at its own gain.
    #[inline]
    pub fn spread(&self, source: &[f32], gains: &[Slope; 2], left: &mut [f32], right: &mut [f32]) {
        (self.routines.spread)(source, gains, left, right);
    }
}

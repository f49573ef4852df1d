//! An [`Outlook`] as plain words, which threads can share through atomics.

use arrayvec::ArrayVec;

use super::{
    Cursor, MusicPlan, Outlook, Part, Spot, Turn,
    plan::{LEFT, TURNS},
};
use crate::status::Line;

const SPOT: usize = 3;
const TURN: usize = SPOT + 5;
pub(crate) const WORDS: usize = 4 + TURN * (TURNS + 1) + SPOT * LEFT;

fn halves(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

impl Spot {
    fn words(self) -> [u64; SPOT] {
        let Cursor { seed, piece, part, pass, step, repeat, bars } = self.cursor;
        let small = u32::from(piece)
            | (part as u32) << 14
            | u32::from(step) << 16
            | u32::from(repeat) << 24;
        [halves(seed, small), halves(pass, bars), self.beats.to_bits()]
    }

    fn from_words(next: &mut impl FnMut() -> u64) -> Self {
        let [first, second, beats] = [(); SPOT].map(|()| next());
        let cursor = Cursor {
            seed: first as u32,
            piece: (first >> 32) as u16 & 0x3fff,
            part: Part::ALL[(first >> 46) as usize & 3],
            step: (first >> 48) as u8,
            repeat: (first >> 56) as u8,
            pass: second as u32,
            bars: (second >> 32) as u32,
        };
        Self { cursor, beats: f64::from_bits(beats) }
    }
}

impl Turn {
    /// Its fades and its clip are left out.
    fn words(&self) -> impl Iterator<Item = u64> {
        let spot = Spot { cursor: self.cursor, beats: self.bridge.map_or(0.0, |(beats, _)| beats) };
        let flags = u32::from(self.bridge.is_some()) | u32::from(self.is_first) << 1;
        let kind = halves(flags, self.segment.map_or(0, |index| index as u32 + 1));
        let times = [self.entry, self.exit, self.from, self.until].map(f64::to_bits);
        spot.words().into_iter().chain([kind]).chain(times)
    }

    fn from_words(next: &mut impl FnMut() -> u64) -> Self {
        let (Spot { cursor, beats }, kind) = (Spot::from_words(next), next());
        let [entry, exit, from, until] = [(); 4].map(|()| f64::from_bits(next()));
        let (segment, bridge) =
            (((kind >> 32) as usize).checked_sub(1), (kind & 1 != 0).then_some((beats, None)));
        Self {
            segment,
            cursor,
            bridge,
            entry,
            exit,
            from,
            until,
            is_first: kind & 2 != 0,
            ..Self::default()
        }
    }
}

impl Outlook {
    pub(crate) fn words(score: usize, line: Line, plan: &MusicPlan) -> ArrayVec<u64, WORDS> {
        let counts = [usize::from(plan.previous.is_some()), plan.turns.len(), plan.left.len(), 0];
        let counts = u32::from_le_bytes(counts.map(|count| count as u8));
        let head = [
            halves(counts, score as u32),
            line.frame,
            line.position.to_bits(),
            line.speed.to_bits(),
        ];
        let turns = plan.previous.iter().chain(&plan.turns).flat_map(Turn::words);
        head.into_iter()
            .chain(turns)
            .chain(plan.left.iter().flat_map(|spot| spot.words()))
            .collect()
    }

    pub(crate) fn from_words(words: &[u64]) -> Self {
        let mut words = words.iter().copied();
        let next = &mut || words.next().unwrap_or_default();
        let [head, frame, position, speed] = [(); 4].map(|()| next());
        let [previous, turns, left, ..] = head.to_le_bytes();
        let plan = MusicPlan {
            previous: (previous > 0).then(|| Turn::from_words(next)),
            turns: (0..turns).map(|_| Turn::from_words(next)).collect(),
            left: (0..left).map(|_| Spot::from_words(next)).collect(),
            ..MusicPlan::default()
        };
        let line = Line {
            frame,
            position: f64::from_bits(position),
            speed: f64::from_bits(speed),
            is_virtual: false,
        };
        Self { score: (head >> 32) as usize, line, plan }
    }
}

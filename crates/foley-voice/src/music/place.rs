//! A place in the music, to go on from later.

use foley_core::Seconds;

use super::{Cursor, MusicPlan, Timing, Turn, plan::LEFT, turn::Rise};

/// A moment in a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// The play of a segment.
    pub cursor: Cursor,
    /// The beats since its entry; negative in the pickup or the rest before that.
    pub beats: f64,
}

/// Where a music clip is. Every index must be one that its score has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// The score's index in its graph.
    pub score: usize,
    /// Where its piece is, or will be once the bridge is over.
    pub spot: Spot,
    /// The segment that plays as a bridge, and the beats since its entry.
    pub bridge: Option<(usize, f64)>,
    /// Where other pieces were left.
    pub left: Vec<Spot>,
    /// The instance's position when the music was there; else it is there as it is first heard.
    pub anchor: Option<Seconds>,
}

impl MusicPlan {
    /// It is at `place` at the time `at`, and nothing before that is heard.
    pub fn at_place(timing: Timing<'_>, place: &Place, at: f64) -> Self {
        let turn = match place.bridge {
            Some(bridge) => Turn::bridge(timing, bridge, place.spot, at, None),
            None => Turn::first(timing, place.spot, at, None),
        };
        let rise = Some(Rise { at, fade: None, is_early: false });
        let mut plan = Self::starting_with(timing, Turn { rise, ..turn });
        plan.left.extend(place.left.iter().copied().take(LEFT));
        plan
    }

    /// It allocates.
    pub(super) fn place(&self, timing: Timing<'_>, score: usize, at: f64) -> Place {
        let turn = self.turn_at(at);
        let ahead = turn.following(timing).filter(|_| turn.segment.is_none());
        let beats = ahead.as_ref().unwrap_or(turn).beats_at(timing, at);
        Place {
            score,
            spot: Spot {
                cursor: turn.cursor,
                beats: turn.bridge.map_or(beats, |(joined, _)| joined),
            },
            bridge: turn.bridge.and(turn.segment).map(|segment| (segment, beats)),
            left: self.left.to_vec(),
            anchor: None,
        }
    }
}

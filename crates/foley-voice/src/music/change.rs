//! Planning a move to another piece, or to the ending.

use foley_core::{
    Seed,
    definition::{LateChange, PieceStart},
    internal::graph::{Graph, RulePlan},
};

use super::{Arrival, Cursor, MusicPlan, Part, Spot, Timing, Turn, plan::TURNS};

/// Where the music is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Piece(usize),
    /// The ending of the piece that is heard.
    Ending,
}

impl MusicPlan {
    /// Takes back a transition that is still to come. Returns whether there was one.
    pub fn take_back(&mut self, timing: Timing<'_>) -> bool {
        let arriving = self.turns.iter().position(|turn| turn.arrival.is_some());
        arriving.inspect(|index| self.replace_from(timing, *index, None)).is_some()
    }

    /// Plans the way to `goal` from the whole frame `now`. `look_ahead` is the score's, in frames. Returns whether
    /// it could; if not, its point lies beyond the planned turns.
    pub fn head_for(
        &mut self,
        timing: Timing<'_>,
        graph: &Graph,
        goal: Goal,
        now: f64,
        look_ahead: f64,
    ) -> bool {
        let (score, heard) = (timing.score, self.leading().cursor);
        // It depends on nothing that a change which was taken back could have moved.
        let seed = Seed(heard.seed.into()).branch(1 << 32).0 as u32;
        let entry = |piece, part| Spot { cursor: Cursor::at(score, piece, part, seed), beats: 0.0 };
        let to_ending = RulePlan::default();
        let (arrival, rule, sync, mut spot) = match goal {
            Goal::Piece(piece) if piece == usize::from(heard.piece) => return true,
            Goal::Piece(piece) => {
                let index = score.rule_for(heard.piece.into(), piece);
                let rule = &score.rules[index];
                let left = self.left.iter().find(|spot| usize::from(spot.cursor.piece) == piece);
                let spot = match (rule.start, left) {
                    (PieceStart::Resume, Some(spot)) => *spot,
                    (PieceStart::Loop | PieceStart::Same, _) => entry(piece, Part::Pass),
                    _ => entry(piece, Part::Intro),
                };
                (Arrival::Rule(index), rule, &rule.sync, spot)
            }
            Goal::Ending => (
                Arrival::Finish,
                &to_ending,
                &heard.plan(score).end_sync,
                entry(heard.piece.into(), Part::Ending),
            ),
        };

        // A pickup that reaches back over nearly all the planned turns is cut short, or it would never be in time.
        let latest = self.turns.get(TURNS - 3).map_or(f64::INFINITY, |turn| turn.from.round());
        let earliest = (now + notice(timing, rule, spot, look_ahead)).min(latest).max(now);
        let mut searched = self.turns.iter().take(TURNS - 2);
        let Some(point) = searched.find_map(|turn| turn.point(timing, graph, sync, earliest))
        else {
            return false;
        };
        let last =
            self.turns.iter().rposition(|turn| turn.from.round() < point.round()).unwrap_or(0);
        let old = self.turns[last];
        if goal == Goal::Ending && old.cursor.part >= Part::Ending {
            return true;
        }
        let point = point.min(old.until);
        if rule.start == PieceStart::Same {
            spot = same_bar(timing, &old, point, spot);
        }
        let mut turn = match rule.via {
            Some(bridge) => Turn::bridge(timing, (bridge, 0.0), spot, point, rule.fade_in),
            None => Turn::first(timing, spot, point, rule.fade_in),
        };
        turn.arrival = Some(arrival);
        turn.is_first &= goal != Goal::Ending;
        self.replace_from(timing, last + 1, Some(turn));
        true
    }

    /// Keeps the place at which a transition has left `old`.
    pub(super) fn remember(&mut self, timing: Timing<'_>, old: &Turn) {
        let next = old.following(timing).filter(|_| !old.is_cut());
        let spot = match (old.bridge, next) {
            (Some((beats, _)), _) => Spot { cursor: old.cursor, beats },
            (None, Some(next)) => Spot { cursor: next.cursor, beats: 0.0 },
            (None, None) => Spot { cursor: old.cursor, beats: old.beats_at(timing, old.until) },
        };
        self.left.retain(|other| other.cursor.piece != spot.cursor.piece);
        if spot.cursor.part < Part::Ending {
            if self.left.is_full() {
                self.left.remove(0);
            }
            self.left.push(spot);
        }
    }
}

/// The frames that a transition needs before its point.
fn notice(timing: Timing<'_>, rule: &RulePlan, spot: Spot, look_ahead: f64) -> f64 {
    let for_pickup = |segment: Option<usize>| {
        let pickup =
            segment.map_or(0.0, |index| timing.frames(timing.score.segments[index].pickup).round());
        if rule.late == LateChange::Trim { pickup.min(look_ahead) } else { pickup }
    };
    let is_joined = rule.start == PieceStart::Same || spot.beats > 0.0;
    let own = if is_joined { look_ahead } else { for_pickup(spot.cursor.segment(timing.score)) };
    let bridge = rule.via.map_or(0.0, |index| timing.frames(timing.score.segments[index].length));
    (own - bridge).ceil().max(for_pickup(rule.via))
}

/// The spot, in the pass that `start` begins, that is on the bar and beat which `old` has reached at `point`.
fn same_bar(timing: Timing<'_>, old: &Turn, point: f64, start: Spot) -> Spot {
    let (score, mut cursor) = (timing.score, start.cursor);
    let Some(plan) = old.plan(timing).filter(|_| old.bridge.is_none()) else { return start };
    let at = plan.metre.locate(old.beats_at(timing, point));
    let (bar, beat) =
        if point.round() < old.exit.round() { (at.bar, at.beat) } else { (plan.bars, 0.0) };
    let bars_in = |cursor: Cursor| {
        cursor.part_segments(score).iter().map(|it| it.bars * it.times).sum::<u32>().max(1)
    };
    let mut bar = old.cursor.bars.wrapping_add(bar) % bars_in(old.cursor) % bars_in(cursor);
    // A weighted pass can be shorter than its list, and then the count goes on into the next.
    for _ in 0..foley_core::limits::CLIP_NODES {
        let Some(plan) = cursor.segment(score).map(|index| &score.segments[index]) else { break };
        if bar < plan.bars {
            let downbeat = plan.metre.beats_to(bar, 0.0);
            let beats = downbeat + beat % f64::from(plan.metre.locate(downbeat).beats_per_bar);
            return Spot {
                cursor,
                beats: if plan.metre.time_of(beats) < plan.length { beats } else { downbeat },
            };
        }
        (bar, cursor) = (bar - plan.bars, cursor.next(score, plan).0);
    }
    start
}

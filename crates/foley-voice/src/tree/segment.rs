//! The clips that music starts: segments and stingers.

use foley_core::{Seed, internal::graph::NodeIndex, limits::STINGER_NAMES};

use super::{
    ClipKey, Inherited, Progress, State, Walk,
    music::{MusicKey, Playing},
    release::Spared,
};
use crate::music::MusicEvent;

/// Where a clip stands in the own time of its music.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SegmentSpan {
    pub(super) music: MusicKey,
    pub(super) heard_from: f64,
    pub(super) entry: f64,
    /// Infinite for a stinger.
    pub(super) exit: f64,
    /// Whether its loops have been told of that exit.
    is_left: bool,
    /// As in [`State::Group`].
    ended_at: f64,
}

impl SegmentSpan {
    pub(super) fn is_stinger(&self) -> bool {
        self.exit.is_infinite()
    }
}

impl<'a> Walk<'a> {
    /// Begins the node of a segment or a stinger. Its clip then waits for the time `start` by itself.
    pub(super) fn start_in_music(
        &mut self,
        playing: Playing<'a>,
        node: NodeIndex,
        seed: Seed,
        start: f64,
        [entry, exit]: [f64; 2],
    ) -> Option<ClipKey> {
        let lead = self.trees.music[playing.key].until(self.clock, start);
        let key = self.make(node, seed, lead, playing.speed)?;
        self.begin(key, lead, playing.speed);
        let ended_at = f64::NEG_INFINITY;
        let span = SegmentSpan {
            music: playing.key,
            heard_from: start,
            entry,
            exit,
            is_left: false,
            ended_at,
        };
        self.trees.clips[key].state = State::Segment(span);
        self.link(playing.clip, key);
        Some(key)
    }

    pub(super) fn advance_segment(
        &mut self,
        key: ClipKey,
        mut span: SegmentSpan,
        own: &Inherited,
    ) -> Progress {
        self.segment = Some(span);
        let progress = self.advance_together(key, &mut span.ended_at, own);
        if self.node(key).endless && !span.is_left {
            let exit = self.trees.music[span.music].until(self.clock, span.exit);
            span.is_left = self.is_near(exit);
            if span.is_left {
                self.leave(key, exit.max(0.0), None, Spared::AllThatEnd);
                self.wake_in(0.0);
            }
        }
        self.trees.clips[key].state = State::Segment(span);
        progress
    }

    /// Starts the stingers that have been asked for, each when its point is near. Until then the point is found
    /// afresh, since a transition can move it.
    pub(super) fn play_stingers(&mut self, playing: Playing<'a>) {
        if self.requests.stingers == 0 || self.roots.music != Some(playing.key) {
            return;
        }
        for name in 0..STINGER_NAMES {
            if self.requests.stingers >> name & 1 == 1 && self.play_stinger(playing, name) {
                self.requests.stingers &= !(1 << name);
            }
        }
    }

    /// Returns whether it has been dealt with.
    fn play_stinger(&mut self, playing: Playing<'a>, name: usize) -> bool {
        let (Playing { key, timing, now, .. }, music) = (playing, &self.trees.music[playing.key]);
        // The piece that is heard at the point decides, which is not always the one that is heard now.
        let (mut piece, mut earliest, mut found) = (music.plan.leading().cursor.piece, now, None);
        for _ in 0..2 {
            let Some(stinger) = timing.score.stinger_for(name, piece.into()) else {
                self.tell_music(key, now, MusicEvent::StingerUnfit(name));
                return true;
            };
            let pickup = timing.frames(stinger.pickup).round();
            let Some(point) =
                music.plan.point(timing, self.graph, &stinger.sync, earliest.max(now + pickup))
            else {
                return false;
            };
            let turn = music.plan.turn_at(point.round());
            found = Some((stinger, point.round(), pickup));
            if turn.cursor.piece == piece {
                break;
            }
            (piece, earliest) = (turn.cursor.piece, turn.from.round());
        }
        let Some((stinger, point, pickup)) = found else { return false };
        let (lead, last) = (music.until(self.clock, point - pickup), music.stung_at[name]);
        if point - last < timing.frames(stinger.gap).round().max(1.0) {
            self.tell_music(key, now, MusicEvent::StingerTooSoon(name));
        } else if self.is_near(lead) {
            self.trees.music[key].stung_at[name] = point;
            let seed =
                self.trees.clips[playing.clip].seed.branch(name as u64).branch(point.to_bits());
            self.start_in_music(
                playing,
                stinger.node,
                seed,
                point - pickup,
                [point, f64::INFINITY],
            );
            self.tell_music(key, point, MusicEvent::Stinger(name));
        } else {
            return false;
        }
        true
    }
}

//! Starting on another instance's beat or bar, wherever that moves to in the meantime.

use foley_core::{Buses, InstanceId, QUANTUM};

use super::{Instance, Phase};
use crate::{Grid, music::Timing, tree::ClipTrees};

/// The beat that an instance waits for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AwaitedBeat {
    /// In the leader's own time, so that it follows a pause or a change of pitch.
    position: i64,
    /// The leader's count of seeks when the beat was picked. After another, it is picked again.
    seeks: u32,
}

/// What a leader tells an instance that waits for it.
pub(crate) enum Cue {
    /// A beat of music is not kept, since a transition can move it.
    At(u64, Option<AwaitedBeat>),
    /// Its playhead stands still, or its music has yet to begin.
    Paused,
}

impl Instance {
    /// The instance whose beat it waits for, from the quantum in which it would otherwise start.
    pub fn leader(&self, now: u64) -> Option<(InstanceId, Grid)> {
        let is_due = self.is_waiting || self.start.frame.0 < now + QUANTUM as u64;
        self.start.sync.filter(|_| is_due && self.is_scheduled())
    }

    /// When `follower` should start; `None` if this one has no tempo.
    pub fn cue_for(
        &self,
        follower: &Self,
        grid: Grid,
        now: u64,
        trees: &ClipTrees,
        buses: &impl Buses,
    ) -> Option<Cue> {
        if self.start.is_held || (matches!(self.phase, Phase::Held(_)) && self.should_pause(buses))
        {
            return Some(Cue::Paused);
        }
        let clock = self.clock(now);
        let mut timeline = self.timeline;
        if let Some(time) = self.seek.filter(|_| self.has_sounded) {
            timeline.move_to(clock, time, self.pitch.value());
        }
        let from = if follower.is_waiting { now } else { follower.start.frame.0.max(now) };
        let clock = clock + (from - now) as i64;
        if !self.start.graph.scores.is_empty() {
            // One that has waited may be due on a beat that was rounded up into this quantum.
            let back = i64::from(follower.is_waiting);
            let frames =
                self.until_in_music(grid, clock - back, trees).map(|frames| frames - back as f64);
            return Some(
                frames.map_or(Cue::Paused, |frames| Cue::At(from + frames.round() as u64, None)),
            );
        }
        let beat = match follower.awaited.filter(|beat| beat.seeks == self.seeks) {
            Some(beat) => beat,
            None => AwaitedBeat { position: timeline.next_on(grid, clock)?, seeks: self.seeks },
        };
        let frames = timeline.playhead.until(clock, beat.position);
        Some(Cue::At(from + frames.round() as u64, Some(beat)))
    }

    fn until_in_music(&self, grid: Grid, clock: i64, trees: &ClipTrees) -> Option<f64> {
        let ((_, music), graph) =
            (trees.leading_music(self.roots).filter(|_| self.seek.is_none())?, &self.start.graph);
        let timing = Timing::new(&graph.scores[music.score], self.timeline.rate);
        music.until_next(graph, timing, &grid.sync(), clock)
    }

    /// With no cue its leader has gone, and it starts when it last expected to.
    pub fn follow_cue(&mut self, cue: Option<Cue>, now: u64) {
        self.is_waiting = cue.is_some();
        match cue {
            Some(Cue::At(frame, beat)) => {
                self.awaited = beat;
                self.schedule(frame);
            }
            Some(Cue::Paused) => self.schedule(now + QUANTUM as u64),
            None => self.start.sync = None,
        }
    }
}

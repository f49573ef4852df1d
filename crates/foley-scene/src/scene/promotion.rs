//! Choosing which managed emitters are live.

use std::collections::BinaryHeap;

use foley_core::{Backend, Clock, Listeners, Seconds, definition::StealMode};

use super::{Scene, instances::Role};
use crate::index::{Ears, Seeker};

/// A live emitter is silent from its range, but is cut only a little past it. Otherwise a listener
/// who wobbles there would restart it every other frame.
const RANGE_SLACK: f32 = 1.05;

/// Sorts the best first. Among equals, one that is live stays so.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of its distance, which sort as the distance does.
    score: u64,
    is_dormant: bool,
    slot: u32,
}

/// The best candidates so far, the worst of them on top.
#[derive(Default)]
struct Shortlist {
    best: BinaryHeap<Candidate>,
    room: usize,
    /// The live emitters that it has turned away.
    losers: Vec<u32>,
}

impl Shortlist {
    /// What a newcomer has to be under.
    #[inline]
    fn bound(&self) -> f64 {
        match self.best.peek() {
            _ if self.best.len() < self.room => f64::INFINITY,
            Some(worst) => f64::from_bits(worst.score),
            None => 0.0,
        }
    }

    fn offer(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        self.best.extend(candidates);
        while self.best.len() > self.room {
            self.losers
                .extend(self.best.pop().filter(|worst| !worst.is_dormant).map(|worst| worst.slot));
        }
    }
}

/// Kept between frames, so that choosing allocates nothing.
#[derive(Default)]
pub(super) struct Selection {
    overall: Shortlist,
    in_group: Shortlist,
    /// The live emitters that are in range, each after its group.
    incumbents: Vec<(usize, Candidate)>,
    out_of_range: Vec<u32>,
    winners: Vec<Candidate>,
}

struct Newcomers<'a> {
    list: &'a mut Shortlist,
    overall_bound: f64,
    scene: &'a Scene,
}

impl Seeker for Newcomers<'_> {
    #[inline]
    fn bound(&self) -> f64 {
        let own = self.list.bound();
        if own < self.overall_bound { own } else { self.overall_bound }
    }

    #[inline]
    fn offer(&mut self, slot: u32, distance: f64) {
        if !self.scene.records[slot].is_live {
            self.list.offer([Candidate { score: distance.to_bits(), is_dormant: true, slot }]);
        }
    }
}

impl Scene {
    pub(super) fn promote(&mut self, listeners: &Listeners, host: &mut (impl Backend + Clock)) {
        let mut selection = std::mem::take(&mut self.selection);
        self.elect(&mut selection, &Ears::of(listeners), host);
        // The losers go first, so that the winners find their places free.
        let fade = self.settings.fade_out;
        let displaced = selection
            .overall
            .losers
            .drain(..)
            .chain(selection.in_group.losers.drain(..))
            .map(|slot| (slot, fade));
        for (slot, fade) in
            displaced.chain(selection.out_of_range.drain(..).map(|slot| (slot, Seconds(0.0))))
        {
            self.leave_live(slot);
            self.stop_instances(slot, Some(fade), |role| role == Role::Live, host);
        }
        selection.winners.extend(selection.overall.best.drain().filter(|it| it.is_dormant));
        selection.winners.sort_unstable();
        for Candidate { slot, .. } in selection.winners.drain(..) {
            if self.start_instance(slot, Role::Live, host).is_ok() {
                self.records[slot].is_live = true;
                self.live.push(slot);
            }
        }
        self.selection = selection;
    }

    fn elect(&self, selection: &mut Selection, ears: &Ears, host: &impl Backend) {
        let Selection { overall, in_group, incumbents, out_of_range, .. } = selection;
        incumbents.clear();
        for &slot in &self.live {
            let Some(distance) = self.index.reached(slot, ears, RANGE_SLACK) else {
                out_of_range.push(slot);
                continue;
            };
            let candidate = Candidate {
                score: (distance * self.settings.live_stickiness).to_bits(),
                is_dormant: false,
                slot,
            };
            incumbents.push((self.kinds.all[self.records[slot].kind as usize].group, candidate));
        }
        incumbents.sort_unstable_by_key(|(group, _)| *group);

        overall.room = self.settings.budget as usize;
        let mut rest = &incumbents[..];
        for (number, group) in self.kinds.groups.iter().enumerate() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|(group, _)| *group == number));
            let own = own.iter().map(|(_, candidate)| *candidate);
            let Some((bucket, most, mode)) = group.limit else {
                overall.offer(own);
                self.index.search(
                    group.tree,
                    ears,
                    &mut Newcomers { list: overall, overall_bound: f64::INFINITY, scene: self },
                );
                continue;
            };
            // Instances that the game plays itself keep their places, or the two would steal in turns.
            let others =
                host.places_taken(bucket).map_or(0, |all| (all as usize).saturating_sub(own.len()));
            let places = (most as usize).saturating_sub(others);
            if mode == StealMode::None {
                in_group.room = places.saturating_sub(own.len()).min(overall.room);
                overall.offer(own);
            } else {
                in_group.room = places.min(overall.room);
                in_group.offer(own);
            }
            self.index.search(
                group.tree,
                ears,
                &mut Newcomers { list: in_group, overall_bound: overall.bound(), scene: self },
            );
            overall.offer(in_group.best.drain());
        }
    }
}

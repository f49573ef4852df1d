//! Choosing which managed emitters are live.

use std::collections::BinaryHeap;

use foley_core::{Backend, Clock, Listeners, Seconds, definition::StealMode};

use super::{Record, Scene, soundings::Role};
use crate::{index::Seeker, slab::Slab};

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
}

impl Shortlist {
    fn reset(&mut self, room: usize) {
        self.best.clear();
        self.room = room;
    }

    /// What a newcomer has to be under.
    fn bound(&self) -> f64 {
        match self.best.peek() {
            _ if self.best.len() < self.room => f64::INFINITY,
            Some(worst) => f64::from_bits(worst.score),
            None => 0.0,
        }
    }

    fn offer(&mut self, candidate: Candidate) {
        if self.best.len() < self.room {
            self.best.push(candidate);
        } else if let Some(mut worst) = self.best.peek_mut().filter(|worst| candidate < **worst) {
            *worst = candidate;
        }
    }
}

/// Kept between frames, so that choosing allocates nothing.
#[derive(Default)]
pub(super) struct Ballot {
    overall: Shortlist,
    in_group: Shortlist,
    /// The live emitters, each after its group. One that is out of range has no candidate.
    incumbents: Vec<(usize, Option<Candidate>, u32)>,
    chosen: Vec<Candidate>,
}

struct Newcomers<'a> {
    list: &'a mut Shortlist,
    overall_bound: f64,
    records: &'a Slab<Record>,
}

impl Seeker for Newcomers<'_> {
    fn bound(&self) -> f64 {
        self.list.bound().min(self.overall_bound)
    }

    fn offer(&mut self, slot: u32, distance: f64) {
        if !self.records[slot].is_live {
            self.list.offer(Candidate { score: distance.to_bits(), is_dormant: true, slot });
        }
    }
}

impl Scene {
    pub(super) fn promote(&mut self, listeners: &Listeners, host: &mut (impl Backend + Clock)) {
        let mut ballot = std::mem::take(&mut self.ballot);
        self.elect(&mut ballot, listeners, host);
        // The losers go first, so that the winners find their places free.
        for (_, candidate, slot) in &ballot.incumbents {
            if candidate.is_none_or(|it| ballot.chosen.binary_search(&it).is_err()) {
                let fade = if candidate.is_some() { self.settings.fade_out } else { Seconds(0.0) };
                self.leave_live(*slot);
                self.hush(*slot, Some(fade), |role| role == Role::Live, host);
            }
        }
        for Candidate { slot, .. } in ballot.chosen.iter().filter(|it| it.is_dormant) {
            if self.sound(*slot, Role::Live, host).is_ok() {
                self.records[*slot].is_live = true;
                self.live.push(*slot);
            }
        }
        self.ballot = ballot;
    }

    fn elect(&self, ballot: &mut Ballot, listeners: &Listeners, host: &impl Backend) {
        let Ballot { overall, in_group, incumbents, chosen } = ballot;
        let budget = self.settings.budget as usize;
        incumbents.clear();
        incumbents.extend(self.live.iter().map(|&slot| {
            let score = self
                .index
                .reached(slot, listeners, RANGE_SLACK)
                .map(|it| it * self.settings.live_stickiness);
            let candidate =
                score.map(|score| Candidate { score: score.to_bits(), is_dormant: false, slot });
            (self.kinds.all[self.records[slot].kind as usize].group, candidate, slot)
        }));
        incumbents.sort_unstable_by_key(|(group, _, slot)| (*group, *slot));

        overall.reset(budget);
        let mut rest = &incumbents[..];
        for (number, group) in self.kinds.groups.iter().enumerate() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|(group, ..)| *group == number));
            let in_range = own.iter().filter_map(|(_, candidate, _)| *candidate);
            // Instances that the game plays itself keep their places, or the two would steal in turns.
            let places = group.limit.map_or(budget, |(bucket, most, _)| {
                let others = host
                    .places_taken(bucket)
                    .map_or(0, |all| (all as usize).saturating_sub(own.len()));
                (most as usize).saturating_sub(others)
            });
            if let Some((_, _, StealMode::None)) = group.limit {
                in_group.reset(places.saturating_sub(in_range.clone().count()).min(budget));
                in_range.for_each(|candidate| overall.offer(candidate));
            } else {
                in_group.reset(places.min(budget));
                in_range.for_each(|candidate| in_group.offer(candidate));
            }
            let mut newcomers = Newcomers {
                list: in_group,
                overall_bound: overall.bound(),
                records: &self.records,
            };
            self.index.search(group.tree, listeners, &mut newcomers);
            in_group.best.iter().for_each(|candidate| overall.offer(*candidate));
        }
        chosen.clear();
        chosen.extend(overall.best.iter());
        chosen.sort_unstable();
    }
}

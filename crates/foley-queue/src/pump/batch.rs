//! Carrying out one batch: first its stops, then its posts.

use foley_core::{Backend, Seconds};

use super::Pump;
use crate::{
    Category, ObjectId, PlayingId, Priority,
    command::{Command, Posting},
};

/// Where an impact is. One with no position merges only with its own object's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    At([i64; 3]),
    On(ObjectId),
}

impl Pump {
    pub(super) fn run_batch(&mut self, backend: &mut impl Backend) {
        let mut batch = std::mem::take(&mut self.batch);

        // A stopped impact must not be the one that the others merge into.
        for command in &batch {
            if let Command::Stop(playing, fade) = *command {
                self.stop(playing, fade, backend);
            }
        }
        let posts = batch.iter().enumerate().filter_map(|(place, command)| match *command {
            Command::Post(posting) => Some((place, posting.playing, posting)),
            _ => None,
        });
        for (place, playing, posting) in posts.clone() {
            if let Some(cell) = self.cell(playing, &posting) {
                let strongest =
                    self.impacts.entry((posting.event, cell)).or_insert((posting.strength, place));
                if posting.strength > strongest.0 {
                    *strongest = (posting.strength, place);
                }
            }
        }
        for (place, playing, posting) in posts {
            let strongest = self
                .cell(playing, &posting)
                .and_then(|cell| self.impacts.get(&(posting.event, cell)));
            if self.early_stops.contains(&playing) {
                self.counters.cancelled += 1;
            } else if strongest.is_some_and(|(_, winner)| *winner != place) {
                self.counters.aggregated_impacts += 1;
            } else {
                match self.start(playing, &posting, backend) {
                    Ok(()) => self.counters.posted += 1,
                    Err(_) => self.counters.failed += 1,
                }
            }
        }
        self.impacts.clear();
        batch.clear();
        self.batch = batch;
    }

    fn stop(&mut self, playing: PlayingId, fade: Option<Seconds>, backend: &mut impl Backend) {
        self.counters.stops += 1;
        if let Some(known) = self.playing.get(&playing) {
            backend.stop(known.instance, fade);
        } else if self.early_stops.insert(playing) {
            let queue = playing.queue() as usize;
            let mark = self.watermark()[queue];
            self.stop_expiries[queue].push_back((mark, playing));
        }
    }

    fn cell(&self, playing: PlayingId, posting: &Posting) -> Option<Cell> {
        let merges = posting.category == Category::Impact && playing.queue() != Priority::Critical;
        (merges && !self.early_stops.contains(&playing)).then(|| {
            self.place(posting).map_or(Cell::On(posting.object), |position| {
                Cell::At(position.0.map(|part| (part / self.thresholds.impact_cell).floor() as i64))
            })
        })
    }
}

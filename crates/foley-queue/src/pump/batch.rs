//! Carrying out one batch: first its values, then its posts and stops.

use foley_core::{Backend, Refusal, Seconds};

use super::Pump;
use crate::{
    Category, ObjectId, PlayingId, Priority,
    command::{Action, Command, Posting},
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
        // A value is set only if no later one is known, so all the stamps are noted first.
        batch.iter().for_each(|(_, command)| self.note_stamp(command));
        batch.iter().for_each(|(_, command)| self.set_value(command, backend));
        // A stopped impact must not be the one that the others merge into.
        for (_, command) in &batch {
            if let Action::Stop(playing, fade) = command.action {
                self.stop(playing, fade, backend);
            }
        }
        let posts = batch.iter().enumerate().filter_map(|(place, (queue, command))| match command
            .action
        {
            Action::Post(posting) => Some((place, PlayingId::new(command.stamp, *queue), posting)),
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

    fn note_stamp(&mut self, command: &Command) {
        if let Some(latest) = self.stamp_of(&command.action) {
            *latest = command.stamp.max(*latest);
        }
    }

    /// The stamp of the latest known value for what `action` sets.
    fn stamp_of(&mut self, action: &Action) -> Option<&mut u64> {
        match *action {
            Action::Position(object, _) => Some(&mut self.object(object).ok()?.position_stamp),
            Action::Parameter(Some(object), parameter, _) => {
                self.object(object).ok()?.parameter_stamp(parameter)
            }
            Action::Parameter(None, parameter, _) => {
                Some(self.globals.entry(parameter).or_default())
            }
            Action::Post(_) | Action::Stop(..) => None,
        }
    }

    fn set_value(&mut self, command: &Command, backend: &mut impl Backend) {
        let is_latest = self.stamp_of(&command.action).map(|latest| *latest == command.stamp);
        let outcome = match (command.action, is_latest) {
            (Action::Post(_) | Action::Stop(..), _) => return,
            (_, None) => Err(Refusal::Stale),
            (Action::Position(..), Some(false)) => return self.counters.coalesced_positions += 1,
            (Action::Parameter(..), Some(false)) => return self.counters.coalesced_parameters += 1,
            (Action::Position(object, position), _) => self.move_object(object, position, backend),
            (Action::Parameter(Some(object), parameter, value), _) => {
                self.tune_object(object, parameter, value, backend)
            }
            (Action::Parameter(None, parameter, value), _) => {
                backend.set_parameter(None, parameter, value)
            }
        };
        match (outcome, command.action) {
            (Err(_), _) => self.counters.failed += 1,
            (_, Action::Position(..)) => self.counters.positions_set += 1,
            _ => self.counters.parameters_set += 1,
        }
    }
}

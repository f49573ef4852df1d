//! What has been said.

use std::collections::HashMap;

use foley_core::{Seconds, definition::Line, internal::SecondsExt};
use foley_json::internal::Form;

/// What has been said so far, for a saved game. It is a [`Document`](foley_json::Document), and has serde's traits.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
pub struct Said {
    /// Each line that has been said, the latest last.
    lines: Vec<SaidLine>,
}

#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "said line")]
struct SaidLine {
    /// Its id.
    #[form(required)]
    id: String,
    /// How often it has been said.
    #[form(default = 1, min = 1)]
    times: u32,
    /// How long before the save it last started.
    ago: Seconds,
}

impl Said {
    /// How often the line `id` has been said.
    pub fn times(&self, id: &str) -> u32 {
        self.lines.iter().find(|line| line.id == id).map_or(0, |line| line.times)
    }
}

#[derive(Clone, Copy, Debug)]
struct Record {
    times: u32,
    /// Rises with each line that is said.
    order: u64,
    /// In seconds of the clock. It is negative for a line that was said before a save.
    started: f64,
}

/// The same while a game runs. Times are in seconds of the clock.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    records: HashMap<Box<str>, Record>,
    /// How many lines have been said in all.
    pub count: u64,
}

impl History {
    pub fn add(&mut self, line: &Line, started: f64) {
        self.count += 1;
        let times = self.times(&line.id).saturating_add(1);
        self.records.insert(line.id.clone(), Record { times, order: self.count, started });
    }

    pub fn times(&self, id: &str) -> u32 {
        self.records.get(id).map_or(0, |record| record.times)
    }

    /// Higher for a line that was said later; 0 for one that never was.
    pub fn order(&self, line: &Line) -> u64 {
        self.records.get(&line.id).map_or(0, |record| record.order)
    }

    pub fn is_cooling(&self, line: &Line, now: f64) -> bool {
        let cooldown = line.rules.cooldown.0;
        cooldown > 0.0 && self.records.get(&line.id).is_some_and(|it| now < it.started + cooldown)
    }

    pub fn save(&self, now: f64) -> Said {
        let mut records = Vec::from_iter(&self.records);
        records.sort_unstable_by_key(|(_, record)| record.order);
        let lines = records.into_iter().map(|(id, record)| SaidLine {
            id: id.to_string(),
            times: record.times,
            ago: Seconds(Seconds(now - record.started).elapsed()),
        });
        Said { lines: lines.collect() }
    }

    pub fn restore(said: &Said, now: f64) -> Self {
        let mut history = Self::default();
        for SaidLine { id, times, ago } in &said.lines {
            history.count += u64::from(*times);
            let record = Record { times: *times, order: history.count, started: now - ago.0 };
            history.records.insert(id.as_str().into(), record);
        }
        history
    }
}

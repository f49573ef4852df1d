//! Profiles, flattened and bound to playables.

use std::sync::Arc;

use foley_core::{Problem, Problems, definition::Source};
use foley_resolve::{BoundTable, Row, Table};

use super::{Catalog, EntryShape, Found, Recipe};

pub(super) struct Bound {
    table: Result<Arc<BoundTable>, Problems>,
    told: Problems,
    /// Whether `table` was bound with no error.
    is_whole: bool,
}

impl Catalog {
    /// A profile's table. It is the same allocation for as long as nothing in it changes.
    pub fn table(&self, profile: &str) -> Result<Arc<BoundTable>, Problems> {
        match self.tables.get(profile) {
            Some(bound) => bound.table.clone(),
            None => Err(Problem::error(
                "",
                self.project.profiles.get(profile).err().map(|it| it.message).unwrap_or_default(),
            )
            .into()),
        }
    }

    pub(super) fn bind_table(&mut self, name: String) {
        let (mut bound, earlier) = (self.bind(&name), self.tables.remove(&name));
        if earlier.as_ref().is_none_or(|earlier| earlier.told != bound.told) {
            self.problems.extend(bound.told.iter().cloned());
        }
        bound.is_whole = !bound.told.has_errors();
        let is_spoilt = |earlier: &Bound| self.is_reloadable && earlier.is_whole && !bound.is_whole;
        if let Some(kept) =
            earlier.filter(|earlier| earlier.table == bound.table || is_spoilt(earlier))
        {
            (bound.table, bound.is_whole) = (kept.table, kept.is_whole);
        }
        self.tables.insert(name, bound);
    }

    fn bind(&mut self, profile: &str) -> Bound {
        let file = self.project.profiles.file(profile);
        let flattened = Table::flatten(profile, &self.tags, |name| self.project.profiles.get(name));
        let mut told = flattened.problems.in_file(&file);
        let table = flattened.value.ok_or_else(|| told.clone()).map(|table| {
            Arc::new(BoundTable::new(
                table.with_defaults(&self.project.settings),
                |row, variant| {
                    let mut problems = Problems::default();
                    let found = self.variant(row, variant, &mut problems);
                    // An inherited entry's faults are told for the profile that holds it.
                    told.extend(
                        problems.in_file(&file).into_iter().filter(|_| row.profile == profile),
                    );
                    found
                },
            ))
        });
        Bound { table, told, is_whole: false }
    }

    fn variant(&mut self, row: &Row, index: usize, problems: &mut Problems) -> Found {
        let source = &row.entry.variants[index].source;
        let base = self.intern(
            match source {
                Source::Sound(id) if row.entry.looping => Recipe::LoopedSound(id.clone()),
                _ => Recipe::Source(source.clone()),
            },
            self.depth(),
        );
        self.firm_up(base);
        self.usable(base).map_err(|(refusal, causes)| {
            let place = format!("entries[{}].variants[{index}].{}", row.index, source.kind());
            let own =
                causes.into_iter().find(|cause| cause.file.is_empty()).map(|cause| cause.message);
            problems.error(
                place,
                own.unwrap_or(format!("the {} {:?} has errors", source.kind(), source.name())),
            );
            refusal
        })?;
        let id = self.intern(Recipe::Entry(base, EntryShape::of(&row.entry)), self.depth());
        let shaped = &self.playables[id.0 as usize];
        for mut problem in
            shaped.causes.iter().filter(|_| index == 0 || shaped.graph.is_err()).cloned()
        {
            problem.place = format!("entries[{}].{}", row.index, problem.place);
            problems.push(problem);
        }
        self.graph(id).map(|_| id)
    }
}

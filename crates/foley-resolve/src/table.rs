//! A profile flattened with its parents, and the matching of requests against it.

use std::collections::HashMap;

use foley_core::{
    Fallback, Name, NameHash, Problem, Problems, State, Tags,
    definition::{Entry, Profile, Settings},
    internal::{Behaviour, EntryExt, NameExt},
    json::Parsed,
    limits,
};

/// An entry in a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The profile that it came from.
    pub profile: String,
    /// Its place in that profile's `entries`.
    pub index: usize,
    /// The entry.
    pub entry: Entry,
    /// Its tags.
    pub tags: State,
    pub(crate) surface: Option<NameHash>,
}

impl Row {
    /// The number of its tags, plus one for a surface.
    pub fn specificity(&self) -> u32 {
        self.tags.count() + u32::from(self.surface.is_some())
    }

    pub(crate) fn takes_surface(&self, surface: Option<Name<'_>>) -> bool {
        self.surface.is_none() || self.surface == surface.map(Name::hash)
    }
}

/// The entries of a profile and of its parents, child first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    rows: Vec<Row>,
    /// Rows by event id: the most specific first, and in table order among equals.
    ranked: HashMap<NameHash, Vec<usize>>,
    /// Entries that were skipped, each with the row that hides it.
    pub(crate) hidden: Vec<(Row, usize)>,
}

impl Table {
    /// Flattens the profile `name`. `find` gives a profile by name, or says why there is none.
    ///
    /// Problems are placed in the profile `name`; a fault in a parent is one error at `parent`.
    pub fn flatten<'a>(
        name: &str,
        tags: &Tags,
        find: impl Fn(&str) -> Result<&'a Profile, Problem>,
    ) -> Parsed<Self> {
        let chain = match parent_chain(name, find) {
            Ok(chain) => chain,
            Err(problem) => return Parsed::new(None, problem.into()),
        };
        let (mut table, mut problems) = (Self::default(), Problems::default());
        let mut taken = HashMap::new();
        for (depth, (owner, profile)) in chain.into_iter().enumerate() {
            for (index, entry) in profile.entries.iter().enumerate() {
                let Ok(state) = tags.state(&entry.when) else {
                    if depth > 0 {
                        problems.error("parent", format!("the profile {owner:?} has errors"));
                        break;
                    }
                    for (at, tag) in entry.when.iter().enumerate() {
                        if let Err(error) = tags.state([tag]) {
                            problems
                                .error(format!("entries[{index}].when[{at}]"), error.to_string());
                        }
                    }
                    continue;
                };
                let event = NameHash::of(&entry.event);
                let surface = (!entry.surface.is_empty()).then(|| NameHash::of(&entry.surface));
                let row = Row {
                    profile: owner.clone(),
                    index,
                    entry: entry.clone(),
                    tags: state,
                    surface,
                };
                let first = *taken
                    .entry((event, state, surface, entry.is_vacant()))
                    .or_insert(table.rows.len());
                if first == table.rows.len() {
                    table.ranked.entry(event).or_default().push(first);
                    table.rows.push(row);
                    continue;
                }
                if depth == 0 {
                    let twin = table.rows[first].index;
                    let cause = format!(
                        "can never win: entries[{twin}] has the same event, tags and surface"
                    );
                    problems.warn(format!("entries[{index}]"), cause);
                }
                table.hidden.push((row, first));
            }
        }
        for rows in table.ranked.values_mut() {
            rows.sort_by_key(|row| std::cmp::Reverse(table.rows[*row].specificity()));
        }
        Parsed::new(Some(table), problems)
    }

    /// Gives each entry that has no `avoid_last` the default of a project with these settings.
    pub fn with_defaults(mut self, settings: &Settings) -> Self {
        for row in &mut self.rows {
            row.entry.avoid_last.get_or_insert(Behaviour::of(settings).entry_avoids_last);
        }
        self
    }

    /// The entries that were taken, in order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The index of the row that wins. Never allocates.
    pub fn resolve(
        &self,
        event: Name<'_>,
        state: State,
        surface: Option<Name<'_>>,
        fallback: Fallback,
    ) -> Option<usize> {
        let matches = |row: &Row| state.contains(row.tags) && row.takes_surface(surface);
        let mut placeholder = None;
        for id in std::iter::successors(Some(event), |id| {
            id.broader().filter(|_| fallback != Fallback::Exact)
        }) {
            for row in self
                .ranked
                .get(&id.hash())
                .into_iter()
                .flatten()
                .copied()
                .filter(|row| matches(&self.rows[*row]))
            {
                if !self.rows[row].entry.is_vacant() {
                    return Some(row);
                }
                placeholder = placeholder.or(Some(row));
            }
        }
        placeholder
    }
}

fn parent_chain<'a>(
    name: &str,
    find: impl Fn(&str) -> Result<&'a Profile, Problem>,
) -> Result<Vec<(String, &'a Profile)>, Problem> {
    let mut chain = vec![(name.to_owned(), find(name)?)];
    while let Some(parent) =
        chain[chain.len() - 1].1.parent.as_ref().filter(|name| !name.is_empty())
    {
        let path = || {
            let names: Vec<_> = chain.iter().map(|(name, _)| name.as_str()).collect();
            format!("{} -> {parent}", names.join(" -> "))
        };
        let next = if chain.iter().any(|(name, _)| name == parent) {
            Err(format!("the parents form a cycle: {}", path()))
        } else if chain.len() == limits::PROFILE_DEPTH {
            Err(format!(
                "past the profile chain depth limit of {}: {}",
                limits::PROFILE_DEPTH,
                path()
            ))
        } else {
            find(parent).map_err(|it| it.to_string())
        };
        chain.push((parent.clone(), next.map_err(|cause| Problem::error("parent", cause))?));
    }
    Ok(chain)
}

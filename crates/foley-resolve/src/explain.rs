//! Why each entry won or lost.

use foley_core::{
    Fallback, Name, State,
    internal::{EntryExt, NameExt},
};

use crate::{Row, Table};

/// What became of one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It plays.
    Won,
    /// The state lacks some of its tags.
    TagsNotSet,
    /// It is for another surface.
    OtherSurface,
    /// It matches, but the winner is more specific.
    LessSpecific,
    /// It matches as well as the winner, which comes first.
    LostTie,
    /// A narrower id had a match.
    BroaderId,
    /// It has a broader id, and fallback is off.
    FallbackOff,
    /// It is a placeholder, and another entry matches.
    Placeholder,
    /// The row at this index has the same id, tags and surface.
    Hidden(usize),
}

impl Verdict {
    /// The word that `foley explain --json` has for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::TagsNotSet => "tagsNotSet",
            Self::OtherSurface => "otherSurface",
            Self::LessSpecific => "lessSpecific",
            Self::LostTie => "lostTie",
            Self::Placeholder => "placeholder",
            Self::BroaderId => "broaderId",
            Self::FallbackOff => "fallbackOff",
            Self::Hidden(_) => "hidden",
        }
    }
}

/// An entry whose id fits a request, and what became of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Considered<'a> {
    /// The entry.
    pub row: &'a Row,
    /// What became of it.
    pub verdict: Verdict,
}

impl Table {
    /// Every entry with the request's id or a broader one, narrowest first.
    pub fn explain(
        &self,
        event: Name<'_>,
        state: State,
        surface: Option<Name<'_>>,
        fallback: Fallback,
    ) -> Vec<Considered<'_>> {
        let winner = self.resolve(event, state, surface, fallback).map(|row| &self.rows()[row]);
        let judge = |row: &Row| match winner {
            _ if fallback == Fallback::Exact && row.entry.event != event.text() => {
                Verdict::FallbackOff
            }
            _ if !state.contains(row.tags) => Verdict::TagsNotSet,
            _ if !row.takes_surface(surface) => Verdict::OtherSurface,
            Some(winner) if std::ptr::eq(winner, row) => Verdict::Won,
            Some(winner) if row.entry.is_vacant() && !winner.entry.is_vacant() => {
                Verdict::Placeholder
            }
            Some(winner) if winner.entry.event != row.entry.event => Verdict::BroaderId,
            Some(winner) if winner.specificity() == row.specificity() => Verdict::LostTie,
            _ => Verdict::LessSpecific,
        };
        let mut considered = Vec::new();
        for id in std::iter::successors(Some(event), |id| id.broader()) {
            let taken = self.rows().iter().map(|row| (row, None));
            let hidden = self.hidden.iter().map(|(row, by)| (row, Some(Verdict::Hidden(*by))));
            for (row, verdict) in
                taken.chain(hidden).filter(|(row, _)| row.entry.event == id.text())
            {
                considered.push(Considered { row, verdict: verdict.unwrap_or_else(|| judge(row)) });
            }
        }
        considered
    }
}

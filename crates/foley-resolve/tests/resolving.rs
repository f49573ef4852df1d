//! The resolver against the rules, read as literally as can be.

use std::collections::{BTreeMap, BTreeSet};

use foley_core::{
    Fallback, Name, Tags,
    definition::{Entry, Profile, Source, Variant},
};
use foley_resolve::{Table, Verdict, pick_variant};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};

const IDS: &[&str] = &["a", "a.b", "a.b.c", "a.bc", "b", "a.b.c.d"];
const TAGS: &[&str] = &["walking", "sprinting", "crouched", "aiming"];
const SURFACES: &[&str] = &["", "metal", "snow"];

fn entry() -> impl Strategy<Value = Entry> {
    (select(IDS), vec(select(TAGS), 0..3), select(SURFACES)).prop_map(|(id, tags, surface)| {
        let mut entry = Entry::new(id, []);
        (entry.when, entry.surface) =
            (tags.into_iter().map(str::to_owned).collect(), surface.to_owned());
        entry
    })
}

/// Profiles named by their depth, each the child of the next.
fn family(levels: Vec<Vec<Entry>>) -> BTreeMap<String, Profile> {
    let count = levels.len();
    let member = |(depth, entries): (usize, _)| {
        let mut profile = Profile::default();
        (profile.entries, profile.parent) =
            (entries, (depth + 1 < count).then(|| (depth + 1).to_string()));
        (depth.to_string(), profile)
    };
    levels.into_iter().enumerate().map(member).collect()
}

fn flatten(family: &BTreeMap<String, Profile>) -> foley_core::json::Parsed<Table> {
    Table::flatten("0", &Tags::default(), |name| {
        family.get(name).ok_or(format!("no {name}").into())
    })
}

/// The winner's depth and index.
fn by_the_book(
    levels: &[Vec<Entry>],
    id: &str,
    state: &[&str],
    surface: &str,
    broaden: bool,
) -> Option<(usize, usize)> {
    let tags = |entry: &Entry| entry.when.iter().cloned().collect::<BTreeSet<_>>();
    let mut flat: Vec<((usize, usize), &Entry)> = Vec::new();
    for (depth, entries) in levels.iter().enumerate() {
        for (index, entry) in entries.iter().enumerate() {
            if !flat.iter().any(|(_, taken)| {
                taken.event == entry.event
                    && tags(taken) == tags(entry)
                    && taken.surface == entry.surface
            }) {
                flat.push(((depth, index), entry));
            }
        }
    }
    let mut segments: Vec<&str> = id.split('.').collect();
    while !segments.is_empty() {
        let mut best = None;
        for (place, entry) in flat.iter().filter(|(_, entry)| entry.event == segments.join(".")) {
            let matches = entry.when.iter().all(|tag| state.contains(&tag.as_str()))
                && (entry.surface.is_empty() || entry.surface == surface);
            let specificity = tags(entry).len() + usize::from(!entry.surface.is_empty());
            if matches && best.is_none_or(|(most, _)| specificity > most) {
                best = Some((specificity, *place));
            }
        }
        if best.is_some() || !broaden {
            return best.map(|(_, place)| place);
        }
        segments.pop();
    }
    None
}

fn variants(weights: &[f32]) -> Vec<Variant> {
    let variant = |weight: &f32| {
        let mut variant = Variant::new(Source::default());
        variant.weight = *weight;
        variant
    };
    weights.iter().map(variant).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_resolver_and_its_explanation_equal_a_brute_force_reading(
        levels in vec(vec(entry(), 0..12), 1..4),
        (id, tags, surface, broaden) in (select(IDS), subsequence(TAGS, 0..=4), select(SURFACES), any::<bool>()),
    ) {
        let table = flatten(&family(levels.clone())).value.unwrap();
        let (state, fallback) = (Tags::default().state(&tags).unwrap(), if broaden { Fallback::Broaden } else { Fallback::Exact });
        let winner = table.resolve(Name::new(id), state, Some(Name::new(surface)), fallback).map(|row| &table.rows()[row]);
        let place = |row: &foley_resolve::Row| (row.profile.parse().unwrap(), row.index);
        prop_assert_eq!(winner.map(place), by_the_book(&levels, id, &tags, surface, broaden));

        let considered = table.explain(Name::new(id), state, Some(Name::new(surface)), fallback);
        let won = considered.iter().filter(|entry| entry.verdict == Verdict::Won).map(|entry| place(entry.row));
        prop_assert_eq!(won.collect::<Vec<_>>(), Vec::from_iter(winner.map(place)));
    }

    #[test]
    fn each_variant_gets_its_share_of_the_draws(weights in vec(select(&[0f32, 0.5, 1.0, 3.0][..]), 1..6)) {
        let (variants, total) = (variants(&weights), weights.iter().sum::<f32>());
        let picks: Vec<_> = (0..=200).map(|draw| pick_variant(&variants, f64::from(draw) / 200.0).unwrap()).collect();
        for (index, weight) in weights.iter().enumerate() {
            let share = if total == 0.0 { 1.0 / weights.len() as f32 } else { weight / total };
            let count = picks.iter().filter(|pick| **pick == index).count() as f32;
            let tolerance = if share == 0.0 { 0.0 } else { 1.01 };
            prop_assert!((count - 200.0 * share).abs() <= tolerance);
        }
    }
}

#[test]
fn a_chain_of_sixteen_is_the_longest() {
    assert!(flatten(&family(vec![Vec::new(); 16])).value.is_some());
    assert!(
        flatten(&family(vec![Vec::new(); 17])).problems.to_string().contains("depth limit of 16")
    );
}

#[test]
fn a_twin_in_one_profile_is_a_warning_but_overriding_a_parent_is_not() {
    let twins = || vec![Entry::new("a", []), Entry::new("a", [])];
    let expected = "entries[1]: can never win: entries[0] has the same event, tags and surface";
    assert_eq!(flatten(&family(vec![twins(), twins()])).problems.to_string(), expected);
}

//! A schema and its reader accept the same documents.

mod documents;

use std::collections::BTreeSet;

use documents::Maker;
use foley_core::{Problems, Seed, definition::*};
use foley_json::{Document, Json};
use foley_script::Script;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

/// Parts of the messages about what no schema here can know: names, their spelling, and rules between keys.
const BEYOND_A_SCHEMA: &[&str] = &[
    "no bus",
    "the curve never moves",
    "no effect",
    "no label",
    "is declared twice",
    "a cycle",
    "the range runs backwards",
    "not a random range",
    "min is above max",
    "must be above min",
    "must be above distanceMin",
    "must rise from 0 to 360",
    "outside the parameter's range",
    "nothing without",
    "a radius is from",
    "it has no \"impulse\"",
    "the entry wins and plays nothing",
    "0 counts as 1",
    "a queue holds only",
    "not a recorded step",
    "in seconds, not frames",
    "move this to onStart",
    "one for each stretch",
    "must be above quietDb",
    "an effect's setting is a number",
    "after the one before it",
    "the metre can only change",
    "give either",
    "it names a folder",
    "not a language tag",
];

/// The mixer reads an effect's settings, so it has a say in whatever holds a bus.
fn mixer_problems(mut settings: Settings) -> Problems {
    settings.parameters = vec![Parameter::new("a")];
    foley_mixer::check(&settings, &[])
}

fn read(format: &str, document: &Value) -> BTreeSet<String> {
    let tree = Json::from(document.clone());
    let with_mixer = |tree: &Json| {
        let parsed = Settings::from_tree(tree);
        parsed.problems.into_iter().chain(parsed.value.map(mixer_problems).unwrap_or_default())
    };
    let problems = match format {
        "foley" => with_mixer(&tree).collect(),
        "event" => Event::from_tree(&tree).problems,
        "pack" => Pack::from_tree(&tree).problems,
        "profile" => Profile::from_tree(&tree).problems,
        "surface" => Surface::from_tree(&tree).problems,
        "playlist" => Playlist::from_tree(&tree).problems,
        "pool" => Pool::from_tree(&tree).problems,
        "emitter" => Emitter::from_tree(&tree).problems,
        "trigger" => Trigger::from_tree(&tree).problems,
        "script" => {
            let added = Vec::from_iter(document.pointer("/timeline/0/addBus"));
            let own = Script::from_tree(&tree).problems.into_iter();
            own.chain(with_mixer(&json!({ "buses": added }).into())).collect()
        }
        _ => panic!("{format} has no reader here"),
    };
    problems.iter().chain(&effect_problems(document)).map(ToString::to_string).collect()
}

/// The compiler reads the settings of an event's effects, wherever in `document` that event is.
fn effect_problems(document: &Value) -> Vec<foley_core::Problem> {
    let inner: Vec<_> = match document {
        Value::Object(members)
            if members.contains_key("clip") && members.contains_key("effects") =>
        {
            let mut project = foley_assets::Project::default();
            project.settings.parameters = vec![Parameter::new("a")];
            let _ = project.events.insert_json("it", document.to_string());
            return foley_script::check(project, &[])
                .into_iter()
                .filter(|it| it.place.starts_with("effects"))
                .collect();
        }
        Value::Object(members) => members.values().collect(),
        Value::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(effect_problems).collect()
}

/// How many documents were accepted and refused, and each on which the two disagree.
fn compare(format: &str, schema: &Value, seed: Seed) -> ([usize; 2], Vec<String>) {
    let (mut compiler, mut compiled) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:it", schema.clone()).unwrap();
    let index = compiler.compile("urn:it", &mut compiled).unwrap();
    let (mut counts, mut faults) = ([0; 2], Vec::new());
    for probe in Maker::new(schema, seed).probes(schema) {
        let usual = read(format, &probe.plain);
        for document in probe.others.iter().chain([&probe.plain]) {
            let (is_accepted, mut found) =
                (compiled.validate(document, index).is_ok(), read(format, document));
            counts[usize::from(!is_accepted)] += 1;
            let shown: String = document.to_string().chars().take(300).collect();
            if is_accepted {
                found.retain(|message| !BEYOND_A_SCHEMA.iter().any(|part| message.contains(part)));
                faults.extend(
                    found.first().map(|it| format!("only the reader refuses {shown}: {it}")),
                );
            } else if found.is_subset(&usual) {
                faults.push(format!("only the schema refuses {} of {shown}", probe.place));
            }
        }
    }
    (counts, faults)
}

fn schema(format: &str) -> Value {
    json!(foley_author::schemas().find(|(name, _)| *name == format).unwrap().1)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn they_agree_on_every_key_and_on_both_sides_of_every_bound(seed: u64) {
        let mut all_faults = Vec::new();
        for (format, schema) in foley_author::schemas() {
            let ([accepted, refused], faults) = compare(format, &json!(schema), Seed(seed));
            prop_assert!(accepted > 0 && refused > 0);
            all_faults.extend(faults.iter().map(|fault| format!("{format}: {fault}")));
        }
        prop_assert!(all_faults.is_empty(), "{}", all_faults.join("\n"));
    }
}

#[test]
fn a_schema_that_drifts_either_way_is_caught() {
    for (keyword, bound, verdict) in
        [("minimum", 0, "only the reader"), ("maximum", 500, "only the schema")]
    {
        let mut drifted = schema("event");
        drifted["definitions"]["tempo"]["properties"]["bpm"][keyword] = json!(bound);
        let (_, faults) = compare("event", &drifted, Seed(0));
        assert!(
            faults.iter().any(|it| it.starts_with(verdict) && it.contains("bpm")),
            "{faults:?}"
        );
    }
}

//! What `foley check` finds beyond a file's form.

use serde_json::{Value, json};

use crate::Game;

#[test]
fn a_curve_a_blend_child_or_a_case_that_no_value_reaches_is_a_warning() {
    let game = Game::new();
    game.write("foley.json", r#"{ "parameters": [{ "name": "rpm", "min": 800, "max": 8000 }] }"#);
    let curve = |top| json!({ "sound": "tone", "pitch": { "parameter": "rpm", "points": [[0, 1], [top, 2]] } });
    let blend = |near| json!({ "blend": "distance", "children": [{ "sound": "tone", "at": [0, near] }, { "sound": "tone", "at": 200 }] });
    let switch = |from| json!({ "switch": "rpm", "cases": [{ "when": 0, "sound": "tone" }, { "when": from, "sound": "tone" }] });
    for (bad, good, expected) in [
        (curve(1), curve(900), "clip.pitch.points: the curve never moves"),
        (blend(60), blend(40), "clip.children[1]: never heard"),
        (switch(9000), switch(7000), "clip.cases[1]: never heard"),
    ] {
        let check = |clip: Value| {
            game.write("events/it.json", json!({ "is3D": true, "clip": clip }).to_string());
            game.run("check events/it.json --strict")
        };
        let outcome = check(bad);
        assert!(outcome.status == 1 && outcome.stderr.contains(expected), "{}", outcome.stderr);
        assert_eq!(check(good).stderr, "no problems\n");
    }
}

#[test]
fn what_would_be_refused_for_a_limit_fails_and_what_is_at_the_limit_passes() {
    let game = Game::new();
    let rules = |count| vec![json!({ "start": "go", "event": "hit" }); count];
    let buses =
        |count| Vec::from_iter((0..count).map(|it: usize| json!({ "name": it.to_string() })));
    let added = |count| Vec::from_iter(buses(count).iter().map(|bus| json!({ "addBus": bus })));
    type Contents<'a> = &'a dyn Fn(usize) -> Value;
    let files: [(&str, usize, Contents<'_>); 4] = [
        ("trigger.json", 1024, &|count| json!({ "rules": rules(count) })),
        (
            "script.json",
            1024,
            &|count| json!({ "timeline": [{ "trigger": "t", "rules": rules(count) }] }),
        ),
        ("script.json", 254, &|count| json!({ "timeline": added(count) })),
        ("foley.json", 255, &|count| json!({ "buses": buses(count) })),
    ];
    for (file, most, contents) in files {
        for (count, status) in [(most + 1, 1), (most, 0)] {
            game.write(file, contents(count).to_string());
            let outcome = game.run(&format!("check {file}"));
            assert!(
                outcome.status == status && (status == 0 || outcome.stderr.contains("limit")),
                "{file}: {}",
                outcome.stderr
            );
        }
    }
}

#[test]
fn unused_sounds_take_one_line_and_json_lists_each() {
    let game = Game::new();
    (0..30).for_each(|number| game.tone(&format!("sounds/spare{number}.wav"), 400.0));
    let said = game.succeed("check .");
    assert!(said.lines().count() == 2 && said.contains("31 sounds are unused"), "{said}");
    assert_eq!(game.json("check . --json")["problems"].as_array().unwrap().len(), 31);
}

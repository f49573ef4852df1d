//! Snapshots.

use foley_tests::{
    measure::{amplitude, decibels},
    signal::frame,
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn studio() -> Studio {
    let volume = |volume| json!({ "music": { "volume": volume } });
    Studio::new(json!({
        "buses": [{ "name": "hall" }, { "name": "music", "sends": [{ "to": "hall", "gain": 0 }] },
            { "name": "world", "effects": [{ "type": "lowPass", "name": "muffle", "frequency": 1760 }] }],
        "snapshots": [
            { "name": "high", "priority": 2, "buses": volume(0.125) }, { "name": "low", "buses": volume(0.5) },
            { "name": "middle", "priority": 1, "buses": volume(0.25) },
            { "name": "slow", "fade": 0.4, "fadeOut": 0.08, "buses": volume(0.0) },
            { "name": "cave", "buses": { "music": { "sends": { "hall": 0.5 } }, "world": { "effects": { "muffle": { "frequency": 110 } } } } }],
    }))
}

/// The music's gain after each of `steps`, which come 0.08 s apart.
fn gains(steps: &[Value]) -> Vec<f32> {
    let mut timeline = vec![json!({ "play": "dc", "loop": true, "bus": "music" })];
    for (mut step, index) in steps.iter().cloned().zip(1..) {
        step["at"] = json!(0.08 * f64::from(index));
        timeline.push(step);
    }
    let heard = studio().left(1.0, json!(timeline));
    (1..=steps.len()).map(|index| heard[frame(0.08 * index as f64 + 0.05)] / 0.5).collect()
}

#[test]
fn snapshots_stack_by_priority_and_restore_in_any_order() {
    let names = ["low", "middle", "high"];
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for (starts, releases) in
        orders.iter().flat_map(|starts| orders.iter().map(move |releases| (starts, releases)))
    {
        let (mut active, mut steps, mut expected) = ([false; 3], Vec::new(), Vec::new());
        for (index, key) in starts
            .iter()
            .map(|index| (index, "snapshot"))
            .chain(releases.iter().map(|index| (index, "release")))
        {
            active[*index] = key == "snapshot";
            steps.push(json!({ key: names[*index] }));
            expected.push(
                active
                    .iter()
                    .rposition(|is_active| *is_active)
                    .map_or(1.0, |top| [0.5, 0.25, 0.125][top]),
            );
        }
        assert_eq!(gains(&steps), expected);
    }
}

#[test]
fn a_snapshot_has_an_intensity_spares_the_players_volume_and_gives_back_the_games_latest() {
    let steps = [
        json!({ "snapshot": "low", "intensity": 0.5 }),
        json!({ "bus": "music", "playerVolume": 0.5 }),
        json!({ "snapshot": "low" }),
        json!({ "bus": "music", "volume": 0.25 }),
        json!({ "release": "low" }),
    ];
    assert_eq!(gains(&steps), [0.75, 0.375, 0.25, 0.25, 0.125]);
}

#[test]
fn a_snapshot_fades_in_and_out_over_its_own_times() {
    let heard = studio().left(1.0, json!([{ "play": "dc", "bus": "music" }, { "at": 0.08, "snapshot": "slow" }, { "at": 0.8, "release": "slow" }]));
    [(0.28, 0.25), (0.48, 0.0), (0.84, 0.25), (0.88, 0.5)]
        .into_iter()
        .for_each(|(at, level)| assert_near(heard[frame(at)], level, 1e-4));
}

#[test]
fn a_snapshot_moves_sends_and_moves_frequencies_by_octaves() {
    assert_eq!(gains(&[json!({ "snapshot": "cave" })]), [1.5]);
    let heard = studio().left(
        0.5,
        json!([{ "snapshot": "cave", "intensity": 0.5 }, { "play": "sine", "bus": "world" }]),
    );
    assert_near(decibels(amplitude(&heard[frame(0.3)..], 440.0) / 0.5), -3.01, 0.02);
}

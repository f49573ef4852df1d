//! Names that fit nothing.

use foley::{BusChange, Emit, Engine, Gain, Play, Refusal, Seconds};
use foley_tests::{allocator::calls_during, studio::Studio};
use serde_json::json;

use crate::faults::faults;

fn studio() -> Studio {
    let music = json!({ "name": "music", "effects": [{ "type": "delay", "wet": 0 }], "sends": [{ "to": "room" }] });
    Studio::new(json!({
        "buses": [music, { "name": "room" }],
        "snapshots": [{ "name": "cave" }],
        "parameters": [{ "name": "mood", "labels": ["calm", "tense"] }],
    }))
}

#[test]
fn a_play_on_a_misspelt_bus_is_heard_and_told_of_once() {
    let mut take = studio().start();
    take.engine.set_tracing(true);
    for _ in 0..3 {
        take.engine.play(Play::new("dc").volume(Gain(0.25)).bus("musci")).unwrap();
    }
    assert_eq!(take.left(0.1)[99], 0.375);
    let told =
        r#"a sound plays through the master, as there is no bus "musci"; did you mean "music"?"#;
    assert_eq!(faults(&take), [told]);
    assert!(take.engine.take_trace()[0].to_string().contains("plays through the master"));
}

#[test]
fn each_unknown_name_is_told_of_once_with_its_kind_and_the_nearest_and_then_allocates_nothing() {
    type Mistake = fn(&mut Engine) -> Result<(), Refusal>;
    const NOW: Seconds = Seconds(0.0);
    let mistakes: [(Mistake, &str, &str); 11] = [
        (|it| it.play("sime").map(drop), r#"no event, pack or sound "sime""#, "sine"),
        (
            |it| it.add_emitter(Emit::new("sime")).map(drop),
            r#"no event, pack or sound "sime""#,
            "sine",
        ),
        (|it| it.set_parameter("mod", 1.0), r#"no parameter "mod""#, "mood"),
        (|it| it.set_parameter("mood", "tens"), r#"no label "tens""#, "tense"),
        (|it| it.set_snapshot("caves", 1.0, None), r#"no snapshot "caves""#, "cave"),
        (|it| it.stop_bus("musik", None), r#"no bus "musik""#, "music"),
        (|it| it.remove_bus("musik"), r#"no bus "musik""#, "music"),
        (|it| it.change_bus("musik", BusChange::Mute(true)), r#"no bus "musik""#, "music"),
        (
            |it| it.change_bus("music", BusChange::Send("rom", Gain(1.0), NOW)),
            r#"no send to "rom""#,
            "room",
        ),
        (
            |it| it.change_bus("music", BusChange::Effect("dely", "wet", 1.0, NOW)),
            r#"no effect "dely""#,
            "delay",
        ),
        (
            |it| it.change_bus("music", BusChange::Effect("delay", "tme", 1.0, NOW)),
            r#"no setting "tme""#,
            "time",
        ),
    ];
    for (mistake, what, nearest) in mistakes {
        let mut take = studio().start();
        assert_eq!(mistake(&mut take.engine), Err(Refusal::UnknownName));
        assert_eq!(calls_during(|| _ = mistake(&mut take.engine)), 0, "{what}");
        take.left(0.01);
        let (told, hint) = (faults(&take), format!("did you mean {nearest:?}?"));
        assert!(
            matches!(&told[..], [told] if told.contains(what) && told.contains(&hint)),
            "{told:?}"
        );
    }
}

#[test]
fn a_definition_wins_over_a_sound_of_its_name_and_an_extension_picks_the_sound() {
    let studio = Studio::plain().file("door.wav", 48_000, 1, &[0.5; 99]);
    let event = studio.clone().clip("door", json!({ "sound": "door", "gain": 0.5 }));
    let pack = studio.pack("door", json!([{ "gain": 0.5, "variations": [{ "id": "door" }] }]));
    for studio in [event, pack] {
        assert_eq!(
            ["door", "door.wav"].map(|name| studio.left(0.001, json!([{ "play": name }]))[9]),
            [0.25, 0.5]
        );
        assert!(!foley::check(studio.0, &[]).has_errors());
    }
}

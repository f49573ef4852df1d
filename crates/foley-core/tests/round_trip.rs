//! Definitions survive being written and read again.

use std::{
    fmt::Debug,
    hash::{BuildHasher, RandomState},
};

use foley_core::{
    definition::{Event, Pack, Profile, Settings},
    internal::EventExt,
    json::Document,
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

type Any = BoxedStrategy<Value>;

/// Never a default, so that every key given must be written again.
fn number() -> Any {
    (1u32..400).prop_map(|thousandths| json!(f64::from(500 + thousandths) / 1000.0)).boxed()
}

fn text() -> Any {
    "[a-z][a-z\"\\\\é\n/]{0,6}[a-z]".prop_map(Value::from).boxed()
}

fn one_of(values: Value) -> Any {
    select(values.as_array().unwrap().clone()).boxed()
}

fn list(item: Any) -> Any {
    vec(item, 1..4).prop_map(Value::from).boxed()
}

/// A key that ends in `?` is left out half of the time.
fn object<const N: usize>(members: [(&'static str, Any); N]) -> Any {
    let member = |(key, value): (&'static str, Any)| {
        (value, any::<bool>()).prop_map(move |(value, keep)| {
            (keep || !key.ends_with('?')).then(|| (key.trim_end_matches('?').to_owned(), value))
        })
    };
    members
        .map(member)
        .prop_map(|members| Value::Object(members.into_iter().flatten().collect()))
        .boxed()
}

fn merged(a: Any, b: Any) -> Any {
    let merge = |(mut a, b): (Value, Value)| {
        a.as_object_mut().unwrap().extend(b.as_object().unwrap().clone());
        a
    };
    (a, b).prop_map(merge).boxed()
}

fn yes() -> Any {
    Just(json!(true)).boxed()
}

fn curve() -> Any {
    object([("parameter", text()), ("points", one_of(json!([[[0, 2]], [[-1, 1.5], [7.25, 3]]])))])
}

fn cut() -> Any {
    object([("start?", number()), ("end?", number())])
}

fn clip() -> Any {
    let dressed = |kind: Any| {
        let amount = || prop_oneof![number(), one_of(json!([[0.5, 2]])), curve()].boxed();
        let fade = || {
            object([("time", number()), ("curve", one_of(json!(["exp", "linear", "equalPower"])))])
        };
        let shaping = [
            ("gain?", amount()),
            ("pitch?", amount()),
            ("delay?", number()),
            ("lowPass?", curve()),
            ("highPass?", curve()),
        ];
        merged(
            merged(kind, object(shaping)),
            object([
                ("fadeIn?", fade()),
                ("fadeOut?", fade()),
                ("fadeOnRetrigger?", yes()),
                ("weight?", number()),
            ]),
        )
    };
    let markers = list(object([("name", text()), ("at", number())]));
    let sound = [
        ("sound", text()),
        ("cut?", cut()),
        ("loop", yes()),
        ("loopStart?", number()),
        ("loopEnd?", number()),
        ("stream?", yes()),
        ("markers?", markers),
    ];
    let leaf = dressed(prop_oneof![object(sound), object([("silence", number())])].boxed());
    leaf.prop_recursive(2, 6, 2, move |inner| {
        let case = merged(
            inner.clone(),
            object([("when?", prop_oneof![text(), number()].boxed()), ("stinger?", inner.clone())]),
        );
        let blended = merged(inner.clone(), object([("at", number())]))
            .prop_map(|child| json!([child]))
            .boxed();
        let sync = one_of(json!(["beat", "bar", "end", "never"]));
        dressed(
            prop_oneof![
                object([
                    ("random", list(inner.clone())),
                    ("avoidLast?", one_of(json!([1, 3]))),
                    ("shuffle?", yes())
                ]),
                object([("sequence", list(inner.clone())), ("step?", yes()), ("loop?", yes())]),
                object([("layers", list(inner.clone()))]),
                object([
                    ("switch", text()),
                    ("cases", list(case)),
                    ("sync?", sync),
                    ("fade?", number()),
                    ("keepPosition?", yes())
                ]),
                object([
                    ("blend", text()),
                    ("children", blended),
                    ("curve?", one_of(json!(["linear"])))
                ]),
                object([
                    ("repeat", inner),
                    ("wait?", number()),
                    ("waitFrom?", one_of(json!(["start"]))),
                    ("waitFirst?", yes()),
                    ("count?", one_of(json!([2])))
                ]),
            ]
            .boxed(),
        )
    })
    .boxed()
}

fn sends() -> Any {
    list(object([
        ("to", text()),
        ("gain?", prop_oneof![number(), curve()].boxed()),
        ("preFader?", yes()),
    ]))
}

fn event() -> Any {
    let tempo = object([
        ("bpm", one_of(json!([90, 133.5]))),
        ("beatsPerBar?", one_of(json!([3]))),
        ("offset?", number()),
    ]);
    object([
        ("clip", clip()),
        ("bus?", text()),
        ("sends?", sends()),
        ("is3D?", yes()),
        ("distanceMin?", number()),
        ("distanceMax?", one_of(json!([20]))),
        ("rolloff?", one_of(json!(["linear", [[0.5, 0.25]]]))),
        ("maxInstances?", one_of(json!([8]))),
        ("stealMode?", one_of(json!(["none", "quietest", "farthest"]))),
        ("virtualThresholdDb?", one_of(json!([-48.5]))),
        ("priority?", one_of(json!([-3]))),
        ("tempo?", tempo),
    ])
}

fn pack() -> Any {
    // A pack keeps even the values that equal a default.
    let gain = || prop_oneof![number(), Just(json!(1))].boxed();
    let fade = || object([("time", number()), ("curve?", one_of(json!(["exp", "linear"])))]);
    let mode = prop_oneof![
        object([("loop?", yes())]),
        object([
            ("every", one_of(json!([{ "min": 1, "max": 2.5 }]))),
            ("loop?", one_of(json!([false])))
        ])
    ];
    let variations = list(object([("id", text()), ("gain?", gain()), ("cut?", cut())]));
    let layer = object([
        ("name?", text()),
        ("role?", text()),
        ("gain?", gain()),
        ("delaySec?", number()),
        ("fadeIn?", fade()),
        ("fadeOut?", fade()),
        ("variations", variations),
    ]);
    object([
        ("name?", text()),
        ("masterVolume?", gain()),
        ("layers", list(merged(layer, mode.boxed()))),
    ])
}

fn profile() -> Any {
    let source = prop_oneof![
        object([("sound", text())]),
        object([("pack", text())]),
        object([("event", text())])
    ]
    .boxed();
    let variant = merged(
        source,
        object([
            ("weight?", number()),
            ("volume?", number()),
            ("pitch?", one_of(json!([[0.95, 1.05]]))),
        ]),
    );
    let entry = object([
        ("event", text()),
        ("when?", list(text())),
        ("surface?", text()),
        ("bus?", text()),
        ("spatial?", yes()),
        ("minDistance?", number()),
        ("maxDistance?", one_of(json!([30]))),
        ("rolloff?", one_of(json!(["logarithmic"]))),
        ("cooldown?", number()),
        ("polyphony?", one_of(json!([3]))),
        ("loop?", yes()),
        ("fadeTime?", number()),
        ("variants", list(variant)),
    ]);
    object([("parent?", text()), ("entries", list(entry))])
}

fn settings() -> Any {
    let single = |item: Any| item.prop_map(|item| json!([item])).boxed();
    let effect = object([
        ("type", text()),
        ("name?", text()),
        ("sidechain?", text()),
        ("decay?", number()),
        ("q?", curve()),
    ]);
    let bus = object([
        ("name", text()),
        ("parent?", text()),
        ("volume?", number()),
        ("mute?", yes()),
        ("solo?", yes()),
        ("effects?", list(effect)),
        ("sends?", sends()),
    ]);
    let duck = object([
        ("when", text()),
        ("duck", text()),
        ("byDb?", number()),
        ("attack?", number()),
        ("release?", number()),
        ("hold?", number()),
        ("thresholdDb?", number()),
    ]);
    let changes = object([
        ("volume?", number()),
        ("sends?", object([("hall", number())])),
        ("effects?", object([("eq", object([("q", number())]))])),
    ]);
    let snapshot = object([
        ("name", text()),
        ("fade?", number()),
        ("fadeOut?", number()),
        ("priority?", one_of(json!([2]))),
        ("buses?", object([("ui", changes)])),
    ]);
    let parameters = one_of(
        json!([[{ "name": "a", "min": -1, "max": 9, "default": 2, "smoothing": 0.5 }, { "name": "b", "labels": ["x", "y"], "default": "y" }]]),
    );
    object([
        ("buses?", single(bus)),
        ("ducking?", list(duck)),
        ("snapshots?", single(snapshot)),
        ("limiter?", one_of(json!([false]))),
        ("parameters?", parameters),
        ("tags?", one_of(json!([{ "custom": ["wet"] }]))),
        ("space?", one_of(json!([{ "distanceScale": 0.5, "plane": "xz" }]))),
        ("maxVoices?", one_of(json!([64]))),
    ])
}

/// The same keys and values come out as went in, through Foley's own calls and through serde.
fn survives<T: Document + PartialEq + Debug + Serialize + DeserializeOwned>(mut json: Value) -> T {
    json["format"] = json!(T::FORMAT);
    let parsed = T::from_json(json.to_string().as_bytes());
    assert_eq!(parsed.problems.to_string(), "");
    let value = parsed.value.unwrap();
    assert_eq!(serde_json::from_str::<Value>(&value.to_json()).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    value
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn packs_profiles_and_settings_survive_a_round_trip(pack in pack(), profile in profile(), settings in settings()) {
        survives::<Pack>(pack);
        survives::<Profile>(profile);
        survives::<Settings>(settings);
    }

    #[test]
    fn events_survive_a_round_trip_and_compare_and_hash_by_content(json in event()) {
        let (event, hasher) = (survives::<Event>(json.clone()), RandomState::new());
        let mut twin = survives::<Event>(json);
        prop_assert!(event == twin && hasher.hash_one(&event) == hasher.hash_one(&twin));
        twin.priority += 1;
        prop_assert!(event != twin && event.content_hash() != twin.content_hash());
    }
}

//! Distance and panning.

use foley::{Attenuation, Metres, Rolloff};
use foley_tests::{signal::RATE, studio::Studio};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::assert_near;

fn gains(studio: &Studio, listener: Value, position: [f64; 3]) -> [f64; 2] {
    let heard = studio
        .stereo(0.01, json!([{ "listener": listener }, { "play": "tick", "position": position }]));
    [0, 1].map(|side| f64::from(heard[side]) / 0.5)
}

#[test]
fn panning_keeps_power_and_passes_through_the_listener_centred() {
    let studio = Studio::plain();
    for degrees in (0..360).step_by(30) {
        let (x, z) = libm::sincos(f64::from(degrees).to_radians());
        let [left, right] = gains(&studio, json!({}), [x, 0.0, -z]);
        assert_near(left * left + right * right, 1.0, 1e-5);
        assert_near(right * right - left * left, x, 1e-5);
    }
    for x in [0.0, 1e-4, -1e-4] {
        gains(&studio, json!({}), [x, 0.0, 0.0])
            .into_iter()
            .for_each(|gain| assert_near(gain, 0.5f64.sqrt(), 1e-4));
    }
}

#[test]
fn a_turned_listener_hears_it_from_the_other_side_even_100_km_out() {
    let listener = json!({ "position": [1e5, 0, 1e5], "forward": [0, 0, 1] });
    let [left, right] = gains(&Studio::plain(), listener, [1e5 + 4.001, 0.0, 1e5]);
    assert_near(left, 1.0 / 4.001, 1e-6);
    assert_eq!(right, 0.0);
}

#[test]
fn a_2d_game_scales_its_units_and_ignores_depth() {
    let studio = Studio::new(json!({ "space": { "distanceScale": 0.01, "plane": "xy" } }));
    assert_near(gains(&studio, json!({}), [200.0, 0.0, 9999.0])[1], 0.5, 1e-6);
}

#[test]
fn a_placed_stereo_sound_is_folded_to_a_point() {
    let heard = Studio::plain()
        .file("pair", RATE, 2, &[0.5, 0.0])
        .stereo(0.01, json!([{ "play": "pair", "position": [1, 0, 0] }]));
    assert_eq!(heard[..2], [0.0, 0.25]);
}

#[test]
fn only_a_3d_event_is_placed() {
    let studio = Studio::plain().clip("flat", json!({ "sound": "tick" }));
    assert_eq!(
        studio.stereo(0.01, json!([{ "play": "flat", "position": [900, 0, 0] }]))[..2],
        [0.5, 0.5]
    );
}

proptest! {
    #![proptest_config(crate::property_config(256))]

    #[test]
    fn level_is_full_inside_the_least_distance_never_rises_and_is_zero_from_the_greatest(
        (min, span) in (prop_oneof![Just(0.0), 0f32..20.0], 0.01f32..500.0),
        rolloff in prop_oneof![Just(Rolloff::Linear), Just(Rolloff::Logarithmic), Just(Rolloff::Curve(vec![[0.2, 0.3], [0.2, 0.1], [0.9, 0.1]]))],
    ) {
        let mut law = Attenuation::default();
        (law.min, law.max, law.rolloff) = (Metres(min), Metres(min + span), rolloff);
        let gains: Vec<f32> = (0..=300).map(|step| law.gain(Metres(min + span * (step as f32 / 200.0))).0).collect();
        prop_assert!(gains.is_sorted_by(|a, b| a >= b));
        prop_assert_eq!((law.gain(Metres(min / 2.0)).0, gains[0], gains[200]), (1.0, 1.0, 0.0));
        prop_assert!(gains[100] > 0.0);
    }
}

//! A bus's loudness and spectrum.

use foley::{Analyzer, Decibels, Gain, Play, Refusal, limits};
use foley_tests::{
    allocator::calls_during,
    signal::{RATE, frame, sine},
    studio::Studio,
};

use crate::assert_near;

#[test]
fn a_kilohertz_tone_reads_as_the_standard_says_and_lies_in_its_own_band() {
    let mut take = Studio::plain().sound("tone", sine(RATE, 1000.0, 1.0)).start();
    let [mut music, mut idle] = ["music", "ui"].map(|bus| take.engine.analyzer(bus).unwrap());
    take.engine
        .play(
            Play::new("tone")
                .looping(true)
                .bus("music")
                .volume(Gain(2.0 * Gain::from(Decibels(-23.0)).0)),
        )
        .unwrap();
    for _ in 0..2 {
        let mut output = vec![0.0; 2 * frame(3.0)];
        assert_eq!(calls_during(|| take.renderer.render(&mut output)), 0);
        let loudness = music.loudness();
        [loudness.momentary, loudness.short_term, loudness.integrated]
            .iter()
            .for_each(|it| assert_near(it.unwrap().0, -23.0, 0.1));
        assert_near(loudness.true_peak.0, -23.0, 0.05);
    }
    assert_eq!(idle.loudness().integrated, None);

    let mut bands = [Decibels(0.0); 10];
    music.spectrum(&mut bands);
    assert!((700.0..1400.0).contains(&Analyzer::band_centre(5, 10).0));
    assert_near(bands[5].0, -23.0, 0.05);
    assert!(
        bands.iter().enumerate().all(|(index, level)| index == 5 || level.0 < -70.0),
        "{bands:?}"
    );
    music.reset();
    assert_eq!(music.loudness().integrated, None);
}

#[test]
fn there_is_a_limit_and_one_that_is_dropped_is_freed_off_the_audio_thread() {
    let mut take = Studio::plain().start();
    let all =
        Vec::from_iter((0..limits::ANALYZERS).map(|_| take.engine.analyzer("master").unwrap()));
    assert_eq!(
        [take.engine.analyzer("master").err(), take.engine.analyzer("mastr").err()],
        [Some(Refusal::Full), Some(Refusal::UnknownName)]
    );
    drop(all);
    assert_eq!(calls_during(|| take.renderer.render(&mut [0.0; 1024])), 0);
    take.engine.update();
    assert!(take.engine.analyzer("master").is_ok());
}

//! Captions, and the level that a mouth follows.

use foley::{BusChange, FileMarker, Frame, Gain, Listener, Metres, Play, Say};
use foley_tests::{
    measure::peak,
    signal::{RATE, frame, mono, sine},
    studio::{Studio, Take},
};
use serde_json::json;

fn at(seconds: f64) -> Frame {
    Frame(frame(seconds) as u64)
}

fn shown(take: &Take) -> Vec<(&str, Frame, Frame)> {
    take.captions().iter().map(|it| (&*it.text, it.start, it.end)).collect()
}

#[test]
fn a_caption_has_its_speaker_and_times_and_is_split_at_markers() {
    let markers = [0.0, 0.25, 0.6].map(|time| FileMarker::new("m", at(time).0));
    let with = |text: &str| {
        let mut studio = Studio::plain().lines(&format!("id,speaker,en\nlong,Ann,{text}\n"));
        studio.0.sounds.add("long", mono(RATE, sine(RATE, 200.0, 1.0)).with_markers(&markers));
        let mut take = studio.start();
        take.wait(6);
        let speech = take.engine.at(at(0.5), |engine| engine.say("long")).unwrap();
        take.wait(100);
        assert!(
            take.captions().iter().all(|it| &*it.speaker == "Ann" && it.speech == Some(speech))
        );
        take
    };
    assert_eq!(shown(&with("One two three")), [("One two three", at(0.5), at(1.5))]);
    assert_eq!(
        shown(&with("One | two three")),
        [("One", at(0.5), at(0.75)), ("two three", at(0.75), at(1.5))]
    );
    assert_eq!(
        shown(&with("One|two|three|four")),
        [("One", at(0.5), at(0.75)), ("two", at(0.75), at(1.1)), ("three four", at(1.1), at(1.5))]
    );
}

#[test]
fn a_line_with_no_recording_shows_for_its_reading_time_and_takes_its_turn() {
    let long = "This one is long enough to take some reading";
    let mut take = Studio::plain().lines(&format!("id,en\nnew,Hi|{long}\nsine,Next\n")).start();
    take.engine.say("new").unwrap();
    take.engine.say("sine").unwrap();
    let heard = take.wait(330);
    assert_eq!(
        shown(&take),
        [("Hi", at(0.0), at(1.0)), (long, at(1.0), at(4.1)), ("Next", at(4.1), at(5.1))]
    );
    assert!(peak(&heard[..frame(4.1)]) == 0.0 && peak(&heard[frame(4.1)..]) > 0.3);
}

#[test]
fn a_line_out_of_earshot_has_no_caption() {
    let mut take = Studio::plain().lines("id,en\nsine,Near\nlow,Far\n").start();
    take.engine.say(Say::new("low").position([0, 0, 5000])).unwrap();
    take.engine.say(Say::new("sine").position([0, 0, 3])).unwrap();
    take.wait(130);
    assert_eq!(take.texts(), ["Near"]);
    assert_eq!(take.captions()[0].direction.unwrap().degrees, 180.0);
}

fn door() -> Studio {
    let placed = |caption: &str, clip| json!({ "is3D": true, "distanceMax": 20, "caption": caption, "clip": clip });
    Studio::plain()
        .event("door", placed("[door creaks]", json!({ "sound": "sine", "delay": 0.5 })))
        .event("river", placed("[river]", json!({ "sound": "noise", "loop": true })))
}

#[test]
fn an_events_caption_comes_with_its_direction_when_it_is_audible_even_to_a_player_who_has_muted_it()
{
    let mut take = door().start();
    take.engine.change_bus("master", BusChange::PlayerVolume(Gain(0.0))).unwrap();
    take.engine.play(Play::new("door").position([3, 0, -3])).unwrap();
    take.engine.play(Play::new("door").position([30, 0, 0])).unwrap();
    take.engine.play(Play::new("door").volume(Gain(0.0))).unwrap();
    take.wait(120);
    let [caption] = take.captions()[..] else { panic!("{:?}", take.texts()) };
    assert_eq!((&*caption.text, caption.speech), ("[door creaks]", None));
    assert!(
        caption.start.0.abs_diff(at(0.5).0) < 256 && caption.end.0 - caption.start.0 == at(1.3).0
    );
    let direction = caption.direction.unwrap();
    assert_eq!((direction.degrees, direction.distance), (45.0, Metres(18f32.sqrt())));
}

#[test]
fn a_loop_is_captioned_each_time_that_it_comes_into_earshot() {
    let mut take = door().start();
    let river = take.engine.play(Play::new("river").position([0, 0, -100])).unwrap();
    take.wait(30);
    assert!(take.texts().is_empty());
    take.engine.set_position(river, [-5, 0, 0]).unwrap();
    for x in [0, 100, 0, 100, 100, 100, -10] {
        take.engine.set_listener(Listener::at([x, 0, 0])).unwrap();
        take.wait(15);
    }
    // The second time, the first caption is still showing.
    assert_eq!(
        Vec::from_iter(take.captions().iter().map(|it| it.direction.unwrap().degrees)),
        [-90.0, 90.0]
    );
}

#[test]
fn a_table_translates_an_events_caption() {
    let mut take = door().lines("id,en,de\ndoor,,[Tür knarrt]\n").start();
    for tag in ["en", "de"] {
        take.engine.set_language(tag);
        take.engine.play("door").unwrap();
        take.wait(100);
    }
    assert_eq!(take.texts(), ["[door creaks]", "[Tür knarrt]"]);
}

#[test]
fn a_lines_level_follows_its_syllables_however_far_away_it_is() {
    let syllables =
        [sine(RATE, 200.0, 0.25), vec![0.0; frame(0.25)], sine(RATE, 200.0, 0.25)].concat();
    let studio = Studio::plain().sound("words", syllables).lines("id,en\nwords,La la\n");
    let levels = |take: &mut Take, instance| {
        [12, 15, 15, 15].map(|frames| {
            take.wait(frames);
            (take.engine.level(instance).0 * 20.0).round() / 20.0
        })
    };
    let mut take = studio.start();
    take.engine.say("words").unwrap();
    take.wait(2);
    let line = take.captions()[0].instance;
    assert_eq!(levels(&mut take, line), [0.35, 0.0, 0.35, 0.0]);

    let far = take.engine.play(Play::new("words").position([0, 0, 5000]).metered(true)).unwrap();
    assert_eq!(levels(&mut take, far), [0.35, 0.0, 0.35, 0.0]);
    let plain = take.engine.play("words").unwrap();
    assert_eq!(levels(&mut take, plain), [0.0; 4]);
}

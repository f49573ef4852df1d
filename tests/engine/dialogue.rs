//! Whose turn it is to speak.

use foley::{
    BusChange, Document, Notice, Refusal, Said, Say, Seconds, Seed, SpeechEnd, SpeechId,
    ai::{Agent, AgentEvent, Mood},
};
use foley_tests::{
    measure::{amplitude, onsets, peak, worst_click},
    signal::{RATE, frame, sine},
    studio::{Studio, Take},
};
use proptest::prelude::*;
use serde_json::{Value, json};

/// `a`, `b` and `c` last half a second, at 200, 400 and 800 Hz. `hold` is a quarter of a second of one level.
fn studio(table: &str) -> Studio {
    let parameters = json!([{ "name": "health", "default": 1 }, { "name": "mood", "labels": ["calm", "fight"] }]);
    let mut studio = Studio::new(
        json!({ "buses": [{ "name": "voice" }, { "name": "radio" }], "parameters": parameters }),
    );
    for (id, hertz) in [("a", 200.0), ("b", 400.0), ("c", 800.0)] {
        studio = studio.sound(id, sine(RATE, hertz, 0.5));
    }
    studio.sound("hold", vec![0.25; frame(0.25)]).profile("hero", json!([])).lines(table)
}

const THREE: &str = "id,speaker,en,priority\na,Ann,A,\nb,Bob,B,\nc,Cy,C,5\n";
const TALK: &str = "id,speaker,en,conversation,gap,priority\na,Ann,A,talk,,\nb,Bob,B,talk,0.25,\nhold,Ann,H,talk,-0.1,\nc,Cy,C,,,5\n";

fn ends(take: &Take) -> Vec<(SpeechId, SpeechEnd)> {
    let ends = take.notices.iter().filter_map(|notice| match notice {
        Notice::Said { speech, why, .. } => Some((*speech, *why)),
        _ => None,
    });
    ends.collect()
}

/// The text and the first frame of each caption in a trace.
fn said(trace: &[Value]) -> Vec<(&str, usize)> {
    let captions = trace.iter().filter(|line| line["type"] == "caption");
    captions
        .map(|it| (it["text"].as_str().unwrap(), it["frame"].as_u64().unwrap() as usize))
        .collect()
}

fn run(studio: &Studio, timeline: Value) -> (Vec<f32>, Vec<Value>) {
    let script = json!({ "rigs": { "one": {}, "two": {} }, "timeline": timeline });
    let whole = studio.traced(&script, 512);
    for block in [37, 4096] {
        let other = studio.traced(&script, block);
        assert!(other.0 == whole.0 && said(&other.1) == said(&whole.1), "callbacks of {block}");
    }
    whole
}

#[test]
fn lines_wait_their_turn_and_follow_to_the_frame() {
    let studio = studio(THREE);
    let (heard, trace) =
        run(&studio, json!([{ "say": "a" }, { "at": 0.1, "say": "b" }, { "at": 0.2, "say": "a" }]));
    let played = json!([{ "play": "a" }, { "at": 0.5, "play": "b" }, { "at": 1, "play": "a" }]);
    assert!(heard == studio.left(1.5, played));
    assert_eq!(said(&trace), [("A", 0), ("B", frame(0.5)), ("A", frame(1.0))]);
}

#[test]
fn a_higher_priority_interrupts_cleanly_and_goes_before_those_that_wait() {
    let (heard, trace) =
        run(&studio(THREE), json!([{ "say": "a" }, { "say": "b" }, { "at": 0.2, "say": "c" }]));
    assert_eq!(said(&trace), [("A", 0), ("C", frame(0.23)), ("B", frame(0.73))]);
    let during = &heard[frame(0.25)..frame(0.45)];
    assert!(amplitude(during, 200.0) < 1e-4 && amplitude(during, 800.0) > 0.3);
    assert!(worst_click(&heard[frame(0.1)..frame(0.229)]) < -50.0);
    assert!(trace.iter().any(|line| line["type"] == "said" && line["why"] == "interrupted"));
}

#[test]
fn a_bark_that_has_waited_too_long_is_dropped() {
    let mut take = studio(THREE).start();
    let first = take.engine.say("a").unwrap();
    let stale = take.engine.say(Say::new("b").max_wait(Seconds(0.3))).unwrap();
    let patient = take.engine.say(Say::new("a").max_wait(Seconds(0.6))).unwrap();
    take.wait(70);
    assert_eq!(take.texts(), ["A", "A"]);
    assert_eq!(
        ends(&take),
        [(stale, SpeechEnd::Dropped), (first, SpeechEnd::Finished), (patient, SpeechEnd::Finished)]
    );
    assert!(!take.engine.is_speaking());
}

#[test]
fn channels_run_side_by_side_and_one_speaker_still_says_one_thing() {
    let studio = studio(THREE);
    let starts = |second: Value| {
        Vec::from_iter(
            said(&run(&studio, json!([{ "say": "a", "rig": "one" }, second])).1)
                .iter()
                .map(|it| it.1),
        )
    };
    assert_eq!(starts(json!({ "say": "b", "channel": "x" })), [0, 0]);
    assert_eq!(starts(json!({ "say": "a", "channel": "x" })), [0, frame(0.5)]);
    assert_eq!(starts(json!({ "say": "b", "channel": "x", "rig": "one" })), [0, frame(0.5)]);
    // Two rigs are two speakers, whatever the table calls them.
    assert_eq!(starts(json!({ "say": "a", "channel": "x", "rig": "two" })), [0, 0]);
}

#[test]
fn a_conversation_keeps_its_gaps_and_overlaps_and_holds_its_channel_through_them() {
    let studio = studio(TALK);
    let (heard, trace) =
        run(&studio, json!([{ "say": "talk" }, { "at": 0.6, "say": "c", "priority": 0 }]));
    let played = [("a", 0.0), ("b", 0.75), ("hold", 1.15), ("c", 1.4)]
        .map(|(id, at)| json!({ "at": at, "play": id }));
    assert!(heard == studio.left(1.9, json!(played)));
    assert_eq!(said(&trace).len(), 4);
}

#[test]
fn a_conversation_is_skipped_paused_resumed_and_goes_on_after_an_interruption() {
    let studio = studio(TALK);
    let with = |steps: Value| {
        let mut timeline = vec![json!({ "say": "talk", "as": "t" })];
        timeline.extend(steps.as_array().unwrap().iter().cloned());
        Vec::from_iter(
            said(&run(&studio, json!(timeline)).1)
                .iter()
                .map(|(text, at)| format!("{text}{}", at / 48)),
        )
    };
    assert_eq!(with(json!([{ "at": 0.1, "skip": "t" }])), ["A0", "B130", "H530"]);
    assert_eq!(with(json!([{ "at": 0.6, "skip": "t" }])), ["A0", "B600", "H1000"]);
    assert_eq!(
        with(json!([{ "at": 0.8, "pause": "t" }, { "at": 2, "resume": "t" }])),
        ["A0", "B750", "B2000", "H2400"]
    );
    assert_eq!(with(json!([{ "at": 0.8, "say": "c" }])), ["A0", "B750", "C830", "B1330", "H1730"]);
    assert_eq!(with(json!([{ "at": 0.8, "stop": "t" }])), ["A0", "B750"]);
    assert_eq!(with(json!([{ "at": 0.8, "stopAll": "voice" }])), ["A0", "B750"]);
    assert_eq!(
        said(&run(&studio, json!([{ "say": "talk", "from": "b" }])).1),
        [("B", 0), ("H", frame(0.4))]
    );
}

#[test]
fn a_paused_bus_holds_the_line_and_those_that_wait() {
    let pause = |at: f64, is_on: bool| json!({ "at": at, "bus": "voice", "paused": is_on });
    let (_, trace) = run(
        &studio(THREE),
        json!([{ "say": "a" }, { "say": "b" }, pause(0.2, true), pause(1.2, false)]),
    );
    let second = said(&trace)[1].1;
    assert!(second.abs_diff(frame(1.5)) < 600, "{second}");
}

#[test]
fn lines_take_the_voice_bus_unless_their_event_has_one_and_come_from_whoever_is_cast() {
    let studio = studio("id,speaker,en,conversation\na,Ann,A,talk\nb,Bob,B,talk\nfar,Cy,F,\n")
        .event("far", json!({ "bus": "radio", "clip": { "sound": "c" } }));
    let mut take = studio.start();
    take.engine.change_bus("voice", BusChange::Mute(true)).unwrap();
    take.wait(2);
    take.engine.say("a").unwrap();
    assert_eq!(peak(&take.wait(40)), 0.0);
    take.engine.say("far").unwrap();
    assert!(peak(&take.wait(40)) > 0.3);

    let mut take = studio.start();
    for (speaker, x) in [("Ann", -2), ("Bob", 2)] {
        let rig = take.engine.rig("hero").unwrap();
        let mut rig = take.engine.rig_mut(rig).unwrap();
        rig.set_speaker(Some(speaker));
        rig.set_position([x, 0, 0]).unwrap();
    }
    take.engine.say("talk").unwrap();
    let left = take.wait(60);
    assert!(peak(&left[..frame(0.5)]) > 0.1 && peak(&left[frame(0.5)..]) < 1e-3);
    assert_eq!(
        Vec::from_iter(take.captions().iter().map(|it| it.direction.unwrap().degrees)),
        [-90.0, 90.0]
    );
}

#[test]
fn a_line_of_random_takes_is_followed_once_it_has_ended() {
    let studio = studio("id,en\ntakes,T\ntick,K\n")
        .clip("takes", json!({ "random": [{ "sound": "a" }, { "sound": "hold" }] }));
    let (heard, trace) = run(&studio, json!([{ "say": "takes" }, { "say": "tick" }]));
    let end = trace.iter().find(|line| line["type"] == "ended").unwrap()["frame"].as_u64().unwrap()
        as usize;
    let second = said(&trace)[1].1;
    assert!((end..end + frame(0.025)).contains(&second) && onsets(&heard).contains(&second));
}

const BARKS: &str = "id,speaker,en,group,conditions,once,cooldown
p1,,p1,ouch,,,
p2,,p2,ouch,,,
p3,,p3,ouch,,,
p4,,p4,ouch,,,
low,,low,ouch,health < 0.3,,
last,,last,ouch,health < 0.3 & mood = fight,yes,
slow,,slow,,,,3
";

fn barks(take: &mut Take, count: usize) -> Vec<String> {
    let mut bark = || {
        let speech = take.engine.say("ouch").unwrap();
        let id = take.engine.speech_line(speech).unwrap().to_owned();
        take.engine.stop_speech(speech);
        take.wait(3);
        id
    };
    (0..count).map(|_| bark()).collect()
}

#[test]
fn a_group_picks_the_best_fit_and_avoids_repeats() {
    let mut take = studio(BARKS).start();
    let picks = barks(&mut take, 60);
    assert_eq!(std::collections::BTreeSet::from_iter(&picks[..4]).len(), 4);
    assert!(picks.windows(3).all(|three| three[2] != three[0] && three[2] != three[1]));
    assert!(picks.iter().all(|id| id.starts_with('p')) && picks[4..32] != picks[8..36]);

    take.engine.set_parameter("health", 0.2).unwrap();
    take.engine.set_parameter("mood", "fight").unwrap();
    assert_eq!(barks(&mut take, 2), ["last", "low"]);
    assert_eq!(take.engine.say("last"), Err(Refusal::NoLine));

    let rig = take.engine.rig("hero").unwrap();
    take.engine.rig_mut(rig).unwrap().set_parameter("health", 1.0).unwrap();
    assert_eq!(take.engine.rig_mut(rig).unwrap().say("low"), Err(Refusal::NoLine));
}

#[test]
fn what_has_been_said_is_saved_and_restored_with_its_cooldowns() {
    let studio = studio(BARKS);
    let mut before = studio.start();
    barks(&mut before, 3);
    before.engine.say("slow").unwrap();
    before.wait(120);
    let said =
        Said::from_json(serde_json::to_string(&before.engine.save_said()).unwrap().as_bytes());
    let said = said.into_result().unwrap();
    assert_eq!((said.times("slow"), said.times("low")), (1, 0));

    let mut after = studio.start();
    after.engine.restore_said(&said);
    assert_eq!(barks(&mut after, 12), barks(&mut before, 12));
    assert_eq!(after.engine.say("slow"), Err(Refusal::Cooldown));
    after.wait(30);
    assert!(after.engine.say("slow").is_ok());

    let script = json!([{ "saveSaid": "s" }, { "say": "slow" }, { "at": 1.1, "say": "slow" }, { "at": 1.2, "restoreSaid": "s" }, { "at": 1.3, "say": "slow" }]);
    assert_eq!(self::said(&run(&studio, script).1), [("slow", 0), ("slow", frame(1.3))]);
}

#[test]
fn agents_bark_in_lines_of_their_own_speaker_and_the_dead_say_no_more() {
    let table =
        "id,speaker,en,group\na,Guard,Hey,ai.alert\nb,Dog,Woof,ai.alert\nc,Guard,Ow,ai.hurt\n";
    let mut take = studio(table).start();
    let mut agents = Vec::from_iter(
        (0..6).map(|seed| (Agent::new(Seed(seed)), take.engine.rig("hero").unwrap())),
    );
    let mut tell = |take: &mut Take, index: usize, event| {
        let (agent, rig) = &mut agents[index];
        let mut rig = take.engine.rig_mut(*rig).unwrap();
        rig.set_speaker(Some(if index == 1 { "Dog" } else { "Guard" }));
        agent.handle_with_lines(event, "squad", &mut rig)
    };
    (0..5).for_each(|index| {
        assert!(tell(&mut take, index, AgentEvent::Mood(Mood::Alert)).unwrap().is_some())
    });
    take.wait(120);
    assert_eq!(take.texts(), ["Hey", "Woof", "Hey"]);

    tell(&mut take, 5, AgentEvent::Mood(Mood::Alert)).unwrap();
    take.wait(5);
    tell(&mut take, 0, AgentEvent::Hurt).unwrap();
    take.wait(5);
    assert_eq!(take.texts()[3..], ["Hey", "Ow"]);
    assert_eq!(tell(&mut take, 0, AgentEvent::Death), Err(Refusal::UnknownName));
    assert_eq!(peak(&take.wait(10)[frame(0.05)..]), 0.0);
}

#[test]
fn a_name_that_fits_nothing_is_told_with_the_nearest_and_the_queue_has_a_limit() {
    let mut take = studio(TALK).start();
    assert_eq!(take.engine.say("tolk"), Err(Refusal::UnknownName));
    let told = format!("{:?}", take.engine.update());
    assert!(
        told.contains(r#"no line, group or conversation \"tolk\"; did you mean \"talk\"?"#),
        "{told}"
    );
    (0..foley::limits::SPEECHES).for_each(|_| assert!(take.engine.say("c").is_ok()));
    assert_eq!(take.engine.say("c"), Err(Refusal::Full));
    take.engine.stop_all_speech();
    take.wait(5);
    assert_eq!(ends(&take).len(), foley::limits::SPEECHES);
}

#[test]
fn a_script_lasts_until_all_is_said_and_is_cut_if_a_late_line_never_ends() {
    let studio = studio("id,en\nlong,L\nhum,H\na,A\n")
        .clip("long", json!({ "silence": 12 }))
        .clip("hum", json!({ "sound": "a", "loop": true }));
    let length = |second: &str| {
        let script = json!({ "timeline": [{ "say": "long" }, { "say": second }] });
        let script = foley::Script::from_json(script.to_string().as_bytes()).into_result().unwrap();
        let mut player = foley::ScriptPlayer::new(script, studio.builder()).unwrap();
        foley_tests::studio::play_out(&mut player).len() / 2
    };
    assert_eq!([length("a"), length("hum")], [frame(12.5), frame(20.0)]);
}

proptest! {
    #![proptest_config(crate::property_config(48))]

    #[test]
    fn no_speaker_or_channel_ever_says_two_things_and_every_speech_ends_once(
        steps in prop::collection::vec((0..8usize, 0..4usize, 0..3i32, 0..2usize, 0..10usize), 1..30),
    ) {
        let table = "id,speaker,en,conversation,gap\nx,X,x,,\ny,Y,y,,\nz,Z,z,,\nx2,X,x,talk,\ny2,Y,y,talk,0.05\n";
        let mut studio = Studio::plain().lines(table);
        for (id, level) in [("x", 0.01), ("x2", 0.01), ("y", 0.04), ("y2", 0.04), ("z", 0.16)] {
            studio = studio.sound(id, vec![level; frame(0.2)]);
        }
        let (mut take, mut speeches) = (studio.start(), Vec::new());
        for (kind, name, priority, channel, frames) in steps {
            let say = Say::new(["x", "y", "z", "talk"][name]).priority(priority).channel(["", "other"][channel]);
            let earlier = speeches.iter().rev().nth(name).map(|(speech, _)| *speech);
            match (kind, earlier) {
                (0, Some(speech)) => _ = take.engine.skip_line(speech),
                (1, Some(speech)) => _ = take.engine.pause_speech(speech),
                (2, Some(speech)) => take.engine.stop_speech(speech),
                (3, _) => speeches.push((take.engine.say(say.max_wait(Seconds(0.1))).unwrap(), channel)),
                _ => speeches.push((take.engine.say(say).unwrap(), channel)),
            }
            take.wait(frames);
        }
        speeches.iter().for_each(|(speech, _)| _ = take.engine.resume_speech(*speech));
        take.wait(30 * speeches.len() + 5);

        let mut ended = Vec::from_iter(ends(&take).into_iter().map(|(speech, _)| speech));
        ended.sort();
        prop_assert_eq!(ended, Vec::from_iter(speeches.iter().map(|(speech, _)| *speech)));
        let span = |caption: &foley::Caption| {
            let end = take.notices.iter().find_map(|notice| match notice {
                Notice::Ended { instance, frame, .. } if *instance == caption.instance => Some(frame.0),
                _ => None,
            });
            // An end is told at the start of the quantum after it.
            caption.start.0..end.unwrap().saturating_sub(foley::QUANTUM as u64)
        };
        let channel = |caption: &foley::Caption| speeches.iter().find(|it| Some(it.0) == caption.speech).unwrap().1;
        let captions = take.captions();
        for (index, one) in captions.iter().enumerate() {
            for other in captions[..index].iter().filter(|it| it.speaker == one.speaker || channel(it) == channel(one)) {
                let (a, b) = (span(one), span(other));
                prop_assert!(a.start.max(b.start) >= a.end.min(b.end), "{one:?} {a:?} overlaps {other:?} {b:?}");
            }
        }
    }
}

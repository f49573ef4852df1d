//! Live sources, and taps on buses.

use std::f64::consts::TAU;

use foley::{
    Fault, Frame, Generator, Hertz, Live, LiveWriter, Notice, Play, Refusal, SampleRate, Script,
    ScriptPlayer, Seconds, Seed, Signal,
    definition::{NoiseColour, Waveform},
};
use foley_tests::{
    allocator::calls_during,
    measure::{amplitude, onsets, peak, worst_click},
    signal::{RATE, frame, mono, side, sine},
    studio::{Studio, Take, play_out},
};
use serde_json::json;

fn studio() -> Studio {
    Studio::new(json!({ "buses": [{ "name": "chat" }] }))
        .event("chat", json!({ "bus": "chat", "is3D": true, "clip": { "live": "in" } }))
        .clip("video", json!({ "live": "in", "stereo": true }))
}

fn rate(hertz: u32) -> SampleRate {
    SampleRate::new(hertz).unwrap()
}

/// Sends 300 Hz at half scale, in packets of 20 ms by a clock of its own.
struct Sender {
    writer: LiveWriter,
    packet: Vec<f32>,
    /// Its seconds for each of the engine's.
    speed: f64,
    sent: u64,
}

impl Sender {
    fn new(take: &mut Take, hertz: u32, drift: f64) -> Self {
        let writer = take.engine.open_live("in", Live::voice(rate(hertz), 1)).unwrap();
        Self { writer, packet: sine(hertz, 300.0, 0.02), speed: 1.0 + drift / 1e6, sent: 0 }
    }

    /// Pushes what it has sent by the game's frame `number`.
    fn deliver(&mut self, number: usize) {
        while (self.sent + 1) as f64 * 0.02 <= number as f64 / 60.0 * self.speed {
            assert_eq!(self.writer.push(&self.packet), self.packet.len());
            self.sent += 1;
        }
    }
}

#[test]
fn a_generator_is_placed_filtered_and_mixed_as_a_file_is() {
    let event = |mut clip: serde_json::Value| {
        clip["lowPass"] = json!(900);
        json!({ "bus": "chat", "is3D": true, "effects": [{ "type": "delay" }], "clip": clip })
    };
    let mut signal = Signal::noise(NoiseColour::Pink, Seed(1));
    let mut samples = vec![0.0; frame(1.0)];
    signal.generate(Frame(1024), rate(RATE), &mut [&mut samples]);
    // A live clip fades in over its first quantum.
    for (sample, along) in samples.iter_mut().zip((0..128).map(|at| at as f32 / 128.0)) {
        *sample *= along * along * (3.0 - 2.0 * along);
    }
    let studio = studio()
        .sound("file", samples)
        .event("live", event(json!({ "live": "other" })))
        .event("filed", event(json!({ "sound": "file" })));
    let [live, filed] = ["live", "filed"].map(|name| {
        let mut take = studio.start();
        take.engine.open_generator("in", signal).unwrap();
        let play = Play::new(name).live("in").position([3, 0, -1]).start_at(Frame(1024));
        take.engine.play(play).unwrap();
        take.stereo(0.9)
    });
    assert!(live == filed && peak(&live) > 0.01);
}

#[test]
fn pushes_at_any_rate_from_another_thread_play_at_their_own_pitch_in_both_channels() {
    for hertz in [8000, 44_100, 48_000, 192_000] {
        let mut take = studio().start();
        let mut writer = take.engine.open_live("in", Live::media(rate(hertz), 2)).unwrap();
        let wave = |at: u32| {
            [500.0, 700.0]
                .map(|it| 0.5 * libm::sin(TAU * it * f64::from(at) / f64::from(hertz)) as f32)
        };
        let samples = Vec::from_iter((0..2 * hertz).flat_map(wave));
        assert_eq!(
            std::thread::spawn(move || writer.push(&samples)).join().unwrap(),
            2 * hertz as usize
        );
        take.engine.play(Play::new("video").pitch(foley::Pitch(1.3))).unwrap();
        let stereo = take.stereo(2.2);
        for (channel, tone) in [(0, 500.0), (1, 700.0)] {
            let heard = side(&stereo, channel);
            assert!(
                (amplitude(&heard[frame(0.2)..frame(1.2)], tone) - 0.5).abs() < 0.002,
                "{hertz}"
            );
            assert!(
                worst_click(&heard) < -50.0
                    && peak(&heard[frame(1.98)..]) > 0.4
                    && peak(&heard[frame(2.01)..]) == 0.0
            );
        }
        assert_eq!(
            take.engine.close_live("in"),
            Err(Refusal::UnknownName),
            "it closes once it has played out"
        );
    }
}

#[test]
fn an_hour_at_200_ppm_of_drift_neither_clicks_nor_lags() {
    std::thread::scope(|scope| {
        for drift in [200.0, -200.0] {
            scope.spawn(move || {
                // The buffer does the same at any rate, and a low one keeps the hour short.
                let builder = Studio::new(json!({ "limiter": false }))
                    .clip("in", json!({ "live": "in" }))
                    .builder();
                let mut take = Take::new(builder.rate(rate(12_000)).offline().unwrap());
                let mut sender = Sender::new(&mut take, 12_000, drift);
                take.engine.play("in").unwrap();
                let (mut block, mut last, mut worst, mut most) =
                    ([0.0; 400], [0.0; 2], 0.0_f32, 0.0_f64);
                let turn = 2.0 * libm::cos(TAU * 300.0 / 12_000.0) as f32;
                for number in 0..3600 * 60 {
                    sender.deliver(number);
                    most = most.max(sender.writer.buffered().0);
                    take.renderer.render(&mut block);
                    for sample in block.iter().step_by(2) {
                        // Each sample of a sine follows from the two before it.
                        let error = (sample - turn * last[1] + last[0]).abs();
                        worst = if number > 60 { worst.max(error) } else { 0.0 };
                        last = [last[1], *sample];
                    }
                }
                println!("{drift} ppm: the worst step is {worst}, and at most {most} s wait");
                assert!(
                    worst < 3e-4 && most < 0.11 && sender.writer.gaps() == 0 && peak(&block) > 0.3
                );
            });
        }
    });
}

#[test]
fn late_packets_are_not_heard_a_stall_fades_and_its_backlog_is_skipped() {
    let mut take = studio().start();
    let mut sender = Sender::new(&mut take, 44_100, 0.0);
    take.engine.play("chat").unwrap();
    let uneven = take.frames(180, |_, number| {
        if number % 5 != 3 {
            sender.deliver(number);
        }
    });
    assert_eq!(sender.writer.gaps(), 0);
    let stalled = take.frames(180, |_, number| {
        if number > 60 {
            sender.deliver(180 + number);
        }
    });
    assert!(
        peak(&stalled[frame(0.2)..frame(1.0)]) == 0.0
            && peak(&stalled[frame(1.1)..frame(1.2)]) > 0.3
    );
    assert!(worst_click(&[uneven, stalled].concat()) < -50.0);
    assert!(sender.writer.gaps() == 1 && sender.writer.buffered().0 < 0.08);
}

#[test]
fn what_comes_after_lost_packets_need_not_join_up_with_what_came_before() {
    let mut take = studio().start();
    let mut writer = take.engine.open_live("in", Live::voice(rate(RATE), 1)).unwrap();
    take.engine.play("chat").unwrap();
    let mut heard = Vec::new();
    // Each starts and ends in the middle of a wave. The shortest is too short to play.
    for frames in [4840, 100, 5000, 7001, 1000, 4803, 4900] {
        writer.push(&sine(RATE, 300.0, 1.0)[40..][..frames]);
        heard.extend(take.wait(15));
    }
    assert_eq!(writer.gaps(), 6);
    assert!(peak(&heard) > 0.3 && worst_click(&heard) < -50.0, "{}", worst_click(&heard));
}

#[test]
fn a_short_burst_plays_and_bad_samples_and_formats_do_no_harm() {
    let mut take = studio().start();
    let mut writer = take.engine.open_live("in", Live::voice(rate(RATE), 1)).unwrap();
    take.engine.play("chat").unwrap();
    writer.push(&[vec![f32::NAN; 100], vec![0.5; frame(0.03)]].concat());
    let heard = take.wait(20);
    assert!(
        heard.iter().all(|sample| sample.is_finite())
            && peak(&heard) > 0.3
            && onsets(&heard)[0] > frame(0.055)
    );
    assert!(writer.push(&vec![0.0; frame(9.0)]) < frame(4.1));
    for live in [
        Live::media(rate(RATE), 0),
        Live::media(rate(RATE), 3),
        Live::media(rate(RATE), 1).latency(Seconds(f64::NAN)),
    ] {
        assert_eq!(take.engine.open_live("bad", live).err(), Some(Refusal::InvalidNumber));
    }
}

#[test]
fn it_runs_on_while_virtual_or_paused_and_is_closed_replaced_and_finished_with_no_click() {
    let tone = |hertz| Signal::tone(Hertz(hertz), Waveform::Sine);
    let play = |disturbs: bool| {
        let mut take = studio().start();
        take.engine.open_generator("in", tone(313.0)).unwrap();
        let id = take
            .engine
            .play(Play::new("chat").volume(foley::Gain(0.5)).position([0, 0, -1]))
            .unwrap();
        take.frames(100, |engine, number| match number {
            10 | 20 if disturbs => {
                engine.set_position(id, [0, 0, if number == 10 { -9000 } else { -1 }]).unwrap()
            }
            30 if disturbs => engine.pause(id, Seconds(0.0)).unwrap(),
            35 if disturbs => engine.resume(id, Seconds(0.0)).unwrap(),
            60 | 80 => engine.open_generator("in", tone(number as f32 * 3.0)).unwrap(),
            70 => engine.close_live("in").unwrap(),
            90 => engine.finish(id),
            _ => {}
        })
    };
    let (steady, disturbed) = (play(false), play(true));
    assert!(
        disturbed[frame(0.65)..] == steady[frame(0.65)..]
            && peak(&disturbed[frame(0.25)..frame(0.3)]) == 0.0
    );
    assert!(
        amplitude(&steady[frame(1.05)..frame(1.15)], 180.0) > 0.3
            && peak(&steady[frame(1.2)..frame(1.3)]) == 0.0
    );
    assert!(peak(&steady[frame(1.52)..]) == 0.0);
    assert!(worst_click(&disturbed) < -50.0, "{}", worst_click(&disturbed));
}

#[test]
fn a_generator_that_panics_is_closed_and_the_rest_plays_on() {
    struct Faulty;
    impl Generator for Faulty {
        fn generate(&mut self, _: Frame, _: SampleRate, _: &mut [&mut [f32]]) {
            std::panic::resume_unwind(Box::new(()));
        }
    }
    let mut take = studio().start();
    take.engine.open_generator("in", Faulty).unwrap();
    take.engine.play("chat").unwrap();
    take.engine.play("sine").unwrap();
    assert!(take.wait(6) == studio().left(0.1, json!([{ "play": "sine" }])));
    assert!(
        take.notices
            .iter()
            .any(|it| matches!(it, Notice::Fault(Fault::Generator { name, .. }) if name == "in"))
    );
}

#[test]
fn the_audio_thread_and_a_push_never_allocate_and_sources_have_a_limit() {
    let mut take =
        studio().clip("hiss", json!({ "noise": "brown" })).lines("id,en\nsine,Hi\n").start();
    let mut sender = Sender::new(&mut take, 16_000, 0.0);
    let (mut tap, mut block) = (take.engine.tap("master").unwrap(), [0.0; 1600]);
    ["chat", "video", "hiss"].into_iter().for_each(|name| _ = take.engine.play(name).unwrap());
    take.engine.say("sine").unwrap();
    for number in 0..60 {
        if number == 40 {
            take.engine.close_live("in").unwrap();
        }
        let calls = calls_during(|| {
            sender.deliver(number);
            take.renderer.render(&mut block);
            tap.read(&mut block);
        });
        assert_eq!(calls, 0);
        take.engine.update();
    }
    assert!(sender.writer.is_closed());
    let opened = (0..).map(|name| {
        take.engine.open_generator(&format!("{name}"), Signal::noise(NoiseColour::White, Seed(0)))
    });
    assert_eq!(opened.take_while(Result::is_ok).count(), foley::limits::LIVE_SOURCES);
}

#[test]
fn a_recording_replays_what_came_in_and_holds_voices_only_if_asked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("take.json");
    for (has_voice, is_asked) in [(false, false), (true, true), (true, false)] {
        let builder = studio().builder().record(&path);
        let mut take =
            Take::new(if is_asked { builder.record_voices() } else { builder }.offline().unwrap());
        let mut sender = Sender::new(&mut take, 16_000, 150.0);
        if !has_voice {
            sender.writer = take.engine.open_live("in", Live::media(rate(16_000), 1)).unwrap();
        }
        take.engine.play(Play::new("chat").position([-1, 0, -1])).unwrap();
        take.engine.play(Play::new("video").live("synth")).unwrap();
        let heard = take.frames(120, |engine, number| match number {
            30..50 => {}
            90 | 100 => engine
                .open_generator("synth", Signal::noise(NoiseColour::Pink, Seed(number as u64)))
                .unwrap(),
            _ => sender.deliver(number),
        });
        drop(take);
        let mut player =
            ScriptPlayer::new(Script::open(&path).into_result().unwrap(), studio().builder())
                .unwrap();
        let replayed = side(&play_out(&mut player), 0);
        let problems = player.take_problems().to_string();
        assert_eq!(
            problems.contains("had people's voices, which were not recorded"),
            !is_asked,
            "{problems}"
        );
        if has_voice && !is_asked {
            assert!(peak(&replayed[..frame(1.5)]) == 0.0 && peak(&replayed) > 0.1);
            assert!(!std::fs::read_to_string(&path).unwrap().contains(r#""name":"in""#));
        } else {
            assert!(replayed[..heard.len()] == heard && peak(&heard[..frame(1.5)]) > 0.0);
        }
    }
}

#[test]
fn a_script_feeds_a_source_with_the_same_samples_at_any_callback_size() {
    let mut studio = studio();
    studio.0.sounds.add("talk", mono(16_000, sine(16_000, 300.0, 0.5)));
    let feed = json!({ "feed": "bob", "sound": "talk", "loop": true, "drift": 200 });
    let script = json!({ "seconds": 2, "timeline": [feed, { "play": "chat", "live": "bob" }, { "at": 1.5, "closeLive": "bob" }] });
    let (heard, trace) = studio.traced(&script, 512);
    assert!(heard == studio.traced(&script, 61).0);
    assert!(
        amplitude(&heard[frame(0.3)..frame(0.4)], 300.0) > 0.3
            && peak(&heard[frame(1.52)..]) == 0.0
    );
    assert!(worst_click(&heard) < -50.0 && trace.iter().any(|line| line["type"] == "openLive"));
}

#[test]
fn a_tap_gives_a_buss_samples_in_time_even_when_it_is_read_late() {
    let mut take = studio().start();
    let (mut master, mut chat) =
        (take.engine.tap("master").unwrap(), take.engine.tap("chat").unwrap());
    take.engine.play(Play::new("noise").looping(true).bus("chat")).unwrap();
    let (mut heard, mut copy) = (take.stereo(1.0), vec![0.0; 2 * frame(1.0)]);
    for tap in [&mut chat, &mut master] {
        assert_eq!(tap.position(), None);
        assert_eq!(
            (tap.read(&mut copy), tap.position()),
            (frame(1.0), Some(Frame(frame(1.0) as u64)))
        );
        assert!(copy == heard);
    }
    for seconds in [6.0, 1.0] {
        heard.extend(take.stereo(seconds));
        let mut more = vec![0.0; 2 * frame(10.0)];
        let frames = master.read(&mut more);
        copy.extend(&more[..2 * frames]);
    }
    let (gap, lost) = (2 * frame(5.0)..2 * frame(7.0), master.lost_frames());
    assert!(copy[..gap.start] == heard[..gap.start] && copy[gap.end..] == heard[gap.end..]);
    assert!(peak(&copy[gap]) == 0.0 && lost == frame(2.0) as u64);
    assert_eq!(take.engine.tap("chta").err(), Some(Refusal::UnknownName));
}

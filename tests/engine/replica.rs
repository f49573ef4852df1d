//! The engine that plays in a browser's worklet, driven here as the page drives it.

use std::{collections::VecDeque, io, sync::Arc};

use foley::{
    Block, Document, Effect, EffectKind, Engine, EngineBuilder, Frame, Listener, Listening, Live,
    Notice, OutputFormat, Play, Project, QUANTUM, SampleRate, Script, ScriptPlayer, Sound, Stream,
    StreamReader, StreamSource,
    definition::{Portal, Room, Settings},
};
use foley_engine::internal::{Follower, Replica, ReplicaBuilderExt};
use foley_tests::{
    measure::peak,
    signal::{frame, mono, noise, side},
    studio::{Studio, demo_folder, play_out},
};
use proptest::{collection::vec, prelude::*};
use serde_json::json;

use crate::{assert_near, storms};

/// An engine, its replica, and the messages between them, which are some quanta on their way.
struct Pair {
    engine: Engine,
    follower: Follower,
    replica: Replica,
    packets: VecDeque<Vec<u8>>,
    reports: VecDeque<(Frame, usize)>,
    heard: Vec<f32>,
    notices: Vec<Notice>,
}

impl Pair {
    fn new(builder: EngineBuilder) -> Self {
        let effects = builder.effect_makers().iter().map(|make| make()).collect();
        let (engine, mut follower) = builder.replicated(|| {}).unwrap();
        let mut replica = Replica::new(OutputFormat::new(engine.rate(), 2), effects);
        follower.take_packets().iter().for_each(|packet| _ = replica.take(packet).unwrap());
        let (packets, reports, heard, notices) = Default::default();
        Self { engine, follower, replica, packets, reports, heard, notices }
    }

    /// The replica takes one packet in each quantum, and the game hears nothing of it.
    fn play_alone(&mut self, quanta: usize) {
        self.packets.extend(self.follower.take_packets());
        for _ in 0..quanta {
            let commands = self.packets.pop_front().map_or(0, |it| self.replica.take(&it).unwrap());
            self.reports.push_back((self.replica.now().unwrap(), commands));
            let mut quantum = [0.0; 2 * QUANTUM];
            self.replica.render(&mut quantum);
            self.heard.extend(quantum);
        }
    }

    /// Then the game catches up, but for the last three quanta, and updates.
    fn play(&mut self, quanta: usize) {
        self.play_alone(quanta);
        for (frame, commands) in self.reports.drain(..self.reports.len().saturating_sub(3)) {
            self.follower.follow(frame, commands);
        }
        self.notices.extend_from_slice(self.engine.update());
    }

    /// The left channel of the next `seconds`.
    fn left(&mut self, seconds: f64) -> Vec<f32> {
        let start = self.heard.len();
        (0..frame(seconds) / QUANTUM / 5).for_each(|_| self.play(5));
        side(&self.heard[start..], 0)
    }
}

/// Plays a `game`, and holds what the replica gave to what an ordinary engine makes of the game's recording.
fn assert_heard_as_recorded(project: Project, game: impl FnOnce(&mut Pair)) -> Vec<f32> {
    let folder = tempfile::tempdir().unwrap();
    let file = std::fs::File::create(folder.path().join("game.json")).unwrap();
    let mut pair = Pair::new(Engine::builder(project.clone()).record_to(file));
    game(&mut pair);
    pair.play(20);
    drop(pair.engine);
    let recording = Script::open(folder.path().join("game.json")).into_result().unwrap();
    let replayed = play_out(&mut ScriptPlayer::new(recording, Engine::builder(project)).unwrap());
    assert!(pair.heard.len() - replayed.len() < 20 * QUANTUM);
    let first_wrong = replayed.iter().zip(&pair.heard).position(|(a, b)| a != b);
    assert_eq!(first_wrong, None);
    pair.heard
}

proptest! {
    #![proptest_config(crate::property_config(60))]

    #[test]
    fn any_commands_on_any_graph_are_heard_as_the_game_recorded_them(
        clips in [storms::clip().boxed(), prop_oneof![storms::clip(), storms::music()].boxed()],
        commands in vec(storms::command(), 1..60),
    ) {
        assert_heard_as_recorded(storms::studio(&clips).0, |pair| {
            let (rig, mut started) = (pair.engine.rig("hero").unwrap(), Vec::new());
            for command in commands {
                storms::obey(&mut pair.engine, rig, &mut started, command);
                pair.play(command.3 / QUANTUM);
            }
        });
    }
}

#[test]
fn rooms_dialogue_music_and_headphones_are_too_even_when_the_game_stalls() {
    let heard = assert_heard_as_recorded(Project::open(demo_folder()).unwrap(), |pair| {
        let hall =
            br#"{ "box": [[6, -2, -14], [22, 5, 4]], "reverb": "hall", "tone": "hall_tone" }"#;
        pair.engine.set_room("hall", &Room::from_json(hall).into_result().unwrap()).unwrap();
        pair.engine
            .set_portal("door", &Portal::new(["outdoors", "hall"], [6.0, 0.0, -4.0]))
            .unwrap();
        pair.engine.set_language("de");
        pair.engine.say("gate").unwrap();
        for name in ["score", "swamp", "radio_voice"] {
            pair.engine.play(name).unwrap();
        }
        for step in 0..150 {
            pair.engine.set_listener(Listener::at([step as f32 / 10.0, 0.0, -4.0])).unwrap();
            match step {
                40 => pair.engine.set_listening(Listening::Headphones),
                60 => pair.engine.set_parameter("mood", "fight").unwrap(),
                80 => pair.play_alone(400),
                _ => pair.play(6),
            }
        }
        assert!(
            pair.notices
                .iter()
                .any(|it| matches!(it, Notice::Caption(it) if it.text.contains("Wer")))
        );
    });
    assert!(heard[2 * frame(0.5)..].chunks(2 * frame(0.1)).all(|part| peak(part) > 0.01));
}

#[test]
fn edits_to_a_loop_to_the_mixer_and_to_an_impulse_response_are_heard() {
    let settings = |volume: f32| json!({ "buses": [{ "name": "it", "volume": volume, "effects": [{ "type": "convolution", "impulse": "room" }] }] });
    let hum =
        |gain: f32| json!({ "bus": "it", "clip": { "sound": "dc", "loop": true, "gain": gain } });
    let mut studio = Studio::new(settings(1.0)).sound("room", vec![1.0]).event("hum", hum(1.0));
    let mut pair = Pair::new(studio.builder().reloadable());
    pair.engine.play("hum").unwrap();
    let level = |pair: &mut Pair| {
        let own = *pair.left(0.5).last().unwrap();
        assert_near(pair.engine.meter("master").unwrap().peak.0, own.abs().into(), 0.02);
        own
    };
    let first = f64::from(level(&mut pair));
    assert!(first > 0.1);

    studio = studio.event("hum", hum(0.5));
    pair.engine.reload(studio.0.clone());
    pair.left(1.5);
    assert_near(level(&mut pair), first / 2.0, 1e-4);
    studio.0.settings = Settings::from_tree(&settings(0.5).into()).into_result().unwrap();
    pair.engine.reload(studio.0.clone());
    pair.left(1.5);
    assert_near(level(&mut pair), first / 4.0, 1e-4);
    pair.engine.add_sound("room", mono(48_000, vec![-1.0]));
    pair.left(1.5);
    assert_near(level(&mut pair), -first / 4.0, 1e-4);
}

#[test]
fn a_sound_is_sent_once_and_is_freed_when_the_game_has_freed_it() {
    let mut pair = Pair::new(Studio::plain().builder());
    for round in 0..5 {
        pair.engine.add_sound("take", mono(48_000, noise(round, 100_000)));
        pair.engine.play("take").unwrap();
        assert!(peak(&pair.left(0.1)) > 0.1);
        pair.engine.play("take").unwrap();
        pair.packets.extend(pair.follower.take_packets());
        assert!(pair.packets.iter().map(Vec::len).sum::<usize>() < 1000);
        pair.left(3.0);
        assert_eq!(pair.replica.content_count(), 1);
    }
}

#[test]
fn a_live_source_is_heard_a_tenth_of_a_second_later_than_it_would_be() {
    let studio = Studio::plain().clip("chat", json!({ "live": "chat" }));
    let mut pair = Pair::new(studio.builder());
    let mut writer = pair.engine.open_live("chat", Live::voice(SampleRate::default(), 1)).unwrap();
    pair.engine.play("chat").unwrap();
    for _ in 0..100 {
        writer.push(&[0.25; 5 * QUANTUM]);
        pair.play(5);
    }
    let heard = side(&pair.heard, 0);
    assert_eq!(peak(&heard[..frame(0.1)]), 0.0);
    assert!(heard[frame(0.3)..].iter().all(|sample| (sample - 0.25).abs() < 0.01));
}

struct Invert;

impl Effect for Invert {
    fn process(&mut self, block: &mut Block, _: &[f32], _: Option<&Block>) {
        block.planes_mut().iter_mut().flatten().for_each(|sample| *sample = -*sample);
    }
}

/// A stream of the game's own, which rises by a millionth in each frame.
struct Ramp;

impl StreamSource for Ramp {
    fn open(&self) -> io::Result<Box<dyn StreamReader>> {
        Ok(Box::new(Self))
    }
}

impl StreamReader for Ramp {
    fn read(&mut self, first: u64, planes: &mut [Vec<f32>]) -> io::Result<()> {
        planes[0].iter_mut().zip(first..).for_each(|(sample, frame)| *sample = frame as f32 / 1e6);
        Ok(())
    }
}

#[test]
fn the_games_own_effects_and_streams_play_or_it_is_told_why_not() {
    let invert = || EffectKind::new("invert", Vec::new(), |_, _| Invert);
    let studio =
        Studio::new(json!({ "buses": [{ "name": "it", "effects": [{ "type": "invert" }] }] }));
    let refused = studio.builder().effect(invert()).replicated(|| {}).err().unwrap();
    assert!(refused.to_string().contains("`effect_from`"));

    let mut pair = Pair::new(studio.builder().effect_from(invert));
    for (id, frames) in [("ramp", 100_000), ("endless", 1 << 40)] {
        let stream = Stream::new(Arc::new(Ramp), 1, frames);
        pair.engine.add_sound(id, Sound::streamed(SampleRate::default(), stream, 0).unwrap());
        pair.engine.play(Play::new(id).bus("it")).unwrap();
    }
    assert_near(*pair.left(2.0).last().unwrap(), -0.096, 0.002);
    let said = format!("{:?}", pair.notices);
    assert!(
        said.contains("endless") && said.contains("cannot be copied to the audio thread"),
        "{said}"
    );
}

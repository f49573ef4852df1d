//! Random commands, with the engine held to a plain model of what should be playing.
//!
//! Every sound is a steady level, so one sample says which are heard. A turn is a few commands in one
//! frame, and then time for every fade to end.

mod world;

use std::collections::HashMap;

use foley::{
    BusChange, Emit, EmitterId, Frame, Gain, InstanceId, ObjectId, Play, Priority, Refusal,
    Request, RigId, Seconds, TriggerId,
    definition::{Bus, Rule, Trigger},
};
use foley_tests::{
    allocator::calls_during,
    studio::{Studio, Take},
};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use world::{Origin, Target, World};

const UPDATES_IN_A_TURN: usize = 8;
const UPDATE_FRAMES: usize = 640;

#[derive(Clone, Copy, Debug)]
enum Command {
    Play(Origin, &'static str),
    Start(Origin),
    /// Ends what was started in that way, by that way's own means.
    End(Origin),
    /// Which of the sounds that have a handle, and in how many turns.
    Stop(usize, usize),
    FadeOut(usize),
    StopBus(&'static str, usize),
    Pause(&'static str, bool),
    AddBus,
    RemoveBus,
    EnableRig(bool),
    Reload,
}

fn command() -> impl Strategy<Value = Command> {
    use Origin::{Emitter, Free, Queue, Refusing, RigLoop, RigShot, Stealing, Trigger};
    let (declared, turns) = (|| select(&["master", "a", "b"][..]), || select(&[0, 0, 1, 2][..]));
    prop_oneof![
        6 => (select(&[Free, Refusing, Stealing][..]), select(&["master", "a", "b", "extra"][..]))
            .prop_map(|(origin, bus)| Command::Play(origin, bus)),
        8 => select(&[RigLoop, RigShot, Trigger, Emitter, Queue][..]).prop_map(Command::Start),
        2 => select(&[RigLoop, Trigger, Emitter, Queue][..]).prop_map(Command::End),
        3 => (0..64usize, turns()).prop_map(|(which, turns)| Command::Stop(which, turns)),
        1 => (0..64usize).prop_map(Command::FadeOut),
        2 => (declared(), turns()).prop_map(|(bus, turns)| Command::StopBus(bus, turns)),
        1 => (declared(), prop::bool::weighted(0.3)).prop_map(|(bus, is_on)| Command::Pause(bus, is_on)),
        1 => prop::bool::weighted(0.7).prop_map(Command::EnableRig),
        3 => prop_oneof![Just(Command::AddBus), Just(Command::RemoveBus), Just(Command::Reload)],
    ]
}

fn studio(is_edited: bool) -> Studio {
    let b = json!({ "name": "b", "parent": "a", "volume": if is_edited { 0.5 } else { 1.0 } });
    let clip =
        |origin: Origin| json!({ "sound": "dc", "loop": true, "gain": 2.0 * origin.level() });
    // An edit that is not heard still has each running loop swapped.
    let edited =
        |origin, bus| json!({ "bus": bus, "priority": i32::from(is_edited), "clip": clip(origin) });
    let limited =
        |origin, mode| json!({ "maxInstances": 2, "stealMode": mode, "clip": clip(origin) });
    Studio::new(json!({ "limiter": false, "buses": [{ "name": "a" }, b] }))
        .event("Free", edited(Origin::Free, "master"))
        .event("Refusing", limited(Origin::Refusing, "none"))
        .event("Stealing", limited(Origin::Stealing, "oldest"))
        .event("RigLoop", edited(Origin::RigLoop, "b"))
        .event("Trigger", edited(Origin::Trigger, "a"))
        .event("Emitter", edited(Origin::Emitter, "b"))
        .event("Queue", edited(Origin::Queue, "a"))
        .clip(
            "RigShot",
            json!({ "sound": "dc", "pitch": 0.125, "gain": 2.0 * Origin::RigShot.level() }),
        )
        .profile(
            "hero",
            json!([
            { "event": "hum", "loop": true, "variants": [{ "event": "RigLoop" }] },
            { "event": "shot", "bus": "a", "polyphony": 2, "variants": [{ "event": "RigShot" }] }]),
        )
}

struct Game {
    take: Take,
    world: World,
    rig: RigId,
    trigger: TriggerId,
    emitter: EmitterId,
    object: ObjectId,
    /// By the model's number.
    handles: HashMap<usize, InstanceId>,
    /// This turn's posts, which start at its update.
    posts: usize,
    turn: usize,
}

impl Game {
    fn new() -> Self {
        let mut take = Take::new(studio(false).builder().reloadable().offline().unwrap());
        let (engine, mut rule) = (&mut take.engine, Rule::new("on", "Trigger"));
        rule.stop = Some("off".to_owned());
        Self {
            rig: engine.rig("hero").unwrap(),
            trigger: engine.add_trigger(&Trigger::new([rule]), [0, 0, 0]).unwrap(),
            emitter: engine.add_emitter(Emit::new("Emitter").autoplay(false)).unwrap(),
            object: engine.submitter().register(Priority::Normal).unwrap(),
            take,
            world: World::default(),
            handles: HashMap::new(),
            posts: 0,
            turn: 0,
        }
    }

    /// Holds the engine's answer to the model's.
    fn started(
        &mut self,
        origin: Origin,
        bus: &'static str,
        volume: f32,
        answer: Result<Option<InstanceId>, Refusal>,
    ) {
        let number = self.world.started;
        assert_eq!(answer.map(drop), self.world.start(origin, bus, volume), "{origin:?}");
        self.handles.extend(answer.ok().flatten().map(|id| (number, id)));
    }

    fn start(&mut self, origin: Origin) {
        let engine = &mut self.take.engine;
        let (bus, answer) = match origin {
            Origin::RigLoop => ("b", engine.start_loop(self.rig, Request::new("hum")).map(Some)),
            Origin::RigShot => ("a", engine.post(self.rig, Request::new("shot")).map(Some)),
            Origin::Emitter => ("b", engine.emitter_mut(self.emitter).play().map(|_| None)),
            Origin::Trigger => {
                let mut trigger = engine.trigger_mut(self.trigger);
                (
                    "a",
                    trigger
                        .send("on")
                        .map(|count| trigger.instances(0).last().copied().filter(|_| count > 0)),
                )
            }
            _ => {
                let event = engine.load("Queue").unwrap();
                engine.submitter().post(self.object, event).unwrap();
                return self.posts += 1;
            }
        };
        self.started(origin, bus, 1.0, answer);
    }

    fn end(&mut self, origin: Origin) {
        let engine = &mut self.take.engine;
        match origin {
            Origin::RigLoop => _ = engine.stop_loop(self.rig, "hum"),
            Origin::Trigger => _ = engine.trigger_mut(self.trigger).send("off").unwrap(),
            Origin::Emitter => engine.emitter_mut(self.emitter).stop().unwrap(),
            _ => {
                engine.submitter().unregister(self.object).unwrap();
                self.object = engine.submitter().register(Priority::Normal).unwrap();
                self.posts = 0;
            }
        }
        self.world.stop(Target::All(origin));
    }

    fn pick(&self, which: usize) -> Option<(usize, InstanceId)> {
        let held = self
            .world
            .sounds
            .iter()
            .filter_map(|it| Some((it.number, *self.handles.get(&it.number)?)));
        held.cycle().nth(which)
    }

    /// Tells the model of a stop, and returns the frame to give the engine.
    fn stop_in(&mut self, turns: usize, target: Target) -> Frame {
        match turns {
            0 => self.world.stop(target),
            _ => self.world.scheduled.push((self.turn + turns, target)),
        }
        Frame(((self.turn + turns) * UPDATES_IN_A_TURN * UPDATE_FRAMES) as u64)
    }

    fn obey(&mut self, command: Command) {
        let engine = &mut self.take.engine;
        match command {
            Command::Play(origin, bus) => {
                let (name, volume) =
                    (format!("{origin:?}"), 1.0 + self.world.started as f32 / 64.0);
                let answer = engine.play(Play::new(&name).bus(bus).volume(Gain(volume)));
                self.started(origin, bus, volume, answer.map(Some));
            }
            Command::Start(origin) => self.start(origin),
            Command::End(origin) => self.end(origin),
            Command::Stop(which, turns) => {
                let Some((number, id)) = self.pick(which) else { return };
                let frame = self.stop_in(turns, Target::One(number));
                self.take.engine.at(frame, |engine| engine.stop(id));
            }
            Command::FadeOut(which) => {
                let Some((number, id)) = self.pick(which) else { return };
                self.world.stop(Target::One(number));
                self.take.engine.fade_out(id, Seconds(0.03));
            }
            Command::StopBus(bus, turns) => {
                let frame = self.stop_in(turns, Target::Bus(bus));
                self.take.engine.at(frame, |engine| engine.stop_bus(bus, None)).unwrap();
            }
            Command::Pause(bus, is_on) => {
                engine.change_bus(bus, BusChange::FadedPause(is_on, Seconds(0.02))).unwrap();
                self.world.paused.retain(|paused| *paused != bus);
                self.world.paused.extend(is_on.then_some(bus));
            }
            Command::AddBus => {
                let mut extra = Bus::new("extra");
                extra.parent = Some("a".to_owned());
                assert_eq!(engine.add_bus(&extra).is_err(), self.world.has_extra);
                self.world.has_extra = true;
            }
            Command::RemoveBus => {
                assert_eq!(engine.remove_bus("extra").is_ok(), self.world.has_extra);
                self.world.has_extra = false;
                self.world.stop(Target::Bus("extra"));
            }
            Command::EnableRig(is_on) => {
                engine.rig_mut(self.rig).unwrap().set_enabled(is_on);
                self.world.is_rig_off = !is_on;
                if !is_on {
                    self.world.stop(Target::All(Origin::RigLoop));
                }
            }
            Command::Reload => {
                self.world.is_edited ^= true;
                engine.reload(studio(self.world.is_edited).0);
            }
        }
    }

    fn play_turn(&mut self, commands: &[Command]) {
        self.world.begin_turn(self.turn);
        commands.iter().for_each(|command| self.obey(*command));
        for _ in 0..std::mem::take(&mut self.posts) {
            self.world.start(Origin::Queue, "a", 1.0).unwrap();
        }
        self.world.end_turn();

        let mut output = [0.0; 2 * UPDATE_FRAMES];
        for _ in 0..UPDATES_IN_A_TURN {
            self.take.engine.update();
            assert_eq!(calls_during(|| self.take.renderer.render(&mut output)), 0);
        }
        self.take.engine.update();
        let (heard, expected) = (output[output.len() - 1], self.world.level());
        assert!((heard - expected).abs() < 1e-5, "turn {}: {heard}, not {expected}", self.turn);
        assert_eq!(
            self.take.engine.stats().instances,
            self.world.sounds.len() as u64,
            "turn {}",
            self.turn
        );
        self.turn += 1;
    }
}

proptest! {
    #![proptest_config(crate::property_config(400))]

    #[test]
    fn what_is_refused_and_what_is_heard_follow_a_plain_model(turns in vec(vec(command(), 0..7), 1..14)) {
        let mut game = Game::new();
        turns.iter().for_each(|commands| game.play_turn(commands));
    }
}

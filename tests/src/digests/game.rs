//! Random games: the calls that no script makes, recorded and then replayed.

use std::fmt::Write;

use foley::{
    AnchorId, Backend, BusChange, Cue, Document, Emit, EmitterId, Engine, Frame, Gain, InstanceId,
    Launch, Lifeline, Listener, ObjectId, Pitch, Play, Position, Post, Priority, Refusal, Request,
    RigId, Script, ScriptPlayer, Seconds, Seed, Ticket, TriggerId,
    definition::{Bus, Rule, Settings, Trigger},
};

use super::{
    Rendered,
    dice::Dice,
    project::{BUSES, IDS, LABELS, NAMES, builder, event, hum, project, settings},
};
use crate::studio::Studio;

const CALLS: &[&str] = &[
    "play",
    "post",
    "tie",
    "cut",
    "rigStop",
    "stop",
    "steer",
    "backend",
    "anchor",
    "listener",
    "rig",
    "emitter",
    "steerEmitter",
    "trigger",
    "submit",
    "bus",
    "addBus",
    "stopAll",
    "snapshot",
    "parameter",
    "reloadEvent",
    "reloadSettings",
    "addSound",
    "misuse",
];

struct Game {
    dice: Dice,
    studio: Studio,
    rigs: Vec<RigId>,
    instances: Vec<InstanceId>,
    anchors: Vec<AnchorId>,
    emitters: Vec<EmitterId>,
    triggers: Vec<TriggerId>,
    object: ObjectId,
    lifeline: Lifeline,
}

impl Game {
    fn steer(&mut self, engine: &mut Engine, id: InstanceId) -> Result<(), Refusal> {
        let dice = &mut self.dice;
        let (number, ramp) = (dice.between(0.0, 1.0) as f32, Seconds(dice.between(0.0, 0.1)));
        match dice.feature(&["volume", "setPitch", "pause", "seek", "position", "walls", "own"]) {
            "volume" => engine.set_volume(id, Gain(number), ramp),
            "setPitch" => engine.set_pitch(id, Pitch(0.5 + number), ramp),
            "pause" if number < 0.5 => engine.pause(id, ramp),
            "pause" => engine.resume(id, ramp),
            "seek" => engine.seek(id, ramp),
            "position" => engine.set_position(id, dice.point()),
            "walls" => {
                engine.set_direction(id, dice.point()).and(engine.set_occlusion(id, number, ramp))
            }
            _ => engine.set_instance_parameter(id, "x", number),
        }
    }

    fn backend(&mut self, engine: &mut Engine) -> Result<(), Refusal> {
        let dice = &mut self.dice;
        let playable = engine.load(dice.pick(NAMES)).map_err(|_| Refusal::BadDefinition)?;
        let (x, number) = (engine.parameter_id("x").unwrap(), dice.between(0.0, 1.0) as f32);
        let mut launch = Launch::new(playable);
        launch.position = Some(dice.point().into());
        launch.ticket = Ticket(7);
        launch.firer = dice.chance(0.5).then_some(3);
        launch.seed = dice.chance(0.5).then_some(Seed(5));
        launch.since = dice.uses("since").then_some(Frame(0));
        let mut backend = engine.backend();
        if let Some(id) = dice.any(&self.instances) {
            match dice.below(4) {
                0 => backend.stop(id, Some(Seconds(0.05))),
                1 => backend.set_parameter(Some(id), x, number)?,
                2 => backend.set_position(id, dice.point().into())?,
                _ => backend.set_volume(id, Gain(number), Seconds(0.02)),
            }
        }
        self.instances.push(backend.start_with(&launch, &[(x, number)])?);
        Ok(())
    }

    fn rig(&mut self, engine: &mut Engine, id: RigId) -> Result<(), Refusal> {
        let dice = &mut self.dice;
        let mut rig = engine.rig_mut(id)?;
        match dice.below(7) {
            0 => rig.set_enabled(dice.chance(0.5)),
            1 => rig.set_socket(dice.any(&self.anchors)),
            2 => rig.set_parameter("mood", dice.pick(LABELS))?,
            3 => self.instances.push(rig.play(dice.pick(NAMES))?),
            4 => _ = rig.stop_loop("drone"),
            5 => {
                engine.remove_rig(id);
                self.rigs.push(engine.rig("hero").unwrap());
            }
            _ => rig.set_position(dice.point())?,
        }
        Ok(())
    }

    fn steer_emitter(&mut self, engine: &mut Engine, id: EmitterId) -> Result<(), Refusal> {
        let dice = &mut self.dice;
        let mut emitter = engine.emitter_mut(id);
        match dice.below(8) {
            0 => emitter.play()?,
            1 => emitter.stop()?,
            2 => emitter.fade_out(Seconds(0.1))?,
            3 => emitter.set_volume(Gain(0.4), Seconds(0.05))?,
            4 => emitter.set_parameter("x", dice.between(0.0, 1.0) as f32)?,
            5 => emitter.set_direction(dice.point())?,
            6 => engine.remove_emitter(id),
            _ => emitter.set_position(dice.point())?,
        }
        Ok(())
    }

    /// A call with a bad number or an unknown name.
    fn misuse(&mut self, engine: &mut Engine, rig: RigId) -> Result<(), Refusal> {
        const NOWHERE: [f64; 3] = [f64::NAN; 3];
        let instance = self.dice.any(&self.instances).ok_or(Refusal::Stale);
        let emitter = self.dice.any(&self.emitters).ok_or(Refusal::Stale);
        let trigger = self.dice.any(&self.triggers).ok_or(Refusal::Stale);
        match self.dice.below(20) {
            0 => engine.play("nothing").map(drop),
            1 => engine.play(Play::new("blip").volume(Gain(-1.0))).map(drop),
            2 => engine.post(rig, Request::new("step").position(NOWHERE)).map(drop),
            3 => engine.set_volume(instance?, Gain(f32::NAN), Seconds(0.0)),
            4 => engine.set_direction(instance?, [0; 3]),
            5 => engine.set_parameter("nothing", 1.0),
            6 => engine.set_instance_parameter(instance?, "mood", "nothing"),
            7 => engine.rig_mut(rig)?.set_parameter("nothing", 1.0),
            8 => engine.rig_mut(rig)?.set_position(NOWHERE),
            9 => engine.set_nth_listener(9, Some(Listener::default())),
            10 => engine.add_anchor(NOWHERE).map(drop),
            11 => engine.change_bus("nothing", BusChange::Mute(true)),
            12 => engine.stop_bus("nothing", None).or(engine.remove_bus("master")),
            13 => engine.set_snapshot("dim", 2.0, None).or(engine.start_snapshot("nothing")),
            14 => engine.add_emitter("nothing").map(drop),
            15 => engine.emitter_mut(emitter?).set_parameter("nothing", 1.0),
            16 => engine.trigger_mut(trigger?).set_position(NOWHERE),
            17 => engine.unload_bank("nothing"),
            18 => engine.add_bus(&Bus::new("a")).map(drop).map_err(|_| Refusal::BadDefinition),
            _ => instance.map(|id| engine.fade_out(id, Seconds(-1.0))),
        }
    }

    fn call(&mut self, engine: &mut Engine, kind: &str) -> Result<(), Refusal> {
        let dice = &mut self.dice;
        let (rig, name, bus) = (dice.pick(&self.rigs), dice.pick(NAMES), dice.pick(BUSES));
        let (point, number) = (dice.point(), dice.between(0.0, 1.0) as f32);
        let instance = dice.any(&self.instances).ok_or(Refusal::Stale);
        match kind {
            "play" => {
                let mut play = Play::new(name).looping(dice.uses("loop"));
                play = dice.any(&self.anchors).map_or(play.position(point), |it| play.parent(it));
                if dice.uses("startAt") {
                    play = play.start_at(Frame(engine.now().0 + dice.below(2000) as u64));
                }
                self.instances.push(engine.play(play)?);
            }
            "post" => self.instances.push(engine.post(rig, dice.pick(IDS))?),
            "tie" => {
                let mut rig = engine.rig_mut(rig)?;
                let started = rig.start_loop("drone")?;
                rig.tie(started, &self.lifeline);
                self.instances.push(started);
            }
            "cut" => self.lifeline = Lifeline::default(),
            "rigStop" => Post::stop(&mut engine.rig_mut(rig)?, instance?, Seconds(0.05)),
            "stop" if number < 0.5 => engine.stop(instance?),
            "stop" => engine.fade_out(instance?, Seconds(0.1)),
            "steer" => self.steer(engine, instance?)?,
            "backend" => self.backend(engine)?,
            "anchor" => match dice.any(&self.anchors) {
                Some(anchor) if number < 0.1 => engine.remove_anchor(anchor),
                Some(anchor) if number < 0.8 => engine.set_anchor_position(anchor, point)?,
                _ => self.anchors.push(engine.add_anchor(point)?),
            },
            "listener" => engine.set_listener(Listener::at(point))?,
            "rig" => self.rig(engine, rig)?,
            "emitter" => {
                let emit = Emit::new(if number < 0.7 { "hum" } else { name });
                self.emitters.push(engine.add_emitter(emit.position(point).acoustic(true))?);
            }
            "steerEmitter" => {
                let id = dice.any(&self.emitters).ok_or(Refusal::Stale)?;
                self.steer_emitter(engine, id)?;
            }
            "trigger" => match dice.any(&self.triggers) {
                Some(id) if number < 0.1 => engine.remove_trigger(id),
                Some(id) if number < 0.3 => engine.trigger_mut(id).set_position(point)?,
                Some(id) if number < 0.9 => {
                    engine.trigger_mut(id).send(dice.pick(&["on", "off"]))?;
                }
                _ => {
                    let trigger = Trigger::new([Rule::new("on", name).until("off")]);
                    self.triggers.extend(engine.add_trigger(&trigger, point).ok());
                }
            },
            "submit" => {
                let cue = Cue::new(engine.load(name).map_err(|_| Refusal::BadDefinition)?);
                engine.submitter().set_position(self.object, point)?;
                engine.submitter().post(self.object, cue)?;
            }
            "bus" => engine.change_bus(bus, BusChange::Volume(Gain(number), Seconds(0.05)))?,
            "addBus" if engine.buses().any(|it| it == "extra") => engine.remove_bus("extra")?,
            "addBus" => {
                engine.add_bus(&Bus::new("extra")).map_err(|_| Refusal::BadDefinition)?;
                self.instances.push(engine.play(Play::new(name).bus("extra"))?);
            }
            "stopAll" => engine.stop_bus(bus, None)?,
            "snapshot" => engine.set_snapshot("dim", number, None)?,
            "parameter" => engine.set_parameter("x", number)?,
            "reloadEvent" => {
                self.studio = self.studio.clone().event("hum", hum(dice)).event("e0", event(dice));
                engine.reload(self.studio.0.clone());
            }
            "reloadSettings" => {
                let settings = Settings::from_tree(&settings(dice).into());
                self.studio.0.settings = settings.into_result().unwrap();
                engine.reload(self.studio.0.clone());
            }
            "addSound" => engine.add_sound("short", replacement_sound(number)),
            _ => self.misuse(engine, rig)?,
        }
        Ok(())
    }
}

fn replacement_sound(number: f32) -> foley::Sound {
    crate::signal::mono(48_000, crate::signal::sine(48_000, 900.0 + f64::from(number), 0.12))
}

/// Plays the random game with this number, and then its recording.
pub fn random_game(number: u64) -> [Rendered; 2] {
    let mut dice = Dice::new(Seed(2).branch(number));
    let studio = project(&mut dice);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recording.json");
    let builder = builder(&mut dice, &studio).reloadable().record(&path);
    let (mut engine, mut renderer) = builder.offline().unwrap();
    engine.set_tracing(true);
    let mut game = Game {
        dice,
        studio: studio.clone(),
        rigs: vec![engine.rig("hero").unwrap(), engine.named_rig("rex", "beast").unwrap()],
        instances: Vec::new(),
        anchors: Vec::new(),
        emitters: Vec::new(),
        triggers: Vec::new(),
        object: engine.submitter().register(Priority::Normal).unwrap(),
        lifeline: Lifeline::default(),
    };
    let mut block = vec![0.0; engine.rate().hertz() as usize / 50 * engine.speakers().channels()];
    let (mut samples, mut messages) = (Vec::new(), String::new());
    let mut walls = |ears: Position, source: Position| f32::from(ears.0[0] < source.0[0]);
    for _ in 0..70 {
        for _ in 0..game.dice.below(4) {
            let kind = if game.dice.chance(0.15) { "play" } else { game.dice.feature(CALLS) };
            let outcome = if game.dice.uses("schedules") {
                let frame = Frame(engine.now().0 + game.dice.below(3000) as u64);
                engine.at(frame, |engine| game.call(engine, kind))
            } else {
                game.call(&mut engine, kind)
            };
            writeln!(messages, "{kind}: {outcome:?}").unwrap();
        }
        writeln!(messages, "{:?}", engine.update_with(&mut walls)).unwrap();
        renderer.render(&mut block);
        samples.extend_from_slice(&block);
    }
    writeln!(messages, "{:?}", engine.stats()).unwrap();
    let trace = engine.take_trace();
    drop(engine);

    messages += &std::fs::read_to_string(&path).unwrap();
    let recording = Script::open(&path).into_result().unwrap();
    let player = ScriptPlayer::new(recording, studio.builder()).unwrap();
    [
        Rendered { name: format!("game-{number}"), samples, trace, messages },
        Rendered::of_script(&format!("replay-{number}"), player),
    ]
}

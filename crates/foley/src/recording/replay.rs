//! Giving a recording's commands to an engine again. Each is checked as the game's own would be.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use foley_core::{
    BusId, Frame, Gain, InstanceId, Listener, NameHash, Pitch, PlayableId, Position, Problems,
    Refusal, Seconds, Seed, Unit,
    definition::{Bus, Source},
    graph::ClipGraph,
    json::{Field, Form},
};
use foley_resolve::ChoiceMemory;
use foley_voice::{Grid, Start};
use serde_json::json;

use super::{
    Header, fingerprint,
    step::{Changed, Launched, Line, Made, Step},
};
use crate::{
    Engine, Play,
    catalog::{Catalog, Recipe},
    engine::{Record, sends_of},
    link::Action,
};

#[derive(Default)]
pub(crate) struct Replay {
    playables: HashMap<u32, PlayableId>,
    instances: HashMap<u64, InstanceId>,
    /// By their number and the content that they were made for.
    memories: HashMap<(u64, NameHash), Arc<ChoiceMemory>>,
    told: HashSet<String>,
    pub problems: Problems,
}

fn intern(catalog: &mut Catalog, made: &Made) -> PlayableId {
    let recipe = match made {
        Made::Sound(id) => Recipe::Source(Source::Sound(id.clone())),
        Made::Pack(name) => Recipe::Source(Source::Pack(name.clone())),
        Made::Event(name) => Recipe::Source(Source::Event(name.clone())),
        Made::LoopedSound(id) => Recipe::LoopedSound(id.clone()),
        Made::Inline(event) => Recipe::Inline(event.clone()),
        Made::Pooled(inner, like, size) => {
            catalog.add_pool(like, *size);
            return intern(catalog, inner);
        }
        Made::Looped(base) => Recipe::Looped(intern(catalog, base)),
        Made::Entry(base, shaping) => Recipe::Entry(intern(catalog, base), shaping.clone()),
    };
    catalog.intern(recipe)
}

fn hexadecimal(text: &str) -> Result<u64, Refusal> {
    u64::from_str_radix(text, 16).map_err(|_| Refusal::InvalidNumber)
}

impl Replay {
    pub fn new(header: &Header, engine: &Engine) -> Self {
        let mut replay = Self::default();
        let now = fingerprint::of_definitions(&engine.stage.catalog.project);
        for (file, how) in fingerprint::differences(&header.files, &now) {
            replay.tell(format!("{file} has {how} since this was recorded"));
        }
        replay
    }

    fn tell(&mut self, cause: String) {
        if self.told.insert(cause.clone()) {
            self.problems.warn("", cause);
        }
    }

    pub fn run(&mut self, engine: &mut Engine, line: &Line) {
        engine.stage.serial = line.command.saturating_sub(1).min(u64::MAX / 2);
        let frame = Frame(line.frame.min(u64::MAX / 4));
        // It could outlive an instance here by a little, as it could live.
        if let Err(refusal) = engine.at(frame, |engine| self.step(engine, line))
            && refusal != Refusal::Stale
        {
            self.tell(format!("a recorded step is now refused: {refusal}"));
        }
    }

    fn step(&mut self, engine: &mut Engine, line: &Line) -> Result<(), Refusal> {
        match &line.step {
            Step::Define(number, made, sounds) => {
                let id = intern(&mut engine.stage.catalog, made);
                self.playables.insert(*number, id);
                let now = engine.stage.catalog.graph(id).map(|graph| fingerprint::of_sounds(graph));
                let gone = |id: &&String| engine.stage.catalog.project.sounds.find(id).is_err();
                sounds.keys().filter(gone).for_each(|id| {
                    self.tell(format!("the sound {id:?} has gone since this was recorded"))
                });
                for (id, _) in
                    fingerprint::differences(sounds, &now?).filter(|(_, how)| *how == "changed")
                {
                    self.tell(format!("the sound {id:?} has changed since this was recorded"));
                }
            }
            Step::Launch(launched) => self.launch(engine, launched)?,
            Step::Change(number, changed) => {
                change(engine, *self.instances.get(number).ok_or(Refusal::Stale)?, changed)?
            }
            Step::Listen(index, axes) => engine
                .set_nth_listener(*index, axes.as_deref().copied().map(Listener::from_axes))?,
            Step::SetParameter(name, value) => engine.set_parameter(name, *value)?,
            Step::ChangeBus(name, step) => engine.change_bus(name, step.change())?,
            Step::StopBus(name, fade) => engine.stop_bus(name, fade.map(Into::into))?,
            Step::MakeBus(bus) => {
                let bus = Field::read_root(bus, Bus::read).into_result();
                bus.and_then(|bus| engine.add_bus(&bus)).map_err(|_| Refusal::BadDefinition)?;
            }
            Step::DropBus(name) => {
                let removal = engine.stage.remove_bus(name.into())?;
                engine.stage.insist(Action::Mixer(removal));
            }
            Step::SetSnapshot(name, intensity, fade) => {
                engine.set_snapshot(name, *intensity, fade.map(Seconds))?
            }
            Step::Edited(files) => {
                self.tell(format!(
                    "{} changed {:.2} s into the recording; all of it plays with today's files",
                    files.join(", "),
                    line.at
                ));
            }
            Step::Note(note) => {
                if note["type"] == "dropout" {
                    self.tell(
                        "a stream dropped out while this was recorded; here it does not".to_owned(),
                    );
                }
                engine.stage.trace.repeat(note);
            }
            Step::Refitted(_) | Step::Running(_) => {}
        }
        Ok(())
    }

    fn memory(&mut self, number: Option<u64>, graph: &ClipGraph) -> Arc<ChoiceMemory> {
        let fresh = || Arc::new(ChoiceMemory::new(graph));
        number.map_or_else(fresh, |number| {
            self.memories.entry((number, graph.bucket)).or_insert_with(fresh).clone()
        })
    }

    fn launch(&mut self, engine: &mut Engine, step: &Launched) -> Result<(), Refusal> {
        let stage = &mut engine.stage;
        let playable = *self.playables.get(&step.playable).ok_or(Refusal::UnknownName)?;
        let mut play = Play::from(playable).volume(Gain(step.volume)).pitch(Pitch(step.pitch));
        play = play.fade_in(Seconds(step.fade_in)).offset(Seconds(step.offset));
        let launch = &mut play.launch;
        (launch.position, launch.direction, launch.occlusion) =
            (step.position.map(Position), step.direction.map(Position), step.occlusion);
        stage.check_play(&play)?;
        let graph = stage.catalog.graph(playable)?.clone();

        let mut start = Start::new(InstanceId::new(0, 0), graph.clone());
        for (name, value) in &step.parameters {
            let (id, value) = stage.parameter(name, &(*value).into())?;
            let read = graph.parameters.iter().zip(&mut start.parameters);
            read.filter(|((read, _), _)| *read == id).for_each(|(_, own)| *own = Some(value));
        }
        (start.seed, start.retrigger) = (
            Seed(hexadecimal(&step.seed)?),
            step.retrigger.as_deref().map(hexadecimal).transpose()?,
        );
        start.chooser = Some(self.memory(step.memory, &graph));
        start.sync = step.sync.and_then(|(leader, is_bar)| {
            Some((*self.instances.get(&leader)?, if is_bar { Grid::Bar } else { Grid::Beat }))
        });
        (start.volume, start.pitch, start.position) =
            (play.launch.volume, play.launch.pitch, play.launch.position);
        (start.direction, start.occlusion, start.since) =
            (play.launch.direction, step.occlusion, step.since.map(Frame));
        (start.fade_in, start.offset, start.ignore_pause) =
            (play.launch.fade_in, play.offset, step.ignore_pause);
        start.bus = stage.mixer.bus(NameHash::of(&step.bus)).unwrap_or(BusId::MASTER);
        start.sends = sends_of(&graph, &stage.mixer);
        (start.serial, start.frame) = (stage.next_serial(), stage.scheduled);
        start.id = stage.add_record(Record::new(playable, start.serial, graph));
        self.instances.insert(start.serial, start.id);

        let name = stage.catalog.playable(playable)?.source.as_ref().map(Source::name);
        stage.trace.add(stage.now(), "play", None, || json!({ "name": name, "bus": step.bus, "position": step.position, "instance": start.serial }));
        stage.send_start(playable, start, false);
        Ok(())
    }
}

fn change(engine: &mut Engine, id: InstanceId, changed: &Changed) -> Result<(), Refusal> {
    match *changed {
        Changed::Stop(fade) => engine
            .is_alive(id)
            .then(|| engine.stop_instance(id, fade.map(Into::into)))
            .ok_or(Refusal::Stale),
        _ if !engine.is_alive(id) => Err(Refusal::Stale),
        Changed::Pause(time) => engine.pause(id, Seconds(time)),
        Changed::Resume(time) => engine.resume(id, Seconds(time)),
        Changed::Seek(time) => engine.seek(id, Seconds(time).checked()?),
        Changed::Volume(volume, time) => engine.set_volume(id, Gain(volume), Seconds(time)),
        Changed::Pitch(pitch, time) => engine.set_pitch(id, Pitch(pitch), Seconds(time)),
        Changed::Position(position) => engine.set_position(id, position),
        Changed::Direction(direction) => engine.set_direction(id, direction),
        Changed::Occlusion(amount, time) => engine.set_occlusion(id, amount, Seconds(time)),
        Changed::Parameter(ref name, value) => engine.set_instance_parameter(id, name, value),
    }
}

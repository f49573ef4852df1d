//! The engine that replays another's steps as they come.

use std::{error::Error, sync::Arc};

use borsh::BorshDeserialize;
use foley_assets::Project;
use foley_core::{
    EffectKind, Frame, OutputFormat, Problems, Render, SampleRate,
    definition::Settings,
    graph::ClipGraph,
    internal::{
        graph::{EffectPlan, NodeKind},
        replica::bind_impulse,
    },
    json::Document,
};
use foley_spatial::Head;

use super::{
    content::Receiver,
    item::{Command, Definition, Effect, Item},
};
use crate::{
    Engine, Notice, Renderer,
    command::MixerCommand,
    internal::EngineExt,
    recording::{RecordedLine, ReplayIds, Step},
};

/// Any failure here is a bug, since the game's engine has checked all that it sends.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Plays what a [`Follower`](super::Follower) sends it. It opens no bank, and compiles and decodes nothing but streams.
pub struct Replica {
    output: OutputFormat,
    effects: Vec<EffectKind>,
    content: Receiver,
    /// What has been sent for the next `Open` or `Reload`.
    project: Project,
    head: Option<Arc<Head>>,
    playing: Option<(Engine, Renderer)>,
    ids: ReplayIds,
    /// The instances that have ended since `ids` was last rid of them.
    ended: usize,
}

impl Replica {
    /// One that renders in this format, and has the game's own `effects`.
    pub fn new(output: OutputFormat, effects: Vec<EffectKind>) -> Self {
        Self {
            output,
            effects,
            content: Receiver::default(),
            project: Project::default(),
            head: None,
            playing: None,
            ids: ReplayIds::default(),
            ended: 0,
        }
    }

    /// The first frame that it has not mixed, at which the commands that it takes now take hold. `None` until it has been
    /// sent its settings.
    pub fn now(&self) -> Option<Frame> {
        self.playing.as_ref().map(|(_, renderer)| renderer.mix.now())
    }

    /// How many sounds and streamed files it holds.
    pub fn content_count(&self) -> usize {
        self.content.len()
    }

    /// Takes the next packet, and returns how many commands that had.
    pub fn take(&mut self, mut packet: &[u8]) -> Outcome<usize> {
        let mut commands = 0;
        while !packet.is_empty() {
            let item = Item::deserialize(&mut packet)?;
            commands += usize::from(matches!(item, Item::Command(_)));
            self.take_item(item)?;
        }
        Ok(commands)
    }

    /// Fills `output` with the next frames, interleaved.
    pub fn render(&mut self, output: &mut [f32]) {
        let Some((engine, renderer)) = &mut self.playing else { return output.fill(0.0) };
        renderer.render(output);
        let notices = engine.update_without_world().iter();
        self.ended += notices.filter(|it| matches!(it, Notice::Ended { .. })).count();
        if self.ended > self.ids.instances.len() / 2 {
            self.ids.instances.retain(|_, id| engine.is_alive(*id));
            self.ended = 0;
        }
    }

    fn take_item(&mut self, item: Item) -> Outcome {
        let engine = self.playing.as_mut().map(|(engine, _)| engine).ok_or("it is not open");
        match item {
            Item::Content(content) => self.content.take(content)?,
            Item::Head(bytes) => {
                let place = engine.map_or(&mut self.head, |it| &mut it.core.heads.head);
                *place = Some(Arc::new(Head::try_from_slice(&bytes)?));
            }
            Item::Impulse(id, sound) => {
                let project = engine.map_or(&mut self.project, |it| &mut it.core.catalog.project);
                project.sounds.add(&id, self.content.sound(sound)?);
            }
            Item::Settings(json) => {
                self.project.settings = Settings::from_json(json.as_bytes()).into_result()?;
                self.project.settings.head = None;
            }
            Item::Open(hertz) => self.open(SampleRate::new(hertz).ok_or("no such rate")?)?,
            Item::Define(number, definition) => {
                let core = &mut engine?.core;
                let graph = complete(*definition, &self.content, &core.catalog.effects)?;
                // Those that are idle may have been made with an impulse response that has since been replaced.
                if !graph.effects.is_empty() && self.ids.playables.contains_key(&number) {
                    core.effects.drop_idle();
                }
                let id =
                    self.ids.playables.entry(number).or_insert_with(|| core.catalog.add_given());
                core.catalog.give(*id, Some(graph.into()));
            }
            Item::Undefine(number) => {
                if let Some(id) = self.ids.playables.get(&number) {
                    engine?.core.catalog.give(*id, None);
                }
            }
            Item::ForgetMemories(mut numbers) => {
                numbers.sort_unstable();
                self.ids.memories.retain(|(number, _), _| numbers.binary_search(number).is_err());
            }
            Item::Live(json) => {
                let (engine, step) = (engine?, serde_json::from_slice(&json)?);
                // Samples that come too late, as after the game has stalled, are left out.
                if matches!(&step, Step::Samples(samples) if samples.frame >= engine.now().0) {
                    let _ = step.replay(engine, &mut self.ids);
                }
            }
            Item::Command(Command::Step { serial, frame, json }) => {
                let step = serde_json::from_slice(&json)?;
                // An instance may have ended here that the game still took to be playing.
                let line = RecordedLine { at: 0.0, command: serial, frame, step };
                let _ = engine?.replay(&line, &mut self.ids);
            }
            Item::Command(Command::Reload { has_new_head }) => {
                let (engine, settings) = (engine?, self.project.settings.clone());
                engine.run::<Problems, Problems>(MixerCommand::Reload(&settings, has_new_head))?;
                engine.core.catalog.set_settings(settings);
            }
            Item::Command(Command::Nothing) => {}
        }
        Ok(())
    }

    fn open(&mut self, rate: SampleRate) -> Outcome {
        let mut builder = Engine::builder(std::mem::take(&mut self.project)).rate(rate);
        builder.effects = std::mem::take(&mut self.effects);
        builder.head = self.head.take();
        let (_, renderer) = self.playing.insert(builder.offline()?);
        renderer.prepare(self.output);
        Ok(())
    }
}

/// The graph, with its sounds and its effects put back.
fn complete(
    definition: Definition,
    content: &Receiver,
    kinds: &[EffectKind],
) -> Outcome<ClipGraph> {
    let Definition { mut graph, sounds, effects } = definition;
    let leaves = graph.nodes.iter_mut().filter_map(|node| match &mut node.kind {
        NodeKind::Sound(leaf) => Some(leaf),
        _ => None,
    });
    for (leaf, (sound, seam)) in leaves.zip(sounds) {
        leaf.sound = content.sound(sound)?;
        leaf.seam = seam.map(|seam| content.sound(seam)).transpose()?;
    }
    for Effect { name, kind, side_chain, impulse, settings, first_values } in effects {
        let kind = kinds.iter().rfind(|known| known.name() == kind).ok_or("no such effect")?;
        let kind = match &impulse {
            Some((_, id)) => bind_impulse(kind, &content.sound(*id)?).ok_or("no convolution")?,
            None => kind.clone(),
        };
        let impulse = impulse.map(|(id, _)| id);
        graph.effects.push(EffectPlan { name, kind, side_chain, impulse, settings, first_values });
    }
    Ok(graph)
}

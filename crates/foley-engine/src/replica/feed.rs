//! What waits to go to a replica.

use std::{
    collections::HashMap,
    io,
    sync::{Arc, Weak},
};

use foley_core::{
    PlayableId, Problem, QUANTUM, SampleRate, Seconds,
    definition::Settings,
    graph::ClipGraph,
    internal::{
        EffectKindExt,
        graph::{EffectPlan, NodeKind},
    },
    json::Document,
};
use foley_mixer::{MixerControl, internal::MixerControlExt};
use foley_voice::internal::LiveSource;
use parking_lot::Mutex;

use super::{
    content::Sender,
    item::{Command, Definition, Effect, Item},
};
use crate::{
    link::{Action, Message, Timed},
    recording::{Relay, Step, live::Capture},
};

/// A live source runs beside the game, behind the replica. So the replica plays its samples this much later.
const LIVE_DELAY: Seconds = Seconds(0.1);

#[derive(Default)]
struct State {
    content: Sender,
    /// All else, which follows the content as one packet, and so takes hold in one quantum.
    rest: Vec<u8>,
    graphs: HashMap<PlayableId, Weak<ClipGraph>>,
    captures: Vec<Capture>,
}

pub(super) struct Feed {
    state: Mutex<State>,
    rate: SampleRate,
    /// Called when there is something to send where there was nothing.
    wake: fn(),
}

impl Feed {
    pub fn new(rate: SampleRate, wake: fn()) -> Self {
        Self { state: Mutex::default(), rate, wake }
    }

    pub fn push(&self, item: &Item) {
        let rest = &mut self.state.lock().rest;
        if rest.is_empty() {
            (self.wake)();
        }
        item.add_to(rest);
    }

    pub fn take_packets(&self) -> Vec<Vec<u8>> {
        let state = &mut *self.state.lock();
        let mut packets = std::mem::take(&mut state.content.packets);
        packets.extend(Some(std::mem::take(&mut state.rest)).filter(|rest| !rest.is_empty()));
        packets
    }

    /// Sends what the live sources have given.
    pub fn drain_captures(&self) {
        let delay = self.rate.frames(LIVE_DELAY).next_multiple_of(QUANTUM as u64);
        let mut items = Vec::new();
        self.state.lock().captures.retain_mut(|capture| {
            capture.drain(|_, step| {
                if let Step::Samples(mut samples) = step {
                    samples.frame += delay;
                    items.push(Item::Live(json_of(&Step::Samples(samples))));
                }
            })
        });
        items.iter().for_each(|item| self.push(item));
    }

    /// Has the replica free all that the game has.
    pub fn sweep(&self) {
        let items = {
            let State { graphs, content, .. } = &mut *self.state.lock();
            let freed = graphs.extract_if(|_, graph| graph.strong_count() == 0);
            Vec::from_iter(freed.map(|(id, _)| Item::Undefine(id.0)).chain(content.take_freed()))
        };
        items.iter().for_each(|item| self.push(item));
    }
}

fn json_of(step: &Step) -> Vec<u8> {
    serde_json::to_vec(step).unwrap_or_default()
}

/// Sends the sounds that `graph` needs. An error has the id of the one that could not be.
fn define(graph: &ClipGraph, content: &mut Sender) -> Result<Definition, (String, io::Error)> {
    let mut send = |id: &String, sound| content.sound(sound).map_err(|cause| (id.clone(), cause));
    let mut definition =
        Definition { graph: graph.clone(), sounds: Vec::new(), effects: Vec::new() };
    for node in &graph.nodes {
        if let NodeKind::Sound(leaf) = &node.kind {
            let seam = leaf.seam.as_ref().map(|seam| send(&leaf.id, seam)).transpose()?;
            definition.sounds.push((send(&leaf.id, &leaf.sound)?, seam));
        }
    }
    for EffectPlan { name, kind, side_chain, impulse, settings, first_values } in &graph.effects {
        let impulse = impulse.as_ref().zip(kind.impulse());
        definition.effects.push(Effect {
            name: name.clone(),
            kind: kind.name().to_owned(),
            side_chain: *side_chain,
            impulse: impulse.map(|(id, it)| send(id, it).map(|it| (id.clone(), it))).transpose()?,
            settings: settings.clone(),
            first_values: first_values.clone(),
        });
    }
    Ok(definition)
}

impl Relay for Feed {
    fn define(&self, id: PlayableId, graph: &Arc<ClipGraph>) -> Result<(), Problem> {
        self.state.lock().graphs.insert(id, Arc::downgrade(graph));
        let definition = define(graph, &mut self.state.lock().content);
        match definition {
            Ok(definition) => self.push(&Item::Define(id.0, definition.into())),
            Err((sound, cause)) => {
                self.push(&Item::Undefine(id.0));
                return Err(
                    format!("{sound:?} cannot be copied to the audio thread: {cause}").into()
                );
            }
        }
        Ok(())
    }

    fn set_up_mixer(&self, mixer: &MixerControl, settings: Option<&Settings>) {
        for (id, sound) in mixer.impulses() {
            // A response is in memory, so it can always be sent.
            let sent = self.state.lock().content.sound(sound);
            if let Ok(sent) = sent {
                self.push(&Item::Impulse(id.clone(), sent));
            }
        }
        if let Some(settings) = settings {
            self.push(&Item::Settings(settings.to_tree().to_string()));
        }
    }

    fn capture(&self, name: &str, source: &mut LiveSource) {
        self.state.lock().captures.push(Capture::of(name, source, self.rate));
    }

    fn send(&self, message: &Message, step: Option<&Step>) {
        let head = match message {
            Message::Timed(Timed { action: Action::Listening(_, head), .. }) => head.as_ref(),
            Message::Reload(reload) => reload.head.as_ref(),
            Message::Timed(_)
            | Message::Start(..)
            | Message::Tap(_)
            | Message::OpenLive(_)
            | Message::CloseLive(_)
            | Message::ListVoices(_)
            | Message::Release(_) => None,
        };
        if let Some(head) = head {
            self.push(&Item::of_head(head));
        }
        let (serial, frame) = message.stamp();
        self.push(&Item::Command(match step {
            Some(Step::Refitted(_)) => Command::Reload { has_new_head: head.is_some() },
            Some(step) => Command::Step { serial, frame: frame.0, json: json_of(step) },
            None => Command::Nothing,
        }));
    }

    fn forget_memories(&self, numbers: Vec<u64>) {
        self.push(&Item::ForgetMemories(numbers));
    }
}

//! Turning what is sent to the audio thread into steps, for a recording, a replica or both.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use foley_core::{Chooser, Frame, PlayableId, Problem, definition::Settings, graph::ClipGraph};
use foley_mixer::MixerControl;
use foley_voice::internal::LiveSource;

use super::{Log, Made, Step};
use crate::link::Message;

/// Passes all that the audio thread is sent on to an engine that shares no memory with this one.
pub(crate) trait Relay: Send + Sync {
    /// Later launches of `id` play this graph.
    fn define(&self, id: PlayableId, graph: &Arc<ClipGraph>) -> Result<(), Problem>;

    /// The next message changes the buses to these; and the settings too, if they are given.
    fn set_up_mixer(&self, mixer: &MixerControl, settings: Option<&Settings>);

    fn capture(&self, name: &str, source: &mut LiveSource);

    fn send(&self, message: &Message, step: Option<&Step>);

    /// No later launch shares a memory that has one of these numbers.
    fn forget_memories(&self, numbers: Vec<u64>);
}

pub(crate) struct Recorder {
    pub log: Option<Log>,
    pub relay: Option<Arc<dyn Relay>>,
    defined: HashMap<PlayableId, Weak<ClipGraph>>,
    /// By address, which the weak reference keeps from being used again.
    memories: HashMap<usize, (Weak<dyn Chooser>, u64)>,
    next_memory: u64,
}

impl Recorder {
    /// `None` if nothing wants the steps.
    pub fn new(log: Option<Log>, relay: Option<Arc<dyn Relay>>) -> Option<Self> {
        (log.is_some() || relay.is_some()).then(|| Self {
            log,
            relay,
            defined: HashMap::new(),
            memories: HashMap::new(),
            next_memory: 0,
        })
    }

    /// Notes a message that is being sent.
    pub fn sent(&mut self, message: &Message, step: Option<Step>) {
        if let Some(relay) = &self.relay {
            relay.send(message, step.as_ref());
        }
        if let Some(log) = &mut self.log {
            log.sent(message, step);
        }
    }

    /// Notes how a playable is made, unless it has been played with this very graph before.
    pub fn define(
        &mut self,
        id: PlayableId,
        graph: &Arc<ClipGraph>,
        made: impl FnOnce() -> Option<Made>,
    ) -> Result<(), Problem> {
        let earlier = self.defined.insert(id, Arc::downgrade(graph));
        if earlier.is_some_and(|earlier| earlier.as_ptr() == Arc::as_ptr(graph)) {
            return Ok(());
        }
        if let Some(log) = &mut self.log
            && let Some(made) = made()
        {
            log.define(id, made, graph);
        }
        self.relay.as_ref().map_or(Ok(()), |relay| relay.define(id, graph))
    }

    /// The number that stands for what some containers remember.
    pub fn number_of(&mut self, memory: &Arc<dyn Chooser>) -> u64 {
        let address = Arc::as_ptr(memory).addr();
        if let Some((_, number)) = self.memories.get(&address) {
            return *number;
        }
        // Just before the map would grow, so that the search costs no more than growing does.
        if self.memories.len() == self.memories.capacity() {
            let gone = self.memories.extract_if(|_, (memory, _)| memory.strong_count() == 0);
            let numbers = gone.map(|(_, (_, number))| number).collect();
            self.memories.reserve(self.memories.len());
            if let Some(relay) = &self.relay {
                relay.forget_memories(numbers);
            }
        }
        self.memories.insert(address, (Arc::downgrade(memory), self.next_memory));
        self.next_memory += 1;
        self.next_memory - 1
    }
}

impl Message {
    /// Its command's number, and the frame that it is for. Each is zero if it has none.
    pub(crate) fn stamp(&self) -> (u64, Frame) {
        match self {
            Self::Start(start, _) => (start.serial, start.frame),
            Self::Timed(timed) => (timed.serial, timed.frame),
            Self::Release(release) => (release.serial, Frame(0)),
            Self::Reload(_)
            | Self::Tap(_)
            | Self::OpenLive(_)
            | Self::CloseLive(_)
            | Self::ListVoices(_) => (0, Frame(0)),
        }
    }
}

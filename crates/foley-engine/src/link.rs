//! The two rings between the game thread and the audio thread, and what travels on them.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use foley_core::{
    BusId, Frame, InstanceId, Listener, Listening, NameHash, ParameterId,
    definition::{Fade, Settings, Space},
    limits,
};
use foley_mixer::{BusGraph, RetiredBus};
use foley_spatial::Head;
use foley_voice::{
    Change, Start,
    internal::{Deed, InstanceEffects, InstanceEvent, ListedVoice, LiveSource},
};
use rtrb::{Consumer, Producer, PushError, RingBuffer};
use sync_wrapper::SyncWrapper;

use crate::{
    recording::{Log, Receipt, Recorder, Relay, Step},
    renderer::{HeardClock, Parameters, Tap},
};

/// Commands that may wait for room in the ring before more are refused. Stops are never refused.
const BACKLOG: usize = 65_536;

/// A checked command, by ids, as the audio thread applies it.
pub(crate) enum Action {
    Instance(InstanceId, Change),
    /// Fades out a loop whose edited version is to take over.
    StopForSwap(InstanceId, Option<Fade>),
    Listener(usize, Option<Listener>),
    /// With the head, if that is needed. The game keeps a copy for as long as the audio thread has this one.
    Listening(Listening, Option<Arc<Head>>),
    Parameter(ParameterId, f32),
    Mixer(foley_mixer::MixerCommand),
    StopBus(BusId, Option<Fade>),
}

pub(crate) struct Timed {
    /// It takes hold in the quantum that holds this frame, or else in the next one.
    pub frame: Frame,
    pub serial: u64,
    pub action: Action,
}

/// What the game thread sends to the audio thread.
#[expect(clippy::large_enum_variant, reason = "a box would allocate on every play")]
pub(crate) enum Message {
    /// Goes to the voices at once, whatever its frame, so that a stop can always find it.
    Start(Start, Option<Box<InstanceEffects>>),
    Timed(Timed),
    Reload(Box<MixerReload>),
    Tap(Tap),
    OpenLive(Box<LiveSource>),
    CloseLive(NameHash),
    /// Comes back filled. There is only ever one.
    ListVoices(Vec<ListedVoice>),
    /// The game keeps a copy for as long as the audio thread has this one.
    Release(Arc<Release>),
}

/// The sounds of an instance that is held have been loaded.
pub(crate) struct Release {
    pub id: InstanceId,
    pub serial: u64,
    pub graph: Arc<foley_core::graph::ClipGraph>,
    pub is_late: bool,
}

/// What an edit to `foley.json` puts in place. It comes back holding what it replaced.
pub(crate) struct MixerReload {
    pub buses: BusGraph,
    pub parameters: Parameters,
    pub space: Space,
    /// Set if the player is on headphones, and the head may be another.
    pub head: Option<Arc<Head>>,
    /// Whether the output has to dip for it.
    pub is_rewired: bool,
}

/// What the audio thread sends back.
pub(crate) enum Event {
    Instance(InstanceId, Frame, InstanceEvent),
    Retired(RetiredBus),
    Reloaded(Box<MixerReload>),
    /// Whatever read it has been dropped.
    Untapped(Tap),
    ClosedLive(Box<LiveSource>),
    ListedVoices(Vec<ListedVoice>),
    /// An action's deed takes hold at this frame.
    Deed(Deed, Frame),
    /// The command with this serial took hold at this frame.
    Applied(u64, Frame),
}

/// What either side may read at any time.
#[derive(Default)]
pub(crate) struct Shared {
    /// The first frame of the next quantum.
    pub now: AtomicU64,
    pub heard: HeardClock,
    pub is_tracing: AtomicBool,
    /// The engine has been dropped; and the mix has since faded out.
    pub is_orphaned: AtomicBool,
    pub has_faded: AtomicBool,
    pub voices: AtomicU64,
    pub real_voices: AtomicU64,
    pub clips: AtomicU64,
    pub skipped_clips: AtomicU64,
    pub dropouts: AtomicU64,
    pub stream_bytes: AtomicU64,
    pub lost_notices: AtomicU64,
    pub early_commands: AtomicU64,
    /// Each global parameter's smoothed value, once that has moved: its bits, under a set bit.
    pub parameters: Box<[AtomicU64]>,
}

impl Shared {
    pub fn post_parameter(&self, id: ParameterId, value: f32) {
        if let Some(cell) = self.parameters.get(usize::from(id.0)) {
            cell.store(1 << 32 | u64::from(value.to_bits()), Relaxed);
        }
    }

    pub fn parameter(&self, id: ParameterId) -> Option<f32> {
        let word = self.parameters.get(usize::from(id.0))?.load(Relaxed);
        (word != 0).then(|| f32::from_bits(word as u32))
    }
}

/// Its ring ends are wrapped so that an engine is `Sync`, as an ECS needs of a resource.
pub(crate) struct GameEnd {
    commands: SyncWrapper<Producer<Message>>,
    backlog: SyncWrapper<VecDeque<Message>>,
    /// The length of the backlog.
    waiting: usize,
    /// Set whenever a command has to wait.
    pub was_full: bool,
    pub recorder: Option<Recorder>,
    pub events: SyncWrapper<Consumer<Event>>,
    pub shared: Arc<Shared>,
}

pub(crate) struct AudioEnd {
    pub commands: Consumer<Message>,
    /// Set if it follows a replica: how many more commands that has taken.
    pub allowance: Option<usize>,
    pub receipts: Option<Producer<Receipt>>,
    events: Producer<Event>,
    /// Room that only ends and retired buses may take. The game reuses neither's slot until it has
    /// seen them, so they always fit.
    reserved: usize,
    pub shared: Arc<Shared>,
}

pub(crate) fn link(settings: &Settings) -> (GameEnd, AudioEnd) {
    let instances = settings.instance_pool as usize;
    let reserved = instances + limits::BUSES + limits::ANALYZERS + limits::LIVE_SOURCES + 1;
    let (commands, command_inbox) = RingBuffer::new(settings.command_ring as usize);
    let (events, events_inbox) = RingBuffer::new(reserved + 2 * instances + 4096);
    let shared = Arc::new(Shared {
        parameters: (0..limits::PARAMETERS).map(|_| AtomicU64::new(0)).collect(),
        ..Shared::default()
    });
    (
        GameEnd {
            commands: commands.into(),
            backlog: SyncWrapper::default(),
            waiting: 0,
            was_full: false,
            recorder: None,
            events: events_inbox.into(),
            shared: shared.clone(),
        },
        AudioEnd {
            commands: command_inbox,
            allowance: None,
            receipts: None,
            events,
            reserved,
            shared,
        },
    )
}

impl GameEnd {
    #[expect(clippy::result_large_err, reason = "it is the command, coming back")]
    /// Receipts are taken before each push, so there are never more of them than the ring holds commands.
    fn push(&mut self, command: Message) -> Result<(), PushError<Message>> {
        if let Some(log) = self.log() {
            log.take_receipts();
        }
        self.commands.get_mut().push(command)
    }

    /// The recording, if one is being made.
    #[inline]
    pub fn log(&mut self) -> Option<&mut Log> {
        self.recorder.as_mut()?.log.as_mut()
    }

    /// The way to the replica, if there is one.
    pub fn relay(&self) -> Option<&dyn Relay> {
        self.recorder.as_ref()?.relay.as_deref()
    }

    /// Never loses a command: one that does not fit waits, in order, for a later call. `step` is how
    /// a recording has it.
    pub fn send(&mut self, command: Message, step: Option<Step>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.sent(&command, step);
        }
        self.flush();
        let unsent =
            if self.waiting > 0 { Err(PushError::Full(command)) } else { self.push(command) };
        if let Err(PushError::Full(command)) = unsent {
            self.backlog.get_mut().push_back(command);
            self.waiting += 1;
            self.was_full = true;
        }
    }

    pub fn flush(&mut self) {
        while let Some(command) = self.backlog.get_mut().pop_front() {
            if let Err(PushError::Full(command)) = self.push(command) {
                return self.backlog.get_mut().push_front(command);
            }
            self.waiting -= 1;
        }
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    pub fn is_backlog_full(&self) -> bool {
        self.waiting >= BACKLOG
    }
}

impl AudioEnd {
    pub fn send(&mut self, event: Event) {
        let holds_memory = matches!(
            event,
            Event::Retired(_)
                | Event::Reloaded(_)
                | Event::Untapped(_)
                | Event::ClosedLive(_)
                | Event::ListedVoices(_)
                | Event::Instance(_, _, InstanceEvent::Ended(..))
        );
        if !holds_memory && self.events.slots() <= self.reserved {
            self.shared.lost_notices.fetch_add(1, Relaxed);
        } else if let Err(PushError::Full(unsent)) = self.events.push(event) {
            // Cannot happen; but a leak is better here than a free.
            std::mem::forget(unsent);
        }
    }
}

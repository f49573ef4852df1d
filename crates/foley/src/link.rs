//! The two rings between the game thread and the audio thread, and what travels on them.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64},
    },
};

use foley_core::{
    BusId, Frame, InstanceId, Listener, ParameterId,
    definition::{Fade, Settings, Space},
    limits,
};
use foley_mixer::{BusGraph, MixerCommand, RetiredBus};
use foley_voice::{Change, Report, Start};
use rtrb::{Consumer, Producer, PushError, RingBuffer};
use sync_wrapper::SyncWrapper;

use crate::{
    recording::{Receipt, Recorder, Step},
    renderer::Parameters,
};

/// Commands that may wait for room in the ring before more are refused. Stops are never refused.
const BACKLOG: usize = 65_536;

pub(crate) enum Action {
    Instance(InstanceId, Change),
    Listener(usize, Option<Listener>),
    Parameter(ParameterId, f32),
    Mixer(MixerCommand),
    StopBus(BusId, Option<Fade>),
}

pub(crate) struct Timed {
    /// It takes hold in the quantum that holds this frame, or else in the next one.
    pub frame: Frame,
    pub serial: u64,
    pub action: Action,
}

#[expect(clippy::large_enum_variant, reason = "a box would allocate on every play")]
pub(crate) enum Command {
    /// Goes to the voices at once, whatever its frame, so that a stop can always find it.
    Start(Start),
    Timed(Timed),
    Refit(Box<Refit>),
}

/// What an edit to `foley.json` puts in place. It comes back holding what it replaced.
pub(crate) struct Refit {
    pub buses: BusGraph,
    pub parameters: Parameters,
    pub space: Space,
    /// Whether the output has to dip for it.
    pub is_rewired: bool,
}

pub(crate) enum Feedback {
    Instance(InstanceId, Frame, Report),
    Retired(RetiredBus),
    Refitted(Box<Refit>),
    /// The command with this serial took hold at this frame.
    Applied(u64, Frame),
}

/// What either side may read at any time.
#[derive(Default)]
pub(crate) struct Shared {
    /// The first frame of the next quantum.
    pub now: AtomicU64,
    pub is_tracing: AtomicBool,
    /// The engine has been dropped; and the mix has since faded out.
    pub is_orphaned: AtomicBool,
    pub has_faded: AtomicBool,
    pub voices: AtomicU64,
    pub real_voices: AtomicU64,
    pub clips: AtomicU64,
    pub skipped_clips: AtomicU64,
    pub dropouts: AtomicU64,
    pub lost_notices: AtomicU64,
    pub early_commands: AtomicU64,
}

/// Its ring ends are wrapped so that an engine is `Sync`, as an ECS needs of a resource.
pub(crate) struct GameEnd {
    commands: SyncWrapper<Producer<Command>>,
    backlog: SyncWrapper<VecDeque<Command>>,
    /// The length of the backlog.
    waiting: usize,
    /// Set whenever a command has to wait.
    pub was_full: bool,
    pub recorder: Option<Recorder>,
    pub feedback: SyncWrapper<Consumer<Feedback>>,
    pub shared: Arc<Shared>,
}

pub(crate) struct AudioEnd {
    pub commands: Consumer<Command>,
    pub receipts: Option<Producer<Receipt>>,
    feedback: Producer<Feedback>,
    /// Room that only ends and retired buses may take. The game reuses neither's slot until it has
    /// seen them, so they always fit.
    reserved: usize,
    pub shared: Arc<Shared>,
}

pub(crate) fn link(settings: &Settings) -> (GameEnd, AudioEnd) {
    let instances = settings.instance_pool as usize;
    let reserved = instances + limits::BUSES;
    let (commands, command_inbox) = RingBuffer::new(settings.command_ring as usize);
    let (feedback, feedback_inbox) = RingBuffer::new(reserved + 2 * instances + 4096);
    let shared = Arc::<Shared>::default();
    (
        GameEnd {
            commands: commands.into(),
            backlog: SyncWrapper::default(),
            waiting: 0,
            was_full: false,
            recorder: None,
            feedback: feedback_inbox.into(),
            shared: shared.clone(),
        },
        AudioEnd { commands: command_inbox, receipts: None, feedback, reserved, shared },
    )
}

impl GameEnd {
    /// Tells the recorder, if there is one, what the next command is.
    pub fn describe(&mut self, step: impl FnOnce() -> Step) {
        if let Some(recorder) = &mut self.recorder {
            recorder.described = Some(step());
        }
    }

    #[expect(clippy::result_large_err, reason = "it is the command, coming back")]
    /// Receipts are taken before each push, so there are never more of them than the ring holds commands.
    fn push(&mut self, command: Command) -> Result<(), PushError<Command>> {
        self.recorder.iter_mut().for_each(Recorder::take_receipts);
        self.commands.get_mut().push(command)
    }

    /// Never loses a command: one that does not fit waits, in order, for a later call.
    pub fn send(&mut self, command: Command) {
        if let Some(recorder) = &mut self.recorder {
            match &command {
                Command::Start(start) => recorder.sent(start.serial, start.frame),
                Command::Timed(timed) => recorder.sent(timed.serial, timed.frame),
                Command::Refit(_) => recorder.sent(0, Frame(0)),
            }
        }
        self.flush();
        let unsent =
            if self.waiting > 0 { Err(PushError::Full(command)) } else { self.push(command) };
        if let Err(PushError::Full(command)) = unsent {
            self.backlog.get_mut().push_back(command);
            (self.waiting, self.was_full) = (self.waiting + 1, true);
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

    pub fn is_swamped(&self) -> bool {
        self.waiting >= BACKLOG
    }
}

impl AudioEnd {
    pub fn send(&mut self, feedback: Feedback) {
        let holds_memory = matches!(
            feedback,
            Feedback::Retired(_)
                | Feedback::Refitted(_)
                | Feedback::Instance(_, _, Report::Ended(..))
        );
        if !holds_memory && self.feedback.slots() <= self.reserved {
            self.shared.lost_notices.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        } else if let Err(PushError::Full(unsent)) = self.feedback.push(feedback) {
            // Cannot happen; but a leak is better here than a free.
            std::mem::forget(unsent);
        }
    }
}

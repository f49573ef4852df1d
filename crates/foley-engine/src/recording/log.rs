//! The lines of a recording. The game thread notes each command, and the audio thread says when it took them.

use std::{collections::VecDeque, io, sync::Arc};

use foley_assets::Project;
use foley_core::{Frame, PlayableId, Problem, SampleRate, Seed, graph::ClipGraph};
use foley_voice::internal::LiveSource;
use rtrb::Consumer;
use sync_wrapper::SyncWrapper;

use super::{
    Call, Destination, Header, Made, RecordedLine, Step,
    fingerprint::{self, Fingerprints},
    live::Capture,
    noting::Numbers,
    writer::Writer,
};
use crate::link::Message;

/// How many commands the audio thread took at the start of a quantum, and that quantum's frame.
pub(crate) type Receipt = (usize, Frame);

/// While nothing happens, the time is noted this often a second, so that a crash loses little.
const MARKS_A_SECOND: u32 = 10;

pub(super) struct Entry {
    pub line: RecordedLine,
    is_command: bool,
    /// For a definition: what has the sounds to fingerprint.
    pub graph: Option<Arc<ClipGraph>>,
}

impl Entry {
    fn remark(step: Step) -> Self {
        Self {
            line: RecordedLine { at: 0.0, command: 0, frame: 0, step },
            is_command: false,
            graph: None,
        }
    }
}

pub(crate) struct Log {
    rate: SampleRate,
    receipts: SyncWrapper<Consumer<Receipt>>,
    /// Sent, and not yet known to have been taken; with the remarks between them.
    waiting: VecDeque<Entry>,
    ready: Vec<Entry>,
    latest: Frame,
    captures: Vec<Capture>,
    /// The definitions whose fingerprints have been written.
    files: Fingerprints,
    pub numbers: Numbers,
    writer: Writer,
    label: String,
}

impl Log {
    pub fn create(
        destination: Destination,
        project: &Project,
        (rate, seed): (SampleRate, Seed),
        receipts: Consumer<Receipt>,
    ) -> io::Result<Self> {
        let header = Header {
            hertz: rate.hertz(),
            speakers: project.settings.speakers,
            listening: project.settings.listening,
            seed: Some(format!("{:x}", seed.0)),
            files: fingerprint::of_definitions(project),
        };
        Ok(Self {
            rate,
            receipts: receipts.into(),
            waiting: VecDeque::new(),
            ready: Vec::new(),
            latest: Frame(0),
            captures: Vec::new(),
            label: destination.label(),
            writer: Writer::open(destination, project, &header)?,
            files: header.files,
            numbers: Numbers::default(),
        })
    }

    /// Notes a message that is being sent. Each has a line, so that the audio thread's count fits.
    pub fn sent(&mut self, message: &Message, step: Option<Step>) {
        let ((command, Frame(frame)), step) =
            (message.stamp(), step.unwrap_or(Step::Running(true)));
        let line = RecordedLine { at: 0.0, command, frame, step };
        self.waiting.push_back(Entry { line, is_command: true, graph: None });
    }

    /// Notes something that is not a command, in its place among them.
    pub fn remark(&mut self, step: Step) {
        self.waiting.push_back(Entry::remark(step));
    }

    /// Notes a call that was made at `now`, for `scheduled`. It follows its commands, and so takes the time at which they took hold.
    pub fn call(&mut self, call: Call, now: Frame, scheduled: Frame) {
        let mut entry = Entry::remark(Step::Call(call.into()));
        entry.line.at = self.rate.seconds(now.0).0;
        entry.line.frame = scheduled.0;
        self.waiting.push_back(entry);
    }

    /// Notes the definitions that a bank has brought.
    pub fn note_loaded(&mut self, project: &Project) {
        let mut new = fingerprint::of_definitions(project);
        new.retain(|file, _| !self.files.contains_key(file));
        self.files.extend(new.clone());
        self.remark(Step::Loaded(new));
    }

    pub fn define(&mut self, id: PlayableId, made: Made, graph: &Arc<ClipGraph>) {
        let step = Step::Define(id.0, made.into(), Default::default());
        self.waiting.push_back(Entry { graph: Some(graph.clone()), ..Entry::remark(step) });
    }

    /// Has all that `source` gives written down.
    pub fn capture(&mut self, name: &str, source: &mut LiveSource) {
        self.captures.push(Capture::of(name, source, self.rate));
    }

    pub fn take_receipts(&mut self) {
        while let Ok((count, frame)) = self.receipts.get_mut().pop() {
            self.latest = frame;
            self.release(count);
        }
    }

    fn release(&mut self, mut commands: usize) {
        while let Some(mut entry) =
            self.waiting.pop_front_if(|entry| commands > 0 || !entry.is_command)
        {
            commands -= usize::from(entry.is_command);
            entry.line.at = self.rate.seconds(self.latest.0).0.max(entry.line.at);
            self.ready.push(entry);
        }
    }

    /// Hands on all that is known, given that the engine has mixed up to `now`.
    pub fn flush(&mut self, now: Frame, is_last: bool) -> Option<Problem> {
        self.take_receipts();
        self.release(0);
        // They are known only after later commands may be, so these lines are not in the order of their times.
        self.captures.retain_mut(|capture| {
            capture.drain(|frame, step| {
                let mut entry = Entry::remark(step);
                entry.line.at = self.rate.seconds(frame.0).0;
                self.ready.push(entry);
            })
        });
        if is_last || now.0 >= self.latest.0 + u64::from(self.rate.hertz() / MARKS_A_SECOND) {
            self.latest = self.latest.max(now);
            self.waiting.push_front(Entry::remark(Step::Running(!is_last)));
            self.release(0);
        }
        let error = self.writer.write(std::mem::take(&mut self.ready), is_last).err()?;
        Some(Problem::error("", format!("the recording stops here: {error}")).in_file(&self.label))
    }
}

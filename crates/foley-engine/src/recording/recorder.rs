//! Writing a recording. The game thread notes each command, the audio thread says when it took them, and
//! a thread of the recorder's own writes them down.

use std::{
    collections::{HashMap, VecDeque},
    fs::File,
    io,
    io::Write,
    path::{Component, Path, PathBuf},
    sync::{
        Arc, Weak, mpsc,
        mpsc::{Receiver, Sender},
    },
    thread::JoinHandle,
};

use foley_assets::{Project, internal::ProjectExt};
use foley_core::{Chooser, Frame, PlayableId, Problem, SampleRate, graph::ClipGraph, limits};
use foley_json::internal::Form;
use foley_voice::internal::LiveSource;
use rtrb::Consumer;
use sync_wrapper::SyncWrapper;

use super::{
    CLOSING, Header, Made, OPENING, RecordedLine, Step, TIMELINE, fingerprint, live::Capture,
};

/// How many commands the audio thread took at the start of a quantum, and that quantum's frame.
pub(crate) type Receipt = (usize, Frame);

/// While nothing happens, the time is noted this often a second, so that a crash loses little.
const MARKS_A_SECOND: u32 = 10;

struct Entry {
    line: RecordedLine,
    is_command: bool,
    /// For a definition: what has the sounds to fingerprint.
    graph: Option<Arc<ClipGraph>>,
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

pub(crate) struct Recorder {
    rate: SampleRate,
    receipts: SyncWrapper<Consumer<Receipt>>,
    /// Sent, and not yet known to have been taken; with the remarks between them.
    waiting: VecDeque<Entry>,
    ready: Vec<Entry>,
    latest: Frame,
    defined: HashMap<PlayableId, Weak<ClipGraph>>,
    /// By address, which the weak reference keeps from being used again.
    memories: HashMap<usize, (Weak<dyn Chooser>, u64)>,
    captures: Vec<Capture>,
    batches: Option<Sender<Vec<Entry>>>,
    writer: Option<JoinHandle<io::Result<()>>>,
    label: String,
}

/// The way from the folder of `file` to `folder`.
fn way_to(folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (folder.canonicalize().ok()?, file.canonicalize().ok()?);
    let from = file.parent()?;
    let shared = folder.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir).filter(|_| shared > 0);
    let way: PathBuf =
        [Component::CurDir].into_iter().chain(up).chain(folder.components().skip(shared)).collect();
    Some(way.to_string_lossy().replace('\\', "/"))
}

impl Recorder {
    pub fn create(
        path: &Path,
        project: &Project,
        rate: SampleRate,
        receipts: Consumer<Receipt>,
    ) -> io::Result<Self> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = File::create(path)?;
        let header = Header {
            hertz: rate.hertz(),
            speakers: project.settings.speakers,
            listening: project.settings.listening,
            files: fingerprint::of_definitions(project),
        };
        let way =
            project.folder().or(project.bank_folder()).and_then(|folder| way_to(folder, path));
        file.write_all(
            format!("{OPENING}{},\"project\":{}{TIMELINE}\n", header.write(), way.write())
                .as_bytes(),
        )?;
        let (batches, inbox) = mpsc::channel();
        let writer = std::thread::Builder::new()
            .name("foley-record".to_owned())
            .spawn(move || write(file, &inbox))?;
        Ok(Self {
            rate,
            receipts: receipts.into(),
            waiting: VecDeque::new(),
            ready: Vec::new(),
            latest: Frame(0),
            defined: HashMap::new(),
            memories: HashMap::new(),
            captures: Vec::new(),
            batches: Some(batches),
            writer: Some(writer),
            label: path.display().to_string(),
        })
    }

    /// Notes a message that is being sent. Each has a line, so that the audio thread's count fits.
    pub fn sent(&mut self, command: u64, frame: Frame, step: Option<Step>) {
        let line = RecordedLine {
            at: 0.0,
            command,
            frame: frame.0,
            step: step.unwrap_or(Step::Running(true)),
        };
        self.waiting.push_back(Entry { line, is_command: true, graph: None });
    }

    /// Notes something that is not a command, in its place among them.
    pub fn remark(&mut self, step: Step) {
        self.waiting.push_back(Entry::remark(step));
    }

    /// Notes how a playable is made, unless it has been played with this very graph before.
    pub fn define(
        &mut self,
        id: PlayableId,
        graph: &Arc<ClipGraph>,
        made: impl FnOnce() -> Option<Made>,
    ) {
        let earlier = self.defined.insert(id, Arc::downgrade(graph));
        if earlier.is_none_or(|earlier| earlier.as_ptr() != Arc::as_ptr(graph))
            && let Some(made) = made()
        {
            let step = Step::Define(id.0, made.into(), Default::default());
            self.waiting.push_back(Entry { graph: Some(graph.clone()), ..Entry::remark(step) });
        }
    }

    /// Has all that `source` gives written down.
    pub fn capture(&mut self, name: &str, source: &mut LiveSource) {
        self.captures.push(Capture::of(name, source, self.rate));
    }

    /// The number that stands for what some containers remember.
    pub fn number_of(&mut self, memory: &Arc<dyn Chooser>) -> u64 {
        let next = self.memories.len() as u64;
        let known = self.memories.entry(Arc::as_ptr(memory).addr());
        known.or_insert_with(|| (Arc::downgrade(memory), next)).1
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
            entry.line.at = self.rate.seconds(self.latest.0).0;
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
        if !self.ready.is_empty() {
            let batch = std::mem::take(&mut self.ready);
            let _ = self.batches.as_ref().map(|batches| batches.send(batch));
        }
        self.batches.take_if(|_| is_last);
        let error =
            self.writer.take_if(|writer| is_last || writer.is_finished())?.join().ok()?.err()?;
        Some(Problem::error("", format!("the recording stops here: {error}")).in_file(&self.label))
    }
}

fn write(mut file: File, batches: &Receiver<Vec<Entry>>) -> io::Result<()> {
    let (mut text, mut written) = (Vec::new(), io::Seek::stream_position(&mut file).unwrap_or(0));
    for batch in batches {
        for Entry { mut line, graph, .. } in batch {
            if let (Step::Define(.., sounds), Some(graph)) = (&mut line.step, graph) {
                *sounds = fingerprint::of_sounds(&graph);
            }
            serde_json::to_writer(&mut text, &line)?;
            if line.step == Step::Running(false) {
                writeln!(text, "\n{CLOSING}")?;
                return file.write_all(&text);
            }
            text.extend(b",\n");
        }
        written += text.len() as u64;
        if written > limits::RECORDING_BYTES - 1024 {
            return Err(io::Error::other(format!(
                "it has reached the limit of {} MiB",
                limits::RECORDING_BYTES >> 20
            )));
        }
        file.write_all(&text)?;
        text.clear();
    }
    Ok(())
}

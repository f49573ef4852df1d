//! Writing a recording. The game thread notes each command, the audio thread says when it took them, and
//! a thread of the recorder's own writes them down.

use std::{
    collections::{HashMap, VecDeque},
    fs::File,
    io::{self, Write},
    path::{Component, Path, PathBuf},
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, Sender},
    },
    thread::JoinHandle,
};

use foley_assets::Project;
use foley_core::{
    Chooser, Frame, PlayableId, Problem, SampleRate, definition::Source, graph::ClipGraph,
    json::Form, limits,
};
use foley_voice::{Grid, Start};
use rtrb::Consumer;
use sync_wrapper::SyncWrapper;

use super::{
    Header,
    file::{CLOSING, OPENING, TIMELINE},
    fingerprint,
    step::{Changed, Launched, Line, Made, Step},
};
use crate::{
    catalog::{Catalog, Recipe},
    engine::Stage,
    link::Action,
};

/// How many commands the audio thread took at the start of a quantum, and that quantum's frame.
pub(crate) type Receipt = (usize, Frame);

/// While nothing happens, the time is noted this often a second, so that a crash loses little.
const MARKS_A_SECOND: u32 = 10;

struct Entry {
    line: Line,
    is_command: bool,
    /// For a definition: what has the sounds to fingerprint.
    graph: Option<Arc<ClipGraph>>,
}

pub(crate) struct Recorder {
    rate: SampleRate,
    receipts: SyncWrapper<Consumer<Receipt>>,
    /// Sent, and not yet known to have been taken; with the remarks between them.
    waiting: VecDeque<Entry>,
    ready: Vec<Entry>,
    latest: Frame,
    /// The step for the command that is about to be sent.
    pub described: Option<Step>,
    defined: HashMap<PlayableId, Weak<ClipGraph>>,
    /// By address, which the weak reference keeps from being used again.
    memories: HashMap<usize, (Weak<dyn Chooser>, u64)>,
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
            described: None,
            defined: HashMap::new(),
            memories: HashMap::new(),
            batches: Some(batches),
            writer: Some(writer),
            label: path.display().to_string(),
        })
    }

    /// Notes the command that is being sent, as it was described.
    pub fn sent(&mut self, command: u64, frame: Frame) {
        let step = self.described.take().unwrap_or(Step::Running(true));
        self.waiting.push_back(Entry {
            line: Line { at: 0.0, command, frame: frame.0, step },
            is_command: true,
            graph: None,
        });
    }

    /// Notes something that is not a command, in its place among them.
    pub fn remark(&mut self, step: Step) {
        self.waiting.push_back(Entry {
            line: Line { at: 0.0, command: 0, frame: 0, step },
            is_command: false,
            graph: None,
        });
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
        if is_last || now.0 >= self.latest.0 + u64::from(self.rate.hertz() / MARKS_A_SECOND) {
            self.latest = self.latest.max(now);
            self.waiting.push_front(Entry {
                line: Line { at: 0.0, command: 0, frame: 0, step: Step::Running(!is_last) },
                is_command: false,
                graph: None,
            });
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

fn made(catalog: &Catalog, id: PlayableId) -> Option<Made> {
    let playable = catalog.playable(id).ok()?;
    let made = match &playable.recipe {
        Recipe::Source(Source::Event(name)) => Made::Event(name.clone()),
        Recipe::Source(Source::Pack(name)) => Made::Pack(name.clone()),
        Recipe::Source(sound) => Made::Sound(sound.name().to_owned()),
        Recipe::LoopedSound(id) => Made::LoopedSound(id.clone()),
        Recipe::Inline(event) => Made::Inline(event.clone()),
        Recipe::Looped(base) => Made::Looped(made(catalog, *base)?.into()),
        Recipe::Entry(base, shaping) => Made::Entry(made(catalog, *base)?.into(), shaping.clone()),
    };
    Some(match playable.source.as_ref().and_then(|source| catalog.pools.get(source.name())) {
        Some(pool) => Made::Pooled(made.into(), pool.like.clone(), pool.size),
        None => made,
    })
}

impl Stage {
    fn parameter_name(&self, id: foley_core::ParameterId) -> String {
        self.catalog
            .project
            .settings
            .parameters
            .get(usize::from(id.0))
            .map(|it| it.name.clone())
            .unwrap_or_default()
    }

    /// `None` for what its sender describes: anything to do with buses.
    pub(crate) fn step_for(&self, action: &Action) -> Option<Step> {
        Some(match *action {
            Action::Instance(id, change) => Step::Change(
                self.serial_of(id)?,
                Changed::of(change, |id| self.parameter_name(id))?,
            ),
            Action::Listener(index, listener) => {
                Step::Listen(index, listener.map(|it| it.axes().into()))
            }
            Action::Parameter(id, value) => Step::SetParameter(self.parameter_name(id), value),
            Action::Mixer(_) | Action::StopBus(..) => return None,
        })
    }

    /// `forgets` is whether its containers start with no memory.
    pub(crate) fn describe_start(&mut self, playable: PlayableId, start: &Start, forgets: bool) {
        let own = start.graph.parameters.iter().zip(start.parameters);
        let mut launched = Launched {
            playable: playable.0,
            seed: format!("{:x}", start.seed.0),
            volume: start.volume.0,
            pitch: start.pitch.0,
            bus: self.mixer.bus_name(start.bus).unwrap_or_default().to_owned(),
            memory: None,
            sync: start
                .sync
                .and_then(|(leader, grid)| Some((self.serial_of(leader)?, grid == Grid::Bar))),
            position: start.position.map(|it| it.0),
            direction: start.direction.map(|it| it.0),
            occlusion: start.occlusion,
            since: start.since.map(|it| it.0),
            fade_in: start.fade_in.0,
            offset: start.offset.0,
            ignore_pause: start.ignore_pause,
            parameters: own
                .filter_map(|((id, _), value)| Some((self.parameter_name(*id), value?)))
                .collect(),
            retrigger: start.retrigger.map(|key| format!("{key:x}")),
        };
        let Some(recorder) = &mut self.link.recorder else { return };
        if let Some(chooser) = start.chooser.as_ref().filter(|_| !forgets) {
            let next = recorder.memories.len() as u64;
            let known = recorder.memories.entry(Arc::as_ptr(chooser).addr());
            launched.memory = Some(known.or_insert_with(|| (Arc::downgrade(chooser), next)).1);
        }
        let earlier = recorder.defined.insert(playable, Arc::downgrade(&start.graph));
        if earlier.is_none_or(|earlier| earlier.as_ptr() != Arc::as_ptr(&start.graph))
            && let Some(made) = made(&self.catalog, playable)
        {
            recorder.remark(Step::Define(playable.0, made.into(), Default::default()));
            recorder
                .waiting
                .back_mut()
                .into_iter()
                .for_each(|entry| entry.graph = Some(start.graph.clone()));
        }
        recorder.described = Some(Step::Launch(launched.into()));
    }
}

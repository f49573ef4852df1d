//! Writing a recording's lines: on a thread of its own, or where there are no threads, at once.

use std::{
    fs::File,
    io::{self, Write},
    path::{Component, Path, PathBuf},
    sync::mpsc::{self, Sender},
    thread::JoinHandle,
};

use foley_assets::{Project, internal::ProjectExt};
use foley_core::limits;
use foley_json::internal::Form;
use sync_wrapper::SyncWrapper;

use super::{CLOSING, Header, OPENING, Step, TIMELINE, fingerprint, log::Entry};

/// Where a recording goes.
pub(crate) enum Destination {
    File(PathBuf),
    Writer(SyncWrapper<Box<dyn Write + Send>>),
}

impl Destination {
    /// Its name in messages.
    pub fn label(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Writer(_) => "the recording".to_owned(),
        }
    }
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

pub(super) struct Lines {
    out: Box<dyn Write + Send>,
    written: u64,
}

impl Lines {
    fn write(&mut self, batch: Vec<Entry>) -> io::Result<()> {
        let mut text = Vec::new();
        for Entry { mut line, graph, .. } in batch {
            if let (Step::Define(.., sounds), Some(graph)) = (&mut line.step, graph) {
                *sounds = fingerprint::of_sounds(&graph);
            }
            serde_json::to_writer(&mut text, &line)?;
            if line.step == Step::Running(false) {
                writeln!(text, "\n{CLOSING}")?;
                self.out.write_all(&text)?;
                return self.out.flush();
            }
            text.extend(b",\n");
        }
        self.written += text.len() as u64;
        if self.written > limits::RECORDING_BYTES - 1024 {
            let limit = limits::RECORDING_BYTES >> 20;
            return Err(io::Error::other(format!("it has reached the limit of {limit} MiB")));
        }
        self.out.write_all(&text)
    }
}

pub(super) enum Writer {
    Thread(Sender<Vec<Entry>>, JoinHandle<io::Result<()>>),
    Direct(SyncWrapper<Lines>),
    Stopped,
}

impl Writer {
    /// Writes the first line.
    pub fn open(destination: Destination, project: &Project, header: &Header) -> io::Result<Self> {
        let (mut out, way): (Box<dyn Write + Send>, _) = match destination {
            Destination::Writer(writer) => (writer.into_inner(), None),
            Destination::File(path) => {
                path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
                let file = File::create(&path)?;
                let folder = project.folder().or(project.bank_folder());
                (Box::new(file), folder.and_then(|folder| way_to(folder, &path)))
            }
        };
        let first = format!("{OPENING}{},\"project\":{}{TIMELINE}\n", header.write(), way.write());
        out.write_all(first.as_bytes())?;
        let mut lines = Lines { out, written: first.len() as u64 };
        if cfg!(target_family = "wasm") {
            return Ok(Self::Direct(lines.into()));
        }
        let (batches, inbox) = mpsc::channel();
        let thread = std::thread::Builder::new()
            .name("foley-record".to_owned())
            .spawn(move || inbox.into_iter().try_for_each(|batch| lines.write(batch)))?;
        Ok(Self::Thread(batches, thread))
    }

    /// After the last batch, or an error, it writes no more. An error may be that of an earlier batch.
    pub fn write(&mut self, batch: Vec<Entry>, is_last: bool) -> io::Result<()> {
        let (outcome, is_over) = match self {
            Self::Stopped => return Ok(()),
            Self::Direct(lines) => (lines.get_mut().write(batch), is_last),
            Self::Thread(batches, thread) => {
                if !batch.is_empty() {
                    let _ = batches.send(batch);
                }
                (Ok(()), is_last || thread.is_finished())
            }
        };
        if (is_over || outcome.is_err())
            && let Self::Thread(batches, thread) = std::mem::replace(self, Self::Stopped)
        {
            drop(batches);
            return thread.join().unwrap_or(Ok(()));
        }
        outcome
    }
}

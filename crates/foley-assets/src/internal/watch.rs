//! Watching a project's folder for saves.
//!
//! It polls, which also works on network drives and in containers, where change events do not arrive.

use std::{
    cell::LazyCell,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::{
        mpsc,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant, SystemTime},
};

use foley_core::{Problem, definition::Settings};

use super::{Edits, read_json};
use crate::{
    Project,
    folder::project_files,
    heads::{HeadSource, is_head},
    lines::{TableSource, is_table},
    project::SETTINGS_FILE,
    sounds::path_of,
};

const REST: Duration = Duration::from_millis(80);
/// A file is read once it has stayed the same for this long.
const SETTLING: Duration = Duration::from_millis(40);

type Stamp = (u64, Option<SystemTime>);

/// A thread that reads whatever is saved in a project's folder. It ends when this is dropped.
pub struct Watcher {
    edits: Receiver<Edits>,
    _alive: Sender<()>,
}

impl Watcher {
    /// Watches the folder that `project` was opened from.
    pub fn new(project: &Project) -> io::Result<Self> {
        let folder = project
            .folder()
            .ok_or_else(|| io::Error::other("the project is not a folder"))?
            .to_owned();

        let mut watch = Watch {
            seen: scan(&folder),
            settings: project.saved_settings.as_ref().unwrap_or(&project.settings).clone(),
            policy: super::Policy::of(&project.settings),
            folder,
        };
        let ((sender, edits), (alive, lifeline)) = (mpsc::channel(), mpsc::channel());
        std::thread::Builder::new().name("foley-watch".to_owned()).spawn(move || {
            let mut rest = REST;
            while lifeline.recv_timeout(rest) == Err(RecvTimeoutError::Timeout) {
                let started = Instant::now();
                let now = scan(&watch.folder);
                rest = REST.max(2 * started.elapsed());
                if let Some(edits) = watch.read_changes(now) {
                    let _ = sender.send(edits);
                }
            }
        })?;
        Ok(Self { edits, _alive: alive })
    }

    /// The oldest edits that have not been taken. It never waits.
    pub fn take(&mut self) -> Option<Edits> {
        self.edits.try_recv().ok()
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|it| (it.len(), it.modified().ok()))
}

fn scan(folder: &Path) -> BTreeMap<String, (PathBuf, Stamp)> {
    project_files(folder)
        .chain([(SETTINGS_FILE.to_owned(), folder.join(SETTINGS_FILE))])
        .filter_map(|(file, path)| stamp(&path).map(|stamp| (file, (path, stamp))))
        .collect()
}

struct Watch {
    folder: PathBuf,
    seen: BTreeMap<String, (PathBuf, Stamp)>,
    settings: Settings,
    policy: super::Policy,
}

impl Watch {
    fn read_changes(&mut self, now: BTreeMap<String, (PathBuf, Stamp)>) -> Option<Edits> {
        if now == self.seen {
            return None;
        }
        std::thread::sleep(SETTLING);
        let mut edits = Edits::default();
        // Some editors save by removing a file and then putting another in its place, so the folder is listed again.
        // Asking whether the file exists would not do: on Windows, one that was renamed to other letter case still does.
        let later = LazyCell::new(|| scan(&self.folder));
        let gone = self
            .seen
            .extract_if(.., |file, _| !now.contains_key(file) && !later.contains_key(file));
        edits.removed = gone.map(|(file, _)| file).collect();
        edits.touched.clone_from(&edits.removed);
        for (file, found) in now {
            if self.seen.get(&file) != Some(&found) && stamp(&found.0) == Some(found.1) {
                self.read(&file, &found.0, &mut edits);
                edits.touched.push(file.clone());
                self.seen.insert(file, found);
            }
        }
        Some(edits)
    }

    fn read(&mut self, file: &str, path: &Path, edits: &mut Edits) {
        if file == SETTINGS_FILE {
            let read = edits.saved.read_settings(read_json(path));
            let changed = read.filter(|settings| *settings != self.settings);
            edits.settings = changed
                .map(|now| Box::new((std::mem::replace(&mut self.settings, now.clone()), now)));
        } else if let Some(id) = path_of(file) {
            if let Err(cause) = edits.saved.sounds.add_saved(&id, path, &self.policy) {
                edits.saved.problems.push(Problem::error("", cause).in_file(file));
            }
        } else if is_table(file) {
            edits.saved.tables.add(file, TableSource::Path(path.to_owned()));
        } else if is_head(file) {
            edits.saved.heads.add(file, HeadSource::Path(path.to_owned()));
        } else {
            edits.saved.insert_definition(file, || read_json(path));
        }
    }
}

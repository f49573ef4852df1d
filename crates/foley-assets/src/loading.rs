//! Opening a project without holding up the game.

use std::{
    io,
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Weak},
    thread::JoinHandle,
};

use foley_core::{Problem, Problems};
use parking_lot::Mutex;

use crate::Project;

/// How far the decoding of sounds has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Sounds that are ready, or have failed.
    pub done: usize,
    /// Sounds in all. It is 0 until the definitions have been read.
    pub total: usize,
}

/// A project that another thread is opening. Dropping it abandons the work.
pub struct Loading {
    progress: Arc<Mutex<Progress>>,
    thread: JoinHandle<Result<Project, Problems>>,
}

impl Project {
    /// Does [`open`](Self::open) and [`preload`](Self::preload) on other threads, so that starting an
    /// engine on the result decodes nothing. Fails only if no thread can be started.
    pub fn open_in_background(folder: impl Into<PathBuf>) -> io::Result<Loading> {
        let (folder, progress) = (folder.into(), Arc::new(Mutex::new(Progress::default())));
        let watcher = Arc::downgrade(&progress);
        let thread =
            std::thread::Builder::new().name("foley-load".to_owned()).spawn(move || {
                let mut project = Self::open(folder)?;
                project.preload_with(|latest| publish(&watcher, latest));
                Ok(project)
            })?;
        Ok(Loading { progress, thread })
    }
}

fn publish(watcher: &Weak<Mutex<Progress>>, latest: Progress) -> ControlFlow<()> {
    let Some(progress) = watcher.upgrade() else { return ControlFlow::Break(()) };
    *progress.lock() = latest;
    ControlFlow::Continue(())
}

impl Loading {
    /// How far it has come. It never goes back.
    pub fn progress(&self) -> Progress {
        *self.progress.lock()
    }

    /// Whether [`finish`](Self::finish) would return at once.
    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the project.
    pub fn finish(self) -> Result<Project, Problems> {
        let Self { progress: _still_watched, thread } = self;
        thread.join().unwrap_or_else(|_| Err(Problem::error("", "loading stopped on a bug").into()))
    }
}

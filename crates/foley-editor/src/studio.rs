//! What all requests share.

use std::path::Path;

use foley::{Problems, Project, SoundStore};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::{
    game::Game,
    routes::plain::OpenTrace,
    sound::sessions::Sessions,
    workspace::{Version, Workspace, mirror::Checked},
};

/// Whoever holds the workspace takes no other lock.
pub(crate) struct Studio {
    workspace: Mutex<Workspace>,
    /// Told of each edit.
    pub edited: Condvar,
    pub mirror: Mutex<Option<(Project, Version)>>,
    pub checked: Mutex<Checked>,
    pub sessions: Sessions,
    pub game: Mutex<Game>,
    /// A copy of the sounds, so that listening to them all holds up nothing else.
    pub likeness: Mutex<Option<(Version, SoundStore)>>,
    pub trace: Mutex<Option<OpenTrace>>,
}

impl Studio {
    pub fn open(folder: &Path) -> Result<Self, Problems> {
        Ok(Self {
            workspace: Workspace::open(folder)?.into(),
            edited: Condvar::new(),
            mirror: Mutex::default(),
            checked: Mutex::default(),
            sessions: Sessions::default(),
            game: Mutex::default(),
            likeness: Mutex::default(),
            trace: Mutex::default(),
        })
    }

    /// The workspace, level with its folder.
    pub fn workspace(&self) -> MutexGuard<'_, Workspace> {
        let mut workspace = self.workspace.lock();
        workspace.catch_up();
        workspace
    }

    /// `None` while it is busy, for what is playing and cannot wait.
    pub fn idle_workspace(&self) -> Option<MutexGuard<'_, Workspace>> {
        self.workspace.try_lock()
    }
}

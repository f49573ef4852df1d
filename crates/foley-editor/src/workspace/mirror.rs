//! A copy of the project with all its sounds verified. Whole checks and replays use it, so that they hold up no edit.

use std::{collections::HashSet, ops::ControlFlow, time::Duration};

use foley::{Problem, Project, Severity};
use foley_assets::internal::ProjectExt;
use foley_script::internal::{check_verified, is_unused};

use super::{Changes, Version, take_in};
use crate::studio::Studio;

const CHECK_PERIOD: Duration = Duration::from_millis(100);

/// What the last check found, and the version that it was of.
#[derive(Default)]
pub(crate) struct Checked {
    pub version: Version,
    pub problems: Vec<Problem>,
}

/// Has a copy of the mirror take in `changes`. It keeps the budget that has it load sounds only as they are needed.
pub(crate) fn take_in_on_demand(project: &mut Project, changes: Changes) {
    let budget = project.settings.memory.budget_mib;
    take_in(project, changes.read());
    project.settings.memory.budget_mib = project.settings.memory.budget_mib.or(budget);
}

impl Studio {
    /// The whole project with its drafts, and the version of that. It loads each sound only when that is needed.
    pub fn whole_project(&self) -> (Project, Version) {
        let mut mirror = self.mirror.lock();
        let workspace = self.workspace();
        let version = workspace.version;
        let project = if let Some((mut project, seen)) = mirror.take() {
            let changes = workspace.changes(workspace.changed_since(seen));
            drop(workspace);
            take_in_on_demand(&mut project, changes);
            project
        } else {
            let mut project = workspace.project.clone();
            drop(workspace);
            project.verify_sounds(|_| ControlFlow::Continue(()));
            project
        };
        mirror.insert((project, version)).clone()
    }

    /// Checks the project whenever it has changed.
    pub fn keep_checking(&self) -> ! {
        loop {
            let checked = self.checked.lock().version;
            if self.workspace().version != checked {
                let (project, version) = self.whole_project();
                let mut problems = Vec::from_iter(self.workspace().faults().cloned());
                // A broken file's last good version is in the project, and what is wrong with that no longer counts.
                let errors = problems.iter().filter(|it| it.severity == Severity::Error);
                let broken = HashSet::<String>::from_iter(errors.map(|it| it.file.clone()));
                let found = check_verified(project, &[]).into_iter();
                problems.extend(found.filter(|it| !is_unused(it) && !broken.contains(&it.file)));
                let mut known = HashSet::new();
                problems.retain(|it| known.insert(it.clone()));
                problems.sort_by_key(|it| std::cmp::Reverse(it.severity));
                *self.checked.lock() = Checked { version, problems };
            }
            std::thread::sleep(CHECK_PERIOD);
        }
    }
}

//! Loading a bank: on a worker as far as can be, and then a little in each update.

use std::ops::ControlFlow;

use foley_assets::{
    Bank,
    internal::{BankPartsExt, PreparedBank},
};
use foley_core::{Problem, Problems};

use super::{Goal, LoadId, Outcome};
use crate::{Engine, Notice, command::ContentCommand, state::Core};

pub(crate) type OpenBank = Box<dyn FnOnce() -> Result<Bank, Problems> + Send>;

impl Core {
    pub(crate) fn start_loading_bank(&mut self, open: OpenBank) -> LoadId {
        let (load, policy) = (self.loader.next_id(), self.catalog.project.policy());
        let task = self.loader.tasks.entry(Goal::Bank(load)).or_default();
        (task.jobs, task.loads) = (1, vec![load]);
        let progress = std::sync::Arc::downgrade(&task.progress);
        self.loader.workers.add(Goal::Bank(load), false, move || {
            // If the engine has gone, so has the need for the rest.
            let watch = |latest| {
                let Some(progress) = progress.upgrade() else { return ControlFlow::Break(()) };
                *progress.lock() = latest;
                ControlFlow::Continue(())
            };
            Outcome::Bank(Box::new(open().map(|bank| PreparedBank::new(bank, policy, watch))))
        });
        load
    }

    pub(super) fn take_bank(&mut self, goal: Goal, bank: Result<PreparedBank, Problems>) {
        let jobs =
            bank.as_ref().map(|bank| self.catalog.project.jobs_for(bank)).unwrap_or_default();
        self.loader.add_jobs(goal, jobs, false).bank = Some(bank);
    }

    fn end_bank(&mut self, load: LoadId, problems: Problems) {
        self.loader.tasks.remove(&Goal::Bank(load));
        self.loader.notices.push(Notice::Loaded { load, problems });
    }
}

impl Engine {
    /// Takes one step with a bank that is ready. Returns whether there was one to take.
    pub(super) fn advance_bank(&mut self) -> bool {
        let core = &mut self.core;
        if core.catalog.adopt_some() {
            return true;
        } else if let Some((load, name)) = core.loader.adopting.take() {
            core.end_bank(load, Problems::default());
            self.tell(ContentCommand::Adopted(&name));
            return true;
        }
        let ready = core
            .loader
            .tasks
            .iter_mut()
            .find(|(goal, task)| task.jobs == 0 && matches!(goal, Goal::Bank(_)));
        let Some((&Goal::Bank(load), task)) = ready else { return false };
        let bank = task
            .bank
            .take()
            .unwrap_or_else(|| Err(Problem::error("", "loading stopped on a bug").into()));
        match bank.and_then(|bank| core.catalog.project.admit_bank(&bank).map(|()| bank)) {
            Ok(bank) => {
                core.loader.adopting = Some((load, bank.name().to_owned()));
                core.catalog.begin_adopting(bank);
            }
            Err(problems) => core.end_bank(load, problems),
        }
        true
    }
}

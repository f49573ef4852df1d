//! Decoding a project's sounds, with a bar on a terminal if that takes a while.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use foley::{Progress, Project};
use foley_assets::internal::ProjectExt;
use indicatif::{ProgressBar, ProgressStyle};

const UNSHOWN_FOR: Duration = Duration::from_millis(300);

pub(crate) fn preloaded(mut project: Project) -> Project {
    with_bar("loading", |watch| project.preload_with(watch));
    project
}

/// With every sound tried, and none kept.
pub(crate) fn verified(mut project: Project) -> Project {
    with_bar("checking", |watch| project.verify_sounds(watch));
    project
}

pub(crate) fn with_bar<T>(
    doing: &str,
    work: impl FnOnce(&mut (dyn FnMut(Progress) -> ControlFlow<()> + Send)) -> T,
) -> T {
    let style =
        ProgressStyle::with_template(&format!("{doing} {{wide_bar}} {{pos}}/{{len}} sounds"));
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let started = Instant::now();
    let outcome = work(&mut |progress| {
        if started.elapsed() > UNSHOWN_FOR {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    outcome
}

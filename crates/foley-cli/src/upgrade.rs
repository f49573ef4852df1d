//! `foley upgrade`.

use std::path::PathBuf;

use foley_author::internal::Upgrade;

use crate::messages::{Failure, answer, note};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder
    #[arg(default_value = ".")]
    project: PathBuf,
    /// Says what would sound different, and changes nothing
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn run(Arguments { project, dry_run }: &Arguments) -> Result<(), Failure> {
    let upgrade = Upgrade::plan(project)?;
    let (from, to) = (upgrade.from, upgrade.to);
    if from == to {
        note(format_args!("foley.json has the latest format, {to}"));
        return Ok(());
    }
    if !dry_run {
        upgrade.write()?;
    }
    let verb = if *dry_run { "would move" } else { "moved" };
    answer(format_args!(
        "{verb} foley.json from format {from} to {to}. What will sound different:"
    ));
    for difference in upgrade.differences() {
        answer(format_args!("- {}. {}.", difference.subject, difference.effect));
    }
    answer("Pack banks again. Golden renders and recordings that have any of this will differ.");
    Ok(())
}

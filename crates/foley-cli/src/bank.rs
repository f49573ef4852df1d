//! `foley bank`.

use std::path::PathBuf;

use foley::{Bank, Problems, Project, Severity, plan_banks};

use crate::{
    messages::{Failure, note, tell},
    output::OutputFile,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder
    #[arg(default_value = ".")]
    project: PathBuf,
    /// The folder to write to [default: the project's banks.path]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let project = Project::open(&arguments.project)?;
    if project.banks().next().is_some() {
        return Err(Failure::in_file(&arguments.project, "this is a folder of banks already"));
    }

    let found = foley::check(project.clone(), &[]).into_iter();
    let errors: Problems = found.filter(|it| it.severity == Severity::Error).collect();
    if errors.has_errors() {
        tell(&errors);
        return Err(Failure::in_file(&arguments.project, "it has errors, so no bank was written"));
    }
    let plans = plan_banks(&project).into_result()?;
    let folder = arguments
        .output
        .clone()
        .unwrap_or_else(|| arguments.project.join(project.settings.banks.path.replace('\\', "/")));
    std::fs::create_dir_all(&folder)
        .map_err(|error| Failure::in_file(&folder, format!("cannot be made: {error}")))?;

    // Every bank is written before any replaces an older one, so a failure leaves a matching set.
    let mut drafts = Vec::new();
    for plan in &plans {
        let path = folder.join(format!("{}.{}", plan.name(), Bank::EXTENSION));
        let mut file = OutputFile::create(&path, &[])?;
        // All are written out before any is put in place, so a full disk leaves the old set whole.
        let written = plan
            .write(&mut file)
            .and_then(|bytes| std::io::Write::flush(&mut file).map(|()| bytes));
        let bytes = written.map_err(|error| file.failure(error))?;
        drafts.push((
            file,
            format!("{}: {} files, {bytes} bytes", path.display(), plan.files().count()),
        ));
    }
    drafts.into_iter().try_for_each(|(file, summary)| file.finish().map(|()| note(summary)))
}

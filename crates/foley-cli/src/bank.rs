//! `foley bank`.

use std::{collections::HashSet, path::PathBuf};

use foley::{Bank, Problems, Project, Severity, plan_banks};
use foley_assets::internal::SoundStoreExt;
use foley_author::{convert_sounds, for_platform, internal::OutputFile};

use crate::{
    loading::{verified, with_bar},
    messages::{Failure, note, tell},
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder
    #[arg(default_value = ".")]
    project: PathBuf,
    /// The folder to write to [default: the project's banks.path]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Packs by the import rules for this platform too, into a folder of its name
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut project = Project::open(&arguments.project)?;
    if project.banks().next().is_some() {
        return Err(Failure::in_file(&arguments.project, "this is a folder of banks already"));
    }

    if let Some(platform) = &arguments.platform {
        for_platform(&mut project, platform).map_err(Problems::from)?;
    }
    let found = foley::check(verified(project.clone()), &[]).into_iter();
    let errors: Problems = found.filter(|it| it.severity == Severity::Error).collect();
    if errors.has_errors() {
        tell(&errors);
        return Err(Failure::in_file(&arguments.project, "it has errors, so no bank was written"));
    }
    with_bar("listening to", |watch| project.sounds.index_with(watch));
    let mut plans = plan_banks(&project).into_result()?;
    with_bar("converting", |watch| convert_sounds(&project, &mut plans, watch))?;
    let mut folder = arguments.project.join(project.settings.banks.path.replace('\\', "/"));
    folder.extend(&arguments.platform);
    let folder = arguments.output.clone().unwrap_or(folder);
    std::fs::create_dir_all(&folder)
        .map_err(|error| Failure::in_file(&folder, format!("cannot be made: {error}")))?;

    // Every bank is written before any replaces an older one, so a failure leaves a matching set.
    let mut drafts = Vec::new();
    for plan in &plans {
        let path = folder.join(format!("{}.{}", plan.name(), Bank::EXTENSION));
        let mut file = OutputFile::create(&path, &[])?;
        let bytes = plan.write(&mut file).map_err(|error| file.failure(error))?;
        drafts.push((
            file.stage()?,
            format!("{}: {} files, {bytes} bytes", path.display(), plan.files().count()),
        ));
    }
    drafts.into_iter().try_for_each(|(file, summary)| file.finish().map(|()| note(summary)))?;
    let packed: HashSet<_> = plans
        .iter()
        .flat_map(|plan| plan.files())
        .filter_map(|path| path.strip_prefix("sounds/"))
        .collect();
    let left_out = project.sounds.paths().filter(|path| !packed.contains(path)).count();
    if left_out > 0 {
        note(format!(
            "left out {left_out} of the sounds, which no definition uses; an import rule with \"packUnused\" keeps those that the game plays by name"
        ));
    }
    Ok(())
}

//! `foley analyze`.

mod limits;
mod measure;
mod picture;
mod report;

use std::{io::Write, path::PathBuf};

use foley::{Problem, Problems};
use foley_author::internal::OutputFile;
use foley_script::internal::Analysis;

use crate::{
    flags::Flags,
    input::Input,
    messages::{Failure, answer, label},
};

#[derive(clap::Args)]
#[command(mut_arg("input", |input| input.help("A sound file, a pack, an event, a script or a project folder")))]
pub(crate) struct Arguments {
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Also draws it, as an SVG file
    #[arg(long, value_name = "OUT.svg")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    limits: limits::Limits,
    #[command(flatten)]
    flags: Flags,
}

/// One thing that was measured.
struct Item {
    name: String,
    analysis: Analysis,
}

/// All that was, what could not be, and the picture's file.
struct Measured {
    items: Vec<Item>,
    problems: Problems,
    picture: Option<OutputFile>,
}

pub(crate) fn run(Arguments { json, picture, limits, flags }: &Arguments) -> Result<(), Failure> {
    let is_project = flags.input.is_dir();
    let picture = picture.as_deref();
    let Measured { items, mut problems, picture } = if is_project {
        measure::project(flags, picture)?
    } else if let Input::Sound(file) = Input::open(&flags.input)?
        && flags.is_plain()
    {
        let analysis = measure::file(&label(&flags.input), &file, true)
            .map_err(|cause| Failure::in_file(&flags.input, cause))?;
        let picture = picture
            .map(|path| OutputFile::create(path, std::slice::from_ref(&flags.input)))
            .transpose()?;
        let warnings = file
            .info()
            .warnings
            .iter()
            .map(|cause| Problem::warning("", cause).in_file(&label(&flags.input)));
        Measured {
            items: vec![Item { name: label(&flags.input), analysis }],
            problems: warnings.collect(),
            picture,
        }
    } else {
        measure::render(flags, picture)?
    };

    let breaches: Vec<_> = items.iter().map(|item| limits.breaches(&item.analysis)).collect();
    if *json {
        answer(report::json(&items, &breaches, is_project));
    } else {
        answer(report::table(&items));
    }
    if let Some(mut file) = picture {
        let svg = match &items[..] {
            [item] if !is_project => picture::over_time(item),
            _ => picture::side_by_side(&items),
        };
        file.write_all(svg.as_bytes()).map_err(|error| file.failure(error))?;
        file.finish()?;
    }
    for (item, causes) in items.iter().zip(breaches) {
        problems
            .extend(causes.into_iter().map(|cause| Problem::error("", cause).in_file(&item.name)));
    }
    if problems.has_errors() {
        return Err(problems.into());
    }
    crate::messages::tell(&problems);
    Ok(())
}

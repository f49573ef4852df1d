//! `foley convert`.

use std::{io::Write, path::PathBuf};

use foley::{legacy, read_json};
use foley_author::internal::OutputFile;

use crate::messages::{Failure, answer, label, tell};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A JSON file that holds SoundEmitter, SoundTrack or SoundController components
    scene: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT.json")]
    output: Option<PathBuf>,
    /// Fails, and writes nothing, if anything cannot be carried over
    #[arg(long)]
    strict: bool,
}

pub(crate) fn run(Arguments { scene, output, strict }: &Arguments) -> Result<(), Failure> {
    let converted = read_json(scene).and_then(|tree| legacy::convert(&tree));
    let problems = converted.problems.in_file(&label(scene));
    let Some(tree) = converted.value.filter(|_| !strict || problems.is_empty()) else {
        return Err(problems.into());
    };
    tell(&problems);
    let Some(path) = output else {
        answer(format_args!("{tree:#}"));
        return Ok(());
    };
    let mut file = OutputFile::create(path, std::slice::from_ref(scene))?;
    writeln!(file, "{tree:#}").map_err(|error| file.failure(error))?;
    Ok(file.finish()?)
}

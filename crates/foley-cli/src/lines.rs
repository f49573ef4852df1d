//! `foley lines`.

use std::{io::Write, path::PathBuf};

use foley::{Problem, Problems, Project};
use foley_author::internal::{Coverage, LineSurvey, OutputFile};
use foley_core::internal::{fold_language, is_language_tag};
use serde_json::json;

use crate::{
    input::own_files,
    messages::{Failure, answer, note, printable, tell},
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder
    #[arg(default_value = ".")]
    project: PathBuf,
    /// Only this language, which the project need not have yet
    #[arg(long, value_name = "TAG", value_parser = language)]
    language: Option<String>,
    /// Writes a recording script as CSV, for that language or else the project's own
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Leaves what has been recorded out of the script
    #[arg(long, requires = "export")]
    missing: bool,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Fails if anything is missing or stray
    #[arg(long)]
    strict: bool,
}

pub(crate) fn language(text: &str) -> Result<String, &'static str> {
    is_language_tag(text).then(|| text.to_owned()).ok_or("expected a tag such as de or pt-BR")
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let project = Project::open(&arguments.project)?;
    if project.folder().is_none() {
        return Err(Failure::in_file(
            &arguments.project,
            "this is a folder of banks; give its project",
        ));
    }
    let mut survey = LineSurvey::new(project);
    let is_ours =
        |it: &&Problem| it.file.starts_with("lines/") || it.file.starts_with("languages/");
    let problems = Problems::from_iter(survey.project().problems.iter().filter(is_ours).cloned());
    tell(&problems);

    let known = survey.project().languages();
    let spelt = |tag: &String| {
        known.iter().find(|it| fold_language(it) == fold_language(tag)).unwrap_or(tag).clone()
    };
    let languages =
        arguments.language.as_ref().map_or_else(|| known.clone(), |tag| vec![spelt(tag)]);
    if let Some(path) = arguments.export.as_ref().filter(|_| !problems.has_errors()) {
        let mut file = OutputFile::create(path, &own_files(&arguments.project))?;
        let script = survey.script(&languages[0], arguments.missing);
        script.and_then(|bytes| file.write_all(&bytes)).map_err(|error| file.failure(error))?;
        file.finish()?;
        note(printable(&format!("wrote {}", path.display())));
    }
    let coverages = Vec::from_iter(languages.iter().map(|tag| survey.coverage(tag)));
    let count = survey.project().lines().iter().len();
    if arguments.json {
        answer(
            json!({ "lines": count, "languages": Vec::from_iter(coverages.iter().map(to_json)) }),
        );
    } else {
        coverages.iter().for_each(|coverage| print(coverage, count));
    }
    let lacks =
        |it: &Coverage| it.missing_text.len() + it.missing_sounds.len() + it.stray.len() > 0;
    let fails = problems.has_errors() || (arguments.strict && coverages.iter().any(lacks));
    if fails { Err(Problems::default().into()) } else { Ok(()) }
}

fn to_json(coverage: &Coverage) -> serde_json::Value {
    let lengths = coverage
        .lengths
        .iter()
        .map(|(file, own, base)| json!({ "file": file, "seconds": own.0, "baseSeconds": base.0 }));
    json!({
        "language": coverage.language, "missingText": coverage.missing_text,
        "missingSounds": coverage.missing_sounds, "stray": coverage.stray,
        "lengths": Vec::from_iter(lengths),
    })
}

fn print(coverage: &Coverage, count: usize) {
    let Coverage { language, missing_text, missing_sounds, stray, lengths } = coverage;
    answer(printable(&format!(
        "{language}: text for {} of {count} lines; files: {} missing, {} stray",
        count.saturating_sub(missing_text.len()),
        missing_sounds.len(),
        stray.len()
    )));
    let lengths = lengths.iter().map(|(file, own, base)| {
        format!("{file} lasts {:.2} s, and the original {:.2} s", own.0, base.0)
    });
    let lists = [
        ("no text", missing_text),
        ("missing", missing_sounds),
        ("stray", stray),
        ("length", &lengths.collect()),
    ];
    for (label, items) in lists {
        items.iter().for_each(|item| answer(format_args!("  {label:8} {}", printable(item))));
    }
}

//! `foley explain`.

use std::path::PathBuf;

use foley::{Fallback, Problem, Problems, Project, Request};
use serde_json::json;

use crate::messages::{Failure, answer};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// The profile's name
    #[arg(long)]
    profile: String,
    /// The request's event id
    #[arg(long, value_name = "ID")]
    event: String,
    /// The tags that are set, with commas between
    #[arg(long, value_delimiter = ',', value_name = "TAGS")]
    state: Vec<String>,
    /// The request's surface
    #[arg(long)]
    surface: Option<String>,
    /// Tries no broader id
    #[arg(long)]
    no_fallback: bool,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let project = Project::open(&arguments.project)?;
    let tags = project.settings.all_tags();
    let names = arguments.state.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
    let state = tags
        .state(names)
        .map_err(|error| Problems::from(Problem::error("--state", error.to_string())))?;
    let fallback = if arguments.no_fallback { Fallback::Exact } else { Fallback::Broaden };
    let mut request = Request::new(&arguments.event).fallback(fallback);
    (request.state, request.surface) = (Some(state), arguments.surface.as_ref().map(Into::into));
    let considered = foley::explain(&project, &arguments.profile, &request)?;
    let winner = considered.iter().find(|it| it.verdict == foley::Verdict::Won);
    if arguments.json {
        answer(json!({ "winner": winner, "considered": considered }));
        return Ok(());
    }
    for it in &considered {
        let outcome = if Some(it) == winner { "won " } else { "lost" };
        let labelled = |label, text: &str| {
            if text.is_empty() { String::new() } else { format!(" {label} {text}") }
        };
        let (file, when, on) = (
            project.profiles.file(&it.profile),
            labelled("when", &it.when.join(", ")),
            labelled("on", &it.surface),
        );
        answer(printable(&format!(
            "{outcome}  {file}: entries[{}]: {}{when}{on}: {}",
            it.entry, it.event, it.reason
        )));
    }
    answer(printable(&match winner {
        Some(winner) => {
            let sources =
                winner.variants.iter().map(|(it, _)| format!("{} {}", it.kind(), it.name()));
            format!("plays one of: {}", sources.collect::<Vec<_>>().join(", "))
        }
        None => format!("no entry matches {:?}, so nothing plays", arguments.event),
    }));
    Ok(())
}

/// Names come from files, and must not drive the terminal.
fn printable(line: &str) -> String {
    Problem::error("", line).to_string()
}

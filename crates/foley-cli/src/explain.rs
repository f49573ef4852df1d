//! `foley explain`.

use std::path::PathBuf;

use foley::{Fallback, Problem, Problems, Project, Request};
use serde_json::json;

use crate::messages::{Failure, answer, printable};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// The profile's name
    #[arg(long, required_unless_present_any = ["from", "to"])]
    profile: Option<String>,
    /// The request's event id; or with --from and --to, the name of an event that has music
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
    /// The label or number that the music's parameter changes from
    #[arg(long, value_name = "VALUE", requires = "to", allow_hyphen_values = true, conflicts_with_all = ["profile", "state", "surface", "no_fallback"])]
    from: Option<String>,
    /// The one that it changes to
    #[arg(long, value_name = "VALUE", requires = "from", allow_hyphen_values = true)]
    to: Option<String>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let project = Project::open(&arguments.project)?;
    match arguments.from.as_deref().zip(arguments.to.as_deref()) {
        Some((from, to)) => explain_transition(project, arguments, from, to),
        None => explain_request(&project, arguments),
    }
}

fn explain_transition(
    project: Project,
    arguments: &Arguments,
    from: &str,
    to: &str,
) -> Result<(), Failure> {
    let considered = foley::explain_transition(project, &arguments.event, from, to)?;
    let winner = considered.iter().find(|it| it.won);
    if arguments.json {
        answer(json!({ "winner": winner, "considered": considered }));
        return Ok(());
    }
    for it in &considered {
        let name =
            it.rule.map_or("the default".to_owned(), |index| format!("transitions[{index}]"));
        answer(printable(&format!(
            "{}  {name}: {}",
            if it.won { "won " } else { "lost" },
            it.reason
        )));
    }
    winner.into_iter().for_each(|winner| answer(printable(&format!("the music {}", winner.does))));
    Ok(())
}

fn explain_request(project: &Project, arguments: &Arguments) -> Result<(), Failure> {
    let tags = project.settings.all_tags();
    let names = arguments.state.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
    let state = tags
        .state(names)
        .map_err(|error| Problems::from(Problem::error("--state", error.to_string())))?;
    let fallback = if arguments.no_fallback { Fallback::Exact } else { Fallback::Broaden };
    let mut request = Request::new(&arguments.event).fallback(fallback);
    (request.state, request.surface) = (Some(state), arguments.surface.as_ref().map(Into::into));
    let considered =
        foley::explain(project, arguments.profile.as_deref().unwrap_or_default(), &request)?;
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

//! `foley explain`.

use std::path::PathBuf;

use foley::{Considered, Fallback, Name, Problem, Problems, Project, Row, State, Table, Verdict};
use serde_json::{Value, json};

use crate::messages::{Failure, answer, tell};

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
    let table = Table::flatten(&arguments.profile, &tags, |name| project.profiles.get(name));
    let Some(table) = table.value else {
        let unread =
            project.problems.iter().filter(|problem| problem.file.starts_with("profiles/"));
        tell(&unread.cloned().collect::<Vec<_>>());
        return Err(table.problems.in_file(&project.profiles.file(&arguments.profile)).into());
    };

    let fallback = if arguments.no_fallback { Fallback::Exact } else { Fallback::Broaden };
    let surface = arguments.surface.as_ref().map(Name::from);
    let considered = table.explain(Name::from(&arguments.event), state, surface, fallback);
    let winner =
        considered.iter().find(|entry| entry.verdict == Verdict::Won).map(|entry| entry.row);
    let place =
        |row: &Row| format!("{}: entries[{}]", project.profiles.file(&row.profile), row.index);
    let judge = |Considered { row, verdict, .. }: &Considered<'_>| {
        let unset = |name: &&str| !state.contains(tags.get(name).map_or(State::EMPTY, State::from));
        let best = winner.map_or(0, Row::specificity);
        match verdict {
            Verdict::Won => ("won", format!("the most specific match, at {best}")),
            Verdict::TagsNotSet => (
                "tagsNotSet",
                format!(
                    "the state lacks {}",
                    tags.names(row.tags).filter(unset).collect::<Vec<_>>().join(", ")
                ),
            ),
            Verdict::OtherSurface => {
                ("otherSurface", format!("it is for the surface {:?}", row.entry.surface))
            }
            Verdict::LessSpecific => (
                "lessSpecific",
                format!("its specificity is {}, under the winner's {best}", row.specificity()),
            ),
            Verdict::LostTie => {
                ("lostTie", format!("it ties at specificity {best}, and the winner comes first"))
            }
            Verdict::Placeholder => ("placeholder", "it has no sound yet".to_owned()),
            Verdict::BroaderId => ("broaderId", "a narrower id has a match".to_owned()),
            Verdict::FallbackOff => {
                ("fallbackOff", "its id is broader, and fallback is off".to_owned())
            }
            Verdict::Hidden(by) => (
                "hidden",
                format!("{} has the same id, tags and surface", place(&table.rows()[*by])),
            ),
            _ => ("lost", String::new()),
        }
    };

    if arguments.json {
        let entry = |entry: &Considered<'_>| describe(entry.row, judge(entry));
        let won = considered.iter().find(|entry| entry.verdict == Verdict::Won);
        answer(
            json!({ "winner": won.map(entry), "considered": considered.iter().map(entry).collect::<Vec<_>>() }),
        );
        return Ok(());
    }
    for entry in &considered {
        let (row, outcome) =
            (entry.row, if entry.verdict == Verdict::Won { "won " } else { "lost" });
        let when = if row.entry.when.is_empty() {
            String::new()
        } else {
            format!(" when {}", row.entry.when.join(", "))
        };
        let on = if row.entry.surface.is_empty() {
            String::new()
        } else {
            format!(" on {}", row.entry.surface)
        };
        answer(printable(&format!(
            "{outcome}  {}: {}{when}{on}: {}",
            place(row),
            row.entry.event,
            judge(entry).1
        )));
    }
    answer(printable(&match winner {
        Some(row) => {
            let sources = row
                .entry
                .variants
                .iter()
                .map(|variant| format!("{} {}", variant.source.kind(), variant.source.name()));
            format!("plays one of: {}", sources.collect::<Vec<_>>().join(", "))
        }
        None => format!("no entry matches {:?}, so nothing plays", arguments.event),
    }));
    Ok(())
}

fn describe(row: &Row, (verdict, reason): (&str, String)) -> Value {
    let variants = row
        .entry
        .variants
        .iter()
        .map(|it| json!({ it.source.kind(): it.source.name(), "weight": it.weight }));
    json!({
        "profile": row.profile,
        "entry": row.index,
        "event": row.entry.event,
        "when": row.entry.when,
        "surface": row.entry.surface,
        "specificity": row.specificity(),
        "verdict": verdict,
        "reason": reason,
        "variants": variants.collect::<Vec<_>>(),
    })
}

/// Names come from files, and must not drive the terminal.
fn printable(line: &str) -> String {
    Problem::error("", line).to_string()
}

//! Why each transition rule wins or loses a change in music.

use foley_assets::Project;
use foley_core::{
    Problem, Problems,
    definition::{MusicSync, ParameterValue, PieceStart, Settings},
    internal::graph::{Graph, RulePlan, Score},
};
use foley_engine::internal::Catalog;
use foley_json::internal::did_you_mean;
use serde::Serialize;

/// One transition rule, and what became of it. It serialises as `foley explain --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleJudgement {
    /// Its index in the music's `transitions`; `None` for what is done when no rule fits.
    pub rule: Option<usize>,
    /// Whether the change takes it.
    pub won: bool,
    /// Why, in a few words.
    pub reason: String,
    /// What it does, in a few words.
    pub does: String,
}

/// Each rule of an event's music, judged for a change of its parameter between two labels or numbers. One has won.
pub fn explain_transition(
    project: Project,
    event: &str,
    from: &str,
    to: &str,
) -> Result<Vec<RuleJudgement>, Problems> {
    let mut catalog = Catalog::new(project, &[]);
    let id = catalog.load(event).map_err(|(_, causes)| {
        // The faults of a file that could not be read are the project's.
        let file = catalog.project.events.file(event);
        let own: Problems = catalog.problems.iter().filter(|it| it.file == file).cloned().collect();
        if own.has_errors() { own } else { causes }
    })?;
    let graph = catalog.graph(id).map_err(|refusal| Problem::error("", refusal.to_string()))?;
    let settings = &catalog.project.settings;
    let change = |score| {
        Ok((score, piece_at(graph, score, settings, from)?, piece_at(graph, score, settings, to)?))
    };
    let changes: Vec<Result<_, String>> = graph.scores.iter().map(change).collect();
    let found = changes.iter().find(|change| change.is_ok()).or(changes.first()).cloned();
    let (score, old, new) = found
        .unwrap_or(Err(format!("{event:?} has no music clip")))
        .map_err(|cause| Problem::error("", cause))?;
    if old == new {
        return Err(Problem::error(
            "",
            format!("{from:?} and {to:?} play the same piece, so nothing changes"),
        )
        .into());
    }

    let winner = score.rule_for(old, new);
    let judge = |(index, rule): (usize, &RulePlan)| {
        let other = |piece: Option<usize>, own| {
            piece.filter(|it| *it != own).map(|it| &score.pieces[it].name)
        };
        let reason = match (other(rule.from, old), other(rule.to, new)) {
            (Some(name), _) => format!("it is for changes from {name:?}"),
            (_, Some(name)) => format!("it is for changes to {name:?}"),
            _ if !score.is_listed(index) => "no rule fits".to_owned(),
            _ if index == winner => format!(
                "it names {} pieces, and no rule that fits names more",
                NAMED[rule.specificity() as usize]
            ),
            _ if rule.specificity() < score.rules[winner].specificity() => {
                format!("transitions[{winner}] names more of the two pieces")
            }
            _ => format!("transitions[{winner}] names as many pieces, and comes first"),
        };
        RuleJudgement {
            rule: score.is_listed(index).then_some(index),
            won: index == winner,
            reason,
            does: describe(rule, score),
        }
    };
    Ok(score
        .rules
        .iter()
        .enumerate()
        .filter(|(index, _)| score.is_listed(*index) || *index == winner)
        .map(judge)
        .collect())
}

const NAMED: [&str; 3] = ["neither of the", "one of the", "both"];

fn piece_at(
    graph: &Graph,
    score: &Score,
    settings: &Settings,
    value: &str,
) -> Result<usize, String> {
    let name = &graph.switches
        [score.input.ok_or("the music follows no parameter, so it never changes")?.1];
    let parameter = settings.parameter(name).map(|(_, parameter)| parameter);
    let number = value.parse::<f32>().ok().filter(|number| number.is_finite());
    let by_label = parameter.and_then(|parameter| parameter.number(&value.into()).ok());
    let by_number =
        || parameter.map_or(number, |it| it.number(&ParameterValue::Number(number?)).ok());
    by_label.or_else(by_number).map(|number| score.piece_for(number)).ok_or_else(|| {
        let hint =
            did_you_mean(value, parameter.into_iter().flat_map(|parameter| &parameter.labels));
        format!("the parameter {name:?} has no label {value:?}{hint}")
    })
}

fn describe(rule: &RulePlan, score: &Score) -> String {
    let point = match &rule.sync {
        MusicSync::Now => "at once".to_owned(),
        MusicSync::Beat => "on the next beat".to_owned(),
        MusicSync::Bars(1) => "on the next bar".to_owned(),
        MusicSync::Bars(bars) => format!("on the next multiple of {bars} bars"),
        MusicSync::Cue(None) => "on the next cue".to_owned(),
        MusicSync::Cue(Some(name)) => format!("on the cue {name:?}"),
        _ => "at the segment's exit".to_owned(),
    };
    let start = match rule.start {
        PieceStart::Loop => "past its intro",
        PieceStart::Same => "on the same bar and beat",
        PieceStart::Resume => "where it was left",
        _ => "at its entry",
    };
    let steps = [
        Some(format!("leaves {point}")),
        rule.fade_out.map(|fade| format!("fades out over {} s", fade.time.0)),
        rule.via.map(|bridge| format!("plays a bridge of {:.3} s", score.segments[bridge].length)),
        Some(format!("starts the new piece {start}")),
        rule.fade_in.map(|fade| format!("fades it in over {} s", fade.time.0)),
    ];
    steps.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

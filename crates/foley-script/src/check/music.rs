//! Music that compiles, and is unlikely to be what was meant.

use foley_core::{
    Problems,
    definition::Settings,
    internal::graph::{Graph, Score},
};

/// Seconds. An export may be this much short of its exit, since it was cut to whole frames.
const ROUNDING: f64 = 0.002;

/// An included event's music is checked with its own file.
pub(super) fn of_graph(graph: &Graph, settings: &Settings) -> Problems {
    let mut problems = Problems::default();
    for score in graph.scores.iter().filter(|score| !score.is_included) {
        let parameter = score.input.and_then(|(_, name)| settings.parameter(&graph.switches[name]));
        let labels = parameter.map_or(&[][..], |(_, parameter)| &parameter.labels);
        let mut has_gaps = score.input.is_some() && labels.is_empty() && {
            let lowest = parameter.map_or(0.0, |(_, parameter)| parameter.min);
            score.pieces[score.piece_for(lowest)].case.is_none()
        };
        for (value, label) in labels.iter().enumerate() {
            if score.pieces[score.piece_for(value as f32)].case.is_none() {
                has_gaps = true;
                let cause = format!(
                    "the label {label:?} has no piece; if it is meant to be silent, give it one with no segments"
                );
                problems.warn(format!("{}.pieces", score.place), cause);
            }
        }
        check_segments(score, &mut problems);
        check_rules(score, score.pieces.len() - usize::from(!has_gaps), &mut problems);
    }
    problems
}

fn check_segments(score: &Score, problems: &mut Problems) {
    for segment in &score.segments {
        let (place, exit) =
            (format!("{}.{}", score.place, segment.place), segment.pickup + segment.length);
        if exit > segment.clip_length + ROUNDING {
            let cause = format!(
                "its exit, at {exit:.3} s, is past the end of its sound, at {:.3} s",
                segment.clip_length
            );
            problems.warn(format!("{place}.bars"), cause);
        }
        if segment.pickup > segment.length {
            let cause = format!(
                "its pickup of {:.3} s is longer than the {:.3} s from its entry to its exit",
                segment.pickup, segment.length
            );
            problems.warn(format!("{place}.entry"), cause);
        }
    }
}

/// The first `pieces` are those that can play.
fn check_rules(score: &Score, pieces: usize, problems: &mut Problems) {
    let changes = (0..pieces).flat_map(|from| (0..pieces).map(move |to| (from, to)));
    let changes: Vec<_> = changes
        .filter(|(from, to)| from != to)
        .map(|(from, to)| (from, to, score.rule_for(from, to)))
        .collect();
    let winners: std::collections::BTreeSet<_> = changes.iter().map(|(.., rule)| *rule).collect();
    for (index, rule) in score.rules.iter().enumerate() {
        if !score.is_listed(index) || winners.contains(&index) {
            continue;
        }
        let cause = match changes.iter().find(|(from, to, _)| rule.fits(*from, *to)) {
            Some((.., winner)) => format!(
                "this rule can never win: others, such as transitions[{winner}], take every change that it fits"
            ),
            None => {
                "this rule can never win: it fits no change from one piece to another".to_owned()
            }
        };
        problems.warn(format!("{}.transitions[{index}]", score.place), cause);
    }
}

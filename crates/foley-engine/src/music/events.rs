//! The notices and trace lines of music.

use foley_core::{
    Frame, InstanceId,
    internal::graph::{Graph, Score},
};
use foley_voice::internal::MusicEvent;
use serde_json::json;

use super::piece_name;
use crate::{Notice, trace::Line};

/// Describes `event` in `line`, and returns its notice if it has one.
pub(crate) fn tell_of_music(
    (instance, frame): (InstanceId, Frame),
    (graph, score): (&Graph, &Score),
    event: MusicEvent,
    line: &mut Line,
) -> Option<Notice> {
    let name_of = |piece: usize| piece_name(score, piece).map(|name| &**name);
    let mut stinger = |name: usize, dropped: Option<&str>| {
        line.describe("sting", || json!({ "name": *graph.stingers[name], "dropped": dropped }));
    };
    match event {
        MusicEvent::Stinger(name) => stinger(name, None),
        MusicEvent::StingerTooSoon(name) => stinger(name, Some("gap")),
        MusicEvent::StingerUnfit(name) => stinger(name, Some("piece")),
        MusicEvent::Segment(index) => {
            line.describe("segment", || json!({ "segment": score.segments[index].place }))
        }
        MusicEvent::Stem(index, is_on) => {
            line.describe("stem", || json!({ "name": score.stems[index].name, "on": is_on }))
        }
        MusicEvent::Transition { from, to, rule } => line.describe("transition", || {
            let rule = Some(rule).filter(|rule| score.is_listed((*rule).into()));
            json!({ "from": name_of(from.into()), "to": name_of(to.into()), "rule": rule })
        }),
        MusicEvent::Piece(piece) => {
            line.describe("piece", || json!({ "piece": name_of(piece) }));
            return Some(Notice::Piece {
                instance,
                frame,
                piece: piece_name(score, piece).cloned(),
            });
        }
        MusicEvent::Beat(bar, beat) => {
            line.describe("beat", || json!({ "bar": bar, "beat": beat }));
            return Some(Notice::Beat { instance, frame, bar: bar.into(), beat });
        }
        MusicEvent::Cue(index) => {
            let name = graph.marker_names[index].clone();
            line.describe("marker", || json!({ "name": *name }));
            return Some(Notice::Marker { instance, frame, name });
        }
    }
    None
}

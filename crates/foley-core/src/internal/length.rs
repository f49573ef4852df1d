//! How long a graph can last, before anything is drawn.

use super::graph::{Graph, Node, NodeKind, Score, Series};
use crate::{
    Seconds,
    definition::{Span, WaitFrom},
};

/// The least and the greatest seconds.
type Bounds = [f64; 2];

fn each(a: Bounds, b: Bounds, combine: fn(f64, f64) -> f64) -> Bounds {
    [combine(a[0], b[0]), combine(a[1], b[1])]
}

fn sum(a: Bounds, b: Bounds) -> Bounds {
    each(a, b, |a, b| a + b)
}

fn of_span(span: Span<Seconds>) -> Bounds {
    [span.min.0, span.max.0]
}

impl Graph {
    /// The least and the greatest time that its clips take at pitch 1. Infinite is until it is stopped.
    pub fn length(&self) -> Span<Seconds> {
        let mut lengths = Vec::with_capacity(self.nodes.len());
        self.measure_new_nodes(&mut lengths);
        let [min, max] = lengths.pop().unwrap_or_default().map(Seconds);
        Span { min, max }
    }

    /// Adds the least and the greatest seconds of each node that `lengths` does not have yet.
    pub fn measure_new_nodes(&self, lengths: &mut Vec<[f64; 2]>) {
        for node in &self.nodes[lengths.len()..] {
            let [slowest, fastest] = node.pitch_bounds();
            let [mut least, most] = own_length(node, &self.scores, lengths);
            if node
                .extras
                .as_ref()
                .and_then(|it| it.chance.as_ref())
                .is_some_and(|it| it.bounds().min < 1.0)
            {
                least = 0.0;
            }
            lengths.push(sum(of_span(node.delay), [least / fastest, most / slowest]));
        }
    }
}

/// `lengths` has those of all earlier nodes, which include its children.
fn own_length(node: &Node, scores: &[Score], lengths: &[Bounds]) -> Bounds {
    let together = |all, child: usize| each(all, lengths[child], f64::max);
    let either = |a: Bounds, b: Bounds| [a[0].min(b[0]), a[1].max(b[1])];
    let any = |all, child: usize| either(all, lengths[child]);
    match &node.kind {
        NodeKind::Sound(leaf) if leaf.loop_start.is_some() => [f64::INFINITY; 2],
        NodeKind::Sound(leaf) => [leaf.offset.max, leaf.offset.min].map(|offset| {
            leaf.sound.rate().seconds(leaf.frames.end.saturating_sub(leaf.frames.start + offset)).0
        }),
        NodeKind::Silence(length) => of_span(*length),
        NodeKind::Layers(children) => children.iter().copied().fold([0.0; 2], together),
        NodeKind::Blend(_, _, children) => {
            children.iter().map(|(_, child)| *child).fold([0.0; 2], together)
        }
        NodeKind::Choice(_, children) => children.iter().copied().fold([f64::INFINITY, 0.0], any),
        NodeKind::Switch(selector) => {
            selector.branches.iter().map(|it| it.child).fold([f64::INFINITY, 0.0], any)
        }
        NodeKind::Series(series) => series_length(series, lengths),
        NodeKind::Music(_) if node.endless => [f64::INFINITY; 2],
        NodeKind::Music(score) => {
            let score = &scores[*score];
            let listed = score.pieces.iter().filter(|piece| piece.case.is_some());
            listed.map(|piece| score.piece_length(piece)).fold([f64::INFINITY, 0.0], either)
        }
        NodeKind::Stem(_, child) => lengths[*child],
    }
}

fn series_length(series: &Series, lengths: &[Bounds]) -> Bounds {
    let Some(count) = series.count else { return [f64::INFINITY; 2] };
    let round = series.children.iter().map(|child| lengths[*child]).fold([0.0; 2], sum);
    let rounds = f64::from(count) / series.children.len().max(1) as f64;
    let plays =
        if series.wait_from == WaitFrom::Start { round } else { round.map(|time| time * rounds) };
    let waits = f64::from(count.saturating_sub((!series.wait_first).into()));
    sum(plays, of_span(series.wait).map(|time| time * waits))
}

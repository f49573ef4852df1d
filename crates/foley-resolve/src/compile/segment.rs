//! A segment of music: its tempo map, its exit and its cues.

use foley_core::{
    FileTempo, Seconds,
    definition::Segment,
    internal::graph::{Mark, Metre, Node, NodeIndex, NodeKind, Score, SegmentPlan},
};

use super::builder::Builder;

/// Seconds. Shorter segments would have the music turn over several times in a quantum.
const SHORTEST: f64 = 0.01;
/// Seconds. An export that is this much short of a bar line still holds that bar, since it was cut to whole frames.
const ROUNDING: f64 = 0.002;

/// What a piece says of the tempo of its segments.
#[derive(Clone, Copy, Default)]
pub(super) struct GivenTempo {
    pub bpm: Option<f64>,
    pub beats_per_bar: Option<u32>,
}

impl Builder<'_, '_> {
    /// Adds a segment to `score`. `within` is its place in the music clip.
    pub(super) fn segment(
        &mut self,
        score: &mut Score,
        segment: &Segment,
        given: GivenTempo,
        within: String,
    ) {
        let place = format!("{}.{within}", score.place);
        let (first_node, known_problems) = (self.graph.nodes.len(), self.problems.len());
        let clip = self.clip(&segment.clip, &place);
        // What is missing from a clip that has faults is not known.
        let is_broken = self.problems.len() > known_problems && self.problems.has_errors();
        self.graph.measure_new_nodes(&mut self.lengths);
        let clip_length =
            if self.graph.nodes[clip].endless { f64::INFINITY } else { self.lengths[clip][1] };

        let (file, event) = (self.file_tempo(first_node), self.graph.tempo);
        let bpm = segment.bpm.or(given.bpm).or(file.map(FileTempo::bpm)).or(event.map(|it| it.bpm));
        let beats_per_bar = (segment.beats_per_bar.or(given.beats_per_bar))
            .or(file.and_then(FileTempo::beats_per_bar))
            .or(event.map(|it| it.beats_per_bar));
        let mut metre = Metre::new(bpm.unwrap_or(120.0), beats_per_bar.unwrap_or(4));
        for (index, change) in segment.changes.iter().enumerate() {
            self.check_beat(
                &metre,
                change.bar,
                change.beat.into(),
                &format!("{place}.changes[{index}]"),
            );
            metre.change(change);
        }

        let held = clip_length - segment.entry.0;
        let bars = segment.bars.unwrap_or_else(|| {
            metre.locate(metre.beats_at(held + ROUNDING)).bar.min(65_536).into()
        });
        let length = metre.time_of(metre.beats_in(bars));
        let fault = if bpm.is_none() {
            Some("needs a \"bpm\": neither its piece, its file nor its event gives one".to_owned())
        } else if segment.bars.is_none() && clip_length.is_infinite() {
            Some("needs \"bars\", as its clip has no end".to_owned())
        } else if segment.bars.is_none() && bars == 0.0 {
            Some(format!(
                "needs \"bars\": the {:.3} s after its entry are less than one bar",
                held.max(0.0)
            ))
        } else {
            (length < SHORTEST).then(|| "must last 10 ms from its entry to its exit".to_owned())
        };
        if let Some(cause) = fault.as_ref().filter(|_| !is_broken) {
            self.problems.error(&place, cause);
        }
        let exit = if fault.is_some() || is_broken { f64::INFINITY } else { length };
        score.segments.push(SegmentPlan {
            node: self.push(Node::new(NodeKind::Layers(vec![clip]))),
            cues: self.segment_cues(segment, &metre, exit, &place),
            place: within,
            pickup: segment.entry.0,
            length,
            clip_length,
            bars: bars.ceil() as u32,
            metre,
            times: segment.times,
            rest: segment.rest,
            weight: segment.clip.weight.unwrap_or(1.0),
        });
    }

    /// That of the first sound that has one, among the nodes from `first` on.
    fn file_tempo(&self, first: NodeIndex) -> Option<FileTempo> {
        self.graph.nodes[first..].iter().find_map(|node| match &node.kind {
            NodeKind::Sound(leaf) => leaf.original.as_ref().unwrap_or(&leaf.sound).tempo(),
            _ => None,
        })
    }

    fn check_beat(&mut self, metre: &Metre, bar: u32, beat: f64, place: &str) {
        let beats = metre.locate(metre.beats_to(bar, 0.0)).beats_per_bar;
        if beat >= f64::from(beats) {
            self.problems.error(
                format!("{place}.beat"),
                format!("this bar has {beats} beats, which count from 0"),
            );
        }
    }

    fn segment_cues(
        &mut self,
        segment: &Segment,
        metre: &Metre,
        exit: f64,
        place: &str,
    ) -> Vec<Mark> {
        let mut cues = Vec::new();
        for (index, cue) in segment.cues.iter().enumerate() {
            let place = format!("{place}.cues[{index}]");
            self.check_beat(metre, cue.bar, cue.beat, &place);
            let time = metre.time_of(metre.beats_to(cue.bar, cue.beat));
            if time >= exit {
                self.problems
                    .error(place, "must come before the segment's exit; bars count from 0");
            }
            cues.push((self.graph.marker_names.len(), Seconds(time)));
            self.graph.marker_names.push(cue.name.as_str().into());
        }
        cues.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        cues
    }
}

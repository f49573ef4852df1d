//! Interactive music. Most tests lay the segments' files out by hand, and compare that with what is heard.

mod bad_scores;
mod demo;
mod downbeats;
mod features;
mod heard;
mod pieces;
mod places;
mod queries;
mod rules;
mod stems;
mod tempo_tags;

use foley::{Engine, Notice, Play};
use foley_tests::{
    signal::{frame, noise},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

/// Seconds around the point at which a sound is cut, or joined in its middle.
const RAMP: f64 = 0.014;

/// A file of noise that no other is like. `a` to `d` last 2.5 s, and the others 0.3 s.
fn file(id: &str) -> Vec<f32> {
    let seconds = if id.len() == 1 { 2.5 } else { 0.3 };
    noise(id.bytes().map(u64::from).sum(), frame(seconds)).iter().map(|it| it / 4.0).collect()
}

const FILES: [&str; 6] = ["a", "b", "c", "d", "hit", "horn"];

fn settings() -> Value {
    json!({ "parameters": [
        { "name": "mood", "labels": ["explore", "fight", "sneak", "none"] }, { "name": "heat" }] })
}

/// A project whose event `score` has these keys in its music clip.
fn studio(mut music: Value) -> Studio {
    if music["music"].is_null() {
        music["music"] = json!("mood");
    }
    let files = FILES.iter();
    files
        .fold(Studio::new(settings()), |it, id| it.file(id, 48_000, 1, &file(id)))
        .clip("score", music)
}

/// A bar of 2 s, which leaves 0.5 s of its file for a pickup and a tail.
fn bar(id: &str, entry: f64) -> Value {
    json!({ "sound": id, "bpm": 120, "bars": 1, "entry": entry })
}

fn piece(when: &str, segments: impl Into<Value>) -> Value {
    json!({ "when": when, "segments": segments.into() })
}

/// `explore` plays `a` with no pickup, `fight` plays `b` with one of 0.25 s, and `sneak` plays `c` with none.
fn three_pieces(transitions: Value) -> Value {
    let pieces = [("explore", "a", 0.0), ("fight", "b", 0.25), ("sneak", "c", 0.0)];
    let pieces = pieces.map(|(when, id, entry)| piece(when, [bar(id, entry)]));
    json!({ "pieces": pieces, "transitions": transitions })
}

/// A timeline that plays the score as `it`, and changes the mood at these times.
fn moods(changes: &[(f64, &str)]) -> Value {
    let changes =
        changes.iter().map(|(at, to)| json!({ "at": at, "parameter": "mood", "value": to }));
    [json!({ "play": "score", "as": "it" })].into_iter().chain(changes).collect()
}

fn with(mut timeline: Value, steps: Value) -> Value {
    timeline.as_array_mut().unwrap().extend_from_slice(steps.as_array().unwrap());
    timeline
}

/// Files on a timeline, as in a DAW.
struct Arrangement {
    samples: Vec<f32>,
    /// The frames of fades and ramps, which are not compared.
    skipped: Vec<std::ops::Range<usize>>,
}

impl Arrangement {
    fn new(seconds: f64) -> Self {
        Self { samples: vec![0.0; frame(seconds)], skipped: Vec::new() }
    }

    /// The whole file, once from each of these times.
    fn whole(self, id: &str, starts: &[f64]) -> Self {
        starts.iter().fold(self, |it, start| it.add(id, *start, 0.0, 1e4))
    }

    /// A file that starts at `start`, and is heard only from `from` until `until`.
    fn part(self, id: &str, start: f64, from: f64, until: f64) -> Self {
        let edges = [from, until].into_iter().filter(|edge| *edge != start);

        edges.fold(self, |it, edge| it.skip(edge - RAMP, edge + RAMP)).add(id, start, from, until)
    }

    fn add(mut self, id: &str, start: f64, from: f64, until: f64) -> Self {
        let start = (start * 48_000.0).round() as i64;
        for (at, sample) in (start..).zip(file(id)) {
            if (frame(from) as i64..frame(until).min(self.samples.len()) as i64).contains(&at) {
                self.samples[at as usize] += sample;
            }
        }
        self
    }

    fn skip(mut self, from: f64, until: f64) -> Self {
        self.skipped.push(frame(from)..frame(until));
        self
    }

    #[track_caller]
    fn assert_is(&self, heard: &[f32]) {
        assert_eq!(heard.len(), self.samples.len());
        let is_wrong = |at: &usize| {
            (heard[*at] - self.samples[*at]).abs() > 1e-6
                && !self.skipped.iter().any(|it| it.contains(at))
        };
        let mut wrong = (0..heard.len()).filter(is_wrong).map(|at| at as f64 / 48_000.0);
        if let Some(first) = wrong.next() {
            panic!("it differs from {first} s to {:?} s", wrong.next_back());
        }
    }
}

/// How loud `heard` has the file that started at `start`, around the time `at`.
fn level(heard: &[f32], id: &str, start: f64, at: f64) -> f64 {
    let (file, at) = (file(id), frame(at) - 2400);
    let own = &file[at - frame(start)..][..4800];
    let product = |other: &[f32]| own.iter().zip(other).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    product(&heard[at..]) / product(own)
}

fn started(studio: &Studio) -> (Take, foley::InstanceId) {
    let mut take = Take::new(studio.builder().reloadable().offline().unwrap());
    take.engine.set_tracing(true);
    let it = take.engine.play(Play::new("score")).unwrap();
    assert!(take.engine.problems().is_empty(), "{}", take.engine.problems());
    (take, it)
}

/// The frame, bar and beat of each beat that has been told.
fn beats(take: &Take) -> Vec<(usize, u64, u32)> {
    let beats = take.notices.iter().filter_map(|notice| match notice {
        Notice::Beat { frame, bar, beat, .. } => Some((frame.0 as usize, *bar, *beat)),
        _ => None,
    });
    beats.collect()
}

/// The trace's lines of these types.
fn traced(engine: &mut Engine, types: &[&str]) -> Vec<Value> {
    let lines = engine.take_trace().into_iter().map(|line| serde_json::to_value(line).unwrap());
    lines.filter(|line| types.iter().any(|it| line["type"] == *it)).collect()
}

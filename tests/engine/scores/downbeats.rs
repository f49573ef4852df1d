//! Random scores and changes, against a plain model of where each downbeat falls.
//!
//! The model lists every beat to come. A change cuts that list at its point, and adds the new piece's beats. Each
//! segment's file has a tick on each downbeat, whose height tells the segment and the bar.

use foley::{Frame, QUANTUM};
use foley_tests::{measure::onsets, signal::frame, studio::Studio};
use proptest::{collection::vec, option, prelude::*};
use serde_json::{Value, json};

use super::{beats, started};

const SECONDS: f64 = 20.0;
const PIECES: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Segment {
    bpm: u32,
    beats_per_bar: u32,
    bars: u32,
    /// In frames.
    pickup: u32,
    /// The tempo from its second bar on.
    later_bpm: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wait {
    Beat,
    Bars(u32),
    Exit,
}

#[derive(Clone, Debug)]
struct Rule {
    from: Option<usize>,
    to: Option<usize>,
    wait: Wait,
    via: Option<Segment>,
    skips_intro: bool,
}

#[derive(Clone, Debug)]
struct Score {
    /// Each has an intro or none, and its segments.
    pieces: Vec<(Option<Segment>, Vec<Segment>)>,
    rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug)]
struct Beat {
    /// In frames, not rounded.
    time: f64,
    piece: usize,
    segment: Segment,
    bar: u32,
    beat: u32,
    /// The bars since its intro, its bridge or its first pass began.
    bars_so_far: u32,
}

impl Segment {
    fn beat_length(&self, bar: u32) -> f64 {
        48_000.0 * 60.0 / f64::from(self.later_bpm.filter(|_| bar > 0).unwrap_or(self.bpm))
    }

    fn height(&self, bar: u32) -> f32 {
        (self.bpm * 4 + bar) as f32 / 8192.0
    }

    /// Adds its beats from `time` on, and returns the time of its exit.
    fn lay_out(self, piece: usize, mut time: f64, bars_before: u32, beats: &mut Vec<Beat>) -> f64 {
        for bar in 0..self.bars {
            for beat in 0..self.beats_per_bar {
                beats.push(Beat {
                    time,
                    piece,
                    segment: self,
                    bar,
                    beat,
                    bars_so_far: bars_before + bar,
                });
                time += self.beat_length(bar);
            }
        }
        time
    }

    /// Gives `studio` its file, and returns its JSON.
    fn add_to(&self, studio: &mut Studio) -> Value {
        let (mut beats, id) =
            (Vec::new(), format!("{self:?}").replace(|it: char| !it.is_alphanumeric(), ""));
        let mut samples =
            vec![0.0; self.lay_out(0, self.pickup.into(), 0, &mut beats) as usize + 9000];
        for beat in beats.iter().filter(|it| it.beat == 0) {
            samples[beat.time.round() as usize] = self.height(beat.bar);
        }
        *studio = studio.clone().sound(&id, samples);
        let changes = Vec::from_iter(self.later_bpm.map(|bpm| json!({ "bar": 1, "bpm": bpm })));
        json!({ "sound": id, "bpm": self.bpm, "beatsPerBar": self.beats_per_bar, "bars": self.bars,
            "entry": f64::from(self.pickup) / 48_000.0, "changes": changes })
    }
}

impl Score {
    fn studio(&self) -> Studio {
        let mut studio = Studio::new(json!({ "parameters": [{ "name": "mood", "max": PIECES }] }));
        let (mut pieces, mut rules) = (Vec::new(), Vec::new());
        for (when, (intro, segments)) in self.pieces.iter().enumerate() {
            let intro = Vec::from_iter(intro.map(|it| it.add_to(&mut studio)));
            let segments = Vec::from_iter(segments.iter().map(|it| it.add_to(&mut studio)));
            pieces.push(json!({ "when": when, "intro": intro, "segments": segments }));
        }
        for rule in &self.rules {
            let sync = match rule.wait {
                Wait::Beat => json!("beat"),
                Wait::Bars(bars) => json!({ "bars": bars }),
                Wait::Exit => json!("exit"),
            };
            let mut rule = json!({ "from": rule.from, "to": rule.to, "sync": sync,
                "via": rule.via.map(|it| it.add_to(&mut studio)), "start": if rule.skips_intro { "loop" } else { "entry" } });
            rule.as_object_mut().unwrap().retain(|_, value| !value.is_null());
            rules.push(rule);
        }
        studio.clip("score", json!({ "music": "mood", "pieces": pieces, "transitions": rules }))
    }

    /// Every beat of a piece that comes in by `rule` at `time`.
    fn beats_of(&self, piece: usize, rule: &Rule, mut time: f64) -> Vec<Beat> {
        let ((intro, segments), mut beats, mut bars) = (&self.pieces[piece], Vec::new(), 0);
        for segment in rule.via.into_iter().chain(intro.filter(|_| !rule.skips_intro)) {
            time = segment.lay_out(piece, time, 0, &mut beats);
        }
        for segment in segments.iter().cycle().take(100) {
            time = segment.lay_out(piece, time, bars, &mut beats);
            bars += segment.bars;
        }
        beats
    }

    /// The beats that are heard, if the parameter takes each value on its frame.
    fn model(&self, changes: &[(usize, usize)]) -> Vec<Beat> {
        let usual = Rule { from: None, to: None, wait: Wait::Exit, via: None, skips_intro: false };
        let first_pickup = self.beats_of(0, &usual, 0.0)[0].segment.pickup;
        let mut beats = self.beats_of(0, &usual, first_pickup.into());
        // The point of the latest transition, and what would have been heard without it.
        let mut planned: Option<(f64, Vec<Beat>)> = None;
        let mut wanted = 0;
        for &(now, to) in changes {
            if std::mem::replace(&mut wanted, to) == to {
                continue;
            }
            let now = now as f64;
            if let Some((_, unchanged)) = planned.take().filter(|(point, _)| point.round() >= now) {
                beats = unchanged;
            }
            let from =
                beats.iter().rfind(|beat| beat.time.round() < now).map_or(0, |beat| beat.piece);
            if from == to {
                continue;
            }
            let fits = |rule: &&Rule| {
                rule.from.is_none_or(|it| it == from) && rule.to.is_none_or(|it| it == to)
            };
            let fitting = self.rules.iter().filter(fits);
            let rule = fitting
                .min_by_key(|rule| u8::from(rule.from.is_none()) + u8::from(rule.to.is_none()))
                .unwrap_or(&usual);
            let entries =
                self.beats_of(to, rule, 0.0).into_iter().filter(|it| (it.bar, it.beat) == (0, 0));
            let notice =
                entries.map(|it| f64::from(it.segment.pickup) - it.time).fold(0.0, f64::max);
            let is_point = |(index, it): &(usize, &Beat)| {
                it.time.round() >= now + notice
                    && match rule.wait {
                        Wait::Beat => true,
                        Wait::Bars(every) => it.beat == 0 && it.bars_so_far % every == 0,
                        Wait::Exit => (it.bar, it.beat) == (0, 0) && *index > 0,
                    }
            };
            let (index, &Beat { time, .. }) = beats.iter().enumerate().find(is_point).unwrap();
            planned = Some((time, beats.clone()));
            beats.splice(index.., self.beats_of(to, rule, time));
        }
        beats.retain(|beat| (beat.time.round() as usize) < frame(SECONDS));
        beats
    }
}

fn segment() -> impl Strategy<Value = Segment> {
    let pickup = prop_oneof![Just(0), 0..30_000u32];
    (100..300u32, 2..6u32, 1..4u32, pickup, option::of(100..300u32)).prop_map(
        |(bpm, beats_per_bar, bars, pickup, later_bpm)| Segment {
            bpm,
            beats_per_bar,
            bars,
            pickup,
            later_bpm,
        },
    )
}

fn score() -> impl Strategy<Value = Score> {
    let wait = prop_oneof![Just(Wait::Beat), (1..5u32).prop_map(Wait::Bars), Just(Wait::Exit)];
    let rule =
        (option::of(0..PIECES), option::of(0..PIECES), wait, option::of(segment()), any::<bool>())
            .prop_map(|(from, to, wait, via, skips_intro)| Rule {
                from,
                to,
                wait,
                via,
                skips_intro,
            });
    let pieces = vec((option::of(segment()), vec(segment(), 1..4)), PIECES);
    (pieces, vec(rule, 0..6)).prop_map(|(pieces, rules)| Score { pieces, rules })
}

proptest! {
    #![proptest_config(crate::property_config(80))]

    #[test]
    fn every_downbeat_falls_where_the_model_has_it(score in score(), gaps in vec((1..1200usize, 0..PIECES), 0..10)) {
        let changes = Vec::from_iter(gaps.iter().scan(0, |now, (quanta, piece)| {
            *now += quanta * QUANTUM;
            Some((*now, *piece))
        }));
        let (mut take, _) = started(&score.studio());
        for (at, piece) in &changes {
            take.engine.at(Frame(*at as u64), |engine| engine.set_parameter("mood", *piece as f32)).unwrap();
        }
        let (heard, model) = (take.left(SECONDS), score.model(&changes));
        let told = Vec::from_iter(beats(&take).into_iter().filter(|beat| beat.0 < heard.len()));
        for (told, beat) in told.iter().zip(&model) {
            let is_nearest = (told.0 as f64 - beat.time).abs() < 0.501;
            prop_assert!(is_nearest && (told.1, told.2) == (beat.bar.into(), beat.beat), "{told:?} for {beat:?}");
        }
        prop_assert_eq!(told.len(), model.len());

        // A tick within a file is rounded apart from the file's start, so it can be a frame off. An entry cannot.
        let downbeats = Vec::from_iter(told.iter().map(|it| it.0).zip(&model).filter(|(_, it)| it.beat == 0));
        for &(at, beat) in &downbeats {
            let slack = usize::from(beat.bar > 0);
            let sum: f32 = heard[at - slack..(at + slack + 1).min(heard.len())].iter().sum();
            // A change at the last moment leaves no time for the ramp into what is left of a pickup.
            let is_in_a_ramp = changes.iter().any(|(change, _)| (*change..change + 4 * QUANTUM).contains(&at));
            prop_assert!(is_in_a_ramp || sum >= beat.segment.height(beat.bar) - 1e-6, "{sum} for {beat:?}");
        }
        // What else is heard is an old piece's downbeat on a transition's point, in the ramp that cuts it.
        for at in onsets(&heard) {
            prop_assert!(downbeats.iter().any(|it| it.0.abs_diff(at) <= 1), "a tick at {at}");
        }
    }
}

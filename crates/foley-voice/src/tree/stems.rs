//! Stems: clips in music that play all along, and are heard from one point to another.

use foley_core::{QUANTUM, SampleRate, internal::graph::StemPlan};
use foley_dsp::Slope;

use super::{ClipKey, Inherited, Progress, State, Walk, music::Playing};
use crate::music::MusicEvent;

const FRAMES: f64 = QUANTUM as f64;

/// Whether one stem of a music clip is heard.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gate {
    is_on: bool,
    latest: Option<StemChange>,
    /// The point of a change that is still to come, in the music's own time.
    next: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
struct StemChange {
    point: f64,
    /// The clock of that point, and how far the stem had faded in by then, from 0 to 1.
    clock: f64,
    progress: f32,
}

impl Gate {
    fn progress(&self, stem: &StemPlan, clock: f64, rate: SampleRate) -> f32 {
        let Some((change, fade)) = self.latest.zip(stem.fade) else { return self.is_on.into() };
        let moved = ((clock - change.clock).max(0.0) / rate.frames(fade.time).max(1) as f64) as f32;
        (change.progress + if self.is_on { moved } else { -moved }).clamp(0.0, 1.0)
    }
}

/// A running clip that has a stem.
#[derive(Clone, Copy, Debug)]
pub(super) struct StemClip {
    /// As in [`State::Group`].
    pub ended_at: f64,
    /// At the end of the last quantum.
    pub level: Option<f32>,
}

impl<'a> Walk<'a> {
    pub(super) fn follow_stems(&mut self, Playing { key, timing, now, .. }: Playing<'a>) {
        let declick = f64::from(self.trees.pool.context.declick) * FRAMES;
        for (index, stem) in timing.score.stems.iter().enumerate() {
            let is_wanted = stem.values.contains(&self.inputs.state(stem.input).target);
            let music = &self.trees.music[key];
            let mut gate = if music.is_new {
                Gate { is_on: is_wanted, ..Gate::default() }
            } else {
                music.gates[index]
            };
            gate.next = (gate.is_on != is_wanted)
                .then(|| music.plan.point(timing, self.graph, &stem.sync, now))
                .flatten();
            if let Some(point) = gate.next {
                let lead = music.until(self.clock, point);
                // With no fade, its short ramp is over by the point, so that a downbeat keeps its attack.
                let ramp_in = lead - if stem.fade.is_none() { declick } else { 0.0 };
                if ramp_in < FRAMES {
                    let clock = self.clock as f64 + lead;
                    let change = StemChange {
                        point,
                        clock,
                        progress: gate.progress(stem, clock, self.rate),
                    };
                    gate = Gate { is_on: is_wanted, latest: Some(change), next: None };
                    self.tell_music(key, point, MusicEvent::Stem(index, is_wanted));
                } else {
                    self.wake_in(ramp_in);
                }
            }
            self.trees.music[key].gates[index] = gate;
        }
    }

    pub(super) fn advance_stem(
        &mut self,
        key: ClipKey,
        mut clip: StemClip,
        index: usize,
        own: &Inherited,
    ) -> Progress {
        let Some(span) = self.segment else { return Progress::ended(0.0) };
        let music = &self.trees.music[span.music];
        let (stem, gate) = (&self.graph.scores[music.score].stems[index], music.gates[index]);
        let level_at = |clock: f64| {
            let progress = gate.progress(stem, clock, self.rate);
            stem.fade.map_or(progress, |fade| fade.curve.gain(progress))
        };
        let (start, end) = (self.clock as f64, self.clock as f64 + FRAMES);
        let wanted = f32::from(gate.is_on);
        let (first, target, is_settled) = match (gate.next, gate.latest) {
            // A pickup belongs to the downbeat that it leads to.
            (Some(point), _) if stem.fade.is_none() && point.round() <= span.entry.round() => {
                (1.0 - wanted, 1.0 - wanted, true)
            }
            // A tail rings out as it began.
            (_, Some(change)) if change.point.round() >= span.exit.round() => {
                (change.progress, clip.level.unwrap_or(change.progress), true)
            }
            _ => (level_at(start), level_at(end), level_at(end) == wanted),
        };
        let (from, most) =
            (clip.level.unwrap_or(first), 1.0 / self.trees.pool.context.declick as f32);
        let to = if (target - from).abs() <= most * 1.001 {
            target
        } else {
            from + most.copysign(target - from)
        };
        clip.level = Some(to);
        if from != to || !is_settled {
            self.wake_in(0.0);
        }
        // One that is about to come in renders already, as a voice takes a moment to come back.
        let is_needed = from > 0.0 || to > 0.0 || gate.next.is_some() || !is_settled;
        let own = Inherited {
            gain: own.gain * Slope::new(from, to),
            level: own.level * f32::from(is_needed),
            ..*own
        };
        let progress = self.advance_together(key, &mut clip.ended_at, &own);
        self.trees.clips[key].state = State::Stem(clip);
        progress
    }
}

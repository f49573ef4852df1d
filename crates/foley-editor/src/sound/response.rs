//! What an effect does, measured by playing test signals through it.

use std::f64::consts::TAU;

use foley::{Document, Engine, Json, Play, Project, SampleRate, Sound, definition::Settings};
use foley_assets::internal::SoundStoreExt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{http::Refused, studio::Studio};

const HERTZ: usize = 48_000;
/// Far below any threshold, so that a compressor leaves it alone.
const CLICK: f32 = 0.001;
/// The frames before the click, by which every start has settled.
const LEAD: usize = 1024;
const SIGNAL: &str = "the studio's test signal";

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Measure {
    /// Decibels at each frequency.
    Spectrum,
    /// Decibels out for decibels in.
    Levels,
    /// Decibels at each time after a click.
    Tail,
}

#[derive(Deserialize)]
pub(crate) struct Question {
    /// The effects, in order, as `foley.json` has them, with no side chain.
    effects: Vec<Json>,
    measure: Measure,
}

fn decibels(gain: f64) -> f64 {
    20.0 * libm::log10(gain.max(1e-6))
}

fn peak(samples: &[f32]) -> f64 {
    samples.iter().fold(0.0, |peak, it| f64::from(it.abs()).max(peak))
}

/// The left channel of what the effects make of `signal`.
fn play(mut project: Project, signal: Vec<f32>) -> Result<Vec<f32>, Refused> {
    let mut output = vec![0.0; 2 * signal.len()];
    let rate = SampleRate::default();
    project.sounds.add(
        SIGNAL,
        Sound::new(rate, vec![signal.clone(), signal]).map_err(|it| Refused::new(500, it))?,
    );
    let (mut engine, mut renderer) = Engine::builder(project).rate(rate).offline()?;
    engine.play(Play::new(SIGNAL).bus("measured")).map_err(|it| Refused::new(422, it))?;
    renderer.render(&mut output);
    Ok(output.into_iter().step_by(2).collect())
}

fn click(frames: usize) -> Vec<f32> {
    let mut signal = vec![0.0; LEAD + frames];
    signal[LEAD] = CLICK;
    signal
}

/// The size of `response` at one frequency, by Goertzel's method.
fn gain_at(response: &[f32], hertz: f64) -> f64 {
    let turn = 2.0 * libm::cos(TAU * hertz / HERTZ as f64);
    let (last, before) = response
        .iter()
        .fold((0.0, 0.0), |(last, before), it| (f64::from(*it) + turn * last - before, last));
    (last * last + before * before - turn * last * before).max(0.0).sqrt() / f64::from(CLICK)
}

impl Studio {
    /// Points of a curve. A setting that follows a parameter has that parameter's default.
    pub fn response(&self, Question { effects, measure }: &Question) -> Result<Value, Refused> {
        let mut project = Project::default();
        let settings = json!({ "format": 2, "limiter": false, "buses": [{ "name": "measured", "effects": effects }] });
        project.settings = Settings::from_tree(&settings.into()).into_result()?;
        {
            let whole = &mut self.workspace().project;
            let effects = project.settings.mixer.buses.iter().flat_map(|bus| &bus.effects);
            project.sounds =
                whole.sounds.excerpt(effects.filter_map(|effect| effect.impulse.as_deref()));
            project.settings.parameters.clone_from(&whole.settings.parameters);
        }
        let points: Vec<(f64, f64)> = match measure {
            Measure::Spectrum => {
                let response = play(project, click(8192))?;
                let frequencies =
                    (0..=120).map(|step| 20.0 * libm::pow(1000.0, f64::from(step) / 120.0));
                frequencies
                    .map(|hertz| (hertz, decibels(gain_at(&response[LEAD..], hertz))))
                    .collect()
            }
            Measure::Levels => {
                const STEP: usize = HERTZ / 8;
                let level = |step: usize| -60.0 + 3.0 * step as f64;
                let cycle = Vec::from_iter(
                    (0..48).map(|frame| libm::sin(TAU * f64::from(frame) / 48.0) as f32),
                );
                let gains = (0..=20).map(|step| libm::pow(10.0, level(step) / 20.0) as f32);
                let output = play(
                    project,
                    gains
                        .flat_map(|gain| cycle.iter().cycle().take(STEP).map(move |it| it * gain))
                        .collect(),
                )?;
                output
                    .chunks(STEP)
                    .enumerate()
                    .map(|(step, part)| (level(step), decibels(peak(&part[STEP * 3 / 4..]))))
                    .collect()
            }
            Measure::Tail => {
                const STEP: usize = HERTZ / 40;
                let response = play(project, click(4 * HERTZ))?;
                let level = |part: &[f32]| {
                    part.iter().map(|it| f64::from(it * it)).sum::<f64>().sqrt() / f64::from(CLICK)
                };
                let point =
                    |(step, part)| ((step * STEP) as f64 / HERTZ as f64, decibels(level(part)));
                response[LEAD..].chunks(STEP).enumerate().map(point).collect()
            }
        };
        Ok(json!(points))
    }
}

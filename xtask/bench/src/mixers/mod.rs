//! Each mixer, driven with no device.

mod firewheel;
mod kira;
mod oddio;
mod openal;

use foley::{Engine, Gain, Pitch, Play, Project, Render, Renderer, SimdLevel};
use foley_tests::signal::mono;

use crate::workload::Workload;

/// Fills a zeroed buffer of interleaved stereo.
pub type Mix = Box<dyn FnMut(&mut [f32])>;
type Make = fn(&Workload) -> Mix;

/// Places in [`all`].
pub const FOLEY: usize = 0;
pub const OPENAL: usize = 1;

pub fn all() -> [(String, Make); 7] {
    [
        ("Foley".to_owned(), |workload| foley(workload, None)),
        (openal::name(), openal::mix),
        ("Foley, at most AVX2".to_owned(), |workload| {
            foley(workload, SimdLevel::available().take(2).last())
        }),
        ("Foley, scalar".to_owned(), |workload| foley(workload, Some(SimdLevel::Scalar))),
        ("Firewheel 0.14".to_owned(), firewheel::mix),
        ("oddio 0.7".to_owned(), oddio::mix),
        ("kira 0.12".to_owned(), kira::mix),
    ]
}

/// The public engine, with every default but the voice limit.
pub fn start_foley(
    workload: &Workload,
    simd: Option<SimdLevel>,
    max_voices: u32,
) -> (Engine, Renderer) {
    let mut project = Project::default();
    project.settings.max_voices = max_voices;
    for (index, clip) in workload.clips.iter().enumerate() {
        project.sounds.add(&index.to_string(), mono(workload.clip_rate, clip.clone()));
    }
    let builder =
        simd.into_iter().fold(Engine::builder(project), |builder, level| builder.simd(level));
    let (mut engine, renderer) = builder.manual().unwrap();
    for voice in &workload.voices {
        let name = voice.clip.to_string();
        let play =
            Play::new(&name).looping(true).volume(Gain(workload.gain)).pitch(Pitch(voice.pitch));
        engine.play(voice.position.map_or(play, |position| play.position(position))).unwrap();
    }
    (engine, renderer)
}

fn foley(workload: &Workload, simd: Option<SimdLevel>) -> Mix {
    let (engine, mut renderer) = start_foley(workload, simd, 256);
    let voices = workload.voices.len() as u64;
    Box::new(move |output| {
        renderer.render(output);
        assert_eq!(
            engine.stats().real_voices,
            voices,
            "some voices are virtual, and so cost nothing"
        );
    })
}

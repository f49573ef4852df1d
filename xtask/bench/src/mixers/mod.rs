//! Each mixer, driven with no device.

mod firewheel;
pub mod kira;
mod oddio;
pub mod openal;

use foley::{Engine, Gain, InstanceId, Pitch, Play, Project, Renderer, SimdLevel};
use foley_tests::signal::mono;

use crate::workload::{Voice, Workload};

/// Fills a zeroed buffer of interleaved stereo.
pub type Mix = Box<dyn FnMut(&mut [f32])>;
type Make = fn(&Workload) -> Mix;

/// Places in [`all`]. Every mixer from `FIRST_PEER` on is a peer.
pub const FOLEY: usize = 0;
pub const FOLEY_FLOAT: usize = 1;
pub const FIRST_PEER: usize = 3;
pub const OPENAL_SINC: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Short,
    Float,
}

pub fn all() -> [(&'static str, Make); 9] {
    [
        ("Foley", |workload| foley(workload, None, Depth::Short)),
        ("Foley, float sounds", |workload| foley(workload, None, Depth::Float)),
        ("Foley, 128-bit vectors", |workload| {
            foley(workload, SimdLevel::available().take(2).last(), Depth::Short)
        }),
        ("OpenAL Soft, default", |workload| openal::mix(workload, None)),
        ("OpenAL Soft, linear", |workload| openal::mix(workload, Some("Linear"))),
        ("OpenAL Soft, 23rd-order sinc", |workload| openal::mix(workload, Some("23rd order Sinc"))),
        ("Firewheel 0.14", firewheel::mix),
        ("oddio 0.7", oddio::mix),
        ("kira 0.12", kira::mix),
    ]
}

/// The public engine, with every default but the voice limit.
pub fn start_foley(
    workload: &Workload,
    simd: Option<SimdLevel>,
    depth: Depth,
    max_voices: u32,
) -> (Engine, Renderer) {
    let builder = Engine::builder(project(workload, depth, max_voices));
    let builder = simd.into_iter().fold(builder, |builder, level| builder.simd(level));
    let (mut engine, renderer) = builder.manual().unwrap();
    play_voices(&mut engine, workload);
    (engine, renderer)
}

/// It has the workload's clips as its sounds.
pub fn project(workload: &Workload, depth: Depth, max_voices: u32) -> Project {
    let mut project = Project::default();
    project.settings.max_voices = max_voices;
    for (index, clip) in workload.clips.iter().enumerate() {
        let sound = mono(workload.clip_rate, clip.clone());
        project.sounds.add(
            &index.to_string(),
            if depth == Depth::Short { sound.into_16_bit() } else { sound },
        );
    }
    project
}

pub fn play_voices(engine: &mut Engine, workload: &Workload) -> Vec<InstanceId> {
    let play = |voice: &Voice| {
        let name = voice.clip.to_string();
        let play =
            Play::new(&name).looping(true).volume(Gain(workload.gain)).pitch(Pitch(voice.pitch));
        engine.play(voice.position.map_or(play, |position| play.position(position))).unwrap()
    };
    workload.voices.iter().map(play).collect()
}

pub fn foley(workload: &Workload, simd: Option<SimdLevel>, depth: Depth) -> Mix {
    let (engine, mut renderer) =
        start_foley(workload, simd, depth, workload.voices.len().max(256) as u32);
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

//! Measuring a sound file as it is, a render, or everything in a project.

use std::{collections::HashSet, io, path::Path, sync::Arc};

use foley::{
    Engine, Problem, Problems, Project, Renderer, SampleRate, Seconds, Seed, Sound, SoundFile,
    Speakers, definition::Source,
};
use foley_assets::internal::SoundStoreExt;
use foley_author::internal::OutputFile;
use foley_core::internal::sanitise;
use foley_engine::internal::{EngineExt, RendererExt};
use foley_script::internal::{Analysis, Measurer};

use super::{Item, Measured};
use crate::{
    flags::Flags,
    messages::{Failure, label},
    session::Session,
};

const CHUNK_FRAMES: usize = 4096;
/// How long a project's event plays for if it would never end.
const ENDLESS_RUN: Seconds = Seconds(10.0);
/// No tail is waited for longer than this, nor any event whose end may never come.
const LONGEST_RUN: Seconds = Seconds(600.0);

fn measurer(rate: SampleRate, speakers: Option<Speakers>) -> io::Result<Measurer> {
    Measurer::new(rate, speakers).ok_or_else(|| io::Error::other("its format cannot be measured"))
}

/// At its own rate and in its own channels. `is_a_loop` has it taken for one even if it has no loop points.
pub(super) fn file(id: &str, file: &SoundFile, is_a_loop: bool) -> io::Result<Analysis> {
    let (info, stream) = (file.info(), file.stream());
    let speakers = Speakers::ALL.iter().copied().find(|it| it.channels() == stream.channels());
    let (mut measurer, mut reader) = (measurer(info.rate, speakers)?, stream.open()?);
    for first in (0..info.frames).step_by(CHUNK_FRAMES) {
        let frames = (info.frames - first).min(CHUNK_FRAMES as u64) as usize;
        let mut planes = vec![vec![0.0; frames]; stream.channels()];
        reader.read(first, &mut planes)?;
        sanitise(&mut planes);
        measurer.add(&Vec::from_iter(
            (0..frames).flat_map(|frame| planes.iter().map(move |plane| plane[frame])),
        ));
    }
    if is_a_loop || info.loop_region.is_some() {
        let sound = Sound::streamed(info.rate, stream, 0).map_err(io::Error::other)?;
        measurer.add_own_loop(id, Arc::new(sound.with_loop(info.loop_region.clone())))?;
    }
    Ok(measurer.finish())
}

/// What `foley render` would write.
pub(super) fn render(flags: &Flags, picture: Option<&Path>) -> Result<Measured, Failure> {
    let failure = |cause| Failure::in_file(&flags.input, cause);
    let mut session = Session::start(flags, SampleRate::default(), None)?;
    let picture = picture.map(|path| session.create(path)).transpose()?;
    let mut measurer =
        measurer(session.rate, Some(session.player.engine().speakers())).map_err(failure)?;
    let mut seen = HashSet::new();
    while let Some(samples) = session.player.next_chunk() {
        measurer.add(samples);
        for graph in
            session.player.engine().playing_graphs().filter(|graph| seen.insert(graph.bucket))
        {
            measurer.add_loops(graph).map_err(failure)?;
        }
        session.report()?;
    }
    session.finish()?;
    Ok(Measured {
        items: vec![Item { name: label(&flags.input), analysis: measurer.finish() }],
        problems: Problems::default(),
        picture,
    })
}

/// Each sound file, and then each event and pack through the project's mixer.
pub(super) fn project(flags: &Flags, picture: Option<&Path>) -> Result<Measured, Failure> {
    let mut project = Project::open(&flags.input)?;
    if flags.pitch.is_some()
        || flags.looping
        || flags.trace.is_some()
        || flags.project.is_some()
        || flags.sounds.is_some()
    {
        return Err(Failure::Usage(
            "--pitch, --loop, --trace, --project and --sounds are not for a project".to_owned(),
        ));
    }
    for assignment in &flags.parameters {
        if assignment.set_default(&mut project.settings)?.is_some() {
            return Err(Failure::Usage("a sweep is not for a project".to_owned()));
        }
    }
    if let Some(tag) = &flags.language {
        project.set_language(tag);
    }
    let own_files = crate::input::own_files(&flags.input);
    let picture = picture.map(|path| OutputFile::create(path, &own_files)).transpose()?;
    let (mut items, mut problems) = (Vec::new(), Problems::default());
    let mut add = |name: String, outcome: io::Result<Analysis>| match outcome {
        Ok(analysis) => items.push(Item { name, analysis }),
        Err(cause) => problems.push(Problem::error("", cause.to_string()).in_file(&name)),
    };
    let folder = project.folder().map(Path::to_owned).unwrap_or_default();
    for path in project.sounds.files() {
        let path = &*path;
        let name =
            label(path.strip_prefix(&folder).or(path.strip_prefix(&flags.input)).unwrap_or(path));
        let outcome = SoundFile::open(path)
            .map_err(io::Error::other)
            .and_then(|sound| file(&name, &sound, false));
        add(name, outcome);
    }

    let builder = Engine::builder(crate::loading::preloaded(project))
        .rate(flags.rate.unwrap_or_default())
        .seed(Seed(flags.seed));
    let (mut engine, mut renderer) = builder.offline()?;
    for source in engine.catalog().definitions() {
        // What does not compile is among the engine's problems.
        let Some(id) = engine.catalog().compiled_id(source.clone()) else { continue };
        let Project { events, packs, .. } = &engine.catalog().project;
        let name = if let Source::Pack(name) = &source {
            packs.file(name)
        } else {
            events.file(source.name())
        };
        add(name, play_alone(&mut engine, &mut renderer, id, flags.seconds));
    }
    problems.extend(engine.problems().iter().cloned());
    Ok(Measured { items, problems, picture })
}

/// Leaves the engine silent, and its parameters as they were.
fn play_alone(
    engine: &mut Engine,
    renderer: &mut Renderer,
    id: foley::PlayableId,
    seconds: Option<Seconds>,
) -> io::Result<Analysis> {
    let (rate, channels) = (engine.rate(), engine.speakers().channels());
    let (mut measurer, mut chunk) =
        (measurer(rate, Some(engine.speakers()))?, vec![0.0; foley::QUANTUM * channels]);
    let graph = engine.catalog().graph(id).map_err(io::Error::other)?.clone();
    measurer.add_loops(&graph)?;
    let instance = engine.play(id).map_err(io::Error::other)?;
    let quanta = |time| rate.frames(time).div_ceil(foley::QUANTUM as u64);
    // The master's delay comes first, and is no part of the sound.
    let mut to_skip = if engine.now().0 == 0 { 0 } else { renderer.latency_frames() * channels };
    for _ in
        0..quanta(seconds.unwrap_or(if graph.is_endless() { ENDLESS_RUN } else { LONGEST_RUN }))
    {
        renderer.render(&mut chunk);
        let skipped = to_skip.min(chunk.len());
        to_skip -= skipped;
        measurer.add(&chunk[skipped..]);
        engine.update();
        if !engine.is_alive(instance) && !renderer.is_sounding() {
            break;
        }
    }
    engine.fade_out(instance, Seconds(0.0));
    for _ in 0..quanta(LONGEST_RUN) {
        renderer.render(&mut chunk);
        engine.update();
        if !engine.is_alive(instance) && !renderer.is_sounding() {
            break;
        }
    }
    restore(engine, renderer, &graph);
    Ok(measurer.finish())
}

/// Undoes what an event's actions did, and waits for that to take hold.
fn restore(engine: &mut Engine, renderer: &mut Renderer, graph: &foley_core::graph::ClipGraph) {
    if graph.on_start.is_empty() && graph.on_end.is_empty() {
        return;
    }
    let settings = engine.catalog().project.settings.clone();
    let mut wait = 0.0f64;
    for parameter in &settings.parameters {
        if engine.parameter(&parameter.name) != Some(parameter.initial())
            && engine.set_parameter(&parameter.name, parameter.initial()).is_ok()
        {
            wait = [parameter.rise, parameter.fall]
                .into_iter()
                .fold(wait, |wait, time| wait.max(time.unwrap_or(parameter.smoothing).0));
        }
    }
    wait = settings
        .mixer
        .snapshots
        .iter()
        .fold(wait, |wait, it| wait.max(it.fade_out.unwrap_or(it.fade).0));
    let mut chunk = vec![0.0; foley::QUANTUM * engine.speakers().channels()];
    for _ in 0..=engine.rate().frames(Seconds(wait.min(LONGEST_RUN.0))) / foley::QUANTUM as u64 {
        renderer.render(&mut chunk);
    }
}

//! `foley info`.

use std::path::PathBuf;

use foley::{Problem, SoundFile};
use serde_json::json;

use crate::messages::{Failure, answer, label, tell};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A sound file
    sound: PathBuf,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Arguments { sound, json }: &Arguments) -> Result<(), Failure> {
    let file = SoundFile::open(sound).map_err(|error| Failure::in_file(sound, error))?;
    let info = file.info();
    info.warnings
        .iter()
        .for_each(|cause| tell(&[Problem::warning("", cause).in_file(&label(sound))]));
    let (rate, seconds) = (info.rate.hertz(), info.rate.seconds(info.frames).0);
    if *json {
        answer(json!({
            "rate": rate,
            "channels": info.channels,
            "frames": info.frames,
            "seconds": seconds,
            "loop": info.loop_region.as_ref().map(|region| json!({ "start": region.start, "end": region.end })),
            "tempo": info.tempo().map(|it| json!({ "bpm": it.bpm(), "beatsPerBar": it.beats_per_bar() })),
        "markers": Vec::from_iter(info.markers().iter().map(|it| json!({ "name": *it.name, "frame": it.frame }))),
            "format": info.format,
            "warnings": info.warnings,
        }));
    } else {
        let region = info
            .loop_region
            .as_ref()
            .map(|region| format!("frames {} up to {}", region.start, region.end));
        answer(format_args!(
            "format    {}\nrate      {rate} Hz\nchannels  {}",
            info.format, info.channels
        ));
        answer(format_args!(
            "frames    {} ({seconds:.3} s)\nloop      {}",
            info.frames,
            region.as_deref().unwrap_or("none")
        ));
        for marker in info.markers() {
            answer(format_args!(
                "marker    {} at frame {}",
                crate::messages::printable(&marker.name),
                marker.frame
            ));
        }
        if let Some(tempo) = info.tempo() {
            let metre = tempo.beats_per_bar().map(|beats| format!(", {beats} beats in a bar"));
            answer(format_args!("tempo     {} bpm{}", tempo.bpm(), metre.unwrap_or_default()));
        }
    }
    Ok(())
}

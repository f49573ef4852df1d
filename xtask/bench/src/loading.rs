//! Loading a file: its time beside the peers' loaders, and its memory.

use std::hint::black_box;

use foley::SoundFile;
use foley_tests::{
    allocator::{held_bytes, peak_bytes_during},
    programs::{lacks, output},
    signal::noise,
};
use kira::sound::static_sound::StaticSoundData;

use crate::{
    Targets,
    timing::{Race, Timed, nanoseconds},
};

const SAMPLES: usize = 2 * 44_100 * 10;

pub fn write_wav(path: &std::path::Path, samples: impl Iterator<Item = f32>) {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, spec).unwrap();
    samples.for_each(|sample| writer.write_sample((sample * 32_768.0) as i16).unwrap());
    writer.finalize().unwrap();
}

/// `load` gives the frames that it found.
fn timed<'a>(load: impl Fn() -> usize + 'a) -> Timed<'a> {
    Box::new(move || nanoseconds(|| assert!(load().abs_diff(SAMPLES / 2) < 2048)))
}

pub fn time_and_memory(targets: &mut Targets) {
    let folder = tempfile::tempdir().unwrap();
    let (wav, ogg) = (folder.path().join("ten.wav"), folder.path().join("ten.ogg"));
    write_wav(&wav, noise(1, SAMPLES).into_iter());
    let (before, mut sound) = (held_bytes(), None);
    let peak = peak_bytes_during(|| sound = Some(SoundFile::open(&wav).unwrap().decode().unwrap()));
    let [held, peak] =
        [held_bytes() - before, peak].map(|bytes| bytes as f64 / (2 * SAMPLES) as f64);
    targets.judge(peak <= 1.25, format!("a 16-bit file takes {held:.2} times its PCM size, and {peak:.2} while loading, at most 1.25"));

    let hound = timed(|| {
        black_box(
            hound::WavReader::open(&wav)
                .unwrap()
                .into_samples::<i16>()
                .map(Result::unwrap)
                .collect::<Vec<_>>(),
        )
        .len()
            / 2
    });
    let mut files = vec![("16-bit WAV", &wav, "hound", hound)];
    if !lacks(&["sox"]) {
        output("sox", [&wav, &ogg]);
        let lewton = timed(|| {
            let mut reader = lewton::inside_ogg::OggStreamReader::new(std::io::BufReader::new(
                std::fs::File::open(&ogg).unwrap(),
            ))
            .unwrap();
            black_box(
                std::iter::from_fn(|| reader.read_dec_packet_itl().unwrap())
                    .flatten()
                    .collect::<Vec<_>>(),
            )
            .len()
                / 2
        });
        files.push(("Ogg Vorbis", &ogg, "lewton", lewton));
    }
    for (format, path, library, plain) in files {
        let foley = timed(|| SoundFile::open(path).unwrap().decode().unwrap().frames() as usize);
        let portable = timed(|| {
            SoundFile::open(path).unwrap().portable(true).decode().unwrap().frames() as usize
        });
        let race = Race::with(
            21,
            1,
            &mut [
                foley,
                timed(|| StaticSoundData::from_file(path).unwrap().num_frames()),
                plain,
                portable,
            ],
        );
        if library == "lewton" {
            for (format, index) in [(1, 0), (2, 3)] {
                let (time, ratio) = (
                    race.typical(|times| times[index]) / 1e6,
                    race.typical(|times| times[index] / times[1]),
                );
                targets.judge(ratio <= 1.0, format!("Ogg Vorbis, as format {format} decodes it: {time:.1} ms, {ratio:.2} of kira's time, at most 1"));
            }
        }
        let [foley, kira, plain] = [0, 1, 2].map(|index| race.typical(|times| times[index]) / 1e6);
        println!(
            "ten seconds of stereo {format}: Foley {foley:.1} ms, kira {kira:.1} ms, plain {library} {plain:.1} ms"
        );
    }
}

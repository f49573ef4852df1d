//! Sound files, as they are met in the wild.

use std::path::Path;

use foley::{Sound, SoundFile};
use foley_assets::internal::SoundStoreExt;
use foley_tests::{
    measure::{difference, peak},
    programs::{floats, lacks, output, skip},
    signal::{noise, side, sine, wav},
    studio::demo_folder,
};
use proptest::prelude::*;

const FRAMES: usize = 1001;

pub fn plane(sound: &Sound, channel: usize) -> Vec<f32> {
    let mut samples = vec![0.0; sound.frames() as usize];
    sound.resident(channel, 0, samples.len()).unwrap().copy_to(&mut samples);
    samples
}

pub fn chunk(id: &[u8], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

pub fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// The byte rate is left at zero, as some tools write it.
fn format(tag: u16, channels: u16, rate: u32, width: u16, bits: u16, more: &[u8]) -> Vec<u8> {
    let fields: [&[u8]; 7] = [
        &tag.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &[0; 4],
        &(channels * width).to_le_bytes(),
        &bits.to_le_bytes(),
        more,
    ];
    chunk(b"fmt ", &fields.concat())
}

fn words() -> Vec<i16> {
    noise(1, FRAMES).iter().map(|sample| (sample * 65_536.0) as i16).collect()
}

fn data<const N: usize>(encode: impl Fn(i16) -> [u8; N]) -> Vec<u8> {
    chunk(b"data", &words().into_iter().flat_map(encode).collect::<Vec<_>>())
}

pub fn odd_wavs() -> Vec<(&'static str, Vec<u8>)> {
    let (pcm16, plain) = (format(1, 1, 44_100, 2, 16, &[]), data(i16::to_le_bytes));
    let sized = |size: u32| [b"data", &size.to_le_bytes()[..], &plain[8..]].concat();
    let ds64 = chunk(b"ds64", &[[0; 8], (2 * FRAMES as u64).to_le_bytes(), [0; 8]].concat());
    let extensible = [&[22, 0, 24, 0, 4, 0, 0, 0, 1, 0][..], &[0; 14]].concat();
    let high = |word: i16| (i32::from(word) << 16).to_le_bytes();
    vec![
        ("clean", riff(&[&pcm16, &plain])),
        ("odd chunk first", riff(&[&chunk(b"JUNK", b"odd"), &pcm16, &plain])),
        ("odd chunk unpadded", riff(&[&chunk(b"JUNK", b"odd")[..11], &pcm16, &plain])),
        ("chunks after the data", riff(&[&pcm16, &plain, &chunk(b"LIST", &[0x7f; 100])])),
        ("fmt after the data", riff(&[&plain, &pcm16])),
        ("long fmt", riff(&[&format(1, 1, 44_100, 2, 16, &[0; 24]), &plain])),
        ("unknown size", riff(&[&pcm16, &sized(u32::MAX)])),
        ("size left at zero", riff(&[&pcm16, &sized(0)])),
        ("stray byte", riff(&[&pcm16, &sized(2 * FRAMES as u32 + 1), &[9]])),
        (
            "RF64",
            [b"RF64", &riff(&[&ds64, &pcm16, &sized(u32::MAX), &chunk(b"LIST", &[1; 8])])[4..]]
                .concat(),
        ),
        ("ID3 in front", [b"ID3\x03\0\0\0\0\0\x02xx", &riff(&[&pcm16, &plain])[..]].concat()),
        (
            "24-bit",
            riff(&[
                &format(1, 1, 44_100, 3, 24, &[]),
                &data(|word| [0, high(word)[2], high(word)[3]]),
            ]),
        ),
        ("24 in 32, high", riff(&[&format(0xfffe, 1, 44_100, 4, 32, &extensible), &data(high)])),
        ("32-bit", riff(&[&format(1, 1, 44_100, 4, 32, &[]), &data(high)])),
        (
            "float",
            riff(&[
                &format(3, 1, 44_100, 4, 32, &[]),
                &data(|word| (f32::from(word) / 32_768.0).to_le_bytes()),
            ]),
        ),
        (
            "double",
            riff(&[
                &format(3, 1, 44_100, 8, 64, &[]),
                &data(|word| (f64::from(word) / 32_768.0).to_le_bytes()),
            ]),
        ),
    ]
}

#[test]
fn every_odd_wav_decodes_like_the_clean_one() {
    let expected: Vec<f32> = words().into_iter().map(|word| f32::from(word) / 32_768.0).collect();
    for (name, bytes) in odd_wavs() {
        let file = SoundFile::from_bytes(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(
            plane(&file.decode().unwrap(), 0) == expected && file.info().warnings.is_empty(),
            "{name}"
        );
    }
    let low = riff(&[
        &format(1, 1, 44_100, 4, 24, &[]),
        &data(|word| (i32::from(word) << 8 | 1).to_le_bytes()),
    ]);
    assert!(
        difference(&plane(&SoundFile::from_bytes(low).unwrap().decode().unwrap(), 0), &expected)
            < 1e-6
    );
}

#[test]
fn a_wav_cut_short_plays_what_is_there_and_warns() {
    let whole = riff(&[&format(1, 1, 44_100, 2, 16, &[]), &data(i16::to_le_bytes)]);
    let file = SoundFile::from_bytes(&whole[..whole.len() - 200]).unwrap();
    assert_eq!(file.decode().unwrap().frames(), FRAMES as u64 - 100);
    assert!(file.info().warnings[0].starts_with("cut short: 200 bytes"));
}

#[test]
fn a_samplers_inclusive_loop_end_becomes_an_exclusive_one_and_is_looped() {
    let sampler: Vec<u8> = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 200, 799, 0, 0]
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .collect();
    let file = SoundFile::from_bytes(riff(&[
        &format(1, 1, 48_000, 2, 16, &[]),
        &data(i16::to_le_bytes),
        &chunk(b"smpl", &sampler),
    ]))
    .unwrap();
    assert_eq!(file.info().loop_region, Some(200..800));
    let (sound, mut studio) = (file.decode().unwrap(), foley_tests::studio::Studio::plain());
    studio.0.sounds.add_file("it", file);
    let heard = studio.left(0.1, serde_json::json!([{ "play": "it", "loop": true }]));
    assert_eq!(heard[..1400], [&plane(&sound, 0)[..800], &plane(&sound, 0)[200..800]].concat());
}

#[test]
fn what_cannot_play_is_named_and_no_header_is_believed() {
    let with = |format: Vec<u8>| riff(&[&format, &data(i16::to_le_bytes)]);
    for (bytes, expected) in [
        (Vec::new(), "empty"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "Git LFS"),
        (b"\x30\x26\xb2\x75".to_vec(), "WMA is not supported; convert it"),
        (with(format(0x6750, 1, 44_100, 2, 16, &[])), "Ogg Vorbis inside a WAV"),
        (with(format(1, 0, 44_100, 2, 16, &[])), "channel limit"),
        (with(format(1, 9000, 44_100, 2, 16, &[])), "channel limit"),
        (with(format(1, 1, 0, 2, 16, &[])), "sample rate limit"),
        (with(format(1, 1, u32::MAX, 2, 16, &[])), "sample rate limit"),
        (riff(&[&format(1, 1, 44_100, 2, 16, &[])]), "no data chunk"),
    ] {
        let error = SoundFile::from_bytes(bytes).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let boastful = riff(&[&format(1, 1, 44_100, 2, 16, &[]), b"data\0\0\0\x7f\0\0"]);
    assert_eq!(SoundFile::from_bytes(boastful).unwrap().info().frames, 1);
    let poisoned =
        SoundFile::from_bytes(wav(48_000, 1, &[f32::NAN, 0.5, f32::INFINITY, 1e-42])).unwrap();
    assert_eq!(plane(&poisoned.decode().unwrap(), 0), [0.0, 0.5, 0.0, 0.0]);
}

/// Reading from anywhere, in any order, must give what decoding from the start does.
pub fn assert_seeks_exactly(file: &SoundFile, name: &str) {
    let (sound, mut reader) = (file.decode().unwrap(), file.stream().open().unwrap());
    let last = sound.channels() - 1;
    for draw in noise(5, 40) {
        let start = ((f64::from(draw) * 2.0 + 0.5) * sound.frames() as f64) as usize;
        let mut planes = vec![vec![9.0; 3000]; sound.channels()];
        reader.read(start as u64, &mut planes).unwrap();
        let whole = plane(&sound, last);
        let expected = whole[start..].iter().chain(std::iter::repeat(&0.0));
        assert!(
            planes[last].iter().zip(expected).all(|(a, b)| a == b || a.abs() < 1e-30),
            "{name} from {start}"
        );
    }
}

fn sox(arguments: &[&str], files: [&Path; 2]) {
    output(
        "sox",
        ["-D".as_ref(), files[0].as_os_str()]
            .into_iter()
            .chain(arguments.iter().map(AsRef::as_ref))
            .chain([files[1].as_os_str()]),
    );
}

pub fn reference(path: &Path) -> Vec<f32> {
    floats(&output("sox", [path.to_str().unwrap(), "-t", "f32", "-L", "-"]))
}

#[test]
fn each_codec_matches_a_reference_decoder_in_length_and_samples_and_seeks_exactly() {
    if !cfg!(feature = "symphonia") {
        return skip("this build has no symphonia feature");
    } else if lacks(&["sox", "lame"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("source.wav");
    // Bursts of noise make an encoder change its block size.
    let stereo: Vec<f32> = noise(1, 2 * 150_001)
        .iter()
        .enumerate()
        .map(|(at, sample)| if at % 30_000 < 4000 { *sample } else { 0.01 * sample })
        .collect();
    std::fs::write(&source, wav(44_100, 2, &stereo)).unwrap();
    let encodings: [(&str, &[&str]); 8] = [
        ("a.ogg", &[]),
        ("a.flac", &["-b", "24"]),
        ("a.aiff", &["-b", "16"]),
        ("u8.wav", &["-b", "8"]),
        ("alaw.wav", &["-e", "a-law"]),
        ("ulaw.wav", &["-e", "u-law"]),
        ("ima.wav", &["-e", "ima-adpcm"]),
        ("ms.wav", &["-e", "ms-adpcm"]),
    ];
    for (name, arguments) in encodings {
        let path = folder.path().join(name);
        sox(arguments, [&source, &path]);
        let file = SoundFile::open(&path).unwrap();
        assert_eq!(file.info().frames, 150_001, "{name}");
        // Decoders of ADPCM round their steps differently.
        let tolerance = if name == "ima.wav" || name == "ms.wav" { 0.02 } else { 1e-4 };
        let error =
            difference(&plane(&file.decode().unwrap(), 1), &side(&reference(&path), 1)[..150_001]);
        assert!(error < tolerance, "{name}: {error}");
        assert_seeks_exactly(&file, name);
        assert_eq!(
            file.decode().unwrap().is_16_bit(),
            !["a.ogg", "a.flac"].contains(&name),
            "{name}"
        );
        let portable = file.clone().portable(true);
        assert!(
            difference(&plane(&portable.decode().unwrap(), 1), &plane(&file.decode().unwrap(), 1))
                < 1e-5,
            "{name}"
        );
        assert_seeks_exactly(&portable, name);

        let bytes = std::fs::read(&path).unwrap();
        let cut = SoundFile::from_bytes(&bytes[..bytes.len() * 2 / 3])
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let (part, whole) = (plane(&cut.decode().unwrap(), 1), plane(&file.decode().unwrap(), 1));
        assert!(part.len() > 60_000 && whole.starts_with(&part[..part.len() - 2048]), "{name}");
        assert!(cut.info().warnings.iter().any(|it| it.contains("cut short")), "{name}");
    }

    let (words, mp3, decoded) = (
        folder.path().join("words.wav"),
        folder.path().join("a.mp3"),
        folder.path().join("decoded.wav"),
    );
    sox(&["-b", "16"], [&source, &words]);
    output("lame", ["--quiet".as_ref(), "-V2".as_ref(), words.as_os_str(), mp3.as_os_str()]);
    output("lame", ["--quiet".as_ref(), "--decode".as_ref(), mp3.as_os_str(), decoded.as_os_str()]);
    let file = SoundFile::open(&mp3).unwrap();
    assert_eq!(file.info().frames, 150_001);
    assert!(difference(&plane(&file.decode().unwrap(), 1), &side(&reference(&decoded), 1)) < 1e-4);
    assert_seeks_exactly(&file, "a.mp3");
}

#[test]
fn ogg_keeps_its_exact_length_in_one_page_in_a_chain_and_inside_a_wav() {
    if lacks(&["sox"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [source, ogg] = ["a.wav", "a.ogg"].map(|name| folder.path().join(name));
    std::fs::write(&source, wav(44_100, 1, &sine(44_100, 440.0, 0.25))).unwrap();
    sox(&["--comment", "LOOPSTART=2000", "--add-comment", "LoopLength=6000"], [&source, &ogg]);
    let bytes = std::fs::read(&ogg).unwrap();
    let single = SoundFile::from_bytes(&bytes[..]).unwrap();
    assert_eq!(
        (single.info().frames, single.info().loop_region.clone()),
        (11_025, Some(2000..8000))
    );
    let expected = plane(&single.decode().unwrap(), 0).to_vec();
    assert!(difference(&expected, &reference(&ogg)) < 1e-4);

    let chained = SoundFile::from_bytes(bytes.repeat(3)).unwrap();
    assert_eq!(plane(&chained.decode().unwrap(), 0), expected.repeat(3));
    assert_seeks_exactly(&chained, "a chain");
    let wrapped = riff(&[&format(0x674f, 1, 44_100, 1, 16, &[]), &chunk(b"data", &bytes)]);
    assert_eq!(plane(&SoundFile::from_bytes(wrapped).unwrap().decode().unwrap(), 0), expected);
}

#[test]
fn a_downmix_keeps_the_centre_in_wavs_order_and_in_vorbiss() {
    if lacks(&["sox"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [source, ogg] = ["a.wav", "a.ogg"].map(|name| folder.path().join(name));
    for (centre, path) in [(2, &source), (1, &ogg)] {
        let frames = sine(44_100, 440.0, 0.25)
            .into_iter()
            .flat_map(|sample| (0..6).map(move |at| if at == centre { sample } else { 0.0 }));
        std::fs::write(&source, wav(44_100, 6, &frames.collect::<Vec<_>>())).unwrap();
        sox(&[], [&source, &ogg]);
        let sound = SoundFile::open(path).unwrap().decode().unwrap();
        [0, 1]
            .into_iter()
            .for_each(|channel| crate::assert_near(peak(&plane(&sound, channel)), 0.354, 0.015));
    }
}

#[test]
fn every_recording_of_the_demo_seeks_exactly() {
    for path in foley::Project::open(demo_folder()).unwrap().sounds.files() {
        assert_seeks_exactly(&SoundFile::open(&path).unwrap(), &path.display().to_string());
    }
}

proptest! {
    #![proptest_config(crate::property_config(300))]

    #[test]
    fn a_damaged_file_gives_an_error_or_finite_samples(
        name in prop::sample::select(&["ui/blip_01.wav", "ui/tick.wav", "ui/chime.ogg", "steps/snow_04.ogg"][..]),
        flips in prop::collection::vec((prop_oneof![0usize..64, any::<usize>()], any::<u8>()), 0..4),
        kept in prop_oneof![Just(1.0), 0.0..1.0],
    ) {
        let mut bytes = std::fs::read(demo_folder().join("sounds").join(name)).unwrap();
        let length = bytes.len();
        flips.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        bytes.truncate((length as f64 * kept) as usize);
        match SoundFile::from_bytes(bytes).and_then(|file| file.decode()) {
            Ok(sound) => prop_assert!(peak(&plane(&sound, 0)) <= 1e6 && sound.frames() < 200_000),
            Err(error) => prop_assert!(!error.to_string().contains("gave up"), "a decoder panicked"),
        }
    }
}

#[test]
fn a_stray_format_chunk_is_passed_over_after_an_adpcm_one_and_inside_mp3_data() {
    if !cfg!(feature = "symphonia") {
        return skip("this build has no symphonia feature");
    }
    let (adpcm, blocks) = (format(0x11, 1, 8000, 36, 4, &[2, 0, 65, 0]), chunk(b"data", &[0; 72]));
    let stray = [
        &format(1, 1, 8000, 4, 32, &[])[..10],
        &[0xff, 0x7f],
        &format(1, 1, 8000, 4, 32, &[])[12..],
    ]
    .concat();
    assert_eq!(SoundFile::from_bytes(riff(&[&adpcm, &stray, &blocks])).unwrap().info().frames, 130);
    let nested =
        riff(&[&format(0x55, 1, 8000, 1, 0, &[]), &chunk(b"data", &riff(&[&stray, &blocks]))]);
    assert!(!SoundFile::from_bytes(nested).err().unwrap().to_string().contains("gave up"));
}

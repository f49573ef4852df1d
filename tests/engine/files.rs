//! The kinds of file that people report as failing in other engines.

use foley::{Notice, SoundFile};
use foley_tests::{
    measure::{amplitude, difference},
    programs::{floats, lacks, output, skip},
    signal::{noise, side, sine, wav},
    studio::{Studio, folder_of},
};
use serde_json::json;

use crate::formats::{assert_seeks_exactly, chunk, plane, riff};

/// Whether the test has to be skipped.
pub fn lacks_codecs() -> bool {
    let has_all = cfg!(all(feature = "opus", feature = "aac", feature = "caf"));
    if !has_all {
        skip("this build lacks some codecs");
    }
    !has_all || lacks(&["ffmpeg"])
}

/// What ffmpeg makes of the file `source`, as a file called `name`.
pub fn ffmpeg(source: &[u8], arguments: &str, name: &str) -> Vec<u8> {
    // Hound marks one channel as the left speaker, which some encoders refuse.
    let mut source = source.to_vec();
    if source.starts_with(b"RIFF") && source[20..24] == [0xfe, 0xff, 1, 0] {
        source[40] = 4;
    }
    let folder = folder_of([("source", source)]);
    let [from, to] = ["source", name].map(|name| folder.path().join(name).display().to_string());
    output(
        "ffmpeg",
        ["-v", "error", "-i", &from].into_iter().chain(arguments.split_whitespace()).chain([&*to]),
    );
    std::fs::read(to).unwrap()
}

fn tone() -> Vec<u8> {
    wav(44_100, 1, &sine(44_100, 440.0, 0.5))
}

fn open(bytes: &[u8]) -> SoundFile {
    SoundFile::from_bytes(bytes).unwrap()
}

fn samples(bytes: &[u8]) -> Vec<f32> {
    plane(&open(bytes).decode().unwrap(), 0)
}

fn be_chunk(id: &[u8], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_be_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// 16 bits at 48 kHz. `sound` is the start of its `SSND` chunk, and `codec` makes it AIFF-C.
fn aiff(channels: u8, samples: &[f32], codec: &[u8], sound: &[u8], chunks: &[u8]) -> Vec<u8> {
    let frames = (samples.len() as u32 / u32::from(channels)).to_be_bytes();
    let common =
        [&[0, channels][..], &frames, &[0, 16, 0x40, 0x0e, 0xbb, 0x80], &[0; 6], codec].concat();
    let audio =
        Vec::from_iter(samples.iter().flat_map(|it| ((it * 32_768.0) as i16).to_be_bytes()));
    let kind: &[u8] = if codec.is_empty() { b"AIFF" } else { b"AIFC" };
    be_chunk(
        b"FORM",
        &[kind, &be_chunk(b"COMM", &common), &be_chunk(b"SSND", &[sound, &audio].concat()), chunks]
            .concat(),
    )
}

#[test]
fn each_format_has_its_length_matches_ffmpeg_and_seeks_exactly() {
    if lacks_codecs() {
        return;
    }
    // It is long enough for the Opus and AAC decoders to start afresh twice.
    let chord = sine(48_000, 331.0, 6.0).into_iter().zip(sine(48_000, 1013.0, 6.0));
    let source = wav(48_000, 2, &Vec::from_iter(chord.flat_map(|(a, b)| [a, 0.5 * (a + b)])));
    for (name, arguments, format, tolerance) in [
        ("a.opus", "-c:a libopus", "Ogg Opus", 2e-3),
        ("b.opus", "-c:a libopus -application voip -b:a 24k -frame_duration 60", "Ogg Opus", 0.03),
        ("a.m4a", "-aac_pns 0", "M4A, AAC", 1e-4),
        ("b.m4a", "-c:a alac", "M4A, ALAC", 1e-6),
        ("a.oga", "-c:a flac", "Ogg FLAC", 1e-6),
        ("a.caf", "", "CAF, PCM", 1e-6),
        ("b.caf", "-c:a pcm_f32le", "CAF, PCM", 1e-6),
        ("c.caf", "-c:a alac", "CAF, ALAC", 1e-6),
        ("a.w64", "-c:a pcm_s24le", "Wave64, 24-bit PCM", 1e-6),
        ("a.aiff", "-c:a pcm_s16le", "AIFF", 1e-6),
    ] {
        let bytes = ffmpeg(&source, arguments, name);
        let file =
            SoundFile::from_bytes(&bytes[..]).unwrap_or_else(|error| panic!("{name}: {error}"));
        let info = file.info();
        // For ALAC in CAF, ffmpeg states a whole number of packets.
        let frames = if name == "c.caf" { 290_816 } else { 288_000 };
        assert_eq!(
            (&*info.format, info.frames, &info.warnings[..]),
            (format, frames, &[][..]),
            "{name}"
        );
        let expected = side(&floats(&ffmpeg(&bytes, "-f f32le", "raw")), 1);
        let error = difference(&plane(&file.decode().unwrap(), 1)[..288_000], &expected[..288_000]);
        assert!(error < tolerance, "{name}: {error}");
        assert_seeks_exactly(&file, name);
    }
    let hiss = wav(48_000, 1, &noise(1, 300_000));
    for (name, arguments) in [
        ("a.m4a", "-b:a 16k"),
        ("a.aac", ""),
        ("a.opus", "-b:a 8k"),
        ("a.mp3", "-q:a 9 -write_xing 0"),
    ] {
        let file = open(&ffmpeg(&hiss, arguments, name));
        assert!((300_000..303_000).contains(&file.info().frames), "{name}: {:?}", file.info());
        assert_seeks_exactly(&file, name);
    }
}

#[test]
fn tags_and_zeros_around_the_audio_change_nothing() {
    if lacks_codecs() {
        return;
    }
    let id3 = [&b"ID3\x03\0\0\0\0\x01\0"[..], &[0; 128]].concat();
    let old_id3 = [&b"TAG"[..], &[b'x'; 125]].concat();
    let ape = |flags: u32| {
        [&b"APETAGEX\xd0\x07\0\0\x20\0\0\0\0\0\0\0"[..], &flags.to_le_bytes(), &[0; 8]].concat()
    };
    let befores = [id3.clone(), id3.repeat(2), vec![0; 5000], [&id3[..], &[0; 77]].concat()];
    let afters =
        [old_id3.clone(), [ape(5 << 29), ape(1 << 31), old_id3].concat(), vec![0; 5000], id3];
    for name in ["a.wav", "a.ogg", "a.flac", "a.mp3", "a.aiff", "a.opus", "a.m4a", "a.w64"] {
        let clean = ffmpeg(&tone(), "", name);
        assert_eq!(
            open(&clean).info().frames,
            if name == "a.opus" { 24_000 } else { 22_050 },
            "{name}"
        );
        let wrapped = befores
            .iter()
            .map(|it| [&it[..], &clean].concat())
            .chain(afters.iter().map(|it| [&clean[..], it].concat()));
        for (index, bytes) in wrapped.enumerate() {
            let file = SoundFile::from_bytes(&bytes[..])
                .unwrap_or_else(|error| panic!("{name} {index}: {error}"));
            assert_eq!(file.info(), open(&clean).info(), "{name} {index}");
            assert!(samples(&bytes) == samples(&clean), "{name} {index}");
        }
    }
}

#[test]
fn joined_files_play_in_turn_or_say_why_they_cannot() {
    if lacks_codecs() {
        return;
    }
    let other = wav(44_100, 1, &sine(44_100, 700.0, 0.7));
    for name in ["a.mp3", "a.opus"] {
        let [first, second] = [&tone(), &other].map(|source| ffmpeg(source, "", name));
        let joined = [&first[..], &second, &first].concat();
        assert!(
            samples(&joined) == [samples(&first), samples(&second), samples(&first)].concat(),
            "{name}"
        );
        assert_eq!(open(&joined).info().warnings, [""; 0]);
        assert_seeks_exactly(&open(&joined), name);
    }
    let frames_of =
        |flac: Vec<u8>| flac[flac.windows(2).position(|it| it == [0xff, 0xf8]).unwrap()..].to_vec();
    let long = wav(44_100, 1, &noise(1, 44_100));
    for (bytes, codec) in [
        ([ffmpeg(&tone(), "", "a.mp3"), ffmpeg(&other, "-ar 22050", "a.mp3")].concat(), "MP3"),
        (
            [
                ffmpeg(&tone(), "-write_xing 0", "a.mp3"),
                ffmpeg(&other, "-ac 2 -write_xing 0", "a.mp3"),
            ]
            .concat(),
            "MP3",
        ),
        ([ffmpeg(&tone(), "", "a.opus"), ffmpeg(&other, "-ac 2", "a.opus")].concat(), "Opus"),
        ([ffmpeg(&tone(), "", "a.ogg"), ffmpeg(&other, "", "a.opus")].concat(), "Vorbis"),
        (
            [ffmpeg(&tone(), "", "a.flac"), frames_of(ffmpeg(&long, "-ar 48000", "a.flac"))]
                .concat(),
            "FLAC",
        ),
        (
            [ffmpeg(&tone(), "", "a.flac"), frames_of(ffmpeg(&long, "-ac 2", "a.flac"))].concat(),
            "FLAC",
        ),
        ([ffmpeg(&tone(), "", "a.flac"), ffmpeg(&other, "", "a.flac")].concat(), "FLAC"),
    ] {
        let warnings = open(&bytes).info().warnings.join("\n");
        assert!(
            warnings.contains(codec) && warnings.contains("export it again"),
            "{codec}: {warnings}"
        );
        assert!(samples(&bytes).len() > 15_000);
    }
}

#[test]
fn adpcm_at_96_khz_is_read_from_its_longer_header() {
    if lacks_codecs() {
        return;
    }
    for codec in ["adpcm_ms", "adpcm_ima_wav"] {
        let bytes = ffmpeg(&tone(), &format!("-ar 96000 -c:a {codec}"), "a.wav");
        let error =
            difference(&samples(&bytes)[1000..47_000], &sine(96_000, 440.0, 0.5)[1000..47_000]);
        assert!(error < 0.02, "{codec}: {error}");
    }
}

/// Mono, 16 bits and 44.1 kHz, with the samples as they are. Each block's number is its first frame.
fn flac_of_blocks(sizes: &[usize], stated: [u16; 2], is_marked: bool) -> (Vec<u8>, Vec<f32>) {
    let crc = |bytes: &[u8], polynomial: u16, top: u16| {
        let step = |crc: u16, _| if crc & top == 0 { crc << 1 } else { crc << 1 ^ polynomial };
        bytes.iter().fold(0, |crc, byte| (0..8).fold(crc ^ (u16::from(*byte) * (top >> 7)), step))
    };
    let words =
        Vec::from_iter(noise(1, sizes.iter().sum()).iter().map(|it| (it * 32_768.0) as i16));
    let shape = (44_100 << 44 | 15 << 36 | words.len() as u64).to_be_bytes();
    let mut file = [
        &b"fLaC\x80\0\0\x22"[..],
        &stated[0].to_be_bytes(),
        &stated[1].to_be_bytes(),
        &[0; 6],
        &shape,
        &[0; 16],
    ]
    .concat();
    let mut start = 0;
    for size in sizes {
        let number = char::from_u32(start as u32).unwrap().to_string();
        let mut block = [
            &[0xff, 0xf8 | u8::from(is_marked), 0x79, 0x08][..],
            number.as_bytes(),
            &(*size as u16 - 1).to_be_bytes(),
        ]
        .concat();
        block.extend([crc(&block, 0x07, 0x80) as u8, 0x02]);
        block.extend(words[start..][..*size].iter().flat_map(|it| it.to_be_bytes()));
        block.extend(crc(&block, 0x8005, 0x8000).to_be_bytes());
        file.extend(block);
        start += size;
    }
    (file, words.iter().map(|it| f32::from(*it) / 32_768.0).collect())
}

#[test]
fn flac_with_blocks_of_many_sizes_is_read_whole_however_its_header_tells_of_them() {
    if !cfg!(feature = "symphonia") {
        return skip("this build has no symphonia feature");
    }
    for (stated, is_marked) in [([256, 4608], true), ([4608, 4608], true), ([256, 4608], false)] {
        let (bytes, expected) =
            flac_of_blocks(&[4608, 1152, 256, 4096, 2304].repeat(4), stated, is_marked);
        assert!(
            samples(&bytes) == expected && open(&bytes).info().warnings.is_empty(),
            "{:?}",
            open(&bytes).info()
        );
        assert_seeks_exactly(&open(&bytes), "blocks");
    }
}

#[test]
fn loop_tags_can_be_frames_or_times_in_any_order() {
    if lacks_codecs() {
        return;
    }
    for (tags, expected) in [
        ("LOOP_START=0:00.100 LOOP_END=0:00:00.4", Some(4410..17_640)),
        ("LOOPEND=17640 loopstart=0.1", Some(4410..17_640)),
        ("LOOPLENGTH=0,3 LOOPSTART=4410", Some(4410..17_640)),
        ("LOOPSTART=0 LOOPEND=0", None),
        ("LOOPSTART=soon", None),
    ] {
        for name in ["a.ogg", "a.flac"] {
            let arguments = format!(" {tags}").replace(' ', " -metadata ");
            let file = open(&ffmpeg(&tone(), &arguments, name));
            assert_eq!(
                (&file.info().loop_region, file.info().warnings.len()),
                (&expected, 0),
                "{tags}"
            );
        }
    }
}

#[test]
fn cue_markers_are_told_as_the_sound_plays_and_a_loop_from_0_to_0_is_none() {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    let cues = chunk(
        b"cue ",
        &words(&[3, 7, 0, 0, 0, 0, 2000, 8, 500, 0, 0, 0, 500, 9, 0, 0, 0, 0, 99_999]),
    );
    let labels = chunk(
        b"LIST",
        &[&b"adtl"[..], &chunk(b"labl", &[&words(&[8])[..], "été\0".as_bytes()].concat())].concat(),
    );
    let sampler = chunk(b"smpl", &words(&[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]));
    let file = open(&riff(&[&wav(48_000, 1, &[0.1; 4800])[12..], &cues, &labels, &sampler]));
    assert_eq!(file.info().loop_region, None);
    let mut studio = Studio::plain()
        .clip("event", json!({ "sound": "it", "markers": [{ "name": "own", "at": 0.03125 }] }));
    studio.0.sounds.add_file("it", file);
    let mut take = studio.start();
    take.engine.play("event").unwrap();
    take.left(0.2);
    let told = take.notices.iter().filter_map(|notice| match notice {
        Notice::Marker { frame, name, .. } => Some((&**name, frame.0)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(told), [("été", 500), ("own", 1500), ("7", 2000)]);
}

#[test]
fn an_aiff_file_gives_its_loop_and_markers_may_be_in_blocks_and_names_a_codec_that_cannot_play() {
    if !cfg!(feature = "symphonia") {
        return skip("this build has no symphonia feature");
    }
    let tone = sine(48_000, 440.0, 0.1);
    let markers = be_chunk(
        b"MARK",
        b"\0\x03\0\x01\0\0\0\x64\x01a\0\x02\0\0\x01\0\x02bb\0\0\x05\0\0\0\xc8\x03hit",
    );
    let instrument = be_chunk(b"INST", &[&[0; 8][..], &[0, 1, 0, 1, 0, 2], &[0; 6]].concat());
    let bytes =
        aiff(1, &tone, b"", &[0, 0, 0, 4, 0, 0, 2, 0, 9, 9, 9, 9], &[markers, instrument].concat());
    let info = open(&bytes).info().clone();
    assert_eq!(
        (info.markers(), &info.loop_region),
        (&[foley::FileMarker::new("hit", 200)][..], &Some(100..256))
    );
    assert!(difference(&samples(&bytes), &tone) < 1e-4 && info.frames == 4800);
    for (codec, name) in [
        (b"ima4\0\0", "IMA ADPCM"),
        (b"MAC6\0\0", "MACE"),
        (b"\x01\xff\x1bz\0\0", r#""\x01\xff\x1bz""#),
    ] {
        let error =
            SoundFile::from_bytes(aiff(1, &tone, codec, &[0; 8], b"")).err().unwrap().to_string();
        assert!(error.contains(name) && error.contains("convert it to"), "{error}");
    }
}

#[test]
fn each_channel_goes_to_the_speaker_that_its_file_names() {
    if lacks_codecs() {
        return;
    }
    // Each channel has a tone of its own: 100 Hz, 200 Hz and so on.
    let tones = |channels: usize| {
        let planes =
            Vec::from_iter((1..=channels).map(|number| sine(48_000, 100.0 * number as f64, 0.5)));
        Vec::from_iter(
            (0..24_000).flat_map(|frame| planes.iter().map(move |plane| 0.2 * plane[frame])),
        )
    };
    let gains = |file: SoundFile| {
        let (sound, channels) = (file.decode().unwrap(), file.info().channels);
        let gain = |side, number: usize| {
            (100.0 * amplitude(&plane(&sound, side), 100.0 * number as f64)).round() as u8
        };
        Vec::from_iter((1..=channels).map(|number| [gain(0, number), gain(1, number)]))
    };
    let three_one = [[10, 0], [0, 10], [7, 7], [0, 0]];
    let source = ffmpeg(&wav(48_000, 4, &tones(4)), "-af channelmap=0|1|2|3:3.1", "a.wav");
    for name in ["a.wav", "a.flac", "a.aiff", "a.caf"] {
        assert_eq!(gains(open(&ffmpeg(&source, "", name))), three_one, "{name}");
    }
    let film = [[10, 0], [7, 7], [0, 10], [7, 0], [0, 7], [0, 0]];
    let described =
        [1, 3, 2, 5, 6, 4].map(|label| [&[0, 0, 0, label][..], &[0; 16]].concat()).concat();
    for layout in
        [vec![0, 123, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0], [&[0; 11][..], &[6], &described].concat()]
    {
        assert_eq!(
            gains(open(&aiff(6, &tones(6), b"", &[0; 8], &be_chunk(b"CHAN", &layout)))),
            film
        );
    }
    let surround = ffmpeg(&wav(48_000, 6, &tones(6)), "-af channelmap=0|1|2|3|4|5:5.1", "a.wav");
    let usual = [[10, 0], [0, 10], [7, 7], [0, 0], [7, 0], [0, 7]];
    assert_eq!(gains(open(&ffmpeg(&surround, "-b:a 500k", "a.opus"))), usual);

    let ogg = open(&ffmpeg(&surround, "-q:a 10", "a.ogg"));
    let [old, new] = [1, 2].map(|format| {
        let mut studio = Studio::new(json!({ "format": format }));
        studio.0.sounds.add_file("it", ogg.clone());
        studio.stereo(0.5, json!([{ "play": "it" }]))
    });
    assert!(old != new && difference(&old, &new) < 1e-5, "format 2 has the other decoder");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can make such files")]
fn check_warns_of_names_that_windows_cannot_have() {
    let event = r#"{ "clip": { "silence": 1 } }"#;
    let files = [
        ("foley.json", "{}"),
        ("events/con.json", event),
        ("events/Hit.json", event),
        ("events/hit.json", event),
    ];
    let folder = foley_tests::studio::folder_of(files);
    let problems = foley::check(foley::Project::open(folder.path()).unwrap(), &[]).to_string();
    assert!(
        problems.contains("events/con.json: Windows forbids this name: CON is a device there"),
        "{problems}"
    );
    assert!(
        problems.contains("events/hit.json: only letter case tells it from \"Hit.json\""),
        "{problems}"
    );
}

//! The sounds of real games, from Debian's packages, against SoX.

use std::path::{Path, PathBuf};

use foley::SoundFile;
use foley_tests::{
    measure::difference,
    programs::{lacks, skip},
};

use crate::formats::{plane, reference};

fn sounds_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_sound = |path: &PathBuf| path.extension().is_some_and(|it| it == "ogg" || it == "wav");
    paths.flat_map(|path| if is_sound(&path) { vec![path] } else { sounds_under(&path) }).collect()
}

fn last_granule(path: &Path) -> u64 {
    let bytes = std::fs::read(path).unwrap();
    let page = bytes.windows(14).rfind(|it| it.starts_with(b"OggS")).unwrap();
    u64::from_le_bytes(page[6..].try_into().unwrap())
}

#[test]
fn every_sound_of_three_games_matches_a_reference_decoder_whole_and_streamed() {
    if lacks(&["sox"]) {
        return;
    }
    for game in ["neverball", "lbreakout2", "minetest"] {
        let paths = sounds_under(&Path::new("/usr/share/games").join(game));
        if paths.is_empty() {
            return skip(&format!("the sounds of {game} are not installed"));
        }
        let mut worst = 0f32;
        for path in &paths {
            let file = SoundFile::open(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
            let (sound, expected) = (file.decode().unwrap(), reference(path));
            let (frames, channels) = (sound.frames() as usize, sound.channels());
            // SoX loses any audio that shares a page with the headers. The file's own count settles it.
            let lost = frames - expected.len() / channels;
            assert!(lost == 0 || last_granule(path) == frames as u64, "{path:?}");
            let mut streamed = vec![vec![9.0; frames - frames / 2]; channels];
            file.stream().open().unwrap().read(frames as u64 / 2, &mut streamed).unwrap();
            for (channel, streamed) in streamed.iter().enumerate() {
                let whole = plane(&sound, channel);
                assert!(difference(streamed, &whole[frames / 2..]) < 1e-30, "{path:?}");
                // SoX decodes through 16 bits, and so clips.
                let clipped: Vec<_> =
                    whole[lost..].iter().map(|sample| sample.clamp(-1.0, 1.0)).collect();
                let expected: Vec<_> =
                    expected.iter().skip(channel).step_by(channels).copied().collect();
                worst = worst.max(difference(&clipped, &expected));
                assert!(worst < 1e-4, "{path:?}: {worst}");
            }
        }
        println!("{game}: {} files, within {worst}", paths.len());
    }
}

//! A file's tempo, as DAWs and loop libraries write it.

use foley_core::FileTempo;

use crate::internal::little_endian;

/// The tempo in a `BPM` or `TEMPO` comment, or in ID3's `TBPM`. It may have a decimal comma, and a unit after it.
pub(crate) fn tagged_tempo(tags: &[(String, String)]) -> Option<FileTempo> {
    let is_tempo =
        |key: &str| ["BPM", "TBPM", "TBP", "TEMPO"].iter().any(|it| key.eq_ignore_ascii_case(it));
    tags.iter().filter(|(key, _)| is_tempo(key)).find_map(|(_, value)| {
        let number =
            value.trim_matches(|letter: char| letter.is_alphabetic() || letter.is_whitespace());
        FileTempo::new(number.replace(',', ".").parse().ok()?, None)
    })
}

/// The tempo in a WAV file's `acid` chunk. One that is marked as a one-shot has none, whatever number it holds.
pub(crate) fn acid_tempo(chunk: &[u8]) -> Option<FileTempo> {
    let is_one_shot = little_endian(chunk, 0, 4) & 1 == 1;
    let bpm = f32::from_bits(little_endian(chunk, 20, 4) as u32);
    let (beats, unit) = (little_endian(chunk, 18, 2) as u32, little_endian(chunk, 16, 2) as u32);
    // Its tempo counts quarter notes, so a bar of 6/8 is three of them. One of 7/8 has to be counted in eighths.
    let tempo = match unit {
        0 | 4 => FileTempo::new(bpm.into(), Some(beats)),
        _ if (4 * beats).is_multiple_of(unit) => FileTempo::new(bpm.into(), Some(4 * beats / unit)),
        _ => FileTempo::new(f64::from(bpm) * f64::from(unit) / 4.0, Some(beats)),
    };
    tempo.filter(|_| !is_one_shot)
}

//! The measurements as a table, and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::Item;

fn rounded(number: impl Into<f64>, per_unit: f64) -> f64 {
    (number.into() * per_unit).round() / per_unit + 0.0
}

pub(super) fn json(items: &[Item], breaches: &[Vec<String>], is_project: bool) -> Value {
    let one = |(Item { name, analysis }, breaches): (&Item, &Vec<String>)| {
        let loops = analysis.loops.iter().map(|it| json!({ "sound": it.sound, "start": it.frames.start, "end": it.frames.end, "clickDb": rounded(it.click.0, 10.0) }));
        let loudest =
            analysis.history.iter().filter_map(|it| it.momentary).map(|it| it.0).reduce(f64::max);
        json!({
            "name": name,
            "seconds": analysis.length.0,
            "lufs": analysis.loudness.integrated.map(|it| rounded(it.0, 100.0)),
            "maxMomentaryLufs": loudest.map(|it| rounded(it, 100.0)),
            "rangeLu": rounded(analysis.loudness.range.0, 100.0),
            "truePeakDb": rounded(analysis.loudness.true_peak.0, 100.0),
            "peakDb": rounded(analysis.peak.0, 100.0),
            "clippedSamples": analysis.clipped_samples,
            "leadingSilence": rounded(analysis.leading_silence.0, 1e6),
            "dcOffset": rounded(analysis.dc_offset, 1e6),
            "loops": Vec::from_iter(loops),
            "breaches": breaches,
        })
    };
    let mut all = items.iter().zip(breaches).map(one);
    if is_project {
        json!({ "items": Vec::from_iter(all) })
    } else {
        all.next().unwrap_or_default()
    }
}

pub(super) fn table(items: &[Item]) -> String {
    let mut text =
        " seconds    LUFS   range  true peak  clipped  silence  DC offset  loop click  name"
            .to_owned();
    let tenths = |number: Option<f64>| number.map_or("-".to_owned(), |it| format!("{it:.1}"));
    for Item { name, analysis } in items {
        let click = analysis.loops.iter().map(|it| f64::from(it.click.0)).reduce(f64::max);
        let _ = write!(
            text,
            "\n{:8.2}{:>8}{:8.1}{:11.1}{:9}{:9.3}{:11.4}{:>12}  {}",
            analysis.length.0,
            tenths(analysis.loudness.integrated.map(|it| it.0)),
            analysis.loudness.range.0,
            analysis.loudness.true_peak.0,
            analysis.clipped_samples,
            analysis.leading_silence.0,
            rounded(analysis.dc_offset, 1e4),
            tenths(click),
            name.escape_debug()
        );
        for it in analysis.loops.iter().filter(|_| analysis.loops.len() > 1) {
            let _ = write!(
                text,
                "\n{:76.1}    {}, frames {} up to {}",
                it.click.0,
                it.sound.escape_debug(),
                it.frames.start,
                it.frames.end
            );
        }
    }
    text
}

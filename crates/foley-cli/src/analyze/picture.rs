//! The measurements as an SVG picture.

use std::fmt::Write;

use foley::{Decibels, Gain};

use super::Item;

const WIDTH: f64 = 900.0;
/// The lowest level that is drawn.
const FLOOR: f64 = -60.0;
const LOUDNESS: &str = "#1f6fb2";
const PEAK: &str = "#d98a1f";
const OVER: &str = "#c62828";

/// A name stays text, whatever is in it.
fn escaped(text: &str) -> String {
    let letter = |it: char| {
        if it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}') {
            "?".to_owned()
        } else if "<>&".contains(it) {
            format!("&#{};", u32::from(it))
        } else {
            it.to_string()
        }
    };
    text.chars().map(letter).collect()
}

/// From 0 at the floor to 1 at full scale.
fn share(decibels: f64) -> f64 {
    (1.0 - decibels / FLOOR).clamp(0.0, 1.0)
}

struct Picture(String);

impl Picture {
    fn new(height: f64) -> Self {
        Self(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>"#
        ))
    }

    fn text(&mut self, [x, y]: [f64; 2], anchor: &str, colour: &str, text: &str) {
        let _ = writeln!(
            self.0,
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
            escaped(text)
        );
    }

    fn bar(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], colour: &str) {
        let _ = writeln!(
            self.0,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
        );
    }

    fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>, colour: &str) {
        let points: Vec<_> = points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        let _ = writeln!(
            self.0,
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#,
            points.join(" ")
        );
    }

    fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

/// Peaks and loudness against time.
pub(super) fn over_time(Item { name, analysis }: &Item) -> String {
    const COLUMNS: usize = 400;
    let (left, span, top, tall) = (50.0, WIDTH - 70.0, 56.0, 260.0);
    let y = |decibels: f64| top + tall * (1.0 - share(decibels));
    let mut picture = Picture::new(top + tall + 34.0);
    let loudness = analysis.loudness;
    let lufs = loudness.integrated.map_or("silent".to_owned(), |it| format!("{:.1} LUFS", it.0));
    picture.text(
        [left, 20.0],
        "start",
        "black",
        &format!(
            "{name}: {lufs}, range {:.1} LU, true peak {:.1} dBTP",
            loudness.range.0, loudness.true_peak.0
        ),
    );
    picture.text([left, 40.0], "start", PEAK, "peak, dBFS");
    picture.text([left + 90.0, 40.0], "start", LOUDNESS, "momentary loudness, LUFS");
    picture.text([left + 270.0, 40.0], "start", "black", "integrated");
    for level in (0..=6).map(|step| f64::from(-10 * step)) {
        picture.line([[left, y(level)], [left + span, y(level)]], "#e4e4e4");
        picture.text([left - 6.0, y(level) + 4.0], "end", "#555", &level.to_string());
    }
    for along in (0..=5).map(|step| f64::from(step) / 5.0) {
        picture.text(
            [left + span * along, top + tall + 18.0],
            "middle",
            "#555",
            &format!("{:.1} s", analysis.length.0 * along),
        );
    }
    let columns = analysis.history.chunks(analysis.history.len().div_ceil(COLUMNS).max(1));
    let width = span / columns.len().max(1) as f64;
    let mut loudest = Vec::new();
    for (index, column) in columns.enumerate() {
        let (x, peak) =
            (left + width * index as f64, column.iter().map(|it| it.peak).fold(0.0, f32::max));
        let level = y(Decibels::from(Gain(peak)).0.into());
        picture.bar(
            [x, level],
            [width, top + tall - level],
            if peak >= 1.0 { OVER } else { "#f3d9b1" },
        );
        loudest.push([
            x + width / 2.0,
            y(column.iter().filter_map(|it| it.momentary).map(|it| it.0).fold(FLOOR, f64::max)),
        ]);
    }
    picture.line(loudest, LOUDNESS);
    if let Some(integrated) = loudness.integrated {
        picture.line([[left, y(integrated.0)], [left + span, y(integrated.0)]], "black");
    }
    picture.finish()
}

/// A row for each: its loudness as a bar, and its true peak as a mark.
pub(super) fn side_by_side(items: &[Item]) -> String {
    let (left, span, top, row) = (330.0, WIDTH - 350.0, 52.0, 16.0);
    let (x, bottom) =
        (|decibels: f64| left + span * share(decibels), top + row * items.len() as f64);
    let mut picture = Picture::new(bottom + 10.0);
    picture.text([left, 20.0], "start", LOUDNESS, "integrated loudness, LUFS");
    picture.text([left + 180.0, 20.0], "start", PEAK, "true peak, dBTP");
    for level in (0..=6).map(|step| f64::from(-10 * step)) {
        picture.line([[x(level), top], [x(level), bottom]], "#e4e4e4");
        picture.text([x(level), top - 8.0], "middle", "#555", &level.to_string());
    }
    for (index, Item { name, analysis }) in items.iter().enumerate() {
        let (y, peak) = (top + row * index as f64, f64::from(analysis.loudness.true_peak.0));
        picture.text([left - 8.0, y + 12.0], "end", "black", name);
        picture.bar(
            [left, y + 3.0],
            [x(analysis.loudness.integrated.map_or(FLOOR, |it| it.0)) - left, row - 6.0],
            LOUDNESS,
        );
        picture.bar(
            [x(peak) - 1.5, y + 1.0],
            [3.0, row - 2.0],
            if peak > 0.0 { OVER } else { PEAK },
        );
    }
    picture.finish()
}

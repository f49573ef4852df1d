//! `foley diff`.

use std::path::PathBuf;

use foley::{Decibels, Gain, Problems, testing::Audio};
use serde_json::json;

use crate::messages::{Failure, answer};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A WAV file
    a: PathBuf,
    /// Another, at the same rate and with the same channels
    b: PathBuf,
    /// Passes over differences up to this level, such as -90
    #[arg(long, value_name = "DBFS", allow_negative_numbers = true, value_parser = level)]
    tolerance: Option<Gain>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

fn level(text: &str) -> Result<Gain, &'static str> {
    let decibels = text.parse().ok().filter(|level| *level <= 0.0);
    decibels.map(|level| Decibels(level).into()).ok_or("expected decibels, 0 or below")
}

pub(crate) fn run(Arguments { a, b, tolerance, json }: &Arguments) -> Result<(), Failure> {
    let difference = Audio::open(a)?.compare(&Audio::open(b)?, tolerance.unwrap_or(Gain(0.0)))?;
    let Some(it) = difference else {
        answer(if *json { r#"{"same":true}"# } else { "the same" });
        return Ok(());
    };
    if *json {
        let spans: Vec<_> = it.spans.iter().map(|span| [span.start, span.end]).collect();
        let (peak, rms) = (Decibels::from(it.peak).0, Decibels::from(it.rms).0);
        answer(json!({
            "same": false, "rate": it.rate.hertz(), "frames": it.lengths, "spans": spans,
            "peakDb": peak, "peakFrame": it.peak_at.0, "peakChannel": it.peak_at.1, "rmsDb": rms,
        }));
    } else {
        answer(it);
    }
    Err(Problems::default().into())
}

//! The limits that decide the exit status.

use foley_script::internal::Analysis;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Limits {
    /// Fails if the true peak is higher
    #[arg(long, value_name = "DBTP", allow_negative_numbers = true, value_parser = number)]
    max_true_peak: Option<f64>,
    /// Fails if the integrated loudness is lower
    #[arg(long, value_name = "LUFS", allow_negative_numbers = true, value_parser = number)]
    min_lufs: Option<f64>,
    /// Fails if the integrated loudness is higher
    #[arg(long, value_name = "LUFS", allow_negative_numbers = true, value_parser = number)]
    max_lufs: Option<f64>,
    /// Fails if the loudness range is wider
    #[arg(long, value_name = "LU", value_parser = number)]
    max_range: Option<f64>,
    /// Fails if more samples are clipped
    #[arg(long, value_name = "SAMPLES")]
    max_clipped: Option<u32>,
    /// Fails if it starts with a longer silence
    #[arg(long, value_name = "SECONDS", value_parser = number)]
    max_leading_silence: Option<f64>,
    /// Fails if the DC offset is larger, as a share of full scale
    #[arg(long, value_name = "SHARE", value_parser = number)]
    max_dc_offset: Option<f64>,
    /// Fails if a loop's join stands further above the sound around it
    #[arg(long, value_name = "DB", value_parser = number)]
    max_loop_click: Option<f64>,
}

/// NaN would pass everything.
fn number(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it: &f64| it.is_finite()).ok_or("expected a number")
}

impl Limits {
    /// A sentence for each that is passed.
    pub fn breaches(&self, analysis: &Analysis) -> Vec<String> {
        let lufs = analysis.loudness.integrated.map_or(f64::NEG_INFINITY, |it| it.0);
        let mut found = Vec::new();
        let mut most = |limit: Option<f64>, value: f64, what: String| {
            found.extend(
                limit
                    .filter(|limit| value > *limit)
                    .map(|limit| format!("{what}, above the limit of {limit}")),
            );
        };
        let (peak, range, silence) =
            (analysis.loudness.true_peak.0, analysis.loudness.range.0, analysis.leading_silence.0);
        most(self.max_true_peak, peak.into(), format!("its true peak is {peak:.2} dBTP"));
        most(self.max_lufs, lufs, format!("its loudness is {lufs:.2} LUFS"));
        most(self.max_range, range.into(), format!("its loudness range is {range:.2} LU"));
        most(
            self.max_clipped.map(f64::from),
            analysis.clipped_samples as f64,
            format!("{} samples are clipped", analysis.clipped_samples),
        );
        most(
            self.max_leading_silence,
            silence,
            format!("it starts with {silence:.3} s of silence"),
        );
        most(
            self.max_dc_offset,
            analysis.dc_offset.abs(),
            format!("its DC offset is {:.5}", analysis.dc_offset.abs()),
        );
        for it in &analysis.loops {
            most(
                self.max_loop_click,
                it.click.0.into(),
                format!("the loop of {:?} clicks by {:.1} dB", it.sound, it.click.0),
            );
        }
        if let Some(limit) = self.min_lufs.filter(|limit| lufs < *limit) {
            let what = if lufs.is_finite() {
                format!("its loudness is {lufs:.2} LUFS")
            } else {
                "it is silent".to_owned()
            };
            found.push(format!("{what}, below the limit of {limit}"));
        }
        found
    }
}

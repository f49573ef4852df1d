//! What a bank says of a sound that has been converted or measured, in place of what its file does.

use foley_core::{
    Decibels, FileMarker, FileTempo, SampleRate, Sound,
    internal::{SoundExt, converted_frame},
};
use foley_json::internal::Form;

use crate::SoundInfo;

/// Frames are at the rate of the file in the bank.
#[derive(Clone, Debug, PartialEq, Form)]
pub struct SoundNote {
    /// The gain that brings it to its `loudness`.
    pub gain_db: Option<Decibels>,
    /// The rate that it was converted from.
    source_rate: Option<u32>,
    /// Its loop.
    #[form(key = "loop")]
    region: Option<NotedLoop>,
    /// Its markers.
    markers: Vec<NotedMarker>,
    /// Its tempo.
    bpm: Option<f64>,
    /// Its metre.
    beats_per_bar: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Form)]
struct NotedLoop {
    /// Its first frame.
    #[form(min = 0, max = 1e15)]
    start: f64,
    /// The frame after its last.
    #[form(min = 0, max = 1e15)]
    end: f64,
}

#[derive(Clone, Debug, PartialEq, Form)]
struct NotedMarker {
    /// Its label.
    name: String,
    /// Where it is.
    #[form(min = 0, max = 1e15)]
    frame: f64,
}

impl SoundNote {
    /// For the file that `source` tells of, once it is at `rate`.
    pub fn of(source: &SoundInfo, rate: SampleRate) -> Self {
        let frame = |frame: u64| converted_frame(frame, source.rate, rate) as f64;
        let marker =
            |it: &FileMarker| NotedMarker { name: it.name.to_string(), frame: frame(it.frame) };
        Self {
            gain_db: None,
            source_rate: (source.rate != rate).then_some(source.rate.hertz()),
            region: source
                .loop_region
                .as_ref()
                .map(|it| NotedLoop { start: frame(it.start), end: frame(it.end) }),
            markers: source.markers().iter().map(marker).collect(),
            bpm: source.tempo().map(FileTempo::bpm),
            beats_per_bar: source.tempo().and_then(FileTempo::beats_per_bar),
        }
    }

    pub(super) fn apply(&self, sound: Sound) -> Sound {
        let markers = Vec::from_iter(
            self.markers.iter().map(|it| FileMarker::new(&it.name, it.frame as u64)),
        );
        sound
            .with_loop(self.region.as_ref().map(|it| it.start as u64..it.end as u64))
            .with_markers(&markers)
            .with_tempo(self.bpm.and_then(|bpm| FileTempo::new(bpm, self.beats_per_bar)))
            .with_source_rate(self.source_rate.and_then(SampleRate::new))
    }
}

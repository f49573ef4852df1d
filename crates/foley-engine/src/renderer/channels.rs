//! From the mix's speakers to an output's channels.

use foley_core::{
    Block, ChannelOrder, OutputFormat, Speakers,
    internal::{MOST_CHANNELS, SpeakersExt},
};

const MOST: usize = MOST_CHANNELS;

pub(super) struct ChannelMap {
    pub channels: usize,
    /// For each of the output's channels, the gain from each of the mix's.
    gains: [[f32; MOST]; MOST],
    is_plain_stereo: bool,
    /// Folding channels together can take a limited mix past full scale.
    needs_clamping: bool,
}

impl ChannelMap {
    pub fn new(speakers: Speakers, format: OutputFormat) -> Self {
        let channels = format.channels.max(1);
        // A count of channels cannot show that some are overhead, so the project is believed.
        let has_height = speakers.overhead().is_some() && channels >= speakers.channels();
        let output = if has_height { speakers } else { Speakers::within(channels) };
        let mut gains = [[0.0; MOST]; MOST];
        for from in 0..speakers.channels() {
            gains
                .iter_mut()
                .zip(speakers.remap(from, output))
                .for_each(|(row, gain)| row[from] = gain);
        }
        if channels == 1 {
            gains[0] = std::array::from_fn(|from| 0.5 * (gains[0][from] + gains[1][from]));
        } else if format.order == ChannelOrder::Alsa && output.channels() > 4 {
            gains[2..6].rotate_left(2);
        }
        let is_plain_stereo = speakers == Speakers::Stereo && channels == 2;
        Self {
            channels,
            gains,
            is_plain_stereo,
            needs_clamping: speakers != output && speakers != Speakers::Stereo,
        }
    }

    /// Fills `output` with the frames of `block` from `first` on.
    #[inline]
    pub fn interleave(&self, block: &Block, first: usize, output: &mut [f32]) {
        let planes = block.planes();
        if self.is_plain_stereo {
            let stereo = planes[0][first..].iter().zip(&planes[1][first..]);
            return output
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(stereo)
                .for_each(|(frame, (left, right))| *frame = [*left, *right]);
        }
        output.fill(0.0);
        for (channel, gains) in self.gains.iter().enumerate().take(self.channels) {
            for (plane, gain) in planes.iter().zip(gains).filter(|(_, gain)| **gain != 0.0) {
                let samples = output.iter_mut().skip(channel).step_by(self.channels);
                samples.zip(&plane[first..]).for_each(|(sum, sample)| *sum += sample * gain);
            }
        }
        if self.needs_clamping {
            output.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
        }
    }
}

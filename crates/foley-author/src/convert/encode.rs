//! Writing a sound as PCM, FLAC or Ogg Vorbis, a piece at a time.

use std::io::{self, Seek, Write};

use flac_codec::encode::{FlacChannelWriter, Options};
use foley_assets::SoundFile;
use foley_core::{
    Speakers,
    definition::Encoding,
    internal::{SpeakersExt, shorten},
};

use super::{Target, resample::read_as};
use crate::internal::name_speakers;

pub(super) fn encode(
    source: &SoundFile,
    target: Target,
    mut to: impl Write + Seek,
) -> io::Result<()> {
    match target.encoding {
        Encoding::Vorbis => vorbis(source, target, &mut to),
        Encoding::Flac => flac(source, target, &mut to),
        _ => pcm(source, target, &mut to),
    }?;
    to.flush()
}

fn pcm(source: &SoundFile, target: Target, mut to: impl Write + Seek) -> io::Result<()> {
    let (channels, sample_rate) = (target.channels as u16, target.rate.hertz());
    let spec = hound::WavSpec {
        channels,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    if source.info().frames.saturating_mul(2 * u64::from(channels)) >= u64::from(u32::MAX) - 1024 {
        return Err(io::Error::other("as PCM it would be past WAV's limit of 4 GiB"));
    }
    let mut writer = hound::WavWriter::new(&mut to, spec).map_err(io::Error::other)?;
    read_as(source, target, |planes| {
        let mut samples =
            (0..planes[0].len()).flat_map(|frame| planes.iter().map(move |plane| plane[frame]));
        samples
            .try_for_each(|sample| writer.write_sample(shorten(sample)))
            .map_err(io::Error::other)
    })?;
    writer.finalize().map_err(io::Error::other)?;
    name_speakers(&mut to, Speakers::within(target.channels))
}

fn flac(source: &SoundFile, target: Target, to: impl Write + Seek) -> io::Result<()> {
    let bits = if source.info().is_16_bit { 16 } else { 24 };
    let (options, scale) = (Options::default().no_padding(), (1 << (bits - 1)) as f32);
    let mut writer =
        FlacChannelWriter::new(to, options, target.rate.hertz(), bits, target.channels as u8, None)
            .map_err(io::Error::other)?;
    read_as(source, target, |planes| {
        let whole = |sample: &f32| (sample * scale).round().clamp(-scale, scale - 1.0) as i32;
        let planes =
            Vec::from_iter(planes.iter().map(|plane| Vec::from_iter(plane.iter().map(whole))));
        writer.write(planes).map_err(io::Error::other)
    })?;
    writer.finalize().map_err(io::Error::other)
}

#[cfg(feature = "vorbis-encoder")]
fn vorbis(source: &SoundFile, target: Target, to: impl Write) -> io::Result<()> {
    use vorbis_rs::{VorbisBitrateManagementStrategy::QualityVbr, VorbisEncoderBuilder};
    let rate = target.rate.hertz().try_into().map_err(io::Error::other)?;
    let channels = (target.channels as u8).try_into().map_err(io::Error::other)?;
    // With a fixed serial number, the same sound gives the same bytes.
    let mut builder = VorbisEncoderBuilder::new_with_serial(rate, channels, to, 1);
    builder.bitrate_management_strategy(QualityVbr { target_quality: target.quality / 10.0 });
    let mut encoder = builder.build().map_err(io::Error::other)?;
    // Vorbis has the centre second and the subwoofer last.
    let order: &[usize] = match target.channels {
        6 => &[0, 2, 1, 4, 5, 3],
        8 => &[0, 2, 1, 6, 7, 4, 5, 3],
        channels => &[0, 1, 2, 3][..channels],
    };
    read_as(source, target, |planes| {
        let planes = Vec::from_iter(order.iter().map(|channel| &planes[*channel]));
        encoder.encode_audio_block(planes).map_err(io::Error::other)
    })?;
    encoder.finish().map(drop).map_err(io::Error::other)
}

#[cfg(not(feature = "vorbis-encoder"))]
fn vorbis(_: &SoundFile, _: Target, _: impl Write) -> io::Result<()> {
    Err(io::Error::other("Vorbis needs the `vorbis-encoder` feature, which is off"))
}

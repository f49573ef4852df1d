//! `foley render`.

use std::path::PathBuf;

use foley::{SampleRate, Seconds, Speakers};
use foley_script::internal::ScriptPlayerExt;
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{flags::Flags, messages::Failure, session::Session};

/// A WAV file's sizes have 32 bits, and its header takes a little of that.
const MOST_BYTES: u64 = u32::MAX as u64 - 1024;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The WAV file to write
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// The sample format; integers are rounded, with no dither
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// stereo, quad, 5.1, 7.1, 5.1.2 or 7.1.4 [default: the project's]
    #[arg(long, value_parser = speakers)]
    speakers: Option<Speakers>,
    /// Leaves out all before this time; --seconds is still counted from the start
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| crate::flags::unit(text, Seconds))]
    from: Option<Seconds>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    F32,
    S24,
    S16,
}

fn speakers(text: &str) -> Result<Speakers, &'static str> {
    Speakers::ALL
        .iter()
        .copied()
        .find(|layout| layout.name() == text)
        .ok_or("expected stereo, quad, 5.1, 7.1, 5.1.2 or 7.1.4")
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut session = Session::start(&arguments.flags, SampleRate::default(), arguments.speakers)?;
    let speakers = session.player.engine().speakers();
    let channels = speakers.channels() as u16;
    let (sample_format, bits_per_sample) = match arguments.format {
        Format::F32 => (SampleFormat::Float, 32),
        Format::S24 => (SampleFormat::Int, 24),
        Format::S16 => (SampleFormat::Int, 16),
    };
    let spec =
        WavSpec { channels, sample_rate: session.rate.hertz(), bits_per_sample, sample_format };
    let (most_frames, rate) =
        (MOST_BYTES / u64::from(bits_per_sample / 8 * channels), session.rate);
    let check_length = |frames| {
        let cause = || {
            format!(
                "past a WAV file's size limit of 4 GiB, which is {:.0} s here",
                rate.seconds(most_frames).0
            )
        };
        (frames <= most_frames)
            .then_some(())
            .ok_or_else(|| Failure::in_file(&arguments.output, cause()))
    };
    check_length(session.player.least_frames())?;

    let mut file = session.create(&arguments.output)?;
    let failure =
        |error| Failure::in_file(&arguments.output, format!("cannot be written: {error}"));
    let mut wav = WavWriter::new(&mut file, spec).map_err(failure)?;
    let (mut frames, full_scale) = (0, (1u32 << (bits_per_sample - 1)) as f32);
    let first = rate.frames(arguments.from.unwrap_or_default());
    session.show_progress();
    while let Some(samples) = session.player.next_chunk() {
        let skipped = first.saturating_sub(frames).saturating_mul(channels.into()) as usize;
        frames += samples.len() as u64 / u64::from(channels);
        check_length(frames)?;
        let mut write = |sample: &f32| match sample_format {
            SampleFormat::Float => wav.write_sample(*sample),
            SampleFormat::Int => wav.write_sample(
                (sample * full_scale).round().clamp(-full_scale, full_scale - 1.0) as i32,
            ),
        };
        samples.iter().skip(skipped).try_for_each(&mut write).map_err(failure)?;
        session.report()?;
        session.set_progress(frames);
    }
    wav.finalize().map_err(failure)?;
    foley_author::internal::name_speakers(&mut file, speakers)
        .map_err(|error| file.failure(error))?;
    session.finish()?;
    Ok(file.finish()?)
}

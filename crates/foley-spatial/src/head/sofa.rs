//! Reading a head from a SOFA file, which is HDF5 with agreed names.
//!
//! The `sofar` crate would do this, but it reads only some of the ways that HDF5 is stored. It also uses the platform's
//! own sine, whose last bits would reach the samples.

use foley_core::{SampleRate, limits};
use hdf5_reader::{Dataset, Hdf5File, OpenOptions, error::Error};

use super::{Measurement, dot};

const CONVENTION: &str = "SimpleFreeFieldHRIR";
/// What is kept of each response, from a little before the sound reaches the nearer ear. The rest is the room.
const KEPT_SECONDS: f32 = 0.006;
const LEAD_SECONDS: f32 = 0.0005;

/// Its measurements, and their sample rate.
pub(super) fn read(file: &[u8]) -> Result<(Vec<Measurement>, f32), String> {
    if file.starts_with(b"version https://git-lfs") {
        return Err("this is a Git LFS pointer, not the head; run `git lfs pull`".to_owned());
    }
    // A small file can claim any amount of compressed data.
    let most = limits::HEAD_BYTES as usize;
    let options = OpenOptions::default().with_max_read_bytes(most).with_max_chunk_bytes(most);
    measurements(&Hdf5File::from_bytes_with_options(file, options).map_err(cause)?)
}

fn cause(error: Error) -> String {
    match error {
        Error::Context { source, .. } => cause(*source),
        Error::InvalidMagic => "not a SOFA file".to_owned(),
        Error::DatasetNotFound(name) | Error::AttributeNotFound(name) => {
            format!("it has no {name}")
        }
        Error::ResourceLimit { .. } => {
            format!("unpacked, it is past the size limit of {} MiB", limits::HEAD_BYTES >> 20)
        }
        other => format!("it is cut short or damaged: {other}"),
    }
}

/// A variable, and its numbers.
fn variable(file: &Hdf5File, name: &str) -> Result<(Dataset, Vec<f64>), String> {
    let dataset = file.dataset(name).map_err(cause)?;
    let numbers = match dataset.raw_element_size().map_err(cause)? {
        4 => dataset.read_array::<f32>().map(|all| all.iter().copied().map(f64::from).collect()),
        _ => dataset.read_array::<f64>().map(|all| Vec::from_iter(all.iter().copied())),
    };
    let numbers = numbers.map_err(cause)?;
    if numbers.iter().all(|number| number.abs() < 1e9) {
        Ok((dataset, numbers))
    } else {
        Err(format!("its {name} holds a value that is not a number, or is past a billion"))
    }
}

fn measurements(file: &Hdf5File) -> Result<(Vec<Measurement>, f32), String> {
    let convention =
        file.root_group().and_then(|root| root.attribute("SOFAConventions")?.read_string());
    let convention = convention.map_err(cause)?;
    if convention != CONVENTION {
        return Err(format!("its convention is {convention:?}, and a head's is {CONVENTION:?}"));
    }
    let (responses, samples) = variable(file, "Data.IR")?;
    let (count, frames) = match *responses.shape() {
        [count, 2, frames @ (1..)]
            if count.checked_mul(frames) == Some(samples.len() as u64 / 2) =>
        {
            (count as usize, frames as usize)
        }
        _ => {
            return Err("its Data.IR is not one response for each direction and each of two ears"
                .to_owned());
        }
    };
    if !(1..=limits::HEAD_DIRECTIONS).contains(&count) {
        return Err(format!(
            "{count} directions are outside the limit of 1 to {}",
            limits::HEAD_DIRECTIONS
        ));
    }
    let hertz = variable(file, "Data.SamplingRate")?.1.first().copied().unwrap_or_default() as f32;
    if SampleRate::new(hertz as u32).is_none() {
        return Err(format!("{hertz} Hz is outside the sample rate limit"));
    }
    let directions = directions(file, count)?;
    // There is one pair for all directions, or one for each.
    let delays = variable(file, "Data.Delay").map(|it| it.1).unwrap_or_default();
    let delays =
        delays.as_chunks::<2>().0.iter().map(|[left, right]| (left - right) as f32 / hertz);
    let each = directions
        .into_iter()
        .zip(samples.chunks_exact(2 * frames))
        .zip(delays.cycle().chain(std::iter::repeat(0.0)));
    let all = Vec::from_iter(each.filter_map(|((direction, samples), delay)| {
        Some(Measurement {
            direction: direction?,
            responses: trimmed(samples.split_at(frames).into(), hertz)?,
            delay,
        })
    }));
    if all.is_empty() { Err("all its responses are silent".to_owned()) } else { Ok((all, hertz)) }
}

/// `None` stands for a source in the middle of the head.
fn directions(file: &Hdf5File, count: usize) -> Result<Vec<Option<[f32; 3]>>, String> {
    let (positions, numbers) = variable(file, "SourcePosition")?;
    if numbers.len() != 3 * count {
        return Err("its SourcePosition is not one position for each response".to_owned());
    }
    let is_cartesian = positions
        .attribute("Type")
        .and_then(|it| it.read_string())
        .is_ok_and(|it| it.eq_ignore_ascii_case("cartesian"));
    let direction = |&[first, second, third]: &[f64; 3]| {
        if !is_cartesian {
            return Some(Measurement::direction(first, second));
        }
        // SOFA's axes point ahead, to the left and up.
        let way = [-second, third, first].map(|part| part as f32);
        let length = dot(way, way).sqrt();
        (length > 1e-6).then(|| way.map(|part| part / length))
    };
    Ok(numbers.as_chunks().0.iter().map(direction).collect())
}

/// The part that the head shapes. `None` if it is silent.
fn trimmed(responses: [&[f64]; 2], hertz: f32) -> Option<[Vec<f32>; 2]> {
    let peak = responses.into_iter().flatten().fold(1e-9, |peak, sample| sample.abs().max(peak));
    let onset = responses
        .into_iter()
        .filter_map(|it| it.iter().position(|sample| sample.abs() > 0.1 * peak))
        .min()?;
    let start = onset.saturating_sub((LEAD_SECONDS * hertz) as usize);
    let kept = |response: &[f64]| {
        response[start..]
            .iter()
            .take((KEPT_SECONDS * hertz) as usize)
            .map(|it| *it as f32)
            .collect()
    };
    Some(responses.map(kept))
}

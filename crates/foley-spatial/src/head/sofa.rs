//! Reading a head from a SOFA file.
//!
//! Only `sofar`'s HDF5 reader is used. The rest of it turns angles into positions with the platform's own sine, whose
//! last bits would reach the samples.

use foley_core::{SampleRate, limits};
use sofar::hdf::{DataObject, ParsedHdf, parse_with_children};

use super::{Measurement, dot};

const CONVENTION: &str = "SimpleFreeFieldHRIR";
/// What is kept of each response, from a little before the sound reaches the nearer ear. The rest is the room.
const KEPT_SECONDS: f32 = 0.006;
const LEAD_SECONDS: f32 = 0.0005;

/// Its measurements, and their sample rate.
pub(super) fn read(file: &[u8]) -> Result<(Vec<Measurement>, f32), String> {
    if file.starts_with(b"version https://git-lfs") {
        return Err("this is a Git LFS pointer, not the head; run `git lfs pull`".to_owned());
    } else if !file.starts_with(b"\x89HDF") {
        return Err("not a SOFA file".to_owned());
    }
    // The reader indexes by numbers from the file, and can panic on ones that make no sense.
    std::panic::catch_unwind(|| {
        measurements(&parse_with_children(file).map_err(|_| damaged("its header"))?)
    })
    .unwrap_or_else(|_| Err(damaged("it")))
}

fn damaged(part: &str) -> String {
    format!(
        "{part} cannot be read: the file is cut short, damaged, or in a form of HDF5 that SOFA's own tools do not write"
    )
}

fn attribute<'a>(object: &'a DataObject, name: &str) -> Option<&'a str> {
    object.parsed_attributes.iter().find(|it| it.name == name)?.value.as_deref()
}

/// A variable, and its numbers.
fn variable(file: &ParsedHdf<'_>, name: &str) -> Result<(DataObject, Vec<f64>), String> {
    let object =
        file.get_child(name).ok_or(format!("it has no {name}"))?.map_err(|_| damaged(name))?;
    let numbers: Vec<f64> = match (object.dt.class_and_version & 0xf, object.dt.size) {
        (1, 8) => object.data.as_chunks().0.iter().map(|it| f64::from_le_bytes(*it)).collect(),
        (1, 4) => {
            object.data.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it).into()).collect()
        }
        _ => return Err(format!("its {name} is not in floating point")),
    };
    if numbers.iter().all(|number| number.abs() < 1e9) {
        Ok((object, numbers))
    } else {
        Err(format!("its {name} holds a value that is not a number, or is past a billion"))
    }
}

fn measurements(file: &ParsedHdf<'_>) -> Result<(Vec<Measurement>, f32), String> {
    let convention = attribute(&file.root, "SOFAConventions").unwrap_or_default();
    if convention != CONVENTION {
        return Err(format!("its convention is {convention:?}, and a head's is {CONVENTION:?}"));
    }
    let (shape, samples) = variable(file, "Data.IR")?;
    let (count, frames) = match shape.ds.dimension_size[..] {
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
fn directions(file: &ParsedHdf<'_>, count: usize) -> Result<Vec<Option<[f32; 3]>>, String> {
    let (object, numbers) = variable(file, "SourcePosition")?;
    if numbers.len() != 3 * count {
        return Err("its SourcePosition is not one position for each response".to_owned());
    }
    let is_cartesian =
        attribute(&object, "Type").is_some_and(|it| it.eq_ignore_ascii_case("cartesian"));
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

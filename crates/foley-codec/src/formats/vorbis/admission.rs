//! How much a setup header's codebooks would take. Both decoders build them on the header's word, and a
//! few bytes can ask for terabytes.

use foley_core::limits;

use crate::DecodeError;

/// Vorbis packs its fields from each byte's lowest bit.
struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get((self.position / 8) as usize)? >> (self.position % 8) & 1;
            self.position += 1;
            Some(number | u64::from(bit) << place)
        })
    }
}

/// Adds the numbers in `header`'s codebooks to `total`, which covers all of a file's streams.
pub(super) fn admit(header: &[u8], total: &mut u64) -> Result<(), DecodeError> {
    let bits = &mut Bits { bytes: header, position: 8 * b"\x05vorbis".len() as u64 };
    let outcome = bits.take(8).and_then(|last| (0..=last).try_for_each(|_| pass_over(bits, total)));
    if *total > limits::VORBIS_CODEBOOK_VALUES {
        return Err(DecodeError::PastLimit(format!(
            "past the Vorbis codebook limit of {} values",
            limits::VORBIS_CODEBOOK_VALUES
        )));
    }
    outcome.ok_or_else(|| DecodeError::damaged("its Vorbis codebooks make no sense"))
}

fn pass_over(bits: &mut Bits<'_>, total: &mut u64) -> Option<()> {
    bits.take(24).filter(|sync| *sync == 0x56_4342)?;
    let (dimensions, entries) = (bits.take(16)?, bits.take(24)?);
    // Each entry is a leaf of a tree, which takes about as much as eight values.
    *total += 8 * entries;
    if bits.take(1)? == 1 {
        let (mut length, mut listed) = (bits.take(5)?, 0);
        while listed < entries {
            listed += bits.take((entries - listed).ilog2() + 1)?;
            length = Some(length + 1).filter(|length| *length <= 32)?;
        }
        (listed == entries).then_some(())?;
    } else {
        let is_sparse = bits.take(1)? == 1;
        for _ in 0..entries {
            bits.position += if is_sparse { 5 * bits.take(1)? } else { bits.take(5).map(|_| 0)? };
        }
    }
    let values = match bits.take(4)? {
        0 => return Some(()),
        1 if dimensions > 0 => (1u64..)
            .take_while(|root| root.checked_pow(dimensions as u32).is_some_and(|it| it <= entries))
            .count() as u64,
        2 => entries * dimensions,
        _ => return None,
    };
    *total += entries * dimensions;
    bits.position += 64;
    let width = bits.take(4)? + 1;
    bits.position += 1 + values * width;
    (*total <= limits::VORBIS_CODEBOOK_VALUES).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One ordered codebook with a lookup table.
    fn header(dimensions: u64, entries: u64) -> Vec<u8> {
        let count = (entries, entries.ilog2() + 1);
        let fields = [
            (0, 8),
            (0x56_4342, 24),
            (dimensions, 16),
            (entries, 24),
            (1, 1),
            (20, 5),
            count,
            (1, 4),
        ];
        let bits =
            fields.iter().flat_map(|(value, width)| (0..*width).map(move |at| value >> at & 1));
        let bits: Vec<_> = bits.chain([0; 200]).collect();
        let bytes =
            bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, bit| sum << 1 | *bit as u8));
        b"\x05vorbis".iter().copied().chain(bytes).collect()
    }

    #[test]
    fn a_few_bytes_cannot_ask_for_terabytes() {
        let mut total = 0;
        admit(&header(4, 81), &mut total).unwrap();
        assert_eq!(total, (8 + 4) * 81);
        let refusal = admit(&header(65_535, 1 << 20), &mut 0).unwrap_err();
        assert!(refusal.to_string().contains("codebook limit"), "{refusal}");
    }
}

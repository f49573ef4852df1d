//! Vorbis through Symphonia.
//!
//! Each of its decoders builds large tables of its own. All that one remembers of a stream is the last packet, so many
//! readers take turns with a few decoders, and feed that packet again when their turn comes.

use std::sync::Arc;

use symphonia::core::{
    codecs::audio::{AudioCodecParameters, AudioDecoder, well_known::CODEC_ID_VORBIS},
    packet::PacketRef,
};

use super::codebooks::Codebooks;
use crate::DecodeError;

/// The decoders that are kept for each set of codebooks.
const MOST_IDLE: usize = 2;

pub(super) struct Portable {
    codebooks: Arc<Codebooks>,
    decoder: Option<Box<dyn AudioDecoder>>,
    /// Empty at the start, and after a seek.
    last_packet: Vec<u8>,
}

fn packet(bytes: &[u8]) -> PacketRef<'_> {
    PacketRef::new(0, Default::default(), Default::default(), bytes)
}

impl Portable {
    pub fn new(codebooks: Arc<Codebooks>) -> Self {
        Self { codebooks, decoder: None, last_packet: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.last_packet.clear();
        self.decoder.iter_mut().for_each(|decoder| decoder.reset());
    }

    /// Leaves its decoder for other readers.
    pub fn rest(&mut self) {
        let mut idle = self.codebooks.idle.lock();
        let has_room = idle.len() < MOST_IDLE;
        idle.extend(self.decoder.take().filter(|_| has_room));
    }

    fn borrow_decoder(&self) -> Result<Box<dyn AudioDecoder>, DecodeError> {
        let new = || {
            let mut parameters = AudioCodecParameters::new();
            parameters
                .for_codec(CODEC_ID_VORBIS)
                .with_extra_data(self.codebooks.headers.0[..].into());
            symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default())
        };
        let idle = self.codebooks.idle.lock().pop();
        let mut decoder = idle.map_or_else(new, Ok)?;
        decoder.reset();
        if !self.last_packet.is_empty() {
            decoder.decode_ref(&packet(&self.last_packet))?;
        }
        Ok(decoder)
    }

    /// Symphonia gives the channels in WAV's order, and they are put back in Vorbis's.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<Vec<Vec<f32>>, DecodeError> {
        let decoder = self.decoder.take().map_or_else(|| self.borrow_decoder(), Ok)?;
        let mut planes = Vec::new();
        self.decoder.insert(decoder).decode_ref(&packet(bytes))?.copy_to_vecs_planar(&mut planes);
        bytes.clone_into(&mut self.last_packet);
        let order: &[usize] = match planes.len() {
            3 => &[0, 2, 1],
            5 => &[0, 2, 1, 3, 4],
            6 => &[0, 2, 1, 4, 5, 3],
            7 => &[0, 2, 1, 5, 6, 4, 3],
            8 => &[0, 2, 1, 6, 7, 4, 5, 3],
            _ => return Ok(planes),
        };
        Ok(order.iter().map(|index| std::mem::take(&mut planes[*index])).collect())
    }
}

impl Drop for Portable {
    fn drop(&mut self) {
        self.rest();
    }
}

//! From a packet to samples, by either of two libraries.

use std::sync::Arc;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};

use super::codebooks::Codebooks;
use crate::{DecodeError, decoder::Portability};

pub(super) struct Synthesis {
    pub codebooks: Arc<Codebooks>,
    /// Lewton's state. It builds its tables with the platform's `sinf`, whose last bit differs between platforms.
    overlap: PreviousWindowRight,
    /// It builds its tables in double precision, where such differences round away.
    #[cfg(feature = "portable-vorbis")]
    portable: Option<super::portable::Portable>,
}

impl Synthesis {
    /// With no sound in it.
    pub fn new(codebooks: Arc<Codebooks>, portability: Portability) -> Result<Self, DecodeError> {
        let is_portable = match portability {
            Portability::Off => false,
            Portability::Stereo => codebooks.ident.audio_channels <= 2,
            Portability::Wherever => {
                cfg!(feature = "portable-vorbis") && codebooks.ident.audio_channels <= 8
            }
        };
        if is_portable && !cfg!(feature = "portable-vorbis") {
            let cause = "portable decoding needs Foley's `symphonia` or `portable-vorbis` feature";
            return Err(DecodeError::Unsupported(cause.to_owned()));
        }
        Ok(Self {
            #[cfg(feature = "portable-vorbis")]
            portable: is_portable.then(|| super::portable::Portable::new(codebooks.clone())),
            overlap: PreviousWindowRight::new(),
            codebooks,
        })
    }

    /// Whether it gives out the flat part of a long window early, rather than going from centre to centre.
    pub fn runs_ahead(&self) -> bool {
        #[cfg(feature = "portable-vorbis")]
        if self.portable.is_some() {
            return false;
        }
        true
    }

    pub fn forget(&mut self) {
        self.overlap = PreviousWindowRight::new();
        #[cfg(feature = "portable-vorbis")]
        self.portable.iter_mut().for_each(|decoder| decoder.forget());
    }

    pub fn rest(&mut self) {
        #[cfg(feature = "portable-vorbis")]
        self.portable.iter_mut().for_each(|decoder| decoder.rest());
    }

    pub fn decode(&mut self, packet: &[u8]) -> Result<Vec<Vec<f32>>, DecodeError> {
        #[cfg(feature = "portable-vorbis")]
        if let Some(decoder) = &mut self.portable {
            return decoder.decode(packet);
        }
        let Codebooks { ident, setup, .. } = &*self.codebooks;
        read_audio_packet_generic(ident, setup, packet, &mut self.overlap)
            .map_err(DecodeError::damaged)
    }
}

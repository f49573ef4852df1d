//! From a packet to samples, by either of two libraries.

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};

use super::Link;
use crate::decode::DecodeError;

pub(super) enum Synthesis {
    /// It builds its tables with the platform's `sinf`, whose last bit differs between platforms.
    Lewton(PreviousWindowRight),
    /// It builds its tables in double precision, where such differences round away.
    #[cfg(feature = "symphonia")]
    Portable(Box<dyn symphonia::core::codecs::audio::AudioDecoder>),
}

impl Synthesis {
    /// With no sound in it. Symphonia puts more than two channels in another order, so those are left
    /// to lewton.
    pub fn new(link: &Link, is_portable: bool) -> Result<Self, DecodeError> {
        if is_portable && link.ident.audio_channels <= 2 {
            return Self::portable(link);
        }
        Ok(Self::Lewton(PreviousWindowRight::new()))
    }

    #[cfg(feature = "symphonia")]
    fn portable(link: &Link) -> Result<Self, DecodeError> {
        use symphonia::core::codecs::audio::{AudioCodecParameters, well_known::CODEC_ID_VORBIS};
        let mut parameters = AudioCodecParameters::new();
        parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(link.headers.clone().into());
        Ok(Self::Portable(
            symphonia::default::get_codecs()
                .make_audio_decoder(&parameters, &Default::default())?,
        ))
    }

    #[cfg(not(feature = "symphonia"))]
    fn portable(link: &Link) -> Result<Self, DecodeError> {
        let _ = &link.headers;
        Err(DecodeError::Unsupported(
            "portable decoding needs Foley's `symphonia` feature, which is off".to_owned(),
        ))
    }

    /// Whether it gives out the flat part of a long window early, rather than going from centre to centre.
    pub fn runs_ahead(&self) -> bool {
        matches!(self, Self::Lewton(_))
    }

    pub fn forget(&mut self) {
        match self {
            Self::Lewton(overlap) => *overlap = PreviousWindowRight::new(),
            #[cfg(feature = "symphonia")]
            Self::Portable(decoder) => decoder.reset(),
        }
    }

    pub fn decode(&mut self, link: &Link, packet: &[u8]) -> Result<Vec<Vec<f32>>, DecodeError> {
        match self {
            Self::Lewton(overlap) => {
                read_audio_packet_generic(&link.ident, &link.setup, packet, overlap)
                    .map_err(DecodeError::damaged)
            }
            #[cfg(feature = "symphonia")]
            Self::Portable(decoder) => {
                let mut planes = Vec::new();
                let packet = symphonia::core::packet::PacketRef::new(
                    0,
                    Default::default(),
                    Default::default(),
                    packet,
                );
                decoder.decode_ref(&packet)?.copy_to_vecs_planar(&mut planes);
                Ok(planes)
            }
        }
    }
}

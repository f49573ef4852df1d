//! Filtered voices, which wait until there are enough of them to filter together.

use foley_core::{Buses, QUANTUM, SampleRate};
use foley_dsp::{
    Kernels, Plane, Slope,
    internal::{BATCH, KernelsExt, Section},
};
use slotmap::SlotMap;

use super::{Voice, VoiceKey};

#[derive(Clone, Copy, Default)]
struct Member {
    key: VoiceKey,
    first_lane: usize,
    lanes: usize,
    presence: Slope,
}

#[repr(C, align(64))]
pub(super) struct Batch {
    planes: [Plane; BATCH],
    /// The low-passes, and the high-passes.
    stages: [[Section; BATCH]; 2],
    is_used: [bool; 2],
    members: [Member; BATCH],
    count: usize,
    lanes: usize,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            planes: [[0.0; QUANTUM]; BATCH],
            stages: Default::default(),
            is_used: [false; 2],
            members: Default::default(),
            count: 0,
            lanes: 0,
        }
    }

    /// Where the next voice is to render, if it has room.
    #[inline]
    pub fn room(&mut self, channels: usize) -> Option<&mut [Plane]> {
        self.planes.get_mut(self.lanes..self.lanes + channels)
    }

    /// Takes in the voice that has just rendered `lanes` planes.
    #[inline]
    pub fn enrol(
        &mut self,
        key: VoiceKey,
        voice: &mut Voice,
        lanes: usize,
        presence: Slope,
        rate: SampleRate,
    ) {
        let own = self.lanes..self.lanes + lanes;
        for ((filters, stage), is_used) in
            voice.tones.iter_mut().zip(&mut self.stages).zip(&mut self.is_used)
        {
            if let Some(filters) = filters {
                stage[own.clone()]
                    .iter_mut()
                    .zip(filters.lend(&self.planes[own.clone()], rate))
                    .for_each(|(lane, own)| *lane = *own);
                *is_used = true;
            }
        }
        self.members[self.count] = Member { key, first_lane: self.lanes, lanes, presence };
        (self.count, self.lanes) = (self.count + 1, own.end);
    }

    /// Filters and mixes the voices that it holds.
    pub fn finish(
        &mut self,
        voices: &mut SlotMap<VoiceKey, Voice>,
        kernels: &Kernels,
        buses: &mut impl Buses,
    ) {
        for (stage, _) in self.stages.iter_mut().zip(self.is_used).filter(|(_, is_used)| *is_used) {
            kernels.filter(&mut self.planes, stage);
        }
        for member in &self.members[..self.count] {
            let (Some(voice), own) =
                (voices.get_mut(member.key), member.first_lane..member.first_lane + member.lanes)
            else {
                continue;
            };
            for (filters, stage) in voice.tones.iter_mut().zip(&self.stages) {
                filters.iter_mut().for_each(|filters| filters.take_back(&stage[own.clone()]));
            }
            voice.mix_planes(&self.planes[own], member.presence, kernels, buses);
        }
        for (stage, is_used) in self.stages.iter_mut().zip(&mut self.is_used) {
            if std::mem::take(is_used) {
                *stage = Default::default();
            }
        }
        (self.count, self.lanes) = (0, 0);
    }
}

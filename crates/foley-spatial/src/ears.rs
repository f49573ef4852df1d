//! The filters of the two ears. They run once for a bus, however many voices it has.

use std::ops::Range;

use foley_core::{BusId, Buses, QUANTUM};
use foley_dsp::{
    Kernels, Plane, Slope,
    internal::{EAR_FILTERS, EarInputs, KernelsExt},
};

use crate::{Head, head::Ears};

/// The quanta in which a bus's inputs are filtered after a voice has added to them: that one, and one each for the
/// longest delay and the longest filter.
const RINGING: u32 = 3;

#[repr(C, align(64))]
struct BusEars {
    inputs: [EarInputs; 2],
    bus: BusId,
    quanta_left: u32,
}

/// The ears of each bus that has had sound through the head of late.
pub(crate) struct AllEars {
    /// It never grows past its first capacity.
    buses: Vec<BusEars>,
    kernels: Kernels,
}

impl AllEars {
    pub fn new(capacity: usize, kernels: Kernels) -> Self {
        Self { buses: Vec::with_capacity(capacity), kernels }
    }

    pub fn clear(&mut self) {
        self.buses.clear();
    }

    #[inline]
    fn inputs(&mut self, bus: BusId) -> Option<&mut [EarInputs; 2]> {
        let index = self.buses.iter().position(|it| it.bus == bus).or_else(|| self.open(bus))?;
        self.buses[index].quanta_left = RINGING;
        Some(&mut self.buses[index].inputs)
    }

    #[cold]
    #[inline(never)]
    fn open(&mut self, bus: BusId) -> Option<usize> {
        let index = Some(self.buses.len()).filter(|len| *len < self.buses.capacity())?;
        self.buses.push(BusEars {
            inputs: [[[0.0; 3 * QUANTUM]; EAR_FILTERS]; 2],
            bus,
            quanta_left: 0,
        });
        Some(index)
    }

    /// Adds a signal for each ear, while how they hear it moves between two `ears`. Returns whether there was room.
    #[inline]
    pub fn add(
        &mut self,
        bus: BusId,
        signals: [&Plane; 2],
        [from, to]: [&Ears; 2],
        gain: Slope,
    ) -> bool {
        let kernels = self.kernels;
        let Some(inputs) = self.inputs(bus) else { return false };
        let (early, late) = (from.delays(), to.delays());
        for (ear, inputs) in inputs.iter_mut().enumerate() {
            let weights = std::array::from_fn(|filter| {
                Slope::new(from.weights[ear][filter] * gain.from, to.weights[ear][filter] * gain.to)
            });
            if early[ear] == late[ear] {
                kernels.weigh(signals[ear], &weights, late[ear], inputs);
                continue;
            }
            let delays = [early[ear], late[ear]];
            for (part, delay) in cross_faded(signals[ear], delays).iter().zip(delays) {
                kernels.weigh(part, &weights, delay, inputs);
            }
        }
        true
    }

    /// Adds what the ears hear to the front pair of each bus in these slots.
    pub fn finish(&mut self, slots: Range<usize>, head: &Head, buses: &mut dyn Buses) {
        for own in self.buses.iter_mut().filter(|own| slots.contains(&own.bus.slot())) {
            own.quanta_left -= 1;
            let Some(block) = buses.input(own.bus) else {
                own.quanta_left = 0;
                continue;
            };
            for (inputs, plane) in own.inputs.iter_mut().zip(block.planes_mut()) {
                self.kernels.filter_ear(inputs, &head.filters, plane);
            }
        }
        while let Some(index) = self.buses.iter().position(|own| own.quanta_left == 0) {
            self.buses.swap_remove(index);
        }
    }
}

/// A delay that jumped would click. These are the parts of a signal for its old delay and its new. They fade over the
/// frames that both of them reach, so their gains add up to one in every frame of the output.
fn cross_faded(signal: &Plane, [old, new]: [usize; 2]) -> [Plane; 2] {
    let (start, step) = (old.max(new) as i32, 1.0 / (QUANTUM - old.abs_diff(new)).max(1) as f32);
    let risen = |frame: usize| ((frame as i32 - start) as f32 * step).clamp(0.0, 1.0);
    [
        std::array::from_fn(|frame| signal[frame] * (1.0 - risen(frame + old))),
        std::array::from_fn(|frame| signal[frame] * risen(frame + new)),
    ]
}

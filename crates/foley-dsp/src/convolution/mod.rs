//! Convolution with a long response, with no latency and about the same work in every block.
//!
//! The start of the response is cut into short partitions, which are convolved within the block. Later stretches have
//! longer partitions, which are cheaper. Each such stage starts two partitions into the response, so it has the time
//! of one to gather its input, and of one more over which to spread its work.

mod stage;
mod transform;

use std::sync::Arc;

use crate::{BLOCK, Kernels, Plane};
use stage::{Partitions, Stage};

/// The frames in a partition of each stage.
const SIZES: [usize; 3] = [BLOCK, 8 * BLOCK, 64 * BLOCK];

/// An impulse response, ready to convolve two channels with. Any number of [`Convolver`]s can share it.
pub struct Response {
    stages: Vec<Arc<Partitions>>,
    frames: usize,
}

impl Response {
    /// One plane is for both sides, and two are for the left and the right. Four are left to left, left to right, right
    /// to left and right to right.
    pub fn new(kernels: Kernels, planes: &[Vec<f32>]) -> Self {
        let frames = planes.iter().map(Vec::len).min().unwrap_or(0);
        let starts = [0, 2 * SIZES[1], 2 * SIZES[2], usize::MAX].map(|start| start.min(frames));
        let stages = SIZES.iter().zip(starts.windows(2)).filter(|(_, ends)| ends[0] < ends[1]);
        let stage = |(size, ends): (&usize, &[usize])| {
            let stretches = Vec::from_iter(planes.iter().map(|plane| &plane[ends[0]..ends[1]]));
            Arc::new(Partitions::new(kernels, *size, &stretches))
        };
        Self { stages: stages.map(stage).collect(), frames }
    }

    /// Its length.
    pub fn frames(&self) -> usize {
        self.frames
    }
}

/// Convolves two channels with a [`Response`].
pub struct Convolver {
    stages: Vec<Stage>,
}

impl Convolver {
    /// One that has had only silence.
    pub fn new(response: &Response) -> Self {
        Self { stages: response.stages.iter().cloned().map(Stage::new).collect() }
    }

    /// The output for one block.
    pub fn process(&mut self, input: &[Plane; 2]) -> [Plane; 2] {
        let mut output = [[0.0; BLOCK]; 2];
        for stage in &mut self.stages {
            stage.process(input, &mut output);
        }
        output
    }

    /// Forgets the signal. It costs the same, however long the response is.
    pub fn reset(&mut self) {
        self.stages.iter_mut().for_each(Stage::reset);
    }
}

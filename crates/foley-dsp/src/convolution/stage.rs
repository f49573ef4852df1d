//! One stretch of a response, in partitions of one size.

use std::{ops::Range, sync::Arc};

use super::transform::{PART, Transform, Way};
use crate::{BLOCK, Kernels, Plane, kernels::fourier::Row, level::flush};

/// One sweep over a partition's rows. Each `usize` on its own is a channel.
#[derive(Clone, Copy)]
enum Task {
    Load(usize),
    Forward {
        channel: usize,
        span: usize,
    },
    /// Adds the input of `age` partitions ago, through that partition of one of the response's planes.
    Multiply {
        from: usize,
        to: usize,
        plane: usize,
        age: usize,
    },
    Inverse {
        channel: usize,
        span: usize,
    },
    Store(usize),
}

impl Task {
    /// About how long one part takes, beside other tasks.
    fn cost(self) -> usize {
        match self {
            Self::Forward { span: 0, .. } | Self::Inverse { span: 0, .. } => 4,
            Self::Multiply { .. } => 2,
            Self::Load(_) | Self::Store(_) | Self::Forward { .. } | Self::Inverse { .. } => 1,
        }
    }
}

pub(super) struct Partitions {
    transform: Transform,
    count: usize,
    /// For each plane of the response, the spectra of its partitions, end to end.
    spectra: Vec<Vec<Row>>,
    /// For each block of a partition, its share of the work: tasks, each with some of its parts.
    shares: Vec<Vec<(Task, Range<usize>)>>,
}

impl Partitions {
    pub fn new(kernels: Kernels, size: usize, planes: &[&[f32]]) -> Self {
        let (transform, count) = (Transform::new(kernels, size), planes[0].len().div_ceil(size));
        let spectrum = |plane: &&[f32]| {
            let mut rows = vec![Row::default(); count * transform.rows];
            for (row, samples) in rows.iter_mut().zip(plane.chunks(8)) {
                for (bin, sample) in row.re.iter_mut().zip(samples) {
                    *bin = flush(*sample) / size as f32;
                }
            }
            for partition in rows.chunks_mut(transform.rows) {
                for span in transform.spans() {
                    transform.pass(partition, Way::Forward, span, 0..transform.parts());
                }
            }
            rows
        };
        let spectra = planes.iter().map(spectrum).collect();
        let shares = share_out(&tasks(&transform, planes.len(), count), transform.parts());
        Self { transform, count, spectra, shares }
    }
}

/// All that one partition of input calls for, in order.
fn tasks(transform: &Transform, planes: usize, partitions: usize) -> Vec<Task> {
    let mut tasks = Vec::new();
    for channel in 0..2 {
        tasks.push(Task::Load(channel));
        tasks.extend(transform.spans().map(|span| Task::Forward { channel, span }));
    }
    for to in 0..2 {
        for from in (0..2).filter(|from| planes >= 4 || *from == to) {
            let plane = if planes >= 4 { 2 * from + to } else { to.min(planes - 1) };
            tasks.extend((0..partitions).map(|age| Task::Multiply { from, to, plane, age }));
        }
        tasks.extend(transform.spans().rev().map(|span| Task::Inverse { channel: to, span }));
        tasks.push(Task::Store(to));
    }
    tasks
}

/// A task has as many parts as a partition has blocks.
fn share_out(tasks: &[Task], blocks: usize) -> Vec<Vec<(Task, Range<usize>)>> {
    let (each, mut done) = (tasks.iter().map(|task| task.cost()).sum::<usize>(), 0);
    let mut shares = vec![Vec::<(Task, Range<usize>)>::new(); blocks];
    for task in tasks {
        for part in 0..blocks {
            let share = &mut shares[done / each];
            match share.last_mut().filter(|_| part > 0) {
                Some((_, parts)) => parts.end += 1,
                None => share.push((*task, part..part + 1)),
            }
            done += task.cost();
        }
    }
    shares
}

struct Channel {
    /// The partition of input that is coming in, and the one that is being worked on.
    inputs: [Vec<f32>; 2],
    /// The spectra of the latest partitions of input, as a ring.
    history: Vec<Row>,
    sum: Vec<Row>,
    /// The second half of the latest result, which belongs to the next.
    overlap: Vec<f32>,
    /// The partition of output that is going out, and the one that is being made.
    outputs: [Vec<f32>; 2],
}

pub(super) struct Stage {
    partitions: Arc<Partitions>,
    channels: [Channel; 2],
    /// The block within the partition.
    block: usize,
    /// The place in the ring of the input that is being worked on, and how many before it are known.
    newest: usize,
    known: usize,
}

impl Stage {
    pub fn new(partitions: Arc<Partitions>) -> Self {
        let rows = partitions.transform.rows;
        let samples = || vec![0.0; 8 * rows];
        let channel = |()| Channel {
            inputs: [samples(), samples()],
            history: vec![Row::default(); partitions.count * rows],
            sum: vec![Row::default(); rows],
            overlap: samples(),
            outputs: [samples(), samples()],
        };
        Self { channels: [(); 2].map(channel), partitions, block: 0, newest: 0, known: 0 }
    }

    /// Adds its part of one block's output.
    pub fn process(&mut self, input: &[Plane; 2], output: &mut [Plane; 2]) {
        let blocks = self.partitions.transform.parts();
        // A partition of one block is done at once, so it needs no second buffers.
        let (buffer, frames) =
            (usize::from(blocks == 1), self.block * BLOCK..(self.block + 1) * BLOCK);
        for (channel, input) in self.channels.iter_mut().zip(input) {
            let room = channel.inputs[buffer][frames.clone()].iter_mut();
            room.zip(input).for_each(|(kept, sample)| *kept = flush(*sample));
        }
        self.work();
        for (channel, output) in self.channels.iter().zip(output) {
            let ready = &channel.outputs[buffer][frames.clone()];
            output.iter_mut().zip(ready).for_each(|(sum, sample)| *sum += sample);
        }
        self.block = (self.block + 1) % blocks;
        if self.block == 0 {
            self.newest = (self.newest + 1) % self.partitions.count;
            self.known = (self.known + 1).min(self.partitions.count);
            for channel in &mut self.channels {
                channel.inputs.swap(0, 1);
                channel.outputs.swap(0, 1);
            }
        }
    }

    fn work(&mut self) {
        let Partitions { transform, count, spectra, shares } = &*self.partitions;
        let (size, newest) = (transform.rows, self.newest * transform.rows);
        for (task, parts) in &shares[self.block] {
            let (rows, parts) = (parts.start * PART..parts.end * PART, parts.clone());
            match *task {
                Task::Load(channel) => {
                    let Channel { inputs, history, sum, .. } = &mut self.channels[channel];
                    let samples = &inputs[1].as_chunks().0[rows.clone()];
                    for (row, re) in history[newest..][rows.clone()].iter_mut().zip(samples) {
                        *row = Row { re: *re, im: [0.0; 8] };
                    }
                    sum[rows].fill(Row::default());
                }
                Task::Forward { channel, span } => {
                    let spectrum = &mut self.channels[channel].history[newest..][..size];
                    transform.pass(spectrum, Way::Forward, span, parts);
                }
                Task::Multiply { age, .. } if age > self.known => {}
                Task::Multiply { from, to, plane, age } => {
                    let place = if age > self.newest {
                        self.newest + count - age
                    } else {
                        self.newest - age
                    };
                    let [left, right] = &mut self.channels;
                    let input =
                        &[&left.history, &right.history][from][place * size..][rows.clone()];
                    let sum = if to == 0 { &mut left.sum } else { &mut right.sum };
                    transform.multiply_add(
                        input,
                        &spectra[plane][age * size..][rows.clone()],
                        &mut sum[rows],
                    );
                }
                Task::Inverse { channel, span } => {
                    transform.pass(&mut self.channels[channel].sum, Way::Inverse, span, parts);
                }
                Task::Store(channel) => {
                    let Channel { sum, overlap, outputs, .. } = &mut self.channels[channel];
                    let overlap = &mut overlap.as_chunks_mut::<8>().0[rows.clone()];
                    let output = &mut outputs[1].as_chunks_mut::<8>().0[rows.clone()];
                    for ((row, overlap), output) in sum[rows].iter().zip(overlap).zip(output) {
                        *output = std::array::from_fn(|lane| row.re[lane] + overlap[lane]);
                        *overlap = row.im;
                    }
                }
            }
        }
    }

    /// The ring is left as it is, since none of it is known any more.
    pub fn reset(&mut self) {
        for channel in &mut self.channels {
            channel.inputs[1].fill(0.0);
            channel.overlap.fill(0.0);
            channel.outputs[0].fill(0.0);
        }
        (self.block, self.known) = (0, 0);
    }
}

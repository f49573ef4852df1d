//! A reverb: all-pass diffusers into a feedback delay network of sixteen lines.
//!
//! Every delay is at least a block long, so each stage works on whole blocks. The feedback matrix is
//! orthogonal and each line loses in proportion to its length, so all modes at one frequency decay
//! at one rate and none is left ringing.

use std::f32::consts::TAU;

use crate::{BLOCK, Plane, Slope, delay_line::DelayLine, level::flush};

const LINES: usize = 16;
const SHORTEST_SECONDS: f64 = 0.029;
const LONGEST_SECONDS: f64 = 0.101;
const DIFFUSER_SECONDS: [[f64; 4]; 2] =
    [[0.0031, 0.0047, 0.0073, 0.0109], [0.0034, 0.0043, 0.0079, 0.0101]];
const DIFFUSION: f32 = 0.6;
/// Damping is set by the decay time at this frequency.
const DAMPING_HERTZ: f32 = 8000.0;
/// One bit a line. Neither is a row of the feedback matrix, so each spreads over all lines.
const INPUT_SIGNS: u16 = 0b0110_1011_0001_1101;
const OUTPUT_SIGNS: u16 = 0b0111_1000_1000_1000;
/// Rows of a Hadamard matrix. Each output's signs are flipped by one, so no two outputs correlate.
const OUTPUT_FLIPS: [u16; 12] = [
    0x0000, 0x3333, 0x5555, 0x6666, 0x0f0f, 0x3c3c, 0x5a5a, 0x00ff, 0x33cc, 0x55aa, 0x0ff0, 0x6969,
];

#[derive(Clone, Debug)]
struct Line {
    past: DelayLine,
    delay: usize,
}

impl Line {
    fn new(delay: usize) -> Self {
        Self { past: DelayLine::new(delay), delay }
    }

    fn all_pass(&mut self, plane: &mut Plane, gain: f32) {
        let mut delayed = [0.0; BLOCK];
        self.past.read_block(self.delay, &mut delayed);
        for (sample, delayed) in plane.iter_mut().zip(&mut delayed) {
            let fed = flush(*sample + gain * *delayed);
            (*sample, *delayed) = (*delayed - gain * fed, fed);
        }
        self.past.push_block(&delayed);
    }
}

/// Turns a stereo signal into its reverberation alone.
#[derive(Clone, Debug)]
pub struct Reverb {
    rate: f32,
    pre_delays: [Line; 2],
    diffusers: [[Line; 4]; 2],
    diffusion: f32,
    lines: [Line; LINES],
    gains: [Slope; LINES],
    poles: [f32; LINES],
    damped: [f32; LINES],
    input_gain: Slope,
    blocks: Box<[Plane; LINES]>,
}

impl Reverb {
    /// `size` scales the room: 1 is a hall. It decays in two seconds until told otherwise.
    pub fn new(rate: u32, size: f32, pre_delay_seconds: f32) -> Self {
        let size = f64::from(size.clamp(0.1, 4.0));
        // Distinct primes keep the lines' echoes from ever lining up.
        let mut taken = Vec::new();
        let mut line = |seconds: f64| {
            let shortest = ((seconds * f64::from(rate)) as usize).max(BLOCK);
            let free = |delay: &usize| is_prime(*delay) && !taken.contains(delay);
            let delay = (shortest..usize::MAX).find(free).unwrap_or(shortest);
            taken.push(delay);
            Line::new(delay)
        };
        let diffusers = DIFFUSER_SECONDS.map(|chain| chain.map(&mut line));
        let lines = std::array::from_fn(|index| {
            let along = index as f64 / (LINES - 1) as f64;
            line(size * SHORTEST_SECONDS * libm::pow(LONGEST_SECONDS / SHORTEST_SECONDS, along))
        });
        let pre_delay = (pre_delay_seconds.clamp(0.0, 1.0) * rate as f32) as usize;
        let mut reverb = Self {
            rate: rate as f32,
            pre_delays: [(); 2].map(|()| Line::new(pre_delay + BLOCK)),
            diffusers,
            diffusion: DIFFUSION,
            lines,
            gains: [Slope::default(); LINES],
            poles: [0.0; LINES],
            damped: [0.0; LINES],
            input_gain: Slope::default(),
            blocks: Box::new([[0.0; BLOCK]; LINES]),
        };
        reverb.set_decay(2.0, 0.0);
        reverb.reset();
        reverb
    }

    /// Sets the time to fall 60 dB. At 8 kHz that time is shorter by the share `damping`.
    pub fn set_decay(&mut self, seconds: f32, damping: f32) {
        let frames = seconds.max(0.01) * self.rate;
        let extra_loss = 1.0 / (1.0 - damping.clamp(0.0, 0.95)) - 1.0;
        let bend = 1.0 - libm::cosf(TAU * (DAMPING_HERTZ / self.rate).min(0.4));
        let mut kept = 0.0;
        for (index, line) in self.lines.iter().enumerate() {
            let exponent = -3.0 * line.delay as f32 / frames;
            let gain = libm::exp10f(exponent);
            self.gains[index].to = gain;
            kept += gain * gain / LINES as f32;
            // The one-pole low-pass whose power at the damping frequency is 1 / (1 + excess).
            let excess = libm::exp10f((-2.0 * exponent * extra_loss).min(2.0)) - 1.0;
            self.poles[index] = excess / (excess + bend + (bend * (bend + 2.0 * excess)).sqrt());
        }
        // A long decay stores more energy; feeding it less keeps the level about the same.
        self.input_gain.to = (1.0 - kept).sqrt();
        // The diffusers must die away well before the room does.
        let longest = self.diffusers[0][3].delay as f32;
        self.diffusion = DIFFUSION.min(libm::exp10f(-6.0 * longest / frames));
    }

    /// The longest that the output can stay silent while sound is still inside.
    pub fn longest_silence_frames(&self) -> usize {
        self.pre_delays[0].delay + 2 * self.lines[LINES - 1].delay
    }

    /// Overwrites up to eight `outputs` with the reverberation of `planes`, which it uses up.
    pub fn process(&mut self, planes: &mut [Plane; 2], outputs: &mut [Plane]) {
        let input_gain = self.input_gain.finish();
        for (channel, plane) in planes.iter_mut().enumerate() {
            input_gain.apply(plane);
            let pre_delay = &mut self.pre_delays[channel];
            pre_delay.past.push_block(plane);
            pre_delay.past.read_block(pre_delay.delay, plane);
            self.diffusers[channel]
                .iter_mut()
                .for_each(|line| line.all_pass(plane, self.diffusion));
        }
        outputs.as_flattened_mut().fill(0.0);

        for (index, (line, block)) in self.lines.iter().zip(self.blocks.iter_mut()).enumerate() {
            line.past.read_block(line.delay, block);
            for (plane, flips) in outputs.iter_mut().zip(OUTPUT_FLIPS) {
                let gain = sign(OUTPUT_SIGNS ^ flips, index) * 0.25;
                plane.iter_mut().zip(&*block).for_each(|(sum, sample)| *sum += sample * gain);
            }
        }
        self.damp();
        // Each line loses for the frames it held the sound, before the matrix shares it out.
        for (block, gain) in self.blocks.iter_mut().zip(&mut self.gains) {
            (gain.finish() * Slope::flat(0.25)).apply(block);
        }
        hadamard(&mut self.blocks);
        for (index, (line, block)) in self.lines.iter_mut().zip(self.blocks.iter_mut()).enumerate()
        {
            let gain = sign(INPUT_SIGNS, index);
            for (sample, input) in block.iter_mut().zip(&planes[index % 2]) {
                *sample = flush(*sample + input * gain);
            }
            line.past.push_block(block);
        }
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        let diffusers = self.diffusers.iter_mut().flatten();
        for line in self.lines.iter_mut().chain(diffusers).chain(&mut self.pre_delays) {
            line.past.clear();
        }
        self.damped = [0.0; LINES];
        for gain in self.gains.iter_mut().chain([&mut self.input_gain]) {
            gain.finish();
        }
    }

    /// All lines advance together, so that their sixteen recursions overlap in the CPU.
    fn damp(&mut self) {
        let mut damped = self.damped;
        for frame in 0..BLOCK {
            for ((block, state), pole) in self.blocks.iter_mut().zip(&mut damped).zip(&self.poles) {
                *state = flush(block[frame] + (*state - block[frame]) * pole);
                block[frame] = *state;
            }
        }
        self.damped = damped;
    }
}

fn sign(signs: u16, line: usize) -> f32 {
    if signs >> line & 1 == 0 { 1.0 } else { -1.0 }
}

/// Mixes every line into every other. It multiplies the power by the number of lines.
fn hadamard(blocks: &mut [Plane; LINES]) {
    for span in [1, 2, 4, 8] {
        for pair in blocks.chunks_exact_mut(2 * span) {
            let (first, second) = pair.split_at_mut(span);
            for (a, b) in first.as_flattened_mut().iter_mut().zip(second.as_flattened_mut()) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}

fn is_prime(number: usize) -> bool {
    (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

//! A stereo response of three seconds, in callbacks of 128 frames and of 512.

use std::{ffi::c_void, sync::Arc};

use alto::{DeviceObject, Source, Stereo, efx};
use fft_convolver::{FFTConvolver, TwoStageFFTConvolver};
use foley::{Play, SampleRate, Sound};
use foley_tests::{
    measure::correlation,
    race::middle,
    signal::{RATE, frame, interleave, noise, side},
    studio::Studio,
};
use serde_json::json;

use crate::{
    Targets,
    mixers::{Mix, openal},
    timing::{Race, Timed, nanoseconds},
};

/// A turn is this many frames, after which every contestant's pattern of work repeats.
const TURN: usize = 16_384;

type Pair = [Vec<f32>; 2];

fn response() -> Pair {
    let fade = |(at, sample): (usize, f32)| 0.02 * sample * libm::expf(-(at as f32) / RATE as f32);
    [1, 2].map(|seed| noise(seed, frame(3.0)).into_iter().enumerate().map(fade).collect())
}

/// The same on both sides, as OpenAL Soft convolves only one channel. It loops.
fn input() -> Vec<f32> {
    noise(3, 4 * TURN)
}

/// The whole engine, with the voice that feeds it.
fn foley() -> Mix {
    let effects = json!([{ "type": "convolution", "impulse": "hall" }]);
    let mut studio = Studio::new(json!({ "buses": [{ "name": "hall", "effects": effects }] }));
    studio.0.sounds.add("hall", Sound::new(SampleRate::default(), response().to_vec()).unwrap());
    let mut take = studio.sound("input", input()).start();
    take.engine.play(Play::new("input").looping(true).bus("hall")).unwrap();
    Box::new(move |output| {
        let _keep = &take.engine;
        take.renderer.render(output);
    })
}

/// `make` gives what convolves one channel with a response.
fn of_channels<C: FnMut(&[f32], &mut [f32]) + 'static>(make: impl Fn(&[f32]) -> C) -> Mix {
    let (mut convolvers, input, mut at) = (response().map(|side| make(&side)), input(), 0);
    let mut plane = [0.0; 512];
    Box::new(move |output| {
        let frames = output.len() / 2;
        for (channel, convolve) in convolvers.iter_mut().enumerate() {
            convolve(&input[at..][..frames], &mut plane[..frames]);
            output
                .as_chunks_mut::<2>()
                .0
                .iter_mut()
                .zip(&plane)
                .for_each(|(frame, sample)| frame[channel] = *sample);
        }
        at = (at + frames) % input.len();
    })
}

fn uniform(block: usize) -> Mix {
    of_channels(|response| {
        let mut convolver = FFTConvolver::default();
        convolver.init(block, response).unwrap();
        move |input: &[f32], output: &mut [f32]| convolver.process(input, output).unwrap()
    })
}

fn two_stage(block: usize, tail: usize) -> Mix {
    of_channels(|response| {
        let mut convolver = TwoStageFFTConvolver::default();
        convolver.init(block, tail, response).unwrap();
        move |input: &[f32], output: &mut [f32]| convolver.process(input, output).unwrap()
    })
}

/// Makes `slot` convolve with `response`. The bindings are older than that effect.
#[allow(unsafe_code)]
fn convolve_in(slot: &mut efx::AuxEffectSlot, response: &alto::Buffer) {
    const EFFECT_TYPE: i32 = 0x8001;
    const CONVOLUTION: i32 = 0xa000;
    const BUFFER: i32 = 0x1009;
    type Setter = unsafe extern "C" fn(object: u32, parameter: i32, value: i32);
    let context = slot.context().clone();
    let (api, effect) =
        (context.device().alto().raw_api(), context.new_effect::<efx::EchoEffect>().unwrap());
    // SAFETY: The call above has made the context current. Both functions are in every OpenAL Soft, and have this
    // signature. They check their own arguments, and the effect, the slot and the buffer are all alive.
    unsafe {
        let [set_effect, set_slot] = [c"alEffecti", c"alAuxiliaryEffectSloti"].map(|name| {
            std::mem::transmute::<*mut c_void, Option<Setter>>(api.alGetProcAddress(name.as_ptr()))
                .unwrap()
        });
        set_effect(efx::Effect::as_raw(&effect), EFFECT_TYPE, CONVOLUTION);
        set_slot(slot.as_raw(), BUFFER, response.as_raw() as i32);
    }
    slot.set_effect(&effect).expect("this OpenAL Soft has no convolution");
}

fn open_al() -> Mix {
    let (mut device, context) = openal::open();
    let frames = interleave(&response())
        .as_chunks()
        .0
        .iter()
        .map(|&[left, right]| Stereo { left, right })
        .collect::<Vec<_>>();
    let response = context.new_buffer::<Stereo<f32>, _>(&frames[..], RATE as i32).unwrap();
    let mut slot = context.new_aux_effect_slot().unwrap();
    convolve_in(&mut slot, &response);
    let (mut source, mut silence) =
        (context.new_static_source().unwrap(), context.new_filter::<efx::LowpassFilter>().unwrap());
    let input = context.new_buffer::<alto::Mono<f32>, _>(&input()[..], RATE as i32).unwrap();
    silence.set_gain(0.0).and(source.set_direct_filter(&silence)).unwrap();
    source.set_buffer(Arc::new(input)).and(source.set_aux_send(0, &mut slot)).unwrap();
    source.set_looping(true);
    source.play();
    // In this order each is dropped before what it uses.
    let kept = (source, slot, response);
    Box::new(move |output| {
        let _keep = &kept;
        device.soft_render_samples(output);
    })
}

/// The nanoseconds of each callback of one turn, and the left channel.
fn turn(mix: &mut Mix, block: usize) -> (Vec<f64>, Vec<f32>) {
    let mut output = vec![0.0; 2 * TURN];
    let times = output.chunks_mut(2 * block).map(|output| nanoseconds(|| mix(output))).collect();
    (times, side(&output, 0))
}

pub fn three_seconds(targets: &mut Targets) {
    for block in [128, 512] {
        let mut all = vec![
            ("Foley".to_owned(), foley()),
            ("OpenAL Soft".to_owned(), open_al()),
            ("fft-convolver, uniform".to_owned(), uniform(block)),
        ];
        all.extend(
            [2048, 4096, 8192, 16_384]
                .map(|tail| (format!("fft-convolver, two stages, {tail}"), two_stage(block, tail))),
        );
        let heard = Vec::from_iter(
            all.iter_mut().map(|(_, mix)| (0..12).map(|_| turn(mix, block).1).last().unwrap()),
        );
        for ((name, _), own) in all.iter().zip(&heard) {
            assert!(
                correlation(own, &heard[0]) > 0.9,
                "{name} gives something else: {}",
                correlation(own, &heard[0])
            );
        }

        let mut turns = vec![Vec::new(); all.len()];
        let pieces = all.iter_mut().zip(&mut turns).map(|((_, mix), kept)| -> Timed<'_> {
            Box::new(move || {
                // The others have emptied its caches, so it has a turn to fill them first.
                turn(mix, block);
                kept.push(turn(mix, block).0);
                kept[kept.len() - 1].iter().sum()
            })
        });
        let race = Race::with(21, 1, &mut Vec::from_iter(pieces));
        // Each callback's median over the turns leaves out what the machine's other work did to it.
        let unevenness = Vec::from_iter(turns.iter().map(|turns| {
            let each = Vec::from_iter(
                (0..TURN / block).map(|at| middle(turns.iter().map(|turn| turn[at]).collect())),
            );
            each.iter().copied().fold(0.0, f64::max) * each.len() as f64 / each.iter().sum::<f64>()
        }));
        println!("In callbacks of {block}:");
        for (index, (name, _)) in all.iter().enumerate() {
            let time = race.typical(|times| times[index]) / TURN as f64;
            println!(
                "{name:<34}{time:7.1} ns a frame; its slowest callback is {:.1} times the mean",
                unevenness[index]
            );
        }
        let fastest = |peers: std::ops::Range<usize>| {
            peers
                .map(|peer| race.typical(|times| times[peer] / times[0]))
                .fold(f64::INFINITY, f64::min)
        };
        for (name, lead) in
            [("OpenAL Soft", fastest(1..2)), ("fft-convolver at its best", fastest(2..all.len()))]
        {
            targets.judge(lead > 1.0, format!("{lead:.2} times as fast as {name}, above 1"));
        }
        targets.judge(
            unevenness[0] <= 1.5,
            format!("the slowest callback is {:.2} times the mean, at most 1.5", unevenness[0]),
        );
    }
}

//! Many voices, and many starts at once.

use foley::{Gain, Pitch, Play};

use crate::{
    Targets,
    mixers::{Depth, foley, start_foley},
    peers::VOICES,
    timing::{BLOCK, listen, nanoseconds},
    workload::Workload,
};

pub fn many_voices(targets: &mut Targets) {
    for (few, many) in Workload::all(VOICES).iter().zip(&Workload::all(10 * VOICES)) {
        let mut mixes = [few, many].map(|workload| foley(workload, None, Depth::Short));
        mixes.iter_mut().for_each(|mix| drop(listen(mix, 48_000)));
        let ratio = crate::timing::race(&mut mixes).typical(|times| times[1] / times[0]);
        targets.judge(
            ratio <= 11.0,
            format!("{}: 2,560 voices cost {ratio:.1} times 256, at most 11", few.name),
        );
    }
}

/// Over 256 spatial loops, 200 one-shots of a fifth of a second start together every 100 blocks.
///
/// Each block's time is its least over three fresh engines. They do the same work in each block, so that
/// takes out the machine's interruptions and leaves the engine's own, such as first touches of memory.
pub fn bursts(targets: &mut Targets) {
    let [slow, slowest] = slow_blocks(VOICES);
    targets.judge(slow <= 3.0, format!("the slowest 0.1% of blocks start at {slow:.2} times the median, at most 3; the very slowest is {slowest:.2}"));
    let [slow, slowest] = slow_blocks(2 * VOICES);
    println!("with the voice limit raised, so that all 456 sound: {slow:.2} and {slowest:.2}");
}

fn slow_blocks(max_voices: usize) -> [f64; 2] {
    const BLOCKS: usize = 3000;
    let [.., mut workload] = Workload::all(VOICES);
    workload.clips.push(workload.clips[0][..8820].to_vec());
    let mut least = vec![f64::INFINITY; BLOCKS];
    for _ in 0..3 {
        let (mut engine, mut renderer) =
            start_foley(&workload, None, Depth::Short, max_voices as u32);
        for (block, least) in least.iter_mut().enumerate() {
            let burst = if block % 100 == 50 { &workload.voices[..200] } else { &[] };
            for voice in burst {
                engine
                    .play(
                        Play::new("32")
                            .volume(Gain(0.1))
                            .pitch(Pitch(voice.pitch))
                            .position(voice.position.unwrap()),
                    )
                    .unwrap();
            }
            *least = least.min(nanoseconds(|| renderer.render(&mut [0.0; 2 * BLOCK])));
            assert!(engine.stats().real_voices >= (VOICES + burst.len()).min(max_voices) as u64);
            engine.update();
        }
    }
    least.sort_by(f64::total_cmp);
    [BLOCKS - BLOCKS / 1000, BLOCKS - 1].map(|rank| least[rank] / least[BLOCKS / 2])
}

//! What a start costs the audio thread when it steals, or begins far into a repeat.

use foley::{Engine, Gain, Play, Seconds};
use foley_tests::studio::{Studio, Take};
use serde_json::json;

use crate::{
    Targets,
    timing::{BLOCK, Race, Timed, nanoseconds},
};

fn block(take: &mut Take) -> f64 {
    nanoseconds(|| take.renderer.render(&mut [0.0; 2 * BLOCK]))
}

/// The time of the block that follows `start`. All is then stopped, ready for the next turn.
fn first_block(take: &mut Take, start: impl FnOnce(&mut Engine)) -> f64 {
    start(&mut take.engine);
    let time = block(take);
    clear(take);
    time
}

fn clear(take: &mut Take) {
    take.engine.stop_bus("master", None).unwrap();
    while take.engine.stats().instances > 0 {
        take.left(0.02);
    }
}

/// The mean time of a block in which `count` instances each steal a place, over so many `engines`.
fn stealing(mode: &str, count: u32, engines: usize) -> Timed<'static> {
    let event = json!({ "maxInstances": count, "stealMode": mode, "is3D": true, "clip": { "sound": "sine", "loop": true } });
    // One voice sounds, so that mixing does not hide the cost of admission.
    let studio = Studio::new(json!({ "maxVoices": 1 })).event("it", event);
    let mut takes: Vec<_> = (0..engines).map(|_| studio.start()).collect();
    let fill = move |engine: &mut Engine| {
        for number in 0..count {
            let play = Play::new("it").volume(Gain(0.5 + (number * 37 % 101) as f32 / 202.0));
            engine.play(play.position([number * 13 % 40, 0, 0].map(f64::from))).unwrap();
        }
    };
    Box::new(move || {
        for take in &mut takes {
            fill(&mut take.engine);
            take.left(0.02);
            fill(&mut take.engine);
        }
        let time: f64 = takes.iter_mut().map(block).sum();
        takes.iter_mut().for_each(clear);
        time / engines as f64
    })
}

/// The instances of one small engine fit in the CPU's cache, and a large one's do not. Ten small engines
/// go through as much memory as the large one, so against them only the work counts.
pub fn steals(targets: &mut Targets) {
    for mode in ["oldest", "quietest", "farthest"] {
        let contestant = |(count, engines)| stealing(mode, count, engines);
        let race = Race::with(40, 1, &mut [(2000, 1), (200, 10), (200, 1)].map(contestant));
        let [ratio, cached] = [1, 2].map(|index| race.typical(|times| times[0] / times[index]));
        let time = race.typical(|times| times[0] / 1e6);
        targets.judge(ratio <= 12.0, format!("{mode}: 2,000 steals in a frame take {time:.2} ms, {ratio:.1} times 200 in each of ten engines, at most 12"));
        println!("  and {cached:.1} times 200 in one engine, which stay in the cache");
    }
}

pub fn late(targets: &mut Targets) {
    let contestant = |(format, offset): (u32, f64)| -> Timed<'_> {
        let drips = json!({ "repeat": { "sound": "sine", "cut": { "end": 0.1 } }, "wait": [0.05, 0.15], "waitFrom": "start" });
        let mut take = Studio::new(json!({ "format": format })).clip("it", drips).start();
        Box::new(move || {
            first_block(&mut take, |engine| {
                _ = engine.play(Play::new("it").offset(Seconds(offset))).unwrap()
            })
        })
    };
    let race = Race::with(200, 1, &mut [(2, 0.0), (2, 14_400.0), (1, 14_400.0)].map(contestant));
    let [ratio, old] = [1, 2].map(|index| race.typical(|times| times[index] / times[0]));
    targets.judge(
        ratio <= 2.0,
        format!("a start four hours into a repeat: {ratio:.2} of one from the top, at most 2"),
    );
    println!(
        "in format 1, which makes every draw: {old:.0} times, {:.2} ms",
        race.typical(|times| times[2] / 1e6)
    );
}

//! Foley beside its peers.

use std::hint::black_box;

use foley_tests::{
    measure::{Quality, spectrum},
    signal::{RATE, side, sine},
};

use crate::{
    Targets, chart,
    mixers::{self, FIRST_PEER, FOLEY, FOLEY_FLOAT, Mix, OPENAL_SINC},
    timing::{BLOCK, Race, listen},
    workload::Workload,
};

pub const VOICES: usize = 256;

/// Plays the workload with a tone in each clip. Each voice's tone must be there, and little else.
fn assert_plays(name: &str, make: impl Fn(&Workload) -> Mix, workload: &Workload) {
    const FRAMES: usize = 1 << 17;
    let hertz = |clip: usize| 300.0 + 97.0 * clip as f64;
    let clips = (0..workload.clips.len())
        .map(|clip| {
            sine(workload.clip_rate, hertz(clip), 2.0)
                .into_iter()
                .map(|sample| 0.05 * sample)
                .collect()
        })
        .collect();
    let (mut mix, mut stereo) =
        (make(&Workload { clips, ..workload.clone() }), vec![0.0; 2 * FRAMES]);
    listen(&mut mix, 20 * BLOCK);
    stereo.chunks_mut(2 * BLOCK).for_each(mix);
    let [left, right] = [0, 1].map(|channel| spectrum(&side(&stereo, channel)));
    let power: Vec<_> = left.iter().zip(right).map(|(left, right)| left + right).collect();
    let (total, mut rest) = (power.iter().sum::<f64>(), power.clone());
    for voice in &workload.voices {
        let centre = (hertz(voice.clip) * f64::from(voice.pitch) / f64::from(RATE) * FRAMES as f64)
            .round() as usize;
        let own: f64 = power[centre - 2..=centre + 2].iter().sum();
        assert!(
            own > 1e-3 * total / workload.voices.len() as f64,
            "{name} lacks a voice in {}",
            workload.name
        );
        rest[centre - 8..=centre + 8].fill(0.0);
    }
    assert!(
        rest.iter().sum::<f64>() < 0.01 * total,
        "{name} plays something else in {}",
        workload.name
    );
}

/// The least that any mixer must do: read each sample, and multiply and add it into both sides.
fn bare_loop(workload: &Workload) -> Mix {
    let (workload, mut at) = (workload.clone(), 0);
    Box::new(move |output| {
        at = (at + BLOCK) % (workload.clips[0].len() - BLOCK);
        let (left, right) = output.split_at_mut(BLOCK);
        for voice in &workload.voices {
            let gains = black_box([workload.gain; 2]);
            for ((left, right), sample) in
                left.iter_mut().zip(&mut *right).zip(&workload.clips[voice.clip][at..])
            {
                (*left, *right) = (*left + sample * gains[0], *right + sample * gains[1]);
            }
        }
    })
}

/// The last contestant is the bare loop.
fn race(workload: &Workload) -> Race {
    let start = |(name, make): &(&str, fn(&Workload) -> Mix)| {
        assert_plays(name, make, workload);
        let mut mix = make(workload);
        // Voices on one clip start together, and take a while to drift apart in memory.
        listen(&mut mix, RATE as usize);
        mix
    };
    crate::timing::race(
        &mut mixers::all().iter().map(start).chain([bare_loop(workload)]).collect::<Vec<_>>(),
    )
}

fn cost(race: &Race, mixer: usize) -> f64 {
    race.typical(|times| times[mixer]) / (VOICES * BLOCK) as f64
}

fn print_costs(workloads: &[Workload], races: &[Race]) {
    println!(
        "{:<30}{}   (ns per voice per frame)",
        "",
        workloads.iter().map(|it| format!("{:>9}", it.name)).collect::<String>()
    );
    for (index, name) in
        mixers::all().map(|it| it.0).into_iter().chain(["a bare multiply and add"]).enumerate()
    {
        println!(
            "{name:<30}{}",
            races.iter().map(|race| format!("{:9.2}", cost(race, index))).collect::<String>()
        );
    }
}

pub fn speed(targets: &mut Targets) {
    let (workloads, count) = (Workload::all(VOICES), mixers::all().len());
    let races = workloads.each_ref().map(race);
    print_costs(&workloads, &races);
    for ((workload, race), least) in workloads.iter().zip(&races).zip([2.0, 1.5, 1.5]) {
        let fastest =
            (FIRST_PEER..count).min_by(|a, b| cost(race, *a).total_cmp(&cost(race, *b))).unwrap();
        let lead = |own: usize, peer: usize| race.typical(|times| times[peer] / times[own]);
        let (name, peer, [short, float]) = (
            workload.name,
            mixers::all()[fastest].0,
            [FOLEY, FOLEY_FLOAT].map(|own| lead(own, fastest)),
        );
        targets.judge(short >= least, format!("{name}: {short:.2} times as fast as {peer}, at least {least}; {float:.2} with float sounds"));
        if name != "unity" {
            let [short, float] = [FOLEY, FOLEY_FLOAT].map(|own| lead(own, OPENAL_SINC));
            targets.judge(short >= 4.0, format!("{name}: {short:.2} times as fast as the 23rd-order sinc, at least 4; {float:.2} with float sounds"));
        }
        println!("        {name}: {:.1} times the bare loop", lead(count, FOLEY));
    }

    println!("\n{:<30}  1 kHz  5 kHz 10 kHz 15 kHz  alias  droop   (dB)", "");
    let qualities = mixers::all().map(|(name, make)| {
        let quality = Quality::of(|clip, pitch, frames| {
            listen(&mut make(&Workload::tone(clip, pitch)), frames)
        });
        println!(
            "{name:<30}{}{:7.1}{:7.2}",
            quality.clean.map(|clean| format!("{clean:7.1}")).concat(),
            quality.alias,
            quality.droop
        );
        quality
    });
    let is_met = qualities[..FIRST_PEER].iter().all(Quality::meets_targets);
    targets.judge(is_met, "at least 80 dB clean, alias at most -75 dB, droop under 0.5 dB");
    let points = mixers::all().into_iter().zip(&qualities).enumerate().map(
        |(index, ((name, _), quality))| chart::Point {
            name,
            cost: cost(&races[1], index),
            clean: quality.clean.into_iter().fold(f64::INFINITY, f64::min),
            is_ours: index < FIRST_PEER,
        },
    );
    chart::write(&points.collect::<Vec<_>>());
}

/// Where anti-aliasing widens the kernel. The pitches are spread by 2%, as a game's would be.
pub fn fast_pitches(_: &mut Targets) {
    let workloads = [("pitch 2", 2.0), ("pitch 4", 4.0)].map(|(name, pitch)| {
        let [_, mut workload, _] = Workload::all(VOICES);
        workload
            .voices
            .iter_mut()
            .for_each(|voice| voice.pitch = pitch * (1.0 + 0.1 * (voice.pitch - 1.025)));
        Workload { name, ..workload }
    });
    print_costs(&workloads, &workloads.each_ref().map(race));
}

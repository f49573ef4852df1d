//! Foley beside its peers.

use foley_tests::measure::{Quality, rms};

use crate::{
    Targets,
    mixers::{self, FOLEY, Mix, OPENAL},
    timing::{BLOCK, Race, listen},
    workload::Workload,
};

const VOICES: usize = 256;

pub fn speed(targets: &mut Targets) {
    let mixers = mixers::all();
    let workloads = Workload::all(VOICES);
    let times = workloads.each_ref().map(|workload| {
        let mut mixes: Vec<Mix> = mixers.iter().map(|(_, make)| make(workload)).collect();
        for ((name, _), mix) in mixers.iter().zip(&mut mixes) {
            assert!(rms(&listen(mix, 20 * BLOCK)[19 * BLOCK..]) > 1e-3, "{name} is silent");
        }
        Race::run(&mut mixes)
    });
    println!("{:<46}   unity  pitched  spatial   (ns per voice per frame)", "");
    for (index, (name, _)) in mixers.iter().enumerate() {
        let [unity, pitched, spatial] = times
            .each_ref()
            .map(|race| race.typical(|times| times[index]) / (VOICES * BLOCK) as f64);
        println!("{name:<46}{unity:8.2} {pitched:8.2} {spatial:8.2}");
    }
    for (workload, race) in workloads.iter().zip(&times) {
        let ratio = race.typical(|times| times[FOLEY] / times[OPENAL]);
        targets.judge(
            ratio <= 1.0,
            format!("{}: {ratio:.2} of OpenAL Soft's time, at most 1", workload.name),
        );
    }
}

pub fn quality(targets: &mut Targets) {
    println!("{:<46}  1 kHz  5 kHz 10 kHz 15 kHz  alias  droop   (dB)", "");
    let mut is_met = false;
    for (index, (name, make)) in mixers::all().iter().enumerate() {
        let quality = Quality::of(|clip, pitch, frames| {
            listen(&mut make(&Workload::tone(clip, pitch)), frames)
        });
        let clean = quality.clean.map(|clean| format!("{clean:7.1}")).concat();
        println!("{name:<46}{clean}{:7.1}{:7.2}", quality.alias, quality.droop);
        is_met |= index == FOLEY && quality.meets_targets();
    }
    targets.judge(is_met, "at least 80 dB clean, alias at most -75 dB, droop under 0.5 dB");
}

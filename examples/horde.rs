//! Eight threads post thousands of impacts a frame, and the player's own shots stay clear.
//!
//! `cargo run --release --example horde [OUT.wav]`

use foley::{Category, Cue, Engine, ObjectId, PlayableId, Priority, Submitter};
use foley_examples::{FRAME_RATE, Outcome, Sink};

const THREADS: u32 = 8;
const IMPACTS_EACH_FRAME: u32 = 500;
const SECONDS: u32 = 8;

/// One thread's share of a frame's physics.
fn collide(submitter: &Submitter, mob: ObjectId, impact: PlayableId, first: u32) {
    for index in first..first + IMPACTS_EACH_FRAME {
        let [x, z, strength] = [0.754_877_666, 0.569_840_291, 0.414_213_562]
            .map(|stride| (f64::from(index) * stride).fract());
        let cue = Cue::new(impact).category(Category::Impact).strength(strength as f32);
        // Past the queue's limit this is refused, and a horde sounds no different for it.
        let _ = submitter.post(mob, cue.position([24.0 * (x - 0.5), 0.0, -4.0 - 6.0 * z]));
    }
}

/// One frame's work, given the number of the thread that does a share of it.
type Job<'a> = &'a (dyn Fn(u32) + Sync);

fn on_threads(job: Job<'_>) {
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            scope.spawn(move || job(thread));
        }
    });
}

fn fight(audio: &mut Engine, sink: &mut Sink, run_jobs: fn(Job<'_>)) -> Outcome {
    let (impact, rifle, submitter) =
        (audio.load("impact")?, audio.load("rifle")?, audio.submitter());
    let player = submitter.register(Priority::Critical)?;
    let mobs =
        (0..THREADS).map(|_| submitter.register(Priority::Spam)).collect::<Result<Vec<_>, _>>()?;
    for frame in 0..SECONDS * FRAME_RATE {
        run_jobs(&|thread| {
            let first = (frame * THREADS + thread) * IMPACTS_EACH_FRAME;
            collide(&submitter, mobs[thread as usize], impact, first);
        });
        if frame % FRAME_RATE == FRAME_RATE / 2 {
            submitter.post(player, rifle)?;
        }
        audio.update();
        sink.end_frame(audio);
    }
    println!("{}", audio.queue_counters());
    Ok(())
}

fn main() -> Outcome {
    foley_examples::run(|audio, sink| fight(audio, sink, on_threads))
}

#[test]
fn every_shot_sounds_in_its_own_frame_and_stands_over_the_horde() {
    use foley_tests::measure::rms;

    let (mut audio, mut sink) = Sink::start(false).unwrap();
    fight(&mut audio, &mut sink, on_threads).unwrap();
    let counters = audio.queue_counters();
    assert_eq!(
        counters.enqueued.spam + counters.refused_full.spam,
        u64::from(SECONDS * FRAME_RATE * THREADS * IMPACTS_EACH_FRAME)
    );
    assert!(counters.aggregated_impacts > 0 && counters.dropped > 0);
    assert_eq!((counters.enqueued.critical, counters.failed), (SECONDS.into(), 0));
    for second in sink.samples().chunks(2 * 48_000) {
        let (horde, shot) = (rms(&second[38_400..48_000]), rms(&second[48_000..57_600]));
        assert!(horde > 1e-3 && shot > 2.0 * horde, "{horde} {shot}");
    }
}

/// Threads race for the queue, so here the jobs take turns.
#[test]
fn it_is_as_released() {
    use foley_tests::digests::{Rendered, assert_as_released};

    let (mut audio, mut sink) = Sink::start(false).unwrap();
    audio.set_tracing(true);
    fight(&mut audio, &mut sink, |job| (0..THREADS).for_each(job)).unwrap();
    assert_as_released([Rendered::new("horde", sink.samples(), audio.take_trace())]);
}

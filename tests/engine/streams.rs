//! Streaming.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use foley::{Notice, SampleRate, Seconds, Sound, Stream, StreamReader, StreamSource};
use foley_tests::{
    allocator::calls_during,
    measure::{peak, worst_click},
    pulse::wait_until,
    signal::{RATE, frame, noise, sine},
    studio::{Studio, Take},
};
use serde_json::json;

#[derive(Default)]
struct Knobs {
    is_stuck: AtomicBool,
    is_broken: AtomicBool,
    read_up_to: AtomicU64,
}

/// A minute of a sine on a disk that can be made to hang or fail.
#[derive(Clone)]
struct Disk(Arc<Knobs>, Arc<Vec<f32>>);

impl StreamSource for Disk {
    fn open(&self) -> io::Result<Box<dyn StreamReader>> {
        Ok(Box::new(self.clone()))
    }
}

impl StreamReader for Disk {
    fn read(&mut self, frame: u64, planes: &mut [Vec<f32>]) -> io::Result<()> {
        wait_until("the disk is back", || !self.0.is_stuck.load(Relaxed));
        if self.0.is_broken.load(Relaxed) {
            return Err(io::Error::other("the disc is scratched"));
        }
        planes[0]
            .iter_mut()
            .zip(frame as usize..)
            .for_each(|(sample, at)| *sample = self.1.get(at).copied().unwrap_or(0.0));
        self.0.read_up_to.fetch_max(frame + planes[0].len() as u64, Relaxed);
        Ok(())
    }
}

fn on_disk() -> (Studio, Disk) {
    let disk = Disk(Arc::default(), Arc::new(sine(RATE, 441.7, 60.0)));
    let stream = Stream::new(Arc::new(disk.clone()), 1, disk.1.len() as u64);
    let mut studio = Studio::plain();
    studio.0.sounds.add("long", Sound::streamed(SampleRate::default(), stream, 0).unwrap());
    (studio, disk)
}

/// Renders live, but never faster than a working disk delivers.
fn paced(take: &mut Take, disk: &Disk, seconds: f64) -> Vec<f32> {
    let tenth = |_| {
        let samples = take.left(0.1);
        wait_until("the stream is read ahead", || {
            disk.0.read_up_to.load(Relaxed) > take.engine.now().0 + 20_000
        });
        samples
    };
    (0..(seconds * 10.0) as u32).flat_map(tenth).collect()
}

#[test]
fn a_slow_disk_gives_one_counted_dropout_with_no_stall_or_click_and_the_stream_stays_in_time() {
    let (studio, disk) = on_disk();
    let mut take = Take::new(studio.builder().manual().unwrap());
    take.engine.play("long").unwrap();
    let mut heard = paced(&mut take, &disk, 1.0);
    assert_eq!(take.engine.stats().dropouts, 0);

    disk.0.is_stuck.store(true, Relaxed);
    heard.extend(take.left(2.0));
    assert_eq!(peak(&heard[frame(2.0)..]), 0.0);
    disk.0.is_stuck.store(false, Relaxed);
    heard.extend(paced(&mut take, &disk, 2.0));

    assert_eq!(heard[frame(3.5)..], disk.1[frame(3.5)..frame(5.0)]);
    assert!(worst_click(&heard) < crate::clicks::CLICK_DB);
    assert_eq!(take.engine.stats().dropouts, 1);
    assert_eq!(
        take.notices.iter().filter(|notice| matches!(notice, Notice::Dropout { .. })).count(),
        1
    );
}

#[test]
fn an_offline_render_waits_for_a_slow_disk() {
    let (studio, disk) = on_disk();
    disk.0.is_stuck.store(true, Relaxed);
    let heard = std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(300));
            disk.0.is_stuck.store(false, Relaxed);
        });
        studio.left(3.0, json!([{ "play": "long" }]))
    });
    assert_eq!(heard, disk.1[..frame(3.0)]);
}

#[test]
fn a_stream_that_fails_is_told_of_once_and_the_rest_plays_on() {
    let (studio, disk) = on_disk();
    let mut take = studio.start();
    disk.0.is_broken.store(true, Relaxed);
    take.engine.play("long").and(take.engine.play(foley::Play::new("dc").looping(true))).unwrap();
    assert_eq!(take.left(2.0)[frame(1.5)], 0.5);
    let problems = take.notices.iter().filter_map(|notice| {
        if let Notice::Problem(problem) = notice { Some(problem.to_string()) } else { None }
    });
    assert_eq!(problems.collect::<Vec<_>>(), ["a stream failed: the disc is scratched"]);
}

#[test]
fn a_file_that_vanishes_while_it_streams_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("theme.wav");
    std::fs::write(&path, foley_tests::signal::wav(RATE, 1, &noise(1, frame(2.0)))).unwrap();
    let mut studio = Studio::plain().clip("it", json!({ "sound": "theme", "stream": true }));
    studio.0.sounds.add_folder(folder.path());
    let mut take = studio.start();
    std::fs::remove_file(path).unwrap();
    take.engine.play("it").unwrap();
    take.left(1.0);
    let names_it = |notice: &Notice| matches!(notice, Notice::Problem(problem) if problem.message.contains("theme.wav: cannot be read"));
    assert!(take.notices.iter().any(names_it), "{:?}", take.notices);
}

#[test]
fn a_stream_seeks_exactly_and_knows_its_length() {
    let (studio, disk) = on_disk();
    let mut take = studio.start();
    assert_eq!(take.engine.sound("long").unwrap().length(), Seconds(60.0));
    let heard = studio.left(2.0, json!([{ "play": "long", "as": "it" }, { "at": 0.4, "seek": "it", "to": 47.123 }, { "at": 1.2, "seek": "it", "to": 2 }]));
    assert_eq!(heard[frame(0.41)..frame(1.2)], disk.1[frame(47.133)..frame(47.923)]);
    assert_eq!(heard[frame(1.21)..], disk.1[frame(2.01)..frame(2.8)]);
}

#[test]
fn only_a_long_sound_streams_unless_told_and_streaming_allocates_nothing_while_rendering() {
    let studio = Studio::plain().file("short", RATE, 1, &noise(1, 100_000)).file(
        "long",
        RATE,
        2,
        &noise(1, 2 * frame(23.0)),
    );
    let mut take = studio.start();
    assert!(
        take.engine.sound("short").unwrap().stream().is_none()
            && take.engine.sound("long").unwrap().stream().is_some()
    );
    for offset in 0..20 {
        take.engine
            .play(
                foley::Play::new("long")
                    .looping(true)
                    .offset(Seconds(offset.into()))
                    .volume(foley::Gain(0.1)),
            )
            .unwrap();
    }
    let mut output = vec![0.0; 2 * frame(5.0)];
    assert_eq!(calls_during(|| foley::Render::render(&mut take.renderer, &mut output)), 0);
    assert!(peak(&output[frame(9.0)..]) > 0.1);
}

#[test]
fn a_source_that_blocks_holds_up_no_other_stream() {
    let ((mut studio, good), (other, stuck)) = (on_disk(), on_disk());
    studio.0.sounds.add("stuck", other.start().engine.sound("long").unwrap());
    let mut take = Take::new(studio.builder().manual().unwrap());
    stuck.0.is_stuck.store(true, Relaxed);
    take.engine.play("stuck").and(take.engine.play("long")).unwrap();
    let heard = paced(&mut take, &good, 3.0);
    stuck.0.is_stuck.store(false, Relaxed);
    assert_eq!(heard[frame(1.0)..], good.1[frame(1.0)..frame(3.0)]);
}

#[test]
fn a_stream_comes_back_from_a_pause_or_from_being_virtual_with_no_wait_for_the_disk() {
    for is_paused in [true, false] {
        let (studio, disk) = on_disk();
        let mut take = Take::new(studio.builder().manual().unwrap());
        let it = take.engine.play("long").unwrap();
        let silence = |take: &mut Take, is_on: bool| match (is_paused, is_on) {
            (true, true) => take.engine.pause(it, Seconds(0.0)),
            (true, false) => take.engine.resume(it, Seconds(0.0)),
            _ => take.engine.set_volume(it, foley::Gain(f32::from(!is_on)), Seconds(0.0)),
        };
        paced(&mut take, &disk, 1.0);
        silence(&mut take, true).unwrap();
        let away = if is_paused { take.left(5.0) } else { paced(&mut take, &disk, 5.0) };
        assert_eq!(peak(&away[frame(0.1)..]), 0.0);
        disk.0.is_stuck.store(true, Relaxed);
        silence(&mut take, false).unwrap();
        let back = take.left(0.1);
        disk.0.is_stuck.store(false, Relaxed);
        assert!(
            back[frame(0.02)..].chunks(120).all(|cycle| peak(cycle) > 0.49),
            "paused: {is_paused}"
        );
    }
}

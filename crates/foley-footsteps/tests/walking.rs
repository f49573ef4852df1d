//! Detectors, stamps and the chain of resolvers.

use std::{
    cell::Cell,
    sync::{Arc, Mutex},
};

use foley_core::{Clock, Frame, Metres, Position, SampleRate, Seconds, definition::Surface};
use foley_footsteps::{
    Detector, Footfall, FootfallKind, Ground, GroundProbe, Hit, Motion, Stamps, player_surface,
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

struct At(u64);

impl Clock for At {
    fn now(&self) -> Frame {
        Frame(self.0)
    }

    fn rate(&self) -> SampleRate {
        SampleRate::new(1000).unwrap()
    }
}

/// Stripes of mud, stone and a material with no type, over a lower floor of stone. Nothing at x < 0.
#[derive(Default)]
struct Stripes {
    rays: usize,
    asked: Cell<usize>,
}

impl GroundProbe for Stripes {
    fn cast_down(&mut self, Position([x, y, z]): Position, _: Metres, found: &mut dyn FnMut(Hit)) {
        self.rays += 1;
        for (height, collider) in [(-0.5, 1), (0.0, 0), (-0.7, 1)].into_iter().filter(|_| x >= 0.0)
        {
            found(Hit::new([x, height, z], Metres((y - height) as f32), collider));
        }
    }

    fn surface(&self, hit: &Hit) -> Option<&str> {
        self.asked.set(self.asked.get() + 1);
        Some(if hit.collider == 1 {
            "stone"
        } else {
            ["mud", "stone", "glass"][(hit.point.0[0] / 3.07) as usize % 3]
        })
    }
}

fn ground() -> Ground {
    let mut mud = player_surface();
    (mud.step_distance, mud.pitch.0, mud.volume.0, mud.land) = (0.7, 0.8, 0.5, None);
    Ground::new([("mud", &mud), ("stone", &player_surface()), ("dug", &Surface::default())])
}

struct Walker(Detector, Ground, Stripes);

impl Walker {
    fn new() -> Self {
        Self(Detector::default(), ground(), Stripes::default())
    }

    fn tick(&mut self, seconds: f64, motion: Motion) -> Option<Footfall> {
        self.0.tick(Seconds(seconds), motion, &self.1, &mut self.2, &At(0))
    }
}

fn walk(
    speed: f64,
    is_sprinting: bool,
    seconds: f64,
    frames: impl Iterator<Item = f64>,
) -> Vec<String> {
    let (mut walker, mut time, mut steps) = (Walker::new(), 0.0, Vec::new());
    for frame in [0.0].into_iter().chain(frames) {
        let frame = frame.min(seconds - time);
        time += frame;
        steps.extend(
            walker.tick(
                frame,
                Motion::new([speed * time, 0.0, 0.0], Metres((speed * frame) as f32))
                    .sprinting(is_sprinting),
            ),
        );
        if time >= seconds {
            break;
        }
    }
    assert_eq!(walker.2.rays, steps.len() + 1, "a ray was cast on a frame that needed none");
    steps
        .iter()
        .map(|step| walker.1.tag(step.surface).map_or("", |tag| tag.text()).to_owned())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_path_gives_the_same_steps_at_any_frame_rate(pace in 0.5..4.0, is_sprinting: bool, seconds in 5.0..20.0, ragged in vec(0.001..0.12, 1..40)) {
        let speed = if is_sprinting { 2.0 * pace } else { pace };
        let steady = [15.0, 60.0, 240.0].map(|rate| walk(speed, is_sprinting, seconds, std::iter::repeat(1.0 / rate)));
        let ragged = walk(speed, is_sprinting, seconds, ragged.into_iter().cycle());
        prop_assert!(steady.iter().all(|steps| *steps == ragged), "{steady:?} {ragged:?}");
        let strides = speed * seconds / if is_sprinting { 1.4 } else { 0.8 };
        prop_assert!((strides - 1.0..=strides / 0.7).contains(&(ragged.len() as f64)));
    }

    /// Whole numbers, so that points and times often fall exactly on a boundary.
    #[test]
    fn the_stamp_ring_equals_a_naive_list(digs in vec(([-6..6i32, -1..1, -6..6], 0..6u8, any::<bool>(), 0..9u64, [-6..6i32, -1..1, -6..6]), 0..200), pace in prop_oneof![Just(10u64), Just(250)]) {
        let (mut stamps, mut list, mut now) = (Stamps::default(), Vec::new(), 0);
        for (centre, radius, has_changed, wait, point) in digs {
            stamps.dig(centre, Metres(radius.into()), has_changed, &At(now));
            list.extend(has_changed.then_some((centre, i32::from(radius), now)));
            now += wait * pace;
            let holds = |(centre, radius, made): &([i32; 3], i32, u64)| {
                now - made <= 8000 && (0..3).map(|axis| (point[axis] - centre[axis]).pow(2)).sum::<i32>() <= radius * radius
            };
            prop_assert_eq!(stamps.is_fresh(point.into(), &At(now)), list.iter().rev().take(32).any(holds));
        }
    }

    #[test]
    fn a_resolver_after_the_one_that_answered_is_never_asked(added in vec((0..8usize, proptest::bool::weighted(0.2)), 0..6), is_dug: bool, x in 0.0..9.0) {
        let (mut ground, mut probe, asked) = (ground(), Stripes::default(), Arc::new(Mutex::new(Vec::new())));
        ground.stamps().dig([x, 0.0, 0.0], Metres(1.0), is_dug, &At(0));
        let [mud, stone, dug] = ["mud", "stone", "dug"].map(|name| ground.surface(name));
        const COLLIDER: usize = 99;
        let mut chain = vec![(None, dug.filter(|_| is_dug)), (Some(COLLIDER), [mud, stone, None][(x / 3.07) as usize])];
        for (number, (place, answers)) in added.into_iter().enumerate() {
            let (answer, asked) = ([mud, stone][number % 2].filter(|_| answers), asked.clone());
            chain.insert(place.min(chain.len()), (Some(number), answer));
            ground.add_resolver(place, move |_: &Hit| {
                asked.lock().unwrap().push(number);
                answer
            });
        }
        let (surface, _) = ground.under([x, 0.5, 0.0].into(), Metres(2.0), &mut probe, &At(0));
        let winner = chain.iter().position(|(_, answer)| answer.is_some());
        let reached: Vec<_> = chain.iter().take(winner.map_or(usize::MAX, |at| at + 1)).filter_map(|(number, _)| *number).collect();
        prop_assert_eq!(ground.tag(surface).map(|_| surface), winner.and_then(|at| chain[at].1));
        prop_assert_eq!(probe.asked.get(), usize::from(reached.contains(&COLLIDER)));
        prop_assert_eq!(asked.lock().unwrap().clone(), reached.into_iter().filter(|it| *it != COLLIDER).collect::<Vec<_>>());
    }
}

#[test]
fn a_landing_needs_both_the_air_time_and_the_speed_and_a_takeoff_is_never_inferred() {
    for (frames, speed, lands) in [
        (20, -5.0, true),
        (2, -5.0, false),
        (20, -1.0, false),
        (20, 5.0, false),
        (20, f32::NAN, false),
    ] {
        let (mut walker, still) = (Walker::new(), Motion::new([4, 0, 0], Metres(0.0)));
        walker.tick(0.01, still);
        assert!(
            (0..frames).all(|_| walker
                .tick(0.01, still.grounded(false).vertical_velocity(speed))
                .is_none())
        );
        assert_eq!(walker.tick(0.01, still).map(|it| it.kind), lands.then_some(FootfallKind::Land));
        assert_eq!((walker.tick(0.01, still), walker.2.rays), (None, usize::from(lands)));
    }
}

#[test]
fn jitter_loses_no_step() {
    let steps = |is_jittery: bool| {
        let mut walker = Walker::new();
        let motion = |frame: i32| {
            Motion::new([4, 0, 0], Metres(0.07))
                .grounded(!is_jittery || frame % 3 != 1)
                .vertical_velocity(-3.0)
        };
        (0..300)
            .filter_map(|frame| walker.tick(0.016, motion(frame)))
            .filter(|it| it.kind == FootfallKind::Step)
            .count()
    };
    assert_eq!([steps(false), steps(true)], [26, 26]);
}

#[test]
fn bad_deltas_and_teleports_fire_no_burst_and_the_walk_goes_on() {
    for (seconds, moved, most) in [
        (f64::NAN, f32::NAN, 0),
        (-1.0, -50.0, 0),
        (1e300, f32::INFINITY, 0),
        (0.01, 1e30, 0),
        (0.01, 500.0, 0),
        (1.0, 3.9, 2),
    ] {
        let mut walker = Walker::new();
        assert_eq!(walker.tick(0.01, Motion::new([f64::NAN; 3], Metres(1.0))), None);
        let first = walker.tick(seconds, Motion::new([4, 0, 0], Metres(moved)));
        let after = (0..50).filter_map(|_| walker.tick(0.01, Motion::new([4, 0, 0], Metres(0.0))));
        assert_eq!(first.into_iter().chain(after).count(), most);
        assert_eq!(
            (0..81).filter_map(|_| walker.tick(0.01, Motion::new([4, 0, 0], Metres(0.1)))).count(),
            10
        );
    }
}

#[test]
fn a_request_has_its_surfaces_cue_pitch_and_volume_and_a_ray_that_hits_nothing_gives_the_default() {
    let mut walker = Walker::new();
    let mut step = walker.tick(0.1, Motion::new([1, 0, 0], Metres(0.6))).unwrap();
    let request = walker.1.request(&step).unwrap();
    assert_eq!(
        (request.event.text(), request.surface, request.pitch.0, request.volume.0),
        ("player.footstep", Some("mud".into()), 0.8, 0.5)
    );
    step.kind = FootfallKind::Land;
    assert_eq!(walker.1.request(&step), None);

    let takeoff = walker.0.jump([-9, 3, 0], &walker.1, &mut walker.2, &At(0)).unwrap();
    let request = walker.1.request(&takeoff).unwrap();
    assert_eq!(
        (request.event.text(), request.surface, request.position),
        ("player.jump", None, Some([-9, 3, 0].into()))
    );
}

//! The live set against a brute-force choice.

use std::collections::HashMap;

use foley_core::{
    Backend, Clock, Frame, InstanceId, Launch, Listener, Listeners, Metres, NameHash, Outline,
    ParameterId, PlayableId, Position, Refusal, SampleRate, Seconds, Seed, Ticket,
    definition::{FlatPlane, Settings, StealMode},
    internal::SpaceExt,
};
use foley_scene::{EmitterId, Scene, Setup};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// Each kind's reach and instance limit.
const KINDS: [(f32, Option<u32>); 4] =
    [(12.0, None), (60.0, None), (30.0, Some(2)), (200.0, Some(5))];

#[derive(Default)]
struct Host {
    playing: HashMap<InstanceId, Ticket>,
    stopped: Vec<Ticket>,
    made: u32,
}

impl Backend for Host {
    fn outline(&self, PlayableId(kind): PlayableId) -> Result<Outline, Refusal> {
        let ((reach, limit), mut outline) = (KINDS[kind as usize], Outline::default());
        (outline.reach, outline.is_endless) = (Some(Metres(reach)), true);
        (outline.limit, outline.bucket) =
            (limit.map(|most| (most, StealMode::Oldest)), NameHash::of(&kind.to_string()));
        Ok(outline)
    }

    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
        self.made += 1;
        self.playing.insert(InstanceId::new(self.made, 0), launch.ticket);
        Ok(InstanceId::new(self.made, 0))
    }

    fn stop(&mut self, instance: InstanceId, _: Option<Seconds>) {
        self.stopped.extend(self.playing.remove(&instance));
    }

    fn set_position(&mut self, _: InstanceId, _: Position) -> Result<(), Refusal> {
        Ok(())
    }

    fn set_parameter(
        &mut self,
        _: Option<InstanceId>,
        _: ParameterId,
        _: f32,
    ) -> Result<(), Refusal> {
        Ok(())
    }
}

impl Clock for Host {
    fn now(&self) -> Frame {
        Frame(0)
    }

    fn rate(&self) -> SampleRate {
        SampleRate::default()
    }
}

#[derive(Clone, Debug)]
enum Step {
    Add(Vec<(u32, [f64; 3])>),
    Move(Vec<(usize, [f64; 3])>),
    Remove(Vec<usize>),
    Listen(usize, Option<[f64; 3]>),
}

fn step() -> impl Strategy<Value = Step> {
    let point = || [-60.0..60.0, -5.0..5.0, -60.0..60.0];
    prop_oneof![
        3 => vec((0..4u32, point()), 0..150).prop_map(Step::Add),
        2 => vec((any::<usize>(), point()), 0..150).prop_map(Step::Move),
        2 => vec(any::<usize>(), 0..200).prop_map(Step::Remove),
        3 => (0..3usize, proptest::option::weighted(0.8, point())).prop_map(|(index, at)| Step::Listen(index, at)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    /// Emitters at equal distances may take each other's places, so the distances are what is compared.
    /// A `spread` of 0 puts every emitter at one point.
    #[test]
    fn the_live_set_equals_a_brute_force_choice(
        steps in vec(step(), 1..60),
        budget in 1..40u32,
        spread in prop_oneof![3 => Just(1.0), 1 => Just(0.0), 1 => Just(20.0)],
        is_flat: bool,
    ) {
        let mut settings = Settings::default();
        settings.scene.budget = budget;
        if is_flat {
            (settings.space.plane, settings.space.distance_scale) = (Some(FlatPlane::Xy), 0.3);
        }
        let (mut scene, mut host, mut listeners) = (Scene::new(&settings, Seed(0)), Host::default(), Listeners::default());
        let mut all: Vec<(EmitterId, usize, Position)> = Vec::new();
        let place = |point: [f64; 3]| Position(point.map(|part| part * spread));
        for step in steps {
            match step {
                Step::Add(added) => for (kind, point) in added {
                    let mut setup = Setup::new(PlayableId(kind));
                    setup.position = place(point);
                    all.push((scene.add(&setup, &mut host).unwrap(), kind as usize, setup.position));
                },
                Step::Move(moves) => for (index, point) in moves {
                    let Some(index) = index.checked_rem(all.len()) else { break };
                    all[index].2 = place(point);
                    scene.set_position(all[index].0, all[index].2, &mut host).unwrap();
                },
                Step::Remove(removals) => for index in removals {
                    let Some(index) = index.checked_rem(all.len()) else { break };
                    scene.remove(all.swap_remove(index).0, &mut host).unwrap();
                },
                Step::Listen(index, at) => drop(listeners.set(index, at.map(Listener::at))),
            }

            let were_live: Vec<_> = scene.live().collect();
            let scored = all.iter().filter_map(|(id, kind, position)| {
                let (distance, is_live) = (settings.space.nearest(&listeners, *position).1, were_live.contains(id));
                let reach = f64::from(KINDS[*kind].0) * if is_live { 1.05 } else { 1.0 };
                (distance < reach).then_some(((distance * if is_live { 0.8 } else { 1.0 }).to_bits(), !is_live, *kind, *id))
            });
            let mut scored: Vec<_> = scored.collect();
            scored.sort();
            let mut taken = [0; KINDS.len()];
            let allowed = scored.iter().filter(|(_, _, kind, _)| {
                taken[*kind] += 1;
                KINDS[*kind].1.is_none_or(|most| taken[*kind] <= most)
            });
            let expected: Vec<_> = allowed.take(budget as usize).map(|it| (it.0, it.1)).collect();

            scene.update(&listeners, None, &mut host);
            let live: Vec<_> = scene.live().collect();
            let found: Vec<_> = scored.iter().filter(|it| live.contains(&it.3)).collect();
            prop_assert_eq!(found.iter().map(|it| (it.0, it.1)).collect::<Vec<_>>(), expected);
            for (kind, (_, limit)) in KINDS.iter().enumerate() {
                prop_assert!(found.iter().filter(|it| it.2 == kind).count() <= limit.unwrap_or(budget) as usize);
            }
            prop_assert_eq!((live.len(), host.playing.len(), scene.len()), (found.len(), found.len(), all.len()));
            host.stopped.drain(..).for_each(|ticket| scene.ended(ticket, false));
        }
    }
}

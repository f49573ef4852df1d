//! The binders, on a real engine.

use std::collections::BTreeSet;

use foley::{
    AnimationEvent, AnimationReceiver, BusChange, Engine, Hierarchy, InstanceId, Metres, Name,
    Position, Refusal, RigId, Seconds, Seed,
    ai::{self, Agent, AgentEvent, Mood, Squad},
    footsteps::{self, Detector, DigRouter, Ground, GroundProbe, Hit, Motion},
    player::{self, Locomotion, Movement, Player, PlayerEvent, Posture},
    ui::{self, Ui, UiEvent},
};
use foley_tests::{
    allocator::calls_during,
    measure::{amplitude, peak},
    signal::frame,
    studio::{Studio, Take},
};
use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};

use crate::{assert_near, property_config};

const LOOPS: [Name<'static>; 4] =
    [player::ids::SLIDE, player::ids::WALL_RUN, player::ids::BREATH, player::ids::HEARTBEAT];
const LOCOMOTIONS: [Locomotion; 6] = [
    Locomotion::Idle,
    Locomotion::Walking,
    Locomotion::Sprinting,
    Locomotion::Airborne,
    Locomotion::Sliding,
    Locomotion::WallRunning,
];
const PLAYER_EVENTS: [PlayerEvent<'static>; 17] = {
    use PlayerEvent::*;
    [
        Footstep(None),
        Jump(None),
        Land(None, 5.0),
        Vault,
        Mantle,
        Hurt(0.1),
        Heal(0.9),
        Fire,
        DryFire,
        Reload,
        ReloadInsert,
        ReloadRack,
        ReloadDrop,
        Equip,
        Grunt,
        Exertion,
        Death,
    ]
};

/// Every id has an entry: the player's one-shots are a tick, the UI's a sine, and the rest last a second.
fn start() -> (Take, RigId) {
    let ids: BTreeSet<_> = [player::ids::ALL, ai::ids::ALL, ui::ids::ALL, footsteps::ids::ALL]
        .concat()
        .into_iter()
        .map(Name::text)
        .collect();
    let entry = |id: &str| {
        let is_loop = LOOPS.contains(&id.into());
        let sound = if id.starts_with("ui") {
            "sine"
        } else if is_loop || id.starts_with("ai") {
            "dc"
        } else {
            "tick"
        };
        json!({ "event": id, "loop": is_loop, "fadeTime": 0.05, "spatial": id.starts_with("ui"), "variants": [{ "sound": sound }] })
    };
    let mut take = Studio::plain().profile("all", ids.into_iter().map(entry).collect()).start();
    let rig = take.engine.rig("all").unwrap();
    (take, rig)
}

fn posts(engine: &mut Engine) -> Vec<Value> {
    let lines = engine
        .take_trace()
        .into_iter()
        .map(|line| serde_json::from_str::<Value>(&line.to_string()).unwrap());
    lines.filter(|line| line["event"].is_string() && line["instance"].is_number()).collect()
}

struct Floor(usize);

impl GroundProbe for Floor {
    fn cast_down(&mut self, from: Position, _: Metres, found: &mut dyn FnMut(Hit)) {
        self.0 += 1;
        found(Hit::new(from, Metres(0.0), 0));
    }

    fn surface(&self, _: &Hit) -> Option<&str> {
        Some("metal")
    }
}

#[test]
fn every_canonical_id_is_emitted_by_some_binder() {
    let (mut take, rig) = start();
    take.engine.set_tracing(true);
    let (mut player, mut squad) = (Player::default(), Squad::new(100, Seconds(0.0)));
    let rig = &mut take.engine.rig_mut(rig).unwrap();
    for movement in LOCOMOTIONS
        .map(Movement::new)
        .into_iter()
        .chain([Movement::default().posture(Posture::Crouched)])
    {
        player.tick(Seconds(5.0), movement, rig);
        player.handle(PlayerEvent::Footstep(None), rig).unwrap();
    }
    PLAYER_EVENTS.into_iter().for_each(|event| assert!(player.handle(event, rig).is_ok()));
    use AgentEvent::{Attack, Death, Exertion, Footstep, Grunt, Hurt};
    let reloads =
        [AnimationEvent::ReloadDrop, AnimationEvent::ReloadInsert, AnimationEvent::ReloadRack]
            .map(AgentEvent::from);
    for event in [
        Footstep(None),
        Attack,
        AgentEvent::Mood(Mood::Alert),
        AgentEvent::Mood(Mood::Searching),
        Hurt,
        Death,
        Grunt,
        Exertion,
    ]
    .into_iter()
    .chain(reloads)
    {
        Agent::new(Seed(0)).handle(event, &mut squad, rig).unwrap();
    }
    Agent::new(Seed(0)).tick(Seconds(30.0), &mut squad, rig);
    use UiEvent::{Back, Click, Close, Error, Focus, Hover, Notification, Open, Slider, Toggle};
    for event in [
        Click,
        Hover,
        Focus,
        Toggle(true),
        Toggle(false),
        Slider(0.0),
        Open,
        Close,
        Back,
        Error,
        Notification,
    ] {
        Ui::default().handle(event, rig).unwrap();
    }
    DigRouter::default().route([0, 0, 0], None, rig).unwrap();
    let (ground, mut feet) = (Ground::new([]), Detector::default());
    ground
        .route(
            &feet
                .tick(
                    Seconds(0.1),
                    Motion::new([0, 0, 0], Metres(1.0)),
                    &ground,
                    &mut Floor(0),
                    rig,
                )
                .unwrap(),
            rig,
        )
        .unwrap();

    let mut emitted: BTreeSet<_> = posts(&mut take.engine)
        .iter()
        .map(|line| line["event"].as_str().unwrap().to_owned())
        .collect();
    // Both of its narrower ids fall back to it.
    emitted.insert(ui::ids::TOGGLE.text().to_owned());
    let canonical = [player::ids::ALL, ai::ids::ALL, ui::ids::ALL, footsteps::ids::ALL].concat();
    assert_eq!(emitted, canonical.iter().map(|id| id.text().to_owned()).collect());
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn no_gameplay_leaves_a_loop_running_after_death_or_drop(steps in vec((0..24usize, 0..6usize, prop_oneof![0.0..3.0, Just(f64::NAN), Just(1e300)]), 0..60), ending in 0..3) {
        let (mut take, id) = start();
        let mut player = Player::default();
        for (event, locomotion, seconds) in steps {
            let rig = &mut take.engine.rig_mut(id).unwrap();
            player.tick(Seconds(seconds), Movement::new(LOCOMOTIONS[locomotion]), rig);
            match event {
                ..17 => drop(player.handle(PLAYER_EVENTS[event], rig)),
                17..20 => player.respawn(rig),
                _ => player.set_health(0.1, rig),
            }
            let is_alive = !player.state(foley::State::EMPTY).contains(foley::Tag::DEAD);
            let is_sliding = player.state(foley::State::EMPTY).contains(foley::Tag::SLIDING);
            prop_assert_eq!(rig.loops().any(|(id, _)| id == LOOPS[0].hash()), is_alive && is_sliding);
            prop_assert!(is_alive || rig.loops().count() == 0);
            take.left(0.003);
        }
        match ending {
            0 => {
                let rig = &mut take.engine.rig_mut(id).unwrap();
                let _ = player.handle(PlayerEvent::Death, rig);
                player.tick(Seconds(9.0), Movement::new(Locomotion::WallRunning), rig);
            }
            1 => drop(std::mem::take(&mut player)),
            _ => take.engine.remove_rig(id),
        }
        prop_assert_eq!(peak(&take.frames(10, |_, _| {})[frame(0.13)..]), 0.0);
        prop_assert_eq!(take.engine.stats().instances, 0);
    }
}

#[test]
fn breath_and_heartbeat_start_and_end_with_their_causes() {
    let (mut take, id) = start();
    let (mut player, rig) = (Player::default(), &mut take.engine.rig_mut(id).unwrap());
    for (seconds, locomotion, health, expected) in [
        (3.9, Locomotion::Sprinting, 1.0, [false, false]),
        (0.2, Locomotion::Sprinting, 0.3, [true, false]),
        (2.9, Locomotion::Walking, 0.2, [true, true]),
        (0.2, Locomotion::Idle, 0.3, [false, true]),
        (0.2, Locomotion::Idle, f32::NAN, [false, true]),
        (0.2, Locomotion::Idle, 0.4, [false, false]),
    ] {
        player.tick(Seconds(seconds), Movement::new(locomotion), rig);
        player.set_health(health, rig);
        assert_eq!(
            [LOOPS[2], LOOPS[3]].map(|wanted| rig.loops().any(|(id, _)| id == wanted.hash())),
            expected,
            "{seconds} {health}"
        );
    }
}

#[test]
fn a_landing_is_as_loud_as_it_is_fast_and_requests_carry_the_players_state() {
    let (mut take, id) = start();
    let mut player = Player::default();
    for (speed, volume) in [(0.0, 0.3), (6.0, 0.65), (50.0, 1.0), (f32::NAN, 1.0)] {
        player
            .handle(PlayerEvent::Land(None, speed), &mut take.engine.rig_mut(id).unwrap())
            .unwrap();
        assert_near(peak(&take.left(0.02)), 0.5 * volume, 1e-6);
    }
    take.engine.set_tracing(true);
    let rig = &mut take.engine.rig_mut(id).unwrap();
    rig.set_state(foley::Tag::STUNNED);
    player.tick(
        Seconds(0.1),
        Movement::new(Locomotion::Walking).posture(Posture::Crouched).aiming(true),
        rig,
    );
    [PlayerEvent::Reload, PlayerEvent::Footstep(Some("snow".into())), PlayerEvent::Fire]
        .into_iter()
        .for_each(|event| assert!(player.handle(event, rig).is_ok()));
    let posted = posts(&mut take.engine);
    assert_eq!(
        (&posted[1]["event"], &posted[1]["state"]),
        (
            &json!("player.footstep.crouch.snow"),
            &json!(["walking", "crouched", "aiming", "reloading", "stunned"])
        )
    );
    assert_eq!(posted[2]["state"], json!(["walking", "crouched", "aiming", "firing", "stunned"]));
}

#[test]
fn a_dry_click_with_no_entry_is_not_a_shot() {
    let mut take = Studio::plain()
        .profile("gun", json!([{ "event": "weapon.fire", "variants": [{ "sound": "tick" }] }]))
        .start();
    let rig = take.engine.rig("gun").unwrap();
    assert_eq!(
        Player::default().handle(PlayerEvent::DryFire, &mut take.engine.rig_mut(rig).unwrap()),
        Err(Refusal::NoEntry)
    );
}

#[test]
fn an_agent_barks_one_thing_at_a_time_and_the_more_urgent_interrupts() {
    let (mut take, id) = start();
    let (mut agent, mut squad) = (Agent::new(Seed(0)), Squad::new(9, Seconds(0.0)));
    let events = [
        AgentEvent::Grunt,
        AgentEvent::Mood(Mood::Alert),
        AgentEvent::Grunt,
        AgentEvent::Hurt,
        AgentEvent::Hurt,
        AgentEvent::Death,
        AgentEvent::Hurt,
    ];
    let barked = events.map(|event| {
        let outcome = agent.handle(event, &mut squad, &mut take.engine.rig_mut(id).unwrap());
        assert_near(take.left(0.1)[frame(0.09)], 0.5, 1e-6);
        outcome.is_ok()
    });
    assert_eq!(barked, [true, true, false, true, false, true, false]);
}

#[test]
fn twenty_guards_do_not_shout_together_and_mutter_at_random_intervals() {
    let (mut take, _) = start();
    let mut guards: Vec<_> =
        (0..20).map(|seed| (Agent::new(Seed(seed)), take.engine.rig("all").unwrap())).collect();
    let (mut squad, mut most) = (Squad::default(), 0);
    take.engine.set_tracing(true);
    take.frames(1500, |engine, number| {
        squad.tick(Seconds(1.0 / 60.0));
        for (index, (guard, rig)) in guards.iter_mut().enumerate() {
            let rig = &mut engine.rig_mut(*rig).unwrap();
            guard.tick(Seconds(1.0 / 60.0), &mut squad, rig);
            if number == 1300 + 3 * index {
                let _ = guard.handle(AgentEvent::Mood(Mood::Alert), &mut squad, rig);
            }
        }
        most = most.max(engine.stats().instances);
    });
    let posted = posts(&mut take.engine);
    let times = |id: &str| {
        posted
            .iter()
            .filter(|it| it["event"] == id)
            .map(|it| it["frame"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let gaps: BTreeSet<_> = times("ai.idle").windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps.len() > 8 && gaps.iter().all(|gap| *gap >= 19_000), "{gaps:?}");
    // A third is an interrupted bark, fading.
    assert!(times("ai.alert").len() == 2 && (2..=3).contains(&most));
}

#[test]
fn a_menu_is_never_placed_plays_in_a_paused_world_and_is_throttled() {
    let (mut take, id) = start();
    take.engine.rig_mut(id).unwrap().set_position([1000, 0, 0]).unwrap();
    take.engine.play("dc").unwrap();
    take.engine.change_bus("master", BusChange::Pause(true)).unwrap();
    let mut ui = Ui::default();
    for (value, hertz) in [(0.0, 311.127), (1.0, 622.254)] {
        ui.handle(UiEvent::Slider(value), &mut take.engine.rig_mut(id).unwrap()).unwrap();
        assert_near(amplitude(&take.left(1.5)[1000..frame(0.6)], hertz), 0.5, 0.005);
    }
    assert_eq!(
        ui.handle(UiEvent::Slider(1.0), &mut take.engine.rig_mut(id).unwrap()),
        Err(Refusal::Cooldown)
    );
    let mut hovers = 0;
    take.frames(60, |engine, _| {
        hovers += usize::from(ui.handle(UiEvent::Hover, &mut engine.rig_mut(id).unwrap()).is_ok())
    });
    assert_eq!(hovers, 15);
}

#[test]
fn walking_allocates_nothing_and_casts_a_ray_only_for_a_step() {
    let (mut take, id) = start();
    let (ground, mut feet, mut floor) =
        (Ground::new([("metal", &footsteps::player_surface())]), Detector::default(), Floor(0));
    let (mut player, mut steps) = (Player::default(), 0);
    let walk = || {
        for _ in 0..1000 {
            let rig = &mut take.engine.rig_mut(id).unwrap();
            player.tick(Seconds(0.016), Movement::new(Locomotion::Sprinting), rig);
            if let Some(step) = feet.tick(
                Seconds(0.016),
                Motion::new([0, 0, 0], Metres(0.0301)),
                &ground,
                &mut floor,
                rig,
            ) {
                steps += usize::from(ground.route(&step, &mut player.through(rig)).is_ok());
            }
        }
    };
    assert_eq!(calls_during(walk), 0);
    assert_eq!((steps, floor.0), (37, 38));
}

/// Entity `n`'s parent is `n / 2`, and 0 is its own. 2 is the player and 3 a guard.
struct Entities(Engine, RigId, Player, Agent);

impl Hierarchy for Entities {
    type Node = u32;

    fn parent(&self, node: u32) -> Option<u32> {
        Some(node / 2)
    }

    fn deliver(
        &mut self,
        node: u32,
        event: AnimationEvent<'_>,
    ) -> Option<Result<InstanceId, Refusal>> {
        let rig = &mut self.0.rig_mut(self.1).ok()?;
        match node {
            2 => Some(self.2.handle(event, rig)),
            3 => Some(self.3.handle(event, &mut Squad::default(), rig)),
            _ => None,
        }
    }
}

#[test]
fn animation_events_go_to_the_nearest_rig_and_an_unknown_one_is_reported_once() {
    let (mut take, id) = start();
    take.engine.set_tracing(true);
    let (mut entities, mut receiver) = (
        Entities(take.engine, id, Player::default(), Agent::new(Seed(0))),
        AnimationReceiver::default(),
    );
    let sent = [
        (9, "FOOTSTEP_LEFT", ""),
        (13, "footstep_right", ""),
        (2, "FIRE", ""),
        (7, "FIRE", ""),
        (4, "RELOAD_INSERT", ""),
        (6, "RELOAD_RACK", ""),
        (4, "RELOAD_DROP", ""),
        (4, "GRUNT", ""),
        (6, "EXERTION", ""),
        (4, "AUDIO_CUSTOM", "player.vault"),
    ];
    sent.into_iter().for_each(|(node, name, argument)| {
        assert!(receiver.receive(&mut entities, node, name, argument).is_ok())
    });
    for (node, name) in [(4, "FOOTSTEP_LFT"), (4, "FOOTSTEP_LFT"), (4, "AUDIO_CUSTOM"), (1, "FIRE")]
    {
        assert!(receiver.receive(&mut entities, node, name, "").is_err());
    }
    let ids: Vec<_> = posts(&mut entities.0)
        .iter()
        .map(|line| line["event"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(
        ids.join(" "),
        "player.footstep.walk ai.footstep weapon.fire ai.attack weapon.reload.insert weapon.reload.rack weapon.reload.drop player.grunt ai.exertion player.vault"
    );
    let told = receiver.take_problems();
    assert_eq!((receiver.undelivered(), told.len()), (4, 3));
    assert_eq!(
        told[0].message,
        r#"no animation event "FOOTSTEP_LFT"; did you mean "FOOTSTEP_LEFT"?"#
    );
}

#[test]
fn a_placeholder_yields_to_any_other_match_even_a_parents() {
    let vacant = |id| json!({ "event": id, "placeholder": true, "variants": [] });
    let mut studio = Studio::plain()
        .profile("base", json!([{ "event": "a", "variants": [{ "sound": "tick" }] }]));
    studio
        .0
        .profiles
        .insert_json(
            "hero",
            json!({ "parent": "base", "entries": [vacant("a"), vacant("a.b"), vacant("c")] })
                .to_string(),
        )
        .unwrap();
    let mut take = studio.start();
    let id = take.engine.rig("hero").unwrap();
    let rig = &mut take.engine.rig_mut(id).unwrap();
    assert_eq!(
        ["a", "a.b", "c"].map(|id| rig.post(id).err()),
        [None, None, Some(Refusal::MissingSound)]
    );
}

//! A player's state, and what each event does to it.

use foley_core::{
    Dimension, Fallback, InstanceId, Post, Refusal, Request, Seconds, State, Tag,
    internal::SecondsExt,
};

use crate::{
    Locomotion, Movement, PlayerEvent, Tuning,
    feet::Label,
    ids,
    loops::{Causes, Loops},
};

/// How long the tags `firing` and `hurt` outlast their events, in seconds.
const FIRING: f64 = 0.25;
const FLINCH: f64 = 0.5;
/// The share of being winded that one exertion adds.
const EFFORT: f64 = 0.15;

/// One player's binder. It allocates nothing after it is made. When it is dropped, its loops stop.
#[derive(Debug, Default)]
pub struct Player {
    pub(crate) tuning: Tuning,
    pub(crate) movement: Movement,
    pub(crate) surface: Label,
    pub(crate) fall_speed: Option<f32>,
    pub(crate) is_dead: bool,
    is_low: bool,
    is_winded: bool,
    /// From 0 for rested to 1 for winded.
    fatigue: f64,
    /// The seconds that each of these tags has left.
    firing: f64,
    flinching: f64,
    reloading: f64,
    loops: Loops,
}

impl Player {
    /// A binder that goes by `tuning`.
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, ..Self::default() }
    }

    /// The state of its requests: `base`, with the locomotion, posture and combat replaced.
    pub fn state(&self, base: State) -> State {
        let kept = [Dimension::Locomotion, Dimension::Posture, Dimension::Combat]
            .into_iter()
            .fold(base, State::without_dimension);
        let tags = [
            (self.movement.locomotion.tag(), true),
            (self.movement.posture.tag(), true),
            (Tag::AIMING, self.movement.is_aiming),
            (Tag::FIRING, self.firing > 0.0),
            (Tag::RELOADING, self.reloading > 0.0),
            (Tag::HURT, self.flinching > 0.0),
            (Tag::DEAD, self.is_dead),
        ];
        tags.into_iter().filter(|(_, is_set)| *is_set).fold(kept, |state, (tag, _)| state.with(tag))
    }

    /// Once a frame, before that frame's events. It starts and ends the loops.
    pub fn tick(&mut self, elapsed: Seconds, movement: Movement, rig: &mut impl Post) {
        let elapsed = elapsed.elapsed();
        self.movement = movement;
        if movement.locomotion == Locomotion::Airborne && movement.vertical_velocity < 0.0 {
            self.fall_speed = Some(-movement.vertical_velocity);
        }
        for left in [&mut self.firing, &mut self.flinching, &mut self.reloading] {
            *left -= elapsed.min(*left);
        }
        let is_straining =
            matches!(movement.locomotion, Locomotion::Sprinting | Locomotion::WallRunning);
        let span = if is_straining { self.tuning.winded_after } else { self.tuning.recovery };
        self.tire(if is_straining { elapsed } else { -elapsed } / span.elapsed().max(1e-3));
        self.follow_causes(rig);
    }

    /// Plays an event, which may be an [`AnimationEvent`](foley_core::AnimationEvent). While the player
    /// is dead, it is refused as `Disabled`.
    pub fn handle<'a>(
        &mut self,
        event: impl Into<PlayerEvent<'a>>,
        rig: &mut impl Post,
    ) -> Result<InstanceId, Refusal> {
        if self.is_dead {
            return Err(Refusal::Disabled);
        }
        let event = event.into();
        let request = self.react(event);
        let outcome = self.post(request, rig);
        match event {
            PlayerEvent::Hurt(health) | PlayerEvent::Heal(health) => self.set_health(health, rig),
            PlayerEvent::ReloadRack => self.reloading = 0.0,
            PlayerEvent::Death => self.is_dead = true,
            _ => {}
        }
        self.follow_causes(rig);
        outcome
    }

    /// Sets the health, from 0 to 1, with no sound of hurt or healing. Low health is still heard.
    pub fn set_health(&mut self, health: f32, rig: &mut impl Post) {
        if health <= self.tuning.low_health && !self.is_low {
            self.is_low = true;
            // A killing blow is for the death to sound.
            if health > 0.0 {
                let _ = self.post(Request::new(ids::LOW_HEALTH), rig);
            }
        }
        self.is_low &= health <= self.tuning.recovered_health || health.is_nan();
        self.follow_causes(rig);
    }

    /// Makes the player alive, healthy and rested.
    pub fn respawn(&mut self, rig: &mut impl Post) {
        *self = Self { loops: std::mem::take(&mut self.loops), ..Self::new(self.tuning) };
        self.follow_causes(rig);
    }

    /// Takes in what an event changes before it sounds, and gives its request.
    fn react<'a>(&mut self, event: PlayerEvent<'a>) -> Request<'a> {
        // A dry click must not fall back to a shot, nor a reload's part to the whole.
        let exact = |id| Request::new(id).fallback(Fallback::Exact);
        let on = |id, surface| {
            let mut request = Request::new(id);
            request.surface = surface;
            request
        };
        match event {
            PlayerEvent::Land(_, speed) => self.fall_speed = Some(speed.abs()),
            PlayerEvent::Jump(_) => self.movement.locomotion = Locomotion::Airborne,
            PlayerEvent::Hurt(_) => self.flinching = FLINCH,
            PlayerEvent::Fire => (self.firing, self.reloading) = (FIRING, 0.0),
            PlayerEvent::Reload => {
                (self.firing, self.reloading) = (0.0, self.tuning.reload_time.elapsed())
            }
            PlayerEvent::Equip => (self.firing, self.reloading) = (0.0, 0.0),
            PlayerEvent::Vault | PlayerEvent::Mantle | PlayerEvent::Exertion => self.tire(EFFORT),
            _ => {}
        }
        match event {
            PlayerEvent::Footstep(surface) => on(ids::FOOTSTEP, surface),
            PlayerEvent::Jump(surface) => on(ids::JUMP, surface),
            PlayerEvent::Land(surface, _) => on(ids::LAND, surface),
            PlayerEvent::Vault => ids::VAULT.into(),
            PlayerEvent::Mantle => ids::MANTLE.into(),
            PlayerEvent::Hurt(_) => ids::HURT.into(),
            PlayerEvent::Heal(_) => ids::HEAL.into(),
            PlayerEvent::Death => ids::DEATH.into(),
            PlayerEvent::Fire => ids::FIRE.into(),
            PlayerEvent::DryFire => exact(ids::DRY_CLICK),
            PlayerEvent::Reload => ids::RELOAD.into(),
            PlayerEvent::ReloadInsert => exact(ids::RELOAD_INSERT),
            PlayerEvent::ReloadRack => exact(ids::RELOAD_RACK),
            PlayerEvent::ReloadDrop => exact(ids::RELOAD_DROP),
            PlayerEvent::Equip => ids::EQUIP.into(),
            PlayerEvent::Grunt => ids::GRUNT.into(),
            PlayerEvent::Exertion => ids::EXERTION.into(),
            PlayerEvent::Custom(id) => id.into(),
        }
    }

    /// The breath starts when the player is spent, and goes on until it is fully rested.
    fn tire(&mut self, by: f64) {
        self.fatigue = (self.fatigue + by).clamp(0.0, 1.0);
        self.is_winded = self.fatigue == 1.0 || (self.is_winded && self.fatigue > 0.0);
    }

    fn follow_causes(&mut self, rig: &mut impl Post) {
        let causes = Causes {
            slide: self.movement.locomotion == Locomotion::Sliding,
            wall_run: self.movement.locomotion == Locomotion::WallRunning,
            breath: self.is_winded,
            heartbeat: self.is_low,
        };
        let mut like = Request::new(ids::SLIDE).state(self.state(rig.state()));
        like.surface = self.surface.name();
        self.loops.follow(if self.is_dead { Causes::default() } else { causes }, like, rig);
    }
}

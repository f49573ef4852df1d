//! What a game tells a player's binder.

use foley_core::{AnimationEvent, Gain, Name, Seconds, Tag};

/// How the player is getting about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locomotion {
    /// Still.
    #[default]
    Idle,
    /// On foot, slowly.
    Walking,
    /// On foot, at the usual pace.
    Running,
    /// On foot, flat out.
    Sprinting,
    /// Jumping or falling.
    Airborne,
    /// The slide's loop plays for as long as this lasts.
    Sliding,
    /// The wall run's loop plays for as long as this lasts. Its tag is `running`.
    WallRunning,
    /// On a ladder or a wall.
    Climbing,
    /// In water.
    Swimming,
}

impl Locomotion {
    pub(crate) fn tag(self) -> Tag {
        match self {
            Self::Idle => Tag::IDLE,
            Self::Walking => Tag::WALKING,
            Self::Running | Self::WallRunning => Tag::RUNNING,
            Self::Sprinting => Tag::SPRINTING,
            Self::Airborne => Tag::AIRBORNE,
            Self::Sliding => Tag::SLIDING,
            Self::Climbing => Tag::CLIMBING,
            Self::Swimming => Tag::SWIMMING,
        }
    }
}

/// How the player holds itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Posture {
    /// Upright.
    #[default]
    Standing,
    /// Bent low.
    Crouched,
    /// Lying down.
    Prone,
}

impl Posture {
    pub(crate) fn tag(self) -> Tag {
        match self {
            Self::Standing => Tag::STANDING,
            Self::Crouched => Tag::CROUCHED,
            Self::Prone => Tag::PRONE,
        }
    }
}

/// The character controller in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    pub(crate) locomotion: Locomotion,
    pub(crate) posture: Posture,
    pub(crate) is_aiming: bool,
    pub(crate) vertical_velocity: f32,
}

impl Movement {
    /// Standing, and not aiming.
    pub fn new(locomotion: Locomotion) -> Self {
        Self { locomotion, ..Self::default() }
    }

    /// Sets the posture.
    pub fn posture(self, posture: Posture) -> Self {
        Self { posture, ..self }
    }

    /// Whether the player is aiming.
    pub fn aiming(self, is_aiming: bool) -> Self {
        Self { is_aiming, ..self }
    }

    /// In metres a second, upwards. The end of a fall sets how loud its landing is.
    pub fn vertical_velocity(self, vertical_velocity: f32) -> Self {
        Self { vertical_velocity, ..self }
    }
}

/// Something that the player did, or that happened to it. Health is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlayerEvent<'a> {
    /// A step on this surface; with `None`, on the last one known.
    Footstep(Option<Name<'a>>),
    /// A jump from this surface, likewise.
    Jump(Option<Name<'a>>),
    /// A landing on this surface, likewise, at this many metres a second.
    Land(Option<Name<'a>>, f32),
    /// Over an obstacle.
    Vault,
    /// Up onto a ledge.
    Mantle,
    /// Damage, and the health that is left.
    Hurt(f32),
    /// Healing, and the health that it gives.
    Heal(f32),
    /// Ends every loop. Nothing more sounds until [`Player::respawn`](crate::Player::respawn).
    Death,
    /// A shot. It ends a reload.
    Fire,
    /// A pull of the trigger with nothing to fire.
    DryFire,
    /// The start of a reload, which lasts until it is racked, or a shot or another weapon ends it.
    Reload,
    /// The magazine goes in.
    ReloadInsert,
    /// The action is worked.
    ReloadRack,
    /// The old magazine falls.
    ReloadDrop,
    /// A weapon is drawn.
    Equip,
    /// A grunt.
    Grunt,
    /// An effort. It also tires the player.
    Exertion,
    /// Any other id, with the player's state.
    Custom(Name<'a>),
}

impl<'a> From<AnimationEvent<'a>> for PlayerEvent<'a> {
    fn from(event: AnimationEvent<'a>) -> Self {
        match event {
            AnimationEvent::FootstepLeft | AnimationEvent::FootstepRight => Self::Footstep(None),
            AnimationEvent::Fire => Self::Fire,
            AnimationEvent::ReloadInsert => Self::ReloadInsert,
            AnimationEvent::ReloadRack => Self::ReloadRack,
            AnimationEvent::ReloadDrop => Self::ReloadDrop,
            AnimationEvent::Exertion => Self::Exertion,
            AnimationEvent::Custom(id) => Self::Custom(id),
            _ => Self::Grunt,
        }
    }
}

/// The numbers that a player's binder goes by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// A landing at this many metres a second, or fewer, has `soft_landing_volume`.
    pub soft_landing_speed: f32,
    /// One at this many, or more, has full volume.
    pub hard_landing_speed: f32,
    /// The volume of the softest landing.
    pub soft_landing_volume: Gain,
    /// The heartbeat starts at this health.
    pub low_health: f32,
    /// It stops above this.
    pub recovered_health: f32,
    /// How long a sprint or a wall run takes to wind the player.
    pub winded_after: Seconds,
    /// How long it takes to get the breath back.
    pub recovery: Seconds,
    /// The longest that a reload lasts.
    pub reload_time: Seconds,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            soft_landing_speed: 2.0,
            hard_landing_speed: 10.0,
            soft_landing_volume: Gain(0.3),
            low_health: 0.25,
            recovered_health: 0.35,
            winded_after: Seconds(4.0),
            recovery: Seconds(3.0),
            reload_time: Seconds(4.0),
        }
    }
}

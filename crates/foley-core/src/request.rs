//! What a game asks of a rig, and what a rig asks of the backend.

use crate::{AnchorId, Frame, Gain, Name, Pitch, PlayableId, Position, Seconds, Seed, State, Unit};

/// Whether an id with no matching entry is tried again without its last dot-segment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fallback {
    /// `a.b.c` falls back to `a.b`, then to `a`.
    #[default]
    Broaden,
    /// Only the id itself is tried.
    Exact,
}

/// Something that happened, for a rig to make heard. Making one never allocates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The event id, such as `player.footstep.run`.
    pub event: Name<'a>,
    /// The state to match against, in place of the rig's own.
    pub state: Option<State>,
    /// What it happened on.
    pub surface: Option<Name<'a>>,
    /// Where it happened.
    pub position: Option<Position>,
    /// What the sound follows, if it has no `position`.
    pub parent: Option<AnchorId>,
    /// Scales the variant's volume.
    pub volume: Gain,
    /// Scales the variant's pitch.
    pub pitch: Pitch,
    /// Whether broader ids are tried.
    pub fallback: Fallback,
    /// Whether it is outside the world: never placed, and deaf to the pause of any bus.
    pub is_interface: bool,
}

impl<'a> Request<'a> {
    /// A request for `event` and nothing more.
    pub fn new(event: impl Into<Name<'a>>) -> Self {
        Self {
            event: event.into(),
            state: None,
            surface: None,
            position: None,
            parent: None,
            volume: Gain(1.0),
            pitch: Pitch(1.0),
            fallback: Fallback::Broaden,
            is_interface: false,
        }
    }

    /// Sets the state.
    pub fn state(self, state: impl Into<State>) -> Self {
        Self { state: Some(state.into()), ..self }
    }

    /// Sets the surface.
    pub fn surface(self, surface: impl Into<Name<'a>>) -> Self {
        Self { surface: Some(surface.into()), ..self }
    }

    /// Sets the world position.
    pub fn position(self, position: impl Into<Position>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    /// Sets the parent to follow.
    pub fn parent(self, parent: AnchorId) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Sets the volume scale.
    pub fn volume(self, volume: Gain) -> Self {
        Self { volume, ..self }
    }

    /// Sets the pitch scale.
    pub fn pitch(self, pitch: Pitch) -> Self {
        Self { pitch, ..self }
    }

    /// Sets whether broader ids are tried.
    pub fn fallback(self, fallback: Fallback) -> Self {
        Self { fallback, ..self }
    }

    /// Puts it outside the world: it is never placed, and it plays on while its bus is paused.
    pub fn interface(self) -> Self {
        Self { is_interface: true, ..self }
    }

    /// Whether all its numbers are in range.
    pub fn is_valid(&self) -> bool {
        self.volume.is_valid()
            && self.pitch.is_valid()
            && self.position.is_none_or(Position::is_valid)
    }
}

impl<'a> From<&'a str> for Request<'a> {
    fn from(event: &'a str) -> Self {
        Self::new(event)
    }
}

impl<'a> From<Name<'a>> for Request<'a> {
    fn from(event: Name<'a>) -> Self {
        Self::new(event)
    }
}

/// A starter's own note on an instance. The backend hands it back when the instance ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(pub u64);

/// A resolved request: what a [`Backend`](crate::Backend) is to start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// What plays.
    pub playable: PlayableId,
    /// The instance's own volume.
    pub volume: Gain,
    /// The instance's own pitch.
    pub pitch: Pitch,
    /// Where it is, if it does not move by itself.
    pub position: Option<Position>,
    /// What it follows, if it has no `position`.
    pub parent: Option<AnchorId>,
    /// How long it takes to reach its volume.
    pub fade_in: Seconds,
    /// The way that its cone faces.
    pub direction: Option<Position>,
    /// How occluded it is, from 0 to 1, if it can be.
    pub occlusion: Option<f32>,
    /// How wide its source looks, as an event's `spread` counts.
    pub width: crate::definition::Fraction,
    /// Makes it join in at the place, and with the choices, that it would have had if it had started on this frame.
    pub since: Option<Frame>,
    /// Whether it plays on while its bus is paused.
    pub ignore_pause: bool,
    /// Who fires it. Earlier instances of the same thing from the same firer are retriggered.
    pub firer: Option<u64>,
    /// Decides all its random choices. With none, the backend picks one.
    pub seed: Option<Seed>,
    /// Handed back at its end.
    pub ticket: Ticket,
}

impl Launch {
    /// Plays `playable` as it is.
    pub fn new(playable: PlayableId) -> Self {
        Self {
            playable,
            volume: Gain(1.0),
            pitch: Pitch(1.0),
            position: None,
            parent: None,
            fade_in: Seconds(0.0),
            direction: None,
            occlusion: None,
            width: Default::default(),
            since: None,
            ignore_pause: false,
            firer: None,
            seed: None,
            ticket: Ticket::default(),
        }
    }
}

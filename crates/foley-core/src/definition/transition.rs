//! What changes in time with music: transitions, stems and stingers.

use foley_json::{
    Json,
    internal::{Field, Form, Object, Shape},
};

use super::{Clip, Fade, ParameterValue, Segment};
use crate::Seconds;

/// The point in the music that a change waits for. In a rest, nothing waits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum MusicSync {
    /// At once.
    Now,
    /// The next beat.
    Beat,
    /// The next bar whose number is a multiple of this, counting from the start of the piece's segments.
    Bars(u32),
    /// The next cue of this name, or of any. A piece that has none is left at an exit.
    Cue(Option<String>),
    /// The segment's exit.
    #[default]
    Exit,
}

/// A [`MusicSync`] that is written as a word.
#[derive(Clone, Copy, Default, PartialEq, Form)]
enum SyncWord {
    /// At once.
    #[default]
    Now,
    /// The next beat.
    Beat,
    /// The next bar.
    Bar,
    /// The next cue.
    Cue,
    /// The segment's exit.
    Exit,
}

/// A [`MusicSync`] that is written as an object.
#[derive(Form)]
#[form(name = "point", check = Self::check)]
struct SyncKeys {
    /// Waits for a bar whose number is a multiple of this, counting from 0 at the start of the piece's `segments`.
    #[form(min = 1, max = 65536)]
    bars: Option<u32>,
    /// Waits for the cue of this name.
    cue: Option<String>,
}

impl SyncKeys {
    fn check(&self, object: &Object<'_>) {
        if object.has("bars") == object.has("cue") {
            object.error("", "give either \"bars\" or \"cue\"");
        }
    }
}

impl Form for MusicSync {
    fn read(field: &Field<'_>) -> Option<Self> {
        if let Json::Object(_) = field.json() {
            let SyncKeys { bars, cue } = field.read_valid()?;
            return Some(bars.map_or(Self::Cue(cue), Self::Bars));
        }
        Some(match SyncWord::read(field)? {
            SyncWord::Now => Self::Now,
            SyncWord::Beat => Self::Beat,
            SyncWord::Bar => Self::Bars(1),
            SyncWord::Cue => Self::Cue(None),
            SyncWord::Exit => Self::Exit,
        })
    }

    fn write(&self) -> Json {
        match self {
            Self::Now => SyncWord::Now.write(),
            Self::Beat => SyncWord::Beat.write(),
            Self::Bars(1) => SyncWord::Bar.write(),
            Self::Cue(None) => SyncWord::Cue.write(),
            Self::Exit => SyncWord::Exit.write(),
            Self::Bars(bars) => SyncKeys { bars: Some(*bars), cue: None }.write(),
            Self::Cue(cue) => SyncKeys { bars: None, cue: cue.clone() }.write(),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![SyncWord::shape(), SyncKeys::shape()])
    }
}

/// Where a transition starts the new piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum PieceStart {
    /// At the entry of its first segment, be that in its intro or not.
    #[default]
    Entry,
    /// Past its intro.
    Loop,
    /// On the bar and beat that the old piece had reached.
    Same,
    /// Where it was last left; else at its entry.
    Resume,
}

/// What a change does if it comes too late for the new piece's pickup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum LateChange {
    /// It takes the next point that leaves room for all of it.
    #[default]
    Wait,
    /// It keeps the point, and plays what is left of the pickup.
    Trim,
}

/// A rule for moving from one piece to another. One that names both wins over one that names either, and that over one
/// that names neither. Among equals the first wins.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Transition {
    /// The `when` of the piece that is heard; else any.
    pub from: Option<ParameterValue<'static>>,
    /// The `when` of the new piece; else any.
    pub to: Option<ParameterValue<'static>>,
    /// The point that it waits for.
    pub sync: MusicSync,
    /// The old piece's fade from that point. With none, it rings out from an exit, and is cut anywhere else.
    pub fade_out: Option<Fade>,
    /// The new piece's fade from its first sound.
    pub fade_in: Option<Fade>,
    /// A bridge, which enters on that point. The new piece then enters on its exit.
    pub via: Option<Segment>,
    /// Where the new piece starts.
    pub start: PieceStart,
    /// What a change does that comes too late for a pickup.
    pub late: LateChange,
}

/// When the clips that have this `stem` are heard. They play in time all along.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Stem {
    /// What clips name it by.
    #[form(required)]
    pub name: String,
    /// The parameter that it follows.
    #[form(required)]
    pub parameter: String,
    /// The label that it is heard for, or the number from which it is; else from the lowest.
    pub when: Option<ParameterValue<'static>>,
    /// The last label, or the highest number, that it is heard for.
    pub up_to: Option<ParameterValue<'static>>,
    /// The point at which it comes and goes.
    #[form(default = MusicSync::Bars(1))]
    pub sync: MusicSync,
    /// Its fade from that point. With none, it has come or gone by then.
    pub fade: Option<Fade>,
}

/// A phrase that plays on top of the music when the game asks for it.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Stinger {
    /// What the game asks for. Several can have one name, for different pieces.
    #[form(required)]
    pub name: String,
    /// The `when` of the piece that it is for; else any that has none of its own.
    pub during: Option<ParameterValue<'static>>,
    /// The point that its entry falls on.
    #[form(default = MusicSync::Beat)]
    pub sync: MusicSync,
    /// The time in the clip that falls on that point.
    pub entry: Seconds,
    /// It is dropped if one of its name has played within this time.
    pub gap: Seconds,
    /// What plays.
    #[form(required)]
    pub clip: Clip,
}

//! A place in music as a game saves it. It names pieces, so that it outlives edits to the score.

use foley_core::{
    Frame,
    internal::graph::{Graph, Score},
};
use foley_json::internal::Form;
use foley_voice::internal::{Cursor, Part, Place, Spot};

use super::{Posted, piece_name};

/// Where an instance's music was: from [`Engine::save_music`](crate::Engine::save_music), for
/// [`Play::restore`](crate::Play::restore). Store it as a [`Document`](crate::Document), or with serde.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1, serde)]
pub struct MusicPlace {
    /// Which of the event's music clips it is, from 0.
    music: u32,
    /// Where its piece is, or will be after the bridge.
    #[form(required)]
    at: SavedSpot,
    /// The bridge that is playing.
    bridge: Option<SavedBridge>,
    /// Where other pieces were left.
    #[form(most = foley_core::limits::MUSIC_PIECES)]
    left: Vec<SavedSpot>,
}

#[derive(Clone, Debug, PartialEq, Form)]
struct SavedSpot {
    /// The piece's `when`, as text; else no piece plays.
    piece: Option<String>,
    /// The part of that piece.
    part: SavedPart,
    /// The passes that are over.
    pass: u32,
    /// The segments of this part or pass that are over.
    #[form(max = 63)]
    step: u32,
    /// The plays of this segment that are over.
    #[form(max = 63)]
    repeat: u32,
    /// The bars of the part before this segment.
    bars: u32,
    /// The beats since the segment's entry; negative before that.
    #[form(min = -1e7, max = 1e7)]
    beats: f64,
    /// Decides the order of its segments.
    seed: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Form)]
enum SavedPart {
    /// Its intro.
    Intro,
    /// Its segments.
    #[default]
    Segments,
    /// Its ending.
    Ending,
    /// The silence after that.
    Over,
}

const PARTS: [SavedPart; 4] =
    [SavedPart::Intro, SavedPart::Segments, SavedPart::Ending, SavedPart::Over];

#[derive(Clone, Debug, PartialEq, Form)]
struct SavedBridge {
    /// The index of its rule.
    #[form(required)]
    transition: u32,
    /// The beats since its entry.
    #[form(min = -1e7, max = 1e7)]
    beats: f64,
}

impl SavedSpot {
    fn of(Spot { cursor, beats }: Spot, score: &Score) -> Self {
        let Cursor { seed, piece, part, pass, step, repeat, bars } = cursor;
        let piece = piece_name(score, piece.into()).map(|name| name.to_string());
        Self {
            piece,
            part: PARTS[part as usize],
            pass,
            step: step.into(),
            repeat: repeat.into(),
            bars,
            beats,
            seed,
        }
    }

    /// `None` if the piece has gone. If its segment has, it is the start of that part.
    fn in_score(&self, score: &Score) -> Option<Spot> {
        let is_named =
            |piece: &usize| piece_name(score, *piece).map(|name| &**name) == self.piece.as_deref();
        let part = Part::ALL[self.part as usize];
        let start = Cursor::at(score, (0..score.pieces.len()).find(is_named)?, part, self.seed);
        let cursor = Cursor {
            pass: self.pass,
            step: self.step as u8,
            repeat: self.repeat as u8,
            bars: self.bars,
            ..start
        };
        let is_there = start.part == part && cursor.segment(score).is_some();
        Some(if is_there {
            Spot { cursor, beats: self.beats }
        } else {
            Spot { cursor: start, beats: 0.0 }
        })
    }
}

impl MusicPlace {
    pub(crate) fn of(place: &Place, graph: &Graph) -> Self {
        let score = &graph.scores[place.score];
        let bridge = place.bridge.and_then(|(segment, beats)| {
            let transition = score.rules.iter().position(|rule| rule.via == Some(segment))? as u32;
            Some(SavedBridge { transition, beats })
        });
        let left = place.left.iter().map(|spot| SavedSpot::of(*spot, score)).collect();
        Self { music: place.score as u32, at: SavedSpot::of(place.spot, score), bridge, left }
    }

    /// `None` if `graph` no longer has its piece.
    pub(crate) fn in_graph(&self, graph: &Graph) -> Option<Place> {
        let score = graph.scores.get(self.music as usize)?;
        let bridge =
            |it: &SavedBridge| Some((score.rules.get(it.transition as usize)?.via?, it.beats));
        Some(Place {
            score: self.music as usize,
            spot: self.at.in_score(score)?,
            bridge: self.bridge.as_ref().and_then(bridge),
            left: self.left.iter().filter_map(|spot| spot.in_score(score)).collect(),
            anchor: None,
        })
    }

    /// The `when` of its piece, as in [`MusicStatus::piece`](super::MusicStatus::piece).
    pub fn piece(&self) -> Option<&str> {
        self.at.piece.as_deref()
    }
}

impl Posted<'_> {
    pub(crate) fn place(&self, frame: Frame) -> MusicPlace {
        MusicPlace::of(&self.outlook.place(self.timing, frame), self.graph)
    }
}

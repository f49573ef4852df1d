//! What the game can know of music that plays. None of this changes what is heard.

mod ahead;
mod events;
mod place;

use foley_core::{
    Frame, InstanceId,
    internal::graph::{Graph, Score},
};
use foley_voice::internal::{BoardExt, Outlook, Timing};

use crate::{Engine, state::Core};
pub(crate) use ahead::NoticesAhead;
pub use ahead::Upcoming;
pub(crate) use events::tell_of_music;
pub use place::MusicPlace;

/// An instance's music at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MusicStatus<'a> {
    /// The `when` of the piece that leads, or that a bridge leads to; empty if it has none. `None` while no piece
    /// covers the parameter's value.
    pub piece: Option<&'a str>,
    /// Whether a bridge leads.
    pub is_bridge: bool,
    /// Where the leading segment is; `None` in a rest.
    pub time: Option<MusicTime>,
}

/// A moment in a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MusicTime {
    /// The bar, from 0 at the segment's entry.
    pub bar: u32,
    /// The beats into that bar. It is negative in the pickup with which the music starts.
    pub beat: f64,
    /// The beats in that bar.
    pub beats_per_bar: u32,
    /// The tempo there, at pitch 1.
    pub bpm: f64,
}

/// The `when` of a piece, unless it is the silence for values that have none.
fn piece_name(score: &Score, piece: usize) -> Option<&std::sync::Arc<str>> {
    score.pieces.get(piece).filter(|piece| piece.case.is_some()).map(|piece| &piece.name)
}

/// An instance's leading music, as the audio thread last posted it.
pub(crate) struct Posted<'a> {
    pub graph: &'a Graph,
    pub timing: Timing<'a>,
    pub outlook: Outlook,
}

impl Posted<'_> {
    fn score(&self) -> &Score {
        &self.graph.scores[self.outlook.score]
    }
}

impl Core {
    pub(crate) fn music(&self, id: InstanceId) -> Option<Posted<'_>> {
        let graph = &self.instances.get(id).ok()?.graph;
        let outlook = self.board.outlook(id, graph)?;
        Some(Posted {
            graph,
            timing: Timing::new(graph.scores.get(outlook.score)?, self.rate),
            outlook,
        })
    }
}

impl Engine {
    /// The piece, bar, beat and tempo that are being [heard](Self::heard). `None` unless the instance is playing a
    /// music clip.
    pub fn music(&self, instance: InstanceId) -> Option<MusicStatus<'_>> {
        self.music_at(instance, self.heard())
    }

    /// The same at any frame from the segment before the leading one to a few after it, if nothing changes.
    pub fn music_at(&self, instance: InstanceId, frame: Frame) -> Option<MusicStatus<'_>> {
        let Posted { graph, timing, outlook } = self.core.music(instance)?;
        let leading = outlook.leading(timing, frame);
        Some(MusicStatus {
            piece: piece_name(&graph.scores[outlook.score], leading.piece).map(|name| &**name),
            is_bridge: leading.is_bridge,
            time: leading.at.map(|at| MusicTime {
                bar: at.bar,
                beat: at.beat,
                beats_per_bar: at.beats_per_bar,
                bpm: at.bpm,
            }),
        })
    }

    /// Where an instance's music is [now](Self::now), for [`Play::restore`](crate::Play::restore). `None` unless it
    /// is playing a music clip.
    pub fn save_music(&self, instance: InstanceId) -> Option<MusicPlace> {
        self.core.music(instance).map(|music| music.place(self.now()))
    }
}

//! Sound clips: cuts and loop regions, in frames.

use foley_core::{
    Seconds,
    definition::{SoundClip, Span},
    graph::{Leaf, Node, NodeKind},
    limits,
};

use super::builder::Builder;

/// Clips in one event, once each playlist and pool has become one for each of its sounds.
const MOST_SPREAD: usize = 16 * limits::CLIP_NODES;

impl Builder<'_, '_> {
    pub(super) fn leaf(&mut self, clip: &SoundClip, place: &str) -> NodeKind {
        let (place, id_place) = match self.leaf_places.next() {
            Some(place) if place.is_empty() => (String::new(), String::new()),
            Some(place) => (place.clone(), format!("{place}.id")),
            None => (place.to_owned(), format!("{place}.sound")),
        };
        let set = match self.compiler.sounds.set(&clip.id) {
            None => return self.one_sound(clip, &place, &id_place),
            Some(Ok(set)) if self.graph.nodes.len() + set.ids.len() <= MOST_SPREAD => set,
            Some(other) => {
                let too_many = || {
                    format!("with its playlists and pools, past the limit of {MOST_SPREAD} clips")
                };
                self.problems
                    .error(id_place, other.err().map_or_else(too_many, |it| it.to_string()));
                self.lacks_sound = true;
                return stand_in();
            }
        };
        let member = |id: &String| {
            let mut member = clip.clone();
            member.id.clone_from(id);
            let kind = self.one_sound(&member, &place, &id_place);
            self.push(Node::new(kind))
        };
        let children = set.ids.iter().map(member).collect();
        let kind = self.choice(children, vec![1.0; set.ids.len()], set.rule);
        self.graph.sets.push((clip.id.clone(), set));
        kind
    }

    fn one_sound(&mut self, clip: &SoundClip, place: &str, id_place: &str) -> NodeKind {
        let cut = clip.cut.unwrap_or_default();
        let sound = match self.compiler.sounds.load(
            &clip.id,
            clip.residency(),
            cut.start.unwrap_or_default(),
        ) {
            Ok(sound) => sound,
            Err(cause) => {
                self.problems.error(id_place, cause.to_string());
                self.lacks_sound = true;
                return stand_in();
            }
        };

        let frame = |time: Seconds| sound.rate().frames(time).min(sound.frames());
        let start = cut.start.map_or(0, frame);
        let mut end = cut.end.map_or(sound.frames(), frame).max(start);
        let mut loop_start = None;
        if clip.looping {
            let own = sound.loop_region().filter(|_| cut.start.is_none() && cut.end.is_none());
            let region = own.unwrap_or(start..end);
            end = clip.loop_end.map_or(region.end, frame).min(end);
            let from = clip.loop_start.map_or(region.start, frame);
            if from.max(start) >= end {
                let (id, length) = (&clip.id, sound.length().0);
                let cause = format!("a loop of zero length in {id:?}, which lasts {length:.3} s");
                self.problems.error(place, cause);
                return stand_in();
            }
            loop_start = Some(from);
        } else if start == end && clip.cut.is_some() {
            let cause = format!("this cut is empty; {:?} lasts {:.3} s", clip.id, sound.length().0);
            self.problems.warn(format!("{place}.cut"), cause);
        }

        let read_rate = f64::from(sound.rate().hertz()) * self.lowest_pitch;
        self.graph.slowest_read =
            Some(self.graph.slowest_read.map_or(read_rate, |rate| rate.min(read_rate)));
        let mut leaf = Leaf::new(sound, start..end);
        leaf.id.clone_from(&clip.id);
        leaf.loop_start = loop_start;
        leaf.markers = self.cues(&clip.markers);
        NodeKind::Sound(leaf)
    }
}

/// Has a length, so that a loop around a broken sound is not also blamed for being empty.
fn stand_in() -> NodeKind {
    NodeKind::Silence(Span::from(Seconds(1.0)))
}

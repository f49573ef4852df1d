//! Sound clips: cuts and loop regions, in frames.

use std::sync::Arc;

use foley_core::{
    Problem, SampleRate, Seconds, Sound, SoundError,
    definition::{Frames, Marker, Offset, SoundClip, Span},
    internal::{
        SoundClipExt, SoundExt,
        graph::{Control, Leaf, Node, NodeKind},
    },
    limits,
};

use super::{builder::Builder, edits};

/// Clips in one event, once each playlist and pool has become one for each of its sounds.
pub(super) const MOST_SPREAD: usize = 16 * limits::CLIP_NODES;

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
        let sound = match self.load(clip) {
            Ok(sound) => sound,
            Err(cause) => {
                self.problems.error(id_place, cause.to_string());
                self.lacks_sound = true;
                return stand_in();
            }
        };
        let Some(mut leaf) = self.regions(clip, sound, place) else { return stand_in() };
        leaf.place = place.into();
        let rate = leaf.sound.rate();
        self.note_read_rate(rate);
        self.graph.has_beds |= leaf.sound.channels() > 2;
        let time = |marker: &Marker| {
            marker.at_frame.map_or(marker.at, |frames| rate.seconds(leaf.sound.own_frame(frames)))
        };
        leaf.markers = self.cues(clip.markers.iter().map(|marker| (marker, time(marker))));
        for marker in leaf.sound.markers() {
            leaf.markers.push((self.graph.marker_names.len(), rate.seconds(marker.frame)));
            self.graph.marker_names.push(marker.name.clone());
        }
        let (gain, sound) = (leaf.sound.gain(), leaf.sound.clone());
        if let Err(cause) = self.edit(clip, &mut leaf, place) {
            self.problems.error(id_place, cause.to_string());
        }
        leaf.offset = offset_frames(clip.offset, &sound);
        if leaf.loop_start.is_none()
            && leaf.offset.max > 0
            && leaf.frames.start + leaf.offset.max >= leaf.frames.end
        {
            let length = rate.seconds(leaf.frames.end - leaf.frames.start).0;
            self.problems.warn(
                format!("{place}.offset"),
                format!("this reaches past the {length:.3} s that there are to play"),
            );
        }
        if gain.0 == 1.0 {
            return NodeKind::Sound(leaf);
        }
        // The clip's own gain may follow a curve, so that of its `loudness` is on a node of its own.
        let mut node = Node::new(NodeKind::Sound(leaf));
        node.gain = Control::Span(gain.0.into());
        NodeKind::Layers(vec![self.push(node)])
    }

    pub(super) fn note_read_rate(&mut self, rate: SampleRate) {
        let read_rate = f64::from(rate.hertz()) * self.lowest_pitch;
        self.graph.slowest_read =
            Some(self.graph.slowest_read.map_or(read_rate, |rate| rate.min(read_rate)));
    }

    /// A stream keeps in memory the place that the clip starts from.
    fn load(&mut self, clip: &SoundClip) -> Result<Arc<Sound>, Problem> {
        let (cut, sounds) = (clip.cut.unwrap_or_default(), &mut self.compiler.sounds);
        let sound = sounds.load(&clip.id, clip.residency(), cut.start.unwrap_or_default())?;
        let offset = offset_frames(clip.offset, &sound).min;
        if sound.stream().is_none() || clip.reverse || (offset == 0 && cut.start_frame.is_none()) {
            return Ok(sound);
        }
        let start = frame_in(&sound, cut.start, cut.start_frame).unwrap_or(0) + offset;
        sounds.load(&clip.id, clip.residency(), sound.rate().seconds(start))
    }

    /// Its cut and its loop region; `None` if that is empty.
    fn regions(&mut self, clip: &SoundClip, sound: Arc<Sound>, place: &str) -> Option<Leaf> {
        let cut = clip.cut.unwrap_or_default();
        let (cut_start, cut_end) = (
            frame_in(&sound, cut.start, cut.start_frame),
            frame_in(&sound, cut.end, cut.end_frame),
        );
        let start = cut_start.unwrap_or(0);
        let end = cut_end.unwrap_or(sound.frames()).max(start);
        let (id, length) = (&clip.id, sound.length().0);
        let mut leaf = Leaf::new(sound, start..end);
        leaf.id.clone_from(id);
        if clip.looping {
            let own = leaf.sound.loop_region().filter(|_| cut_start.is_none() && cut_end.is_none());
            let region = own.unwrap_or(start..end);
            let from = frame_in(&leaf.sound, clip.loop_start, clip.loop_start_frame)
                .unwrap_or(region.start);
            leaf.frames.end = frame_in(&leaf.sound, clip.loop_end, clip.loop_end_frame)
                .unwrap_or(region.end)
                .min(end);
            leaf.loop_start = Some(from);
            if from.max(start) >= leaf.frames.end {
                self.problems.error(
                    place,
                    format!("a loop of zero length in {id:?}, which lasts {length:.3} s"),
                );
                return None;
            }
        } else if start == end && clip.cut.is_some() {
            self.problems.warn(
                format!("{place}.cut"),
                format!("this cut is empty; {id:?} lasts {length:.3} s"),
            );
        }
        Some(leaf)
    }

    /// Reverses it, and cross-fades its loop, if its clip says so.
    fn edit(&mut self, clip: &SoundClip, leaf: &mut Leaf, place: &str) -> Result<(), SoundError> {
        let rate = leaf.sound.rate();
        if clip.reverse {
            let (start, end) =
                (leaf.frames.start.min(leaf.loop_start.unwrap_or(u64::MAX)), leaf.tail_end);
            let reversed = self.reversed.of(&leaf.sound, start..end)?;
            leaf.original = Some(std::mem::replace(&mut leaf.sound, reversed));
            leaf.tail_end = end - start;
            let first_pass = 0..end - leaf.loop_start.unwrap_or(start);
            leaf.loop_start = leaf.loop_start.map(|_| end - leaf.frames.end);
            leaf.frames = first_pass;
            leaf.markers.retain(|(_, at)| rate.frames(*at) < end);
            leaf.markers
                .iter_mut()
                .for_each(|(_, at)| *at = rate.seconds(end - 1 - rate.frames(*at)));
        }
        let fade = frame_in(
            leaf.original.as_ref().unwrap_or(&leaf.sound),
            Some(clip.loop_fade),
            clip.loop_fade_frames,
        )
        .unwrap_or(0);
        if let Some(from) = leaf.loop_start.filter(|_| fade > 0) {
            let most = (leaf.frames.end - from.max(leaf.frames.start)) / 2;
            if fade > most {
                let cause = format!(
                    "at most half of the loop region, which is {:.3} s",
                    rate.seconds(most).0
                );
                self.problems.error(format!("{place}.loopFade"), cause);
                return Ok(());
            }
            leaf.seam = Some(edits::seam(&leaf.sound, from..leaf.frames.end, fade)?);
            leaf.frames.end -= fade;
        }
        Ok(())
    }
}

/// Has a length, so that a loop around a broken sound is not also blamed for being empty.
pub(super) fn stand_in() -> NodeKind {
    NodeKind::Silence(Span::from(Seconds(1.0)))
}

/// The frame for a place that is given as a time or in frames, held to the sound's length.
fn frame_in(sound: &Sound, time: Option<Seconds>, frames: Option<Frames>) -> Option<u64> {
    let frame =
        frames.map(|it| sound.own_frame(it)).or(time.map(|time| sound.rate().frames(time)))?;
    Some(frame.min(sound.frames()))
}

fn offset_frames(offset: Offset, sound: &Sound) -> Span<u64> {
    match offset {
        Offset::Time(span) => {
            Span { min: sound.rate().frames(span.min), max: sound.rate().frames(span.max) }
        }
        Offset::Frames(span) => {
            Span { min: sound.own_frame(span.min), max: sound.own_frame(span.max) }
        }
        _ => Span::default(),
    }
}

//! The walk over an event, and what every kind of clip has in common.

use foley_core::{
    Attenuation, Hertz, Metres, NameHash, Problems, Refusal, Seconds,
    definition::{Amount, Clip, ClipKind, Event, Marker, Scatter, Span},
    graph::ClipGraph,
    internal::{
        EventExt,
        graph::{Control, Mark, Node, NodeIndex, NodeKind, Tap},
    },
};

use super::{Compiled, Compiler, amounts::lowest};

pub(super) struct Builder<'a, 'b> {
    pub compiler: &'a mut Compiler<'b>,
    pub graph: ClipGraph,
    pub problems: Problems,
    pub lacks_sound: bool,
    /// For clips that were not written as clips: where each sound was named, in order.
    pub leaf_places: std::vec::IntoIter<String>,
    /// The lowest pitch that the clips above this one can multiply to.
    pub lowest_pitch: f64,
    /// The rest of what the clips above this one mean for it.
    pub within: Within,
    /// The events whose clips are being compiled, the outermost first, each with its name if that is known.
    pub includes: Vec<(*const Event, &'b str)>,
    /// The farthest that a scattered play can be from its instance.
    pub farthest: Option<f32>,
    pub reversed: super::edits::Reversed,
    /// Inside a music clip: the names of its stems.
    pub stems: Option<Vec<String>>,
    /// The least and the greatest seconds of the nodes, as far as they have been needed.
    pub lengths: Vec<[f64; 2]>,
    /// Whether the event's own file has a music clip, whose beat its switches can follow.
    pub has_music: bool,
}

/// Where a clip stands among those above it.
#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    pub depth: usize,
    pub is_repeated: bool,
    pub is_followed: bool,
    /// The farthest that their scatters add up to.
    pub scattered: f32,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(compiler: &'a mut Compiler<'b>, leaf_places: Vec<String>) -> Self {
        Self {
            compiler,
            graph: ClipGraph::default(),
            problems: Problems::default(),
            lacks_sound: false,
            leaf_places: leaf_places.into_iter(),
            lowest_pitch: 1.0,
            within: Within::default(),
            includes: Vec::new(),
            farthest: None,
            reversed: Default::default(),
            stems: None,
            lengths: Vec::new(),
            has_music: false,
        }
    }

    pub fn build(mut self, event: &Event) -> Compiled {
        self.graph.tempo = event.tempo;
        self.has_music = event.clip.walk().any(|(clip, _)| matches!(clip.kind, ClipKind::Music(_)));
        self.includes.push((event, ""));
        self.clip(&event.clip, "clip");
        if !self.graph.scores.is_empty() {
            // The segments have taken what they need of it, and the beat is now theirs.
            self.graph.tempo = None;
        }
        self.route(event);
        self.rules(event);
        self.graph.markers = self.cues(event.markers.iter().map(|marker| (marker, marker.at)));
        let mut attenuation = Attenuation::default();
        (attenuation.min, attenuation.max) = (event.distance_min, event.distance_max);
        attenuation.rolloff = event.rolloff.clone();
        self.graph.scatter = self.farthest.map(|farthest| (Metres(farthest), attenuation.clone()));
        self.graph.attenuation = event.is_3d.then_some(attenuation);
        self.graph.cone = event.cone;
        if event.spread != Amount::default() {
            self.graph.spread = Some(self.control(&event.spread, "spread", |spread| spread.0));
        }
        self.graph.subwoofer = event.subwoofer.0;
        (self.graph.doppler, self.graph.air_absorption) = (event.doppler.0, event.air_absorption.0);
        self.graph.limit = event.max_instances.map(|most| (most, event.steal_mode));
        // Containers' memories go by it too, so it has to change when a playlist does.
        let with_set = |hash: NameHash, (_, set): &(_, foley_core::SoundSet)| {
            NameHash::of(&format!("{} {set:?}", hash.bits()))
        };
        let with_event = |hash: NameHash, (_, content): &(_, NameHash)| {
            NameHash::of(&format!("{} {}", hash.bits(), content.bits()))
        };
        let content = self.graph.included.iter().fold(event.content_hash(), with_event);
        self.graph.bucket = self.graph.sets.iter().fold(content, with_set);
        self.graph.threshold = Some(event.virtual_threshold.into());
        self.graph.priority = event.priority;
        self.graph.caption = event.caption.as_deref().map(Into::into);
        self.graph.nodes.shrink_to_fit();

        let graph = match (self.problems.has_errors(), self.lacks_sound) {
            (false, _) => Ok(self.graph),
            (true, true) => Err(Refusal::MissingSound),
            (true, false) => Err(Refusal::BadDefinition),
        };
        Compiled { graph, problems: self.problems }
    }

    fn route(&mut self, event: &Event) {
        if let Some(bus) = &event.bus {
            self.graph.bus = Some(NameHash::of(bus));
            self.problems.extend(self.compiler.unknown_bus(bus));
        }
        for (index, send) in event.sends.iter().enumerate() {
            if let Some(cause) = self.compiler.no_bus(&send.to) {
                self.problems.error(format!("sends[{index}].to"), cause);
            }
            let gain = self.control(&send.gain, &format!("sends[{index}].gain"), |gain| gain.0);
            let mut tap = Tap::new(NameHash::of(&send.to), gain);
            tap.pre_fader = send.pre_fader;
            self.graph.sends.push(tap);
        }
    }

    pub fn clip(&mut self, clip: &Clip, place: &str) -> NodeIndex {
        let outer_pitch = self.lowest_pitch;
        let outer = self.within;
        self.within.depth += 1;
        self.lowest_pitch *=
            lowest(&clip.pitch, 1.0) * libm::exp2(lowest(&clip.semitones, 0.0) / 12.0);
        if let Some(Scatter { radius, height, .. }) = clip.scatter {
            self.within.scattered += libm::hypotf(radius.max.0, height.min.abs().max(height.max));
            self.farthest = Some(self.farthest.unwrap_or(0.0).max(self.within.scattered));
        }
        let length = match &clip.kind {
            ClipKind::VaryingSilence(length) => {
                Some(self.seconds(length, &format!("{place}.silence")))
            }
            ClipKind::Repeat(repeat) => repeat
                .varying_wait
                .as_ref()
                .map(|wait| self.seconds(wait, &format!("{place}.wait"))),
            _ => None,
        };
        let bounds = length
            .as_ref()
            .map(Control::bounds)
            .map(|it| Span { min: Seconds(it.min.into()), max: Seconds(it.max.into()) });
        let kind = match &clip.kind {
            ClipKind::Sound(sound) => self.leaf(sound, place),
            ClipKind::Layers(children) => NodeKind::Layers(self.clips(children, place, "layers")),
            ClipKind::Random(random) => self.random(random, place),
            ClipKind::Sequence(sequence) => self.sequence(sequence, place),
            ClipKind::Switch(switch) => self.switch(switch, place),
            ClipKind::Blend(blend) => self.blend(blend, place),
            ClipKind::Repeat(repeat) => self.repeat(repeat, bounds.unwrap_or(repeat.wait), place),
            ClipKind::Event(name) => self.include(name, &format!("{place}.event")),
            ClipKind::Music(music) => self.music(music, place),
            ClipKind::Live(live) => self.live(live),
            ClipKind::Tone(tone) => self.tone(tone),
            ClipKind::Noise(noise) => self.noise(noise),
            ClipKind::Silence(length) => NodeKind::Silence(*length),
            _ => NodeKind::Silence(bounds.unwrap_or_default()),
        };
        self.lowest_pitch = outer_pitch;
        self.within = outer;

        let mut node = Node::new(kind);
        if let NodeKind::Sound(leaf) = &mut node.kind
            && leaf.generated.is_some()
        {
            leaf.place = place.into();
        }
        node.gain = self.control(&clip.gain, &format!("{place}.gain"), |gain| gain.0);
        node.pitch = self.control(&clip.pitch, &format!("{place}.pitch"), |pitch| pitch.0);
        let mut cut_off = |amount: &Option<Amount<Hertz>>, key: &str| {
            let octaves = |Hertz(hertz)| libm::log2f(hertz);
            amount.as_ref().map(|amount| self.control(amount, &format!("{place}.{key}"), octaves))
        };
        node.low_pass = cut_off(&clip.low_pass, "lowPass");
        node.high_pass = cut_off(&clip.high_pass, "highPass");
        node.delay = clip.delay;
        node.fade_in = clip.fade_in.filter(|fade| fade.time.0 > 0.0);
        node.fade_out = clip.fade_out;
        node.fade_on_retrigger = clip.fade_on_retrigger;
        self.add_extras(&mut node, clip, length, place);
        let index = self.push(node);
        clip.stem.as_ref().map_or(index, |name| self.in_stem(name, index, place))
    }

    pub fn clips(&mut self, clips: &[Clip], place: &str, key: &str) -> Vec<NodeIndex> {
        let each = |(index, clip)| self.clip(clip, &format!("{place}.{key}[{index}]"));
        clips.iter().enumerate().map(each).collect()
    }

    pub fn push(&mut self, mut node: Node) -> NodeIndex {
        if let NodeKind::Sound(leaf) = &mut node.kind {
            leaf.node = self.graph.nodes.len() as u32;
        }
        let loops = match &node.kind {
            NodeKind::Sound(leaf) => leaf.loop_start.is_some(),
            NodeKind::Series(series) => series.count.is_none(),
            NodeKind::Music(score) => self.graph.scores[*score].is_endless(),
            _ => false,
        };
        let children = super::containers::children(&node.kind);
        node.endless = loops || children.iter().any(|child| self.graph.nodes[*child].endless);
        self.graph.nodes.push(node);
        self.graph.nodes.len() - 1
    }

    pub fn cues<'m>(&mut self, markers: impl Iterator<Item = (&'m Marker, Seconds)>) -> Vec<Mark> {
        let names = &mut self.graph.marker_names;
        let cue = |(marker, at): (&Marker, _)| {
            names.push(marker.name.as_str().into());
            (names.len() - 1, at)
        };
        markers.map(cue).collect()
    }
}

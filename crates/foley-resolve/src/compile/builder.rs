//! The walk over an event, and what every kind of clip has in common.

use foley_core::{
    Attenuation, Hertz, NameHash, Problems, Refusal, Unit,
    definition::{Amount, Clip, ClipKind, DISTANCE, Event, Marker, Span},
    graph::{ClipGraph, Control, Input, Mark, Node, NodeIndex, NodeKind, Polyline, Tap},
    limits,
};

use super::{Compiled, Compiler};

pub(super) struct Builder<'a, 'b> {
    pub compiler: &'a mut Compiler<'b>,
    pub graph: ClipGraph,
    pub problems: Problems,
    pub lacks_sound: bool,
    /// For clips that were not written as clips: where each sound was named, in order.
    pub leaf_places: std::vec::IntoIter<String>,
    /// The lowest pitch that the clips above this one can multiply to.
    pub lowest_pitch: f64,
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
        }
    }

    pub fn build(mut self, event: &Event) -> Compiled {
        self.graph.tempo = event.tempo;
        self.clip(&event.clip, "clip");
        self.route(event);
        self.graph.markers = self.cues(&event.markers);
        let mut attenuation = Attenuation::default();
        (attenuation.min, attenuation.max) = (event.distance_min, event.distance_max);
        attenuation.rolloff = event.rolloff.clone();
        self.graph.attenuation = event.is_3d.then_some(attenuation);
        self.graph.cone = event.cone;
        (self.graph.doppler, self.graph.air_absorption) = (event.doppler.0, event.air_absorption.0);
        self.graph.limit = event.max_instances.map(|most| (most, event.steal_mode));
        // Containers' memories go by it too, so it has to change when a playlist does.
        let with_set = |hash: NameHash, (_, set): &(_, foley_core::SoundSet)| {
            NameHash::of(&format!("{} {set:?}", hash.bits()))
        };
        self.graph.bucket = self.graph.sets.iter().fold(event.content_hash(), with_set);
        self.graph.threshold = Some(event.virtual_threshold.into());
        self.graph.priority = event.priority;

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
        self.lowest_pitch *= match &clip.pitch {
            Amount::Span(span) => span.min.number(),
            Amount::Curve(curve) => {
                curve.points.iter().map(|point| point.1.number()).fold(1.0, f64::min)
            }
            _ => 1.0,
        };
        let kind = match &clip.kind {
            ClipKind::Sound(sound) => self.leaf(sound, place),
            ClipKind::Layers(children) => NodeKind::Layers(self.clips(children, place, "layers")),
            ClipKind::Random(random) => self.random(random, place),
            ClipKind::Sequence(sequence) => self.sequence(sequence, place),
            ClipKind::Switch(switch) => self.switch(switch, place),
            ClipKind::Blend(blend) => self.blend(blend, place),
            ClipKind::Repeat(repeat) => self.repeat(repeat, place),
            ClipKind::Silence(length) => NodeKind::Silence(*length),
            _ => NodeKind::Silence(Span::default()),
        };
        self.lowest_pitch = outer_pitch;

        let mut node = Node::new(kind);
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
        self.push(node)
    }

    pub fn clips(&mut self, clips: &[Clip], place: &str, key: &str) -> Vec<NodeIndex> {
        let each = |(index, clip)| self.clip(clip, &format!("{place}.{key}[{index}]"));
        clips.iter().enumerate().map(each).collect()
    }

    pub fn push(&mut self, mut node: Node) -> NodeIndex {
        let loops = match &node.kind {
            NodeKind::Sound(leaf) => leaf.loop_start.is_some(),
            NodeKind::Series(series) => series.count.is_none(),
            _ => false,
        };
        let children = super::containers::children(&node.kind);
        node.endless = loops || children.iter().any(|child| self.graph.nodes[*child].endless);
        self.graph.nodes.push(node);
        self.graph.nodes.len() - 1
    }

    fn control<T: Copy>(
        &mut self,
        amount: &Amount<T>,
        place: &str,
        number: impl Fn(T) -> f32,
    ) -> Control {
        match amount {
            Amount::Span(span) => {
                Control::Span(Span { min: number(span.min), max: number(span.max) })
            }
            Amount::Curve(curve) => {
                let input = self.input(&curve.parameter, &format!("{place}.parameter"));
                Control::Curve(
                    input,
                    Polyline::new(curve.points.iter().map(|(x, y)| (*x, number(*y)))),
                )
            }
            _ => Control::Span(1.0.into()),
        }
    }

    pub fn input(&mut self, name: &str, place: &str) -> Input {
        let Some((id, parameter)) = self.compiler.settings.parameter(name) else {
            if name != DISTANCE {
                self.problems.error(place, self.compiler.settings.no_parameter(name));
            }
            return Input::Distance;
        };
        let read = &mut self.graph.parameters;
        let index = read.iter().position(|(known, _)| *known == id).unwrap_or(read.len());
        if index == read.len() {
            read.push((id, parameter.smoothing));
        }
        if index == limits::EVENT_PARAMETERS {
            let limit = limits::EVENT_PARAMETERS;
            self.problems
                .error(place, format!("past the limit of {limit} parameters in one event"));
        }
        Input::Parameter(index)
    }

    pub fn cues(&mut self, markers: &[Marker]) -> Vec<Mark> {
        let names = &mut self.graph.marker_names;
        let cue = |marker: &Marker| {
            names.push(marker.name.as_str().into());
            (names.len() - 1, marker.at)
        };
        markers.iter().map(cue).collect()
    }
}

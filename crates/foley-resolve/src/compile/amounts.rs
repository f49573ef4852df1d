//! Amounts, the inputs that they read, and a clip's rarer keys.

use foley_core::{
    NameHash, Seconds, Unit,
    definition::{Amount, Clip, Fraction, ModulatorKind, Span},
    internal::{
        SettingsExt, Wave,
        graph::{Control, Extras, Factor, Input, Node, Polyline, Scale, Smoothing},
    },
    limits,
};

use super::builder::Builder;

/// The least that an amount can be. One that moves counts as reaching `usual` too.
pub(super) fn lowest<T: Unit>(amount: &Amount<T>, usual: f64) -> f64 {
    match amount {
        Amount::Span(span) => span.min.number(),
        Amount::Curve(curve) => {
            curve.points.iter().map(|point| point.1.number()).fold(usual, f64::min)
        }
        Amount::Modulator(modulator) => {
            modulator.range.0.number().min(modulator.range.1.number()).min(usual)
        }
        _ => usual,
    }
}

/// The index of `item` in `list`, to which it is added if need be.
pub(super) fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Builder<'_, '_> {
    pub(super) fn control<T: Copy>(
        &mut self,
        amount: &Amount<T>,
        place: &str,
        mut number: impl FnMut(T) -> f32,
    ) -> Control {
        match amount {
            Amount::Span(span) => {
                Control::Span(Span { min: number(span.min), max: number(span.max) })
            }
            Amount::Curve(curve) => {
                let last = curve.points.last().map_or(0.0, |point| point.0);
                let input = self.input(&curve.parameter, last, &format!("{place}.parameter"));
                Control::Curve(input, Polyline::of_curve(curve, number))
            }
            Amount::Modulator(modulator) => {
                self.graph.reads.is_varied = true;
                let ends = [number(modulator.range.0), number(modulator.range.1)];
                match &modulator.kind {
                    ModulatorKind::Level(level) => Control::Curve(
                        self.level(&level.bus, &format!("{place}.level")),
                        Polyline::of_level(level, ends),
                    ),
                    kind => Control::Wave(Box::new(Wave { kind: kind.clone(), ends })),
                }
            }
            _ => Control::Span(1.0.into()),
        }
    }

    pub(super) fn seconds(&mut self, amount: &Amount<Seconds>, place: &str) -> Control {
        self.control(amount, place, |time| time.0 as f32)
    }

    /// `last` is the value past which whatever reads it no longer changes.
    pub(super) fn input(&mut self, name: &str, last: f32, place: &str) -> Input {
        let Some((id, parameter)) = self.compiler.settings.parameter(name) else {
            return self.built_in(name, last, place);
        };
        let known = self.graph.parameters.len();
        let index = index_in(&mut self.graph.parameters, (id, Smoothing::of(parameter)));
        if index == limits::EVENT_PARAMETERS && index == known {
            self.problems
                .error(place, format!("past the limit of {index} parameters in one event"));
        }
        Input::Parameter(index)
    }

    fn built_in(&mut self, name: &str, last: f32, place: &str) -> Input {
        let Some(input) = Input::built_in(name) else {
            self.problems.error(place, self.compiler.settings.no_parameter(name));
            return Input::Distance;
        };
        let reads = &mut self.graph.reads;
        match input {
            Input::Age => reads.age_until = Some(reads.age_until.unwrap_or(0.0).max(last)),
            Input::Speed => reads.speed = true,
            Input::Angle | Input::Height => reads.bearing = true,
            Input::Distance | Input::Parameter(_) | Input::Level(_) => return input,
        }
        reads.is_varied = true;
        input
    }

    fn level(&mut self, bus: &str, place: &str) -> Input {
        if let Some(cause) = self.compiler.no_bus(bus) {
            self.problems.warn(place, format!("counts as silent, as there is {cause}"));
        }
        let index = index_in(&mut self.graph.levels, NameHash::of(bus));
        if index == limits::EVENT_LEVELS {
            self.problems
                .error(place, format!("past the limit of {index} buses' levels in one event"));
        }
        Input::Level(index)
    }

    /// `length` is that of a rest or a wait that varies.
    pub(super) fn add_extras(
        &mut self,
        node: &mut Node,
        clip: &Clip,
        length: Option<Control>,
        place: &str,
    ) {
        let mut extras = Extras { length, scatter: clip.scatter, ..Extras::default() };
        for (control, factors) in
            [(&mut node.gain, &mut extras.gains), (&mut node.pitch, &mut extras.pitches)]
        {
            if let Control::Wave(_) = control {
                factors.push(Factor::new(
                    std::mem::replace(control, Control::Span(1.0.into())),
                    Scale::Linear,
                ));
            }
        }
        if clip.gain_db != Amount::default() {
            let control = self.control(&clip.gain_db, &format!("{place}.gainDb"), |it| it.0);
            extras.gains.push(Factor::new(control, Scale::Decibels));
        }
        if clip.semitones != Amount::default() {
            let control = self.control(&clip.semitones, &format!("{place}.semitones"), |it| it.0);
            extras.pitches.push(Factor::new(control, Scale::Semitones));
        }
        if clip.pan != Amount::default() {
            extras.pan = Some(self.control(&clip.pan, &format!("{place}.pan"), |it| it.0));
        }
        if clip.chance != Fraction(1.0).into() {
            extras.chance = Some(self.control(&clip.chance, &format!("{place}.chance"), |it| it.0));
        }

        let factors = extras.gains.iter().chain(&extras.pitches).map(|factor| &factor.control);
        let optional =
            [&node.low_pass, &node.high_pass, &extras.pan, &extras.chance, &extras.length];
        let waves = factors
            .chain(optional.into_iter().flatten())
            .filter_map(|it| if let Control::Wave(wave) = it { Some(wave) } else { None });
        let release = waves.map(|wave| wave.release()).reduce(f64::max);
        extras.release = Seconds(release.unwrap_or(0.0));

        let is_moved = extras.pan.is_some() || extras.scatter.is_some();
        self.graph.reads.is_varied |= is_moved;
        let has_factors = !extras.gains.is_empty() || !extras.pitches.is_empty();
        if is_moved
            || has_factors
            || release.is_some()
            || extras.chance.is_some()
            || extras.length.is_some()
        {
            node.extras = Some(Box::new(extras));
        }
    }
}

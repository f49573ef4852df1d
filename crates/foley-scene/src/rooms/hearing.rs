//! How a sound, or a whole room, is heard along the ways that a search has found.
//!
//! All the ways are blended into one path, by how loud each is. So nothing jumps when another becomes the strongest.
//! Whatever depends on a portal fades as the listener or the sound comes into it, so that passing through is smooth.

use arrayvec::ArrayVec;
use foley_core::{Attenuation, Metres, SoundPath, definition::Fraction, limits::PATH_PORTALS};

use super::{
    ROOM_RANGE,
    layout::{Layout, Opening, RoomKey},
    search::Search,
};
use crate::geometry::{Vector, apparent_width};

/// Within this many metres of a portal, it counts for less and less.
const NEAR: f64 = 1.0;
/// A wall that leaves this gain, −30 dB, is as dull as any.
const DULLEST_WALL: f32 = 0.0316;

/// The portals of one way, from the far end to the listener, each with the point at which it is passed.
type Crossings<'a> = ArrayVec<(&'a Opening, Vector), PATH_PORTALS>;

fn crossings<'a>(layout: &'a Layout, search: &Search, arrival: usize) -> Crossings<'a> {
    let each = search.back_from(Some(arrival));
    each.filter_map(|it| Some((layout.portals[it.portal].opening.as_ref()?, it.point))).collect()
}

/// One way, or a weighted sum of several.
#[derive(Clone, Copy, Default)]
struct Way {
    direction: Vector,
    length: f64,
    width: f64,
    dullness: f64,
}

#[derive(Default)]
struct Blend {
    power: f64,
    sum: Way,
    weight: f64,
}

impl Blend {
    /// `favour` multiplies how much it counts, but not how loud it is.
    fn add(&mut self, way: Way, level: f64, favour: f64) {
        let weight = level * level * level * level * favour;
        self.power += level * level;
        self.weight += weight;
        self.sum.direction = self.sum.direction + way.direction * weight;
        self.sum.length += way.length * weight;
        self.sum.width += way.width * weight;
        self.sum.dullness += way.dullness * weight;
    }

    /// Its gain is beside `full`, and its bend and its detour are beside `straight`.
    fn path(&self, full: f64, straight: Way) -> SoundPath {
        let mut path = SoundPath::DIRECT;
        path.gain = Fraction((self.power.sqrt() / full.max(1e-30)).min(1.0) as f32);
        if self.weight > 0.0 {
            let share = |sum: f64| Fraction((sum / self.weight).clamp(0.0, 1.0) as f32);
            path.bend = (self.sum.direction * (1.0 / self.weight) - straight.direction)
                .0
                .map(|part| part as f32);
            path.detour =
                Metres((self.sum.length / self.weight - straight.length).clamp(0.0, 1e9) as f32);
            (path.width, path.dullness) = (share(self.sum.width), share(self.sum.dullness));
        }
        path
    }
}

/// Gives `way`, which is how the far end looks with nothing between, the direction and the width of its portals.
/// Returns how much it is to be favoured: a listener in an open doorway hears the next room as if from inside.
fn look_through(
    way: &mut Way,
    crossings: &Crossings<'_>,
    search: &Search,
    source: Option<Vector>,
) -> f64 {
    let mut clear = 0.0;
    for (opening, point) in crossings {
        let distance = (*point - search.ears).length();
        let apart = source.map_or(1.0, |source| ((source - *point).length() / NEAR).min(1.0));
        clear = (distance / NEAR).min(1.0);
        way.direction = way.direction.towards((*point - search.eye).within_unit(1e-9), clear);
        way.width += (apparent_width(opening.half_size, distance) * apart - way.width) * clear;
    }
    1.0 / (clear + 1e-3)
}

/// Moves each point to where the straight way between its neighbours meets its portal, or as near as it can.
fn pull_tight(crossings: &mut Crossings<'_>, source: Vector, ears: Vector) {
    let crossing = |opening: &Opening, ends: [Vector; 2]| {
        let [a, b] = ends.map(|end| (end - opening.frame.middle).dot(opening.frame.axes[2]).abs());
        opening.frame.nearest(ends[0].towards(ends[1], a / (a + b).max(1e-12)))
    };
    // Aiming at the source finds a way that is straight, if there is one.
    let mut nearer = ears;
    for (opening, point) in crossings.iter_mut().rev() {
        nearer = crossing(opening, [nearer, source]);
        *point = nearer;
    }
    for index in 1..crossings.len() {
        let nearer = crossings.get(index + 1).map_or(ears, |it| it.1);
        crossings[index].1 = crossing(crossings[index].0, [nearer, crossings[index - 1].1]);
    }
}

/// The length of a way, and how much of its top it keeps around its corners.
fn measure(crossings: &Crossings<'_>, source: Vector, ears: Vector) -> (f64, f64) {
    let (mut length, mut brightness, mut from, mut before) =
        (0.0, 1.0, source, (Vector::default(), 0.0));
    for to in crossings.iter().map(|it| it.1).chain([ears]) {
        let (leg, metres) = (to - from, (to - from).length());
        // The sine of half the angle, so that even a slight corner is heard.
        let turn =
            (0.5 - 0.5 * leg.dot(before.0) / (metres * before.1).max(1e-12)).clamp(0.0, 1.0).sqrt();
        brightness *= 1.0 - turn * (metres.min(before.1) / NEAR).min(1.0);
        length += metres;
        (from, before) = (to, (leg, metres));
    }
    (length, brightness)
}

/// What comes through walls of this `gain`, and looks so wide.
pub(super) fn through_walls(gain: f32, width: f32) -> SoundPath {
    let mut path = SoundPath::DIRECT;
    path.gain = Fraction(gain);
    path.width = Fraction(width);
    path.dullness = Fraction(
        if gain <= DULLEST_WALL { 1.0 } else { libm::logf(gain) / libm::logf(DULLEST_WALL) }.abs(),
    );
    path
}

/// The path of a sound, and its strongest arrival if that is stronger than what comes through the walls.
pub(super) fn of_sound(
    layout: &Layout,
    search: &Search,
    (source, room): (Vector, RoomKey),
    law: &Attenuation,
) -> (SoundPath, Option<usize>) {
    if room == search.room {
        return (SoundPath::DIRECT, None);
    }
    let level = |length: f64| f64::from(law.gain(Metres(length as f32)).0);
    let straight = Way {
        direction: (source - search.eye).within_unit(NEAR),
        length: (source - search.ears).length(),
        ..Way::default()
    };
    let (walls, full) =
        (through_walls(layout.wall_between(room, search.room), 0.0), level(straight.length));
    if full == 0.0 {
        return (walls, None);
    }
    let (mut blend, mut strongest) = (Blend::default(), (full * f64::from(walls.gain.0), None));
    blend.add(Way { dullness: walls.dullness.0.into(), ..straight }, strongest.0, 1.0);
    for (index, arrival) in search.arrivals_in(room).filter(|(_, arrival)| arrival.open > 0.0) {
        let (mut crossings, open) = (crossings(layout, search, index), f64::from(arrival.open));
        pull_tight(&mut crossings, source, search.ears);
        let (length, brightness) = measure(&crossings, source, search.ears);
        let mut way = Way { length, dullness: 1.0 - brightness * (0.5 + 0.5 * open), ..straight };
        let (favour, level) =
            (look_through(&mut way, &crossings, search, Some(source)), open * level(length));
        blend.add(way, level, favour);
        if level > strongest.0 {
            strongest = (level, Some(index));
        }
    }
    (blend.path(full, straight), strongest.1)
}

/// The path of what fills a room: its tone, and its reverb.
pub(super) fn of_room(layout: &Layout, search: &Search, room: RoomKey) -> SoundPath {
    if room == search.room {
        return through_walls(1.0, 1.0);
    }
    let mut blend = Blend::default();
    for (index, arrival) in search.arrivals_in(room) {
        let mut way =
            Way { width: 1.0, dullness: 1.0 - f64::from(arrival.open).sqrt(), ..Way::default() };
        let favour = look_through(&mut way, &crossings(layout, search, index), search, None);
        // It fades to nothing before the search stops finding it.
        let left =
            (5.0 * (1.0 - (arrival.point - search.ears).length() / ROOM_RANGE)).clamp(0.0, 1.0);
        blend.add(way, f64::from(arrival.carried) * left, favour);
    }
    blend.path(1.0, Way::default())
}

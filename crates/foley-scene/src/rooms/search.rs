//! The best way from one listener through each portal around it, by Dijkstra's method.

use std::{cmp::Reverse, collections::BinaryHeap};

use foley_core::limits;
use slotmap::SecondaryMap;

use super::layout::{Layout, PortalKey, RoomKey};
use crate::geometry::Vector;

/// The search stops at so many, and has then found the strongest.
const MOST_ARRIVALS: usize = 512;
/// A room is left again from only its best arrivals. One with a hundred windows would otherwise cost their square.
const ONWARD_ARRIVALS: u32 = 3;

/// One way through one portal.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub portal: PortalKey,
    into: RoomKey,
    /// The arrival before it on this way.
    before: Option<u32>,
    /// An earlier arrival in the same room.
    other: Option<u32>,
    /// The point of the portal that is nearest to the one before.
    pub point: Vector,
    length: f64,
    /// How open all its portals are, multiplied.
    pub open: f32,
    /// The same, but a shut portal lets through what its wall does.
    passed: f32,
    /// How much of a sound that fills the room comes this way. Each portal passes more the larger it looks.
    pub carried: f32,
}

#[derive(Default)]
pub(super) struct Search {
    /// Where the listener is, where it takes directions from, and its room.
    pub ears: Vector,
    pub eye: Vector,
    pub room: RoomKey,
    /// Every arrival that has been offered. Only those that were taken can be reached from `latest`.
    arrivals: Vec<Arrival>,
    /// For each room that was reached, its latest arrival and how many it has.
    latest: SecondaryMap<RoomKey, (u32, u32)>,
    reached: Vec<RoomKey>,
    /// The bits of each one's cost, and its index.
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Search {
    pub fn clear(&mut self, room: RoomKey) {
        self.reached.drain(..).for_each(|room| _ = self.latest.remove(room));
        self.arrivals.clear();
        self.waiting.clear();
        self.room = room;
    }

    pub fn run(&mut self, layout: &Layout, ears: Vector, eye: Vector, range: f64) {
        self.clear(layout.room_at(ears));
        (self.ears, self.eye) = (ears, eye);
        self.leave(layout, None, range);
        let mut taken = 0;
        while let Some(Reverse((_, index))) = self.waiting.pop().filter(|_| taken < MOST_ARRIVALS) {
            let Arrival { portal, into, .. } = self.arrivals[index as usize];
            if self.has_arrived(portal, into) {
                continue;
            }
            let earlier = self.latest.get(into).copied();
            let count = earlier.map_or(1, |(_, count)| count + 1);
            self.arrivals[index as usize].other = earlier.map(|(other, _)| other);
            self.latest.insert(into, (index, count));
            self.reached.extend(earlier.is_none().then_some(into));
            taken += 1;
            if count <= ONWARD_ARRIVALS
                && self.back_from(Some(index as usize)).count() < limits::PATH_PORTALS
            {
                self.leave(layout, Some(index), range);
            }
        }
    }

    fn has_arrived(&self, portal: PortalKey, room: RoomKey) -> bool {
        self.arrivals_in(room).any(|(_, arrival)| arrival.portal == portal)
    }

    /// Offers each way on from an arrival, or from the listener.
    fn leave(&mut self, layout: &Layout, before: Option<u32>, range: f64) {
        let start = Arrival {
            portal: PortalKey::default(),
            into: self.room,
            before: None,
            other: None,
            point: self.ears,
            length: 0.0,
            open: 1.0,
            passed: 1.0,
            carried: 1.0,
        };
        let from = before.map_or(start, |index| self.arrivals[index as usize]);
        layout.each_portal_near(from.into, self.ears, range, |key| {
            let portal = &layout.portals[key];
            let into = portal.rooms[usize::from(portal.rooms[0] == from.into)];
            let is_back = into == self.room
                || self.back_from(before.map(|it| it as usize)).any(|it| it.into == into);
            let Some(opening) =
                portal.opening.as_ref().filter(|_| !is_back && !self.has_arrived(key, into))
            else {
                return;
            };
            let point = opening.frame.nearest(from.point);
            let (step, size) = ((point - from.point).length(), 2.0 * opening.half_size);
            // These points are not those of the shortest way, so a little more is allowed.
            if from.length + step > range + size {
                return;
            }
            let passes = portal.open.max(layout.wall_between(from.into, into));
            let arrival = Arrival {
                portal: key,
                into,
                before,
                other: None,
                point,
                length: from.length + step,
                open: from.open * portal.open,
                passed: from.passed * passes,
                carried: from.carried * passes * (size / (size + step)) as f32,
            };
            let cost = (arrival.length as f32 + 1.0) / arrival.passed;
            self.waiting.push(Reverse((cost.to_bits(), self.arrivals.len() as u32)));
            self.arrivals.push(arrival);
        });
    }

    /// The listener's room, and each that was reached.
    pub fn rooms(&self) -> impl Iterator<Item = RoomKey> {
        [self.room].into_iter().chain(self.reached.iter().copied())
    }

    /// The ways into `room`, each with its index.
    #[inline]
    pub fn arrivals_in(&self, room: RoomKey) -> impl Iterator<Item = (usize, &Arrival)> {
        let at = |index: u32| (index as usize, &self.arrivals[index as usize]);
        std::iter::successors(self.latest.get(room).map(|(index, _)| at(*index)), move |(_, it)| {
            it.other.map(at)
        })
    }

    /// An arrival, and those before it, back to the listener.
    #[inline]
    pub fn back_from(&self, index: Option<usize>) -> impl Iterator<Item = &Arrival> {
        std::iter::successors(index.map(|index| &self.arrivals[index]), |it| {
            Some(&self.arrivals[it.before? as usize])
        })
    }
}

//! Instances that share a key, each group in the order in which they joined.
//!
//! Joining, leaving and counting cost the same however large a group is, and never allocate.

use std::collections::HashMap;

#[derive(Clone, Copy)]
struct Link {
    key: u64,
    before: Option<u32>,
    after: Option<u32>,
}

struct Group {
    first: u32,
    last: u32,
    len: usize,
    visited_at: Option<u64>,
}

pub(super) struct Groups {
    groups: HashMap<u64, Group>,
    /// By slot.
    links: Vec<Option<Link>>,
}

impl Groups {
    pub fn new(slots: usize) -> Self {
        // A map that is at most half full clears its removed entries in place, with no allocation.
        Self { groups: HashMap::with_capacity(2 * slots + 2), links: Vec::with_capacity(slots) }
    }

    pub fn len(&self, key: u64) -> usize {
        self.groups.get(&key).map_or(0, |group| group.len)
    }

    /// The slots of a group, the oldest first.
    pub fn members(&self, key: u64) -> impl Iterator<Item = usize> {
        let first = self.groups.get(&key).map(|group| group.first);
        std::iter::successors(first, |slot| self.links[*slot as usize]?.after)
            .map(|slot| slot as usize)
    }

    /// Whether a group has yet to be visited in the quantum at `now`. From then on it has been.
    pub fn visit(&mut self, key: u64, now: u64) -> bool {
        self.groups.get_mut(&key).is_some_and(|group| group.visited_at.replace(now) != Some(now))
    }

    pub fn join(&mut self, key: u64, slot: usize) {
        if slot >= self.links.len() {
            self.links.resize(slot + 1, None);
        }
        let own = slot as u32;
        let group = self.groups.entry(key).or_insert(Group {
            first: own,
            last: own,
            len: 0,
            visited_at: None,
        });
        let before = (group.len > 0).then_some(group.last);
        (group.last, group.len) = (own, group.len + 1);
        self.links[slot] = Some(Link { key, before, after: None });
        self.link(before).into_iter().for_each(|link| link.after = Some(own));
    }

    /// Joins ahead of the first member that `is_later`. Unlike the rest, it goes through the whole group.
    pub fn join_before(&mut self, key: u64, slot: usize, is_later: impl Fn(usize) -> bool) {
        let mut next = self.members(key).find(|member| is_later(*member));
        self.join(key, slot);
        while let Some(member) = next.filter(|member| *member != slot) {
            next = self.links[member].and_then(|link| link.after).map(|after| after as usize);
            self.leave(member);
            self.join(key, member);
        }
    }

    /// Does nothing for a slot that is in no group.
    pub fn leave(&mut self, slot: usize) {
        let Some(Link { key, before, after }) = self.links.get_mut(slot).and_then(Option::take)
        else {
            return;
        };
        self.link(before).into_iter().for_each(|link| link.after = after);
        self.link(after).into_iter().for_each(|link| link.before = before);
        let Some(group) = self.groups.get_mut(&key) else { return };
        group.len -= 1;
        match (before, after) {
            (None, None) => _ = self.groups.remove(&key),
            (None, Some(after)) => group.first = after,
            (Some(before), None) => group.last = before,
            (Some(_), Some(_)) => {}
        }
    }

    fn link(&mut self, slot: Option<u32>) -> Option<&mut Link> {
        self.links[slot? as usize].as_mut()
    }
}

//! Bounding-volume trees over points that each have a reach.
//!
//! They grow as B-trees do, by splitting full nodes, so they stay balanced whatever the order of
//! insertion and even if every point is the same. Several trees share one pool of nodes.

mod bounds;
mod search;
mod split;

use foley_core::{Position, definition::Space, internal::SpaceExt};

use crate::slab::{NONE, grow};
use bounds::{Bounds, Scales};
pub(crate) use search::{Ears, Seeker};

const FANOUT: usize = 16;
/// A leaf with fewer points is dissolved, so that removals leave no crowd of near-empty nodes.
const FEWEST: usize = 4;

#[derive(Clone, Copy)]
struct Point {
    position: Position,
    reach: f32,
    leaf: u32,
}

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    /// The greatest of any point under it.
    reach: f32,
    /// For a free node, the next free one.
    parent: u32,
    is_leaf: bool,
    len: u8,
    /// Points in a leaf, and otherwise nodes.
    slots: [u32; FANOUT],
}

impl Node {
    fn children(&self) -> &[u32] {
        &self.slots[..self.len.into()]
    }
}

/// A tree's root, or [`NONE`] while it is empty.
#[derive(Clone, Copy)]
pub(crate) struct Tree(u32);

impl Tree {
    pub const EMPTY: Self = Self(NONE);
}

pub(crate) struct Index {
    scales: Scales,
    /// By the slot of their emitter, be they in a tree or not.
    points: Vec<Point>,
    nodes: Vec<Node>,
    first_free: u32,
}

impl Index {
    pub fn new(space: &Space) -> Self {
        Self { scales: space.scales(), points: Vec::new(), nodes: Vec::new(), first_free: NONE }
    }

    pub fn position(&self, point: u32) -> Position {
        self.points[point as usize].position
    }

    /// Places a point that is in no tree.
    pub fn place(&mut self, point: u32, position: Position) {
        let fresh = Point { position, reach: 0.0, leaf: NONE };
        if let Some(known) = self.points.get_mut(point as usize) {
            *known = fresh;
        } else {
            grow(&mut self.points, point as usize + 1);
            // More than the nodes come to, so that moving and reusing points allocates nothing.
            grow(&mut self.nodes, self.points.capacity() / 6);
            self.points.resize(point as usize + 1, fresh);
        }
    }

    /// Moves a point, which is in `tree` if it is in any.
    pub fn shift(&mut self, tree: &mut Tree, point: u32, position: Position) {
        let Point { leaf, reach, .. } = self.points[point as usize];
        let leaf = self.nodes.get(leaf as usize);
        let strays = leaf.is_some_and(|leaf| leaf.bounds.square_to(position, &[1.0; 3]) > 0.0);
        self.points[point as usize].position = position;
        if strays {
            self.remove(tree, point);
            self.insert(tree, point, reach);
        }
    }

    pub fn insert(&mut self, tree: &mut Tree, point: u32, reach: f32) {
        self.points[point as usize].reach = reach;
        if tree.0 == NONE {
            tree.0 = self.make(true);
        }
        let (own, mut at) = (Bounds::at(self.position(point)), tree.0);
        loop {
            let node = &mut self.nodes[at as usize];
            (node.bounds, node.reach) = (node.bounds.union(&own), node.reach.max(reach));
            if node.is_leaf {
                return self.attach(tree, at, point);
            }
            at = self.least_stretched(at, Position(own.low));
        }
    }

    /// Does nothing if the point is in no tree.
    pub fn remove(&mut self, tree: &mut Tree, point: u32) {
        let leaf = std::mem::replace(&mut self.points[point as usize].leaf, NONE);
        if leaf == NONE {
            return;
        }
        self.detach(leaf, point);
        let orphans = self.nodes[leaf as usize];
        if orphans.children().len() >= if leaf == tree.0 { 1 } else { FEWEST } {
            return self.refit_upwards(leaf);
        }
        self.uproot(tree, leaf);
        for orphan in orphans.children() {
            self.insert(tree, *orphan, self.points[*orphan as usize].reach);
        }
    }

    fn least_stretched(&self, parent: u32, added: Position) -> u32 {
        let mut best = (f64::INFINITY, NONE);
        for child in self.nodes[parent as usize].children() {
            let stretch = self.nodes[*child as usize].bounds.stretch(added, &self.scales);
            best = if stretch < best.0 { (stretch, *child) } else { best };
        }
        best.1
    }

    fn make(&mut self, is_leaf: bool) -> u32 {
        let fresh = Node {
            bounds: Bounds::EMPTY,
            reach: 0.0,
            parent: NONE,
            is_leaf,
            len: 0,
            slots: [NONE; FANOUT],
        };
        if let Some(free) = self.nodes.get_mut(self.first_free as usize) {
            return std::mem::replace(&mut self.first_free, std::mem::replace(free, fresh).parent);
        }
        let wanted = self.nodes.len() + 1;
        grow(&mut self.nodes, wanted);
        self.nodes.push(fresh);
        wanted as u32 - 1
    }

    /// Gives a node back to the pool, and returns its parent.
    fn free(&mut self, node: u32) -> u32 {
        let next = std::mem::replace(&mut self.first_free, node);
        std::mem::replace(&mut self.nodes[node as usize].parent, next)
    }

    fn push(&mut self, parent: u32, child: u32) {
        let node = &mut self.nodes[parent as usize];
        node.slots[usize::from(node.len)] = child;
        node.len += 1;
        match node.is_leaf {
            true => self.points[child as usize].leaf = parent,
            false => self.nodes[child as usize].parent = parent,
        }
    }

    fn detach(&mut self, parent: u32, child: u32) {
        let node = &mut self.nodes[parent as usize];
        if let Some(place) = node.children().iter().position(|it| *it == child) {
            node.len -= 1;
            node.slots.swap(place, node.len.into());
        }
    }

    /// Adds a child that the bounds of `at` already hold. A full node is split in two.
    fn attach(&mut self, tree: &mut Tree, at: u32, child: u32) {
        let node = self.nodes[at as usize];
        if node.children().len() < FANOUT {
            return self.push(at, child);
        }
        let mut children = std::array::from_fn(|place| {
            let child = node.slots.get(place).copied().unwrap_or(child);
            (self.extent(node.is_leaf, child).0, child)
        });
        let kept = split::arrange(&mut children, &self.scales);
        let sibling = self.make(node.is_leaf);
        self.nodes[at as usize].len = 0;
        for (place, (_, child)) in children.into_iter().enumerate() {
            self.push(if place < kept { at } else { sibling }, child);
        }
        self.refit(at);
        self.refit(sibling);
        if at != tree.0 {
            return self.attach(tree, node.parent, sibling);
        }
        tree.0 = self.make(false);
        self.push(tree.0, at);
        self.push(tree.0, sibling);
        self.refit(tree.0);
    }

    /// Takes a node out of its tree, with any ancestors that this leaves empty.
    fn uproot(&mut self, tree: &mut Tree, node: u32) {
        let parent = self.free(node);
        if parent == NONE {
            return *tree = Tree::EMPTY;
        }
        self.detach(parent, node);
        if self.nodes[parent as usize].len == 0 {
            return self.uproot(tree, parent);
        }
        self.refit_upwards(parent);
        while let Node { is_leaf: false, len: 1, slots: [only, ..], .. } =
            self.nodes[tree.0 as usize]
        {
            self.free(std::mem::replace(&mut tree.0, only));
            self.nodes[only as usize].parent = NONE;
        }
    }

    #[inline]
    fn extent(&self, is_point: bool, child: u32) -> (Bounds, f32) {
        match is_point {
            true => (Bounds::at(self.position(child)), self.points[child as usize].reach),
            false => (self.nodes[child as usize].bounds, self.nodes[child as usize].reach),
        }
    }

    /// Fits a node to its children, and returns whether that changed it.
    fn refit(&mut self, at: u32) -> bool {
        let node = &self.nodes[at as usize];
        let extents = node.children().iter().map(|child| self.extent(node.is_leaf, *child));
        let fitted = extents
            .fold((Bounds::EMPTY, 0.0f32), |all, one| (all.0.union(&one.0), all.1.max(one.1)));
        let node = &mut self.nodes[at as usize];
        let has_changed = (node.bounds, node.reach) != fitted;
        (node.bounds, node.reach) = fitted;
        has_changed
    }

    fn refit_upwards(&mut self, mut at: u32) {
        while at != NONE && self.refit(at) {
            at = self.nodes[at as usize].parent;
        }
    }
}

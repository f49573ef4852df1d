//! What emitters play, and which tree each kind lives in.

use std::collections::HashMap;

use foley_core::{NameHash, Outline, PlayableId, Refusal, definition::StealMode};

use crate::index::Tree;

pub(super) struct Kind {
    pub playable: PlayableId,
    pub outline: Result<Outline, Refusal>,
    pub group: usize,
    /// How many emitters it has had.
    pub made: u32,
}

impl Kind {
    /// Its reach, if it is managed.
    pub fn managed_reach(&self) -> Option<f32> {
        self.outline.ok().filter(|it| it.is_endless)?.reach.map(|reach| reach.0)
    }
}

/// Emitters that share an instance limit. Each has its own tree, so that a search which has filled
/// the limit need not wade through the rest.
pub(super) struct Group {
    pub tree: Tree,
    pub limit: Option<(NameHash, u32, StealMode)>,
}

pub(super) struct Kinds {
    pub all: Vec<Kind>,
    /// The first is for all that have no limit.
    pub groups: Vec<Group>,
    by_playable: HashMap<PlayableId, u32>,
    by_bucket: HashMap<NameHash, usize>,
}

impl Default for Kinds {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            groups: vec![Group { tree: Tree::EMPTY, limit: None }],
            by_playable: HashMap::new(),
            by_bucket: HashMap::new(),
        }
    }
}

impl Kinds {
    pub fn find_or_add(&mut self, playable: PlayableId, outline: Outline) -> u32 {
        if let Some(known) = self.by_playable.get(&playable) {
            return *known;
        }
        let group = self.group_for(Ok(outline));
        self.all.push(Kind { playable, outline: Ok(outline), group, made: 0 });
        *self.by_playable.entry(playable).or_insert(self.all.len() as u32 - 1)
    }

    pub fn group_for(&mut self, outline: Result<Outline, Refusal>) -> usize {
        let Ok(Outline {
            limit: Some((most, mode)), bucket, reach: Some(_), is_endless: true, ..
        }) = outline
        else {
            return 0;
        };
        *self.by_bucket.entry(bucket).or_insert_with(|| {
            self.groups.push(Group { tree: Tree::EMPTY, limit: Some((bucket, most, mode)) });
            self.groups.len() - 1
        })
    }

    pub fn tree(&mut self, kind: u32) -> &mut Tree {
        &mut self.groups[self.all[kind as usize].group].tree
    }
}

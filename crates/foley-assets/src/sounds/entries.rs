//! A store's entries, by path. A game can have tens of thousands of files that it never asks for, so one that has only
//! been listed takes no more than its path.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    entry::{Entry, next_serial},
    source::Origin,
};

/// A folder whose files have been listed.
pub(super) struct Folder {
    path: PathBuf,
    /// The length of what the store's paths have before their part within this folder.
    prefix: usize,
    serial: u64,
}

impl Folder {
    pub fn new(path: PathBuf, prefix: &str) -> Arc<Self> {
        Arc::new(Self { path, prefix: prefix.len(), serial: next_serial() })
    }

    fn file(&self, path: &str) -> PathBuf {
        let mut file = self.path.clone();
        file.extend(path[self.prefix..].split('/'));
        file
    }

    fn entry(&self, path: &str) -> Entry {
        let mut entry = Entry::new(Origin::Path(self.file(path)));
        entry.serial = self.serial;
        entry
    }
}

#[derive(Clone)]
enum Slot {
    Listed(Arc<Folder>),
    Made(Box<Entry>),
}

impl Slot {
    fn made(&self) -> Option<&Entry> {
        if let Self::Made(entry) = self { Some(entry) } else { None }
    }

    fn make(&mut self, path: &str) -> &mut Entry {
        match self {
            Self::Made(entry) => entry,
            Self::Listed(folder) => {
                *self = Self::Made(Box::new(folder.entry(path)));
                self.make(path)
            }
        }
    }

    fn entry(&self, path: &str) -> Cow<'_, Entry> {
        match self {
            Self::Made(entry) => Cow::Borrowed(entry),
            Self::Listed(folder) => Cow::Owned(folder.entry(path)),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Entries(BTreeMap<Arc<str>, Slot>);

impl Entries {
    /// Adding them at once leaves the tree's nodes full, where one by one leaves them half empty.
    pub(super) fn list(&mut self, paths: Vec<Arc<str>>, folder: &Arc<Folder>) {
        self.0.append(
            &mut paths.into_iter().map(|path| (path, Slot::Listed(folder.clone()))).collect(),
        );
    }

    pub fn insert(&mut self, path: Arc<str>, entry: Entry) {
        self.0.insert(path, Slot::Made(Box::new(entry)));
    }

    pub fn remove(&mut self, path: &str) -> bool {
        self.0.remove(path).is_some()
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn is_on_disk(&self, path: &str) -> bool {
        self.0.get(path).is_some_and(|slot| slot.made().is_none_or(|entry| entry.path.is_some()))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|path| &**path)
    }

    /// The paths that a mistyped one is compared with.
    pub fn candidates(&self, typed: &str) -> impl Iterator<Item = &str> {
        crate::hints::candidates(&self.0, typed)
    }

    pub fn get(&self, path: &str) -> Option<Cow<'_, Entry>> {
        Some(self.0.get(path)?.entry(path))
    }

    pub fn get_mut(&mut self, path: &str) -> Option<&mut Entry> {
        Some(self.0.get_mut(path)?.make(path))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, Cow<'_, Entry>)> {
        self.0.iter().map(|(path, slot)| (path, slot.entry(path)))
    }

    /// Those whose paths are wanted, which are made if need be.
    pub fn select(
        &mut self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&str, &mut Entry)> {
        let wanted = self.0.iter_mut().filter(move |(path, _)| is_wanted(path));
        wanted.map(|(path, slot)| (&**path, slot.make(path)))
    }

    /// Those that have been more than listed. Only they can have anything loaded, or come from a bank.
    pub fn made(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.0.iter().filter_map(|(path, slot)| Some((&**path, slot.made()?)))
    }

    pub fn made_mut(&mut self) -> impl Iterator<Item = (&str, &mut Entry)> {
        self.0.iter_mut().filter_map(|(path, slot)| match slot {
            Slot::Made(entry) => Some((&**path, &mut **entry)),
            Slot::Listed(_) => None,
        })
    }

    /// The file on disk of each that has one.
    pub fn files(&self) -> impl Iterator<Item = (&str, Option<Cow<'_, Path>>)> {
        self.0.iter().map(|(path, slot)| match slot {
            Slot::Made(entry) => (&**path, entry.path.as_deref().map(Cow::Borrowed)),
            Slot::Listed(folder) => (&**path, Some(folder.file(path).into())),
        })
    }
}

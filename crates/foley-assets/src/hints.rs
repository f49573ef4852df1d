//! Which names a mistyped one is compared with.

use std::{borrow::Borrow, collections::BTreeMap, ops::Bound};

const ALL_UP_TO: usize = 400;
const EACH_SIDE: usize = 24;

/// All of a few names, or the neighbours of `typed` among many. Otherwise a renamed folder would have
/// each of thousands of missing names compared with each of thousands of others.
pub(crate) fn candidates<'a, K: Borrow<str> + Ord, T>(
    names: &'a BTreeMap<K, T>,
    typed: &str,
) -> impl Iterator<Item = &'a str> + use<'a, K, T> {
    let most = if names.len() <= ALL_UP_TO { ALL_UP_TO } else { EACH_SIDE };
    let before = names.range::<str, _>((Bound::Unbounded, Bound::Excluded(typed))).rev().take(most);
    let after = names.range::<str, _>((Bound::Included(typed), Bound::Unbounded)).take(most);
    before.chain(after).map(|(name, _)| name.borrow())
}

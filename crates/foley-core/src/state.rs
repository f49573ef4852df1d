//! What a rig is doing, as tags.

use foley_json::internal::did_you_mean;

/// One aspect of a rig's state. Each holds up to 64 tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Dimension {
    /// How it moves, such as `walking`.
    Locomotion,
    /// How it holds itself, such as `crouched`.
    Posture,
    /// What it does with a weapon, such as `aiming`.
    Combat,
    /// What has befallen it, such as `hurt`.
    Reaction,
    /// What is on its mind, such as `alert`.
    Mood,
    /// The game's own. It has no built-in tag.
    Custom,
}

/// One bit of a [`State`]. The usual ones are constants; [`Tags`] knows a project's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    dimension: Dimension,
    bit: u8,
}

macro_rules! built_in_tags {
    ($($dimension:ident: $($constant:ident $name:literal $bit:literal),*;)*) => {
        impl Tag {
            $($(
                #[doc = concat!("`", $name, "`")]
                pub const $constant: Self = Self { dimension: Dimension::$dimension, bit: $bit };
            )*)*
        }

        const BUILT_IN: &[(&str, Tag)] = &[$($(($name, Tag::$constant),)*)*];
    };
}

built_in_tags! {
    Locomotion: IDLE "idle" 0, WALKING "walking" 1, RUNNING "running" 2, SPRINTING "sprinting" 3,
        AIRBORNE "airborne" 4, SLIDING "sliding" 5, CLIMBING "climbing" 6, SWIMMING "swimming" 7;
    Posture: STANDING "standing" 0, CROUCHED "crouched" 1, PRONE "prone" 2;
    Combat: AIMING "aiming" 0, FIRING "firing" 1, RELOADING "reloading" 2;
    Reaction: HURT "hurt" 0, STUNNED "stunned" 1, DEAD "dead" 2;
    Mood: CALM "calm" 0, ALERT "alert" 1, SEARCHING "searching" 2, HOSTILE "hostile" 3;
}

impl Tag {
    /// The dimension that it belongs to.
    pub const fn dimension(self) -> Dimension {
        self.dimension
    }
}

/// A set of tags: one 64-bit mask for each [`Dimension`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State([u64; 6]);

impl State {
    /// No tags.
    pub const EMPTY: Self = Self([0; 6]);

    /// With `tag` set.
    pub const fn with(mut self, tag: Tag) -> Self {
        self.0[tag.dimension as usize] |= 1 << tag.bit;
        self
    }

    /// With `tag` clear.
    pub const fn without(mut self, tag: Tag) -> Self {
        self.0[tag.dimension as usize] &= !(1 << tag.bit);
        self
    }

    /// With every tag of `dimension` clear.
    pub const fn without_dimension(mut self, dimension: Dimension) -> Self {
        self.0[dimension as usize] = 0;
        self
    }

    /// Whether every one of `tags` is set.
    pub fn contains(&self, tags: impl Into<Self>) -> bool {
        self.0.iter().zip(tags.into().0).all(|(set, wanted)| set & wanted == wanted)
    }

    /// How many tags are set.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|mask| mask.count_ones()).sum()
    }
}

impl From<Tag> for State {
    fn from(tag: Tag) -> Self {
        Self::EMPTY.with(tag)
    }
}

impl FromIterator<Tag> for State {
    fn from_iter<I: IntoIterator<Item = Tag>>(tags: I) -> Self {
        tags.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const N: usize> From<[Tag; N]> for State {
    fn from(tags: [Tag; N]) -> Self {
        tags.into_iter().collect()
    }
}

/// Why a tag could not be added or found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name is taken in another dimension.
    #[error("the tag {0:?} already belongs to the {1:?} dimension")]
    Taken(String, Dimension),
    /// The dimension has 64 tags.
    #[error("no room for the tag {0:?}: the limit is 64 tags in a dimension")]
    Full(String),
    /// No tag has the name. The second part is a suggestion, or empty.
    #[error("no tag {0:?} is built in or declared under \"tags\" in foley.json{1}")]
    Unknown(String, String),
}

/// The names of tags: the built-in ones, and those that a project adds.
#[derive(Clone, Debug)]
pub struct Tags(Vec<(String, Tag)>);

impl Default for Tags {
    fn default() -> Self {
        Self(BUILT_IN.iter().map(|(name, tag)| ((*name).to_owned(), *tag)).collect())
    }
}

impl Tags {
    /// Adds a tag, or finds it if `dimension` has it already.
    pub fn add(&mut self, dimension: Dimension, name: &str) -> Result<Tag, TagError> {
        match self.get(name) {
            Some(tag) if tag.dimension == dimension => return Ok(tag),
            Some(tag) => return Err(TagError::Taken(name.to_owned(), tag.dimension)),
            None => {}
        }
        let used = self.0.iter().filter(|(_, tag)| tag.dimension == dimension).count();
        if used == 64 {
            return Err(TagError::Full(name.to_owned()));
        }
        let tag = Tag { dimension, bit: used as u8 };
        self.0.push((name.to_owned(), tag));
        Ok(tag)
    }

    /// The names of the tags of one dimension.
    pub fn within(&self, dimension: Dimension) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |(_, tag)| tag.dimension == dimension)
            .map(|(name, _)| name.as_str())
    }

    /// The tag called `name`.
    pub fn get(&self, name: &str) -> Option<Tag> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, tag)| *tag)
    }

    /// The state in which the named tags are set.
    pub fn state<S: AsRef<str>>(
        &self,
        names: impl IntoIterator<Item = S>,
    ) -> Result<State, TagError> {
        let find = |name: &str| {
            self.get(name).ok_or_else(|| {
                let known = self.0.iter().map(|(known, _)| known);
                TagError::Unknown(name.to_owned(), did_you_mean(name, known))
            })
        };
        names.into_iter().map(|name| find(name.as_ref())).collect()
    }

    /// The names of the tags that are set in `state`.
    pub fn names(&self, state: State) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, tag)| state.contains(*tag)).map(|(name, _)| name.as_str())
    }
}

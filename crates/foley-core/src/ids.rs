//! Plain ids.

/// The hash of a name: 64-bit FNV-1a, the same in every build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct NameHash(u64);

impl NameHash {
    /// Hashes `text`.
    pub const fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (mut hash, mut index) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }

    /// The hash whose [`bits`](Self::bits) these are.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The hash as a number.
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// A name with its hash. Making one never allocates, and a `const` one is hashed at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name<'a> {
    hash: NameHash,
    text: &'a str,
}

impl<'a> Name<'a> {
    /// Hashes `text`.
    pub const fn new(text: &'a str) -> Self {
        Self { hash: NameHash::of(text), text }
    }

    /// The name as written.
    pub const fn text(self) -> &'a str {
        self.text
    }

    /// Its hash.
    pub const fn hash(self) -> NameHash {
        self.hash
    }
}

impl<'a> From<&'a str> for Name<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl<'a> From<&'a String> for Name<'a> {
    fn from(text: &'a String) -> Self {
        Self::new(text)
    }
}

macro_rules! generational_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// A slot is used again, but never with the same generation, so a stale id is harmless.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            slot: u32,
            generation: u32,
        }

        impl $name {
            /// For whoever hands these ids out.
            pub const fn new(slot: u32, generation: u32) -> Self {
                Self { slot, generation }
            }

            /// Its place in the pool.
            pub const fn slot(self) -> usize {
                self.slot as usize
            }

            /// Which use of that place it is.
            pub const fn generation(self) -> u32 {
                self.generation
            }
        }
    };
}

generational_id! {
    /// One playing of an event, pack or sound.
    InstanceId
}
generational_id! {
    /// A bus.
    BusId
}
generational_id! {
    /// A point in the world that sounds can follow.
    AnchorId
}

impl BusId {
    /// The root of the bus tree.
    pub const MASTER: Self = Self::new(0, 0);
}

/// A parameter, by its place in the project's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct ParameterId(pub u16);

/// A compiled event, pack or sound that a [`Backend`](crate::Backend) can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayableId(pub u32);

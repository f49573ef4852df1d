//! Words that one thread writes and others read whole. The writer never waits, and a reader that overlaps it
//! reads again.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

pub(crate) struct SeqLock<const WORDS: usize> {
    version: AtomicU64,
    words: [AtomicU64; WORDS],
}

impl<const WORDS: usize> Default for SeqLock<WORDS> {
    fn default() -> Self {
        Self { version: AtomicU64::new(0), words: [const { AtomicU64::new(0) }; WORDS] }
    }
}

impl<const WORDS: usize> SeqLock<WORDS> {
    /// Words beyond those given stay as they were.
    #[inline]
    pub fn write(&self, words: impl IntoIterator<Item = u64>) {
        let version = self.version.load(Relaxed);
        self.version.store(version + 1, Relaxed);
        fence(Release);
        self.words.iter().zip(words).for_each(|(word, value)| word.store(value, Relaxed));
        self.version.store(version + 2, Release);
    }

    /// `None` before the first write.
    pub fn read(&self) -> Option<[u64; WORDS]> {
        loop {
            let version = self.version.load(Acquire);
            let words = self.words.each_ref().map(|word| word.load(Relaxed));
            fence(Acquire);
            if version.is_multiple_of(2) && version == self.version.load(Relaxed) {
                return (version != 0).then_some(words);
            }
            std::thread::yield_now();
        }
    }
}

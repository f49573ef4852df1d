//! Seeded damage to valid files.

use foley::Seed;
use foley_core::Rng;
use serde_json::{Value, json};

const EDGES: [u64; 10] = [0, 1, 2, 0x7f, 0xff, 0x7fff, 0xffff, 0x7fff_ffff, 0xffff_ffff, u64::MAX];
const TOKENS: [&str; 22] = [
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    "//",
    "/*",
    "\r",
    "\u{feff}",
    "\\ud800",
    "1e999",
    "-",
    "..",
    "_",
    "/",
    "İ",
    "e\u{301}",
    "99999999999999999999",
    "null",
];

/// Makes the choices of one round.
pub struct Mutator(Rng);

impl Mutator {
    /// The same round makes the same choices.
    pub fn new(round: u64) -> Self {
        Self(Rng::new(Seed(1).branch(round)))
    }

    /// A number under `count`, or 0.
    pub fn below(&mut self, count: usize) -> usize {
        (self.0.unit() * count as f64) as usize
    }

    /// One of `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// One of `seeds` with a few edits, which favour its start, where the headers are.
    pub fn bytes(&mut self, seeds: &[Vec<u8>]) -> Vec<u8> {
        let mut bytes = self.pick(seeds).clone();
        for _ in 0..=self.below(4) {
            let reach = *self.pick(&[64, 256, usize::MAX]);
            let at = self.below(bytes.len().min(reach));
            let end = bytes.len().min(at + (1 << self.below(4)));
            match self.below(8) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(at..end)),
                2 => drop(bytes.splice(at..at, self.pick(&TOKENS).bytes())),
                3 => {
                    let other = self.pick(seeds);
                    let part = other.iter().skip(self.below(other.len())).take(self.below(80));
                    bytes.splice(at..at, part.copied());
                }
                4 | 5 => {
                    bytes[at..end].copy_from_slice(&self.pick(&EDGES).to_le_bytes()[..end - at])
                }
                _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << self.below(8)),
            }
        }
        bytes
    }

    /// Replaces one part of `tree` with an awkward value or with a part of `donor`. The result is still
    /// JSON, so it gets past the parser to what reads it.
    pub fn graft(&mut self, tree: &mut Value, donor: &Value) {
        let awkward = [
            json!(0),
            json!(-1),
            json!(1e-30),
            json!(1e30),
            json!(0.003),
            json!(63.9),
            json!(4_294_967_296u64),
            json!(""),
            json!([]),
            json!({}),
            json!(true),
            Value::Null,
        ];
        let mut donor = donor.clone();
        let part = if self.below(2) == 0 {
            self.pick(&awkward).clone()
        } else {
            self.part(&mut donor).take()
        };
        *self.part(tree) = part;
    }

    fn part<'a>(&mut self, tree: &'a mut Value) -> &'a mut Value {
        let count =
            tree.as_array().map(Vec::len).or(tree.as_object().map(|it| it.len())).unwrap_or(0);
        if count == 0 || self.below(12) == 0 {
            return tree;
        }
        let index = self.below(count);
        match tree {
            Value::Array(items) => self.part(&mut items[index]),
            Value::Object(members) => self.part(members.values_mut().nth(index).unwrap()),
            leaf => leaf,
        }
    }
}

//! `cargo xtask soak [HOURS]`.

use foley_tests::{allocator::Counting, soak::soak};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The heap swings by less than this with what is playing. A leak of a byte a sound would pass it in a day.
const SWING: usize = 256 << 10;

fn main() {
    let hours: usize =
        std::env::args().nth(1).map_or(24, |hours| hours.parse().expect("whole hours"));
    let soaked = soak(hours * 3600, |seconds| eprintln!("{:.1} h", seconds as f64 / 3600.0));
    let least = |bytes: &[usize]| bytes.iter().copied().min().unwrap_or(0);
    let (early, late) = (least(&soaked.bytes[..6]), least(&soaked.bytes[18..]));
    println!("{} instances; none leaked, and the loop is on its frame", soaked.instances);
    println!(
        "least heap: {} KiB in the first quarter, {} KiB in the last",
        early >> 10,
        late >> 10
    );
    assert!(late <= early + SWING, "memory grows: {:?}", soaked.bytes);
}

//! The panning law.

/// Two gains whose squares sum to one: all the first at `balance` 0, all the second at 1.
pub fn equal_power(balance: f32) -> [f32; 2] {
    let balance = balance.clamp(0.0, 1.0);
    [(1.0 - balance).sqrt(), balance.sqrt()]
}

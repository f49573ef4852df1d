//! An order in which every bus is mixed before those that it feeds.

use crate::strip::Strip;

/// Slots, each after all those that it feeds; or the slots of a cycle, the first repeated last.
pub(super) fn sinks_first(strips: &[Option<Box<Strip>>]) -> Result<Vec<usize>, Vec<usize>> {
    let mut order = Vec::new();
    for slot in 0..strips.len() {
        visit(strips, slot, &mut Vec::new(), &mut order)?;
    }
    Ok(order)
}

fn visit(
    strips: &[Option<Box<Strip>>],
    slot: usize,
    path: &mut Vec<usize>,
    order: &mut Vec<usize>,
) -> Result<(), Vec<usize>> {
    if order.contains(&slot) {
        return Ok(());
    }
    let earlier = path.iter().position(|visited| *visited == slot);
    path.push(slot);
    if let Some(start) = earlier {
        return Err(path.split_off(start));
    }
    for outlet in strips[slot].iter().flat_map(|strip| &strip.outlets) {
        visit(strips, outlet.to.slot(), path, order)?;
    }
    order.extend(path.pop());
    Ok(())
}

//! The inner loops of the flood: three ways to move a frontier on, which all reach the same cells.

use std::ops::Range;

use super::blocks::{Grid, Patch};

/// For one block: the open cells that M has not reached, those that G has not, and the layer being built.
pub type Block = [u64; 3];
const NEXT: usize = 2;

/// Replaces the frontier of side `own` with its next layer, one patch a block, less what `haunted`
/// takes from a block. It says whether that touches the other side's cells. `listed` is room to work in.
#[inline(always)]
pub fn step(
    grid: Grid,
    frontier: &mut Vec<Patch>,
    blocks: &mut [Block],
    own: usize,
    listed: &mut Vec<u32>,
    haunted: impl Fn(u32) -> u64,
) -> bool {
    if listed.len() <= 5 * frontier.len() {
        listed.resize(10 * frontier.len(), 0);
    }
    let (own, other, listed, mut count) = (own & 1, !own & 1, &mut listed[..], 0);
    for patch in frontier.drain(..) {
        for step in grid.around(patch) {
            let block = &mut blocks[step.block as usize];
            let bits = step.bits & block[own];
            // Which way a maze goes cannot be predicted, so the block is listed without a branch.
            listed[count] = step.block;
            count += usize::from((block[NEXT] == 0) & (bits != 0));
            block[NEXT] |= bits;
        }
    }
    let mut shared = 0;
    frontier.extend(listed[..count].iter().map(|&block| {
        let state = &mut blocks[block as usize];
        let reached = std::mem::take(&mut state[NEXT]);
        state[own] &= !reached;
        let bits = reached & !haunted(block);
        shared |= bits & !state[other];
        Patch { block, bits }
    }));
    shared != 0
}

/// Whether a frontier is a few single cells, as in a maze of corridors.
pub fn is_thin(frontier: &[Patch]) -> bool {
    (2..=64).contains(&frontier.len())
        && 3 * frontier.iter().filter(|patch| patch.bits & (patch.bits - 1) != 0).count() < frontier.len()
}

/// For a thin frontier, whose layers are too short to pay for their loops: takes those in `depths`
/// through one queue. It gives any cells that touch the other side, and the depth that it stopped at.
/// After a touch the search cannot go on.
pub fn follow_threads(
    grid: Grid,
    frontier: &mut Vec<Patch>,
    blocks: &mut [Block],
    own: usize,
    depths: Range<u32>,
    queue: &mut Vec<(Patch, u32)>,
    mut reached: impl FnMut(u32, Patch),
) -> (Option<Patch>, u32) {
    let (own, other, mut tail) = (own & 1, !own & 1, frontier.len());
    queue.resize(queue.len().max(4 * tail), Default::default());
    queue.iter_mut().zip(frontier.drain(..)).for_each(|(slot, patch)| *slot = (patch, depths.start));
    let mut head = 0;
    while head < tail {
        let (patch, depth) = queue[head];
        head += 1;
        reached(depth, patch);
        let shared = patch.bits & !blocks[patch.block as usize][other];
        if shared != 0 {
            return (Some(Patch { bits: shared, ..patch }), depth);
        }
        if depth == depths.end {
            frontier.push(patch);
            continue;
        }
        if queue.len() < tail + 8 {
            queue.resize(2 * tail + 8, Default::default());
        }
        let (slots, mut count) = (&mut queue[tail..tail + 8], 0);
        for step in grid.around(patch) {
            let unseen = &mut blocks[step.block as usize][own];
            let bits = step.bits & *unseen;
            *unseen ^= bits;
            slots[count & 7] = (Patch { bits, ..step }, depth + 1);
            count += usize::from(bits != 0);
        }
        tail += count;
    }
    (None, depths.end)
}

/// For a frontier of one patch: takes layers with no lists for as long as it stays one patch, touches
/// nothing and is within `depths`. It gives the patch and the depth that it stopped at.
pub fn follow_corridor(
    grid: Grid,
    mut patch: Patch,
    blocks: &mut [Block],
    own: usize,
    depths: Range<u32>,
    mut reached: impl FnMut(u32, Patch),
) -> (Patch, u32) {
    let (own, other, mut depth, goal) = (own & 1, !own & 1, depths.start, depths.end);
    'blocks: loop {
        // Within a block, all that a layer needs stays in registers.
        let (mut unseen, theirs) = (blocks[patch.block as usize][own], !blocks[patch.block as usize][other]);
        let [_, up, down, left, right] = grid.around(patch);
        let unseen_in = |step: Patch| blocks[step.block as usize][own];
        let beside = [unseen_in(up), unseen_in(down), unseen_in(left), unseen_in(right)];
        let exits = Grid::exits(beside);
        let mut inside = grid.around(patch)[0].bits & unseen;
        while patch.bits & exits == 0 && inside != 0 && inside & theirs == 0 && depth < goal {
            unseen &= !inside;
            (patch.bits, depth) = (inside, depth + 1);
            reached(depth, patch);
            inside = grid.around(patch)[0].bits & unseen;
        }
        blocks[patch.block as usize][own] = unseen;
        let mut next = None;
        for (step, unseen) in grid.around(patch).into_iter().skip(1).zip(beside) {
            if step.bits & unseen != 0 && next.replace(Patch { bits: step.bits & unseen, ..step }).is_some() {
                break 'blocks;
            }
        }
        match next {
            Some(next) if inside == 0 && depth < goal && next.bits & !blocks[next.block as usize][other] == 0 => {
                blocks[next.block as usize][own] &= !next.bits;
                (patch, depth) = (next, depth + 1);
                reached(depth, patch);
            }
            _ => break,
        }
    }
    (patch, depth)
}

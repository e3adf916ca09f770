//! Sorts the cells that can be stood on into regions, within which one can walk anywhere.

use std::ops::Range;

use crate::grid::Grid;
use crate::state::NONE;

/// Cells side by side in one row, all of which can be stood on.
struct Span {
    cells: Range<usize>,
    /// An earlier span of its region, or itself if it is the first.
    earlier: usize,
}

/// Each cell's region, labelled with its first cell, and the label of the largest.
pub(super) fn label(grid: Grid, cost: &[u8]) -> (Vec<u32>, u32) {
    let (width, mut spans) = (grid.width as usize, Vec::<Span>::new());
    let mut above = 0;
    for (row, costs) in cost.chunks(width).enumerate() {
        let (first, mut end) = (spans.len(), row * width);
        for run in costs.chunk_by(|&a, &b| (a == 0) == (b == 0)) {
            let (start, own) = (end, spans.len());
            end += run.len();
            if run[0] == 0 {
                continue;
            }
            spans.push(Span { cells: start..end, earlier: own });
            // Odd rows are shifted right, so they reach a cell further right in the row above, and even rows further left.
            let reach = width + 1 - row % 2;
            above += spans[above..first].partition_point(|span| span.cells.end + reach <= start);
            for other in above..first {
                if spans[other].cells.start + reach > end {
                    break;
                }
                let [a, b] = [own, other].map(|span| first_of(&mut spans, span));
                spans[a.max(b)].earlier = a.min(b);
            }
        }
        above = first;
    }
    let (mut labels, mut sizes) = (vec![NONE; cost.len()], vec![0; spans.len()]);
    let mut largest = (0, NONE);
    for span in 0..spans.len() {
        let (first, cells) = (first_of(&mut spans, span), spans[span].cells.clone());
        let label = spans[first].cells.start as u32;
        sizes[first] += cells.len();
        labels[cells].fill(label);
        largest = largest.max((sizes[first], label));
    }
    (labels, largest.1)
}

/// The first span of a region, as far as is known. It shortens the way there for next time.
fn first_of(spans: &mut [Span], mut span: usize) -> usize {
    while spans[span].earlier != span {
        spans[span].earlier = spans[spans[span].earlier].earlier;
        span = spans[span].earlier;
    }
    span
}

#[cfg(test)]
mod tests {
    use hexfolk_formula::draw::{below, join};

    use super::*;

    #[test]
    fn labels_are_those_of_a_flood_from_each_first_cell() {
        for seed in 0..300 {
            let grid = Grid::new(1 + seed % 13, 1 + seed % 11);
            let cost =
                Vec::from_iter(grid.cells().map(|it| below(join(seed, it.0), 2 + seed % 2) as u8));
            let mut flooded = vec![NONE; cost.len()];
            for first in grid.cells() {
                let mut edge = vec![first];
                while let Some(cell) = edge.pop() {
                    if cost[cell.index()] > 0 && flooded[cell.index()] == NONE {
                        flooded[cell.index()] = first.0;
                        edge.extend(grid.neighbours(cell));
                    }
                }
            }
            let size = |label: &u32| (flooded.iter().filter(|it| *it == label).count(), *label);
            let largest = flooded.iter().copied().filter(|&it| it != NONE).max_by_key(size);
            assert_eq!(label(grid, &cost), (flooded, largest.unwrap_or(NONE)), "{seed}");
        }
    }
}

//! Rows that are the points of a regular grid. Each stands for its whole square, so a grid that is
//! coarser than the hexes leaves no holes.

use hexfolk_world::Globe;

use crate::layer::summarise;

/// Fewer lines than this, or lines further apart in degrees, may be regular by chance.
const FEWEST_LINES: usize = 4;
const WIDEST: f64 = 10.0;

/// Evenly spaced parallels or meridians, of which some may have no point.
struct Lines {
    first: f64,
    step: f64,
    count: usize,
}

impl Lines {
    fn through(mut degrees: Vec<f64>) -> Option<Lines> {
        degrees.sort_unstable_by(f64::total_cmp);
        degrees.dedup();
        let gaps = degrees.array_windows().map(|[one, next]| next - one);
        let least = gaps.clone().reduce(f64::min)?;
        let steps = gaps.map(|gap| (gap / least).round()).sum::<f64>();
        let (first, count) = (degrees[0], degrees.len());
        let step = (degrees[count - 1] - first) / steps;
        let on_a_line = |at: &f64| ((at - first) / step + 0.05).fract() < 0.1;
        let full = 2.0 * count as f64 > steps;
        (count >= FEWEST_LINES && step <= WIDEST && full && degrees.iter().all(on_a_line))
            .then_some(Lines { first, step, count })
    }

    fn nearest(&self, degrees: f64) -> u64 {
        ((degrees - self.first + self.step / 2.0).rem_euclid(360.0) / self.step) as u64
    }
}

/// If the points form a grid, gives each hex without a value that of the square that its middle is
/// in, and returns the grid's spacing in latitude.
pub fn fill(
    points: &[[f64; 2]],
    numbers: &[Option<f64>],
    classes: bool,
    globe: &Globe,
    values: &mut [Option<f64>],
) -> Option<f64> {
    let lines = |axis: usize| Lines::through(points.iter().map(|at| at[axis]).collect());
    let (parallels, meridians) = (lines(0)?, lines(1)?);
    // A grid of the land alone has about a third of its points; scattered places have far fewer.
    let crossings = parallels.count as f64 * meridians.count as f64;
    if (points.len() as f64) < (crossings / 4.0).max((FEWEST_LINES * FEWEST_LINES) as f64) {
        return None;
    }
    let square = |[north, east]: [f64; 2]| (parallels.nearest(north), meridians.nearest(east));
    // A point may have several rows, as it does in a table of several years.
    let mut known = Vec::from_iter(
        points.iter().zip(numbers).filter_map(|(&at, &number)| Some((square(at), number?))),
    );
    known.sort_unstable_by_key(|&(square, _)| square);
    let squares = Vec::from_iter(known.chunk_by(|a, b| a.0 == b.0).map(|rows| {
        (rows[0].0, summarise(&mut Vec::from_iter(rows.iter().map(|row| row.1)), classes))
    }));
    for (cell, value) in (0..).zip(values).filter(|(_, value)| value.is_none()) {
        let own = square(Globe::degrees(globe.centre(cell)));
        let found = squares.binary_search_by_key(&own, |&(square, _)| square);
        *value = found.ok().and_then(|index| squares[index].1);
    }
    Some(parallels.step)
}

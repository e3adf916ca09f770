//! Rows that are the points of a regular grid. Each stands for its whole square, so a grid that is
//! coarser than the hexes leaves no holes.

use std::collections::BTreeMap;

use hexfolk_world::Globe;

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
        let least = degrees.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min)?;
        let steps =
            degrees.windows(2).map(|pair| ((pair[1] - pair[0]) / least).round()).sum::<f64>();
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
    points: &[([f64; 2], Option<f64>)],
    globe: &Globe,
    values: &mut [Option<f64>],
) -> Option<f64> {
    let lines = |axis: usize| Lines::through(points.iter().map(|(at, _)| at[axis]).collect());
    let (parallels, meridians) = (lines(0)?, lines(1)?);
    // A grid of the land alone has about a third of its points; scattered places have far fewer.
    let crossings = parallels.count as f64 * meridians.count as f64;
    if (points.len() as f64) < (crossings / 4.0).max((FEWEST_LINES * FEWEST_LINES) as f64) {
        return None;
    }
    let square = |[north, east]: [f64; 2]| (parallels.nearest(north), meridians.nearest(east));
    let squares = BTreeMap::from_iter(points.iter().map(|&(at, value)| (square(at), value)));
    for (cell, value) in (0..).zip(values).filter(|(_, value)| value.is_none()) {
        *value = squares.get(&square(Globe::degrees(globe.centre(cell)))).copied().flatten();
    }
    Some(parallels.step)
}

//! An H3 cell as rings on the plane of longitude and latitude, where GeoJSON's lines are straight.

use h3o::CellIndex;

/// Longitude and latitude, in degrees.
type Place = [f64; 2];

/// Near a pole an edge sweeps through many degrees of longitude, and is bent to span at most these.
const WIDEST_EDGE: f64 = 5.0;

/// Places are rounded to a millionth of a degree, some 10 cm.
const GRAIN: f64 = 1e6;

/// Closed and anticlockwise: one ring, or two if the cell lies across the date line.
pub fn outline(index: u64) -> Vec<Vec<Place>> {
    let boundary = CellIndex::try_from(index).expect("a globe is made of cells").boundary();
    let corners = Vec::from_iter(boundary.iter().map(|at| rounded([at.lng(), at.lat()])));
    let mut ring = Vec::new();
    edges(&corners).for_each(|(from, to)| follow(from, to, &mut ring));

    // The ring is cut wherever it crosses the date line, into runs that each begin and end there.
    let mut runs = vec![Vec::new()];
    for (from, to) in edges(&ring) {
        let run = runs.last_mut().expect("there is always one");
        run.push(from);
        if (to[0] - from[0]).abs() > 180.0 {
            let (east, west) = if from[0] > 0.0 { (from, to) } else { (to, from) };
            let share = (180.0 - east[0]) / (west[0] + 360.0 - east[0]);
            let crossing = east[1] + share * (west[1] - east[1]);
            run.push(rounded([180_f64.copysign(from[0]), crossing]));
            runs.push(vec![rounded([180_f64.copysign(to[0]), crossing])]);
        }
    }
    if runs.len() > 1 {
        let last = runs.pop().unwrap_or_default();
        runs[0].splice(..0, last);
    }
    for run in &mut runs {
        let (first, last) = (run[0], run[run.len() - 1]);
        // A run from one side of the map to the other goes round a pole.
        if (first[0] - last[0]).abs() == 360.0 {
            run.extend([last[0], first[0]].map(|side| [side, 90_f64.copysign(first[1])]));
        }
        run.push(first);
    }
    runs
}

fn edges(ring: &[Place]) -> impl Iterator<Item = (Place, Place)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn rounded(place: Place) -> Place {
    place.map(|degrees| (degrees * GRAIN).round() / GRAIN)
}

/// Adds an edge's places, but for its last. Both of its cells find the same ones.
fn follow(from: Place, to: Place, ring: &mut Vec<Place>) {
    let span = (to[0] - from[0]).abs();
    if span.min(360.0 - span) <= WIDEST_EDGE {
        return ring.push(from);
    }
    let [a, b] = [from, to].map(|[longitude, latitude]| {
        let (north, level) = libm::sincos(latitude.to_radians());
        let (east, near) = libm::sincos(longitude.to_radians());
        [level * near, level * east, north]
    });
    let [x, y, z] = [0, 1, 2].map(|axis| a[axis] + b[axis]);
    let middle = [libm::atan2(y, x), libm::atan2(z, (x * x + y * y).sqrt())];
    let middle = rounded(middle.map(f64::to_degrees));
    follow(from, middle, ring);
    follow(middle, to, ring);
}

#[cfg(test)]
mod tests {
    use h3o::Resolution;

    use super::*;

    #[test]
    fn the_cells_tile_the_whole_map_anticlockwise() {
        for resolution in [Resolution::Two, Resolution::Three, Resolution::Four] {
            let cells = CellIndex::base_cells().flat_map(|base| base.children(resolution));
            let mut total = 0.0;
            for ring in cells.flat_map(|cell| outline(cell.into())) {
                let twice: f64 = edges(&ring).map(|(a, b)| (a[0] - b[0]) * (a[1] + b[1])).sum();
                assert!(twice > 0.0 && ring.len() >= 4, "{ring:?}");
                total += twice / 2.0;
            }
            assert!((total - 360.0 * 180.0).abs() < 1e-3, "{total}");
        }
    }
}

//! Points and paths.

pub(super) type Point = [f32; 2];

#[derive(Clone, Copy)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, and the end.
    Curve([Point; 3]),
    Close,
}

pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> Vec<Segment> {
    let segment = |(index, point): (usize, Point)| {
        if index == 0 { Segment::Move(point) } else { Segment::Line(point) }
    };
    points.into_iter().enumerate().map(segment).collect()
}

pub(super) fn rectangle([x, y]: Point, [width, height]: Point) -> Vec<Segment> {
    let mut path = polyline([[x, y], [x + width, y], [x + width, y + height], [x, y + height]]);
    path.push(Segment::Close);
    path
}

/// A path that, stroked, is a disc as wide as the line.
pub(super) fn dot([x, y]: Point) -> Vec<Segment> {
    polyline([[x, y], [x + 0.01, y]])
}

/// A triangle with its point on `tip`, coming from the direction of `from`.
pub(super) fn arrowhead(from: Point, tip @ [x, y]: Point, length: f32) -> Vec<Segment> {
    let scale = length / distance(from, tip);
    let [dx, dy] = [(from[0] - x) * scale, (from[1] - y) * scale];
    polyline([
        tip,
        [x + dx - 0.45 * dy, y + dy + 0.45 * dx],
        [x + dx + 0.45 * dy, y + dy - 0.45 * dx],
    ])
}

pub(super) fn distance(from: Point, to: Point) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// The point that lies a share of the way from one point to another.
pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// The lines round and between the cells of a grid.
pub(super) fn lattice([left, top]: Point, rows: usize, cols: usize, side: f32) -> Vec<Segment> {
    let (x, y) = (|col: usize| left + col as f32 * side, |row: usize| top + row as f32 * side);
    let across = (0..=rows).flat_map(|row| polyline([[left, y(row)], [x(cols), y(row)]]));
    across.chain((0..=cols).flat_map(|col| polyline([[x(col), top], [x(col), y(rows)]]))).collect()
}

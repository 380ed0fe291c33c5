//! The picture of an Energy board. A large one is drawn in blocks, shaded by their share of walls.

use std::collections::BTreeMap;

use super::drawing::{BLACK, Drawing, Grey, INNER, Point, Segment, WHITE};
use super::drawing::{arrowhead, between, distance, dot, lattice, polyline, rectangle};
use super::font;
use crate::energy::{Case, fast};
use crate::grid::Cell;
use crate::render::blocks::{self, Blocks};
use crate::render::text;

/// The most blocks that are drawn along a side. A larger board has several cells in each block.
const BLOCKS: usize = 100;
/// The greatest side of a drawn block, in points.
const LARGEST_BLOCK: f32 = 48.0;
/// The grey of each shade of block, from no walls to only walls. Each is light enough for black lines to show.
const SHADES: [Grey; blocks::SHADES] = [WHITE, 232, 208, 184, 160, 125];
/// The margin round the board, in points, for the arcs of jumps that curve outside it.
const PADDING: f32 = 22.0;

/// Where the board lies on the page: its top left `corner`, its division into `blocks`, and the `side` of a
/// block in points.
struct Frame {
    corner: Point,
    blocks: Blocks,
    side: f32,
}

impl Frame {
    /// Returns the point on the page that is `down` blocks below and `across` blocks right of the board's
    /// corner.
    fn at(&self, down: f32, across: f32) -> Point {
        [self.corner[0] + across * self.side, self.corner[1] + down * self.side]
    }

    fn centre(&self, cell: Cell) -> Point {
        let [down, across] = [(cell.row, 0), (cell.col, 1)]
            .map(|(line, axis)| (line as f32 + 0.5) / self.blocks.size[axis] as f32);
        self.at(down, across)
    }

    /// Returns the diameter, in points, of the discs that mark the start and the target.
    fn mark(&self) -> f32 {
        15_f32.max(0.6 * self.side)
    }

    /// Returns the diameter, in points, of the dot where a jump lands.
    fn landing(&self) -> f32 {
        4_f32.max(0.22 * self.side)
    }
}

/// Draws the board, with the jumps of `route` if one is given. An empty `route` means that the answer is
/// Impossible, and then the cells that can be reached are marked instead.
pub(super) fn draw(case: &Case, route: Option<&[Cell]>) -> Drawing {
    let mut page = Drawing::new("Energy Game on Grid");
    let (rows, cols, energy) = (case.rows(), case.cols(), case.energy());
    let rule = format!(
        "Get from S to T on this {rows} × {cols} board, starting with energy {energy}. A jump goes up, down, left or right by exactly your energy, onto a free cell, and may pass over walls. You can lower your energy at any time, but never raise it."
    );
    page.paragraph(&rule, 11.0);

    let blocks = Blocks::new(case, [BLOCKS; 2]);
    let [down, across] = blocks.count.map(|count| count as f32);
    let side = LARGEST_BLOCK.min((INNER - 2.0 * PADDING) / down.max(across));
    // Round down to half a point, which is one pixel of the PNG, so that no seam shows between blocks.
    let side = (2.0 * side).floor() / 2.0;
    let size = [across * side, down * side];
    let [left, top] = page.reserve([size[0], size[1] + 2.0 * PADDING]);
    let frame = Frame { corner: [left, top + PADDING].map(f32::round), blocks, side };
    shade_walls(&mut page, &frame, case);
    if blocks.size == [1, 1] {
        page.stroke(lattice(frame.corner, rows, cols, side), 190, 0.3_f32.max(side / 60.0));
    }
    page.stroke(rectangle(frame.corner, size), BLACK, 1.0);

    let mut caption = match blocks.size {
        [1, 1] => "Walls are grey.".to_owned(),
        [down, across] => format!(
            "Each square stands for {down} × {across} cells. It is darker with more walls, and darkest with no free cell."
        ),
    };
    match route {
        None => {}
        Some([]) => {
            mark_reachable(&mut page, &frame, case);
            caption += &format!(" {}. Dots mark what can be reached.", text::impossible(case));
        }
        Some(route) => {
            let (labelled, jumps) = (draw_jumps(&mut page, &frame, route), route.len() - 1);
            let proviso = if labelled < jumps { " where there is room" } else { "" };
            caption += &format!(
                " Possible: each arc is a jump, marked with its energy{proviso}, and lands on a dot. Jumps: {jumps}."
            );
        }
    }
    let name = if case.start() == case.target() { "S=T" } else { "S" };
    for (cell, name, paper, ink) in
        [(case.target(), "T", BLACK, WHITE), (case.start(), name, WHITE, BLACK)]
    {
        page.stroke(dot(frame.centre(cell)), ink, frame.mark());
        page.stroke(dot(frame.centre(cell)), paper, frame.mark() - 2.5);
        page.label(name, frame.centre(cell), frame.mark() * 0.62 / font::width(name).max(1.0), ink);
    }
    page.paragraph(&caption, 11.0);
    page
}

fn shade_walls(page: &mut Drawing, frame: &Frame, case: &Case) {
    let shades: Vec<Grey> =
        frame.blocks.shades(case).into_iter().map(|shade| SHADES[shade]).collect();
    let mut paths: BTreeMap<Grey, Vec<Segment>> = BTreeMap::new();
    for (row, shades) in shades.chunks(frame.blocks.count[1]).enumerate() {
        let mut col = 0;
        for run in shades.chunk_by(Grey::eq) {
            let size = [run.len() as f32 * frame.side, frame.side];
            paths
                .entry(run[0])
                .or_default()
                .extend(rectangle(frame.at(row as f32, col as f32), size));
            col += run.len();
        }
    }
    paths.remove(&WHITE);
    paths.into_iter().for_each(|(grey, path)| page.fill(path, grey));
}

fn mark_reachable(page: &mut Drawing, frame: &Frame, case: &Case) {
    let energies = fast::energies(case);
    let mut is_reached = vec![false; frame.blocks.count[0] * frame.blocks.count[1]];
    for (cell, _) in
        Cell::all(case.rows(), case.cols()).zip(energies).filter(|&(_, energy)| energy > 0)
    {
        is_reached[frame.blocks.of(cell)] = true;
    }
    let blocks = Cell::all(frame.blocks.count[0], frame.blocks.count[1])
        .zip(is_reached)
        .filter(|&(_, is_reached)| is_reached);
    let dots =
        blocks.flat_map(|(block, _)| dot(frame.at(block.row as f32 + 0.5, block.col as f32 + 0.5)));
    page.stroke(dots.collect(), BLACK, 2.4_f32.max(0.25 * frame.side));
}

/// Draws each jump of a route as an arc, and returns how many of them had room for a label with their energy.
fn draw_jumps(page: &mut Drawing, frame: &Frame, route: &[Cell]) -> usize {
    let (mut arcs, mut heads) = (polyline([frame.centre(route[0])]), Vec::new());
    let (mut landings, mut last_dot) = (Vec::new(), frame.centre(route[0]));
    let ends = [route[0], route[route.len() - 1]].map(|cell| frame.centre(cell));
    let (mut labels, mut from): (Vec<(Point, usize)>, Point) = (Vec::new(), ends[0]);
    for (index, jump) in route.windows(2).enumerate() {
        let to = frame.centre(jump[1]);
        let length = distance(from, to);
        // A jump that is too short to see is merged into the next jump's arc.
        if length < 1.5 && index + 2 < route.len() {
            continue;
        }
        // Every arc curves to the left of its direction of travel, so a jump and its reverse do not overlap.
        let bow = f32::min(0.3, 20.0 / length);
        let [dx, dy] = [(to[1] - from[1]) * bow, (from[0] - to[0]) * bow];
        let [first, second] =
            [0.25, 0.75].map(|share| between(from, to, share)).map(|[x, y]| [x + dx, y + dy]);
        arcs.push(Segment::Curve([first, second, to]));
        let along = |share: f32| {
            let [a, b, c] =
                [(from, first), (first, second), (second, to)].map(|(a, b)| between(a, b, share));
            between(between(a, b, share), between(b, c, share), share)
        };
        if length > 16.0 {
            heads.extend(arrowhead(along(0.82 - 7.0 / length), along(0.82), 7.0));
        }
        // A label goes near the top of its arc, or else further along it, or else just outside it.
        let top = along(0.45);
        let outside = [top[0] + dx, top[1] + dy];
        let spacing = if length > 20.0 { 15.0 } else { 60.0 };
        let is_clear = |&spot: &Point| {
            labels.iter().all(|&(other, _)| distance(spot, other) > spacing)
                && ends.iter().all(|&end| distance(spot, end) > frame.mark() / 2.0 + 6.0)
        };
        let spot = [top, along(0.55), along(0.35), outside].into_iter().find(is_clear);
        labels.extend(spot.zip(jump[0].line_distance(jump[1])));
        // Skip a dot that would touch the previous one, since they would hide the arcs between them. Skip the
        // last dot too, since the target has a mark of its own.
        if distance(last_dot, to) > frame.landing() && index + 2 < route.len() {
            landings.extend(dot(to));
            last_dot = to;
        }
        from = to;
    }
    page.stroke(arcs.clone(), WHITE, 3.6);
    page.stroke(arcs, BLACK, 1.4);
    page.fill(heads, BLACK);
    page.stroke(landings.clone(), WHITE, frame.landing() + 2.0);
    page.stroke(landings, BLACK, frame.landing());
    for &([x, y], energy) in &labels {
        let words = energy.to_string();
        let reach = f32::max(0.01, 4.5 * font::width(&words) - 3.0);
        for (grey, width) in [(BLACK, 13.0), (WHITE, 12.0)] {
            page.stroke(polyline([[x - reach, y], [x + reach, y]]), grey, width);
        }
        page.label(&words, [x, y], 9.0, BLACK);
    }
    labels.len()
}

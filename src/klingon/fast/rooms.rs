//! Cuts a city into rooms, along its commonest value.
//!
//! **Why it is right.** Call the cells of that value the *wall*, and the parts that steps connect
//! without it the *rooms*. A walk stands on the wall once at most. So it lies in one room and on the
//! wall beside it, or in two rooms that one cell of the wall is beside.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::divide::Region;
use super::grid::Grid;
use super::tuning::Tuning;

const NO_ROOM: usize = usize::MAX;

/// Returns a region for each room, and for each pair of rooms that touch the same cell of the wall. A region includes
/// the wall cells beside its rooms. Between them, the regions hold every walk of two cells or more.
pub(super) fn regions(grid: &Grid, _: &Tuning) -> Vec<Region> {
    let wall = grid.commonest();
    let (mut room_at, mut rooms) = (vec![NO_ROOM; grid.size()], Vec::new());
    for place in grid.places().filter(|&place| grid.value(place) != wall) {
        if room_at[place] == NO_ROOM {
            rooms.push(flood(grid, wall, place, rooms.len(), &mut room_at));
        }
    }
    let mut counted_in = vec![NO_ROOM; grid.values() + 1];
    let mut values_in = |(room, places): (usize, &Vec<usize>)| {
        let is_new =
            |&&place: &&usize| std::mem::replace(&mut counted_in[grid.value(place)], room) != room;
        places.iter().filter(is_new).count()
    };
    let values: Vec<_> = rooms.iter().enumerate().map(&mut values_in).collect();

    let mut pairs = BTreeSet::new();
    for &door in &grid.holders[wall] {
        let beside: Vec<_> = grid.steps(door).map(|place| room_at[place]).collect();
        for &room in &beside {
            if rooms[room].last() != Some(&door) {
                rooms[room].push(door);
            }
            for &other in beside.iter().filter(|&&other| room < other) {
                pairs.insert([room, other]);
            }
        }
    }
    let rooms: Vec<Arc<[usize]>> = rooms.into_iter().map(Arc::from).collect();
    let region = |chosen: &[usize]| Region {
        bound: 1 + chosen.iter().map(|&room| values[room]).sum::<usize>(),
        parts: chosen.iter().map(|&room| Arc::clone(&rooms[room])).collect(),
    };
    let singles = (0..rooms.len()).map(|room| region(&[room]));
    pairs.iter().map(|pair| region(pair)).chain(singles).collect()
}

/// Flood-fills the room that contains `first`, never entering a cell with the value `wall`. Sets `room_at` to `room`
/// for each of the room's places, and returns those places.
fn flood(grid: &Grid, wall: usize, first: usize, room: usize, room_at: &mut [usize]) -> Vec<usize> {
    room_at[first] = room;
    let (mut places, mut done) = (vec![first], 0);
    while let Some(&place) = places.get(done) {
        for next in grid.steps(place) {
            if grid.value(next) != wall && room_at[next] == NO_ROOM {
                room_at[next] = room;
                places.push(next);
            }
        }
        done += 1;
    }
    places
}

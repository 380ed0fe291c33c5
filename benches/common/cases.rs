//! The stored cases, and fresh ones from the same families.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gridproof::energy::{Case, Limits, fast};
use gridproof::klingon;

use super::process::resource;

/// Draws fresh cases in place of the stored ones, if it is there.
pub type Fresh = Option<Rng>;
/// Writes a case of the family that a stored case's name gives.
pub type Draw = fn(&str, &mut Rng) -> String;

/// The files in a folder, by name. One that does not exist has none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<PathBuf> = files.map(|file| file.expect("it is listed").path()).collect();
    paths.sort();
    paths
}

/// The `.in` files of a folder under `benches/cases/`.
pub fn stored(folder: &str) -> Vec<PathBuf> {
    let mut paths = files_in(&resource("cases").join(folder));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(!paths.is_empty(), "{folder} has no cases");
    paths
}

/// For each stored case of a folder, a fresh one like it.
pub fn fresh(folder: &str, rng: &mut Rng, draw: Draw) -> Vec<PathBuf> {
    let names = stored(folder).into_iter().map(|path| name(&path));
    names.map(|name| write(&format!("{name}-fresh"), &draw(&name, rng))).collect()
}

pub fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The first word of the file beside a case, if there is one.
pub fn stored_word(case: &Path, extension: &str) -> Option<String> {
    let text = fs::read_to_string(case.with_extension(extension)).ok()?;
    text.split_whitespace().next().map(str::to_owned)
}

/// Writes a case in the build folder.
pub fn write(name: &str, text: &str) -> PathBuf {
    write_in(Path::new(env!("CARGO_TARGET_TMPDIR")), &format!("{name}.in"), text)
}

pub fn write_in(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(name);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, text));
    written.expect("the build folder is writable");
    path
}

/// A [`board`] of the contest's full size.
pub fn contest_board(name: &str, rng: &mut Rng) -> String {
    board(name, 2_000, rng)
}

/// A board of the family that `name` begins with. Its energy only just works or only just fails.
pub fn board(name: &str, side: i64, rng: &mut Rng) -> String {
    let last = side - 1;
    // The threshold that leaves between `low` and `high` of the cells free, evenly in the logarithm.
    let free = |rng: &mut Rng, low: f64, high: f64| {
        ((1.0 - low * (high / low).powf(rng.f64())) * f64::from(i32::MAX)) as i64
    };
    let whole = |threshold: i64| [0, 0, last, last, threshold];
    let (solid, sparse) = (whole(i32::MAX.into()), whole(free(rng, 0.001, 0.03)));
    let nearly_solid = whole(free(rng, 0.00005, 0.0003));
    let (near, far) = (rng.i64(side / 5..side / 2), rng.i64(side / 2..side * 4 / 5));
    let mut ends = [(); 4].map(|()| rng.i64(0..side));
    let corners = [0..near, 0..near, far..side, far..side].map(|range| rng.i64(range));
    let patches: Vec<[i64; 5]> = match name.split('-').next().unwrap_or_default() {
        "sparse" => vec![sparse],
        "overdraw" => (0..10).map(|_| whole(free(rng, 0.001, 0.04))).collect(),
        "percolation" => {
            ends = corners;
            vec![whole(free(rng, 0.4, 0.62))]
        }
        "islands" => {
            ends = corners;
            let open = free(rng, 0.01, 1.0);
            vec![solid, [0, 0, near, near, open], [far, far, last, last, open]]
        }
        "moat" => {
            ends = corners;
            vec![whole(free(rng, 0.01, 0.5)), [0, near, last, far - 1, solid[4]]]
        }
        "patches" => {
            let patch = |_: usize| {
                let [a, b, c, d] = [(); 4].map(|()| rng.i64(0..side));
                [a.min(b), c.min(d), a.max(b), c.max(d), rng.i64(0..=solid[4])]
            };
            [nearly_solid].into_iter().chain((0..9).map(patch)).collect()
        }
        _corridors => {
            let strip = |index: usize| {
                let (at, open) = (rng.i64(0..side - side / 50), free(rng, 0.01, 0.7));
                let end = at + rng.i64(0..side / 50);
                [[0, at, last, end, open], [at, 0, end, last, open]][index % 2]
            };
            [nearly_solid].into_iter().chain((0..9).map(strip)).collect()
        }
    };
    let [r1, c1, r2, c2] = ends;
    let case = Case::new([side; 2], patches.as_flattened(), [r1, c1, r2, c2, side], Limits::Large);
    let case = case.expect("the families are valid");
    let energy = fast::least_energy(&case).map(|least| least - usize::from(rng.bool()));
    energy.and_then(|energy| case.with_energy(energy)).unwrap_or(case).to_string()
}

/// A [`random_city`] as text.
pub fn city(name: &str, rng: &mut Rng) -> String {
    random_city(name, rng).to_string()
}

/// A random city of the size and range in a name such as `12x12-80`.
pub fn random_city(name: &str, rng: &mut Rng) -> klingon::Case {
    let numbers: Vec<usize> = name.split(['x', '-']).flat_map(str::parse).collect();
    let city = klingon::random(rng.u64(..), numbers[0], numbers[1], numbers[2] as u32);
    city.expect("the names are valid")
}

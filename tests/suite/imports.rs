//! Imports run one way, and the readers of the rules stay apart. `docs/architecture.md` has the map.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each top-level module, and the others that it may name besides the plumbing.
const ALLOWED: [(&str, &[&str]); 17] = [
    ("gather", &[]),
    ("lock", &[]),
    ("tuning", &[]),
    ("turns", &[]),
    ("vectors", &[]),
    ("grid", &[]),
    ("text", &[]),
    ("forms", &["text"]),
    ("proof", &["puzzle", "grid", "text"]),
    ("puzzle", &["grid", "text"]),
    ("bench", &["puzzle", "text"]),
    ("judge", &["bench", "puzzle", "text"]),
    ("energy", &["puzzle", "proof", "forms", "grid", "text"]),
    ("klingon", &["puzzle", "proof", "forms", "grid", "text"]),
    ("targets", &["bench", "energy", "klingon", "puzzle", "grid", "text"]),
    ("render", &["energy", "klingon", "grid", "text"]),
    (
        "cli",
        &[
            "judge", "targets", "bench", "render", "energy", "klingon", "puzzle", "proof", "grid",
            "text",
        ],
    ),
];

const PLUMBING: [&str; 5] = ["gather", "lock", "tuning", "turns", "vectors"];

/// A path from the crate's root.
type Name = Vec<String>;

/// The code of each file, without its comments, by module.
struct Tree(BTreeMap<Name, String>);

fn name(path: &str) -> Name {
    path.split("::").map(|part| part.trim().to_owned()).collect()
}

/// `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`.
fn expand(tree: &str) -> Vec<String> {
    let Some(open) = tree.rfind('{') else {
        return tree.split(',').map(str::to_owned).collect();
    };
    let close = open + tree[open..].find('}').unwrap();
    let start = tree[..open].rfind([',', '{']).map_or(0, |at| at + 1);
    let items = tree[open + 1..close].split(',').filter(|item| !item.trim().is_empty());
    let items: Vec<_> = items.map(|item| format!("{}{item}", &tree[start..open])).collect();
    expand(&format!("{}{}{}", &tree[..start], items.join(","), &tree[close + 1..]))
}

impl Tree {
    fn load() -> Self {
        let mut tree = Self(BTreeMap::new());
        tree.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
        for root in ["lib", "main", "build"] {
            tree.0.remove(&name(root)).unwrap();
        }
        // The light crate's root is not in the package file.
        tree.0.remove(&name("core::lib"));
        tree
    }

    fn read(&mut self, path: &Path, module: Name) {
        if path.is_dir() {
            for file in fs::read_dir(path).unwrap().map(|file| file.unwrap().path()) {
                let stem = file.file_stem().unwrap().to_str().unwrap().to_owned();
                let inner = module.iter().cloned().chain((stem != "mod").then_some(stem));
                self.read(&file, inner.collect());
            }
        } else if path.extension().unwrap() == "rs" {
            let text = fs::read_to_string(path).unwrap();
            let code: Vec<_> = text.lines().map(|line| line.split("//").next().unwrap()).collect();
            self.0.insert(module, code.join("\n"));
        }
    }

    /// The paths in a module's `pub use` lines, and all its other paths, that stay in the crate.
    fn paths(&self, module: &Name) -> [Vec<Name>; 2] {
        let (mut exports, mut others) = (Vec::new(), Vec::new());
        for statement in self.0[module].split(';') {
            let last_line = |text: &str| text.rsplit('\n').next().unwrap().trim().to_owned();
            match statement.split_once("use ").map(|(before, tree)| (last_line(before), tree)) {
                Some((before, tree)) if before.is_empty() => others.extend(expand(tree)),
                Some((before, tree)) if before.starts_with("pub") => exports.extend(expand(tree)),
                _ => {
                    let words =
                        statement.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
                    others.extend(words.filter(|word| word.contains("::")).map(str::to_owned));
                }
            }
        }
        let absolute = |path: &String| {
            let (mut whole, path) = (module.clone(), name(path));
            for (index, part) in path.iter().enumerate() {
                match part.as_str() {
                    "crate" => whole.clear(),
                    "super" => _ = whole.pop(),
                    "self" => {}
                    _ => whole.push(part.clone()),
                }
                if index == 0 && part != "crate" && !self.0.contains_key(&whole) {
                    return None;
                }
            }
            Some(whole)
        };
        [exports, others].map(|paths| paths.iter().filter_map(absolute).collect())
    }

    /// The module that defines an item, however often that is re-exported.
    fn home(&self, path: &Name) -> Option<Name> {
        let depth = (1..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth]))?;
        let module = path[..depth].to_vec();
        let [exports, _] = self.paths(&module);
        match exports.iter().find(|export| export.last() == path.get(depth)) {
            Some(export) => self.home(export),
            None => Some(module),
        }
    }

    /// The other files whose items a file uses.
    fn imports(&self, module: &Name) -> BTreeSet<Name> {
        let [_, paths] = self.paths(module);
        paths.iter().filter_map(|path| self.home(path)).filter(|home| home != module).collect()
    }
}

#[test]
fn modules_name_only_those_below_them() {
    let tree = Tree::load();
    for module in tree.0.keys() {
        let (own, allowed) = ALLOWED.iter().find(|(top, _)| *top == module[0]).expect(&module[0]);
        for path in tree.paths(module).concat() {
            let is_allowed = [&[*own], *allowed, &PLUMBING].concat().contains(&&*path[0]);
            assert!(is_allowed, "{module:?} names {path:?}");
        }
    }
}

#[test]
fn naive_solvers_checkers_and_fast_solvers_share_only_the_case() {
    let tree = Tree::load();
    let readers = ["energy::naive", "energy::fast", "energy::certificate", "klingon::naive"];
    let others = [
        "klingon::fast",
        "klingon::sat",
        "klingon::walk",
        "klingon::certificate",
        "klingon::game::naive",
        "klingon::game::fast",
    ];
    // A fast solver may give its evidence in the checker's type, and anyone may have a walk checked.
    let exceptions = [
        ("energy::fast", "energy::certificate"),
        ("klingon::fast", "klingon::sat"),
        ("klingon::game::fast", "klingon::walk"),
        ("klingon::certificate", "klingon::walk"),
    ];
    for reader in readers.into_iter().chain(others) {
        let files = tree.0.keys().filter(|module| module.starts_with(&name(reader)));
        let imports: Vec<_> = files.flat_map(|module| tree.imports(module)).collect();
        assert!(!imports.is_empty(), "{reader}");
        for import in imports.iter().filter(|import| !import.starts_with(&name(reader))) {
            let import = import.join("::");
            let is_shared = ["grid", "lock", "text::lines", "energy::case", "klingon::case"]
                .contains(&&*import)
                || reader.ends_with("fast") && PLUMBING.contains(&&*import);
            assert!(is_shared || exceptions.contains(&(reader, &import)), "{reader} uses {import}");
        }
    }
}

#[test]
fn verify_reaches_no_solver() {
    let tree = Tree::load();
    let mut reached = BTreeSet::new();
    let mut next = ["energy::folder", "klingon::folder", "proof::read"].map(name).to_vec();
    while let Some(module) = next.pop() {
        if reached.insert(module.clone()) {
            next.extend(tree.imports(&module));
        }
    }
    assert!(reached.contains(&name("klingon::certificate::lrat")), "{reached:?}");
    let is_solver = |part: &String| ["fast", "naive", "sat", "prover"].contains(&part.as_str());
    assert_eq!(reached.iter().find(|module| module.iter().any(is_solver)), None);
}

#[test]
fn no_test_is_in_src_where_it_would_never_run() {
    for (module, code) in Tree::load().0 {
        assert!(!code.contains("#[test]"), "{module:?}");
    }
}

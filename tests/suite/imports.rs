//! Imports run one way, and the readers of the rules stay apart. `docs/architecture.md` has the map.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// Each top-level module, and the others that it may name besides the plumbing.
const ALLOWED: [(&str, &[&str]); 14] = [
    ("forms", &[]),
    ("proof", &[]),
    ("shape", &[]),
    ("dice", &[]),
    ("engine", &["dice"]),
    ("puzzle", &["engine", "dice"]),
    ("property", &["puzzle", "engine", "dice"]),
    ("bench", &["property", "puzzle", "engine"]),
    ("judge", &["shape", "puzzle", "engine", "dice"]),
    ("energy", &["puzzle", "dice", "proof", "forms"]),
    ("klingon", &["puzzle", "dice", "proof", "forms"]),
    ("targets", &["shape", "energy", "klingon", "puzzle", "engine"]),
    ("render", &["energy", "klingon"]),
    (
        "cli",
        &["judge", "shape", "targets", "render", "energy", "klingon", "puzzle", "engine", "proof"],
    ),
];

const PLUMBING: [&str; 7] = ["grid", "lock", "set_bits", "text", "tuning", "turns", "vectors"];

/// A path from the crate's root.
type Name = Vec<String>;

/// The paths that one file names, as it writes them. Its unit tests are left out.
#[derive(Default)]
struct Paths {
    exported: Vec<Name>,
    used: Vec<Name>,
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let is_private = matches!(item.vis, Visibility::Inherited);
        leaves(
            &item.tree,
            Vec::new(),
            if is_private { &mut self.used } else { &mut self.exported },
        );
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn leaves(tree: &UseTree, prefix: Name, found: &mut Vec<Name>) {
    let with = |part: &syn::Ident| [prefix.clone(), vec![part.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, with(&path.ident), found),
        UseTree::Name(name) => found.push(with(&name.ident)),
        UseTree::Rename(name) => found.push(with(&name.ident)),
        UseTree::Glob(_) => found.push(prefix),
        UseTree::Group(group) => {
            group.items.iter().for_each(|it| leaves(it, prefix.clone(), found))
        }
    }
}

/// The paths of each file, by module.
struct Tree(BTreeMap<Name, Paths>);

fn name(path: &str) -> Name {
    path.split("::").map(str::to_owned).collect()
}

impl Tree {
    fn load() -> Self {
        let mut tree = Self(BTreeMap::new());
        tree.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
        tree.0.retain(|module, _| !["lib", "main", "build", "core"].contains(&&*module[0]));
        tree
    }

    fn read(&mut self, path: &Path, module: Name) {
        if path.is_dir() {
            for file in fs::read_dir(path).unwrap().map(|file| file.unwrap().path()) {
                let stem = file.file_stem().unwrap().to_str().unwrap().to_owned();
                let inner = module.iter().cloned().chain((stem != "mod").then_some(stem));
                self.read(&file, inner.collect());
            }
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
            self.0.entry(module).or_default().visit_file(&file);
        }
    }

    /// The paths that a module exports, and those that it uses, as far as they stay in the crate.
    fn paths(&self, module: &Name) -> [Vec<Name>; 2] {
        let absolute = |path: &Name| {
            let mut whole = module.clone();
            for (index, part) in path.iter().enumerate() {
                match part.as_str() {
                    "crate" => whole.clear(),
                    "super" => _ = whole.pop(),
                    "self" => {}
                    _ => whole.push(part.clone()),
                }
                if index == 0 && !whole.is_empty() && !self.0.contains_key(&whole) {
                    return None;
                }
            }
            Some(whole)
        };
        let Paths { exported, used } = &self.0[module];
        [exported, used].map(|paths| paths.iter().filter_map(absolute).collect())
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
        let own = module[0].as_str();
        let allowed = ALLOWED.iter().find(|(top, _)| *top == own).map(|&(_, allowed)| allowed);
        let allowed = allowed.or(PLUMBING.contains(&own).then_some(&[])).expect(own);
        for path in tree.paths(module).concat() {
            let is_allowed = [&[own], allowed, &PLUMBING].concat().contains(&&*path[0]);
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
        ("klingon::fast", "klingon::sat::learn"),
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

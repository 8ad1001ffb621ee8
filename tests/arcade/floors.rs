//! Imports point down: between the shell's floors, and from a game's picture to its rules. No
//! files import each other in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{UseTree, visit::Visit};

/// From the top.
const SHELL_FLOORS: [&str; 5] = ["program", "views", "session", "ui", "model"];
const GAMES: [&str; 6] = ["asteroids", "atoms", "blocks", "invaders", "scenes", "statemachine"];
const PICTURE: [&str; 2] = ["draw", "effects"];

/// A file, by its path within its crate: `["ui", "focus"]`. That of `lib.rs` is empty.
type Module = Vec<String>;
/// For each file, the others that it names.
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// Gathers the paths in a file, whether they are in a `use` or in the code.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_tree(path, &step.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_tree(path.clone(), item);
                }
            }
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.0.push(path);
            }
            UseTree::Glob(_) => self.0.push(path),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add_tree(Vec::new(), tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    /// A module within a file holds its tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

/// The file that `path` leads to from `from`, if that is in the same crate.
fn resolve(from: &Module, path: &[String], sources: &BTreeMap<Module, String>) -> Option<Module> {
    let mut module = from.clone();
    for step in path {
        let deeper = [&module[..], std::slice::from_ref(step)].concat();
        match step.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ if sources.contains_key(&deeper) => module = deeper,
            _ => break,
        }
    }
    (module != *from).then_some(module)
}

fn imports(sources: &BTreeMap<Module, String>) -> Imports {
    let of_file = |(module, text): (&Module, &String)| {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(text).unwrap());
        (module.clone(), paths.0.iter().filter_map(|path| resolve(module, path, sources)).collect())
    };
    sources.iter().map(of_file).collect()
}

fn read_folder(folder: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [&module[..], &[name.to_owned()]].concat();
        if name == "tests" {
            continue;
        } else if path.is_dir() {
            read_folder(&path, &child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let own = if matches!(name, "mod" | "lib") { module.clone() } else { child };
            sources.insert(own, fs::read_to_string(path).unwrap());
        }
    }
}

fn sources_of(name: &str) -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    read_folder(&Path::new("crates").join(name).join("src"), &Vec::new(), &mut sources);
    sources
}

/// Each import that `is_wrong`, in words.
fn find(imports: &Imports, is_wrong: impl Fn(&Module, &Module) -> bool) -> Vec<String> {
    let pairs = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let wrong = pairs.filter(|(from, to)| is_wrong(from, to));
    wrong.map(|(from, to)| format!("{} imports {}", from.join("::"), to.join("::"))).collect()
}

fn upward(imports: &Imports) -> Vec<String> {
    // `lib.rs` is above them all, and any other file must be on a floor.
    let depth = |module: &Module| {
        let folder = module.first()?;
        Some(SHELL_FLOORS.iter().position(|floor| floor == folder).expect("a floor"))
    };
    find(imports, |from, to| depth(to) < depth(from))
}

fn in_circles(imports: &Imports) -> Vec<String> {
    find(imports, |from, to| {
        let mut reached = BTreeSet::from([to]);
        let mut waiting = vec![to];
        while let Some(module) = waiting.pop() {
            waiting.extend(imports[module].iter().filter(|next| reached.insert(next)));
        }
        reached.contains(from)
    })
}

/// The files that may join a game's picture to its rules are those that make a mode or list its systems.
fn from_rules_to_picture(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let is_picture = |module: &Module| module.iter().any(|name| PICTURE.contains(&name.as_str()));
    let joins =
        |module: &Module| ["Mode::new(", ".tick("].iter().any(|it| sources[module].contains(it));
    find(&imports(sources), |from, to| is_picture(to) && !is_picture(from) && !joins(from))
}

#[test]
fn each_floor_of_the_shell_imports_only_from_those_below() {
    assert_eq!(upward(&imports(&sources_of("shell"))), [""; 0]);
}

#[test]
fn no_files_above_the_games_import_each_other_in_a_circle() {
    for name in ["shell", "host", "editors"] {
        assert_eq!(in_circles(&imports(&sources_of(name))), [""; 0], "in {name}");
    }
}

#[test]
fn a_games_rules_import_nothing_of_its_picture() {
    for name in GAMES {
        assert_eq!(from_rules_to_picture(&sources_of(name)), [""; 0], "in {name}");
    }
}

#[test]
fn a_view_can_change_nothing_but_the_interface_and_its_own_state() {
    let own = ["Ui", "Inspector", "Learnt"];
    for (module, text) in sources_of("shell") {
        if module.first().is_some_and(|floor| floor == "views") {
            let changed = text.split("ResMut<").skip(1).map(|rest| rest.split('>').next().unwrap());
            // Picking claims the clicks that it has used.
            let is_allowed = |name: &&str| {
                own.contains(name) || (*name == "Devices" && module.ends_with(&["picking".into()]))
            };
            assert_eq!(changed.clone().find(|name| !is_allowed(name)), None, "in {module:?}");
            assert!(!text.contains("Commands") && !text.contains("&mut Cabinet"), "in {module:?}");
        }
    }
}

#[test]
fn a_planted_import_is_found() {
    let planted = |name: &str, file: &str, line: &str| {
        let mut sources = sources_of(name);
        let module: Module = file.split('/').map(str::to_owned).collect();
        *sources.get_mut(&module).unwrap() += line;
        sources
    };
    let sources = planted("shell", "model/notices", "use crate::{ui::{layout::Cut}};");
    assert_eq!(upward(&imports(&sources)), ["model::notices imports ui::layout"]);
    let sources = planted("shell", "ui/layout", "fn f() { super::lists::g() }");
    assert!(in_circles(&imports(&sources)).contains(&"ui::layout imports ui::lists".to_owned()));
    let sources = planted("asteroids", "ship", "use crate::draw::sky::*;");
    assert_eq!(from_rules_to_picture(&sources), ["ship imports draw::sky"]);
}

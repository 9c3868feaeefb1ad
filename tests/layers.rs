//! Each module of the core, and each folder of the Unity components, uses only the layers below its own, as
//! docs/architecture.md draws them.

use std::{collections::BTreeSet, fs, path::Path};

/// From the top down.
const LAYERS: [&[&str]; 9] = [
    &["ffi"],
    &["open_world"],
    &["world", "sdf"],
    &["finder", "terrain"],
    &["broad_phase"],
    &["narrow_phase"],
    &["shape"],
    &["bvh"],
    &["base"],
];

const COMPONENT_LAYERS: [&[&str]; 5] = [
    &["Probe", "Shorelines"],
    &["Crowds", "Budget", "Bushes", "Ground"],
    &["Triggers"],
    &["Mirror", "Jobs"],
    &["Session"],
];

/// The code in a folder, without comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// The first name of each path that follows `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let (mut starts, mut depth) = (vec![], 0);
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match letter {
                '{' | ',' if depth == 1 => starts.push(at + 1),
                _ if depth == 0 => {
                    starts.extend((at == 0).then_some(0));
                    break;
                }
                _ => {}
            }
        }
        let first_name =
            |at: usize| rest[at..].trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
        names.extend(starts.into_iter().filter_map(first_name).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for folder in fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let (module, code) = (folder.file_name().unwrap().to_str().unwrap(), code(&folder));
        let layer = LAYERS.iter().position(|layer| layer.contains(&module)).expect("every module is in a layer");
        let (below, imports) = (LAYERS[layer + 1..].concat(), imports(&code));
        assert!(!imports.is_empty());
        for name in imports {
            assert!(name == module || below.contains(&name), "{module} imports {name}");
        }
    }
}

/// The words of C# code, without those in strings and those that follow a dot, which name members.
fn words(code: &str) -> BTreeSet<&str> {
    let outside_strings = code.lines().flat_map(|line| line.split('"').step_by(2));
    let paths = outside_strings.flat_map(|part| part.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '.'));
    paths.filter_map(|path| path.split('.').next()).collect()
}

/// The C# types that are declared directly in a namespace, and so are indented once.
fn types(code: &str) -> BTreeSet<&str> {
    let declarations = code.lines().filter(|line| line.starts_with("    public ") || line.starts_with("    internal "));
    let names = declarations.filter_map(|line| {
        line.split([' ', '<']).skip_while(|word| !["class", "struct", "enum", "interface"].contains(word)).nth(1)
    });
    names.collect()
}

#[test]
fn a_folder_of_the_components_names_only_types_of_the_layers_below_it() {
    let components = Path::new(env!("CARGO_MANIFEST_DIR")).join("unity/Runtime/Components");
    for path in fs::read_dir(&components).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let is_listed = COMPONENT_LAYERS.concat().contains(&name);
        assert!(
            is_listed || name == "AssemblyInfo.cs" || !(path.is_dir() || name.ends_with(".cs")),
            "{name} is in no layer"
        );
    }
    for (layer, folders) in COMPONENT_LAYERS.iter().enumerate() {
        for folder in *folders {
            let own = code(&components.join(folder));
            for other in COMPONENT_LAYERS[..=layer].concat().iter().filter(|&other| other != folder) {
                let theirs = code(&components.join(other));
                let (declared, used) = (types(&theirs), words(&own));
                assert!(!declared.is_empty());
                let named = Vec::from_iter(declared.intersection(&used));
                assert!(named.is_empty(), "{folder} names {named:?} of {other}");
            }
        }
    }
}

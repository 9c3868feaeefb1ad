//! Each module of the core imports only from the layers below its own, as docs/architecture.md draws them.

use std::{fs, path::Path};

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

/// The code in a folder, without comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).collect()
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

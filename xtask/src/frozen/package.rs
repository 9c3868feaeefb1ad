//! What users' assets and shaders refer to in the Unity package.

use anyhow::{Result, ensure};
use xshell::Shell;

use super::list::List;
use crate::{
    meta,
    project::{files, root, sources},
};

/// The GUIDs that an asset can hold: those of assemblies, of shader files, and of scripts whose public class derives
/// from another, as a component's does. Shaders are included by path, but the others may move.
pub fn guids(sh: &Shell) -> Result<List> {
    let (mut list, package) = (List::new("guids"), root().join("unity"));
    for folder in ["Runtime", "Editor", "Shaders"] {
        for path in files(&package.join(folder))? {
            let asset = meta::asset_name(&package, &path)?;
            let file = asset.rsplit('/').next().unwrap_or(&asset);
            let name = match file.rsplit_once('.') {
                Some((_, "hlsl" | "shader")) => asset.as_str(),
                Some((_, "asmdef")) => file,
                Some((class, "cs")) if !asset.starts_with("Runtime/Core/") => {
                    let (text, start) = (sh.read_file(&path)?, format!("class {class} : "));
                    if !text.lines().any(|line| line.trim_start().starts_with("public ") && line.contains(&start)) {
                        continue;
                    }
                    file
                }
                _ => continue,
            };
            list.add(format!("{} {name}", meta::guid(sh, &path)?));
        }
    }
    Ok(list)
}

/// The constants, uniforms, struct fields and functions of the shader includes.
pub fn shader(sh: &Shell) -> Result<List> {
    let mut list = List::new("shader");
    for path in sources(&["unity/Shaders"], "hlsl")? {
        let (text, mut depth, mut record, mut signature) = (sh.read_file(path)?, 0, None, String::new());
        for line in text.lines().filter_map(|line| line.split("//").next()).map(str::trim) {
            match (line, depth) {
                ("", _) => {}
                ("{", _) => depth += 1,
                ("}" | "};", _) => (depth, record) = (depth - 1, None),
                _ if line.starts_with('#') => match line.split(' ').collect::<Vec<_>>()[..] {
                    ["#define", name, value] => list.add_constant(name, value),
                    ["#ifdef", switch] => list.add(format!("#ifdef {switch}")),
                    _ => {}
                },
                (_, 0) if line.starts_with("struct ") => record = Some(line),
                (_, 0) => {
                    signature = format!("{signature} {line}");
                    if line.ends_with([')', ';']) {
                        let whole = std::mem::take(&mut signature);
                        if !whole.contains("HitpairInternal") {
                            list.add(whole.trim().into());
                        }
                    }
                }
                _ => record.into_iter().for_each(|record| list.add(format!("{record} {{ {line} }}"))),
            }
        }
        ensure!(depth == 0, "a shader include has a brace that is not on a line of its own");
    }
    Ok(list)
}

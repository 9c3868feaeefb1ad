//! What users' assets refer to in the Unity package.

use anyhow::Result;
use xshell::Shell;

use super::list::List;
use crate::{
    meta,
    project::{files, root},
};

/// The GUIDs that an asset can hold: those of assemblies, of shader files, and of scripts whose public class derives
/// from another, as a component's does. Shaders are included by path, but the others may move.
pub fn guids(sh: &Shell) -> Result<List> {
    let (mut lines, package) = (Vec::new(), root().join("unity"));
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
            lines.push(format!("{} {name}", meta::guid(sh, &path)?));
        }
    }
    Ok(List::new("guids", "cargo xtask generate", lines))
}

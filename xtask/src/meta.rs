//! Unity's `.meta` files. A package from git ignores any file without one, and scenes refer to scripts by their GUIDs.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use uuid::Uuid;
use xshell::Shell;

use crate::project::files;

const TRAILER: &str = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n";

/// How Unity is to import a native library.
pub struct PluginSettings {
    /// The platform's group and name, as `Standalone: Win64`.
    pub platform: &'static str,
    pub settings: &'static [&'static str],
    /// The editor's system, if the editor loads it too.
    pub editor: Option<&'static str>,
    /// Whether Unity drops it if another library would be copied to the same place in a player.
    pub gives_way: bool,
}

/// A GUID comes from the path when the file is new. After that it is committed, and moves with its file.
fn header(asset: &str) -> String {
    let guid = Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("com.hitpair.core/{asset}").as_bytes());
    format!("fileFormatVersion: 2\nguid: {}\n", guid.simple())
}

pub fn for_plugin(asset: &str, PluginSettings { platform, settings, editor, gives_way }: &PluginSettings) -> String {
    let entry = |first: &str, enabled: bool, settings: &[&str]| {
        let settings: String = settings.iter().map(|setting| format!("\n        {setting}")).collect();
        let settings = if settings.is_empty() { " {}" } else { &settings };
        format!(
            "  - first:\n      {first}\n    second:\n      enabled: {}\n      settings:{settings}\n",
            u8::from(enabled)
        )
    };
    let system = format!("OS: {}", editor.unwrap_or("AnyOS"));
    let cpu = settings.first().filter(|_| editor.is_some()).unwrap_or(&"CPU: AnyCPU");
    [
        &header(asset),
        "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  iconMap: {}\n  executionOrder: {}\n",
        &format!("  defineConstraints: []\n  isPreloaded: 0\n  isOverridable: {}\n", u8::from(*gives_way)),
        "  isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n",
        &entry("Any:", false, &[]),
        &entry("Editor: Editor", editor.is_some(), &[cpu, "DefaultValueInitialized: true", &system]),
        &entry(platform, true, settings),
        TRAILER,
    ]
    .concat()
}

fn for_asset(asset: &str, is_folder: bool) -> String {
    let importer = match asset.rsplit(['.', '/']).next() {
        _ if is_folder => "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n",
        Some("cs") => {
            "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  defaultReferences: []\n  \
             executionOrder: 0\n  icon: {instanceID: 0}\n"
        }
        Some("asmdef") => "AssemblyDefinitionImporter:\n  externalObjects: {}\n",
        // Unity 2020.2 imports both so. Later versions move an include to their ShaderIncludeImporter.
        Some("shader" | "hlsl") => {
            "ShaderImporter:\n  externalObjects: {}\n  defaultTextures: []\n  nonModifiableTextures: []\n"
        }
        Some("mat") => "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n",
        Some("json") => "PackageManifestImporter:\n  externalObjects: {}\n",
        Some("md") => "TextScriptImporter:\n  externalObjects: {}\n",
        _ => "DefaultImporter:\n  externalObjects: {}\n",
    };
    [&header(asset), importer, TRAILER].concat()
}

/// A path within a package, with forward slashes on any system.
pub fn asset_name(package: &Path, path: &Path) -> Result<String> {
    Ok(path.strip_prefix(package)?.to_str().context("a path is not UTF-8")?.replace('\\', "/"))
}

/// The files and folders that need a `.meta`, and those that have one.
fn survey(package: &Path) -> Result<(BTreeSet<PathBuf>, BTreeSet<PathBuf>)> {
    let (mut assets, mut described) = (BTreeSet::new(), BTreeSet::new());
    for file in files(package)? {
        let name = asset_name(package, &file)?;
        if let Some(asset) = name.strip_suffix(".meta") {
            described.insert(package.join(asset));
        } else if !name.starts_with("Documentation~") && !name.split('/').any(|part| part.starts_with('.')) {
            let needs_one = |path: &&Path| !path.to_string_lossy().ends_with('~');
            assets.extend(file.ancestors().take_while(|path| *path != package).filter(needs_one).map(Path::to_owned));
        }
    }
    Ok((assets, described))
}

pub fn write_missing(sh: &Shell, package: &Path) -> Result<()> {
    let (assets, described) = survey(package)?;
    for asset in assets.difference(&described) {
        sh.write_file(asset.with_added_extension("meta"), for_asset(&asset_name(package, asset)?, asset.is_dir()))?;
    }
    Ok(())
}

pub fn guid(sh: &Shell, asset: &Path) -> Result<String> {
    let text = sh.read_file(asset.with_added_extension("meta"))?;
    let guid = text.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap_or_default();
    ensure!(Uuid::try_parse(guid).is_ok(), "the .meta of {} has no GUID", asset.display());
    Ok(guid.to_owned())
}

pub fn check(sh: &Shell, package: &Path) -> Result<()> {
    let (assets, described) = survey(package)?;
    if let Some(asset) = assets.difference(&described).next() {
        bail!("{} has no .meta; if it is new, run `cargo xtask generate`", asset.display());
    }
    if let Some(asset) = described.difference(&assets).next() {
        bail!("{}.meta describes nothing; if its file has moved, move it too, which keeps the GUID", asset.display());
    }
    let mut owners = HashMap::new();
    for asset in &assets {
        if let Some(other) = owners.insert(guid(sh, asset)?, asset) {
            bail!("{} and {} have the same GUID", other.display(), asset.display());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_orphaned_and_repeated_metas_are_found_and_existing_ones_are_kept() {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        let (package, _inside) = (folder.path(), sh.push_dir(folder.path()));
        let complaint = || check(&sh, package).unwrap_err().to_string();
        sh.write_file("Samples~/One/A.cs", "").unwrap();
        assert!(complaint().contains("One has no .meta"));
        write_missing(&sh, package).unwrap();
        check(&sh, package).unwrap();
        assert!(!sh.path_exists("Samples~.meta"));

        sh.copy_file("Samples~/One/A.cs.meta", "B.cs.meta").unwrap();
        assert!(complaint().contains("describes nothing"));
        sh.write_file("B.cs", "").unwrap();
        write_missing(&sh, package).unwrap();
        assert!(complaint().contains("the same GUID"));
    }
}

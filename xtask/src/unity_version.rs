//! The version of an installed Unity editor.

use std::{fmt, path::Path};

use anyhow::{Context, Result};

pub struct UnityVersion {
    /// As (2022, 3).
    pub release: (u32, u32),
    /// As "62f1".
    patch: String,
}

impl UnityVersion {
    /// The version that the user gave, or else the one in the editor's path, where Unity Hub puts it.
    pub fn of_editor(editor: &Path, given: Option<&str>) -> Result<Self> {
        if let Some(given) = given {
            return Self::parse(given).with_context(|| format!("\"{given}\" is not a Unity version, such as 2022.3"));
        }
        let named = editor.iter().rev().filter_map(|part| part.to_str()).find_map(Self::parse);
        named.context("the editor's path does not have its version; pass --unity-version, as 2022.3")
    }

    /// Without a patch, it takes the first of the release.
    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.trim_start_matches(|c: char| !c.is_ascii_digit()).split('.');
        let release = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let patch = parts.next().and_then(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next());
        let patch = match patch.filter(|patch| !patch.is_empty()).unwrap_or("0") {
            number if number.bytes().all(|digit| digit.is_ascii_digit()) => format!("{number}f1"),
            whole => whole.into(),
        };
        (release.0 >= 2017).then_some(Self { release, patch })
    }
}

impl fmt::Display for UnityVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}.{}", self.release.0, self.release.1, self.patch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_read_from_a_folder_name() {
        let names = ["2020.2.0f1", "Unity 6000.5.2b3", "2022.3", "2021.3.45f1-arm64", "6000.0.30", "Editor", "v1.2"];
        let read = names.map(|name| UnityVersion::parse(name).map_or(String::new(), |version| version.to_string()));
        assert_eq!(read, ["2020.2.0f1", "6000.5.2b3", "2022.3.0f1", "2021.3.45f1", "6000.0.30f1", "", ""]);
    }

    #[test]
    fn a_given_version_comes_before_the_path_s() {
        let read = |given| UnityVersion::of_editor(Path::new("Hub/2020.3.1f1/Editor"), given).ok().map(|it| it.release);
        assert_eq!([None, Some("2022.3"), Some("newest")].map(read), [Some((2020, 3)), Some((2022, 3)), None]);
    }
}

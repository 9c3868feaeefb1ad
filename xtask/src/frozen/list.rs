//! A committed list that only grows, and what this build has for it.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

pub struct List {
    path: String,
    command: &'static str,
    lines: Vec<String>,
    /// What an earlier release may have listed and this build still serves, such as a struct's size before it grew.
    earlier: Vec<String>,
}

impl List {
    pub fn new(name: &str) -> Self {
        let path = format!("{}/lists/{name}.txt", super::FOLDER);
        Self { path, command: "cargo xtask generate", lines: Vec::new(), earlier: Vec::new() }
    }

    pub fn written_by(self, command: &'static str) -> Self {
        Self { command, ..self }
    }

    pub fn add(&mut self, line: String) {
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    pub fn still_serve(&mut self, line: String) {
        self.earlier.push(line);
    }

    /// Adds a `#define`. One that is a version may rise.
    pub fn add_constant(&mut self, name: &str, value: &str) {
        if let (true, Ok(newest)) = (name.ends_with("_VERSION"), value.parse::<u32>()) {
            (1..newest).for_each(|version| self.still_serve(format!("#define {name} {version}")));
        }
        self.add(format!("#define {name} {value}"));
    }

    pub fn check(&self, sh: &Shell) -> Result<()> {
        let new = self.unlisted(&self.committed(sh)?)?;
        ensure!(
            new.is_empty(),
            "{} lacks these; if they are to stay for ever, run `{}`:\n{new}",
            self.path,
            self.command
        );
        Ok(())
    }

    pub fn append(&self, sh: &Shell) -> Result<()> {
        let committed = self.committed(sh)?;
        Ok(sh.write_file(&self.path, [committed.as_str(), &self.unlisted(&committed)?].concat())?)
    }

    fn committed(&self, sh: &Shell) -> Result<String> {
        sh.read_file(&self.path).with_context(|| format!("{} is gone; restore it", self.path))
    }

    /// The lines that `committed` lacks. It is an error if it has any that the build does not serve.
    fn unlisted(&self, committed: &str) -> Result<String> {
        let served: HashSet<_> = self.lines.iter().chain(&self.earlier).map(String::as_str).collect();
        let lost: Vec<_> = committed.lines().filter(|line| !served.contains(line)).collect();
        let lost = lost.join("\n");
        ensure!(lost.is_empty(), "{} promises these, which have changed or gone; restore them:\n{lost}", self.path);
        let listed: HashSet<_> = committed.lines().collect();
        Ok(self.lines.iter().filter(|line| !listed.contains(line.as_str())).flat_map(|line| [line, "\n"]).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_only_grows_and_a_version_only_rises() {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        sh.change_dir(folder.path());
        let build = |version, flag| {
            let mut list = List::new("test");
            list.add_constant("A_VERSION", version);
            list.add_constant("A_FLAG", flag);
            list
        };
        let complaint = |result: Result<()>| result.unwrap_err().to_string();
        let first = build("1", "1");
        assert!(complaint(first.append(&sh)).contains("is gone"));
        sh.write_file(&first.path, "").unwrap();
        assert!(complaint(first.check(&sh)).contains("run `cargo xtask generate`"));
        first.append(&sh).unwrap();
        first.check(&sh).unwrap();

        assert!(complaint(build("1", "2").append(&sh)).contains("changed or gone"));
        build("2", "1").append(&sh).unwrap();
        assert_eq!(sh.read_file(&first.path).unwrap(), "#define A_VERSION 1\n#define A_FLAG 1\n#define A_VERSION 2\n");
        assert!(complaint(first.check(&sh)).contains("changed or gone"));
    }
}

//! A committed list of what users' assets may hold, and the lines that this build has for it.
//!
//! Commands only append to a list. A line leaves it when someone deletes it by hand.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

pub struct List {
    path: String,
    /// The command that appends to the list.
    command: &'static str,
    lines: Vec<String>,
}

impl List {
    pub fn new(name: &str, command: &'static str, lines: Vec<String>) -> Self {
        Self { path: format!("{}/lists/{name}.txt", super::FOLDER), command, lines }
    }

    pub fn check(&self, sh: &Shell) -> Result<()> {
        let new = self.unlisted(&self.committed(sh)?)?;
        ensure!(new.is_empty(), "{} lacks these; run `{}`:\n{new}", self.path, self.command);
        Ok(())
    }

    pub fn append(&self, sh: &Shell) -> Result<()> {
        let committed = self.committed(sh)?;
        Ok(sh.write_file(&self.path, [committed.as_str(), &self.unlisted(&committed)?].concat())?)
    }

    fn committed(&self, sh: &Shell) -> Result<String> {
        sh.read_file(&self.path).with_context(|| format!("{} is gone; restore it", self.path))
    }

    /// Returns the build's lines that `committed` lacks. It is an error if the build lacks any of the committed ones.
    fn unlisted(&self, committed: &str) -> Result<String> {
        let listed = Vec::from_iter(committed.lines().map(String::from));
        let lost = difference(&listed, &self.lines);
        ensure!(
            lost.is_empty(),
            "users' assets may hold these, which have changed or gone. Restore them, or delete their lines from {} if \
             those assets lose nothing:\n{lost}",
            self.path
        );
        Ok(difference(&self.lines, &listed))
    }
}

/// The `lines` that are not among the `others`, as text.
fn difference(lines: &[String], others: &[String]) -> String {
    lines.iter().filter(|line| !others.contains(line)).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_appends_lines_and_only_an_edit_drops_one() {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        sh.change_dir(folder.path());
        let build = |lines: [&str; 2]| List::new("test", "generate", lines.map(String::from).into());
        let complaint = |result: Result<()>| result.unwrap_err().to_string();
        let (first, second) = (build(["a", "b"]), build(["c", "b"]));
        assert!(complaint(first.append(&sh)).contains("is gone"));
        sh.write_file(&first.path, "").unwrap();
        assert!(complaint(first.check(&sh)).contains("run `generate`"));
        first.append(&sh).unwrap();
        first.check(&sh).unwrap();

        assert!(complaint(second.check(&sh)).contains("changed or gone"));
        assert!(complaint(second.append(&sh)).ends_with(":\na\n"));
        sh.write_file(&first.path, "b\n").unwrap();
        second.append(&sh).unwrap();
        assert_eq!(sh.read_file(&first.path).unwrap(), "b\nc\n");
    }
}

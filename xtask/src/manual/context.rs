//! Making source files of samples.
//!
//! A sample with a main function stands alone. Any other needs the variables that it uses, and gets them from the file
//! in tests/manual that has its page's name and its language's extension. There, the line `// Sample: TEXT` stands for
//! the one sample of that page that contains TEXT.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use xshell::Shell;

use super::page::{Language, Page, Sample};
use crate::project::{self, root};

const CONTEXTS: &str = "tests/manual";
const MARKER: &str = "// Sample: ";

/// A file to compile.
pub struct Source<'a> {
    pub page: &'a Page,
    pub language: Language,
    pub path: PathBuf,
    pub is_program: bool,
}

pub fn write_sources<'a>(sh: &Shell, pages: &'a [Page], folder: &Path) -> Result<Vec<Source<'a>>> {
    let (mut sources, mut unused) = (Vec::new(), project::files(&root().join(CONTEXTS))?);
    for page in pages {
        let stem = page.name.trim_start_matches("docs/").trim_end_matches(".md");
        for language in Language::ALL {
            let extension = language.extension();
            let mut write = |name: &str, code: String, is_program| {
                let path = folder.join(format!("{name}.{extension}"));
                sh.write_file(&path, code).map(|()| sources.push(Source { page, language, path, is_program }))
            };
            let samples = page.samples.iter().filter(|sample| sample.language == language);
            let (programs, fragments): (Vec<_>, Vec<_>) = samples.partition(|sample| is_program(sample));
            for program in programs {
                write(&format!("{stem}_{}", program.line), located(page, program), true)?;
            }
            if !fragments.is_empty() {
                let name = format!("{CONTEXTS}/{stem}.{extension}");
                let context = if sh.path_exists(&name) { sh.read_file(&name)? } else { String::new() };
                write(stem, fill(page, &fragments, &name, &context)?, false)?;
                unused.retain(|path| !path.ends_with(&name));
            }
        }
    }
    ensure!(unused.is_empty(), "no page has samples for {unused:?}; rename or remove each");
    Ok(sources)
}

fn is_program(sample: &Sample) -> bool {
    ["fn main(", "int main(", " Main("].iter().any(|main| sample.code.contains(main))
}

/// Tells the compiler which file and line come next, so that its errors point there. Rust has no way to.
fn line_directive(language: Language, file: &str, line: usize) -> String {
    let path = root().join(file).to_string_lossy().replace('\\', "/");
    if language == Language::Rust { String::new() } else { format!("#line {line} \"{path}\"\n") }
}

fn located(page: &Page, sample: &Sample) -> String {
    line_directive(sample.language, &page.name, sample.line) + &sample.code
}

/// The context called `name`, with each marker replaced by its sample. Every sample must get a place.
fn fill(page: &Page, samples: &[&Sample], name: &str, context: &str) -> Result<String> {
    let (mut filled, mut unplaced) = (String::new(), samples.to_vec());
    for (line, number) in context.lines().zip(1..) {
        let Some(text) = line.trim().strip_prefix(MARKER) else {
            filled.extend([line, "\n"]);
            continue;
        };
        let found: Vec<_> = samples.iter().filter(|sample| sample.code.contains(text)).collect();
        let [sample] = found[..] else {
            bail!("{name}:{number}: {} samples of {} contain \"{text}\", but one must", found.len(), page.name);
        };
        filled.extend([located(page, sample), line_directive(sample.language, name, number + 1)]);
        unplaced.retain(|other| other.line != sample.line);
    }
    if let Some(sample) = unplaced.first() {
        bail!(
            "{}:{}: this sample has no context. In {name}, declare what it uses, and put this where it should go:\n  \
             {MARKER}<any text that only this sample of the page contains>",
            page.name,
            sample.line
        );
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(context: &str) -> Result<String, String> {
        let page = Page::parse("a.md", "```rust\none();\n```\n\n```rust\ntwo();\n```").unwrap();
        fill(&page, &page.samples.iter().collect::<Vec<_>>(), "a.rs", context).map_err(|error| error.to_string())
    }

    #[test]
    fn each_marker_becomes_the_sample_that_it_quotes() {
        assert_eq!(filled("{\n  // Sample: two\n}\n// Sample: one").unwrap(), "{\ntwo();\n}\none();\n");
    }

    #[test]
    fn a_sample_without_a_marker_is_named_with_the_file_to_edit() {
        assert!(filled("// Sample: one").unwrap_err().starts_with("a.md:6: this sample has no context. In a.rs"));
    }

    #[test]
    fn a_marker_must_quote_exactly_one_sample() {
        assert!(filled("// Sample: ();").unwrap_err().starts_with("a.rs:1: 2 samples"));
        assert!(filled("// Sample: three").unwrap_err().starts_with("a.rs:1: 0 samples"));
    }
}

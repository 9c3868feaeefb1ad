//! What a Markdown page holds: samples, links and the anchors that links may name.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};
use xshell::Shell;

use crate::project::{self, root};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    C,
    CSharp,
    Hlsl,
    Rust,
}

/// The fences that hold nothing to compile.
const OTHER_FENCES: [&str; 7] = ["diff", "json", "mermaid", "sh", "text", "toml", "xml"];

impl Language {
    pub const ALL: [Self; 4] = [Self::C, Self::CSharp, Self::Hlsl, Self::Rust];

    /// An unknown name is an error, so that a sample cannot escape under another spelling.
    fn of_fence(name: &str) -> Result<Option<Self>> {
        Ok(Some(match name {
            "c" => Self::C,
            "csharp" => Self::CSharp,
            "hlsl" => Self::Hlsl,
            "rust" => Self::Rust,
            _ if OTHER_FENCES.contains(&name) => return Ok(None),
            _ => bail!("mark this block as c, csharp, hlsl or rust, or as one of {}", OTHER_FENCES.join(", ")),
        }))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::CSharp => "cs",
            Self::Hlsl => "hlsl",
            Self::Rust => "rs",
        }
    }
}

pub struct Sample {
    pub language: Language,
    /// That of its first line of code.
    pub line: usize,
    pub code: String,
}

#[derive(Default)]
pub struct Page {
    /// From the project's root, with forward slashes.
    pub name: String,
    pub samples: Vec<Sample>,
    /// Inline code, and the blocks that are not samples.
    pub quotes: Vec<String>,
    anchors: Vec<String>,
    links: Vec<(usize, String)>,
}

impl Page {
    pub fn read_all(sh: &Shell) -> Result<Vec<Self>> {
        let read = |path: &PathBuf| {
            Self::parse(&path.strip_prefix(root())?.to_string_lossy().replace('\\', "/"), &sh.read_file(path)?)
        };
        project::sources(&["README.md", "docs"], "md")?.iter().map(read).collect()
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut page = Self { name: name.into(), ..Self::default() };
        // The text since the last heading or block began, and that block's language.
        let (mut inside, mut language) = (String::new(), None);
        for (event, range) in TextMergeWithOffset::new(Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter())
        {
            let line = || text[..range.start].matches('\n').count() + 1;
            match event {
                Event::Start(Tag::Heading { .. }) => inside.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let fence = if let CodeBlockKind::Fenced(fence) = &kind { fence } else { "" };
                    language = Language::of_fence(fence).with_context(|| format!("{name}:{}", line()))?;
                    inside.clear();
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push((line(), dest_url.into_string()));
                }
                Event::Text(part) => inside += &part,
                Event::Code(part) => {
                    inside += &part;
                    page.quotes.push(part.into_string());
                }
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&inside),
                Event::End(TagEnd::CodeBlock) => match language {
                    Some(language) => page.samples.push(Sample { language, line: line() + 1, code: inside.clone() }),
                    None => page.quotes.push(inside.clone()),
                },
                _ => {}
            }
        }
        Ok(page)
    }

    /// As GitHub makes them: in lower case, with hyphens for spaces, no punctuation, and a number on a repeat.
    fn add_anchor(&mut self, heading: &str) {
        let is_kept = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let plain = heading.to_lowercase().replace(' ', "-").replace(|c| !is_kept(c), "");
        let numbered = (1..).map(|repeat| format!("{plain}-{repeat}"));
        let free = [plain.clone()].into_iter().chain(numbered).find(|anchor| !self.anchors.contains(anchor));
        self.anchors.extend(free);
    }

    fn check_link(&self, link: &str, pages: &[Self]) -> Result<()> {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let own = root().join(&self.name);
        let target = if file.is_empty() { own } else { own.with_file_name(file) };
        let target = target.canonicalize().ok().context("there is no such file")?;
        let is_target = |page: &&Self| root().join(&page.name).canonicalize().is_ok_and(|path| path == target);
        let has_anchor = |page: &Self| page.anchors.iter().any(|known| known == anchor);
        ensure!(anchor.is_empty() || pages.iter().find(is_target).is_some_and(has_anchor), "there is no such heading");
        Ok(())
    }
}

/// Fails with every relative link that names a missing file or heading.
pub fn check_links(pages: &[Page]) -> Result<()> {
    let mut broken = Vec::new();
    for page in pages {
        for (line, link) in page.links.iter().filter(|(_, link)| !link.contains(':')) {
            broken.extend(page.check_link(link, pages).err().map(|why| format!("{}:{line}: {link}: {why}", page.name)));
        }
    }
    ensure!(broken.is_empty(), "some links are broken:\n{}", broken.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_to_missing_files_and_headings_are_reported() -> Result<()> {
        let text = "# In C#, with `Cast`\n# Twice\n# Twice\n\
                    [a](#in-c-with-cast) [b](README.md#twice-1) [c](docs/../LICENSE) [d](https://example.com/#x)\n\
                    [e](#twice-2)\n![f](gone.png)";
        let error = check_links(&[Page::parse("README.md", text)?]).unwrap_err().to_string();
        let expected =
            ["README.md:5: #twice-2: there is no such heading", "README.md:6: gone.png: there is no such file"];
        assert_eq!(error.lines().skip(1).collect::<Vec<_>>(), expected);
        Ok(())
    }

    #[test]
    fn a_block_in_an_unknown_language_or_none_is_refused() {
        for text in ["```cs\nint a;\n```", "```\nint a;\n```", "    int a;"] {
            assert!(Page::parse("README.md", text).is_err(), "{text}");
        }
    }
}

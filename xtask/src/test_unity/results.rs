//! Reading the NUnit 3 XML in which Unity's test runner reports.

use std::fmt;

use anyhow::{Result, ensure};
use roxmltree::{Document, Node};

#[derive(Default)]
pub struct Results {
    pub passed: usize,
    pub failures: Vec<Failure>,
    /// Ignored and inconclusive tests.
    pub skipped: usize,
}

pub struct Failure {
    name: String,
    /// The message and the stack trace.
    details: String,
}

impl Results {
    pub fn parse(xml: &str) -> Result<Self> {
        let document = Document::parse(xml)?;
        ensure!(document.root_element().has_tag_name("test-run"), "it is not an NUnit test run");
        let mut results = Self::default();
        for node in document.descendants() {
            match (node.tag_name().name(), node.attribute("result").unwrap_or_default()) {
                ("test-case", "Passed" | "Warning") => results.passed += 1,
                ("test-case", "Skipped" | "Inconclusive") => results.skipped += 1,
                ("test-case", _) => results.failures.push(Failure::of(node)),
                // A suite can fail by itself, as in its one-time teardown.
                ("test-suite" | "test-run", _) if has_failed(node) && !node.descendants().skip(1).any(has_failed) => {
                    results.failures.push(Failure::of(node));
                }
                _ => {}
            }
        }
        Ok(results)
    }

    pub fn totals(&self) -> String {
        format!("{} passed, {} failed, {} skipped", self.passed, self.failures.len(), self.skipped)
    }
}

/// Unity writes a run's result as "Failed(Child)".
fn has_failed(node: Node) -> bool {
    node.attribute("result").is_some_and(|result| result.starts_with("Failed"))
}

impl Failure {
    fn of(test: Node) -> Self {
        let parts = test.children().filter(|child| child.has_tag_name("failure")).flat_map(|it| it.descendants());
        let texts = parts.filter(Node::is_text).filter_map(|part| part.text());
        let lines = texts.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty());
        Self {
            name: test.attribute("fullname").or(test.attribute("name")).unwrap_or("the test run").into(),
            details: lines.map(|line| format!("    {line}\n")).collect(),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "FAILED {}\n{}", self.name, self.details)
    }
}

//! Finding in the editor's log why a run went wrong.

use std::{collections::HashSet, fs, path::Path};

const MAX_QUOTED_LINES: usize = 20;

/// Each cause, and phrases in lower case by which it is known. A healthy log has errors from the licensing client
/// too, so only its final verdicts count.
const CAUSES: [(&str, &[&str]); 3] = [
    ("Scripts do not compile", &["error cs", "scripts have compiler errors"]),
    (
        "Packages cannot be resolved. The first run downloads the test framework, so it needs a network",
        &["error occurred while resolving packages", "project has invalid dependencies", ": package [com.unity"],
    ),
    (
        "Unity seems to have no licence. Activate one in Unity Hub, or with -serial",
        &[
            "no valid unity editor license",
            "has not been activated",
            "failed to activate/update license",
            "license is not active",
        ],
    ),
];

/// Quotes the lines that name a known cause, or else the last lines, and says where the logs are.
pub fn explain(logs: &[&Path]) -> String {
    let read = |&log| Some((log, String::from_utf8_lossy(&fs::read(log).ok()?).into_owned()));
    let logs: Vec<(&Path, String)> = logs.iter().filter_map(read).filter(|(_, text)| !text.trim().is_empty()).collect();
    if logs.is_empty() {
        return "It wrote no log.".into();
    }
    let lines: Vec<_> = logs.iter().flat_map(|(_, text)| text.lines()).filter(|line| !line.trim().is_empty()).collect();
    let known = CAUSES.iter().find_map(|&(cause, phrases)| {
        // Unity repeats each compile error several times.
        let mut seen = HashSet::new();
        let names_cause = |line: &&str| phrases.iter().any(|phrase| line.to_lowercase().contains(phrase));
        let found: Vec<_> = lines.iter().copied().filter(names_cause).filter(|&line| seen.insert(line)).collect();
        (!found.is_empty()).then_some((cause, found))
    });
    let last = || ("The log ends", lines[lines.len().saturating_sub(MAX_QUOTED_LINES)..].to_vec());
    let (heading, quoted) = known.unwrap_or_else(last);
    let quoted: String = quoted.iter().take(MAX_QUOTED_LINES).map(|line| format!("    {line}\n")).collect();
    let places: Vec<_> = logs.iter().map(|(log, _)| log.display().to_string()).collect();
    format!("{heading}:\n{quoted}The whole log is in {}", places.join(" and "))
}

//! Counts the failures of a test's many cases, so that one run shows every group of cases that is wrong.

use std::{collections::BTreeMap, fmt::Write};

#[derive(Default)]
struct Group {
    checks: usize,
    failures: usize,
    first_failure: String,
}

#[derive(Default)]
pub struct Tally {
    groups: BTreeMap<String, Group>,
}

impl Tally {
    /// Counts one check in a group. `describe` says how to repeat it, and is called for the group's first failure.
    pub fn check(&mut self, group: &str, is_right: bool, describe: impl FnOnce() -> String) {
        let group = self.groups.entry(group.to_owned()).or_default();
        group.checks += 1;
        group.failures += usize::from(!is_right);
        if !is_right && group.failures == 1 {
            group.first_failure = describe();
        }
    }

    /// Fails if any check did, or if a group had fewer than `fewest_checks`, which would prove too little.
    #[track_caller]
    pub fn finish(self, fewest_checks: usize) {
        let mut report = String::new();
        for (name, Group { checks, failures, first_failure }) in &self.groups {
            if *failures > 0 {
                writeln!(report, "{name}: {failures} of {checks} are wrong. The first: {first_failure}").unwrap();
            } else if *checks < fewest_checks {
                writeln!(report, "{name}: only {checks} checks were made").unwrap();
            }
        }
        let right = self.groups.iter().filter(|(_, group)| group.failures == 0);
        let right: Vec<_> = right.map(|(name, group)| format!("{name} ({})", group.checks)).collect();
        assert!(!self.groups.is_empty(), "nothing was checked");
        assert!(report.is_empty(), "\n{report}Without a failure: {}", right.join("; "));
    }
}

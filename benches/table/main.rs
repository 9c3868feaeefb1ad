//! Prints the tables of `docs/benchmarks.md`. Arguments keep only the rows whose "table scene" name contains one of them.

#[path = "../common/mod.rs"]
mod common;
mod race;

use common::{
    Contestant,
    plugin::PluginFinder,
    rivals::Parry,
    scenes::{self, Named, Scene},
};
use race::{Times, race};

fn main() {
    against_parry("finder", &scenes::FINDER, |_| Box::new(PluginFinder::new(1)));
    threads();
}

/// The rows of a table that the arguments ask for, under its heading if there are any.
fn rows(table: &str, columns: &[&str], scenes: &[Named]) -> Vec<Named> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let is_wanted = |name| wanted.is_empty() || wanted.iter().any(|word| format!("{table} {name}").contains(word));
    let rows: Vec<_> = scenes.iter().copied().filter(|&(name, _)| is_wanted(name)).collect();
    if !rows.is_empty() {
        println!("\n| Scene ({table}) | {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len()));
    }
    rows
}

/// Milliseconds to three significant digits.
fn ms(time: f64) -> String {
    format!("{time:.*}", (2.0 - time.log10().floor()).max(0.0) as usize)
}

fn against_parry(table: &str, scenes: &[Named], hitpair: impl Fn(&Scene) -> Box<dyn Contestant>) {
    for (name, make) in rows(table, &["Pairs", "parry3d, ms", "Hitpair, ms", "99th percentile", "Lead"], scenes) {
        let (times, pairs) = race(&mut make(), |scene| {
            let rivals = Parry::variants(scene).into_iter().map(|rival| Box::new(rival) as _);
            std::iter::once(hitpair(scene)).chain(rivals).collect()
        });
        let (own, rival) = (times[0], Times::fastest(&times[1..]).median);
        let lead = rival / own.median;
        println!("| {name} | {pairs} | {} | {} | {} | {lead:.1}× |", ms(rival), ms(own.median), ms(own.p99));
    }
}

fn threads() {
    let sizes: [Named; 5] = [
        ("uniform 10k", || scenes::uniform(10_000)),
        ("uniform 50k", || scenes::uniform(50_000)),
        ("uniform 100k", || scenes::uniform(100_000)),
        ("uniform 1M", || scenes::uniform(1_000_000)),
        ("mixed", scenes::mixed),
    ];
    for (name, make) in rows("threads", &["One, ms", "Two, ms", "Gain"], &sizes) {
        let (times, _) = race(&mut make(), |_| [1, 2].map(|threads| Box::new(PluginFinder::new(threads)) as _).into());
        let (one, two) = (times[0].median, times[1].median);
        println!("| {name} | {} | {} | {:.2}× |", ms(one), ms(two), one / two);
    }
}

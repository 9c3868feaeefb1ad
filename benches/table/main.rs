//! Prints the tables of `docs/benchmarks.md`. Arguments keep only the rows whose "table scene." name has one of them.

mod budget;
mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod geometry;
mod map_cliffs;
mod race;
mod release;
mod rivals;
mod shorelines;
mod snapshots;
mod surfaces;
mod terrain;
mod world_cliffs;

use race::Times;

fn main() {
    rivals::print();
    release::print();
    cliffs::print();
    world_cliffs::print();
    geometry::print();
    surfaces::print();
    snapshots::print();
    shorelines::print();
    terrain::print();
    budget::print();
    map_cliffs::print();
}

/// The rows of a table that the arguments ask for, under its heading if there are any.
fn rows<T: Copy>(table: &str, columns: &str, scenes: &[(&'static str, T)]) -> Vec<(&'static str, T)> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let is_wanted = |name| wanted.is_empty() || wanted.iter().any(|word| format!("{table} {name}.").contains(word));
    let rows: Vec<_> = scenes.iter().copied().filter(|&(name, _)| is_wanted(name)).collect();
    if !rows.is_empty() {
        println!("\n| Scene ({table}) | {columns} |\n|---|{}", "--:|".repeat(columns.split('|').count()));
    }
    rows
}

/// Milliseconds to three significant digits.
fn ms(time: f64) -> String {
    format!("{time:.*}", (2.0 - time.log10().floor()).max(0.0) as usize)
}

fn lead_columns(counted: &str, rival: &str) -> String {
    format!("{counted} | {rival}, ms | Hitpair, ms | Its worst | Lead")
}

/// The second contestant's mean frame over that of the first, which is Hitpair.
fn lead(times: &[Times]) -> f64 {
    times[1].mean / times[0].mean
}

fn print_lead(name: &str, (times, count): (Vec<Times>, usize)) {
    let (columns, lead) = ([times[1].mean, times[0].mean, times[0].worst].map(ms).join(" | "), lead(&times));
    println!("| {name} | {count} | {columns} | {lead:.*}× |", if lead < 2.0 { 2 } else { 1 });
}

//! Prints the tables of `docs/benchmarks.md`. Arguments keep only the rows whose "table scene" name has one of them.

mod budget;
#[path = "../common/mod.rs"]
mod common;
mod race;
mod shorelines;
mod terrain;

use std::time::Duration;

use common::{
    Contestant,
    layouts::layout,
    parry::{Parry, ParryQueries},
    plugin::{Forgetful, PluginFinder, PluginQueries, PluginWorld},
    questions::{Question, Questions},
    rapier::Rapier,
    scenes::{self, Named, Scene},
};
use race::{Times, equal, race, race_for, within_rounding};

fn main() {
    for (name, make) in rows("finder", &lead_columns("Pairs", "parry3d"), &scenes::FINDER) {
        print_lead(name, race(&mut make(), |scene| field(PluginFinder::new(1), parries(scene)), equal));
    }
    for (name, make) in rows("afresh", &lead_columns("Pairs", "parry3d"), &scenes::FINDER) {
        let enter = |scene: &Scene| field(Forgetful(PluginFinder::new(1)), parries(scene));
        print_lead(name, race(&mut make(), enter, equal));
    }
    for (name, make) in rows("world", &lead_columns("Pairs", "parry3d"), &scenes::WORLD) {
        let mut scene = make();
        let agree = if scene.shapes.is_empty() { equal } else { within_rounding };
        print_lead(name, race(&mut scene, |scene| field(PluginWorld::new(scene, false), parries(scene)), agree));
    }
    layouts();
    sensors();
    queries("rays", Question::Ray);
    queries("nearest", Question::Nearest);
    threads();
    shorelines::print();
    terrain::print();
    budget::print();
}

/// With and without `optimize_incremental`. The tables report the faster.
fn parries(scene: &Scene) -> [Parry; 2] {
    [false, true].map(|optimize| Parry::new(scene, optimize))
}

/// Hitpair, then each way of running its rival.
fn field<R: Contestant + 'static>(
    own: impl Contestant + 'static,
    rivals: impl IntoIterator<Item = R>,
) -> Vec<Box<dyn Contestant>> {
    std::iter::once(Box::new(own) as _).chain(rivals.into_iter().map(|rival| Box::new(rival) as _)).collect()
}

/// The rows of a table that the arguments ask for, under its heading if there are any.
fn rows<T: Copy>(table: &str, columns: &str, scenes: &[(&'static str, T)]) -> Vec<(&'static str, T)> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let is_wanted = |name| wanted.is_empty() || wanted.iter().any(|word| format!("{table} {name}").contains(word));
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
    format!("{counted} | {rival}, ms | Hitpair, ms | Mean | 99th percentile | Lead | Lead in the mean")
}

/// The fastest rival's median over Hitpair's, and the same for the means.
fn leads(times: &[Times]) -> [f64; 2] {
    let mean = times[1..].iter().map(|rival| rival.mean).fold(f64::INFINITY, f64::min);
    [Times::fastest(&times[1..]).median / times[0].median, mean / times[0].mean]
}

fn print_lead(name: &str, (times, count): (Vec<Times>, usize)) {
    let (own, [lead, in_the_mean]) = (times[0], leads(&times));
    let columns = [Times::fastest(&times[1..]).median, own.median, own.mean, own.p99].map(ms).join(" | ");
    println!("| {name} | {count} | {columns} | {lead:.1}× | {in_the_mean:.1}× |");
}

/// Hunts for the layouts on which the finder's lead is smallest. `HITPAIR_LAYOUTS=first..end` takes other seeds.
fn layouts() {
    let range = std::env::var("HITPAIR_LAYOUTS").unwrap_or("0..200".into());
    let seeds = range.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    for (_, seeds) in rows("layouts", &lead_columns("Pairs", "parry3d"), &[("generated", &seeds)]) {
        let run = |seed: u64| {
            let (mut scene, text) = layout(seed);
            let enter = |scene: &Scene| field(PluginFinder::new(1), parries(scene));
            (format!("{seed}: {text}"), race_for(Duration::from_millis(50), &mut scene, enter, equal))
        };
        let mut all: Vec<_> = seeds.clone().expect("HITPAIR_LAYOUTS is first..end").map(run).collect();
        all.sort_by(|(_, (a, _)), (_, (b, _))| leads(a)[1].total_cmp(&leads(b)[1]));
        all.iter().take(12).for_each(|(name, result)| print_lead(name, result.clone()));
        println!(
            "\n| Lead | Least | 10th percentile | Median | 90th percentile | Below 4× |\n|---|--:|--:|--:|--:|--:|"
        );
        for (which, name) in ["In the median frame", "In the mean"].into_iter().enumerate() {
            let mut leads: Vec<_> = all.iter().map(|(_, (times, _))| leads(times)[which]).collect();
            leads.sort_by(f64::total_cmp);
            let spread = [0, 1, 5, 9].map(|tenths| format!("{:.1}×", leads[leads.len() * tenths / 10])).join(" | ");
            println!("| {name} | {spread} | {} of {} |", leads.partition_point(|&lead| lead < 4.0), leads.len());
        }
    }
}

fn sensors() {
    for (name, make) in rows("sensors", &lead_columns("Pairs", "rapier3d"), &[("bullet hell", scenes::bullet_hell)]) {
        // Sweeps find more than the rival can, so a world without them runs beside the two to check its count.
        let enter = |scene: &Scene| {
            let mut field = field(PluginWorld::new(scene, true), [Rapier::new(scene)]);
            field.push(Box::new(PluginWorld::new(scene, false)));
            field
        };
        let (mut times, pairs) =
            race(&mut make(), enter, |counts| counts[0] >= counts[2] && within_rounding(&counts[1..]));
        times.pop();
        print_lead(name, (times, pairs));
    }
}

fn queries(table: &str, kind: Question) {
    let scenes: [Named; 3] = [
        ("open world, at rest", || scenes::open_world().frozen()),
        ("uniform 10k, at rest", || scenes::uniform(10_000).frozen()),
        ("uniform 10k, moving", || scenes::uniform(10_000)),
    ];
    for (name, make) in rows(table, &lead_columns("Hits", "parry3d"), &scenes) {
        let mut scene = make();
        let questions = Questions::about(&scene, kind);
        let enter = |scene: &Scene| {
            field(
                PluginQueries::new(scene, questions.clone()),
                parries(scene).map(|parry| ParryQueries::new(parry, questions.clone())),
            )
        };
        print_lead(name, race(&mut scene, enter, within_rounding));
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
    for (name, make) in rows("threads", "One, ms | Two, ms | Gain | Gain in the mean", &sizes) {
        let (times, _) = race(&mut make(), |_| field(PluginFinder::new(1), [PluginFinder::new(2)]), equal);
        let (one, two) = (times[0].median, times[1].median);
        println!("| {name} | {} | {} | {:.2}× | {:.2}× |", ms(one), ms(two), one / two, times[0].mean / times[1].mean);
    }
}

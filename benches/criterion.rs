//! Criterion benchmarks, for watching one change. `cargo xtask bench` prints the comparison with the rivals.

mod common;

use std::time::{Duration, Instant};

use common::{
    Contestant,
    parry::{Parry, ParryQueries},
    plugin::{PluginFinder, PluginQueries, PluginWorld},
    questions::{Question, Questions},
    rapier::Rapier,
    scenes::{self, Scene},
};
use criterion::{Bencher, Criterion};
use hitpair::{Grid, Sdf, SdfSample};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for (name, make) in scenes::FINDER {
        frames(&mut criterion, &format!("finder/{name}"), make, |_| PluginFinder::new(1));
        frames(&mut criterion, &format!("parry3d/{name}"), make, |scene| Parry::new(scene, true));
    }
    for (name, make) in scenes::WORLD {
        frames(&mut criterion, &format!("world/{name}"), make, |scene| PluginWorld::new(scene, false));
    }
    frames(&mut criterion, "world/bullet hell", scenes::bullet_hell, |scene| PluginWorld::new(scene, true));
    frames(&mut criterion, "rapier3d/bullet hell", scenes::bullet_hell, Rapier::new);
    let at_rest = || scenes::open_world().frozen();
    for (name, kind) in [("rays", Question::Ray), ("nearest", Question::Nearest)] {
        frames(&mut criterion, &format!("world/{name}"), at_rest, |scene| {
            PluginQueries::new(scene, Questions::about(scene, kind))
        });
        frames(&mut criterion, &format!("parry3d/{name}"), at_rest, |scene| {
            ParryQueries::new(Parry::new(scene, false), Questions::about(scene, kind))
        });
    }
    criterion.bench_function("sdf/sample 10k", sample_sdf);
    criterion.final_summary();
}

/// Times frames without the moves between them.
fn frames<C: Contestant>(criterion: &mut Criterion, name: &str, make: fn() -> Scene, enter: impl Fn(&Scene) -> C) {
    let mut made = None;
    criterion.bench_function(name, |bencher| {
        let (contestant, scene) = made.get_or_insert_with(|| {
            let scene = make();
            (enter(&scene), scene)
        });
        bencher.iter_custom(|frames| {
            let frame = |_| {
                scene.advance();
                let start = Instant::now();
                std::hint::black_box(contestant.frame(scene));
                start.elapsed()
            };
            (0..frames).map(frame).sum()
        });
    });
}

fn sample_sdf(bencher: &mut Bencher) {
    let mut rng = fastrand::Rng::with_seed(1);
    let island = |texel: usize| ((texel % 1024) as f32 - 512.0).hypot((texel / 1024) as f32 - 512.0) - 300.0;
    let distances: Vec<_> = (0..1024 * 1024).map(island).collect();
    let sdf = Sdf::from_distances(&Grid::new(&distances, 1024, 1024)).unwrap();
    let positions: Vec<_> = (0..10_000).map(|_| [rng.f32() * 1023.0, 0.0, rng.f32() * 1023.0]).collect();
    let mut samples = vec![SdfSample::default(); positions.len()];
    bencher.iter(|| sdf.sample(&positions, std::hint::black_box(&mut samples)));
}

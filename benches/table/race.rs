//! Timing contestants in turn over the same frames.

use std::time::{Duration, Instant};

use crate::common::{Contestant, scenes::Scene};

const WARM_UP_FRAMES: usize = 5;
/// Timed frames come in whole cycles of parry3d's rebuilds: of every length, and for over [`LARGE`] bodies of the longer ones.
const CYCLE: usize = 110;
const SHORT_CYCLE: usize = 22;
const LARGE: usize = 200_000;
const MAX_HEATS: usize = 25;
pub const PATIENCE: Duration = Duration::from_secs(2);

/// One contestant's frame times, in milliseconds.
#[derive(Clone, Copy)]
pub struct Times {
    pub median: f64,
    pub mean: f64,
    pub p99: f64,
    /// In a race, the slowest frame by its median over the heats, which leaves out what other programs cost.
    pub worst: f64,
}

impl Times {
    pub fn of(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        Self { median: times[times.len() / 2], mean, p99: times[times.len() * 99 / 100], worst: times[times.len() - 1] }
    }
}

/// Runs `call`, and notes how long it took.
pub fn time<T>(times: &mut Vec<f64>, call: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = call();
    times.push(start.elapsed().as_secs_f64() * 1e3);
    result
}

pub type Entrants = Vec<Box<dyn Contestant>>;
/// Whether the contestants' counts in a frame agree.
pub type Agree = fn(&[usize]) -> bool;

/// Returns each contestant's times and the last frame's pairs. It panics unless each frame's counts `agree`.
///
/// Each heat starts the scene again, with fresh contestants.
pub fn race(scene: &Scene, enter: impl Fn(&Scene) -> Entrants, agree: Agree) -> (Vec<Times>, usize) {
    race_for(PATIENCE, scene, enter, agree)
}

fn timed_frames(scene: &Scene) -> usize {
    match scene.positions.len() {
        bodies if bodies > LARGE => SHORT_CYCLE,
        // What a moving body learns of the static ones lasts for up to 200 frames, and renewing it must be timed too.
        bodies if (1..bodies).contains(&scene.moving()) => 6 * CYCLE,
        _ => CYCLE,
    }
}

/// As [`race`], starting no more heats after this long. A shorter patience than the usual one may get a single heat.
pub fn race_for(
    patience: Duration,
    scene: &Scene,
    enter: impl Fn(&Scene) -> Entrants,
    agree: Agree,
) -> (Vec<Times>, usize) {
    let (mut times, mut counts) = (Vec::new(), Vec::new());
    let (start, frames) = (Instant::now(), timed_frames(scene));
    let fewest_heats = if patience < PATIENCE { 1 } else { 3 };
    for _ in (0..MAX_HEATS).take_while(|&heat| heat < fewest_heats || start.elapsed() < patience) {
        let (mut scene, mut contestants) = (scene.clone(), enter(scene));
        times.resize(contestants.len(), Vec::new());
        counts.resize(contestants.len(), 0);
        for frame in 0..WARM_UP_FRAMES + frames {
            scene.advance();
            // Whoever goes first finds the scene in the cache, so take turns at it.
            for turn in 0..contestants.len() {
                let next = (frame + turn) % contestants.len();
                let times = if frame < WARM_UP_FRAMES { &mut Vec::new() } else { &mut times[next] };
                counts[next] = time(times, || contestants[next].frame(&scene));
            }
            assert!(agree(&counts), "the pair counts differ: {counts:?}");
        }
    }
    let summarise = |times: Vec<f64>| {
        let usual = |frame| Times::of(times[frame..].iter().step_by(frames).copied().collect()).median;
        Times { worst: (0..frames).map(usual).fold(0.0, f64::max), ..Times::of(times.clone()) }
    };
    (times.into_iter().map(summarise).collect(), counts[0])
}

/// Times calls in turn, for as long as a race takes.
pub fn alternate<const N: usize>(calls: [&mut dyn FnMut(); N]) -> [Times; N] {
    let (mut times, start) = ([const { Vec::new() }; N], Instant::now());
    for round in (0..).take_while(|&round| round < 8 || start.elapsed() < PATIENCE) {
        for next in (round..round + N).map(|turn| turn % N) {
            let times = if round == 0 { &mut Vec::new() } else { &mut times[next] };
            time(times, &mut *calls[next]);
        }
    }
    times.map(Times::of)
}

pub fn equal(counts: &[usize]) -> bool {
    counts.iter().all(|&count| count == counts[0])
}

/// parry3d's tests of capsules, boxes and rays round otherwise than Hitpair's, so a grazing case may go either way.
pub fn within_rounding(counts: &[usize]) -> bool {
    counts.iter().all(|&count| count.abs_diff(counts[0]) <= 2 + counts[0] / 1000)
}

//! A stress test: spheres and cubes fall on 100 x 100 of a 2000 x 100 x 800 terrain, until a frame is too slow.

mod crowd;
mod drawing;
mod site;

use std::time::Instant;

use anyhow::Result;
use crowd::{Crowd, RADIUS};
use site::Site;

const RATES: [u32; 3] = [60, 45, 30];
/// A layer has landed after this many steps, and the last few of them are timed.
const LANDING_STEPS: usize = 75;
const TIMED_STEPS: usize = 15;
const SETTLING_STEPS: usize = 300;

/// Returns the median time of the last steps, in milliseconds.
fn run(site: &Site, crowd: &mut Crowd, steps: usize) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..steps {
        let start = Instant::now();
        crowd.step(&site.terrain)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    let last = &mut times[steps - TIMED_STEPS..];
    last.sort_by(f64::total_cmp);
    Ok(last[TIMED_STEPS / 2])
}

fn main() -> Result<()> {
    let (mut site, mut crowd, mut fits) = (Site::new(100.0)?, Crowd::new(), [0; RATES.len()]);
    println!("Dropping spheres and cubes, a layer at a time, until a step takes longer than a frame at 30 fps");
    let mut too_slow = 0;
    // One slow layer may be the machine's doing.
    while too_slow < 2 {
        site.pour(&mut crowd);
        let (time, count) = (run(&site, &mut crowd, LANDING_STEPS)?, crowd.positions.len());
        println!("{count:>7} bodies: {time:5.1} ms");
        for (fit, _) in fits.iter_mut().zip(RATES).filter(|&(_, rate)| time <= 1e3 / f64::from(rate)) {
            *fit = count;
        }
        too_slow = if fits.contains(&count) { 0 } else { too_slow + 1 };
    }
    for (fit, rate) in fits.into_iter().zip(RATES) {
        println!("{fit} bodies fit in a frame at {rate} fps");
    }
    println!("That is detection and push-out only, on one thread. Nothing turns or bounces, and nothing is rendered,");
    println!("so it is not comparable with a rigid-body solver's count.");

    run(&site, &mut crowd, SETTLING_STEPS)?;
    let (overlap, sunk) = crowd.depths(&site.terrain)?;
    let [overlap, sunk] = [overlap, sunk].map(|depth| 100.0 * depth / RADIUS);
    println!("Settled, the mean overlap is {overlap:.1}% of a radius, and the deepest in the ground is {sunk:.1}%");
    drawing::draw(&site, &crowd)
}

#[cfg(test)]
mod tests {
    use glam::{Quat, Vec3};
    use hitpair::Shape;

    use super::*;

    #[test]
    fn the_settled_pile_has_no_body_under_the_terrain_and_a_mean_overlap_below_5_percent_of_a_radius() {
        let (mut site, mut crowd) = (Site::new(25.0).unwrap(), Crowd::new());
        for _ in 0..14 {
            site.pour(&mut crowd);
            run(&site, &mut crowd, LANDING_STEPS).unwrap();
        }
        run(&site, &mut crowd, SETTLING_STEPS).unwrap();
        let before = crowd.positions.clone();
        run(&site, &mut crowd, 60).unwrap();
        let moves = before.iter().zip(&crowd.positions).map(|(&from, &to)| Vec3::from(from).distance(to.into()));
        let drift = moves.sum::<f32>() / before.len() as f32;
        assert!(drift < 0.05 * RADIUS, "it has not settled: bodies still move {drift} in a second");

        // Judged by heights, and not by the contacts that pushed them out.
        let clearance = |at: Vec3| at.y - site.ground(at.x, at.z).height;
        let mut highest = 0.0f32;
        for ((&centre, &rotation), &shape) in crowd.positions.iter().zip(&crowd.rotations).zip(&crowd.shapes) {
            let (centre, rotation) = (Vec3::from(centre), Quat::from_array(rotation).normalize());
            for corner in (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))) {
                let point =
                    if shape == Shape::BOX { rotation * corner * crowd::HALF_CUBE } else { Vec3::NEG_Y * RADIUS };
                assert!(clearance(centre + point) > -0.01 * RADIUS, "the body at {centre} is in the ground");
            }
            highest = highest.max(clearance(centre));
        }
        assert!(highest > 7.0 * RADIUS, "it is only {highest} high, which is no pile");
        let (overlap, _) = crowd.depths(&site.terrain).unwrap();
        assert!(overlap > 0.0 && overlap < 0.05 * RADIUS, "the mean overlap is {overlap}");
    }
}

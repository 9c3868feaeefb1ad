//! A fleet in a real archipelago, under a window that keeps moving.

use fastrand::Rng;
use glam::Vec2;
use hitpair::{Boat, BoatStatus, Helm, SdfWindow, WindowOptions};

use crate::{contour::Contour, flat, heights::Heights, lift};

const BOATS: usize = 1000;
const STEPS: usize = 10_000;

#[test]
fn a_thousand_boats_sail_ten_thousand_steps_off_gothenburg_and_none_runs_aground() {
    let Some(heights) = Heights::gothenburg() else { return };
    // In texels, where a move of five is as long as it can be in every direction.
    let heights = Heights { spacing: Vec2::ONE, ..heights };
    let (terrain, contour, mut rng) = (heights.terrain(200), Contour::of(&heights), Rng::with_seed(16));
    let mut window = SdfWindow::new(WindowOptions::default().size(512)).unwrap();
    // The focus goes up and down the coast.
    let focus = |step: usize| Vec2::new(800.0, 700.0 + 350.0 * (step as f32 / 400.0).sin());
    let near = |focus: Vec2, rng: &mut Rng| focus + Vec2::new(rng.f32(), rng.f32()) * 260.0 - 130.0;
    window.follow_now(&terrain, lift(focus(0)), heights.sea_level).unwrap();

    let mut boats: Vec<_> = (0..BOATS).map(|_| Boat::new(lift(near(focus(0), &mut rng)), [0.0; 3])).collect();
    let mut spread = |low: f32, high: f32| (0..BOATS).map(|_| low + rng.f32() * (high - low)).collect::<Vec<_>>();
    let (radii, speeds, turn_rates) = (spread(0.0, 1.5), spread(1.0, 6.0), spread(0.1, 1.0));
    let half_lengths: Vec<_> = spread(-2.0, 2.0).into_iter().map(|half| half.max(0.0)).collect();
    let (mut goals, mut velocities) = (vec![Vec2::ZERO; BOATS], vec![[0.0; 3]; BOATS]);
    let (mut hindered, mut sailed, mut deepest) = (0, 0.0, 0.0f64);
    for step in 0..STEPS {
        window.follow(&terrain, lift(focus(step)), heights.sea_level).unwrap();
        for (index, boat) in boats.iter_mut().enumerate() {
            // One that the window has left behind would only wait. It starts again anywhere, on land as often as not.
            if boat.status.contains(BoatStatus::OUTSIDE) && boat.speed == 0.0 {
                *boat = Boat::new(lift(near(focus(step), &mut rng)), [0.0; 3]);
            }
            if step == 0 || (step + index) % 100 == 0 {
                goals[index] = near(focus(step), &mut rng);
            }
            velocities[index] = lift((goals[index] - flat(boat.position)).normalize_or_zero() * speeds[index].min(5.0));
        }
        let helm = Helm::new(&velocities, &radii).half_lengths(&half_lengths).turn_rates(&turn_rates);
        window.sdf().steer(&mut boats, &helm, 1.0).unwrap();
        for boat in &boats {
            if contour.is_land(flat(boat.position)) {
                deepest = deepest.max(contour.distance(flat(boat.position)));
                assert!(deepest <= 0.5, "in step {step}, {boat:?} is {deepest} inland");
            }
            hindered += usize::from(boat.status.intersects(BoatStatus::AVOIDING | BoatStatus::TOUCHING));
            sailed += f64::from(boat.speed);
        }
    }
    let (moves, all) = (window.sdf().info().revision, (BOATS * STEPS) as f64);
    let (hindered, speed) = (hindered as f64 / all, sailed / all);
    println!(
        "{moves} windows, hindered in {hindered} of the steps, at a mean speed of {speed}, {deepest} inland at most"
    );
    assert!(moves > 40 && hindered > 0.1 && speed > 2.0);
}

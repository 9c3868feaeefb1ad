//! Situations from games, and bad input.

use hitpair::{BodyId, Budget, BudgetOptions, Column, Foci, PropFlags, Props};

use crate::{active, field, toggles};

fn options() -> BudgetOptions {
    BudgetOptions::default()
}

#[test]
fn a_thousand_are_active_by_default_and_the_nearest_come_on_first() {
    let (mut budget, positions, _) = field(options(), 400.0);
    assert_eq!(budget.update(&Foci::new(&[[0.0; 3]])).unwrap().active, 1000);
    let distances = budget.switched_on().iter().map(|prop| positions[prop.user_data as usize]);
    assert!(distances.map(|[x, _, z]| f64::from(x).hypot(z.into())).is_sorted());
    assert_eq!(budget.update(&Foci::new(&[])).unwrap().active, 0);
}

#[test]
fn the_ground_under_a_far_vehicle_stays_active_with_a_focus_or_a_pin() {
    let (mut budget, ..) = field(options().max_active(50).hysteresis(5.0), 400.0);
    let ground = budget.add_props(&Props::new(1).positions(&[[5000.0, -1.0, 0.0]]).radii(&[30.0])).unwrap();
    let is_on = |budget: &mut Budget, foci: &[[f32; 3]]| {
        // The player alone needs most of the budget.
        assert_eq!(budget.update(&Foci::new(foci).radii(Column::repeat(&12.0))).unwrap().missing, 0);
        active(budget).contains(&ground[0])
    };
    assert!(!is_on(&mut budget, &[[0.0; 3]]));
    assert!((0..20).all(|step| is_on(&mut budget, &[[0.0; 3], [5000.0 + step as f32, 0.0, 0.0]])));
    budget.update_props(&ground, &Props::new(1).flags(&[PropFlags::PINNED])).unwrap();
    assert!(is_on(&mut budget, &[[0.0; 3]]) && is_on(&mut budget, &[]));
    budget.update_props(&ground, &Props::new(1).flags(&[PropFlags::empty()])).unwrap();
    assert!(!is_on(&mut budget, &[[0.0; 3]]));
}

/// Crosses the field at 50 m a second and 50 updates a second. Returns in how many updates a prop that would be reached
/// before the next was off, and in how many a shortfall was reported.
fn race(options: BudgetOptions) -> (usize, usize) {
    let ((mut budget, positions, _), mut counts) = (field(options, 400.0), (0, 0));
    for step in 0..500 {
        let x = step as f32 - 300.0;
        let report = budget.update(&Foci::new(&[[x, 0.0, 0.0]]).velocities(&[[50.0, 0.0, 0.0]]).radii(&[4.0])).unwrap();
        let is_on = |index| budget.active().any(|prop| prop.user_data == index as u64);
        let reached = |&index: &usize| (positions[index][0] - x - 1.0).hypot(positions[index][2]) <= 5.0;
        let late = !(0..positions.len()).filter(reached).all(is_on);
        assert!(!late || report.missing > 0, "a prop at {x} is off, and that was not reported");
        counts = (counts.0 + usize::from(late), counts.1 + usize::from(report.missing > 0));
    }
    counts
}

#[test]
fn at_50_m_a_second_colliders_are_active_before_they_are_reached_or_the_shortfall_is_reported() {
    assert_eq!(race(options().max_active(100).max_toggles(16).hysteresis(3.0)), (0, 0));
    let (late, reported) = race(options().max_active(20));
    assert!(late == 0 && reported > 300, "too small for the whole path, it serves the nearest part");
    assert!(race(options().max_active(2)).0 > 100);
    assert!(race(options().max_active(100).max_toggles(1)).0 > 100);
}

#[test]
fn pacing_across_a_boundary_toggles_nothing_with_hysteresis() {
    for options in [options(), options().range(30.0)] {
        let pace = |hysteresis| {
            let (mut budget, ..) = field(options.hysteresis(hysteresis), 400.0);
            let step = |step: i32| {
                let (x, speed) = ((step % 20 - 10).abs() as f32 * 0.1, if step % 20 < 10 { -1.0 } else { 1.0 });
                budget.update(&Foci::new(&[[x, 0.0, 0.0]]).velocities(&[[speed, 0.0, 0.0]]).radii(&[2.0])).unwrap();
                toggles(&budget)
            };
            (0..100).map(step).collect::<Vec<_>>()[20..].iter().sum::<usize>()
        };
        assert!(pace(0.0) > 20);
        assert_eq!(pace(5.0), 0);
    }
}

#[test]
fn an_origin_shift_of_10_km_switches_nothing() {
    let ((mut budget, _, ids), (mut unshifted, ..)) = (field(options(), 400.0), field(options(), 400.0));
    budget.update(&Foci::new(&[[3.0, 0.0, 4.0]])).unwrap();
    budget.shift_origin([10_000.0, 50.0, -10_000.0]).unwrap();
    budget.update(&Foci::new(&[[-9997.0, -50.0, 10_004.0]])).unwrap();
    assert_eq!(toggles(&budget), 0);

    for (budget, at) in [(&mut budget, [-9900.0, -50.0, 10_000.0]), (&mut unshifted, [100.0, 0.0, 0.0])] {
        budget.add_props(&Props::new(1).positions(&[at])).unwrap();
        budget.update_props(&ids[..1], &Props::new(1).positions(&[at])).unwrap();
        budget.update(&Foci::new(&[at])).unwrap();
    }
    assert!(active(&budget) == active(&unshifted) && active(&budget).contains(&ids[0]));
}

#[test]
fn a_removed_prop_makes_room_and_its_id_stays_dead() {
    let (mut budget, ..) = field(options().max_active(3), 40.0);
    budget.update(&Foci::new(&[[0.0; 3]])).unwrap();
    let gone = active(&budget);
    budget.remove_props(&gone).unwrap();
    let fresh = budget.add_props(&Props::new(3).positions(&[[0.0; 3]; 3]).radii(&[9.0; 3])).unwrap();
    assert!(budget.remove_props(&gone[..1]).is_err());
    budget.update(&Foci::new(&[[0.0; 3]])).unwrap();
    assert!(budget.switched_off().is_empty() && fresh.iter().all(|id| active(&budget).contains(id)));
}

#[test]
fn bad_settings_props_and_foci_are_named_and_change_nothing() {
    let (mut budget, _, ids) = field(options().max_active(10), 100.0);
    budget.update(&Foci::new(&[[0.0; 3]])).unwrap();
    let (before, far, nan) = (active(&budget), [[900.0; 3]; 2], [[0.0; 3], [0.0, f32::NAN, 0.0]]);
    let moves = Props::new(2).positions(&far);
    let errors = [
        (Budget::new(options().range(-1.0)).map(drop), "options.range is -1"),
        (budget.set_options(options().max_active(1).hysteresis(f32::NAN)), "options.hysteresis is NaN"),
        (budget.add_props(&Props::new(1)).map(drop), "props.positions is absent"),
        (budget.add_props(&Props::new(2).positions(&nan)).map(drop), "props.positions[1]"),
        (budget.add_props(&moves.user_data(&[1])).map(drop), "props.user_data has 1 values"),
        (budget.update_props(&before[..2], &moves.radii(&[1.0, -1.0])), "changes.radii[1] is -1"),
        (budget.update_props(&before[..2], &moves.priorities(&[0.0, f32::INFINITY])), "changes.priorities[1] is inf"),
        (budget.update_props(&before[..2], &moves.flags(&[PropFlags::from_bits_retain(2); 2])), "changes.flags[0]"),
        (budget.update_props(&[before[0]; 2], &moves), "ids[1]"),
        (budget.remove_props(&[before[0], ids[0], BodyId(5)]), "ids[2]"),
        (budget.shift_origin([f32::NAN; 3]), "the new origin"),
        (budget.update(&Foci::new(&nan)).map(drop), "foci.positions[1]"),
        (budget.update(&Foci::new(&far).velocities(&nan)).map(drop), "foci.velocities[1]"),
        (budget.update(&Foci::new(&far).radii(&[-2.0; 2])).map(drop), "foci.radii[0] is -2"),
        (budget.update(&Foci::new(&far).look_aheads(&[1.0, -1.0])).map(drop), "foci.look_aheads[1] is -1"),
    ];
    for (result, words) in errors {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{result:?} lacks {words}");
    }
    assert_eq!(toggles(&budget), 0, "a failed update delivers nothing twice");
    budget.update(&Foci::new(&[[0.0; 3]])).unwrap();
    assert_eq!(active(&budget), before);
}

#[test]
fn a_warm_frame_of_running_teleporting_and_moving_props_allocates_nothing() {
    let (mut budget, mut positions, ids) = field(options().hysteresis(2.0), 1000.0);
    let mut frames = |steps: std::ops::Range<i32>| {
        for step in steps {
            positions[..100].iter_mut().for_each(|at| at[0] += 0.5);
            budget.update_props(&ids[..100], &Props::new(100).positions(&positions[..100])).unwrap();
            budget.update(&Foci::new(&[[(step % 50 * 9) as f32, 0.0, step as f32]])).unwrap();
        }
    };
    frames(0..3);
    assert_eq!(allocation_counter::measure(|| frames(3..200)).count_total, 0);
}

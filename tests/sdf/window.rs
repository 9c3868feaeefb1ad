//! A field that follows a focus over tiles.

use glam::Vec2;
use hitpair::{Bodies, Grid, SdfWindow, Terrain, WindowOptions};

use crate::{distances, flat, heights::Heights, lift, sample, sample_at, texel_positions};

fn window(options: WindowOptions, terrain: &Terrain, focus: Vec2) -> SdfWindow {
    let mut window = SdfWindow::new(options).unwrap();
    window.follow_now(terrain, lift(focus), 0.0).unwrap();
    window
}

fn small() -> WindowOptions {
    WindowOptions::default().size(96).max_distance(20.0)
}

/// Follows for long enough to end a rebuild, and returns whether there was one.
fn rebuilds(window: &mut SdfWindow, terrain: &Terrain, focus: Vec2, sea_level: f32) -> bool {
    let revision = window.sdf().info().revision;
    (0..40).for_each(|_| window.follow(terrain, lift(focus), sea_level).unwrap());
    window.sdf().info().revision != revision
}

#[test]
fn a_window_equals_the_field_of_the_whole_world_up_to_its_very_edge() {
    let heights = Heights { spacing: Vec2::new(2.0, 3.0), ..Heights::islands(500, 400, 11) };
    let (whole, terrain) = (heights.sdf(), heights.terrain(64));
    for threads in [1, 0] {
        let mut window = SdfWindow::new(WindowOptions::default().size(150).threads(threads)).unwrap();
        for focus in [Vec2::new(300.0, 400.0), Vec2::new(731.5, 777.7), Vec2::new(420.0, 555.0)] {
            assert!(rebuilds(&mut window, &terrain, focus, 0.0));
            let (positions, cap) = (texel_positions(window.sdf()), window.sdf().info().max_distance);
            assert!(cap == 37.5 && flat(positions[75 * 150 + 75]).distance(focus) < 2.0);
            for (got, expected) in distances(window.sdf()).into_iter().zip(sample(&whole, &positions)) {
                assert!((got - expected.distance.clamp(-cap, cap)).abs() < 0.02, "{got} is not {expected:?}");
            }
        }
    }
}

#[test]
fn nobody_is_told_that_land_just_outside_the_window_is_clear() {
    let centre = Vec2::new(155.0, 100.0);
    let terrain = Heights::round_island(200, centre, 4.0).terrain(50);
    let window = window(small(), &terrain, Vec2::splat(100.0));
    for point in (120..200).map(|x| Vec2::new(x as f32, 100.0)) {
        let (got, truth) = (sample_at(window.sdf(), point), point.distance(centre) - 4.0);
        assert!(got.distance <= truth + 0.05 && got.outside == (point.x > 147.0), "{got:?} at {point}");
        assert!(got.outside || (got.distance - truth.min(20.0)).abs() < 0.05, "{got:?} at {point}");
    }
}

#[test]
fn only_leaving_the_middle_cell_rebuilds_and_pacing_over_its_border_does_so_once() {
    let terrain = Heights::islands(200, 200, 12).terrain(100);
    let mut window = window(small(), &terrain, Vec2::splat(100.0));
    let paces = [(115.9, 84.1), (116.1, 100.0), (115.9, 100.0), (116.1, 100.0), (115.9, 100.0), (116.0, 83.0)];
    let rebuilt = paces.map(|focus| rebuilds(&mut window, &terrain, focus.into(), 0.0));
    assert_eq!(rebuilt, [false, true, false, false, false, true]);
}

#[test]
fn the_old_field_answers_until_the_same_call_with_or_without_a_thread() {
    let terrain = Heights::islands(300, 300, 13).terrain(128);
    let [sliced, background] = [1, 0].map(|threads| {
        let mut window = window(small().threads(threads), &terrain, Vec2::splat(100.0));
        let old = distances(window.sdf());
        for _ in 0..32 {
            window.follow(&terrain, [200.0; 3], 0.0).unwrap();
            assert!(window.is_rebuilding() && distances(window.sdf()) == old);
        }
        window.follow(&terrain, [200.0; 3], 0.0).unwrap();
        assert!(!window.is_rebuilding() && window.sdf().info().origin == [152.0; 2]);
        distances(window.sdf())
    });
    assert!(sliced == background);
}

#[test]
fn the_tide_and_tiles_within_reach_rebuild() {
    let (focus, rock) = (Vec2::new(40.0, 50.0), Grid::new(&[9.0; 4], 2, 2));
    let mut terrain = Heights::new(101, 101, |at| at.x - 50.0).terrain(100);
    let mut window = window(small(), &terrain, focus);
    let mut after = |terrain: &Terrain, sea_level| {
        (rebuilds(&mut window, terrain, focus, sea_level), sample_at(window.sdf(), focus).distance.round())
    };
    assert_eq!([after(&terrain, 0.0), after(&terrain, 3.0)], [(false, 10.0), (true, 13.0)]);
    terrain.set_tile(7, &rock.origin(500.0, 500.0)).unwrap();
    assert_eq!(after(&terrain, 3.0), (false, 13.0));
    terrain.set_tile(7, &rock.origin(45.0, 50.0)).unwrap();
    assert_eq!(after(&terrain, 3.0), (true, 5.0));
    assert!(terrain.remove_tile(7));
    assert_eq!(after(&terrain, 3.0), (true, 13.0));
}

#[test]
fn a_change_during_a_rebuild_is_not_lost() {
    let (focus, mut terrain) = (Vec2::new(40.0, 50.0), Heights::new(101, 101, |at| at.x - 50.0).terrain(100));
    let mut window = SdfWindow::new(small()).unwrap();
    window.follow(&terrain, lift(focus), 0.0).unwrap();
    terrain.set_tile(0, &Heights::new(101, 101, |at| at.x - 45.0).grid()).unwrap();
    assert!(rebuilds(&mut window, &terrain, focus, 0.0) && sample_at(window.sdf(), focus).distance == 10.0);
    assert!(rebuilds(&mut window, &terrain, focus, 0.0) && sample_at(window.sdf(), focus).distance == 5.0);
}

#[test]
fn another_spacing_resamples_the_tiles() {
    let terrain = Heights::round_island(200, Vec2::splat(100.0), 15.0).terrain(33);
    for spacing in [0.4, 1.7] {
        let window = window(small().spacing(spacing), &terrain, Vec2::new(110.0, 100.0));
        for (position, got) in texel_positions(window.sdf()).into_iter().zip(distances(window.sdf())) {
            assert!((got - (flat(position).distance(Vec2::splat(100.0)) - 15.0).min(20.0)).abs() < 0.1, "{position:?}");
        }
    }
}

#[test]
fn an_origin_shift_needs_no_rebuild_and_obstacles_last_through_one() {
    let (shift, mut terrain) = (Vec2::new(10_000.0, -3000.0), Heights::islands(300, 300, 14).terrain(100));
    let [mut plain, mut shifted] = [(); 2].map(|()| window(small(), &terrain, Vec2::splat(100.0)));
    for window in [&mut plain, &mut shifted] {
        window.sdf_mut().add_obstacles(&Bodies::spheres(&[[150.0; 3]], &[30.0])).unwrap();
    }
    assert!(rebuilds(&mut plain, &terrain, Vec2::splat(160.0), 0.0));
    terrain.shift_origin([shift.x, 8.0, shift.y]).unwrap();
    shifted.sdf_mut().shift_origin([shift.x, 8.0, shift.y]).unwrap();
    assert!(
        !rebuilds(&mut shifted, &terrain, 100.0 - shift, -8.0) && rebuilds(&mut shifted, &terrain, 160.0 - shift, -8.0)
    );
    assert!(distances(shifted.sdf()) == distances(plain.sdf()));
    assert_eq!(sample_at(shifted.sdf(), 150.0 - shift).distance, -30.0);
}

#[test]
fn before_its_first_field_a_window_calls_nothing_clear_and_without_tiles_all_is_sea() {
    let nothing = sample_at(SdfWindow::new(small()).unwrap().sdf(), Vec2::ZERO);
    assert!(nothing.outside && nothing.distance < 0.0);
    assert!(distances(window(small(), &Terrain::default(), Vec2::ZERO).sdf()).iter().all(|&distance| distance == 20.0));
}

#[test]
fn a_window_keeps_its_size_when_the_last_tile_goes() {
    let mut terrain = Heights { spacing: Vec2::splat(4.0), ..Heights::islands(9, 9, 1) }.terrain(8);
    let mut window = window(small(), &terrain, Vec2::ZERO);
    assert!(terrain.remove_tile(0) && rebuilds(&mut window, &terrain, Vec2::ZERO, 0.0));
    assert_eq!(window.sdf().info().spacing, [4.0; 2]);
}

#[test]
fn a_window_of_1024_holds_at_most_24_megabytes_however_far_it_goes() {
    check_memory(&Heights::islands(1201, 1201, 15));
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn a_window_of_1024_holds_at_most_24_megabytes_on_skerries() {
    check_memory(&Heights::gothenburg());
}

fn check_memory(heights: &Heights) {
    let (terrain, mut window) = (heights.terrain(256), None);
    let used = allocation_counter::measure(|| {
        let window = window.insert(SdfWindow::new(WindowOptions::default().threads(1)).unwrap());
        for corner in 0..12 {
            let focus = (600.0 + Vec2::from_angle(corner as f32 * 2.0) * 400.0) * heights.spacing;
            assert!(rebuilds(window, &terrain, focus, heights.sea_level));
        }
    });
    println!("{} bytes", used.bytes_max);
    assert!((4_000_000..24_000_000).contains(&used.bytes_max), "{} bytes", used.bytes_max);
}

#[test]
fn bad_settings_and_a_bad_focus_are_named() {
    let message = |options| SdfWindow::new(options).unwrap_err().to_string();
    assert!(message(small().size(1 << 20)).starts_with("options.size is 1048576"));
    assert!(message(small().spacing(-1.0)).starts_with("options.spacing is -1"));
    assert!(message(small().max_distance(f32::NAN)).starts_with("options.max_distance is NaN"));
    let (mut window, terrain) = (SdfWindow::new(small()).unwrap(), Terrain::default());
    assert!(window.follow(&terrain, [f32::NAN; 3], 0.0).unwrap_err().to_string().starts_with("focus"));
    assert!(window.follow(&terrain, [0.0; 3], f32::NAN).unwrap_err().to_string().starts_with("sea_level"));
}

//! Fields from heights and masks, against the contour.

use fastrand::Rng;
use glam::Vec2;
use hitpair::{Grid, GridFormat, Sdf, SdfOptions};
use proptest::proptest;

use crate::{common::seeded, contour::Contour, distances, flat, heights::Heights, sample, texel_positions};

/// Checks the sign of every texel, and that each `step`th is within a hundredth of a texel. Returns the worst error.
fn assert_exact(heights: &Heights, step: usize) -> f64 {
    let (sdf, contour) = (heights.sdf(), Contour::of(heights));
    let (texel, diagonal) = (f64::from(heights.spacing.max_element()), f64::from(sdf.info().max_distance));
    let mut worst: f64 = 0.0;
    for (index, (position, distance)) in texel_positions(&sdf).into_iter().zip(distances(&sdf)).enumerate() {
        assert_eq!(distance < 0.0, heights.values[index] > heights.sea_level, "{distance} at {position:?}");
        if index % step == 0 || f64::from(distance.abs()) < 2.0 * texel {
            let expected = contour.distance(flat(position)).min(diagonal);
            worst = worst.max((f64::from(distance.abs()) - expected).abs() / texel);
            assert!(worst < 0.0101, "{distance} at {position:?} is not {expected}");
        }
    }
    worst
}

#[test]
fn analytic_shapes_are_exact() {
    assert_exact(&Heights::round_island(200, Vec2::new(90.3, 101.7), 41.3), 1);
    let thread = Heights::new(150, 90, |at| 0.6 - (at.x * 0.45 - at.y * 0.89).abs());
    let square_lake = Heights::new(130, 130, |at| (at - 64.5).abs().max_element() - 40.0);
    let checkerboard = Heights::new(70, 70, |at| at.element_sum() % 2.0 - 0.5 + 0.001 * (at.x - 35.1));
    for heights in [thread, square_lake, checkerboard, Heights::islands(300, 200, 1)] {
        assert_exact(&heights, 1);
        assert_exact(&Heights { spacing: Vec2::new(0.25, 4.0), ..heights }, 3);
    }
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn real_terrain_is_exact() {
    let (archipelago, exports) = (Heights::gothenburg(), Heights::unity_exports());
    assert_eq!(archipelago.at(1080, 1200 - 360), 13.0);
    println!("the worst error is {} texels", assert_exact(&archipelago, 499));
    for heights in exports {
        assert!(heights.values.iter().filter(|&&height| height > heights.sea_level).count() > 10_000);
        println!("the worst error is {} texels", assert_exact(&heights, 61));
    }
}

#[test]
fn between_texels_the_field_is_within_0_6_of_a_texel() {
    let (heights, mut rng) = (Heights::islands(200, 200, 3), Rng::with_seed(2));
    let points: Vec<_> = (0..20_000).map(|_| [rng.f32() * 199.0, 0.0, rng.f32() * 199.0]).collect();
    let contour = Contour::of(&heights);
    for (&point, sample) in points.iter().zip(sample(&heights.sdf(), &points)) {
        let expected = contour.distance(flat(point)) * if contour.is_land(flat(point)) { -1.0 } else { 1.0 };
        assert!((f64::from(sample.distance) - expected).abs() < 0.6, "{sample:?} is not {expected}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Whole numbers put many samples exactly at sea level, and make many saddles.
    #[test]
    fn random_steps_of_any_size_and_density_are_exact(seed: u64, width in 2..140usize, height in 2..140usize) {
        let mut rng = Rng::with_seed(seed);
        let (share, sign) = (rng.f32().powi(6), if rng.bool() { 1.0 } else { -1.0 });
        let step = |_| sign * if rng.f32() < share { rng.i8(0..4).into() } else { -1.0 };
        let heights = Heights::new(width, height, step);
        assert_exact(&Heights { spacing: Vec2::new(2f32.powi(rng.i32(-2..3)), 1.0), ..heights }, 5);
    }
}

#[test]
fn normals_around_a_round_island_are_within_three_degrees() {
    let (centre, mut rng) = (Vec2::new(64.2, 63.6), Rng::with_seed(3));
    for radius in [8.0, 40.0] {
        let ways: Vec<_> = (0..4000).map(|_| Vec2::from_angle(rng.f32() * std::f32::consts::TAU)).collect();
        let positions: Vec<_> =
            ways.iter().map(|&way| crate::lift(centre + way * (radius + rng.f32() * 4.0 - 2.0))).collect();
        let samples = sample(&Heights::round_island(128, centre, radius).sdf(), &positions);
        let errors = ways.iter().zip(samples).map(|(way, sample)| way.angle_to(flat(sample.normal)).abs().to_degrees());
        let mean = errors.sum::<f32>() / 4000.0;
        println!("radius {radius}: {mean} degrees");
        assert!(mean < 3.0, "{mean} degrees");
    }
}

#[test]
fn open_sea_and_all_land_are_a_diagonal_from_any_shore() {
    for (ground, expected) in [(-1.0, 100.0), (0.0, 100.0), (1e-30, -100.0)] {
        let sdf = Heights::new(81, 61, |_| ground).sdf();
        assert!(sample(&sdf, &texel_positions(&sdf)).iter().all(|it| (it.distance, it.normal) == (expected, [0.0; 3])));
    }
}

#[test]
fn the_border_is_no_shore_and_an_islet_of_one_sample_is() {
    let coast = distances(&Heights::new(100, 70, |at| 30.5 - at.x).sdf());
    assert!(coast.iter().enumerate().all(|(texel, &distance)| (distance - ((texel % 100) as f32 - 30.5)).abs() < 1e-4));
    for islet in [Vec2::ZERO, Vec2::new(31.0, 32.0), Vec2::new(64.0, 63.0), Vec2::new(99.0, 69.0)] {
        assert_exact(&Heights::new(100, 70, |at| if at == islet { 1.0 } else { -3.0 }), 1);
    }
}

#[test]
fn a_lone_row_column_or_sample_has_a_field() {
    for (width, height) in [(4, 1), (1, 4)] {
        let sdf = Sdf::from_heights(&Grid::new(&[1.0, -3.0, -3.0, -3.0], width, height), 0.0, SdfOptions::default());
        assert_eq!(distances(&sdf.unwrap()), [-0.25, 0.75, 1.75, 2.75]);
    }
    assert!(distances(&Heights::new(1, 1, |_| 1.0).sdf())[0] < 0.0);
}

#[test]
fn every_format_and_order_gives_the_same_field() {
    let stored: Vec<_> =
        Heights::islands(75, 50, 2).values.iter().map(|height| (height * 90.0 + 120.0) as u8).collect();
    let heights = Heights::new(75, 50, |at| f32::from(stored[at.y as usize * 75 + at.x as usize]) * 0.5 - 50.0);
    let expected = distances(&heights.sdf());
    assert!(expected.iter().any(|&distance| distance < -2.0) && expected.iter().any(|&distance| distance > 2.0));
    type Encode = fn(u8) -> Vec<u8>;
    let formats: [(GridFormat, Encode, f32, f32); 4] = [
        (GridFormat::U8, |value| vec![value], 0.5, -50.0),
        (GridFormat::U16, |value| (u16::from(value) * 256 + 128).to_le_bytes().into(), 0.5 / 256.0, -50.25),
        (GridFormat::I16, |value| (100 - i16::from(value)).to_le_bytes().into(), -0.5, 0.0),
        (GridFormat::F32, |value| f32::from(value).to_le_bytes().into(), 0.5, -50.0),
    ];
    for (format, encode, scale, offset) in formats {
        for (big_endian, flipped) in [(false, false), (true, false), (false, true), (true, true)] {
            let rows = (0..50).map(|z| &stored[75 * if flipped { 49 - z } else { z }..][..75]);
            let ordered = |bytes: Vec<u8>| if big_endian { bytes.into_iter().rev().collect() } else { bytes };
            let bytes: Vec<u8> = rows.flatten().flat_map(|&value| ordered(encode(value))).collect();
            let grid = Grid::from_bytes(&bytes, format, 75, 50).big_endian(big_endian).flipped(flipped);
            let sdf = Sdf::from_heights(&grid.scale(scale).offset(offset), 0.0, SdfOptions::default()).unwrap();
            assert!(distances(&sdf) == expected, "{format:?}, {big_endian}, {flipped}");
        }
    }
}

#[test]
fn a_mask_puts_the_shore_halfway_between_samples() {
    let mask: Vec<_> = Heights::islands(90, 80, 4).values.iter().map(|&height| (height * 1e3).ceil() as u8).collect();
    let sdf = Sdf::from_mask(&Grid::from_bytes(&mask, GridFormat::U8, 90, 80), SdfOptions::default()).unwrap();
    let halves = Heights::new(90, 80, |at| if mask[at.y as usize * 90 + at.x as usize] == 0 { -1.0 } else { 1.0 });
    assert!(distances(&sdf).contains(&0.5) && distances(&sdf) == distances(&halves.sdf()));
}

#[test]
fn a_cap_changes_only_the_distances_beyond_it() {
    let heights = Heights { spacing: Vec2::splat(2.0), ..Heights::round_island(400, Vec2::splat(150.0), 120.0) };
    let whole = distances(&heights.sdf());
    for cap in [0.1, 7.0, 130.0] {
        let capped = Sdf::from_heights(&heights.grid(), 0.0, SdfOptions::default().max_distance(cap)).unwrap();
        assert!(
            distances(&capped).iter().zip(&whole).all(|(capped, whole)| (capped - whole.clamp(-cap, cap)).abs() < 0.02)
        );
    }
}

#[test]
fn the_largest_and_the_smallest_scales_give_the_same_shape() {
    let heights = Heights::islands(80, 80, 5);
    let expected = distances(&heights.sdf());
    for scale in [2f32.powi(-39), 2f32.powi(39)] {
        let values = heights.values.iter().map(|height| height * scale).collect();
        let scaled = distances(&Heights { values, spacing: Vec2::splat(scale), ..heights.clone() }.sdf());
        assert!(scaled.iter().zip(&expected).all(|(scaled, expected)| scaled / scale == *expected));
    }
}

#[test]
fn bad_heights_and_settings_are_named() {
    let message =
        |grid: Grid, sea_level, options| Sdf::from_heights(&grid, sea_level, options).unwrap_err().to_string();
    let (mut heights, plain) = (Heights::new(600, 600, |_| 1.0), SdfOptions::default());
    assert!(message(heights.grid(), f32::NAN, plain).starts_with("sea_level is NaN"));
    assert!(message(heights.grid(), 0.0, plain.max_distance(-1.0)).starts_with("options.max_distance is -1"));
    assert!(message(heights.grid().spacing(1.0, -1.0), 0.0, plain).starts_with("heights.spacing_z is -1"));
    assert!(message(heights.grid().scale(f32::INFINITY), 0.0, plain).starts_with("heights.scale is inf"));
    assert!(message(Grid::new(&[0.0], usize::MAX, 2), 0.0, plain).starts_with("heights.width"));
    assert!(message(Grid::from_bytes(&[0; 4], GridFormat::Rgba32, 1, 1), 0.0, plain).contains("RGBA32"));
    (heights.values[600 * 300 + 7], heights.values[600 * 330]) = (f32::NAN, f32::INFINITY);
    for threads in [1, 4] {
        assert!(
            message(heights.grid(), 0.0, plain.threads(threads)).starts_with("heights has NaN at column 7, row 300")
        );
    }
}

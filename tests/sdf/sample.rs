//! Sampling a distance field, through the Rust API.

use fastrand::Rng;
use hitpair::{Grid, Sdf, SdfSample, SimdLevel};

use crate::sample;

#[test]
fn samples_equal_a_plain_bilinear_lookup_with_the_same_bytes_on_every_simd_level() {
    let rng = &mut Rng::with_seed(1);
    for (width, height) in [(2, 2), (17, 5), (3, 40), (1, 6), (6, 1), (1, 1)] {
        let texels: Vec<_> = (0..width * height).map(|_| rng.f32() * 20.0 - 10.0).collect();
        let make =
            || Sdf::from_distances(&Grid::new(&texels, width, height).origin(-3.0, 8.0).spacing(0.5, 2.0)).unwrap();
        // Sixteenths of a texel, so that the positions are exact and some lie on texels and on the border.
        let places: Vec<_> = (0..203).map(|_| [width, height].map(|side| rng.usize(..=16 * (side - 1)))).collect();
        let positions: Vec<_> =
            places.iter().map(|&[x, z]| [x as f32 / 32.0 - 3.0, f32::NAN, z as f32 / 8.0 + 8.0]).collect();
        let samples = sample(&make(), &positions);
        for (&[x, z], sample) in places.iter().zip(&samples) {
            let (column, row) = ((x / 16).min(width.max(2) - 2), (z / 16).min(height.max(2) - 2));
            let (u, v) = (x as f32 / 16.0 - column as f32, z as f32 / 16.0 - row as f32);
            let at =
                |dx, dz| texels[(row + dz as usize).min(height - 1) * width + (column + dx as usize).min(width - 1)];
            let distance =
                (at(0, 0) * (1.0 - u) + at(1, 0) * u) * (1.0 - v) + (at(0, 1) * (1.0 - u) + at(1, 1) * u) * v;
            let slope_x = ((at(1, 0) - at(0, 0)) * (1.0 - v) + (at(1, 1) - at(0, 1)) * v) / 0.5;
            let slope_z = ((at(0, 1) - at(0, 0)) * (1.0 - u) + (at(1, 1) - at(1, 0)) * u) / 2.0;
            let normal = [slope_x, 0.0, slope_z].map(|part| part / slope_x.hypot(slope_z).max(1e-30));
            assert!((sample.distance - distance).abs() < 1e-5 && !sample.outside, "{sample:?} is not {distance}");
            assert!(
                (0..3).all(|axis| (sample.normal[axis] - normal[axis]).abs() < 1e-3),
                "{sample:?} is not {normal:?}"
            );
        }
        for level in SimdLevel::available() {
            assert_eq!(format!("{:?}", sample(&make().simd(level), &positions)), format!("{samples:?}"));
        }
    }
}

#[test]
fn beyond_the_grid_the_distance_never_exceeds_the_true_one() {
    let island = |x: f32, z: f32| (x - 40.0).hypot(z - 10.0) - 5.0;
    let texels: Vec<_> = (0..32 * 32).map(|texel| island((texel % 32) as f32, (texel / 32) as f32)).collect();
    let sdf = Sdf::from_distances(&Grid::new(&texels, 32, 32)).unwrap();
    let positions =
        [[31.001, 0.0, 10.0], [40.0, 0.0, 10.0], [35.0, 0.0, -20.0], [-1e18, 0.0, 1e18], [5.0, 0.0, -0.001]];
    for ([x, _, z], sample) in positions.into_iter().zip(sample(&sdf, &positions)) {
        assert!(sample.outside && sample.distance.is_finite() && sample.distance <= island(x, z) + 1e-3, "{sample:?}");
    }
}

#[test]
fn a_position_that_is_not_a_number_is_outside_and_aground_on_every_simd_level() {
    let positions = [[f32::NAN, 0.0, 0.5], [0.5, 0.0, f32::INFINITY], [-3e38, 0.0, 0.0], [1.0, 0.0, 1.0]];
    for level in SimdLevel::available() {
        let sdf = Sdf::from_distances(&Grid::new(&[1.0, 2.0, 3.0, 4.0], 2, 2)).unwrap();
        let samples = sample(&sdf.simd(level), &positions);
        assert!(samples[..3].iter().all(|bad| (bad.distance, bad.normal, bad.outside) == (f32::MIN, [0.0; 3], true)));
        assert_eq!((samples[3].distance, samples[3].outside), (4.0, false));
    }
}

#[test]
fn the_normal_is_a_unit_vector_on_the_steepest_and_the_gentlest_slopes() {
    for (rise, spacing) in [(1e18, 1e-12), (1e-25, 1.0)] {
        let sdf = Sdf::from_distances(&Grid::new(&[-rise, rise, -rise, rise], 2, 2).spacing(spacing, spacing)).unwrap();
        assert_eq!(sample(&sdf, &[[0.0; 3]])[0].normal, [1.0, 0.0, 0.0]);
    }
}

#[test]
fn sizes_that_do_not_agree_are_errors() {
    let message = |grid: Grid| Sdf::from_distances(&grid).unwrap_err().to_string();
    assert_eq!(message(Grid::new(&[0.0; 5], 3, 2)), "distances has 5 samples, which is not 3 x 2");
    assert!(message(Grid::new(&[], 0, 2)).starts_with("distances.width is 0"));
    assert!(message(Grid::new(&[0.0], 60_000, 60_000)).contains("above the limit"));
    let sdf = Sdf::from_distances(&Grid::new(&[0.0], 1, 1)).unwrap();
    assert!(sdf.sample(&[[0.0; 3]; 2], &mut [SdfSample::default()]).is_err());
}

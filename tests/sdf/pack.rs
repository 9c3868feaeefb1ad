//! The packed texture, and the damping of waves that goes with it.

use fastrand::Rng;
use glam::Vec2;
use hitpair::{Bodies, Column, Grid, GridFormat, Sdf};

use crate::{distances, flat, heights::Heights, lift, packed, texel_positions};

fn import(texels: &[[u8; 4]], width: usize, range: f32) -> Sdf {
    let grid = Grid::from_bytes(texels.as_flattened(), GridFormat::Rgba32, width, texels.len() / width);
    Sdf::from_packed(&grid, 1, range).unwrap()
}

#[test]
fn version_1_has_the_distance_in_rg_and_the_normal_in_ba() {
    let ramp = Sdf::from_distances(&Grid::new(&[-6.0, -2.0, 2.0, 6.0, -3.0, 1.0, 5.0, 9.0], 4, 2).spacing(5.0, 5.0));
    let (b, a) = (128 + 102, 128 + 76);
    assert_eq!(packed(&ramp.unwrap(), 5.0)[..4], [[0, 1, b, a], [76, 205, b, a], [179, 51, b, a], [255, 255, b, a]]);
    assert_eq!(packed(&Sdf::from_distances(&Grid::new(&[0.0], 1, 1)).unwrap(), 1.0), [[128, 0, 128, 128]]);
}

#[test]
fn a_texture_comes_back_within_half_a_step() {
    let sdf = Heights::islands(203, 77, 7).sdf();
    let texels = packed(&sdf, 20.0);
    let back = import(&texels, 203, 20.0);
    for (before, after) in distances(&sdf).into_iter().zip(distances(&back)) {
        assert!((before.clamp(-20.0, 20.0) - after).abs() < 0.51 * 20.0 / 32767.0, "{before} became {after}");
    }
    assert!(packed(&back, 20.0).iter().zip(texels).all(|(again, first)| again[..2] == first[..2]));
    assert_eq!(distances(&import(&[[0; 4], [255; 4]], 2, 3.0)), [-3.0, 3.0]);
}

#[test]
fn packed_normals_point_out_to_sea_whatever_the_spacing() {
    let (centre, spacing) = (Vec2::new(50.2, 60.4), Vec2::new(0.5, 2.0));
    let sdf = Heights { spacing, ..Heights::new(201, 61, |at| 30.0 - (at * spacing).distance(centre)) }.sdf();
    for (position, [_, _, b, a]) in texel_positions(&sdf).into_iter().zip(packed(&sdf, 10.0)) {
        let (way, normal) = (flat(position) - centre, (Vec2::new(b.into(), a.into()) - 128.0) / 127.0);
        assert!(way.length() < 25.0 || normal.distance(way.normalize()) < 0.05, "{normal} at {position:?}");
    }
}

#[test]
fn waves_are_flat_over_land_and_whole_in_open_water() {
    let (sdf, mut factors) = (Heights::new(40, 2, |at| 10.0 - at.x).sdf(), [9.0; 7]);
    let positions = [0.0, 10.0, 12.0, 14.0, 16.0, 30.0, f32::NAN].map(|x| [x, 0.0, 0.5]);
    sdf.wave_damping(&positions, 2.0, 10.0, &mut factors).unwrap();
    assert_eq!(factors, [0.0, 0.0, 0.0, 0.15625, 0.5, 1.0, 0.0]);
    assert!(sdf.wave_damping(&positions, 2.0, 2.0, &mut factors).unwrap_err().to_string().starts_with("open_distance"));
}

#[test]
fn an_unknown_version_a_bad_range_and_a_wrong_size_are_named() {
    let sdf = Heights::islands(4, 3, 1).sdf();
    let message = |version, range, count| sdf.pack(version, range, &mut vec![[0; 4]; count]).unwrap_err().to_string();
    assert!(message(2, 1.0, 12).starts_with("version is 2"));
    assert!(message(1, f32::NAN, 12).starts_with("range is NaN"));
    assert_eq!(message(1, 1.0, 11), "texels has room for 11, but the field has 4 x 3");
    assert!(Sdf::from_packed(&Grid::new(&[0.0], 1, 1), 1, 1.0).unwrap_err().to_string().starts_with("texels.format"));
}

#[test]
fn packing_only_the_changes_gives_the_bytes_of_a_whole_packing() {
    for (count, range, spacing) in [(1, 30.0, Vec2::ONE), (300, 30.0, Vec2::ONE), (30, 500.0, Vec2::new(0.7, 1.9))] {
        let (mut sdf, mut rng) = (Heights { spacing, ..Heights::islands(301, 203, 5) }.sdf(), Rng::with_seed(count));
        let mut place = || lift((Vec2::new(rng.f32() * 320.0, rng.f32() * 220.0) - 10.0) * spacing);
        let places: Vec<_> = (0..count).map(|_| place()).collect();
        let mut ids = sdf.add_obstacles(&Bodies::spheres(&places, Column::repeat(&1.5))).unwrap();
        let (mut texels, mut revision, mut written) = (vec![[0; 4]; 301 * 203], 0, 0);
        for frame in 0..40 {
            let before = texels.clone();
            let mut listed = vec![false; texels.len()];
            sdf.pack_changes(1, range, revision, &mut texels, |area| {
                let rows = listed.chunks_mut(301).skip(area.first[1]).take(area.size[1]);
                rows.for_each(|row| row[area.first[0]..][..area.size[0]].fill(true));
            })
            .unwrap();
            assert!(texels == packed(&sdf, range), "in frame {frame} with {count} obstacles");
            assert!((0..texels.len()).all(|at| listed[at] || before[at] == texels[at]));
            (revision, written) = (sdf.info().revision, written + listed.iter().filter(|&&it| it).count());
            match frame % 4 {
                0 => ids.extend(sdf.add_obstacles(&Bodies::spheres(&[place()], &[4.0])).unwrap()),
                1 => sdf.remove_obstacles(&[ids.swap_remove(0)]).unwrap(),
                _ => sdf.update_obstacles(&ids[..1], &Bodies::new(1).positions(&[place()])).unwrap(),
            }
        }
        assert!(count < 300 || written < 40 * texels.len() / 6, "{written}");
    }
}

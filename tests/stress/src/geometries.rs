//! Geometries of every kind from any points, for batches of bodies to name.

use hitpair::ffi::*;

use crate::{call, calls::Handle, grids::grid, input::Input};

pub struct Geometry {
    pub handle: Handle,
    pub is_mesh: bool,
    /// No point of it is farther from its origin along any axis.
    pub reach: f32,
    pub radius: f32,
}

/// `None` if it was refused.
pub fn make(input: &mut Input) -> Option<Geometry> {
    let (kind, count) = (input.below(4), input.count());
    let column = input.column(count, 0, |it| it.point().map(|part| part / 4.0));
    let (points, count) = (&column.0, count as u32);
    let indices: Vec<_> = (0..3 * input.count()).map(|_| input.number(count.max(1))).collect();
    let (first, fill, radius) = (input.number(count + 1), input.number(3), input.size() * input.pick(&[0.0, 0.25]));
    let lengths = [first, count.wrapping_sub(first)];
    let coordinates = (0..count as usize).flat_map(|index| column.get(index, [0.0; 3]));
    let mut reach = coordinates.fold(0.0, |most: f32, at| most.max(at.abs()));
    let create = |out| match kind {
        0 => call!(hitpair_geometry_from_points(points, count, out)),
        1 => call!(hitpair_geometry_from_triangles(points, count, indices.as_ptr(), indices.len() as u32 / 3, out)),
        2 => {
            let flat: Vec<_> = (0..count as usize).map(|index| column.get(index, [0.0; 3])).collect();
            let flat = HitpairColumn { data: flat.as_ptr().cast(), stride: 12 };
            call!(hitpair_geometry_from_outlines(&flat, count, lengths.as_ptr(), 2, fill, radius, out))
        }
        _ => {
            let (heights, values) = grid(input, false);
            let corner =
                heights.origin_x.abs() + heights.origin_z.abs() + 80.0 * (heights.spacing_x + heights.spacing_z);
            reach = values.iter().fold(corner, |most, height| most.max(height.abs()));
            let surface: Vec<_> =
                (0..(heights.width - 1) * (heights.height - 1)).map(|_| input.below(4) as u8).collect();
            call!(hitpair_geometry_from_heights(&heights, input.keep(&surface), out))
        }
    };
    let handle = Handle::new(create, hitpair_geometry_destroy)?;
    Some(Geometry { handle, is_mesh: kind % 2 == 1, reach, radius: if kind == 2 { radius } else { 0.0 } })
}

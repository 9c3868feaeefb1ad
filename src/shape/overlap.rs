//! Whether two shapes overlap. Touching counts.

use glam::DVec3;

use super::{
    PosedShape, Primitive,
    closest::{closest, gap_to_core},
};

#[inline(always)]
pub fn overlap(a: &PosedShape, b: &PosedShape) -> bool {
    if a.kind == Primitive::Box && b.kind == Primitive::Box {
        return boxes_overlap(a, b);
    }
    let reach = a.radius + b.radius + a.slack(b);
    closest(a, b).gap.length_squared() <= reach * reach
}

/// What [`overlap`] gives if the first is a sphere, without the steps that sort out the shapes.
#[inline(always)]
pub fn ball_overlaps(ball: &PosedShape, other: &PosedShape) -> bool {
    let reach = ball.radius + other.radius + ball.slack(other);
    gap_to_core(other, ball.centre - other.centre).length_squared() <= reach * reach
}

/// The separating-axis test, in the axes of `a`.
fn boxes_overlap(a: &PosedShape, b: &PosedShape) -> bool {
    let (offset, slack) = (a.to_local(b.centre - a.centre), a.slack(b));
    let axes = [0, 1, 2].map(|axis| a.to_local(b.axes.col(axis)));
    let reaches = [0, 1, 2].map(|axis| axes[axis].abs() * b.half[axis]);
    let along_b = DVec3::from_array(axes.map(|axis| axis.dot(offset).abs() - axis.abs().dot(a.half)));
    if (offset.abs() - a.half - (reaches[0] + reaches[1] + reaches[2])).max(along_b - b.half).max_element() > slack {
        return false;
    }
    // Each lane is the cross product of one axis of `a` with one of `b`. Where two are parallel, the terms are only
    // rounding, which the slack covers.
    (0..3).all(|axis| {
        let (edge, next, last) = (axes[axis], (axis + 1) % 3, (axis + 2) % 3);
        let (size, half) = (edge.abs(), a.half);
        let reach_a = DVec3::new(
            half.y * size.z + half.z * size.y,
            half.z * size.x + half.x * size.z,
            half.x * size.y + half.y * size.x,
        );
        let reach_b = axes[last].abs() * b.half[next] + axes[next].abs() * b.half[last];
        (edge.cross(offset).abs() - reach_a - reach_b).max_element() <= slack
    })
}

/// The unit normals of every plane that can part two cores of which one is a box, those of faces first.
pub fn separating_axes(a: &PosedShape, b: &PosedShape) -> impl Iterator<Item = DVec3> + use<> {
    let [faces_a, faces_b] = [a, b].map(|posed| {
        let (axes, count) = (posed.axes, if posed.kind == Primitive::Box { 3 } else { 0 });
        (0..count).map(move |axis| axes.col(axis))
    });
    let [edges_a, edges_b] = [a, b].map(|posed| {
        let (axes, used) = match posed.kind {
            Primitive::Sphere => (posed.axes, 0..0),
            Primitive::Capsule => (posed.axes, 1..2),
            Primitive::Box => (posed.axes, 0..3),
        };
        used.map(move |axis| axes.col(axis))
    });
    let crossed = edges_a.flat_map(move |first| edges_b.clone().map(move |second| first.cross(second)));
    faces_a.chain(faces_b).chain(crossed.filter(|axis| axis.length_squared() > 1e-18).map(DVec3::normalize))
}

//! The screw motion between two poses, worked out from its pivot.

use glam::{DQuat, DVec3, Quat, Vec3};

use super::body::Body;

/// `end` at a share of the way from `start`.
pub fn between(start: &Body, end: &Body, time: f32) -> Body {
    let [from, to] = [start, end].map(|body| Quat::from_array(body.rotation).as_dquat().normalize());
    let turn = if (to * from.inverse()).w < 0.0 { -to * from.inverse() } else { to * from.inverse() };
    let ((axis, angle), time) = (turn.to_axis_angle(), f64::from(time));
    let [a, b] = [start, end].map(|body| Vec3::from(body.position).as_dvec3());
    if angle < 1e-6 {
        return end.at(a.lerp(b, time).as_vec3().into());
    }
    let (along, across): (DVec3, DVec3) = ((b - a).project_onto(axis), (b - a).reject_from(axis));
    let pivot = a + 0.5 * (across + axis.cross(across) / (0.5 * angle).tan());
    let part = DQuat::from_axis_angle(axis, angle * time);
    end.at((pivot + part * (a - pivot) + along * time).as_vec3().into()).turned((part * from).as_quat().into())
}

//! How a body gets from its last pose to its present one: along a screw, which for one that has not turned is a line.
//!
//! A screw turns about a fixed axis and slides along it, both at a steady rate. So a blade that is swung about a pivot
//! follows its arc, although only its two poses are known.

use glam::{DAffine3, DMat3, DQuat, DVec3, Quat};

use super::Convex;

#[derive(Clone, Copy)]
pub struct Motion {
    /// The body's position at the end, and its displacement along the axis and across it.
    end: DVec3,
    along: DVec3,
    across: DVec3,
    axis: DVec3,
    /// From 0 to π.
    angle: f64,
}

impl Motion {
    pub fn straight(start: DVec3, end: DVec3) -> Self {
        Self { end, along: end - start, across: DVec3::ZERO, axis: DVec3::ZERO, angle: 0.0 }
    }

    /// The shorter of the two screws between valid rotations.
    pub fn screw(start: DVec3, end: DVec3, rotations: [[f32; 4]; 2]) -> Self {
        let [from, to] = rotations.map(|rotation| Quat::from_array(rotation).as_dquat().normalize());
        let turn = to * from.conjugate();
        let sine = turn.xyz().length();
        if sine < 1e-9 {
            return Self::straight(start, end);
        }
        let axis = turn.xyz() * (1f64.copysign(turn.w + 0.0) / sine);
        let along = (end - start).project_onto_normalized(axis);
        Self { end, along, across: end - start - along, axis, angle: 2.0 * libm::atan2(sine, turn.w.abs()) }
    }

    pub fn turns(&self) -> bool {
        self.angle > 0.0
    }

    pub fn angle(&self) -> f64 {
        self.angle
    }

    pub fn displacement(&self) -> DVec3 {
        self.along + self.across
    }

    fn rotation(&self, share: f64) -> DQuat {
        let (sine, cosine) = libm::sincos(0.5 * share * self.angle);
        DQuat::from_vec4((self.axis * sine).extend(cosine))
    }

    /// What takes the body from its pose at the end to that at a share of the step.
    pub fn pose(&self, time: f64) -> DAffine3 {
        let left = 1.0 - time;
        if !self.turns() {
            return DAffine3::from_translation(self.along * -left);
        }
        // The chord of the rest of the arc. Unlike the pivot, it stays accurate as the angle gets small.
        let chord = self.rotation(0.5 * time)
            * self.across
            * (libm::sin(0.5 * left * self.angle) / libm::sin(0.5 * self.angle));
        let turn = DMat3::from_quat(self.rotation(-left));
        DAffine3::from_mat3_translation(turn, self.end - turn * self.end - self.along * left - chord)
    }

    /// The velocity at some time of the body's point that ends up at `point`.
    pub fn velocity(&self, point: DVec3, time: f64) -> DVec3 {
        self.along + self.rotation(time - 1.0) * self.circling(point)
    }

    /// The part of that which is across the axis, at the end.
    fn circling(&self, point: DVec3) -> DVec3 {
        if !self.turns() {
            return DVec3::ZERO;
        }
        let of_position = self.rotation(0.5) * self.across * (0.5 * self.angle / libm::sin(0.5 * self.angle));
        of_position + self.axis.cross(point - self.end) * self.angle
    }

    /// Upper bounds on the speed and the acceleration of the body's points within a distance of one.
    pub fn rates(&self, point: DVec3, within: f64) -> (f64, f64) {
        let circling = self.circling(point).length() + within * self.angle;
        (self.along.length() + circling, circling * self.angle)
    }

    /// The least and the greatest corner of an AABB that holds a shape of the body all through the step.
    pub fn bounds(&self, shape: &Convex) -> [DVec3; 2] {
        let (pieces, mut bounds) = ((self.angle / 0.5) as u32 + 1, [DVec3::INFINITY, DVec3::NEG_INFINITY]);
        for piece in 0..=pieces {
            let shape = shape.transformed(&self.pose(f64::from(piece) / f64::from(pieces)));
            bounds = [bounds[0].min(shape.centre - shape.extents()), bounds[1].max(shape.centre + shape.extents())];
        }
        // How far an arc can bulge from its chord.
        let sagitta = self.rates(shape.centre, shape.core_size()).1 / f64::from(8 * pieces * pieces);
        [bounds[0] - sagitta, bounds[1] + sagitta]
    }
}

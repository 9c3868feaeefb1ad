//! Any body as clouds of points in the world, which parry3d measures as convex shapes.

use hitpair::Shape;
use parry3d_f64::{
    math::{Pose, Rotation, Vector},
    query::details::{contact_support_map_support_map, distance_support_map_support_map},
    shape::SupportMap,
};

use crate::common::{
    body::Body,
    specimens::{Points, specimen_of},
};

#[derive(Clone)]
pub struct Cloud(Vec<Vector>);

impl SupportMap for Cloud {
    fn local_support_point(&self, direction: Vector) -> Vector {
        *self.0.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).unwrap()
    }
}

impl Cloud {
    fn bounds(&self) -> [Vector; 2] {
        [Vector::min, Vector::max].map(|pick| self.0.iter().copied().reduce(pick).unwrap())
    }
}

#[derive(Clone)]
pub struct Parts {
    clouds: Vec<Cloud>,
    radius: f64,
}

pub fn wide(vector: [f32; 3]) -> Vector {
    vector.map(f64::from).into()
}

impl Parts {
    pub fn of(body: &Body) -> Self {
        let [x, y, z] = body.half_extents;
        match (specimen_of(body), body.shape) {
            (Some(specimen), _) => Self::posed(&specimen.parts, specimen.radius, body),
            (None, Shape::SPHERE) => Self::posed(&[vec![[0.0; 3]]], body.radius, body),
            (None, Shape::CAPSULE) => Self::posed(&[vec![[0.0, y, 0.0], [0.0, -y, 0.0]]], body.radius, body),
            (None, _) => {
                let corners = (0..8).map(|bits| [[x, -x][bits & 1], [y, -y][bits >> 1 & 1], [z, -z][bits >> 2]]);
                Self::posed(&[corners.collect()], 0.0, body)
            }
        }
    }

    pub fn posed(parts: &[Points], radius: f32, body: &Body) -> Self {
        let rotation = Rotation::from_array(body.rotation.map(f64::from)).normalize();
        let place = |&point: &[f32; 3]| wide(body.position) + rotation * (wide(point) * wide(body.scale));
        Self {
            clouds: parts.iter().map(|part| Cloud(part.iter().map(place).collect())).collect(),
            radius: radius.into(),
        }
    }

    pub fn point(at: [f32; 3]) -> Self {
        Self::of(&Body::sphere(at, 0.0))
    }

    /// All that it passes through between two offsets.
    pub fn swept(&self, from: Vector, to: Vector) -> Self {
        let sweep =
            |Cloud(points): &Cloud| Cloud(points.iter().flat_map(|&point| [point + from, point + to]).collect());
        Self { clouds: self.clouds.iter().map(sweep).collect(), ..*self }
    }

    pub fn moved(&self, by: Vector) -> Self {
        self.swept(by, by)
    }

    /// It is negative only by their radii.
    pub fn distance(&self, other: &Self) -> f32 {
        let mut least = f64::INFINITY;
        for (a, [min, max]) in self.clouds.iter().map(|cloud| (cloud, cloud.bounds())) {
            for (b, [other_min, other_max]) in other.clouds.iter().map(|cloud| (cloud, cloud.bounds())) {
                if (min - other_max).max(other_min - max).max(Vector::ZERO).length() < least {
                    least = least.min(distance_support_map_support_map(&Pose::IDENTITY, a, b));
                }
            }
        }
        (least - self.radius - other.radius) as f32
    }

    /// The part of each that is nearest to the other.
    pub fn nearest_parts(&self, other: &Self) -> [Self; 2] {
        let nearest = |own: &Self, other: &Self| {
            let parts = own.clouds.iter().map(|cloud| Self { clouds: vec![cloud.clone()], ..*own });
            parts.map(|part| (part.distance(other), part)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
        };
        let first = nearest(self, other);
        [first.clone(), nearest(other, &first)]
    }

    /// For two convex bodies whose cores overlap, the way from the first to the second, and the depth.
    pub fn penetration(&self, other: &Self) -> Option<(Vector, f32)> {
        let contact = contact_support_map_support_map(&Pose::IDENTITY, &self.clouds[0], &other.clouds[0], 0.0)?;
        Some((contact.normal1, (self.radius + other.radius - contact.dist) as f32))
    }
}

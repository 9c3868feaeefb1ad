//! Keeping a hull in the water: floating it off land, turning it, and sliding it along a shore.

use glam::DVec2;

use crate::sdf::reader::{Reader, SAFE_SHARE};

/// The most points along a keel that are sampled on each side of the middle.
const KEEL_POINTS: f64 = 16.0;
/// The most moves in one step. A boat that needs more stops short.
const MOVES: usize = 4096;

#[derive(Clone, Copy)]
pub struct Pose {
    pub at: DVec2,
    pub heading: DVec2,
}

impl Pose {
    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self { heading: DVec2::new(cos, sin).rotate(self.heading), ..self }
    }
}

pub struct Hull<'a> {
    pub field: &'a Reader<'a>,
    /// The distance from the shore that the keel is pushed out to.
    pub radius: f64,
    /// The distance that it may never go below. Between texels the field understates the middle of a channel by up to
    /// half a texel, so a boat that only just fits must be let through. And it overstates a diagonal thread of land by
    /// up to 0.36 of a texel, which even the smallest boat must not cross.
    pub least: f64,
    pub half_length: f64,
    keel_points: i32,
}

impl<'a> Hull<'a> {
    pub fn new(field: &'a Reader<'a>, radius: f64, half_length: f64) -> Self {
        let least = (radius - 0.5 * field.texel).max(0.4 * field.texel);
        let keel_points = libm::ceil(half_length / least).min(KEEL_POINTS) as i32;
        Self { field, radius: radius.max(0.5 * field.texel), least, half_length, keel_points }
    }

    /// From the middle to the bow.
    pub fn length(&self) -> f64 {
        self.half_length + self.radius
    }

    fn keel(&self, pose: Pose) -> impl Iterator<Item = DVec2> {
        let step = pose.heading * (self.half_length / f64::from(self.keel_points.max(1)));
        (-self.keel_points..=self.keel_points).map(move |point| pose.at + step * f64::from(point))
    }

    /// The least distance along the keel. Well clear of the shore it may be too low.
    fn clearance(&self, pose: Pose) -> f64 {
        let middle = self.field.distance(pose.at);
        if self.keel_points == 0 || middle > 2.0 * self.length() {
            return middle - self.half_length;
        }
        self.keel(pose).map(|point| self.field.distance(point)).fold(middle, f64::min)
    }

    /// Pushes the hull out towards its radius for as long as that helps. Returns its clearance before and after.
    fn settle(&self, pose: &mut Pose, pushes: usize) -> (f64, f64) {
        let before = self.clearance(*pose);
        // Wide enough to span the ripples that texels leave along the middle of a slanting channel.
        let (mut clearance, span) = (before, self.radius.min(1.5 * self.field.texel));
        for _ in 0..pushes {
            if clearance >= self.radius - 0.01 * self.field.texel {
                break;
            }
            // The deepest points count most, and a bow and a stern on opposite banks cancel.
            let (mut push, mut weight) = (DVec2::ZERO, 0.0);
            for point in self.keel(*pose) {
                let depth = self.radius - self.field.distance(point);
                if depth > 0.0 {
                    push += self.field.slope(point, span) * (depth * depth);
                    weight += depth;
                }
            }
            // The middle is never pushed farther than it is sure to stay in the water.
            let safe = SAFE_SHARE * self.field.distance(pose.at).max(0.0);
            let pushed = Pose { at: pose.at + (push / weight).clamp_length_max(safe), ..*pose };
            // The middle of a narrow channel is level between two texels, and a push there only centres the hull.
            let after = self.clearance(pushed);
            let gain = (after - clearance) / self.field.texel;
            if gain > -1e-6 {
                (*pose, clearance) = (pushed, after);
            }
            if gain < 1e-6 {
                break;
            }
        }
        (before, clearance)
    }

    /// Takes `to` once it has settled, unless it is too close to land and closer than `pose`. Returns its clearance
    /// before and after settling.
    fn try_move(&self, pose: &mut Pose, clearance: f64, mut to: Pose) -> Option<(f64, f64)> {
        let (before, after) = self.settle(&mut to, 3);
        (after >= self.least.min(clearance)).then(|| {
            *pose = to;
            (before, after)
        })
    }

    /// Gets the hull off any land that it starts on, and returns whether there was some.
    pub fn float(&self, pose: &mut Pose) -> bool {
        if self.clearance(*pose) >= self.least {
            return false;
        }
        if self.field.distance(pose.at) < 0.25 * self.field.texel {
            pose.at = self.find_water(pose.at).unwrap_or(pose.at);
        }
        self.settle(pose, 24);
        true
    }

    /// A point that is afloat: straight out to sea, or else the first in ever wider rings, since inland a capped field
    /// is flat and the way out of an obstacle may lead onto the shore.
    fn find_water(&self, from: DVec2) -> Option<DVec2> {
        let (field, mut at) = (self.field, from);
        for _ in 0..16 {
            let distance = field.distance(at);
            if distance >= self.least.min(0.5 * field.texel) {
                return Some(at);
            }
            at += field.normal(at) * (0.6 * field.texel - distance);
        }
        let rings = std::iter::successors(Some(0.5 * field.texel), |radius| Some(radius * 1.25));
        rings.take_while(|&radius| radius < 1.25 * field.diagonal).find_map(|radius| {
            let spoke = Pose { at: from, heading: DVec2::X * radius };
            let ring =
                (0..32).map(|index| from + spoke.turned(f64::from(index) * std::f64::consts::TAU / 32.0).heading);
            let (distance, at) = ring.map(|at| (field.distance(at), at)).max_by(|a, b| a.0.total_cmp(&b.0))?;
            (distance >= 0.4 * field.texel).then_some(at)
        })
    }

    /// Turns by as much of `angle` as there is room for, and returns that.
    pub fn turn(&self, pose: &mut Pose, angle: f64) -> f64 {
        let mut clearance = if self.keel_points == 0 { f64::INFINITY } else { self.clearance(*pose) };
        let mut turned = 0.0;
        for _ in 0..MOVES {
            let (left, most) = (angle - turned, self.safe_move(clearance) / self.half_length);
            let part = if left.abs() <= most { left } else { most.copysign(left) };
            if self.keel_points == 0 {
                *pose = pose.turned(part);
            } else if let Some((_, after)) = self.try_move(pose, clearance, pose.turned(part)) {
                clearance = after;
            } else {
                break;
            }
            if part == left {
                return angle;
            }
            turned += part;
        }
        turned
    }

    /// Goes forward by `distance`, less what the shore takes. Returns whether it touched.
    pub fn advance(&self, pose: &mut Pose, mut distance: f64) -> bool {
        let (mut clearance, mut touched) = (self.clearance(*pose), false);
        for _ in 0..MOVES {
            let (part, from) = (self.safe_move(clearance).min(distance), pose.at);
            let ahead = Pose { at: pose.at + pose.heading * part, ..*pose };
            let Some((before, after)) = self.try_move(pose, clearance, ahead) else { return true };
            touched |= before < self.radius - 0.01 * self.field.texel;
            (clearance, distance) = (after, distance - part);
            if distance <= 0.0 || pose.at.distance(from) < 0.02 * part {
                break;
            }
        }
        touched
    }

    /// How far the hull can move in one go without its keel reaching land.
    fn safe_move(&self, clearance: f64) -> f64 {
        (SAFE_SHARE * (clearance - self.least)).max(0.5 * self.least.min(clearance.max(0.1 * self.field.texel)))
    }
}

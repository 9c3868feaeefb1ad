//! Keeping a hull in the water: floating it off land, turning it, and sliding it along a shore or another hull.

use glam::DVec2;

use super::other_hulls::OtherHulls;
use crate::sdf::reader::{Reader, SAFE_SHARE};

/// The most points along a keel that are sampled on each side of the middle.
const KEEL_POINTS: f64 = 16.0;
/// The most moves in one step. A boat that needs more stops short.
const MOVES: usize = 4096;
/// A hull whose radius is below this many texels measures its distance to the field's zero line.
const SMALL_HULL: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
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

#[derive(Clone, Copy)]
pub struct Hull<'a> {
    pub field: &'a Reader<'a>,
    pub others: OtherHulls<'a>,
    /// The distance from the shore that the keel is pushed out to.
    pub radius: f64,
    /// The distance that it may never go below. Between texels the field understates the middle of a channel by up to
    /// half a texel, so a boat that only just fits must be let through.
    pub least: f64,
    pub half_length: f64,
    keel_points: i32,
    is_small: bool,
    /// No move takes it out of this circle, so that no push makes it faster than it was asked to be.
    leash: (DVec2, f64),
}

impl<'a> Hull<'a> {
    /// `rounding` is that of its position.
    pub fn new(field: &'a Reader<'a>, radius: f64, half_length: f64, rounding: f64) -> Self {
        // A thinner hull could straddle land with the points of its keel, or would need too many moves to slide.
        let finest = field.spacing.min_element();
        let radius = radius.max(half_length / KEEL_POINTS).max(0.005 * finest).max((8.0 * rounding).min(0.5 * finest));
        let is_small = radius < SMALL_HULL * field.texel && radius < 32.0 * finest;
        let least =
            radius - if is_small { 0.1 * radius } else { (0.5 * field.texel).clamp(0.02 * radius, 0.25 * radius) };
        let keel_points = libm::ceil(half_length / least).min(KEEL_POINTS) as i32;
        let (others, leash) = (OtherHulls::default(), (DVec2::ZERO, f64::INFINITY));
        Self { field, others, radius, least, half_length, keel_points, is_small, leash }
    }

    pub fn among(self, others: OtherHulls<'a>) -> Self {
        Self { others, ..self }
    }

    pub fn leashed(self, start: DVec2, length: f64) -> Self {
        Self { leash: (start, length), ..self }
    }

    /// From a point to the land. Well clear of it, this is only what the field says.
    fn distance(&self, point: DVec2) -> f64 {
        let (field, reach) = (self.field, 1.3 * self.radius);
        let shore = field.shore(point);
        let is_near = self.is_small && shore > 0.0 && SAFE_SHARE * shore < reach && !field.is_outside(point);
        field.with_obstacles(point, if is_near { field.distance_to_zero_line(point, reach) } else { shore })
    }

    /// The slope of the distance over twice `span`. It has no jumps, and fades to zero in the middle of a channel.
    pub fn slope(&self, point: DVec2, span: f64) -> DVec2 {
        let rise = |axis: DVec2| self.distance(point + axis * span) - self.distance(point - axis * span);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * span)
    }

    /// For a large hull, wide enough to span the ripples that texels leave along the middle of a slanting channel.
    fn span(&self) -> f64 {
        if self.is_small { 0.2 * self.radius } else { self.radius.min(1.5 * self.field.texel) }
    }

    fn touches(&self, clearance: f64) -> bool {
        clearance < self.radius - 0.005 * self.radius.min(2.0 * self.field.texel)
    }

    pub fn touches_land(&self, pose: Pose) -> bool {
        self.touches(self.clearance(pose))
    }

    /// The direction away from the land that it is nearest to, or zero.
    pub fn shore_normal(&self, pose: Pose) -> DVec2 {
        let nearest = self.keel(pose).map(|point| (self.distance(point), point)).min_by(|a, b| a.0.total_cmp(&b.0));
        self.slope(nearest.map_or(pose.at, |(_, point)| point), self.span()).normalize_or_zero()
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
        let middle = self.distance(pose.at);
        if self.keel_points == 0 || middle > 3.0 * self.length() {
            return middle - self.half_length;
        }
        self.keel(pose).map(|point| self.distance(point)).fold(middle, f64::min)
    }

    /// Pushes the hull out towards its radius for as long as that helps. Returns its clearance before and after.
    fn settle(&self, pose: &mut Pose, pushes: usize) -> (f64, f64) {
        let before = self.clearance(*pose);
        let mut clearance = before;
        for _ in 0..pushes {
            if !self.touches(clearance) {
                break;
            }
            // The deepest points count most, and a bow and a stern on opposite banks cancel.
            let (mut push, mut weight) = (DVec2::ZERO, 0.0);
            for point in self.keel(*pose) {
                let depth = self.radius - self.distance(point);
                if depth > 0.0 {
                    push += self.slope(point, self.span()) * (depth * depth);
                    weight += depth;
                }
            }
            // The middle is never pushed farther than it is sure to stay in the water.
            let safe = SAFE_SHARE * self.distance(pose.at).max(0.0);
            let pushed = self.held(Pose { at: pose.at + (push / weight.max(1e-300)).clamp_length_max(safe), ..*pose });
            // The middle of a narrow channel is level between two texels, and a push there only centres the hull.
            let after = self.clearance(pushed);
            let gain = (after - clearance) / self.radius.min(self.field.texel);
            if gain > -1e-6 {
                (*pose, clearance) = (pushed, after);
            }
            if gain < 1e-6 {
                break;
            }
        }
        (before, clearance)
    }

    fn held(&self, pose: Pose) -> Pose {
        let (start, length) = self.leash;
        let way = pose.at - start;
        if way.length() > length { Pose { at: start + way * (length / way.length()), ..pose } } else { pose }
    }

    /// Takes `to` once it has settled, unless it is too close to land or to another hull, and closer than `pose`.
    /// Returns its clearance before and after settling.
    fn try_move(&self, pose: &mut Pose, clearance: f64, mut to: Pose) -> Option<(f64, f64)> {
        if let Some(push) = self.others.push(to) {
            to.at += push.clamp_length_max(SAFE_SHARE * self.distance(to.at).max(0.0));
        }
        to = self.held(to);
        let (before, after) = self.settle(&mut to, 3);
        (after >= self.least.min(clearance) && self.others.allow(*pose, to)).then(|| {
            *pose = to;
            (before, after)
        })
    }

    /// Moves a hull that starts in others towards the way out, by at most its width.
    pub fn leave_other_hulls(&self, pose: &mut Pose) {
        let (alone, mut last) = (self.among(OtherHulls::default()), DVec2::ZERO);
        for _ in 0..4 {
            let Some(way_out) = self.others.way_out(*pose) else { return };
            let clearance = self.clearance(*pose);
            let most = alone.safe_move(*pose, clearance).min(0.5 * self.radius);
            // Between two hulls it goes only part of the way back, so that both find it in theirs and make room.
            let turns_back = way_out.dot(last) < 0.0;
            last = way_out.clamp_length_max(if turns_back { most.min(0.5 * last.length()) } else { most });
            alone.try_move(pose, clearance, Pose { at: pose.at + last, ..*pose });
            if turns_back {
                return;
            }
        }
    }

    /// Gets the hull off any land that it starts on, and returns whether there was some.
    pub fn float(&self, pose: &mut Pose) -> bool {
        // The margin covers the rounding of a position that was as close as it may be.
        if self.clearance(*pose) >= self.least - 0.5 * (self.radius - self.least) {
            return false;
        }
        let depth = 0.5 * self.radius.min(self.field.texel);
        if self.distance(pose.at) < 0.5 * depth {
            let Some(afloat) = self.find_water(pose.at, depth) else { return true };
            pose.at = afloat;
        }
        self.settle(pose, 24);
        true
    }

    /// A point that is about `depth` afloat: straight out to sea, or else the first in ever wider rings, since inland a
    /// capped field is flat and the way out of an obstacle may lead onto the shore.
    fn find_water(&self, from: DVec2, depth: f64) -> Option<DVec2> {
        let (field, mut at, widest) = (self.field, from, self.field.widest_water()?);
        for _ in 0..16 {
            let distance = field.distance(at);
            if distance >= 0.8 * depth {
                return Some(at);
            }
            at += field.normal(at) * (1.2 * depth - distance);
        }
        let rings = std::iter::successors(Some(depth), |radius| Some(radius * 1.25));
        let in_a_ring = rings.take_while(|&radius| radius < 1.25 * field.diagonal).find_map(|radius| {
            let spoke = Pose { at: from, heading: DVec2::X * radius };
            let ring =
                (0..32).map(|index| from + spoke.turned(f64::from(index) * std::f64::consts::TAU / 32.0).heading);
            let (distance, at) = ring.map(|at| (field.distance(at), at)).max_by(|a, b| a.0.total_cmp(&b.0))?;
            (distance >= 0.8 * depth).then_some(at)
        });
        in_a_ring.or((field.distance(widest) > 0.0).then_some(widest))
    }

    /// Turns by as much of `angle` as there is room for, and returns that.
    pub fn turn(&self, pose: &mut Pose, angle: f64) -> f64 {
        if self.keel_points == 0 || angle == 0.0 {
            *pose = pose.turned(angle);
            return angle;
        }
        let (mut clearance, mut turned) = (self.clearance(*pose), 0.0);
        for _ in 0..MOVES {
            let (left, most) = (angle - turned, self.safe_move(*pose, clearance) / self.half_length);
            let part = if left.abs() <= most { left } else { most.copysign(left) };
            let Some((_, after)) = self.try_move(pose, clearance, pose.turned(part)) else { break };
            clearance = after;
            if part == left {
                return angle;
            }
            turned += part;
        }
        turned
    }

    /// Goes along a unit direction by `distance`, less what is in the way. Returns whether anything was.
    pub fn advance(&self, pose: &mut Pose, way: DVec2, mut distance: f64) -> bool {
        let (mut clearance, mut touched, mut most) = (self.clearance(*pose), false, f64::INFINITY);
        for _ in 0..MOVES {
            let (part, from) = (self.safe_move(*pose, clearance).min(distance).min(most), pose.at);
            let Some((before, after)) = self.try_move(pose, clearance, Pose { at: from + way * part, ..*pose }) else {
                // A shorter move may still bring it up to the land.
                if self.touches(clearance) || part < self.radius - self.least {
                    return true;
                }
                most = 0.5 * part;
                continue;
            };
            touched |= self.touches(before);
            (clearance, distance) = (after, distance - part);
            if distance <= 0.0 || pose.at.distance(from) < 0.02 * part {
                break;
            }
        }
        touched
    }

    /// How far the hull can move in one go without its keel reaching land or another keel.
    fn safe_move(&self, pose: Pose, clearance: f64) -> f64 {
        let to_land =
            (SAFE_SHARE * (clearance - self.least)).max(0.5 * self.least.min(clearance.max(0.05 * self.radius)));
        to_land.min(self.others.gap(pose).max(0.5 * self.radius))
    }
}

//! What a boat remembers while something keeps it from its course.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::hull::Pose;

/// After a change of side, the rudder is hard over again once the boat could have turned by this angle.
const RUDDER_TRAVEL: f64 = 0.5;
/// The cosine of the most that the direction to one goal is taken to swing in a step.
const SAME_COURSE: f64 = 0.8;
const HARD_OVER: f64 = i8::MAX as f64;

/// The bits of an f32, whose lowest byte holds something else. A boat has no more room in the C ABI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct FloatAndByte(u32);

impl FloatAndByte {
    pub fn new(float: f32, byte: u8) -> Self {
        Self(float.to_bits() & !0xff | u32::from(byte))
    }

    pub fn float(self) -> f32 {
        f32::from_bits(self.0 & !0xff)
    }

    pub fn byte(self) -> u8 {
        self.0 as u8
    }
}

/// An angle, and the rudder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Detour(FloatAndByte);

impl Detour {
    pub fn new(angle: f64, rudder: i8) -> Self {
        Self(FloatAndByte::new(angle as f32, rudder.cast_unsigned()))
    }

    /// From the direction that was asked for to the heading, counted the way that the boat went round.
    pub fn angle(self) -> f32 {
        self.0.float()
    }

    /// Whether the `course` is not the one that a boat with this `heading` was kept from.
    pub fn is_outdated(self, heading: DVec2, course: DVec2) -> bool {
        if self.angle() == 0.0 {
            return false;
        }
        let old_course = Pose { heading, at: DVec2::ZERO }.turned(-f64::from(self.angle())).heading;
        old_course.dot(course) < SAME_COURSE * course.length()
    }

    /// It has the sign of the last turn, and grows while the boat keeps turning to that side.
    pub fn rudder(self) -> i8 {
        self.0.byte().cast_signed()
    }

    /// Limits a turn to what the rudder allows, and returns that with the new rudder. A turn can end at once, but one
    /// to the other side starts gently. So a boat whose pilot wavers between two sides holds its heading.
    pub fn steady(self, turn: f64, max_turn: f64) -> (f64, i8) {
        let (rudder, travel) = (f64::from(self.rudder()), travel(max_turn));
        if turn == 0.0 {
            return (0.0, rudder as i8);
        }
        let before = if rudder == 0.0 { HARD_OVER } else { (rudder * turn.signum()).max(0.0) };
        let after = (before + travel).min(HARD_OVER);
        let most = max_turn * (after / HARD_OVER) * (after / HARD_OVER);
        (turn.clamp(-most, most), after.copysign(turn) as i8)
    }

    /// Back on course. The rudder takes a moment to centre, so that a detour that starts again at once is steady too.
    pub fn ended(rudder: i8, max_turn: f64) -> Self {
        let rudder = f64::from(rudder);
        Self::new(0.0, (rudder.abs() - travel(max_turn)).max(0.0).copysign(rudder) as i8)
    }
}

/// How far the rudder moves in a step.
fn travel(max_turn: f64) -> f64 {
    libm::ceil(HARD_OVER * max_turn / RUDDER_TRAVEL)
}

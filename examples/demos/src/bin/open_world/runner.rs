//! A character that knows of the world only through its probe, its dodge and one cast for the floor.

use anyhow::Result;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use hitpair::{Bodies, Dodge, Probe, ProbeOptions, ProbeScene, Queries, Traversal, Verdict, Walkers, World};

use crate::land::Land;

pub const RADIUS: f32 = 0.3;
pub const SECONDS: f32 = 1.0 / 60.0;
const SPEED: f32 = 5.0;
/// In radians a frame.
const TURN: f32 = 0.03;

pub struct Runner {
    pub feet: Vec3,
    pub heading: Vec3,
    pub dodge: Dodge,
    probe: Probe,
    /// Which way it is turning away from something that blocks it: -1, 1, or 0 once it is moving again.
    turning: f32,
}

/// What happened in one frame.
pub struct Stride {
    pub from: Vec3,
    pub to: Vec3,
    pub ahead: Traversal,
    /// The verdict that it acted on, if any.
    pub acted: Option<Verdict>,
    pub dodge: Dodge,
}

impl Runner {
    pub fn new(feet: Vec3) -> Result<Self> {
        let probe = Probe::new(ProbeOptions::default().radius(RADIUS))?;
        Ok(Self { feet, heading: Vec3::X, dodge: Dodge::default(), probe, turning: 0.0 })
    }

    pub fn velocity(&self) -> Vec3 {
        self.heading * SPEED
    }

    /// Runs towards `goal` for a frame. A vault or a climb takes only that frame, in place of an animation.
    pub fn run(&mut self, goal: Vec2, land: &Land, world: &World) -> Result<Stride> {
        let (from, mut dodges) = (self.feet, [self.dodge]);
        land.bush_map.dodge(
            &mut dodges,
            &Walkers::new(&[from.into()], &[self.velocity().into()], &[RADIUS]),
            SECONDS,
        )?;
        [self.dodge] = dodges;
        let sidestep = self.dodge.side.sign() as f32 * self.dodge.offset.min(0.5 * SPEED * SECONDS);
        let way = self.velocity() * SECONDS + Vec3::Y.cross(self.heading) * sidestep;
        let ahead =
            self.probe.run(from.into(), way.into(), &ProbeScene::default().world(world).terrain(&land.terrain))?;

        let mut acted = (ahead.distance < RADIUS).then_some(ahead.verdict);
        match acted {
            Some(Verdict::BLOCKED) => {
                if self.turning == 0.0 {
                    self.turning = self.heading.cross(ahead.wall_normal.into()).y.signum();
                } else {
                    acted = None;
                }
                self.heading = Quat::from_rotation_y(4.0 * TURN * self.turning) * self.heading;
            }
            Some(_) => self.feet = ahead.landing.into(),
            None => {
                let wanted = (goal - from.xz()).angle_to(self.heading.xz());
                self.heading = Quat::from_rotation_y(wanted.clamp(-TURN, TURN)) * self.heading;
                (self.feet, self.turning) = (settle(from + way, land, world)?, 0.0);
            }
        }
        Ok(Stride { from, to: self.feet, ahead, acted, dodge: self.dodge })
    }
}

/// Lowers the foot of the capsule, from a little above `feet`, onto a prop or the terrain.
fn settle(feet: Vec3, land: &Land, world: &World) -> Result<Vec3> {
    const LIFT: f32 = 0.2;
    let (from, mut fall) = ([(feet + Vec3::Y * (RADIUS + LIFT)).into()], f32::INFINITY);
    let down = Queries::new(Bodies::spheres(&from, &[RADIUS])).directions(&[[0.0, -1.0, 0.0]]).skip_inside(true);
    world.cast(&down, |hit| fall = fall.min(hit.distance))?;
    land.terrain.cast(&down, |hit| fall = fall.min(hit.distance))?;
    Ok(feet + Vec3::Y * (LIFT - fall))
}

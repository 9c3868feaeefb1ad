//! The pictures of a run.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hitpair::{DodgeSide, ProbeTier, Verdict};
use hitpair_demos::{Colour, Picture, blend};

use crate::{
    Log,
    land::{BUSH_RADIUS, Land, SIDE},
    runner::{RADIUS, Stride},
};

const NEVER_ACTIVE: Colour = [62, 66, 70];
const ONCE_ACTIVE: Colour = [120, 124, 132];
const ACTIVE: Colour = [240, 240, 235];
const BUSH: Colour = [40, 105, 55];
const DODGED: Colour = [90, 235, 90];
const FAR: Colour = [70, 170, 255];
const MIDDLE: Colour = [255, 215, 50];
const NEAR: Colour = [255, 90, 40];
const CROSSED: Colour = [240, 90, 255];

pub fn draw(land: &Land, log: &Log) -> Result<()> {
    println!("Props are white while they are active, grey if they were, and dark if they never were");
    println!("The path is blue at the far tier, yellow at the middle, red at the near, and violet over an obstacle");
    println!("Bushes are green, and bright if they were dodged");
    picture(land, log, Vec2::splat(SIDE / 2.0), Vec2::new(200.0, 112.0)).save("open-world")?;
    let end = log.strides.last().map_or(Vec2::ZERO, |stride| stride.to.xz());
    picture(land, log, end - Vec2::new(36.0, 24.0), Vec2::new(56.0, 32.0)).save("open-world-close")
}

fn picture(land: &Land, log: &Log, centre: Vec2, half: Vec2) -> Picture {
    let shade = |at| blend([16, 22, 26], [40, 48, 44], land.ground(at).map_or(0.0, |it| it.y.floor() / 10.0 + 0.5));
    let mut picture = Picture::new(centre - half, centre + half, 1800, shade);
    let shows = |at: Vec3| (at.xz() - centre).abs().cmplt(half + 6.0).all();
    for bush in land.bushes.iter().map(|&bush| Vec3::from(bush)).filter(|&bush| shows(bush)) {
        picture.disc(bush.xz(), BUSH_RADIUS, BUSH);
    }
    for (prop, state) in land.props.iter().zip(&log.bodies).filter(|(prop, _)| shows(prop.centre)) {
        let colour = match state {
            (Some(_), _) => ACTIVE,
            (None, true) => ONCE_ACTIVE,
            (None, false) => NEVER_ACTIVE,
        };
        match prop.outline() {
            Some(corners) => picture.polygon(&corners, colour),
            None => picture.disc(prop.centre.xz(), prop.half.x, colour),
        }
    }
    for Stride { from, to, ahead, acted, dodge } in &log.strides {
        if dodge.side != DodgeSide::NONE && dodge.offset > 0.0 {
            picture.disc(Vec3::from(dodge.bush).xz(), BUSH_RADIUS, DODGED);
        }
        let colour = match ahead.tier {
            _ if acted.is_some_and(|verdict| verdict != Verdict::BLOCKED) => CROSSED,
            ProbeTier::FAR => FAR,
            ProbeTier::MIDDLE => MIDDLE,
            _ => NEAR,
        };
        (0..8).for_each(|part| picture.disc(from.lerp(*to, part as f32 / 8.0).xz(), RADIUS, colour));
    }
    picture
}

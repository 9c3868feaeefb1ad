//! The pile from above, over a cut through its middle.

use anyhow::Result;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use hitpair::Shape;
use hitpair_demos::{Colour, Picture, blend};

use crate::{
    crowd::{Crowd, HALF_CUBE, RADIUS},
    site::Site,
};

const REACH: f32 = 80.0;
const CUT_HEIGHT: f32 = 85.0;
const SHADOW: Colour = [25, 25, 30];

pub fn draw(site: &Site, crowd: &Crowd) -> Result<()> {
    // What to add to a height to bring the cut under the map.
    let drop = -REACH - CUT_HEIGHT + 35.0 - site.ground(0.0, 0.0).height;
    let mut picture = Picture::new(Vec2::new(-REACH, -REACH - CUT_HEIGHT), Vec2::splat(REACH), 1100, |at| {
        if at.y >= -REACH {
            blend([60, 85, 50], [175, 195, 135], light(site.ground(at.x, at.y).normal.into()))
        } else if at.y - drop < site.ground(at.x, 0.0).height {
            [110, 90, 70]
        } else {
            [225, 235, 245]
        }
    });
    let mut order = Vec::from_iter(0..crowd.positions.len());
    order.sort_by(|&a, &b| crowd.positions[a][1].total_cmp(&crowd.positions[b][1]));
    for &body in order.iter().filter(|&&body| crowd.positions[body][2] > RADIUS - REACH) {
        draw_body(&mut picture, crowd, body, Vec3::Y, Vec3::xz);
    }
    order.retain(|&body| crowd.positions[body][2].abs() < 1.5 * RADIUS);
    order.sort_by(|&a, &b| crowd.positions[b][2].total_cmp(&crowd.positions[a][2]));
    for body in order {
        draw_body(&mut picture, crowd, body, Vec3::NEG_Z, |at| at.xy() + Vec2::Y * drop);
    }
    picture.save("pile")
}

fn light(normal: Vec3) -> f32 {
    0.5 + 0.5 * normal.dot(Vec3::new(-0.6, 0.64, -0.48))
}

fn draw_body(picture: &mut Picture, crowd: &Crowd, body: usize, to_eye: Vec3, project: impl Fn(Vec3) -> Vec2) {
    let centre = Vec3::from(crowd.positions[body]);
    if crowd.shapes[body] == Shape::SPHERE {
        picture.disc(project(centre), RADIUS, SHADOW);
        return picture.disc(project(centre), 0.85 * RADIUS, [240, 150, 60]);
    }
    let axes = Vec3::AXES.map(|axis| Quat::from_array(crowd.rotations[body]).normalize() * axis);
    for axis in 0..3 {
        let (normal, u, v) = (axes[axis] * axes[axis].dot(to_eye).signum(), axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        let corners = [u + v, u - v, -u - v, v - u].map(|corner| project(centre + (normal + corner) * HALF_CUBE));
        picture.polygon(&corners, blend(SHADOW, [110, 175, 255], light(normal)));
    }
}

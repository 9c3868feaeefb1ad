//! The places where a solid is built: at the origin, turned, and far away.

use glam::{Quat, Vec3};

use crate::{
    common::body::Body,
    solids::{Block, Form},
    stage::Stage,
};

pub struct Site {
    pub name: &'static str,
    origin: Vec3,
    pub turn: Quat,
    /// The origin is added to the geometry's vertices, and not to the positions of its bodies.
    is_baked: bool,
}

impl Site {
    /// Those of a flat solid are in the XY plane. The others keep a solid upright.
    pub fn all(is_flat: bool) -> [Self; 4] {
        let (far, turn) = match is_flat {
            true => (Vec3::new(1000.0, -3000.0, 0.0), Quat::from_rotation_z(0.5)),
            false => (Vec3::new(1000.0, 200.0, -3000.0), Quat::from_rotation_y(0.5)),
        };
        let site = |name, origin, turn, is_baked| Self { name, origin, turn, is_baked };
        [
            site("at the origin", Vec3::ZERO, Quat::IDENTITY, false),
            site("turned by 0.5", Vec3::ZERO, turn, false),
            site("moved far away", far, Quat::IDENTITY, false),
            site("with its vertices far away", far, Quat::IDENTITY, true),
        ]
    }

    /// How far two lengths may differ here: by the library's own tolerance, and by the rounding of positions to f32.
    pub fn band(&self) -> f32 {
        1e-4 + 2.0 * f32::EPSILON * self.origin.abs().max_element()
    }

    /// Builds here the forms that `make` gives for a block.
    pub fn stages(&self, block: Block, make: impl FnOnce(Block) -> Vec<Form>) -> Vec<Stage> {
        let shift = if self.is_baked { self.origin } else { Vec3::ZERO };
        let mut forms = make(Block::new(block.min + shift, block.max + shift));
        if !self.is_baked {
            forms.iter_mut().flat_map(|form| &mut form.bodies).for_each(|body| *body = self.place(*body));
        }
        forms.into_iter().map(Stage::new).collect()
    }

    /// Takes a body from the site's own frame to the world.
    pub fn place(&self, body: Body) -> Body {
        let position = self.origin + self.turn * Vec3::from(body.position);
        body.at(position.into()).turned((self.turn * Quat::from_array(body.rotation)).into())
    }

    /// A body's position in the site's own frame.
    pub fn position_of(&self, body: &Body) -> Vec3 {
        self.turn.inverse() * (Vec3::from(body.position) - self.origin)
    }
}

//! Rolling hills, strewn with props and bushes.

use anyhow::Result;
use fastnoise_lite::FastNoiseLite;
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use hitpair::{Bodies, BodyFlags, BodyId, BushMap, Column, Grid, GroundSample, Shape, Terrain, World};

pub const PROPS: usize = 100_000;
/// The land is a square of this side, with a corner at the origin.
pub const SIDE: f32 = 1536.0;
pub const BUSH_RADIUS: f32 = 0.5;
const SAMPLES: usize = 513;
/// Bushes come in this many tiles along each side.
const TILES: usize = 24;

/// Something solid. A trunk or a rail is a capsule, whose radius is the x of `half`.
#[derive(Clone, Copy)]
pub struct Prop {
    pub shape: Shape,
    pub centre: Vec3,
    pub half: Vec3,
    pub turn: Quat,
}

impl Prop {
    fn random(rng: &mut Rng, ground: Vec3) -> Self {
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        let yaw = Quat::from_rotation_y(between(0.0, 6.3));
        // Each box reaches a metre into the ground, so that no slope leaves a gap under it.
        let block =
            |x: f32, height: f32, z: f32| (Shape::BOX, height / 2.0 - 0.5, Vec3::new(x, height + 1.0, z) / 2.0, yaw);
        let (shape, lift, half, turn) = match between(0.0, 10.0) as u32 {
            0..=2 => (Shape::CAPSULE, 2.0, Vec3::new(between(0.2, 0.5), 3.0, 0.0), yaw),
            3 => (Shape::SPHERE, 0.0, Vec3::splat(between(0.3, 1.5)), yaw),
            4 => block(between(2.0, 4.0), 0.2, between(2.0, 4.0)),
            5 => block(between(2.0, 4.0), between(1.4, 2.2), between(2.0, 4.0)),
            6 | 7 => block(between(4.0, 9.0), between(0.6, 1.1), 0.3),
            8 => block(between(3.0, 6.0), between(3.0, 4.0), 0.4),
            _ => (Shape::CAPSULE, 0.9, Vec3::new(0.03, 4.0, 0.0), yaw * Quat::from_rotation_z(90f32.to_radians())),
        };
        Self { shape, centre: ground + Vec3::Y * lift, half, turn }
    }

    /// Gives it a collider.
    pub fn add_to(&self, world: &mut World) -> Result<BodyId> {
        let (centre, half, turn) = ([self.centre.into()], [self.half.into()], [self.turn.to_array()]);
        let body = Bodies::spheres(&centre, Column::repeat(&self.half.x)).shapes(Column::repeat(&self.shape));
        Ok(world.add(&body.flags(Column::repeat(&BodyFlags::STATIC)).half_extents(&half).rotations(&turn))?[0])
    }

    /// Its corners from above, unless it is round.
    pub fn outline(&self) -> Option<[Vec2; 4]> {
        let (along, across) = match self.shape {
            Shape::BOX => (Vec3::X * self.half.x, Vec3::Z * self.half.z),
            Shape::CAPSULE if (self.turn * Vec3::Y).y < 0.5 => (Vec3::Y * self.half.y, Vec3::Z * self.half.x),
            _ => return None,
        };
        let corners = [along + across, along - across, -along - across, across - along];
        Some(corners.map(|corner| (self.centre + self.turn * corner).xz()))
    }
}

pub struct Land {
    pub terrain: Terrain,
    pub props: Vec<Prop>,
    pub bushes: Vec<[f32; 3]>,
    pub bush_map: BushMap,
}

impl Land {
    pub fn new() -> Result<Self> {
        let (mut noise, mut rng, spacing) =
            (FastNoiseLite::with_seed(3), Rng::with_seed(3), SIDE / (SAMPLES - 1) as f32);
        noise.set_frequency(Some(spacing / 160.0));
        let height = |at: usize| 5.0 * noise.get_noise_2d((at % SAMPLES) as f32, (at / SAMPLES) as f32);
        let heights: Vec<_> = (0..SAMPLES * SAMPLES).map(height).collect();
        let mut land =
            Self { terrain: Terrain::default(), props: Vec::new(), bushes: Vec::new(), bush_map: BushMap::default() };
        land.terrain.set_tile(0, &Grid::new(&heights, SAMPLES as _, SAMPLES as _).spacing(spacing, spacing))?;

        for _ in 0..PROPS {
            let ground = land.ground(Vec2::new(rng.f32(), rng.f32()) * SIDE)?;
            land.props.push(Prop::random(&mut rng, ground));
        }
        for tile in 0..TILES * TILES {
            let (first, corner) = (land.bushes.len(), Vec2::new((tile % TILES) as f32, (tile / TILES) as f32));
            for _ in 0..80 {
                let bush = land.ground((corner + Vec2::new(rng.f32(), rng.f32())) * SIDE / TILES as f32)?;
                land.bushes.push(bush.into());
            }
            land.bush_map.set_tile(tile as u64, &land.bushes[first..], Column::repeat(&BUSH_RADIUS))?;
        }
        Ok(land)
    }

    /// The point of the terrain at an x and a z.
    pub fn ground(&self, at: Vec2) -> Result<Vec3> {
        let mut samples = [GroundSample::default()];
        self.terrain.sample(&[[at.x, 0.0, at.y]], &mut samples)?;
        Ok(Vec3::new(at.x, samples[0].height, at.y))
    }
}

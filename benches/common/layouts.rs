//! Layouts as games make them, from a seed: a few kinds of place, with uneven density and a few sizes of body.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::scenes::{Scene, direction};

#[derive(Clone, Copy, Debug)]
enum Place {
    Plain,
    Hills,
    Space,
    Crowd,
    Flock,
    Road,
    Ring,
    Tower,
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(rng.f32())
}

impl Place {
    const ALL: [Self; 8] =
        [Self::Plain, Self::Hills, Self::Space, Self::Crowd, Self::Flock, Self::Road, Self::Ring, Self::Tower];

    /// One of `count` points around the origin, which are about `gap` apart.
    fn point(self, rng: &mut Rng, count: f32, gap: f32) -> Vec3 {
        let [x, y, z] = [(); 3].map(|()| rng.f32() - 0.5);
        let bell = Vec3::from([(); 3].map(|()| rng.f32() + rng.f32() + rng.f32() - 1.5)) * 0.4;
        let (square, cube) = (gap * count.sqrt(), gap * count.cbrt());
        match self {
            Self::Plain => Vec3::new(x * square, 0.0, z * square),
            Self::Hills => Vec3::new(x, 0.06 * (x * 11.0).sin() * (z * 7.0).cos(), z) * square,
            Self::Space => Vec3::new(x, y, z) * cube,
            Self::Crowd => bell.with_y(0.0) * square + Vec3::Y * y,
            Self::Flock => bell * cube,
            Self::Road => Vec3::new(x * count / 4.0, 0.0, z * 4.0) * gap,
            Self::Ring => Vec3::from(direction(rng)).with_y(0.0).normalize() * (0.5 + 0.2 * x) * square * 1.3,
            Self::Tower => Vec3::new(x * square / 3.0, (y * 9.0).round() * 4.0, z * square / 3.0),
        }
    }
}

/// The scene, and a description of it.
pub fn layout(seed: u64) -> (Scene, String) {
    let (mut scene, rng) = (Scene::default(), &mut Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let (count, map) = (between(rng, 2000.0, 50_000.0), between(rng, 50.0, 3000.0));
    // Each size is larger and rarer than the last.
    let next = |&(radius, share): &(f32, f32), rng: &mut Rng| {
        (radius * between(rng, 1.5, 6.0), share * between(rng, 0.02, 0.4))
    };
    let mut sizes = vec![(0.5, 1.0)];
    for _ in 0..rng.usize(..4) {
        sizes.push(next(&sizes[sizes.len() - 1], rng));
    }
    let spread = if rng.bool() { 0.0 } else { 0.4 };

    let kinds: Vec<_> =
        (0..rng.usize(1..=3)).map(|_| (Place::ALL[rng.usize(..8)], between(rng, 1.0, 30.0) as usize)).collect();
    for &(place, copies) in &kinds {
        for _ in 0..copies {
            let (members, gap) =
                (count / (kinds.len() * copies) as f32 * between(rng, 0.5, 2.0), between(rng, 1.0, 6.0));
            let (centre, turn) =
                (Vec3::new(rng.f32(), 0.02 * rng.f32(), rng.f32()) * map, Vec2::from_angle(rng.f32() * TAU));
            for _ in 0..members as usize {
                let point = place.point(rng, members, gap);
                let (turned, luck) = (turn.rotate(Vec2::new(point.x, point.z)), rng.f32());
                let radius =
                    sizes.iter().rfind(|size| luck < size.1).map_or(0.5, |size| size.0) * (1.0 - spread * rng.f32());
                scene.place(rng, (centre + Vec3::new(turned.x, point.y, turned.y)).into(), radius, 0.5);
            }
        }
    }
    let places: Vec<_> = kinds.iter().map(|(place, copies)| format!("{copies} {place:?}").to_lowercase()).collect();
    let radii: Vec<_> = sizes.iter().map(|size| format!("{:.1}", size.0)).collect();
    let text = format!("{} bodies in {}; radii {}", scene.positions.len(), places.join(", "), radii.join(", "));
    (scene.roaming(), text)
}

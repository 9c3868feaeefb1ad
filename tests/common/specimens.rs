//! Small geometries of every kind, sound and degenerate, each also as the convex parts that it is made of.

use std::sync::LazyLock;

use fastrand::Rng;
use hitpair::{FillRule, Geometry, Grid, Shape};

use super::body::Body;

pub type Points = Vec<[f32; 3]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Hull,
    Mesh,
    Outline,
}

/// No point of one is farther than 2 from its origin.
pub struct Specimen {
    pub geometry: Geometry,
    pub kind: Kind,
    pub parts: Vec<Points>,
    pub radius: f32,
}

impl Specimen {
    pub fn hull(points: Points) -> Self {
        Self { geometry: Geometry::from_points(&points).unwrap(), kind: Kind::Hull, parts: vec![points], radius: 0.0 }
    }

    pub fn mesh(points: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        let parts = triangles.iter().map(|corners| corners.map(|index| points[index as usize]).to_vec()).collect();
        Self { geometry: Geometry::from_triangles(points, triangles).unwrap(), kind: Kind::Mesh, parts, radius: 0.0 }
    }

    /// A body of this with any rotation and any scale: mirrored, uneven, or zero along some axes.
    pub fn body(&self, rng: &mut Rng, side: f32) -> Body {
        let factor = |rng: &mut Rng| {
            if rng.u32(..12) == 0 { 0.0 } else { (0.3 + rng.f32()) * [1.0, 1.0, -1.0][rng.u32(..3) as usize] }
        };
        let scale = if rng.u32(..4) == 0 { [1.0; 3] } else { [(); 3].map(|()| factor(rng)) };
        Body { shape: Shape::GEOMETRY, geometry: self.geometry.id(), scale, ..Body::random(rng, side) }
    }
}

/// The points of a square of `cells` a side, and its triangles, which face up if the points go along x and then z.
pub fn sheet(cells: u32, point: impl FnMut([f32; 2]) -> [f32; 3]) -> (Points, Vec<[u32; 3]>) {
    let side = cells + 1;
    let points = (0..side * side).map(|index| [(index % side) as f32, (index / side) as f32]).map(point).collect();
    let firsts = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    (points, firsts.flat_map(|at| [[at, at + side + 1, at + 1], [at, at + side, at + side + 1]]).collect())
}

pub static SPECIMENS: LazyLock<Vec<Specimen>> = LazyLock::new(|| {
    let rng = &mut Rng::with_seed(14);
    let mut cloud = |count| -> Points { (0..count).map(|_| [(); 3].map(|()| rng.f32() * 1.6 - 0.8)).collect() };
    let (rock, boulder, soup) = (cloud(12), cloud(400), cloud(30));
    let lattice = (0..125).map(|index| [index % 5, index / 5 % 5, index / 25].map(|at| at as f32 * 0.25 - 0.5));
    let hulls = [
        rock.iter().map(|&[x, y, z]| [0.5 * x + 0.9, 0.5 * y, 0.5 * z - 0.4]).collect(),
        rock.iter().map(|&[x, y, _]| [x, y, 0.0]).collect(),
        rock.iter().map(|&[x, y, _]| [x, y, 0.3 * x + 0.7 * y]).collect(),
        rock.iter().map(|&[x, y, z]| [x, 1e-5 * y, 1e-3 * z]).collect(),
        rock.iter().map(|&[x, ..]| [x, 0.5 * x, -x]).collect(),
        vec![[0.25, 0.5, 0.0]; 3],
        lattice.clone().chain(lattice).collect(),
        rock,
        boulder,
    ];
    let (hills, cells) = sheet(5, |[x, z]| [0.4 * x - 1.0, 0.5 * rng.f32(), 0.4 * z - 1.0]);
    let (flat, squares) = sheet(3, |[x, y]| [0.5 * x - 0.5, 0.5 * y - 1.0, 0.0]);
    let odd = [[0, 0, 0], [1, 2, 2], [3, 4, 3]];
    let scraps: Vec<_> = (0..10).map(|first| [0, 1, 2].map(|corner| 3 * first + corner)).chain(odd).collect();
    let sliver = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1e-6, 0.0], [0.5, 0.0, 0.0]];
    let meshes = [
        Specimen::mesh(&hills, &cells),
        Specimen::mesh(&flat, &squares[2..]),
        Specimen::mesh(&soup, &scraps),
        Specimen::mesh(&sliver, &[[0, 1, 2], [0, 3, 1]]),
        height_field(&hills, &cells),
    ];
    hulls.into_iter().map(Specimen::hull).chain(meshes).chain(outlines()).collect()
});

/// The hills again, without every seventh cell.
fn height_field(points: &[[f32; 3]], triangles: &[[u32; 3]]) -> Specimen {
    let (heights, surface): (Vec<_>, Vec<_>) =
        (points.iter().map(|at| at[1]).collect(), (0..25).map(|cell| cell % 7).collect());
    let kept: Vec<_> = triangles
        .chunks(2)
        .zip(&surface)
        .filter(|(_, ground)| **ground > 0)
        .flat_map(|(two, _)| two)
        .copied()
        .collect();
    let grid = Grid::new(&heights, 6, 6).origin(-1.0, -1.0).spacing(0.4, 0.4);
    Specimen { geometry: Geometry::from_heights(&grid, &surface).unwrap(), ..Specimen::mesh(points, &kept) }
}

pub fn rectangle([x, y]: [f32; 2], [right, top]: [f32; 2]) -> [[f32; 2]; 4] {
    [[x, y], [right, y], [right, top], [x, top]]
}

fn outlines() -> [Specimen; 3] {
    let outline = |points: &[[f32; 2]], lengths: &[u32], fill, radius, parts: &[&[[f32; 2]]]| Specimen {
        geometry: Geometry::from_outlines(points, lengths, fill, radius).unwrap(),
        kind: Kind::Outline,
        parts: parts.iter().map(|part| part.iter().map(|&[x, y]| [x, y, 0.0]).collect()).collect(),
        radius,
    };
    // An L with a hole in its foot, which is the five rectangles.
    let letter = [[-1.0, -1.0], [1.0, -1.0], [1.0, 0.0], [-0.5, 0.0], [-0.5, 1.0], [-1.0, 1.0]];
    let holed = [&letter[..], &rectangle([0.0, -0.75], [0.75, -0.25])].concat();
    let pieces = [
        rectangle([-1.0, -1.0], [-0.5, 1.0]),
        rectangle([-0.5, -1.0], [0.0, 0.0]),
        rectangle([0.0, -1.0], [1.0, -0.75]),
        rectangle([0.0, -0.25], [1.0, 0.0]),
        rectangle([0.75, -1.0], [1.0, 0.0]),
    ];
    let cross = [rectangle([-1.0, -0.4], [1.0, 0.4]), rectangle([-0.4, -1.0], [0.4, 1.0])];
    [
        outline(&holed, &[6, 0, 4], FillRule::EvenOdd, 0.0, &pieces.each_ref().map(|piece| &piece[..])),
        outline(cross.as_flattened(), &[4, 4], FillRule::NonZero, 0.1, &[&cross[0], &cross[1]]),
        outline(&letter, &[6], FillRule::None, 0.05, &letter.windows(2).collect::<Vec<_>>()),
    ]
}

pub fn specimen_of(body: &Body) -> Option<&'static Specimen> {
    (body.shape == Shape::GEOMETRY)
        .then(|| SPECIMENS.iter().find(|specimen| specimen.geometry.id() == body.geometry))?
}

/// Its user data is the number of its specimen.
pub fn random_geometry(rng: &mut Rng, side: f32) -> Body {
    let number = rng.u32(..SPECIMENS.len() as u32);
    Body { user_data: number.into(), ..SPECIMENS[number as usize].body(rng, side) }
}

pub fn is_convex(body: &Body) -> bool {
    specimen_of(body).is_none_or(|specimen| specimen.kind == Kind::Hull)
}

pub fn are_meshes(bodies: [&Body; 2]) -> bool {
    bodies.iter().all(|body| specimen_of(body).is_some_and(|specimen| specimen.kind == Kind::Mesh))
}

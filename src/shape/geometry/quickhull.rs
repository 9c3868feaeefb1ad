//! The corners of the convex hull of some points, by Quickhull.
//!
//! Each face keeps the points above it. The highest of them replaces every face that it sees with a cone of new ones.
//! Which side of a face a point is on is decided exactly, so repeated, collinear and coplanar points need no tolerance.

use glam::{DVec3, Vec3Swizzles};
use robust::{Coord, Coord3D, orient2d, orient3d};

use crate::base::{Result, buffer};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Face {
    /// They go round anticlockwise, seen from outside.
    corners: [u32; 3],
    /// The face across the edge that starts at each corner.
    neighbours: [u32; 3],
    /// The first of the points above it, which is the highest, and that one's height.
    above: u32,
    height: f64,
    is_gone: bool,
}

/// The corners, in the order of the points, and the faces. A hull without volume has no faces.
pub struct Polytope {
    pub corners: Vec<DVec3>,
    pub faces: Vec<[DVec3; 3]>,
}

/// There must be a point.
pub fn quickhull(mut points: Vec<DVec3>) -> Result<Polytope> {
    let count = points.len() as u32;
    let by_position = |&a: &u32, &b: &u32| order(points[a as usize], points[b as usize]);
    let (first, last) = ((0..count).min_by(by_position).unwrap_or(0), (0..count).max_by(by_position).unwrap_or(0));
    let (a, b) = (points[first as usize], points[last as usize]);
    let (third, area) = farthest(&points, |point| shadows([a, b, point]).element_sum());
    if area == 0.0 {
        return Ok(Polytope { corners: if a == b { vec![a] } else { vec![a, b] }, faces: Vec::new() });
    }
    let base = [a, b, points[third as usize]];
    let (mut apex, volume) = farthest(&points, |point| height(base, point).abs());
    if volume == 0.0 {
        // A pyramid over flat points has their outline as its base.
        buffer::push(&mut points, a + DVec3::AXES[shadows(base).max_position()] * (1.0 + a.abs().max_element()))?;
        apex = count;
    }
    let [first, last] = if height(base, points[apex as usize]) < 0.0 { [first, last] } else { [last, first] };
    let faces = Builder { points: &points, ..Builder::default() }.grow([first, last, third, apex])?;

    let (mut is_corner, mut polytope) = (buffer::zeroed(points.len())?, Polytope { corners: vec![], faces: vec![] });
    for face in faces.iter().filter(|face| !face.is_gone) {
        face.corners.iter().for_each(|&corner| is_corner[corner as usize] = true);
        if volume > 0.0 {
            buffer::push(&mut polytope.faces, face.corners.map(|corner| points[corner as usize]))?;
        }
    }
    for index in (0..count as usize).filter(|&index| is_corner[index]) {
        buffer::push(&mut polytope.corners, points[index])?;
    }
    Ok(polytope)
}

fn order(a: DVec3, b: DVec3) -> std::cmp::Ordering {
    a.to_array().partial_cmp(&b.to_array()).expect("the points are finite")
}

/// Of points that tie, the last in [`order`] is a corner, where another may be in the middle of an edge.
fn is_farther((point, distance): (DVec3, f64), (other, other_distance): (DVec3, f64)) -> bool {
    distance > other_distance || (distance == other_distance && order(point, other).is_gt())
}

fn farthest(points: &[DVec3], distance: impl Fn(DVec3) -> f64) -> (u32, f64) {
    let mut best = (0, distance(points[0]));
    for (index, &point) in points.iter().enumerate() {
        if is_farther((point, distance(point)), (points[best.0], best.1)) {
            best = (index, distance(point));
        }
    }
    (best.0 as u32, best.1)
}

/// Twice the area of a triangle as it is seen along each axis. Each is 0 only if it exactly is.
fn shadows(corners: [DVec3; 3]) -> DVec3 {
    DVec3::from([DVec3::yz, DVec3::zx, DVec3::xy].map(|project| {
        let [a, b, c] = corners.map(project).map(|at| Coord { x: at.x, y: at.y });
        orient2d(a, b, c).abs()
    }))
}

/// How far a point is above a face, times twice the face's area. Its sign is exact.
fn height([a, b, c]: [DVec3; 3], point: DVec3) -> f64 {
    let [a, b, c, point] = [a, b, c, point].map(|DVec3 { x, y, z }| Coord3D { x, y, z });
    -orient3d(a, b, c, point)
}

#[derive(Default)]
struct Builder<'a> {
    points: &'a [DVec3],
    faces: Vec<Face>,
    /// The places of faces that are gone.
    vacant: Vec<u32>,
    /// By point: the next one above the same face, and the face of the latest cone whose base starts there.
    next: Vec<u32>,
    cone_from: Vec<u32>,
    /// The faces that the latest point saw, and those that replaced them.
    visible: Vec<u32>,
    cone: Vec<u32>,
}

impl Builder<'_> {
    /// Starts from a tetrahedron whose last corner is below the other three.
    fn grow(mut self, [a, b, c, d]: [u32; 4]) -> Result<Vec<Face>> {
        (self.next, self.cone_from) = (buffer::zeroed(self.points.len())?, buffer::zeroed(self.points.len())?);
        for (corners, neighbours) in
            [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])]
        {
            self.add_face(corners, neighbours)?;
        }
        (0..self.points.len() as u32).for_each(|point| self.assign(point));
        // First in, first out, so that the hull grows evenly and few points change faces often.
        let (mut pending, mut later) = (self.cone.clone(), Vec::new());
        while !pending.is_empty() {
            for &face in &pending {
                if self.faces[face as usize].above != NONE {
                    self.add_highest(face)?;
                    self.cone.iter().try_for_each(|&face| buffer::push(&mut later, face))?;
                }
            }
            pending = std::mem::take(&mut later);
        }
        Ok(self.faces)
    }

    fn height(&self, face: u32, point: u32) -> f64 {
        height(
            self.faces[face as usize].corners.map(|corner| self.points[corner as usize]),
            self.points[point as usize],
        )
    }

    fn add_face(&mut self, corners: [u32; 3], neighbours: [u32; 3]) -> Result<u32> {
        let place = self.vacant.pop().unwrap_or(self.faces.len() as u32);
        buffer::scratch(&mut self.faces, place as usize + 1)?[place as usize] =
            Face { corners, neighbours, above: NONE, height: 0.0, is_gone: false };
        buffer::push(&mut self.cone, place).map(|()| place)
    }

    /// Gives a point to the first face of the cone that it is above. If there is none, it is inside.
    fn assign(&mut self, point: u32) {
        let mut heights = self.cone.iter().map(|&face| (face, self.height(face, point)));
        let Some((face, height)) = heights.find(|&(_, height)| height > 0.0) else { return };
        let (face, at) = (&mut self.faces[face as usize], |index: u32| self.points[index as usize]);
        if face.above == NONE || is_farther((at(point), height), (at(face.above), face.height)) {
            (self.next[point as usize], face.above, face.height) = (face.above, point, height);
        } else {
            self.next[point as usize] = std::mem::replace(&mut self.next[face.above as usize], point);
        }
    }

    fn add_highest(&mut self, seed: u32) -> Result<()> {
        let eye = self.faces[seed as usize].above;
        self.cone.clear();
        self.visible.clear();
        self.faces[seed as usize].is_gone = true;
        buffer::push(&mut self.visible, seed)?;
        let mut searched = 0;
        while let Some(&face) = self.visible.get(searched) {
            searched += 1;
            let Face { corners, neighbours, .. } = self.faces[face as usize];
            for (edge, neighbour) in neighbours.into_iter().enumerate() {
                if self.faces[neighbour as usize].is_gone {
                } else if self.height(neighbour, eye) > 0.0 {
                    self.faces[neighbour as usize].is_gone = true;
                    buffer::push(&mut self.visible, neighbour)?;
                } else {
                    self.raise_face([corners[edge], corners[(edge + 1) % 3], eye], neighbour)?;
                }
            }
        }
        for &face in &self.cone {
            let following = self.cone_from[self.faces[face as usize].corners[1] as usize];
            self.faces[face as usize].neighbours[1] = following;
            self.faces[following as usize].neighbours[2] = face;
        }
        for place in 0..self.visible.len() {
            let mut point = std::mem::replace(&mut self.faces[self.visible[place] as usize].above, NONE);
            while point != NONE {
                let next = self.next[point as usize];
                self.assign(point);
                point = next;
            }
            buffer::push(&mut self.vacant, self.visible[place])?;
        }
        Ok(())
    }

    /// Adds a face of the cone, on an edge of the horizon that has `behind` on its other side.
    fn raise_face(&mut self, corners @ [from, to, _]: [u32; 3], behind: u32) -> Result<()> {
        let face = self.add_face(corners, [behind, NONE, NONE])?;
        let behind = &mut self.faces[behind as usize];
        let edge = behind.corners.iter().position(|&corner| corner == to).expect("neighbours share an edge");
        (behind.neighbours[edge], self.cone_from[from as usize]) = (face, face);
        Ok(())
    }
}

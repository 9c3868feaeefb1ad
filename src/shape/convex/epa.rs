//! The expanding polytope algorithm (EPA): the shortest way out of a Minkowski difference that holds the origin.
//!
//! A polytope inside the difference grows at its face that is nearest to the origin, until that face is on the
//! boundary. The depth that is returned was measured along its normal, so it parts the shapes even if the search is cut
//! short.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Difference;

const MOST_VERTICES: usize = 250;
const MOST_FACES: usize = 2 * MOST_VERTICES;

#[derive(Clone, Copy)]
struct Face {
    /// They go round anticlockwise, seen from outside.
    corners: [u8; 3],
    normal: DVec3,
    /// From the origin to its plane. It is negative if the origin is outside.
    distance: f64,
    /// Whether it is known to be on the boundary.
    is_final: bool,
}

/// Keeps the direction along which the difference has reached least far.
struct Shallowest<'a> {
    difference: &'a Difference<'a>,
    normal: DVec3,
    depth: f64,
}

impl Shallowest<'_> {
    /// The support point of a unit direction.
    fn measure(&mut self, normal: DVec3) -> DVec3 {
        let point = self.difference.support(normal).gap;
        if point.dot(normal) < self.depth - self.difference.noise() {
            (self.normal, self.depth) = (normal, point.dot(normal));
        }
        point
    }

    /// The support point along or against some directions that is farthest from a point, with that distance.
    fn farthest<const N: usize>(&mut self, from: DVec3, directions: [DVec3; N]) -> (DVec3, f64) {
        let mut best = (from, 0.0);
        for direction in directions.into_iter().flat_map(|direction| [-direction, direction]) {
            let point = self.measure(direction);
            if (point - from).dot(direction) > best.1 {
                best = (point, (point - from).dot(direction));
            }
        }
        best
    }

    /// `None` if the difference is flat. A direction across it has then been measured, and none is shallower.
    fn tetrahedron(&mut self) -> Option<[DVec3; 4]> {
        let (a, thin) = (self.measure(DVec3::NEG_Y), 1e3 * self.difference.noise());
        let apart = |(point, distance): (DVec3, f64)| (distance > thin).then_some(point);
        let b = apart(self.farthest(a, DVec3::AXES))?;
        let c = apart(self.farthest(a, <[DVec3; 2]>::from((b - a).try_normalize()?.any_orthonormal_pair())))?;
        let normal = (b - a).cross(c - a).try_normalize()?;
        let d = apart(self.farthest(a, [normal]))?;
        Some(if (d - a).dot(normal) < 0.0 { [a, b, c, d] } else { [a, c, b, d] })
    }
}

/// The unit direction in which to move the second core clear of the first, and how far.
pub fn penetration(difference: &Difference) -> (DVec3, f64) {
    let mut shallowest = Shallowest { difference, normal: DVec3::NEG_Y, depth: f64::INFINITY };
    if let Some(corners) = shallowest.tetrahedron() {
        expand(corners, &mut shallowest, None);
    }
    (-shallowest.normal, shallowest.depth)
}

/// Calls `visit` with each unit direction in which a face of the difference lets the second core out by less than
/// `within`, the nearest first.
pub fn each_face(difference: &Difference, within: f64, visit: &mut dyn FnMut(DVec3)) {
    let mut shallowest = Shallowest { difference, normal: DVec3::NEG_Y, depth: f64::INFINITY };
    match shallowest.tetrahedron() {
        Some(corners) => _ = expand(corners, &mut shallowest, Some((within, visit))),
        None => [shallowest.normal, -shallowest.normal].into_iter().for_each(visit),
    }
}

/// How far from the origin faces are wanted, and who hears of them.
type FaceVisitor<'a> = (f64, &'a mut dyn FnMut(DVec3));

/// It ends at the first face on the boundary, unless more are wanted. Returns `None` if rounding or a lack of room ends
/// it early.
fn expand(tetrahedron: [DVec3; 4], shallowest: &mut Shallowest, mut wanted: Option<FaceVisitor>) -> Option<()> {
    let tolerance = 1e3 * shallowest.difference.noise();
    let mut vertices = ArrayVec::<DVec3, MOST_VERTICES>::from_iter(tetrahedron);
    let mut faces = ArrayVec::<Face, MOST_FACES>::new();
    for corners in [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]] {
        faces.push(face(&vertices, corners)?);
    }
    loop {
        let nearest =
            faces.iter_mut().filter(|face| !face.is_final).min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let point = shallowest.measure(nearest.normal);
        match &mut wanted {
            None if shallowest.depth - nearest.distance <= tolerance => return Some(()),
            Some((within, _)) if nearest.distance >= *within => return Some(()),
            Some((_, visit)) if point.dot(nearest.normal) - nearest.distance <= tolerance => {
                nearest.is_final = true;
                visit(-nearest.normal);
                continue;
            }
            Some(_) | None => {}
        }
        // The edges that only one of the faces that see the point has.
        let mut horizon = ArrayVec::<[u8; 2], { 3 * MOST_FACES }>::new();
        faces.retain(|&mut Face { corners: [a, b, c], normal, distance, .. }| {
            let sees = point.dot(normal) - distance > 0.1 * tolerance;
            for [from, to] in [[a, b], [b, c], [c, a]].into_iter().filter(|_| sees) {
                match horizon.iter().position(|&edge| edge == [to, from]) {
                    Some(shared) => _ = horizon.swap_remove(shared),
                    None => horizon.push([from, to]),
                }
            }
            !sees
        });
        vertices.try_push(point).ok()?;
        for [from, to] in horizon {
            faces.try_push(face(&vertices, [from, to, vertices.len() as u8 - 1])?).ok()?;
        }
    }
}

fn face(vertices: &[DVec3], corners: [u8; 3]) -> Option<Face> {
    let [a, b, c] = corners.map(|corner| vertices[usize::from(corner)]);
    let normal = (b - a).cross(c - a).try_normalize()?;
    Some(Face { corners, normal, distance: normal.dot(a), is_final: false })
}

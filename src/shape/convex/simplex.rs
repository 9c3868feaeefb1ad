//! The simplex of GJK: up to four points, cut down each time to those that span its closest point.

use glam::DVec3;

use super::Vertex;

#[derive(Clone, Copy)]
pub struct Simplex {
    vertices: [Vertex; 4],
    /// Those of the closest point, as a sum of the vertices.
    weights: [f64; 4],
    len: usize,
}

impl Simplex {
    pub fn new(vertex: Vertex) -> Self {
        Self { vertices: [vertex; 4], weights: [1.0, 0.0, 0.0, 0.0], len: 1 }
    }

    /// The point of the first core that belongs to the closest point.
    pub fn on_first(&self) -> DVec3 {
        (0..self.len).map(|index| self.vertices[index].on_first * self.weights[index]).sum()
    }

    /// Adds a vertex, and returns the way from `origin` to the closest point. Once that is zero, no more may be added.
    pub fn add(&mut self, vertex: Vertex, origin: DVec3) -> DVec3 {
        self.vertices[self.len] = vertex;
        let [a, b, c, d] = self.vertices.map(|vertex| vertex.gap - origin);
        let (closest, weights) = match self.len {
            1 => {
                let (closest, share) = closest_on_segment(a, b);
                (closest, [1.0 - share, share, 0.0, 0.0])
            }
            2 => {
                let (closest, [u, v, w]) = closest_on_triangle([a, b, c]);
                (closest, [u, v, w, 0.0])
            }
            _ => closest_on_tetrahedron([a, b, c, d]),
        };
        self.len = 0;
        for (index, weight) in weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0) {
            (self.vertices[self.len], self.weights[self.len]) = (self.vertices[index], weight);
            self.len += 1;
        }
        closest
    }
}

/// The closest point to the origin, and how far along it is. Here and below, that point comes from cross products and
/// not from the weights, so that its direction is accurate however short it is.
#[inline]
fn closest_on_segment(a: DVec3, b: DVec3) -> (DVec3, f64) {
    let along = b - a;
    let (ahead, length_squared) = (-a.dot(along), along.length_squared());
    if ahead <= 0.0 {
        (a, 0.0)
    } else if ahead >= length_squared {
        (b, 1.0)
    } else {
        (along.cross(a.cross(along)) / length_squared, ahead / length_squared)
    }
}

/// The closest point to the origin, and the weight of each corner in it. The triangle may have no area.
pub fn closest_on_triangle(corners @ [a, b, c]: [DVec3; 3]) -> (DVec3, [f64; 3]) {
    let normal = (b - a).cross(c - a);
    let has_area = normal.length_squared() > 1e-16 * (b - a).length_squared() * (c - a).length_squared();
    let areas = [b.cross(c - b), c.cross(a - c), a.cross(b - a)].map(|area| area.dot(normal));
    let total = areas[0] + areas[1] + areas[2];
    if has_area && total > 0.0 && areas.iter().all(|&area| area >= 0.0) {
        return (a.project_onto(normal), areas.map(|area| area / total));
    }
    let mut best = (a, [1.0, 0.0, 0.0]);
    for opposite in (0..3).filter(|&corner| !has_area || areas[corner] <= 0.0) {
        let (from, to) = ((opposite + 1) % 3, (opposite + 2) % 3);
        let (closest, share) = closest_on_segment(corners[from], corners[to]);
        if closest.length_squared() < best.0.length_squared() {
            best = (closest, [0.0; 3]);
            (best.1[from], best.1[to]) = (1.0 - share, share);
        }
    }
    best
}

fn closest_on_tetrahedron(corners @ [a, b, c, d]: [DVec3; 4]) -> (DVec3, [f64; 4]) {
    // Each face is opposite to the corner of its number, and all go round the same way.
    const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
    let faces = FACES.map(|face| face.map(|corner| corners[corner]));
    let volumes = faces.map(|[p, q, r]| (q - p).cross(r - p).dot(p));
    let total = (volumes[0] + volumes[1]) + (volumes[2] + volumes[3]);
    let edges = (b - a).length_squared() * (c - a).length_squared() * (d - a).length_squared();
    let has_volume = total * total > 1e-26 * edges && edges > 0.0;
    let weights = volumes.map(|volume| volume / total);
    if has_volume && weights.iter().all(|&weight| weight >= 0.0) {
        return (DVec3::ZERO, weights);
    }
    let mut best = (a, [1.0, 0.0, 0.0, 0.0]);
    for face in (0..4).filter(|&face| !has_volume || weights[face] <= 0.0) {
        let (closest, shares) = closest_on_triangle(faces[face]);
        if closest.length_squared() < best.0.length_squared() {
            best = (closest, [0.0; 4]);
            FACES[face].into_iter().zip(shares).for_each(|(corner, share)| best.1[corner] = share);
        }
    }
    best
}

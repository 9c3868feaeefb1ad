//! The simplices of eight GJK searches, without a branch.
//!
//! Each always keeps three corners, which may repeat. Its closest point is a mean of those with weights from 0 to 1, so
//! rounding in the weights can slow a search, but cannot take that point out of the Minkowski difference.

use crate::base::simd::*;

/// Each corner, and the one after it.
const SIDES: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 0)];

pub struct Simplices<S: Simd> {
    corners: [Vec3x8<S>; 3],
    /// To the origin.
    pub closest: Vec3x8<S>,
}

impl<S: Simd> Simplices<S> {
    #[inline(always)]
    pub fn new(point: Vec3x8<S>) -> Self {
        Self { corners: [point; 3], closest: point }
    }

    /// The lanes whose tetrahedron with `apex` holds the origin, even if each corner is off by `error`.
    #[inline(always)]
    pub fn enclose_origin(&self, apex: Vec3x8<S>, error: f32x8<S>) -> u8 {
        part(
            error.token(),
            #[inline(always)]
            || {
                let [a, b, c] = self.corners;
                let (ab, bc, ca) = (a.cross(b), b.cross(c), c.cross(a));
                // Six times the volume between the origin and each face. They have one sign if it is inside.
                let [p, q, r, s] = [apex.dot(ab), apex.dot(bc), apex.dot(ca), -c.dot(ab)];
                let squared = a.dot(a).max(b.dot(b)).max(c.dot(c)).max(apex.dot(apex));
                let margin = (squared + error * error) * error * 8.0;
                let agree = p.min(q).min(r.min(s)).simd_gt(margin) | p.max(q).max(r.max(s)).simd_lt(-margin);
                // Beyond this, a volume could overflow.
                bits(agree & squared.simd_lt(1e24))
            },
        )
    }

    /// Keeps that face at `apex` which comes nearest to the origin.
    #[inline(always)]
    pub fn add(&mut self, apex: Vec3x8<S>) {
        let simd = apex.x.token();
        part(
            simd,
            #[inline(always)]
            || {
                let ([a, b, c], one) = (self.corners, f32x8::splat(simd, 1.0));
                let edges = [a - apex, b - apex, c - apex];
                let squares = [edges[0].dot(edges[0]), edges[1].dot(edges[1]), edges[2].dot(edges[2])];
                let aheads = [-apex.dot(edges[0]), -apex.dot(edges[1]), -apex.dot(edges[2])];
                let (mut least, mut kept) = (f32x8::splat(simd, f32::INFINITY), [a, b]);
                self.closest = apex;
                for (i, j) in SIDES {
                    let shared = edges[i].dot(edges[j]);
                    let per_area = one / (squares[i] * squares[j] - shared * shared);
                    let s = (aheads[i] * squares[j] - aheads[j] * shared) * per_area;
                    let t = (aheads[j] * squares[i] - aheads[i] * shared) * per_area;
                    let on_face = apex + edges[i] * s + edges[j] * t;
                    let is_on_face = s.simd_ge(0.0) & t.simd_ge(0.0) & (s + t).simd_le(1.0);
                    // Otherwise it is on an edge at the apex. The face's other such edge is the next face's first.
                    let on_edge = apex + edges[i] * (aheads[i] / (squares[i] + 1e-36)).max(0.0).min(1.0);
                    let is_better = is_on_face & on_face.dot(on_face).simd_lt(on_edge.dot(on_edge));
                    let point = on_face.or(is_better, on_edge);
                    let is_nearer = point.dot(point).simd_lt(least);
                    least = is_nearer.select(point.dot(point), least);
                    self.closest = point.or(is_nearer, self.closest);
                    kept = [self.corners[i].or(is_nearer, kept[0]), self.corners[j].or(is_nearer, kept[1])];
                }
                self.corners = [apex, kept[0], kept[1]];
            },
        );
    }
}

//! The marching-squares contour, made and measured in the plainest way.

use glam::{DVec2, Vec2};

use crate::heights::Heights;

/// The side of a bucket, in cells.
const BUCKET: usize = 8;

pub struct Contour<'a> {
    heights: &'a Heights,
    buckets: Vec<Vec<[DVec2; 2]>>,
    columns: usize,
}

/// A cell's corners in order round it, each with its height above the sea.
fn corners(heights: &Heights, x: usize, z: usize) -> [(DVec2, f64); 4] {
    [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)].map(|(x, z)| {
        let place = DVec2::new(x as f64, z as f64) * heights.spacing.as_dvec2();
        (place, f64::from(heights.at(x, z)) - f64::from(heights.sea_level))
    })
}

/// A cell's pieces of shore. Each cuts off the corner that comes with it, and perhaps more.
fn pieces(corners: [(DVec2, f64); 4]) -> Vec<([DVec2; 2], usize)> {
    let is_land = |corner: usize| corners[corner % 4].1 > 0.0;
    let crossing = |edge: usize| {
        let ((from, low), (to, high)) = (corners[edge % 4], corners[(edge + 1) % 4]);
        from.lerp(to, low / (low - high))
    };
    match (0..4).filter(|&edge| is_land(edge) != is_land(edge + 1)).collect::<Vec<_>>()[..] {
        [] => Vec::new(),
        [first, second] => vec![([crossing(first), crossing(second)], second)],
        _ => {
            let middle_is_land = corners.iter().map(|corner| corner.1).sum::<f64>() > 0.0;
            let cut_off = (0..4).filter(|&corner| is_land(corner) != middle_is_land);
            cut_off.map(|corner| ([crossing(corner + 3), crossing(corner)], corner)).collect()
        }
    }
}

fn to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

impl<'a> Contour<'a> {
    pub fn of(heights: &'a Heights) -> Self {
        let columns = heights.width.div_ceil(BUCKET);
        let mut buckets = vec![Vec::new(); columns * heights.height.div_ceil(BUCKET)];
        for z in 0..heights.height - 1 {
            for x in 0..heights.width - 1 {
                let segments = pieces(corners(heights, x, z)).into_iter().map(|piece| piece.0);
                buckets[z / BUCKET * columns + x / BUCKET].extend(segments);
            }
        }
        Self { heights, buckets, columns }
    }

    /// The distance to the nearest piece of shore, or infinity if there is none.
    pub fn distance(&self, point: Vec2) -> f64 {
        let side = self.heights.spacing * BUCKET as f32;
        let (mut reach, whole) = (self.heights.spacing.min_element(), side.max_element() * self.buckets.len() as f32);
        loop {
            let [low, high] = [point - reach, point + reach].map(|corner| (corner / side).as_usizevec2());
            let rows = self.buckets.chunks(self.columns).take(high.y + 1).skip(low.y);
            let segments = rows.flat_map(|row| row.iter().take(high.x + 1).skip(low.x)).flatten();
            let nearest = segments.map(|&segment| to_segment(point.as_dvec2(), segment)).fold(f64::INFINITY, f64::min);
            if nearest <= f64::from(reach) || reach > whole {
                return nearest;
            }
            reach = (2.0 * reach).min(nearest as f32 * 1.001);
        }
    }

    /// Whether a point is on the landward side of the contour. Beyond the grid it is not.
    pub fn is_land(&self, point: Vec2) -> bool {
        let cell = point / self.heights.spacing;
        if cell.min_element() < 0.0
            || cell.x >= (self.heights.width - 1) as f32
            || cell.y >= (self.heights.height - 1) as f32
        {
            return false;
        }
        let corners = corners(self.heights, cell.x as usize, cell.y as usize);
        if corners.iter().all(|corner| corner.1 <= 0.0) {
            return false;
        }
        // Each piece runs with the corner that it cuts off to its right.
        let pieces = pieces(corners);
        let cuts = |[from, to]: [DVec2; 2]| (to - from).perp_dot(point.as_dvec2() - from) < 0.0;
        match pieces.iter().find(|piece| cuts(piece.0)) {
            Some(&(_, corner)) => corners[corner].1 > 0.0,
            None => pieces.first().is_none_or(|&(_, corner)| corners[corner].1 <= 0.0),
        }
    }
}

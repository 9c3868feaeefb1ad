//! The contact of a body with a solid, and the walls that keep it out of that.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{
    ENOUGH, Skin, Solid,
    way_out::{Obstacles, Walls, WayOut, WayOutSearch, one_contact, shortest_move},
};
use crate::shape::{AnyShape, Convex, Touch, Wall};

/// The body's core is searched for as if it were smaller by this share, and the results are then corrected. So it fits a
/// gap of exactly its own width, and where it exactly touches, the normal comes from a gap and not from a tie.
const SHRINK: f64 = 4e-6;
/// The most parts that a body is taken through in a straight line, when it is too deep for the search.
const MOST_STRIDES: usize = 4096;

/// A body at a solid. Every normal leads from the solid to the body.
pub struct Placement<'s, 'a> {
    solid: &'s dyn Solid<'a>,
    /// After shrinking.
    body: AnyShape<'a>,
    /// The body, or the box around it if it is a surface.
    enclosure: Convex<'a>,
    skin: Skin,
    /// The little of its radius that counts as its core, so that a ball's centre fits no crack that rounding has left.
    core_radius: f64,
}

/// A part of the solid, and the convex piece of the body that meets it.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    part: Convex<'a>,
    piece: Convex<'a>,
    up: Option<DVec3>,
    wall: Wall,
    /// Whether the piece is inside a polygon. The wall is then at the outline, and the part only a point of the inside.
    is_enclosed: bool,
}

impl<'s, 'a> Placement<'s, 'a> {
    /// The body should be near the origin, for precision. `skin` is that of its true place.
    #[inline]
    pub fn new(solid: &'s dyn Solid<'a>, body: &AnyShape<'a>, skin: Skin) -> Self {
        let body = body.shrunk(1.0 - SHRINK);
        let enclosure = body.enclosure();
        let core_radius = (2.0 * skin.0.max_element() + 1e-5 * enclosure.size()).min(0.1 * enclosure.radius);
        Self { solid, body, enclosure, skin, core_radius }
    }

    /// Its depth is the radii plus the shortest move that takes the body's core out of the solid, or less its distance.
    /// In a square corner it is that of the deepest wall.
    #[inline]
    pub fn contact(&self) -> Option<Touch> {
        // Most contacts are asked of bodies that touch, and a search with a limit is much the quicker.
        let first = self.first(0.05 * self.enclosure.size()).or_else(|| self.first(f64::INFINITY))?;
        let radii = first.part.radius + first.piece.radius;
        let wall = self.way_out(&first).map_or(first.wall, |way| {
            let mut walls = self.walls_after(&way, &first);
            if walls.is_empty() {
                self.add_walls(
                    &mut walls,
                    self.just_outside(&way),
                    4e-5 * self.enclosure.size() - self.beyond_cores(&first),
                );
            }
            walls.iter_mut().for_each(|wall| *wall = wall.deepened(-radii));
            let whole = Wall { normal: way.normal, depth: way.length - self.core_radius };
            // A search that was cut short may end where no walls account for its move.
            let tolerance = 1e-9 * self.enclosure.size();
            let is_whole =
                shortest_move(&walls, tolerance).is_some_and(|it| it.length() + self.core_radius >= 0.99 * whole.depth);
            one_contact(&walls, tolerance).filter(|_| is_whole).unwrap_or(whole).deepened(radii)
        });
        let Wall { normal, depth } = self.at_full_size(wall);
        let point = if first.is_enclosed { first.part.centre } else { first.part.point_between(&first.piece) };
        Some(Touch { point, normal, depth })
    }

    /// Walls that have all of the solid within a gap of the body behind them, the most pressing first. The shortest move
    /// that passes them is the body's way out. One that is wedged has none, and gets walls that oppose each other.
    pub fn walls(&self, within: f64) -> Walls {
        let Some(first) = self.first(within) else { return Walls::new() };
        let (by, mut walls) = match self.way_out(&first) {
            Some(way) => (self.just_outside(&way), self.walls_after(&way, &first)),
            None => (DVec3::ZERO, Walls::from_iter([first.wall])),
        };
        self.add_walls(&mut walls, by, within.max(by.length()) + 2e-5 * self.enclosure.size() + self.core_radius);
        walls.into_iter().map(|wall| self.at_full_size(wall)).collect()
    }

    /// The one wall of a way out. Several may be those of seams, and are better found again from just outside.
    fn walls_after(&self, way: &WayOut<Meeting>, first: &Meeting) -> Walls {
        let only = (way.walls.len() == 1 && way.length > 4.0 * self.core_radius).then(|| way.walls[0]);
        only.map(|wall| wall.deepened(self.beyond_cores(first))).into_iter().collect()
    }

    fn just_outside(&self, way: &WayOut<Meeting>) -> DVec3 {
        way.normal * (way.length + 1e-5 * self.enclosure.size())
    }

    /// Adds the walls of the parts that are within a gap of the body after a move, and behind no wall so far.
    fn add_walls(&self, walls: &mut Walls, by: DVec3, within: f64) {
        while !walls.is_full()
            && let Some(next) = self.deepest::<false>(by, within, walls)
        {
            walls.push(next.wall);
        }
    }

    /// How much of a meeting's radii is outside of the cores.
    fn beyond_cores(&self, meeting: &Meeting) -> f64 {
        meeting.part.radius + meeting.piece.radius - self.core_radius
    }

    fn cores_touch(&self, meeting: &Meeting) -> bool {
        meeting.wall.depth >= self.beyond_cores(meeting) - 1e-11 * (meeting.part.size() + meeting.piece.size())
    }

    fn between_cores(&self, meeting: &Meeting<'a>) -> Meeting<'a> {
        let (part, piece) = (meeting.part.with_radius(0.0), meeting.piece.with_radius(self.core_radius));
        Meeting { part, piece, wall: meeting.wall.deepened(-self.beyond_cores(meeting)), ..*meeting }
    }

    fn at_full_size(&self, wall: Wall) -> Wall {
        wall.deepened(SHRINK / (1.0 - SHRINK) * (self.enclosure.reach(-wall.normal) - self.enclosure.radius))
    }

    /// What the body is deepest in, or else nearest to.
    #[inline]
    fn first(&self, within: f64) -> Option<Meeting<'a>> {
        let deepest = self.deepest::<false>(DVec3::ZERO, within, &[]);
        if deepest.as_ref().is_some_and(|it| self.cores_touch(it)) {
            deepest
        } else {
            self.enclosed(DVec3::ZERO).or(deepest)
        }
    }

    /// Visits each piece of the body, after a move, with each part that may be within a gap of it.
    #[inline]
    fn each_pair(
        &self,
        by: DVec3,
        mut within: f64,
        mut visit: impl FnMut(&Convex<'a>, &Convex<'a>, Option<DVec3>) -> f64,
    ) {
        let enclosure = self.enclosure.moved(by);
        let AnyShape::Surface(surface) = self.body.moved(by) else {
            return self.solid.parts(&enclosure, within, &mut |part, up| visit(part, &enclosure, up));
        };
        surface.each_piece(|piece| {
            self.solid.parts(piece, within, &mut |part, up| {
                within = visit(part, piece, up);
                within
            });
        });
        // Out of their plane, a part may also meet the inside of a polygon. The inside of another is no such part.
        if surface.surface.is_filled() && self.solid.up().is_none() {
            self.solid.parts(&enclosure, within, &mut |part, up| {
                if let Some(sheet) = surface.sheet_under(part, within).filter(|_| !part.is_box()) {
                    within = visit(part, &sheet, up);
                }
                within
            });
        }
    }

    /// The part that the body is deepest in after a move, or else nearest to, of those that are within a gap and not
    /// behind a wall that it has passed. With `CORES`, only the cores count.
    #[inline]
    fn deepest<const CORES: bool>(&self, by: DVec3, within: f64, passed: &[Wall]) -> Option<Meeting<'a>> {
        let (mut best, size) = (None::<Meeting>, self.enclosure.size());
        let gap = |depth: f64| if CORES { self.core_radius - self.enclosure.radius } else { -depth };
        self.each_pair(by, gap(-within), |part, piece, up| {
            let radii = if CORES { part.radius + piece.radius - self.core_radius } else { 0.0 };
            let depth_along = |normal| part.wall_along(piece, normal).depth - radii + by.dot(normal);
            let is_behind =
                |wall: &Wall| depth_along(wall.normal) <= wall.depth + self.skin.between(part, size, wall.normal);
            // No part is deeper than it is along any one direction, which spares most of a floor the exact test.
            let is_beaten = |best: &Meeting| depth_along(best.wall.normal) <= best.wall.depth + 1e-12 * size;
            if !best.as_ref().is_some_and(is_beaten) && !passed.iter().any(is_behind) {
                let (part, piece) =
                    if CORES { (part.with_radius(0.0), piece.with_radius(self.core_radius)) } else { (*part, *piece) };
                let wall = self.snapped(part.wall(&piece, up), [&part, &piece], up);
                let least = -within - 1e-11 * (part.size() + size);
                // A part that is seen from above may stick out of its own wall, and must not give it twice.
                let is_known =
                    |known: &Wall| known.normal == wall.normal && known.after(by).depth >= wall.depth - 1e-9 * size;
                if wall.depth >= least
                    && best.as_ref().is_none_or(|best| wall.depth > best.wall.after(by).depth)
                    && !passed.iter().any(is_known)
                {
                    best =
                        Some(Meeting { part, piece: piece.moved(-by), up, wall: wall.after(-by), is_enclosed: false });
                }
            }
            gap(best.as_ref().map_or(-within, |best| best.wall.after(by).depth))
        });
        best
    }

    /// The wall of a part's face in place of a like one that is less deep only by rounding. A corner that is at a seam would
    /// otherwise get a normal that leans, and be stopped by that as it slides.
    #[inline]
    fn snapped(&self, wall: Wall, [part, piece]: [&Convex; 2], up: Option<DVec3>) -> Wall {
        if self.enclosure.radius > 0.0 {
            return wall;
        }
        let face = part.face_like(wall.normal).filter(|face| up.is_none_or(|up| face.dot(up).abs() < 1e-9));
        let face = face.filter(|face| face.dot(wall.normal) > 0.95).map(|face| part.wall_along(piece, face));
        face.filter(|face| face.depth <= wall.depth + self.rounding(face.normal)).unwrap_or(wall)
    }

    /// For a body that touches no part after a move: whether it is inside a polygon, or is a polygon around a part.
    fn enclosed(&self, by: DVec3) -> Option<Meeting<'a>> {
        let meeting = |Touch { point, normal, depth }, piece: Convex<'a>| Meeting {
            part: Convex::point(point),
            piece,
            up: self.solid.up(),
            wall: Wall { normal, depth }.after(-by),
            is_enclosed: true,
        };
        let surface = match self.body.moved(by) {
            AnyShape::Convex(convex) => return Some(meeting(self.solid.way_from_inside(&convex)?, self.enclosure)),
            AnyShape::Surface(surface) => surface,
        };
        let (mut found, enclosure) = (None, self.enclosure.moved(by));
        // If it touches no outline, it is wholly inside or wholly outside, but one of its edges may be on the outline.
        let is_deep = |touch: &Touch| touch.depth - enclosure.radius > 4.0 * self.rounding(touch.normal);
        let from_inside =
            |point| self.solid.way_from_inside(&Convex::point(point).with_radius(enclosure.radius)).filter(is_deep);
        if let Some(of_piece) = surface.some_points().into_iter().find_map(from_inside) {
            let of_whole = |touch: Touch| Touch {
                depth: touch.depth + enclosure.centre.dot(touch.normal) - enclosure.reach(-touch.normal)
                    + surface.reach(-touch.normal),
                point: of_piece.point,
                ..touch
            };
            found = Some(meeting(self.solid.way_from_inside(&enclosure).map_or(of_piece, of_whole), self.enclosure));
        }
        if found.is_none() && surface.surface.is_filled() {
            self.solid.parts(&enclosure, 0.0, &mut |part, up| {
                let is_deep =
                    |touch: &Touch| touch.depth - part.reach(-touch.normal) > 4.0 * self.rounding(touch.normal);
                found = surface
                    .way_from_inside(part, up)
                    .filter(is_deep)
                    .map(|touch| meeting(touch.reversed(), self.enclosure));
                if found.is_some() { ENOUGH } else { 0.0 }
            });
        }
        found
    }

    /// The way out for the body's core. `None` if that is clear already, or is wedged.
    #[inline]
    fn way_out(&self, first: &Meeting<'a>) -> Option<WayOut<Meeting<'a>>> {
        self.cores_touch(first).then(|| self.search(self.between_cores(first)))?
    }

    fn search(&self, first: Meeting<'a>) -> Option<WayOut<Meeting<'a>>> {
        let size = self.enclosure.size();
        let margin = 1e-9 * size + 1e-11 * (first.part.size() + first.wall.depth.abs()) + 1e-300;
        // No way out of all parts is shorter than that out of the deepest. A face that is as short has the truer normal.
        let face = self.likeliest_wall(&first);
        let least = if face.depth <= first.wall.depth + self.skin.along(face.normal) { face } else { first.wall };
        let past = least.deepened(margin);
        if self.obstacle_after(past.normal * past.depth, &[past]).is_none() {
            return Some(WayOut::along(least, first));
        }
        // Short moves are searched by themselves first, or the tries could all be spent on a long way round.
        let (mut longest, limit) = (2.0 * first.wall.depth + 0.15 * size, 2.0 * (first.wall.depth + size));
        let mut search = WayOutSearch::run(self, &first, longest, margin);
        while search.best.is_none() && !search.was_cut_short() && longest < limit {
            longest = limit.min(3.0 * longest);
            search = WayOutSearch::run(self, &first, longest, margin);
        }
        let mut best = search.best.take();
        if search.was_cut_short() || (best.is_none() && !self.is_in_the_open()) {
            let limit = if self.is_in_the_open() { limit } else { f64::INFINITY };
            for direction in self.likely_directions(&first, &search.faces) {
                let longest = best.as_ref().map_or(limit, |best| best.length - 16.0 * margin);
                let way = self.stride_out(first, direction, longest, margin);
                best = way.filter(|way| self.may_go(way.normal * way.length)).or(best);
            }
        }
        best
    }

    /// Both ways along the normals of some faces of the solid, of the body's own, and along the axes.
    fn likely_directions(&self, first: &Meeting, faces: &[DVec3]) -> impl Iterator<Item = DVec3> + use<> {
        let mut axes = ArrayVec::<DVec3, 20>::new();
        let mut add = |axis: DVec3| {
            let is_new = axes.iter().all(|other| other.dot(axis).abs() < 1.0 - 1e-9);
            if is_new && first.up.is_none_or(|up| axis.dot(up).abs() < 1e-6) {
                _ = axes.try_push(axis);
            }
        };
        let aside = first.up.and_then(|up| up.cross(first.wall.normal).try_normalize());
        faces.iter().copied().chain(first.part.axes()).chain(aside).chain(DVec3::AXES).for_each(&mut add);
        match self.body {
            AnyShape::Convex(body) => body.axes().into_iter().for_each(add),
            AnyShape::Surface(body) => body.each_piece(|piece| piece.axes().into_iter().for_each(&mut add)),
        }
        axes.into_iter().flat_map(|axis| [axis, -axis])
    }

    /// The way out in a straight line, if it is shorter than `longest`.
    fn stride_out(
        &self,
        mut last: Meeting<'a>,
        normal: DVec3,
        longest: f64,
        margin: f64,
    ) -> Option<WayOut<Meeting<'a>>> {
        let mut wall = Wall { normal, depth: 0.0 };
        for _ in 0..MOST_STRIDES {
            let to_outline = wall.depth + last.wall.after(normal * wall.depth).depth;
            wall.depth = if last.is_enclosed { to_outline } else { last.part.wall_along(&last.piece, normal).depth };
            if wall.depth >= longest {
                break;
            }
            match self.obstacle_after(normal * (wall.depth + margin), &[wall]) {
                Some(next) => last = next,
                None => return Some(WayOut::along(wall, last)),
            }
        }
        None
    }

    /// Whether the body's centre is outside of the solid, and not only in a crack that rounding has left.
    fn is_in_the_open(&self) -> bool {
        let centre = Convex::point(self.enclosure.centre);
        !self.meets(&centre.with_radius(self.rounding(DVec3::ONE))) && self.solid.way_from_inside(&centre).is_none()
    }

    fn meets(&self, shape: &Convex<'a>) -> bool {
        let mut found = false;
        self.solid.parts(shape, 0.0, &mut |part, _| {
            found = part.with_radius(0.0).overlaps(shape);
            if found { ENOUGH } else { 0.0 }
        });
        found
    }
}

impl<'a> Obstacles for Placement<'_, 'a> {
    type Obstacle = Meeting<'a>;

    fn obstacle_after(&self, by: DVec3, passed: &[Wall]) -> Option<Meeting<'a>> {
        self.deepest::<true>(by, 0.0, passed).or_else(|| Some(self.between_cores(&self.enclosed(by)?)))
    }

    /// The side of a triangle or of an edge that the body's centre is on or, if that is inside a polygon, the other.
    fn likeliest_wall(&self, meeting: &Meeting<'a>) -> Wall {
        let (Meeting { part, piece, up, wall, .. }, centre) = (meeting, self.enclosure.centre);
        let face = part.face(centre - part.centre).filter(|face| up.is_none_or(|up| face.dot(up).abs() < 1e-9));
        let is_inside = || up.is_some() && self.solid.way_from_inside(&Convex::point(centre)).is_some();
        face.map_or(*wall, |face| part.wall_along(piece, if is_inside() { -face } else { face }))
    }

    fn each_wall(&self, meeting: &Meeting<'a>, within: f64, visit: &mut dyn FnMut(Wall)) {
        if !meeting.is_enclosed {
            visit(meeting.wall);
            meeting.part.each_wall(&meeting.piece, meeting.up, within, |wall| visit(wall.deepened(self.core_radius)));
        }
    }

    fn rounding(&self, normal: DVec3) -> f64 {
        self.skin.along(normal) + 1e-6 * self.enclosure.size()
    }

    /// A body that is wedged between two walls must not be sent through one.
    fn may_go(&self, by: DVec3) -> bool {
        let direction = by.normalize_or_zero();
        let half_width = 0.5 * (self.enclosure.reach(direction) + self.enclosure.reach(-direction));
        by.length() <= half_width
            || !self.is_in_the_open()
            || !self.meets(&Convex::segment(self.enclosure.centre, self.enclosure.centre + by))
    }
}

//! The shortest move that takes a body out of many convex obstacles at once.
//!
//! A move clears an obstacle if it gets past any one of that obstacle's walls. So the search takes an obstacle that is
//! still in the way, tries each of its walls together with those that it has chosen already, and drops whatever cannot
//! beat the best move so far. A way out over a hidden edge only runs into the next obstacle, and so never wins.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::shape::Wall;

/// A body that is deep in rough ground has too many ways to try. It gets the best after this many.
const MOST_TRIES: u32 = 48;
/// Of an obstacle with more walls than this, those that need the longest moves are left out.
const MOST_OPTIONS: usize = 32;
pub const MOST_WALLS: usize = 12;
/// Two walls whose normals have a smaller cosine meet squarely, to within 3°, or more sharply.
const SQUARE: f64 = 0.05;

pub type Walls = ArrayVec<Wall, MOST_WALLS>;

/// What the search asks of the solid that a body is in. Every wall is given for the body where it started.
pub trait Obstacles {
    type Obstacle: Copy;

    /// Something that is still in the body's way after a move, which has taken it past the `passed` walls.
    fn obstacle_after(&self, by: DVec3, passed: &[Wall]) -> Option<Self::Obstacle>;

    /// The wall that most often is the way out, which is tried first.
    fn likeliest_wall(&self, obstacle: &Self::Obstacle) -> Wall;

    /// Calls `visit` with at least the walls of an obstacle that are less deep than `within`.
    fn each_wall(&self, obstacle: &Self::Obstacle, within: f64, visit: &mut dyn FnMut(Wall));

    /// How much shorter than a move along a unit vector another must be, to be so by more than rounding.
    fn rounding(&self, _normal: DVec3) -> f64 {
        0.0
    }

    /// Whether the body may take a move that leaves it clear.
    fn may_go(&self, by: DVec3) -> bool;
}

pub struct WayOut<Obstacle> {
    pub normal: DVec3,
    pub length: f64,
    /// The walls that it passes, and an obstacle that the body still touches afterwards.
    pub walls: Walls,
    pub last: Obstacle,
}

impl<Obstacle> WayOut<Obstacle> {
    pub fn along(wall: Wall, last: Obstacle) -> Self {
        Self { normal: wall.normal, length: wall.depth, walls: Walls::from_iter([wall]), last }
    }
}

pub struct WayOutSearch<'a, O: Obstacles> {
    obstacles: &'a O,
    walls: Walls,
    pub best: Option<WayOut<O::Obstacle>>,
    /// The normals of the first few likeliest walls that it met.
    pub faces: ArrayVec<DVec3, 8>,
    /// Only a move that is shorter than this is of use.
    longest: f64,
    /// Each wall is passed by this much, so that a body without thickness cannot stay in a seam.
    margin: f64,
    tries: u32,
}

impl<'a, O: Obstacles> WayOutSearch<'a, O> {
    /// Looks for a move of at most `longest`, for a body that has `first` in its way. `margin` is a length that is far
    /// below the body's size, and far above the rounding of the walls.
    pub fn run(obstacles: &'a O, first: &O::Obstacle, longest: f64, margin: f64) -> Self {
        let longest = longest * (1.0 + 1e-6) + 8.0 * margin;
        let mut search =
            Self { obstacles, walls: Walls::new(), best: None, faces: ArrayVec::new(), longest, margin, tries: 0 };
        search.clear(first);
        search
    }

    /// Whether it gave up, so that there may be a shorter move.
    pub fn was_cut_short(&self) -> bool {
        self.tries == MOST_TRIES
    }

    fn clear(&mut self, obstacle: &O::Obstacle) {
        let likeliest = self.obstacles.likeliest_wall(obstacle);
        if self.faces.iter().all(|face| face.dot(likeliest.normal) < 1.0 - 1e-9) {
            _ = self.faces.try_push(likeliest.normal);
        }
        if let Some((way, wall)) = self.option(likeliest) {
            self.try_wall(obstacle, way, wall);
        }
        if self.was_cut_short() {
            return;
        }
        let mut options = ArrayVec::<(DVec3, Wall), MOST_OPTIONS>::new();
        self.obstacles.each_wall(obstacle, self.longest, &mut |wall| {
            let is_same = |other: &Wall| other.normal.dot(wall.normal) > 1.0 - 1e-13;
            if wall.depth >= self.longest || is_same(&likeliest) || options.iter().any(|(_, other)| is_same(other)) {
                return;
            }
            let Some(option @ (way, _)) = self.option(wall) else { return };
            // Of moves that tie, the first stands, which keeps a flat ground's normal from tilting at its seams.
            let place = options.partition_point(|(other, _)| other.length() <= way.length() + self.margin);
            if place < MOST_OPTIONS {
                options.truncate(MOST_OPTIONS - 1);
                options.insert(place, option);
            }
        });
        for (way, wall) in options {
            if way.length() < self.longest {
                self.try_wall(obstacle, way, wall);
            }
        }
    }

    /// The move that passes a wall and the chosen ones, if it is short enough, and that wall with its margin.
    fn option(&self, wall: Wall) -> Option<(DVec3, Wall)> {
        let wall = wall.deepened(self.margin);
        let way = shortest_move_onto(wall, &self.walls, 0.5 * self.margin)?;
        (way.length() < self.longest).then_some((way, wall))
    }

    fn try_wall(&mut self, obstacle: &O::Obstacle, way: DVec3, wall: Wall) {
        if self.was_cut_short() || self.walls.try_push(wall).is_err() {
            return;
        }
        self.tries += 1;
        match self.obstacles.obstacle_after(way, &self.walls) {
            Some(other) => self.clear(&other),
            None if self.obstacles.may_go(way) => {
                let (length, normal) = (way.length(), way.normalize_or(wall.normal));
                let walls = self.walls.iter().map(|wall| wall.deepened(-self.margin)).collect();
                self.best = Some(WayOut { normal, length: length - self.margin, walls, last: *obstacle });
                self.longest = length - 16.0 * self.margin - self.obstacles.rounding(normal);
            }
            None => {}
        }
        self.walls.pop();
    }
}

/// The shortest move that passes all walls, or falls short of them by at most `tolerance`. `None` if there is none.
pub fn shortest_move(walls: &[Wall], tolerance: f64) -> Option<DVec3> {
    let mut way = DVec3::ZERO;
    for (place, &wall) in walls.iter().enumerate() {
        if wall.after(way).depth > tolerance {
            way = shortest_move_onto(wall, &walls[..place], tolerance)?;
        }
    }
    Some(way)
}

/// The shortest move past some walls, as one contact. Walls that meet squarely or more sharply, as a floor and a wall
/// do, are contacts of their own, and the deepest stands. A blend of their normals would read as a slope that is not
/// there.
pub fn one_contact(walls: &[Wall], tolerance: f64) -> Option<Wall> {
    let deepest = *walls.iter().max_by(|a, b| a.depth.total_cmp(&b.depth))?;
    let alike: Walls = walls.iter().copied().filter(|wall| wall.normal.dot(deepest.normal) > SQUARE).collect();
    let way = shortest_move(&alike, tolerance).filter(|way| way.length() > deepest.depth.max(0.0) + tolerance);
    Some(way.map_or(deepest, |way| Wall { normal: way.normalize(), depth: way.length() }))
}

/// The shortest move onto a new wall that also passes some others. It lies on two of those at most.
fn shortest_move_onto(new: Wall, others: &[Wall], tolerance: f64) -> Option<DVec3> {
    let is_past = |way: &DVec3| others.iter().all(|wall| wall.after(*way).depth <= tolerance);
    if is_past(&(new.normal * new.depth)) {
        return Some(new.normal * new.depth);
    }
    let moves = others.iter().enumerate().flat_map(|(place, &second)| {
        let across = Wall { normal: new.normal.cross(second.normal).normalize_or_zero(), depth: 0.0 };
        others[..place].iter().copied().chain([across]).map(move |third| intersection([new, second, third]))
    });
    moves
        .filter(|way| way.is_finite() && is_past(way) && new.after(*way).depth <= tolerance)
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

fn intersection([a, b, c]: [Wall; 3]) -> DVec3 {
    let (bc, ca, ab) = (b.normal.cross(c.normal), c.normal.cross(a.normal), a.normal.cross(b.normal));
    (bc * a.depth + ca * b.depth + ab * c.depth) / a.normal.dot(bc)
}

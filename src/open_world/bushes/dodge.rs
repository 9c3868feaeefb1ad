//! Choosing a side, and keeping to it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3Swizzles};

use super::{Bush, Bushes, walkers::Walker};
use crate::{base::origin::Origin, bvh::rects::Rect};

/// The tangent of how far a heading may swing, from one extreme to the middle, without changing a dodge: 14 degrees.
const SWAY: f64 = 0.25;
/// A dodge ends or changes sides only when it has been wrong for this many seconds on end.
const PATIENCE: f32 = 0.2;
/// The most bushes that are gone round as one. A longer hedge is not something to dodge.
const CLUSTER: usize = 32;

/// Which way to dodge, as seen from above in Unity's axes: a walker that goes towards +z has +x on its right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct DodgeSide(pub(crate) i32);

impl DodgeSide {
    /// Pass with the bush on the right.
    pub const LEFT: Self = Self(-1);
    /// There is nothing to dodge.
    pub const NONE: Self = Self(0);
    /// Pass with the bush on the left.
    pub const RIGHT: Self = Self(1);

    /// -1 for the left, 1 for the right, or 0.
    pub fn sign(self) -> i32 {
        self.0
    }
}

/// What a walker should do, which [`BushMap::dodge`](super::BushMap::dodge) carries from call to call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Dodge {
    /// Which way to go.
    pub side: DodgeSide,
    /// Seconds until it touches the bush or draws level with it, or infinity if there is none.
    pub time: f32,
    /// How far to that side it must move to clear the bush, and those that stand too close to it to pass between.
    pub offset: f32,
    /// Where that bush is, if `time` is finite.
    pub bush: [f32; 3],
    /// The seconds for which `side` has been wrong.
    doubt: f32,
    /// How far it has to go until it is past the bushes that `side` was chosen for.
    remaining: f32,
}

/// A bush as a walker sees it, grown by the walker's radius.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    bush: Bush,
    along: f64,
    /// To the right.
    across: f64,
    radius: f64,
}

impl Seen {
    fn new(bush: &Bush, walker: &Walker) -> Option<Self> {
        let way = bush.position - walker.position;
        let (along, across) = (way.xz().dot(walker.ahead), way.xz().perp_dot(walker.ahead));
        let seen = Self { bush: *bush, along, across, radius: bush.radius + walker.radius };
        (along > 0.0 && way.y.abs() <= walker.height).then_some(seen)
    }

    /// How far the walker goes before it touches this or draws level with it.
    fn distance(&self) -> f64 {
        (self.along - (self.radius * self.radius - self.across * self.across).max(0.0).sqrt()).max(0.0)
    }

    /// A total order, so that the answer does not depend on how the bushes are split into tiles.
    fn is_before(&self, other: &Self) -> bool {
        let key = |seen: &Self| [seen.distance(), seen.along, seen.across, seen.radius, seen.bush.position.y];
        key(self) < key(other)
    }
}

impl Dodge {
    pub(super) fn update(&mut self, bushes: &Bushes, walker: Option<&Walker>, origin: Origin, seconds: f32) {
        let held = DodgeSide(self.side.0.signum());
        let gone = walker.map_or(0.0, |walker| walker.speed as f32 * seconds);
        let mut remaining = (self.remaining - gone).max(0.0);
        let sight = walker.and_then(|walker| {
            let (first, in_the_way) = first_bush(bushes, walker, held != DodgeSide::NONE)?;
            Some((walker, first, in_the_way, Cluster::around(first, bushes, walker)))
        });
        let wanted = sight.map_or(DodgeSide::NONE, |(walker, _, in_the_way, Cluster { ways: [left, right], end })| {
            // For the same bushes, the other way must be half as long even with the play against it.
            let loyalty = if remaining > 0.0 { play(end, walker) + (left + right) / 6.0 } else { 0.5 * walker.radius };
            let side =
                if 0.5 * (right - left) > f64::from(held.0) * loyalty { DodgeSide::LEFT } else { DodgeSide::RIGHT };
            if in_the_way || side == held { side } else { DodgeSide::NONE }
        });
        let doubt = if wanted == held { 0.0 } else { self.doubt.max(0.0) + seconds };
        let settled = held == DodgeSide::NONE || doubt >= PATIENCE;
        let (side, doubt) = if settled { (wanted, 0.0) } else { (held, doubt) };
        if side != held || (side == wanted && remaining == 0.0) {
            remaining =
                sight.filter(|&(_, _, in_the_way, _)| in_the_way).map_or(0.0, |(.., cluster)| cluster.end as f32);
        }
        *self = Self { side, time: f32::INFINITY, offset: 0.0, bush: [0.0; 3], doubt, remaining };
        if let Some((walker, first, _, cluster)) =
            sight.filter(|_| side != DodgeSide::NONE && wanted != DodgeSide::NONE)
        {
            self.time = (first.distance() / walker.speed) as f32;
            self.offset = cluster.ways[usize::from(side == DodgeSide::RIGHT)].max(0.0) as f32;
            self.bush = origin.current(first.bush.position);
        }
    }
}

/// How far sideways a swing of the heading, or a stagger, could make something this far ahead seem to move.
fn play(along: f64, walker: &Walker) -> f64 {
    SWAY * along + 0.5 * walker.radius
}

/// The first bush that the walker would touch, with `true`. Failing that, during a dodge, the first that it would touch
/// if it swayed or sped up a little.
fn first_bush(bushes: &Bushes, walker: &Walker, dodging: bool) -> Option<(Seen, bool)> {
    let reach = if dodging { (1.0 + SWAY) * walker.reach } else { walker.reach };
    // Twice the play at the end of the reach, since the centre of a bush may be beyond that.
    let width = if dodging { 2.0 * (walker.radius + SWAY * reach) } else { walker.radius };
    let way = 0.5 * reach * walker.ahead;
    let area = Rect::around(walker.position.xz() + way, way.abs() + width);
    let mut first: [Option<Seen>; 2] = [None; 2];
    bushes.touching(&area, |bush| {
        let Some(seen) = Seen::new(bush, walker).filter(|seen| seen.distance() <= reach) else { return };
        let miss = seen.across.abs() - seen.radius;
        let in_the_way = miss < 0.0 && seen.distance() <= walker.reach;
        let best = &mut first[usize::from(!in_the_way)];
        if (in_the_way || (dodging && miss < play(seen.along, walker))) && best.is_none_or(|best| seen.is_before(&best))
        {
            *best = Some(seen);
        }
    });
    first[0].or(first[1]).map(|seen| (seen, first[0].is_some()))
}

/// A bush, and all that the walker cannot get between.
#[derive(Clone, Copy)]
struct Cluster {
    /// How far to the left and to the right the walker must move to pass them.
    ways: [f64; 2],
    /// How far ahead the last is.
    end: f64,
}

impl Cluster {
    fn around(first: Seen, bushes: &Bushes, walker: &Walker) -> Self {
        let (mut cluster, mut count, mut done) = ([first; CLUSTER], 1, 0);
        while done < count {
            let (member, known) = (cluster[done], count);
            let centre = member.bush.position.xz();
            bushes.touching(&Rect::around(centre, DVec2::splat(member.radius + walker.radius)), |bush| {
                let joined = |seen: &Seen| bush.position.xz().distance(centre) < seen.radius + member.radius;
                let Some(seen) = Seen::new(bush, walker).filter(joined) else { return };
                if cluster[..count].iter().any(|other| other.bush == *bush) {
                    return;
                }
                // In order, so that a full cluster has the same members whichever was found first.
                let place = known + cluster[known..count].partition_point(|other| other.is_before(&seen));
                if place < CLUSTER {
                    count = (count + 1).min(CLUSTER);
                    cluster.copy_within(place..count - 1, place + 1);
                    cluster[place] = seen;
                }
            });
            done += 1;
        }
        let most = |of: fn(&Seen) -> f64| cluster[..count].iter().map(of).fold(f64::MIN, f64::max);
        Self { ways: [most(|it| it.radius - it.across), most(|it| it.radius + it.across)], end: most(|it| it.along) }
    }
}

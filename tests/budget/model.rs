//! Random edits and updates, against a ranking that scans and sorts every prop.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use hitpair::{BodyId, Budget, BudgetOptions, BudgetReport, Foci, PropFlags, Props};
use parry3d_f64::{math::Vector, query::PointQuery, shape::Segment};

use crate::{active, toggles};

#[derive(Clone, Copy)]
struct Prop {
    position: [f32; 3],
    radius: f32,
    priority: f32,
    pinned: bool,
}

#[derive(Clone, Copy, Default)]
struct Settings {
    max_active: u32,
    max_toggles: u32,
    hysteresis: f32,
    range: f32,
}

impl Settings {
    fn options(self) -> BudgetOptions {
        let options = BudgetOptions::default().max_active(self.max_active).max_toggles(self.max_toggles);
        options.hysteresis(self.hysteresis).range(self.range)
    }
}

struct Game {
    rng: Rng,
    budget: Budget,
    settings: Settings,
    props: BTreeMap<BodyId, Prop>,
    /// As the lists of toggles have left them.
    on: BTreeSet<BodyId>,
    positions: Vec<[f32; 3]>,
    velocities: Vec<[f32; 3]>,
    radii: Vec<f32>,
}

const LOOK_AHEAD: f32 = 0.5;

fn wide(vector: [f32; 3]) -> Vector {
    vector.map(f64::from).into()
}

impl Game {
    fn new(seed: u64, settings: Settings) -> Self {
        let (rng, budget) = (Rng::with_seed(seed), Budget::new(settings.options()).unwrap());
        let (props, on, positions, velocities, radii) = Default::default();
        Self { rng, budget, settings, props, on, positions, velocities, radii }
    }

    fn point(&mut self, side: f32) -> [f32; 3] {
        [side, side / 8.0, side].map(|side| (self.rng.f32() - 0.5) * side)
    }

    /// Now and then it is huge, far away, or on the same spot as others.
    fn prop(&mut self) -> Prop {
        let side = [0.0, 1e6, 20.0].get(self.rng.usize(..30)).copied().unwrap_or(400.0);
        let position = self.point(side);
        let mut rare = |usual: f32, most: f32| if self.rng.u8(..50) == 0 { most * self.rng.f32() } else { usual };
        Prop { position, radius: rare(1.0, 60.0), priority: rare(50.0, 200.0) - 50.0, pinned: rare(0.0, 1.0) > 0.8 }
    }

    fn some_ids(&mut self, one_in: u32) -> Vec<BodyId> {
        self.props.keys().copied().filter(|_| self.rng.u32(..one_in) == 0).collect()
    }

    /// Adds `props` if there are no `ids`.
    fn send(&mut self, ids: Option<Vec<BodyId>>, props: Vec<Prop>) {
        let positions: Vec<_> = props.iter().map(|prop| prop.position).collect();
        let (radii, priorities): (Vec<_>, Vec<_>) = props.iter().map(|prop| (prop.radius, prop.priority)).unzip();
        let flags: Vec<_> = props.iter().map(|prop| PropFlags::from_bits_retain(prop.pinned.into())).collect();
        let batch = Props::new(props.len()).positions(&positions).radii(&radii).priorities(&priorities).flags(&flags);
        let ids = match ids {
            Some(ids) => self.budget.update_props(&ids, &batch).map(|()| ids),
            None => self.budget.add_props(&batch),
        };
        self.props.extend(ids.unwrap().into_iter().zip(props));
    }

    fn edit(&mut self) {
        match self.rng.u8(..8) {
            0 | 1 => {
                let props = (0..self.rng.usize(..1500)).map(|_| self.prop()).collect();
                self.send(None, props);
            }
            2 => {
                let one_in = [1, 2, 2, 10, 10, 10][self.rng.usize(..6)];
                let ids = self.some_ids(one_in);
                self.budget.remove_props(&ids).unwrap();
                for id in ids {
                    self.props.remove(&id);
                    self.on.remove(&id);
                }
            }
            3 => {
                let ids = self.some_ids(5);
                let props = ids.iter().map(|_| self.prop()).collect();
                self.send(Some(ids), props);
            }
            4 => {
                let ids = self.some_ids(2);
                let moved = |id| (wide(self.props[id].position) + wide(self.point(3.0))).as_vec3().to_array();
                let positions: Vec<_> = ids.iter().map(moved).collect();
                self.budget.update_props(&ids, &Props::new(ids.len()).positions(&positions)).unwrap();
                ids.iter().zip(positions).for_each(|(id, at)| self.props.get_mut(id).unwrap().position = at);
            }
            5 => {
                self.settings.max_active = [1, 7, 100, 400, 10_000][self.rng.usize(..5)];
                self.settings.range = [0.0, 0.0, 40.0][self.rng.usize(..3)];
                self.budget.set_options(self.settings.options()).unwrap();
            }
            _ => {
                let count = [0, 1, 1, 2, 3, 4, 70][self.rng.usize(..7)];
                self.positions = (0..count).map(|_| self.point(500.0)).collect();
                self.velocities = (0..count).map(|index| self.point([200.0, 0.0][index % 2])).collect();
                self.radii = (0..count).map(|_| 40.0 * self.rng.f32() * self.rng.f32()).collect();
            }
        }
    }

    /// The props that should be on, and those that are needed.
    fn ranking(&self) -> (Vec<BodyId>, Vec<BodyId>) {
        let rank = |(&id, prop): (&BodyId, &Prop)| {
            let (centre, bonus) =
                (wide(prop.position), if self.on.contains(&id) { self.settings.hysteresis } else { 0.0 });
            let ranks = (0..self.positions.len()).map(|focus| {
                let (from, reach) =
                    (wide(self.positions[focus]), f64::from(self.radii[focus]) + f64::from(prop.radius));
                let path = Segment::new(from, from + wide(self.velocities[focus]) * f64::from(LOOK_AHEAD));
                let gap = path.distance_to_local_point(centre, true) - reach;
                if gap <= 0.0 { (1, centre.distance(from) - reach) } else { (2, gap) }
            });
            let (class, distance) = ranks.fold((2, f64::INFINITY), |a, b| if b < a { b } else { a });
            (if prop.pinned { 0 } else { class }, distance - (f64::from(prop.priority) + f64::from(bonus)), id)
        };
        let range = if self.settings.range == 0.0 { 1e30 } else { self.settings.range.into() };
        let mut ranks: Vec<_> = self.props.iter().map(rank).filter(|rank| rank.0 < 2 || rank.1 <= range).collect();
        ranks.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let mut best: Vec<_> = ranks.iter().take(self.settings.max_active as usize).map(|rank| rank.2).collect();
        best.sort();
        (best, ranks.iter().filter(|rank| rank.0 < 2).map(|rank| rank.2).collect())
    }

    fn update(&mut self) -> BudgetReport {
        let ((best, needed), Settings { max_active, max_toggles, .. }) = (self.ranking(), self.settings);
        let excess = self.on.len().saturating_sub(max_active as usize);
        let foci = Foci::new(&self.positions).velocities(&self.velocities).radii(&self.radii);
        let report = self.budget.update(&foci.look_aheads(hitpair::Column::repeat(&LOOK_AHEAD))).unwrap();
        assert!(self.budget.switched_off().iter().all(|prop| self.on.remove(&prop.id)));
        assert!(self.budget.switched_on().iter().all(|prop| self.on.insert(prop.id)));
        assert!(self.on.len() <= max_active as usize && self.on.len() == report.active as usize);
        assert!(max_toggles == 0 || toggles(&self.budget) <= excess.max(max_toggles as usize));
        assert!(active(&self.budget).iter().eq(&self.on));
        assert_eq!(report.needed as usize, needed.len());
        assert_eq!(report.missing as usize, needed.iter().filter(|id| !self.on.contains(id)).count());
        assert_eq!(report.pending as usize, self.on.symmetric_difference(&best.into_iter().collect()).count());
        report
    }
}

#[test]
fn without_a_limit_on_toggles_every_update_equals_the_brute_force_ranking() {
    for seed in 0..8 {
        let hysteresis = [0.0, 6.0][seed as usize % 2];
        let mut game = Game::new(seed, Settings { max_active: 200, hysteresis, ..Settings::default() });
        for _ in 0..150 {
            game.edit();
            assert_eq!(game.update().pending, 0);
        }
    }
}

#[test]
fn with_a_limit_it_never_exceeds_the_budget_and_settles_on_the_brute_force_ranking() {
    for (seed, max_toggles) in [(11, 1), (12, 2), (13, 33), (14, 100)] {
        let (mut game, mut deferred) =
            (Game::new(seed, Settings { max_active: 60, max_toggles, ..Settings::default() }), 0);
        for round in 1..=80 {
            game.edit();
            let mut pending = game.update().pending;
            deferred += pending;
            while round % 20 == 0 && pending > 0 && pending < 200 * max_toggles {
                pending = pending.saturating_sub(max_toggles);
                assert_eq!(game.update().pending, pending);
            }
        }
        assert!(deferred > 0);
    }
}

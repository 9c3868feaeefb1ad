//! The tables of the collider budget.
#![expect(unsafe_code, reason = "it calls the C ABI")]

use std::{hint::black_box, ptr::null};

use fastrand::Rng;
use hitpair::ffi::*;
use parry3d::math::Vector;

use crate::{
    common::abi::{api, call, column, repeat},
    ms,
    race::alternate,
    rows,
};

api! {
    hitpair_budget_create(*const HitpairBudgetOptions, *mut u64);
    hitpair_budget_add_props(u64, *const HitpairProps, *mut u64);
    hitpair_budget_update(u64, *const HitpairFoci, *mut HitpairBudgetReport);
    hitpair_budget_props(u64, u32, *mut HitpairProp, u32, *mut u32);
    hitpair_budget_destroy(u64);
}

const ACTIVE: usize = 1000;
const FOCUS_RADIUS: f32 = 5.0;

/// How many foci run round the middle of the map, and how far each goes in an update. There are 50 updates a second.
const RUNS: [(&str, (usize, f32)); 3] =
    [("one focus, 5 m/s", (1, 0.1)), ("one focus, 50 m/s", (1, 1.0)), ("four foci, 50 m/s", (4, 1.0))];

/// Props in no order, as dense as 100,000 in 2000 x 800.
struct Map {
    positions: Vec<[f32; 3]>,
    radii: Vec<f32>,
}

impl Map {
    fn new(count: usize) -> Self {
        let (rng, side) = (&mut Rng::with_seed(2020), (16.0 * count as f32).sqrt());
        let positions = (0..count).map(|_| [side, 10.0, side].map(|side| (rng.f32() - 0.5) * side)).collect();
        Self { positions, radii: (0..count).map(|_| 0.5 + 2.5 * rng.f32()).collect() }
    }

    /// The obvious way: the distance from each prop to the nearest path, then a sort. It has no pins or priorities.
    fn scan_and_sort(&self, run: &Run, ranks: &mut Vec<u64>) {
        ranks.clear();
        ranks.extend(self.positions.iter().zip(&self.radii).zip(0..).map(|((&centre, radius), index)| {
            let distances = run.positions.iter().zip(&run.velocities).map(|(&from, &way)| {
                let (offset, way) = (Vector::from(centre) - Vector::from(from), Vector::from(way));
                (offset - way * (offset.dot(way) / way.length_squared()).clamp(0.0, 1.0)).length()
            });
            u64::from((distances.fold(f32::MAX, f32::min) - radius).max(0.0).to_bits()) << 32 | index
        }));
        ranks.sort_unstable();
    }
}

#[derive(Clone)]
struct Run {
    step: f32,
    angle: f32,
    positions: Vec<[f32; 3]>,
    velocities: Vec<[f32; 3]>,
}

impl Run {
    fn advance(&mut self) {
        const CIRCLE: f32 = 450.0;
        self.angle += self.step / CIRCLE;
        for index in 0..self.positions.len() {
            let (sine, cosine) = (self.angle + 1.5 * index as f32).sin_cos();
            self.positions[index] = [CIRCLE * cosine, 0.0, CIRCLE * sine];
            self.velocities[index] = [-sine, 0.0, cosine].map(|part| part * self.step * 50.0);
        }
    }
}

struct Plugin {
    handle: u64,
    run: Run,
    list: Vec<HitpairProp>,
}

impl Plugin {
    fn new(map: &Map, run: &Run) -> Self {
        let (mut handle, mut ids) = (0, vec![0; map.radii.len()]);
        let indices = Vec::from_iter(0..ids.len() as u64);
        let props = HitpairProps {
            struct_size: size_of::<HitpairProps>() as u32,
            count: ids.len() as u32,
            positions: column(&map.positions),
            radii: column(&map.radii),
            user_data: column(&indices),
            ..Default::default()
        };
        call!(hitpair_budget_create(null(), &mut handle));
        call!(hitpair_budget_add_props(handle, &props, ids.as_mut_ptr()));
        Self { handle, run: run.clone(), list: vec![HitpairProp::default(); ACTIVE] }
    }

    fn read(&mut self, list: u32) {
        call!(hitpair_budget_props(self.handle, list, self.list.as_mut_ptr(), ACTIVE as u32, &mut 0));
    }

    fn update(&mut self) {
        self.run.advance();
        let foci = HitpairFoci {
            struct_size: size_of::<HitpairFoci>() as u32,
            count: self.run.positions.len() as u32,
            positions: column(&self.run.positions),
            velocities: column(&self.run.velocities),
            radii: repeat(&FOCUS_RADIUS),
            ..Default::default()
        };
        let mut report =
            HitpairBudgetReport { struct_size: size_of::<HitpairBudgetReport>() as u32, ..Default::default() };
        call!(hitpair_budget_update(self.handle, &foci, &mut report));
        self.read(HITPAIR_PROPS_SWITCHED_OFF);
        self.read(HITPAIR_PROPS_SWITCHED_ON);
    }

    /// The rival ranks in f32, so the last place may go either way.
    fn check_and_destroy(mut self, map: &Map) {
        let mut ranks = Vec::new();
        map.scan_and_sort(&self.run, &mut ranks);
        self.read(HITPAIR_PROPS_ACTIVE);
        let is_active = |rank: &u64| self.list.iter().any(|prop| prop.user_data == rank & 0xffff_ffff);
        assert!(ranks[..ACTIVE - 1].iter().all(is_active), "the active props differ");
        call!(hitpair_budget_destroy(self.handle));
    }
}

/// The times to add 1M props and 100,000, up to the end of the first update.
pub fn adding() -> [f64; 2] {
    let run = Run { step: 0.1, angle: 0.0, positions: vec![[0.0; 3]], velocities: vec![[0.0; 3]] };
    let (large, small) = (Map::new(1_000_000), Map::new(100_000));
    let add = |map| {
        let mut budget = Plugin::new(map, &run);
        budget.update();
        call!(hitpair_budget_destroy(budget.handle));
    };
    alternate([&mut || add(&large), &mut || add(&small)]).map(|times| times.median)
}

pub fn print() {
    let columns = "Scan and sort 100k, ms | 100k, ms | Lead | 1M, ms | 1M over 100k";
    for (name, (foci, step)) in rows("budget", columns, &RUNS) {
        let mut run = Run { step, angle: 0.0, positions: vec![[0.0; 3]; foci], velocities: vec![[0.0; 3]; foci] };
        let (maps, mut ranks) = ([100_000, 1_000_000].map(Map::new), Vec::new());
        let [mut small, mut large] = maps.each_ref().map(|map| Plugin::new(map, &run));
        // Each size follows a scan, so that both start with the same cold cache.
        let mut other_run = run.clone();
        let [rival, one, _, ten] = alternate([
            &mut || {
                run.advance();
                maps[0].scan_and_sort(&run, black_box(&mut ranks));
            },
            &mut || small.update(),
            &mut || {
                other_run.advance();
                maps[0].scan_and_sort(&other_run, black_box(&mut Vec::new()));
            },
            &mut || large.update(),
        ])
        .map(|times| times.median);
        small.check_and_destroy(&maps[0]);
        large.check_and_destroy(&maps[1]);
        let (lead, growth) = (rival / one, ten / one);
        println!("| {name} | {} | {} | {lead:.0}× | {} | {growth:.2}× |", ms(rival), ms(one), ms(ten));
    }
}

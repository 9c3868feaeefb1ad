//! Frames that follow from each other, in which a finder reuses its work. A new finder, which cannot, is the oracle.

use std::fmt::Write;

use fastrand::Rng;
use hitpair::{Bodies, Column, Finder, Options, Pair, Shape};
use proptest::{prelude::*, sample::select};

use crate::common::{
    back_ends,
    crowd::{Crowd, Layout, Sizes},
    hash::Hash,
    seeded,
};

struct Film {
    rng: Rng,
    /// Only the first `count` are in the frame.
    crowd: Crowd,
    count: usize,
    velocities: Vec<[f32; 3]>,
    shapes: Vec<Shape>,
    half_extents: Vec<[f32; 3]>,
    /// Whether the frame has the crowd's filters or else `layer` for all, and whether it has the shapes.
    filtered: bool,
    layer: u32,
    shaped: bool,
}

impl Film {
    /// One in `moving` bodies travels up to `speed` along each axis.
    fn new(seed: u64, crowd: Crowd, speed: f32, moving: u32) -> Self {
        let (mut rng, count) = (Rng::with_seed(seed), crowd.radii.len());
        let velocity = |_| {
            let speed = if rng.u32(..moving) == 0 { speed } else { 0.0 };
            [(); 3].map(|()| (2.0 * rng.f32() - 1.0) * speed)
        };
        let velocities = (0..count).map(velocity).collect();
        let shapes =
            (0..count).map(|_| [Shape::BOX, Shape::CAPSULE].get(rng.usize(..30)).map_or(Shape::SPHERE, |&it| it));
        let shapes = shapes.collect();
        let half_extents =
            crowd.radii.iter().map(|&radius| [radius, radius * [1.0, 1.0, 20.0][rng.usize(..3)], radius]).collect();
        let kinds = rng.u64(1..12);
        let crowd = crowd.filtered(&mut rng, kinds);
        Self { rng, crowd, count, velocities, shapes, half_extents, filtered: false, layer: 1, shaped: false }
    }

    fn advance(&mut self) {
        let velocities = self.velocities.as_flattened();
        self.crowd.positions.as_flattened_mut().iter_mut().zip(velocities).for_each(|(at, way)| *at += way);
    }

    /// Makes one change of any kind that a game might.
    fn surprise(&mut self) {
        let (rng, crowd, all) = (&mut self.rng, &mut self.crowd, self.velocities.len());
        let (body, other) = (rng.usize(..all), rng.usize(..all));
        match rng.u32(..60) {
            0 => self.filtered ^= true,
            1 => self.shaped ^= true,
            2 => self.layer = rng.u32(..4),
            3 => self.velocities.as_flattened_mut().iter_mut().for_each(|way| *way *= -2.0),
            4..12 => self.count = all - rng.usize(..=all / 30),
            12..20 => crowd.positions[body] = crowd.positions[other],
            20..28 => crowd.radii[body] *= 2.0 * rng.f32(),
            28..34 => crowd.radii[body] = -crowd.radii[body],
            34..38 => crowd.radii.iter_mut().for_each(|radius| *radius = radius.abs()),
            38..41 => crowd.positions[body][0] = f32::NAN,
            41..45 => self.shapes.swap(body, other),
            45..49 => crowd.owners[body] = crowd.owners[other],
            _ => {
                crowd.layers.swap(body, other);
                crowd.masks.swap(body, other);
                crowd.flags.swap(body, other);
            }
        }
    }

    fn bodies(&self) -> Bodies<'_> {
        let (Crowd { positions, radii, layers, masks, flags, owners }, count) = (&self.crowd, self.count);
        let mut bodies = Bodies::spheres(&positions[..count], &radii[..count]).layers(Column::repeat(&self.layer));
        if self.filtered {
            bodies = bodies.layers(&layers[..count]).masks(&masks[..count]);
            bodies = bodies.flags(&flags[..count]).owners(&owners[..count]);
        }
        if self.shaped {
            bodies = bodies.shapes(&self.shapes[..count]).half_extents(&self.half_extents[..count]);
        }
        bodies
    }
}

fn sorted(pairs: &[Pair]) -> Vec<Pair> {
    let mut pairs = pairs.to_vec();
    pairs.sort_unstable();
    pairs
}

/// Checks one frame, and returns whether its order shows that earlier work was reused.
#[track_caller]
fn check(finder: &mut Finder, options: Options, bodies: &Bodies) -> bool {
    let mut oracle = Finder::new(options);
    let (found, expected) = (finder.find(bodies).map(sorted), oracle.find(bodies).map(sorted));
    match (found, expected) {
        (Ok(found), Ok(expected)) if found != expected => {
            let odd = found.iter().chain(&expected).find(|pair| !found.contains(pair) || !expected.contains(pair));
            let contact = odd.map(|&pair| oracle.contact(pair));
            panic!("{} pairs, not {}: {odd:?}, {contact:?}", found.len(), expected.len());
        }
        (found, expected) => assert_eq!(found.err(), expected.err()),
    }
    assert_eq!(finder.invalid(), oracle.invalid());
    finder.pairs() != oracle.pairs()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_frame_has_the_pairs_that_a_new_finder_finds(
        seed in any::<u64>(),
        count in 30..900usize,
        (layout, sizes) in (select(&Layout::ALL), select(&Sizes::ALL)),
        (speed, moving) in (select(&[1e-7, 0.003, 0.003, 0.02][..]), select(&[1, 1, 3, 40][..])),
        scale in select(&[1e-19, 1e-17, 1.0, 1.0, 1.0, 1.0, 1e15][..]),
        offset in select(&[0.0, 0.0, 0.0, 3e4, -1e6][..]),
        tight in proptest::bool::weighted(0.2),
    ) {
        let crowd = Crowd::new(&mut Rng::with_seed(seed), count, layout, sizes).moved(scale, [offset * scale; 3]);
        let mut film = Film::new(seed, crowd, speed * scale, moving);
        (film.filtered, film.shaped) = (seed % 3 == 0, seed % 5 == 0);
        // A tight limit makes some of the frames fail.
        let at_first = Finder::default().find(&film.bodies()).unwrap().len() as u32;
        let options = Options::default().max_pairs(if tight { at_first + 1 } else { 0 });
        let mut finder = Finder::new(options);
        for _ in 0..40 {
            film.advance();
            (0..film.rng.u32(..4)).for_each(|_| film.surprise());
            if film.rng.u32(..60) == 0 {
                let between = finder.find_between(&film.bodies(), &film.bodies()).map(sorted);
                assert!(between == Finder::new(options).find_between(&film.bodies(), &film.bodies()).map(sorted));
            }
            check(&mut finder, options, &film.bodies());
        }
    }
}

fn calm_film(count: usize) -> Film {
    let mut crowd = Crowd::new(&mut Rng::with_seed(1), count, Layout::Slab, Sizes::Similar);
    crowd.radii.iter_mut().step_by(100).for_each(|radius| *radius *= 4.0);
    Film::new(1, crowd, 0.005, 1)
}

#[test]
fn slow_bodies_are_reused_in_nearly_every_frame_although_a_few_jump() {
    let (mut film, mut finder) = (calm_film(3000), Finder::default());
    let reused = (0..100).filter(|frame| {
        film.advance();
        film.crowd.positions.swap(*frame, 1000 + frame);
        check(&mut finder, Options::default(), &film.bodies())
    });
    assert!(reused.count() >= 95);
}

#[test]
fn pairs_that_close_head_on_are_found_in_the_frame_in_which_they_first_touch() {
    // Gaps in fine steps put some pair just beyond any margin, and the late bodies close it faster than planned.
    let (count, mut finder) = (2000, Finder::default());
    let mut positions: Vec<_> =
        (0..count).map(|body| [(body % 2) as f32 * (1.0 + body as f32 * 4e-4), (body / 2) as f32 * 3.0, 0.0]).collect();
    let reused = (0..100).filter(|&frame| {
        for (body, position) in positions.iter_mut().enumerate() {
            let speed = if body / 2 % 20 == 0 && frame % 10 == 9 { 0.05 } else { 0.004 };
            position[0] += if body % 2 == 0 { speed } else { -speed };
        }
        check(&mut finder, Options::default(), &Bodies::spheres(&positions, Column::repeat(&0.5)))
    });
    assert!(reused.count() > 0);
}

#[test]
fn a_list_is_dropped_when_most_of_its_bodies_have_gone() {
    let (mut film, mut finder) = (calm_film(3000), Finder::default());
    for frame in 0..6 {
        film.advance();
        assert_eq!(check(&mut finder, Options::default(), &film.bodies()), frame >= 3);
    }
    film.count = 1500;
    assert!(!check(&mut finder, Options::default(), &film.bodies()));
}

#[test]
fn a_few_long_boxes_do_not_keep_the_other_bodies_from_being_reused() {
    let (mut film, mut finder) = (calm_film(3000), Finder::default());
    film.shaped = true;
    film.shapes.fill(Shape::SPHERE);
    for body in 0..6 {
        (film.shapes[body], film.half_extents[body]) = (Shape::BOX, [200.0, 0.1, 0.1]);
    }
    let mut with_boxes = 0;
    for _ in 0..20 {
        film.advance();
        with_boxes += usize::from(check(&mut finder, Options::default(), &film.bodies()));
    }
    assert!(with_boxes >= 15, "{with_boxes}");
}

#[test]
fn repeating_one_search_repeats_its_order() {
    let (film, mut finder) = (calm_film(3000), Finder::default());
    for _ in 0..10 {
        assert!(!check(&mut finder, Options::default(), &film.bodies()));
    }
}

/// A change that alters an order changes this hash, and must do so on every CPU.
#[test]
fn the_golden_hash_of_a_film_holds_on_every_simd_level_and_thread_count() {
    const GOLDEN: u64 = 0xc731_2ca8_4640_bab9;
    for options in back_ends() {
        let mut hash = Hash::default();
        // The larger has enough candidates for threads to share them.
        for (count, frames) in [(1500, 80), (64_000, 8)] {
            let (mut film, mut finder, mut reused) = (calm_film(count), Finder::new(options), false);
            for _ in 0..frames {
                film.advance();
                film.surprise();
                let pairs = finder.find(&film.bodies()).unwrap();
                reused = reused || pairs != Finder::default().find(&film.bodies()).unwrap();
                let fold = |sum: u64, pair: &Pair| {
                    sum.wrapping_mul(31).wrapping_add(u64::from(pair.a) << 24 ^ u64::from(pair.b))
                };
                write!(hash, "{:x}", pairs.iter().fold(0, fold)).unwrap();
            }
            assert!(reused, "the film of {count} reuses nothing");
        }
        assert!(hash.0 == GOLDEN, "{:#x} with {options:?}", hash.0);
    }
}

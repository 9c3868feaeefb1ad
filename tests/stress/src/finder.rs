//! A finder against brute force.

use std::{collections::BTreeSet, ptr::null};

use hitpair::ffi::*;

use crate::{
    bodies::Batch,
    call,
    calls::{Handle, results},
    input::Input,
    must, sized,
};

pub fn options(input: &mut Input) -> HitpairOptions {
    sized!(HitpairOptions {
        flags: input.number(4),
        threads: input.number(3),
        max_pairs: input.number(4).saturating_mul(20)
    })
}

pub fn run(input: &mut Input) {
    let options = options(input);
    let Some(finder) = Handle::new(|out| call!(hitpair_finder_create(&options, out)), hitpair_finder_destroy) else {
        return;
    };
    while input.has_more() {
        // Enough for levels and teams, now and then.
        let counts = [input.count() * input.pick(&[1, 1, 1, 8]), input.count()];
        let (bodies, others) =
            (Batch::new(input, counts[0], 0), input.any::<bool>().then(|| Batch::new(input, counts[1], 0)));
        let status = call!(hitpair_finder_find(finder.0, &bodies.raw, others.as_ref().map_or(null(), |it| &it.raw)));
        if input.is_odd() {
            must!(hitpair_finder_compact(finder.0));
        }
        let pairs = results(|out, capacity, total| call!(hitpair_finder_pairs(finder.0, out, capacity, total)));
        let found: BTreeSet<_> = pairs.iter().map(|pair| (pair.a as usize, pair.b as usize)).collect();
        assert_eq!(found.len(), if status == HITPAIR_OK { pairs.len() } else { 0 });
        if status != HITPAIR_OK {
            continue;
        }
        let (first, second) = (bodies.bodies(), others.as_ref().unwrap_or(&bodies).bodies());
        let invalid = results(|out, capacity, total| call!(hitpair_finder_invalid(finder.0, 0, out, capacity, total)));
        let is_certain = |&index: &u32| !first[index as usize].is_in_doubt();
        let expected = (0..first.len() as u32).filter(|&index| !first[index as usize].is_valid());
        assert!(invalid.into_iter().filter(is_certain).eq(expected.filter(is_certain)));
        for (a, one) in first.iter().enumerate() {
            for (b, other) in second.iter().enumerate() {
                let contact = || {
                    let (pair, mut contact) = (HitpairPair { a: a as u32, b: b as u32 }, HitpairContact::default());
                    must!(hitpair_finder_contacts(finder.0, &pair, 1, &raw mut contact));
                    contact
                };
                let expected = if (a < b || others.is_some()) && one.may_meet(other) {
                    one.touches(other, contact)
                } else {
                    Some(false)
                };
                assert!(expected.is_none_or(|it| it == found.contains(&(a, b))), "{expected:?}: {one:?} and {other:?}");
            }
        }
    }
}

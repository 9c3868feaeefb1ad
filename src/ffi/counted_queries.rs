//! Queries on a world that each get a count of their own, and places of their own or a list of neighbours.

use super::{HitpairHit, HitpairQueries, HitpairStatus, arguments::Out, world::WORLDS};
use crate::{
    base::{Hit, Queries, Result, error::invalid},
    world::{HitPlace, Question, World},
};

/// Question: as hitpair_world_overlap.
pub const HITPAIR_ASK_OVERLAP: u32 = 0;
/// Question: as hitpair_world_cast.
pub const HITPAIR_ASK_CAST: u32 = 1;
/// Question: as hitpair_world_cast_all.
pub const HITPAIR_ASK_CAST_ALL: u32 = 2;
/// Question: as hitpair_world_nearest.
pub const HITPAIR_ASK_NEAREST: u32 = 3;

/// Calls `visit` with each hit and its number among those of its query, and writes how many each query has.
#[inline(always)]
fn count_hits(
    world: &World,
    (question, queries): (Question, &Queries),
    mut counts: Out<u32>,
    mut visit: impl FnMut(&Hit, usize),
) -> Result<()> {
    let (mut query, mut count) = (0, 0);
    world.ask_visitor(question, queries, &mut |hits| {
        for hit in hits {
            while query < hit.query as usize {
                counts.set(query, std::mem::take(&mut count));
                query += 1;
            }
            visit(hit, count as usize);
            count += 1;
        }
    })?;
    (query..queries.shapes.count).for_each(|query| counts.set(query, std::mem::take(&mut count)));
    Ok(())
}

/// Asks a HITPAIR_ASK_ question, and gives each query max_hits places: those of query i start at hits[i * max_hits].
/// counts gets how many hits each has, which is above max_hits if it was cut short. A nearest query looks for max_hits
/// bodies. Read-only.
///
/// first_query is added to the query of each hit, so that threads can each ask a part of one batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_ask_each(
    world: u64,
    question: u32,
    queries: *const HitpairQueries,
    first_query: u32,
    max_hits: u32,
    hits: *mut HitpairHit,
    counts: *mut u32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let (queries, most) = (HitpairQueries::decode(queries)?, max_hits as usize);
        let question = match question {
            HITPAIR_ASK_OVERLAP => Question::Overlap,
            HITPAIR_ASK_CAST => Question::Cast,
            HITPAIR_ASK_CAST_ALL => Question::CastAll,
            HITPAIR_ASK_NEAREST => Question::Nearest(most),
            _ => return Err(invalid!("question is {question}, which is not a HITPAIR_ASK_ value from 0 to 3")),
        };
        let count = queries.shapes.count;
        let places = count.checked_mul(most).filter(|&places| places <= isize::MAX as usize / size_of::<Hit>());
        let places =
            places.ok_or_else(|| invalid!("max_hits is {most}, and no memory holds that for {count} queries"))?;
        let mut hits = Out::required(hits.cast(), places, "hits")?;
        count_hits(world, (question, &queries), Out::required(counts, count, "counts")?, |hit, number| {
            if number < most {
                let numbered = Hit { query: hit.query.wrapping_add(first_query), ..*hit };
                hits.set(hit.query as usize * most + number, HitPlace::new(numbered.to_bytes()));
            }
        })
    })
}

/// Lists each query's neighbours: with a k of 0 the bodies that it overlaps, by id, and otherwise the k nearest. counts
/// gets how many each query has, and indices the low 32 bits of their user data, query by query. So give each body its
/// index in your own arrays as its user data. It is an error to list a 0 if the query's mask lets through
/// several bodies with that, such as walls without user data. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_neighbours(
    world: u64,
    queries: *const HitpairQueries,
    k: u32,
    counts: *mut u32,
    indices: *mut u32,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let queries = HitpairQueries::decode(queries)?;
        let question = if k == 0 { Question::Overlap } else { Question::Nearest(k as usize) };
        let counts = Out::required(counts, queries.shapes.count, "counts")?;
        let (mut out, mut found) = (Out::results(indices, capacity, total, 0, "indices")?, 0);
        let mut checked = Ok(());
        count_hits(world, (question, &queries), counts, |hit, _| {
            if hit.user_data as u32 == 0 && checked.is_ok() {
                checked = world.check_index_zero(&queries, hit);
            }
            out.set(found, hit.user_data as u32);
            found = found.saturating_add(1);
        })?;
        checked?;
        Out::results(indices, capacity, total, found, "indices").map(drop)
    })
}

//! One step, from the bodies to the events.

use super::{World, impact, store::State};
use crate::{
    base::{CHUNK, Result, buffer},
    shape::ShapeCache,
};

impl World {
    /// Finds the overlaps, and compares them with those of the last step that succeeded.
    ///
    /// # Errors
    /// There are too many pairs, or memory ran out. The step then has no events, and the overlaps stay as they were.
    pub fn step(&mut self) -> Result<()> {
        self.clear_events();
        let result = self.find_events();
        if std::mem::take(&mut self.broad.resettled) {
            self.trees.expire();
        }
        if result.is_err() {
            self.clear_events();
            self.broad.pair_cache.reset();
            return result;
        }
        std::mem::swap(&mut self.log.overlaps, &mut self.log.found);
        self.adjacency.expire();
        self.store.commit(self.broad.all_plain);
        Ok(())
    }

    fn clear_events(&mut self) {
        self.log.clear();
        self.owners.clear();
    }

    /// In case this fails, it changes nothing that the next step would notice but the pair cache, which is then reset.
    fn find_events(&mut self) -> Result<()> {
        let Self { options, workers, store, broad, diff, log, owners, .. } = self;
        broad.prepare(workers, store)?;
        broad.find(workers, store, diff, &log.overlaps, options.pair_limit(), &mut log.found)?;
        // In a first step all pairs begin, and moving them aside would hold on to that much memory.
        if log.overlaps.is_empty() {
            diff.begun.clear();
            diff.begun.keep_headroom_for(CHUNK + log.found.len() / 6)?;
        } else {
            diff.finish(options.simd, store, &mut log.found)?;
        }
        if options.sorted {
            for list in [&mut log.found, &mut diff.begun, &mut diff.ended] {
                list.sort(store.ids.len(), &mut log.spare, &mut log.counts)?;
            }
        }
        log.stays = if log.overlaps.is_empty() { 0 } else { log.found.len() };
        log.found.extend(&diff.begun)?;

        let begun = &log.found[log.stays..];
        if store.swept == 0 {
            log.enters = begun.len();
        } else {
            let shapes = &mut ShapeCache::new(store.shapes());
            buffer::keep_headroom(&mut log.timed, begun.len())?;
            buffer::keep_headroom(&mut log.impacts, begun.len())?;
            for &pair in begun {
                let swept = store.has(pair.a, State::SWEPT) || store.has(pair.b, State::SWEPT);
                let found = if swept { impact::sweep(store, shapes, pair) } else { None };
                log.timed.push((pair, found.map_or(1.0, |found| found.time as f32 + 0.0)));
                let contact = found.and_then(|found| impact::contact_at(store, shapes, pair, found));
                log.impacts.extend(contact.map(|contact| (store.event(pair), contact)));
            }
            log.impacts.sort_unstable_by_key(|impact| impact.0);
            if !options.sorted {
                log.timed.sort_unstable_by_key(|&(pair, time)| (time.to_bits(), pair));
            }
        }
        buffer::keep_headroom(&mut log.exits, diff.ended.len())?;
        log.exits.extend(diff.ended.iter().map(|&pair| store.exit(pair)));
        buffer::reserve(&mut log.invalid, broad.invalid.len())?;
        log.invalid.extend(broad.invalid.iter().map(|&slot| store.ids[slot as usize]));
        log.invalid.sort_unstable();

        if options.owner_events {
            owners.step(store, log)?;
            owners.sort(options.sorted);
        }
        Ok(())
    }
}

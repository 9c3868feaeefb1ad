//! Splitting bodies by filter, so that those that cannot meet are not compared.

use std::ops::Range;

use super::filter::{Filter, FilterSpan};

/// Enough for each of Unity's 32 layers to have a team, and some to spare.
pub const MAX_TEAMS: usize = 48;
/// Teams for bodies that do not meet their own kind, beyond those that [`Split::Fine`] gives to single filters.
const QUIET_TEAMS: usize = 6;

/// How hard to try. Each team is another grid to build and join, so a search starts coarse, and starts again fine only
/// if filters have rejected too many of its candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Split {
    /// Bodies that meet their own kind are one team. The others form a few teams whose members cannot meet.
    #[default]
    Coarse,
    /// Each distinct filter is a team, while there is room.
    Fine,
}

#[derive(Clone, Copy, Debug, Default)]
struct Team {
    span: FilterSpan,
    count: usize,
    /// Takes no other filter than its first.
    exclusive: bool,
}

pub struct Teams {
    split: Split,
    /// The first is for whatever fits no other.
    teams: [Team; MAX_TEAMS],
    len: usize,
}

impl Teams {
    /// Writes each body's team to `labels`.
    pub fn form(split: Split, filters: &[Filter], ids: &[u32], labels: &mut [u8]) -> Self {
        let mut teams = Self { split, teams: [Team::default(); MAX_TEAMS], len: 1 };
        let mut known = [None::<(Filter, u8)>; 256];
        for (&id, label) in ids.iter().zip(&mut *labels) {
            let filter = filters[id as usize];
            let hash = (filter.layers.wrapping_mul(0x2c1b_3c6d) ^ filter.mask.rotate_left(7) ^ filter.aloof.bits())
                .wrapping_mul(0x9e37_79b1);
            let entry = &mut known[(hash >> 24) as usize];
            *label = match *entry {
                Some((seen, team)) if seen == filter => team,
                _ => entry.insert((filter, teams.admit(filter))).1,
            };
        }
        // A pass for each team is vectorised, where one count for all would wait on its own stores.
        for (label, team) in (0..).zip(&mut teams.teams[..teams.len]) {
            let count = |labels: &[u8]| usize::from(labels.iter().map(|&other| u8::from(other == label)).sum::<u8>());
            team.count = labels.chunks(224).map(count).sum();
        }
        teams
    }

    #[cold]
    fn admit(&mut self, filter: Filter) -> u8 {
        let find = |test: &dyn Fn(&Team) -> bool| (1..self.len).find(|&team| test(&self.teams[team]));
        let exclusive = self.split == Split::Fine && self.len < MAX_TEAMS - QUIET_TEAMS;
        let room = self.len < if self.split == Split::Fine { MAX_TEAMS } else { 1 + QUIET_TEAMS };
        let stays_quiet = |team: &Team| {
            let span = team.span.with(filter);
            !team.exclusive && !span.may_meet(span)
        };
        let team = match find(&|team| team.exclusive && team.span.widest == filter).or_else(|| find(&stays_quiet)) {
            Some(team) => team,
            None if exclusive || (room && !filter.meets(filter)) => {
                self.teams[self.len].exclusive = exclusive;
                self.len += 1;
                self.len - 1
            }
            None => 0,
        };
        self.teams[team].span = self.teams[team].span.with(filter);
        team as u8
    }

    /// Whether joining these teams should be quicker than searching them as one and filtering the pairs.
    pub fn pay_off(&self) -> bool {
        // In eight-wide tests: a body in its own grid, a body that probes another, and planning a grid.
        const OWN: usize = 5;
        const PROBE: usize = 8;
        const GRID: usize = 600;
        let teams = &self.teams[..self.len];
        let mut apart = 0;
        for (index, team) in teams.iter().enumerate().filter(|(_, team)| team.count > 0) {
            apart += GRID + if team.span.may_meet(team.span) { OWN * team.count } else { 0 };
            let met = teams[..index].iter().filter(|other| team.span.may_meet(other.span));
            apart += met.map(|other| PROBE * team.count.min(other.count)).sum::<usize>();
        }
        self.split == Split::Fine || apart <= GRID + OWN * teams.iter().map(|team| team.count).sum::<usize>()
    }

    /// The span of all teams together.
    pub fn span(&self) -> FilterSpan {
        self.teams[..self.len].iter().fold(FilterSpan::default(), |span, team| span.union(team.span))
    }

    /// Writes `ids` to `sorted` team by team, and lists each team's place there.
    pub fn sort(
        &self,
        ids: &[u32],
        labels: &[u8],
        sorted: &mut [u32],
    ) -> impl Iterator<Item = (Range<usize>, FilterSpan)> + use<'_> {
        let mut ends = [0; MAX_TEAMS];
        for team in 1..self.len {
            ends[team] = ends[team - 1] + self.teams[team - 1].count;
        }
        for (&id, &label) in ids.iter().zip(labels) {
            let end = &mut ends[usize::from(label)];
            sorted[*end] = id;
            *end += 1;
        }
        let teams = self.teams[..self.len].iter().zip(ends);
        teams.filter(|(team, _)| team.count > 0).map(|(team, end)| (end - team.count..end, team.span))
    }
}

//! Steering the boats of one call: finding each one's neighbours, and then moving one after another.
//!
//! A boat moves only to where it overlaps no other as that stands now. So hulls that start apart stay apart, unless
//! moving land presses them together. The neighbours are in the order of their indices, so the result depends on
//! nothing but the call's arguments.

use std::{
    cell::Cell,
    sync::{Mutex, PoisonError},
};

use glam::{DVec2, Vec3Swizzles};

use super::{
    Boat, BoatStatus, Sea,
    helm::{Helm, Orders, flat},
    hull::{Hull, Pose},
    other_hulls::{NearbyHulls, OtherHulls, Vessel},
    traffic::{self, Lookout, Traffic},
};
use crate::{
    base::{Adjacency, Bodies, Demand, MAX_MAGNITUDE, Options, Result, buffer, to_f64},
    finder::Finder,
};

/// The memory for steering. Each thread that steers at the same time has its own.
#[derive(Debug, Default)]
pub struct Fleets(Mutex<Vec<Fleet>>);

impl Fleets {
    pub fn with(&self, work: impl FnOnce(&mut Fleet) -> Result<()>) -> Result<()> {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut fleet = idle().pop().unwrap_or_default();
        work(&mut fleet)?;
        if !fleet.demand.has_fallen(fleet.members.len()) {
            // The boats have moved. Without memory to keep this in, the next call starts afresh.
            _ = buffer::push(&mut idle(), fleet);
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub struct Fleet {
    members: Vec<Member>,
    vessels: Vec<Vessel>,
    /// The circle in which each boat minds others, and its owner.
    centres: Vec<[f32; 3]>,
    ranges: Vec<f32>,
    owners: Vec<u64>,
    finder: Option<Finder>,
    neighbours: Adjacency,
    near: Vec<Vessel>,
    lookout: Lookout,
    demand: Demand,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    boat: Boat,
    orders: Orders,
    /// How far f32 may put its position off.
    rounding: f64,
    can_sail: bool,
}

impl Fleet {
    pub(super) fn steer(
        &mut self,
        sea: &Sea,
        boats: impl ExactSizeIterator<Item = Boat>,
        helm: &Helm,
        mut write: impl FnMut(usize, Boat),
    ) -> Result<()> {
        self.gather(sea, boats, helm)?;
        self.find_neighbours()?;
        for index in 0..self.members.len() {
            if self.members[index].can_sail {
                self.sail(sea, index);
            }
            write(index, self.members[index].boat);
        }
        Ok(())
    }

    /// Reads the boats, and floats those that are aground.
    fn gather(&mut self, sea: &Sea, boats: impl ExactSizeIterator<Item = Boat>, helm: &Helm) -> Result<()> {
        let count = boats.len();
        self.members.truncate(count);
        let (members, vessels) =
            (buffer::scratch(&mut self.members, count)?, buffer::scratch(&mut self.vessels, count)?);
        let (centres, ranges) = (buffer::scratch(&mut self.centres, count)?, buffer::scratch(&mut self.ranges, count)?);
        let owners = buffer::scratch(&mut self.owners, count)?;
        for (index, mut boat) in boats.enumerate() {
            let (Some(orders), Some(_), Some(heading)) = (helm.orders(index), flat(boat.position), flat(boat.heading))
            else {
                (boat.status, boat.speed) = (BoatStatus::INVALID, 0.0);
                // The finder pairs nothing with a NaN.
                (members[index], ranges[index]) = (Member { boat, ..Member::default() }, f32::NAN);
                continue;
            };
            let rounding = 6e-8 * to_f64(boat.position).xz().abs().max_element();
            let field = sea.field.ignoring(orders.owner);
            let hull = Hull::new(&field, orders.radius, orders.half_length, rounding);
            let (pose, can_sail) = boat.float(sea, &hull, heading, &orders);
            let vessel = Vessel {
                pose,
                velocity: pose.heading * f64::from(boat.speed).max(0.0).min(orders.speed),
                asked_speed: orders.speed,
                radius: hull.radius,
                half_length: hull.half_length,
            };
            let member = Member { boat, orders, rounding, can_sail };
            let range = traffic::range(&vessel, &orders).max(member.reach(&vessel, sea)) + 4.0 * rounding;
            let [x, z] = sea.origin.current_xz(pose.at);
            (centres[index], ranges[index]) = ([x, 0.0, z], (range as f32).min(MAX_MAGNITUDE));
            (members[index], vessels[index], owners[index]) = (member, vessel, orders.owner);
        }
        Ok(())
    }

    fn find_neighbours(&mut self) -> Result<()> {
        let count = self.members.len();
        let circles = Bodies::spheres(&self.centres[..count], &self.ranges[..count]).owners(&self.owners[..count]);
        let finder = self.finder.get_or_insert_with(|| Finder::new(Options::default().threads(1).sorted(true)));
        let pairs = if count > 1 { finder.find(&circles)? } else { &[] };
        self.neighbours.build(pairs, count, |_, other| other)?;
        buffer::reserve(&mut self.near, count)?;
        self.lookout.reserve(count)
    }

    fn sail(&mut self, sea: &Sea, index: usize) {
        let (member, own) = (&mut self.members[index], self.vessels[index]);
        let (orders, reach) = (member.orders, member.reach(&own, sea));
        let (field, neighbours) = (sea.field.ignoring(orders.owner), self.neighbours.partners(index as u32));
        let water = if neighbours.is_empty() { f64::INFINITY } else { field.distance(own.pose.at) - own.radius };
        let mut traffic = Traffic::new(&own, &orders, (sea.seconds, water), &mut self.lookout);
        self.near.clear();
        for &neighbour in neighbours {
            let other = &self.vessels[neighbour as usize];
            traffic.watch(other, (neighbour as usize) < index);
            if other.pose.at.distance_squared(own.pose.at) < (reach + other.length()) * (reach + other.length()) {
                self.near.push(*other);
            }
        }
        let nearby = (!self.near.is_empty()).then(|| NearbyHulls {
            own: &own,
            near: &self.near,
            skin: member.skin(&own),
            // The golden angle spreads the directions of any number of boats evenly.
            last_resort: Pose { heading: DVec2::X, ..own.pose }.turned(2.399_963 * index as f64).heading,
            has_met: Cell::new(false),
        });
        let mut pose = own.pose;
        let hull =
            Hull::new(&field, orders.radius, orders.half_length, member.rounding).among(OtherHulls(nearby.as_ref()));
        let sailed = member.boat.step(sea, hull, &mut pose, &orders, &traffic);
        let velocity = if sea.seconds > 0.0 { sailed / sea.seconds } else { own.velocity };
        self.vessels[index] = Vessel { pose, velocity, ..own };
    }
}

impl Member {
    fn skin(&self, vessel: &Vessel) -> f64 {
        6.0 * self.rounding + 0.002 * vessel.radius
    }

    /// How far from its middle its hull can get in this step, if it also has to leave another.
    fn reach(&self, vessel: &Vessel, sea: &Sea) -> f64 {
        vessel.length() + 2.0 * (vessel.radius + self.skin(vessel)) + self.orders.speed * sea.seconds
    }
}

//! Runs a character through 100,000 props, and draws its path, the active colliders and the probe's tiers.

mod drawing;
mod land;
mod runner;

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};
use hitpair::{BodyId, Budget, BudgetOptions, Column, DodgeSide, Foci, ProbeTier, Props, Verdict, World};
use land::{Land, PROPS, SIDE};
use runner::{Runner, Stride};

const MAX_ACTIVE: u32 = 1000;
/// The start and the goals, from the middle of the land.
const ROUTE: [[f32; 2]; 6] =
    [[-170.0, -70.0], [-110.0, 70.0], [-70.0, -60.0], [0.0, 60.0], [30.0, -50.0], [100.0, 0.0]];

/// What a run leaves behind.
#[derive(Default)]
struct Log {
    strides: Vec<Stride>,
    /// For each prop: its body while it is active, and whether it has ever been.
    bodies: Vec<(Option<BodyId>, bool)>,
    arrived: bool,
    most_active: usize,
    /// The frames in which a prop in the runner's way was off.
    shortfalls: usize,
    budget_time: Duration,
    runner_time: Duration,
}

fn main() -> Result<()> {
    let land = Land::new()?;
    let log = run(&land)?;
    log.print(land.bushes.len());
    drawing::draw(&land, &log)
}

/// The world holds only the props that the budget keeps active.
fn run(land: &Land) -> Result<Log> {
    let (mut world, mut budget) = (World::default(), Budget::new(BudgetOptions::default().max_active(MAX_ACTIVE))?);
    let positions: Vec<_> = land.props.iter().map(|prop| prop.centre.to_array()).collect();
    let radii: Vec<_> = land.props.iter().map(|prop| prop.half.length()).collect();
    let indices: Vec<_> = (0..PROPS as u64).collect();
    budget.add_props(&Props::new(PROPS).positions(&positions).radii(&radii).user_data(&indices))?;

    let mut goals = ROUTE.iter().map(|&goal| Vec2::from(goal) + SIDE / 2.0).peekable();
    let mut runner = Runner::new(land.ground(goals.next().unwrap_or_default())?)?;
    let mut log = Log { bodies: vec![(None, false); PROPS], ..Log::default() };
    while let Some(&goal) = goals.peek().filter(|_| log.strides.len() < 20_000) {
        let (start, feet, velocity) = (Instant::now(), [runner.feet.into()], [runner.velocity().into()]);
        let report = budget.update(&Foci::new(&feet).velocities(&velocity).radii(Column::repeat(&3.0)))?;
        for prop in budget.switched_off() {
            world.remove(log.bodies[prop.user_data as usize].0.take().as_slice())?;
        }
        for index in budget.switched_on().iter().map(|prop| prop.user_data as usize) {
            log.bodies[index] = (Some(land.props[index].add_to(&mut world)?), true);
        }
        world.step()?;
        log.most_active = log.most_active.max(world.len());
        log.shortfalls += usize::from(report.missing > 0);
        log.budget_time += start.elapsed();

        let start = Instant::now();
        log.strides.push(runner.run(goal, land, &world)?);
        log.runner_time += start.elapsed();
        goals.next_if(|goal| goal.distance(runner.feet.xz()) < 4.0);
    }
    Ok(Log { arrived: goals.peek().is_none(), ..log })
}

impl Log {
    fn print(&self, bushes: usize) {
        let Self { strides, most_active, shortfalls, .. } = self;
        let (frames, dodges) = (strides.len(), self.dodges());
        let metres: f32 = strides.iter().map(|stride| stride.from.distance(stride.to)).sum();
        let ending = if self.arrived { "arrived" } else { "gave up" };
        println!("Among {PROPS} props and {bushes} bushes, the runner {ending} after {metres:.0} m in {frames} frames");
        println!("At most {most_active} props had a collider, and one in its way was off in {shortfalls} frames");
        let [steps, vaults, climbs, turns] =
            [Verdict::STEP, Verdict::VAULT, Verdict::CLIMB, Verdict::BLOCKED].map(|verdict| self.acts(verdict));
        println!("It made {steps} steps, {vaults} vaults, {climbs} climbs, {turns} turns and {dodges} dodges");
        let [far, middle, near] = [ProbeTier::FAR, ProbeTier::MIDDLE, ProbeTier::NEAR]
            .map(|tier| 100.0 * strides.iter().filter(|it| it.ahead.tier == tier).count() as f32 / frames as f32);
        println!("The probe's tier was far in {far:.0}% of frames, middle in {middle:.0}% and near in {near:.0}%");
        let casts = strides.iter().map(|stride| stride.ahead.casts).sum::<u32>() as f32 / frames as f32;
        let [budget, runner] = [self.budget_time, self.runner_time].map(|time| time / frames as u32);
        println!("A frame took {budget:.1?} to switch colliders, and {runner:.1?} to run, with {casts:.1} probe casts");
    }

    fn acts(&self, verdict: Verdict) -> usize {
        self.strides.iter().filter(|stride| stride.acted == Some(verdict)).count()
    }

    fn dodges(&self) -> usize {
        let sides = self.strides.chunk_by(|a, b| a.dodge.side == b.dodge.side);
        sides.filter(|strides| strides[0].dodge.side != DodgeSide::NONE).count()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use hitpair::{Bodies, Queries, Shape};

    use super::*;

    #[test]
    fn the_runner_arrives_within_the_budget_by_every_move_and_is_never_inside_any_prop() {
        let land = Land::new().unwrap();
        let log = run(&land).unwrap();
        assert!(log.arrived && log.most_active == MAX_ACTIVE as usize && log.shortfalls == 0 && log.dodges() > 5);
        for verdict in [Verdict::STEP, Verdict::VAULT, Verdict::CLIMB, Verdict::BLOCKED] {
            assert!(log.acts(verdict) > 0, "{verdict:?}");
        }
        let mut everything = World::default();
        land.props.iter().for_each(|prop| _ = prop.add_to(&mut everything).unwrap());
        let centres: Vec<_> = log.strides.iter().map(|stride| (stride.to + Vec3::Y * 0.95).to_array()).collect();
        let bodies = Bodies::spheres(&centres, Column::repeat(&0.25)).shapes(Column::repeat(&Shape::CAPSULE));
        let bodies = Queries::new(bodies.half_extents(Column::repeat(&[0.0, 0.55, 0.0])));
        everything.overlap(&bodies, |hit| panic!("frame {} ends inside a prop", hit.query)).unwrap();
    }
}

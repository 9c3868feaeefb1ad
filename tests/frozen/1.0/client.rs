//! A program written against Hitpair 1.0, which names every public type. Never edit it.

use std::{fmt::Debug, hash::Hash};

use hitpair::{
    Boat, BoatStatus, Bodies, BodyFlags, BodyId, Budget, BudgetOptions, BudgetReport, BushMap, Column, Contact, Dodge,
    DodgeSide, Error, Event, EventDetail, EventKind, Events, ExitReason, Finder, Foci, Grid, GridFormat, GroundSample,
    Helm, Hit, MAX_BODIES, Options, PACKING_VERSION, Pair, Probe, ProbeCast, ProbeHit, ProbeOptions, ProbeScene,
    ProbeTier, Prop, PropFlags, Props, Queries, Result, Sdf, SdfInfo, SdfOptions, SdfSample, SdfWindow, Shape, Terrain,
    Traversal, Verdict, Walkers, WindowOptions, World,
};

const ROW: [[f32; 3]; 3] = [[0., 0., 0.], [1., 0., 0.], [2., 0., 0.]];
const EAST: [f32; 3] = [1., 0., 0.];
const NAMES: [u64; 3] = [10, 11, 0x12_0000_0000];

fn about(actual: f32, expected: f32) -> bool {
    (actual - expected).abs() <= 0.15
}

fn half() -> Column<'static, f32> {
    Column::repeat(&0.5)
}

fn hits(ask: impl FnOnce(&mut dyn FnMut(Hit)) -> Result<()>) -> Vec<Hit> {
    let mut found = Vec::new();
    ask(&mut |hit| found.push(hit)).unwrap();
    found
}

fn sample(sdf: &Sdf, x: f32, z: f32) -> SdfSample {
    let mut samples = [SdfSample::default()];
    sdf.sample(&[[x, 0., z]], &mut samples).unwrap();
    samples[0]
}

fn square(grid: Grid) -> Grid {
    grid.origin(-8., -8.).spacing(16., 16.)
}

/// Compiles only while the types keep their traits, fields and constants.
fn shapes_of_the_types(hit: Hit, info: SdfInfo, way: Traversal, cast: ProbeCast, answer: ProbeHit, error: Error) {
    fn object<T: Debug + Send + Sync>() {}
    fn input<T: Copy + Debug + Send + Sync>() {}
    fn value<T: Copy + Debug + PartialEq + Send + Sync>() {}
    fn key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn failure<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}
    (object::<Finder>, object::<World>, object::<Sdf>, object::<SdfWindow>, object::<Terrain>, object::<Budget>);
    (object::<Probe>, object::<BushMap>, failure::<Error>, input::<Bodies>, input::<Queries>, input::<Column<f32>>);
    (input::<Grid>, input::<Helm>, input::<Props>, input::<Foci>, input::<Walkers>, input::<ProbeScene>);
    (input::<Options>, input::<SdfOptions>, input::<WindowOptions>, input::<BudgetOptions>, input::<ProbeOptions>);
    (value::<Hit>, value::<Contact>, value::<EventDetail>, value::<SdfSample>, value::<SdfInfo>, value::<Boat>);
    (value::<GroundSample>, value::<Prop>, value::<BudgetReport>, value::<Traversal>, value::<Dodge>);
    (value::<ProbeCast>, value::<ProbeHit>, key::<Pair>, key::<Event>, key::<BodyId>, key::<Shape>, key::<Verdict>);
    (key::<EventKind>, key::<ExitReason>, key::<BodyFlags>, key::<PropFlags>, key::<ProbeTier>, key::<DodgeSide>);

    let _: (u64, u64, u32, f32, [f32; 3]) = (hit.body.0, hit.user_data, hit.query, hit.distance, hit.normal);
    let _: ([f32; 2], [f32; 2], f32, u64) = (info.origin, info.spacing, info.max_distance, info.revision);
    let _: ([f32; 4], [f32; 3]) = ([way.warning, way.distance, way.depth, way.headroom], way.wall_normal);
    let _: (ProbeTier, u32, f32) = (cast.tier, answer.found, answer.distance);
    let _: [[f32; 3]; 2] = [answer.point, answer.normal];
    let _ = ([Shape::SPHERE, Shape::CAPSULE], [ProbeTier::FAR, ProbeTier::MIDDLE], DodgeSide::LEFT);
    let _ = ([Verdict::CLEAR, Verdict::STEP, Verdict::CLIMB, Verdict::BLOCKED], ExitReason::Invalid);
    let _ = (BoatStatus::AVOIDING | BoatStatus::AGROUND | BoatStatus::STUCK | BoatStatus::OUTSIDE, BoatStatus::INVALID);
    let _ = ([GridFormat::F32, GridFormat::I16], Finder::default());
    let _ = matches!(error, Error::OutOfMemory { bytes: 0, .. });
    let _ = |kind| match kind {
        EventKind::Enter | EventKind::Stay | EventKind::Exit => {}
    };
}

#[test]
fn a_finder_finds_what_touches() -> Result<()> {
    assert!(MAX_BODIES >= 1 << 26);
    let mut finder = Finder::new(Options::default().sorted(true).threads(2).max_pairs(2));
    let row = Bodies::spheres(&ROW, half());
    assert_eq!(finder.find(&row)?, [Pair { a: 0, b: 1 }, Pair { a: 1, b: 2 }]);
    let Contact { point, normal, depth, .. } = finder.contact(finder.pairs()[0])?;
    assert!(about(point[0], 0.5) && about(normal[0], 1.) && about(depth, 0.));
    let post = Bodies::new(1).positions(&[[1., 2., 0.]]).shapes(&[Shape::BOX]).half_extents(&[[0.1, 2., 0.1]]);
    assert_eq!(finder.find_between(&row, &post)?, [Pair { a: 1, b: 0 }]);
    assert!(finder.find_between(&row, &post.rotations(&[[0., 0., 1., 1.]]))?.is_empty());
    assert!(finder.invalid_others().is_empty());
    assert!(finder.find(&row.layers(&[1; 3]).masks(&vec![2; 3]))?.is_empty());
    assert!(finder.find(&row.flags(Column::repeat(&(BodyFlags::STATIC | BodyFlags::PASSIVE))))?.is_empty());
    let records = [[0_f32, 0.5], [0., 0.5], [0., -1.]];
    assert_eq!(finder.find(&row.radii(Column::field(&records, 4)?))?.len(), 1);
    assert_eq!(finder.invalid(), [2]);
    assert!(matches!(finder.find_between(&row, &row), Err(Error::TooManyPairs { limit: 2, .. })));
    assert!(matches!(finder.find(&row.radii(&[1.; 2][..])), Err(Error::InvalidArgument(_))));
    Ok(())
}

#[test]
fn every_enter_gets_one_exit() -> Result<()> {
    let mut world = World::new(Options::default().owner_events(true));
    let ids: Vec<BodyId> = world.add(&Bodies::spheres(&ROW, half()).owners(&[7, 8, 7]).user_data(&NAMES))?.to_vec();
    let ray = Queries::points(&[[-3., 0., 0.]]).directions(&[EAST]).skip_inside(true);
    let first = hits(|visit| world.cast(&ray, visit))[0];
    assert!(first.body == ids[0] && about(first.distance, 2.5) && about(first.point[0], -0.5));
    assert_eq!(hits(|visit| world.cast_all(&ray, visit))[2].user_data, NAMES[2]);
    assert_eq!(hits(|visit| world.nearest(&ray.max_distances(&[4.]), 3, visit)).len(), 2);
    let inside = Queries::new(Bodies::spheres(&ROW[2..], &[0.25])).contacts(true);
    assert!(about(hits(|visit| world.overlap(&inside, visit))[0].distance, -0.75));

    world.step()?;
    let enters: Events = world.events(EventKind::Enter);
    assert!(enters.len() == 2 && enters.iter().all(|Event { a, b }| a < b));
    assert_eq!(world.owner_events(EventKind::Enter)?.len(), 1);
    let mut others = Vec::new();
    world.overlaps_of(ids[0], |id, user_data| others.push((id, user_data)))?;
    assert!(others == [(ids[1], NAMES[1])] && about(world.contact(ids[2], ids[0])?.depth, -1.));
    let step = |world: &mut World, kind| world.step().map(|()| world.events(kind).details().next().unwrap());
    world.ignore(&[Event { a: ids[1], b: ids[0] }], true)?;
    assert_eq!(step(&mut world, EventKind::Exit)?.reason, Some(ExitReason::Filtered));
    world.remove(&[ids[0], ids[2]])?;
    assert!(matches!(world.remove(&ids[1..]), Err(Error::UnknownId { argument: _, index: 1, id: _, .. })));
    assert!(world.contains(ids[1]) && world.len() == 1 && !world.is_empty());
    let EventDetail { user_data, owners, reason, .. } = step(&mut world, EventKind::Exit)?;
    assert!(reason == Some(ExitReason::Removed) && user_data.contains(&NAMES[2]) && owners.contains(&7));

    world.shift_origin(EAST)?;
    let high = Bodies::spheres(&[[0., 9., 0.]], half()).flags(&[BodyFlags::SWEPT]);
    let shot = world.add(&high)?[0];
    world.update(&[shot], &Bodies::new(1).positions(&[[0., -9., 0.]]))?;
    assert!(about(18. * step(&mut world, EventKind::Enter)?.time, 8.));
    world.teleport(&[shot], &high)?;
    assert_eq!(step(&mut world, EventKind::Exit)?.reason, Some(ExitReason::Separated));
    assert!(world.events(EventKind::Stay).is_empty() && world.invalid().is_empty());
    Ok(())
}

/// client.c describes the texture.
#[test]
fn the_stored_island_opens_whole() -> Result<()> {
    let stored = include_bytes!("island.rgba");
    let grid = Grid::from_bytes(stored, GridFormat::Rgba32, 32, 24).origin(-20., -20.).spacing(1.5, 2.);
    let mut sdf = Sdf::from_packed(&grid, 1, 16.)?;
    let SdfSample { distance, normal, outside, .. } = sample(&sdf, 17., -3.);
    assert!(about(distance, 5.) && about(normal[0], 1.) && !outside && about(sample(&sdf, 2., 3.).distance, -4.));
    let mut again = vec![[0_u8; 4]; sdf.info().width * sdf.info().height];
    sdf.pack(1, 16., &mut again)?;
    assert!(PACKING_VERSION >= 1 && again.iter().zip(stored.chunks(4)).all(|(is, was)| is[..2] == was[..2]));

    let (start, mut factors) = ([[-15., 0., -3.]], [0.]);
    sdf.wave_damping(&start, 2., 12., &mut factors)?;
    let shore = hits(|visit| sdf.cast(&Queries::points(&start).directions(&[EAST]), visit));
    assert!(about(factors[0], 0.5) && about(shore[0].distance, 7.));
    let mut boats = [Boat::new(start[0], EAST)];
    let helm = Helm::new(&[EAST], half()).half_lengths(half()).turn_rates(&[0.]).look_aheads(&[0.]);
    sdf.steer(&mut boats, &helm, 1.)?;
    assert!(about(boats[0].position[0], -14.) && about(boats[0].speed, 1.) && about(boats[0].heading[0], 1.));
    sdf.steer(&mut boats, &helm, 8.)?;
    assert!(boats[0].status.contains(BoatStatus::TOUCHING));

    let ids: Vec<BodyId> = sdf.add_obstacles(&Bodies::spheres(&[[-12., 0., -3.]], half()))?;
    sdf.update_obstacles(&ids, &Bodies::new(1).positions(&start))?;
    assert!(about(sample(&sdf, -15., -3.).distance, -0.5) && sdf.info().obstacles == 1_usize);
    sdf.remove_obstacles(&ids)?;
    sdf.shift_origin([100., 0., 0.])?;
    assert!(about(sample(&sdf, -115., -3.).distance, 7.));
    Ok(())
}

#[test]
fn fields_are_built_from_grids() -> Result<()> {
    let known = Sdf::from_distances(&square(Grid::new(&[-8., -8., 8., 8.], 2, 2)))?;
    let masked = Sdf::from_mask(&square(Grid::from_bytes(&[1, 1, 0, 0], GridFormat::U8, 2, 2)), SdfOptions::default())?;
    assert!(about(sample(&known, 0., 3.).distance, 3.) && about(sample(&masked, 0., 3.).distance, 3.));
    let raw = Grid::from_bytes(&[0, 0, 0, 0, 1, 0, 1, 0], GridFormat::U16, 2, 2).big_endian(true).flipped(true);
    let options = SdfOptions::default().max_distance(6.).threads(1);
    let built = Sdf::from_heights(&square(raw).scale(1. / 64.).offset(7.), 10., options)?;
    assert!(about(sample(&built, 0., -8.).distance, -4.) && about(sample(&built, 0., 8.).distance, 6.));
    Ok(())
}

#[test]
fn a_terrain_is_ground_and_a_shore() -> Result<()> {
    let (mut terrain, above) = (Terrain::default(), [[0., 5., -2.]]);
    terrain.set_tile(5, &square(Grid::new(&[8., 8., -8., -8.], 2, 2)))?;
    let ray = Queries::rays(&above, &[[0., -1., 0.]]);
    assert!(about(hits(|visit| terrain.cast(&ray, visit))[0].distance, 3.));
    assert_eq!(hits(|visit| terrain.contacts(&Queries::new(Bodies::spheres(&ROW, half())), visit))[0].user_data, 5);
    let mut window = SdfWindow::new(WindowOptions::default().size(64).spacing(1.).max_distance(8.).threads(1))?;
    window.follow_now(&terrain, ROW[0], 0.)?;
    assert!(about(sample(window.sdf(), 0., 3.).distance, 3.));
    window.follow(&terrain, ROW[0], 2.)?;
    assert!(window.is_rebuilding());

    window.sdf_mut().shift_origin([0., 1., 0.])?;
    terrain.shift_origin([0., 1., 0.])?;
    let mut ground = [GroundSample::default()];
    terrain.sample(&above, &mut ground)?;
    assert!(about(ground[0].height, 1.) && about(ground[0].normal[2], 0.707));
    terrain.set_holes(5, &[0], 1, 1)?;
    assert!(hits(|visit| terrain.cast(&ray, visit)).is_empty() && terrain.remove_tile(5));
    Ok(())
}

#[test]
fn a_budget_keeps_the_nearest_and_the_pinned() -> Result<()> {
    let mut budget = Budget::new(BudgetOptions::default())?;
    budget.set_options(BudgetOptions::default().max_active(1).max_toggles(10).hysteresis(0.1).range(50.))?;
    let props = Props::new(3).positions(&ROW).radii(&[0.1; 3]).priorities(&[0.; 3]).user_data(&NAMES);
    let ids: Vec<BodyId> = budget.add_props(&props)?;
    budget.shift_origin(EAST)?;
    let foci = Foci::new(&ROW[..1]).velocities(&[EAST]).radii(half()).look_aheads(&[0.1]);
    let BudgetReport { active, needed, missing, pending, .. } = budget.update(&foci)?;
    assert!([active, needed, missing, pending] == [1_u32, 1, 0, 0] && budget.switched_on()[0].id == ids[1]);
    budget.update_props(&ids[2..], &Props::new(1).flags(&[PropFlags::PINNED]))?;
    assert!(budget.update(&foci)?.missing == 1 && budget.switched_off()[0].id == ids[1]);
    budget.remove_props(&ids[..2])?;
    assert!(budget.active().map(|prop: Prop| prop.user_data).eq([NAMES[2]]));
    Ok(())
}

#[test]
fn a_probe_vaults_a_fence() -> Result<()> {
    let (mut world, terrain) = (World::default(), Terrain::default());
    let boxes = Bodies::new(2).positions(&[[0., -1., 0.], [1.125, 0.5, 0.]]).shapes(Column::repeat(&Shape::BOX));
    world.add(&boxes.half_extents(&[[9., 1., 9.], [0.125, 0.5, 9.]]))?;
    let body = ProbeOptions::default().radius(0.3).height(1.8).crouch_height(0.9).min_height(0.1).max_slope(45.);
    let moves = body.step_height(0.3).vault_height(1.1).climb_height(2.).vault_depth(0.8).max_drop(1.5);
    let mut probe = Probe::new(moves.near_range(1.5).middle_range(3.).far_range(6.).always_near(true))?;
    let way = probe.run(ROW[0], EAST, &ProbeScene::default().world(&world).terrain(&terrain).mask(1).owner(9))?;
    assert!(way.verdict == Verdict::VAULT && way.tier == ProbeTier::NEAR && about(way.height, 1.));
    assert!(way.landing[0] > 1.25 && probe.trace().0.len() == way.casts as usize);

    // A host that answers from the same world gets the same verdict.
    probe.begin(ROW[0], EAST)?;
    while !probe.casts().is_empty() {
        let answer = |cast: &ProbeCast| {
            let (origin, radius) = ([cast.origin], [cast.radius]);
            let sweep = Queries::new(Bodies::spheres(&origin, &radius)).skip_inside(cast.skip_inside != 0);
            let sweep = sweep.directions(Column::repeat(&cast.direction));
            let found = hits(|visit| world.cast(&sweep.max_distances(&[cast.max_distance]), visit));
            found.first().map_or(ProbeHit::default(), |hit| ProbeHit::new(hit.distance, hit.point, hit.normal))
        };
        probe.answer(&probe.casts().iter().map(answer).collect::<Vec<_>>())?;
    }
    probe.shift_origin([-100., 0., 0.])?;
    assert!(probe.result().is_some_and(|way| way.verdict == Verdict::VAULT && about(way.ledge[0], 101.)));
    Ok(())
}

#[test]
fn a_walker_passes_a_bush() -> Result<()> {
    let (mut map, mut dodges) = (BushMap::default(), [Dodge::default()]);
    map.set_tile(9, &[[0.75, 0., 3.]], half())?;
    map.shift_origin(EAST)?;
    let walkers = Walkers::new(&ROW[..1], &[[0., 0., 4.]], half()).look_aheads(&[1.]).heights(&[2.]);
    map.dodge(&mut dodges, &walkers, 0.02)?;
    let Dodge { side, time, offset, bush, .. } = dodges[0];
    assert!(side == DodgeSide::RIGHT && side.sign() == 1 && time < 1. && about(offset, 0.75) && about(bush[2], 3.));
    assert!(map.remove_tile(9));
    map.dodge(&mut dodges, &walkers, 10.)?;
    assert_eq!(dodges[0].side, DodgeSide::NONE);
    Ok(())
}

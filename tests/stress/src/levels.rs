//! A body that walks among blocks on whole numbers, where faces lie flush and corners meet exactly.
//!
//! Random points seldom do either, so only this reaches the ties and the seams of contacts, pushes, casts and moves.

use hitpair::{Bodies, BodyFlags, BodyId, FillRule, Geometry, GeometryId, Plane, Queries, Separation, Shape, World};

use crate::{bodies::assert_direction, input::Input};

const STRIDE: f32 = 0.125;
const SQUARE: [[f32; 2]; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

fn cube_corners() -> Vec<[f32; 3]> {
    [-0.5, 0.5].into_iter().flat_map(|z| SQUARE.map(|[x, y]| [x, y, z])).collect()
}

/// The unit cube as a hull and as a mesh, and the unit square as a polygon.
fn units() -> [Geometry; 3] {
    let sides = (0..4).map(|at| [at, (at + 1) % 4, (at + 1) % 4 + 4, at + 4]).chain([[3, 2, 1, 0], [4, 5, 6, 7]]);
    let triangles: Vec<_> = sides.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let square = Geometry::from_outlines(&SQUARE, &[4], FillRule::EvenOdd, 0.0);
    [Geometry::from_points(&cube_corners()), Geometry::from_triangles(&cube_corners(), &triangles), square]
        .map(|made| made.expect("these are valid"))
}

struct Body {
    shape: [Shape; 1],
    geometry: [GeometryId; 1],
    position: [[f32; 3]; 1],
    half_extents: [[f32; 3]; 1],
    scale: [[f32; 3]; 1],
    rotation: [[f32; 4]; 1],
}

impl Body {
    fn new(shape: Shape, geometry: &Geometry, position: [f32; 3], size: [f32; 3], rotation: [f32; 4]) -> Self {
        let (half_extents, geometry) = ([size.map(|side| 0.5 * side)], [geometry.id()]);
        Self { shape: [shape], geometry, position: [position], half_extents, scale: [size], rotation: [rotation] }
    }

    fn batch(&self) -> Bodies<'_> {
        let bodies = Bodies::new(1).shapes(&self.shape).geometries(&self.geometry).positions(&self.position);
        bodies.radii(&[0.25]).half_extents(&self.half_extents).scales(&self.scale).rotations(&self.rotation)
    }

    fn add_to(&self, world: &mut World, flags: BodyFlags) -> BodyId {
        world.add(&self.batch().flags(&[flags])).expect("it is valid")[0]
    }
}

pub fn run(input: &mut Input) {
    let (units, mut world, is_flat) = (units(), World::default(), input.below(2) == 0);
    let corner = input.pick(&[0.0, 0.0, 1024.0]);
    let cell = |input: &mut Input| {
        let [x, y, z] = [(); 3].map(|()| input.below(4) as f32);
        [corner + x, y, if is_flat { 0.0 } else { z }]
    };
    let unturned = [0.0, 0.0, 0.0, 1.0];
    let cells: Vec<_> = (0..1 + input.below(24)).map(|_| cell(input)).collect();
    // Tiles may lie on each other.
    let tiles: Vec<_> = cells.iter().flat_map(|&[x, y, _]| SQUARE.map(|[u, v]| [x + u, y + v])).collect();
    let tiles = Geometry::from_outlines(&tiles, &vec![4; cells.len()], FillRule::NonZero, 0.0).expect("it is valid");
    let blocks: Vec<_> = if is_flat && input.below(2) == 0 {
        vec![Body::new(Shape::GEOMETRY, &tiles, [0.0; 3], [1.0; 3], unturned)]
    } else {
        let forms = [(Shape::BOX, 0), (Shape::GEOMETRY, 0), (Shape::GEOMETRY, if is_flat { 2 } else { 1 })];
        let size = [1.0, 1.0, if is_flat { 0.0 } else { 1.0 }];
        let mut block = |&at: &[f32; 3]| {
            let (shape, unit) = input.pick(&forms);
            Body::new(shape, &units[unit], at, size, unturned)
        };
        cells.iter().map(&mut block).collect()
    };
    let blocks: Vec<_> = blocks.iter().map(|block| block.add_to(&mut world, BodyFlags::STATIC)).collect();

    let (shape, unit) = (input.pick(&[Shape::SPHERE, Shape::CAPSULE, Shape::BOX, Shape::GEOMETRY]), input.below(2));
    let size = [(); 3].map(|()| input.pick(&[0.5, 0.75, 1.0]));
    let rotation = input.pick(&[unturned, [0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 0.3, 1.0]]);
    let mut walker = Body::new(shape, &units[if is_flat { 2 * unit } else { 0 }], cell(input), size, rotation);
    let id = walker.add_to(&mut world, BodyFlags::empty());
    let separation = if is_flat { Separation::default().plane(Plane::Xy) } else { Separation::default() };
    // One that starts in a block may be wedged, so that its pushes can only be checked for being numbers.
    let is_free = !cells.contains(&walker.position[0])
        && blocks.iter().all(|&block| world.contact(block, id).expect("both exist").depth < -0.01);
    let mut heading = [0.0; 3];
    for _ in 0..input.below(60) {
        if input.below(6) == 0 {
            heading = [(); 3].map(|()| STRIDE * input.pick(&[-1.0, 0.0, 1.0]));
            heading[2] *= f32::from(!is_flat);
        }
        let (directions, queries) = ([heading], Queries::new(walker.batch()));
        let queries = queries.directions(&directions).skip_leaving(true).skip_inside(input.below(2) == 0);
        world.cast_all(&queries, |hit| assert_direction(hit.normal)).expect("the query is valid");
        walker.position[0] = [0, 1, 2].map(|axis| walker.position[0][axis] + heading[axis]);
        world.update(&[id], &Bodies::new(1).positions(&walker.position)).expect("it exists");
        let contact = world.contact_in_plane(input.pick(&blocks), id, Plane::Xy).expect("both exist");
        assert_direction(contact.normal);
        let push = world.separate(&[id], &separation).expect("it exists")[0];
        // The way that it came is always a way out.
        let [pushed, walked] = [push, heading].map(|way| way.iter().map(|part| part * part).sum::<f32>().sqrt());
        assert!(
            pushed <= if is_free { 1.1 * walked + 0.005 } else { 10.0 },
            "{push:?} after {heading:?} to {:?}",
            walker.position
        );
        walker.position[0] = [0, 1, 2].map(|axis| walker.position[0][axis] + push[axis]);
    }

    // A move, however long, takes no body that is clear of the blocks into one.
    let deepest = |world: &World| {
        let depth =
            |&block| if is_flat { world.contact_in_plane(block, id, Plane::Xy) } else { world.contact(block, id) };
        blocks.iter().map(|block| depth(block).expect("both exist").depth).fold(f32::MIN, f32::max)
    };
    for _ in 0..input.below(12) {
        let (speed, depth) = (input.pick(&[STRIDE, 0.5, 3.0]), deepest(&world));
        let (was_clear, weight) = (depth < 0.002, [input.pick(&[1.0, 1.0, f32::INFINITY])]);
        let wish = [(); 3].map(|()| speed * input.pick(&[-1.0, 0.0, 0.5, 1.0]));
        let by = world.move_bodies(&[id], &[wish], &separation.weights(&weight)).expect("it exists")[0];
        let [went, wished] = [by, wish].map(|way| way.iter().map(|part| part * part).sum::<f32>().sqrt());
        let whole = [wish[0], wish[1], if is_flat { 0.0 } else { wish[2] }];
        assert!(-depth < wished + 0.01 || by == whole, "{by:?} for {wish:?}, with nothing in the way");
        assert!(
            !was_clear || (deepest(&world) < 0.005 && went <= 1.1 * wished + 0.005),
            "{by:?} for {wish:?} from {:?}",
            walker.position
        );
        walker.position[0] = [0, 1, 2].map(|axis| walker.position[0][axis] + by[axis]);
    }
}

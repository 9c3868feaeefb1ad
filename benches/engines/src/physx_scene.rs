//! A safe wrapper of the little of PhysX 4.1 that is measured. Everything runs on the calling thread.

use std::{cell::Cell, ffi::c_void, ptr::null_mut};

use physx_sys::*;

pub const STEP_SECONDS: f32 = 0.02;

thread_local! {
    /// A process can have only one.
    // SAFETY: it is made once, and never released.
    static PHYSICS: *mut PxPhysics = unsafe { physx_create_physics(physx_create_foundation()) };
}

#[derive(Clone, Copy, PartialEq)]
pub enum BodyKind {
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Copy)]
pub enum Geometry {
    Sphere { radius: f32 },
    Cube { half_size: f32 },
}

/// What the filter shader does with a shape's trigger pairs. It stands for Unity's layer matrix.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Filter {
    Report = PxFilterFlag::eDEFAULT,
    /// PhysX keeps a marker for the pair, so that it can ask the shader again when filter data changes.
    Suppress = PxFilterFlag::eSUPPRESS,
    /// PhysX forgets the pair until its AABBs have parted and met again.
    Kill = PxFilterFlag::eKILL,
}

/// A body with one shape.
#[derive(Clone, Copy)]
pub struct BodyDescription {
    pub kind: BodyKind,
    pub position: [f32; 3],
    pub geometry: Geometry,
    pub is_trigger: bool,
    /// Whether scene queries see it, as they see every collider in Unity. That adds a BVH to keep up.
    pub is_queried: bool,
    pub filter: Filter,
}

/// The trigger reports of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reports {
    pub enters: usize,
    pub exits: usize,
    /// The Exits that are flagged as having a removed shape.
    pub removals: usize,
}

/// Bodies are numbered in the order in which they were added.
pub struct PhysXScene {
    scene: *mut PxScene,
    material: *mut PxMaterial,
    bodies: Vec<(*mut PxRigidActor, *mut PxShape, BodyKind)>,
    reports: Box<Cell<Reports>>,
    hits: Vec<PxOverlapHit>,
    /// All Enters so far, less all Exits.
    pub overlaps: usize,
}

unsafe extern "C" fn on_trigger(reports: *mut c_void, pairs: *const PxTriggerPair, len: u32) {
    // SAFETY: these are the cell that was registered, and PhysX's array.
    let (reports, pairs) =
        unsafe { (&*reports.cast::<Cell<Reports>>(), std::slice::from_raw_parts(pairs, len as usize)) };
    let removed = (PxTriggerPairFlag::eREMOVED_SHAPE_TRIGGER | PxTriggerPairFlag::eREMOVED_SHAPE_OTHER) as u8;
    let mut sum = reports.get();
    for pair in pairs {
        if pair.status == PxPairFlag::eNOTIFY_TOUCH_FOUND {
            sum.enters += 1;
        } else {
            sum.exits += 1;
            sum.removals += usize::from(pair.flags.mBits & removed != 0);
        }
    }
    reports.set(sum);
}

/// Applies the shapes' [`Filter`] to pairs with a trigger, and spares PhysX the contacts of all the others.
unsafe extern "C" fn filter_shader(info: *mut FilterShaderCallbackInfo) -> u16 {
    // SAFETY: PhysX passes a valid record.
    let (info, pair_flags) = unsafe { (&*info, &mut *(*info).pairFlags) };
    if (info.attributes0 | info.attributes1) & PxFilterObjectFlag::eTRIGGER == 0 {
        return PxFilterFlag::eKILL as u16;
    }
    pair_flags.mBits = PxPairFlag::eTRIGGER_DEFAULT as u16;
    info.filterData0.word0.max(info.filterData1.word0) as u16
}

fn filter_data(filter: Filter) -> PxFilterData {
    PxFilterData { word0: filter as u32, word1: 0, word2: 0, word3: 0 }
}

fn pose([x, y, z]: [f32; 3]) -> PxTransform {
    PxTransform { q: PxQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 }, p: PxVec3 { x, y, z } }
}

impl PhysXScene {
    /// An empty scene without gravity.
    pub fn new(broad_phase: PxBroadPhaseType::Enum) -> Self {
        let (physics, reports) = (PHYSICS.with(|physics| *physics), Box::<Cell<Reports>>::default());
        let callbacks = SimulationEventCallbackInfo {
            trigger_callback: Some(on_trigger),
            trigger_user_data: std::ptr::from_ref(&*reports).cast_mut().cast(),
            ..Default::default()
        };
        // SAFETY: every pointer is one that PhysX has just made, or is to a local or to the boxed reports.
        unsafe {
            let mut settings = PxSceneDesc_new(PxPhysics_getTolerancesScale(physics));
            settings.simulationEventCallback = create_simulation_event_callbacks(&callbacks);
            settings.cpuDispatcher = phys_PxDefaultCpuDispatcherCreate(0, null_mut()).cast();
            settings.broadPhaseType = broad_phase;
            enable_custom_filter_shader(&mut settings, filter_shader, 0);
            let scene = PxPhysics_createScene_mut(physics, &settings);
            let material = PxPhysics_createMaterial_mut(physics, 0.5, 0.5, 0.5);
            Self { scene, material, bodies: Vec::new(), reports, hits: Vec::new(), overlaps: 0 }
        }
    }

    pub fn add(&mut self, body: BodyDescription) -> usize {
        let physics = PHYSICS.with(|physics| *physics);
        let role = if body.is_trigger { PxShapeFlag::eTRIGGER_SHAPE } else { PxShapeFlag::eSIMULATION_SHAPE };
        let queries = if body.is_queried { PxShapeFlag::eSCENE_QUERY_SHAPE } else { 0 };
        let flags = PxShapeFlags { mBits: (role | queries) as u8 };
        // SAFETY: every pointer is one that PhysX has made and that is still alive, or is to a local.
        unsafe {
            let create = |geometry| PxPhysics_createShape_mut(physics, geometry, self.material, true, flags);
            let shape = match body.geometry {
                Geometry::Sphere { radius } => create(std::ptr::from_ref(&PxSphereGeometry_new_1(radius)).cast()),
                Geometry::Cube { half_size: half } => {
                    create(std::ptr::from_ref(&PxBoxGeometry_new_1(half, half, half)).cast())
                }
            };
            PxShape_setSimulationFilterData_mut(shape, &filter_data(body.filter));
            let actor: *mut PxRigidActor = match body.kind {
                BodyKind::Static => PxPhysics_createRigidStatic_mut(physics, &pose(body.position)).cast(),
                _ => PxPhysics_createRigidDynamic_mut(physics, &pose(body.position)).cast(),
            };
            if body.kind == BodyKind::Kinematic {
                PxRigidBody_setRigidBodyFlag_mut(actor.cast(), PxRigidBodyFlag::eKINEMATIC, true);
            }
            PxRigidActor_attachShape_mut(actor, shape);
            PxScene_addActor_mut(self.scene, actor.cast(), null_mut());
            self.bodies.push((actor, shape, body.kind));
        }
        self.bodies.len() - 1
    }

    pub fn step(&mut self) -> Reports {
        // SAFETY: the scene lives as long as `self`.
        unsafe {
            PxScene_simulate_mut(self.scene, STEP_SECONDS, null_mut(), null_mut(), 0, true);
            assert!(PxScene_fetchResults_mut(self.scene, true, null_mut()));
        }
        let reports = self.reports.take();
        self.overlaps = self.overlaps + reports.enters - reports.exits;
        reports
    }

    /// Lists the shapes in a cube around the origin, and returns their number.
    pub fn overlap_cube(&mut self, half_size: f32) -> usize {
        let unset = PxOverlapHit { actor: null_mut(), shape: null_mut(), faceIndex: 0, padTo16Bytes: 0 };
        self.hits.resize(self.bodies.len() + 1, unset);
        // SAFETY: the scene lives as long as `self`, and the buffer has the length that is given.
        // `PxSceneQueryFilterData` is another name for `PxQueryFilterData` in C++.
        let count = unsafe {
            let (cube, filter) = (PxBoxGeometry_new_1(half_size, half_size, half_size), PxQueryFilterData_new());
            PxSceneQueryExt_overlapMultiple_mut(
                self.scene,
                (&raw const cube).cast(),
                &pose([0.0; 3]),
                self.hits.as_mut_ptr(),
                self.hits.len() as u32,
                (&raw const filter).cast(),
                null_mut(),
            )
        };
        count.try_into().expect("the buffer has room for every shape")
    }

    pub fn position(&self, body: usize) -> [f32; 3] {
        // SAFETY: actors live as long as `self`.
        let PxVec3 { x, y, z } = unsafe { PxRigidActor_getGlobalPose(self.bodies[body].0) }.p;
        [x, y, z]
    }

    pub fn set_position(&mut self, body: usize, position: [f32; 3]) {
        // SAFETY: actors live as long as `self`.
        unsafe { PxRigidActor_setGlobalPose_mut(self.bodies[body].0, &pose(position), true) }
    }

    pub fn set_kinematic_target(&mut self, body: usize, position: [f32; 3]) {
        // SAFETY: the actor is alive and kinematic.
        unsafe { PxRigidDynamic_setKinematicTarget_mut(self.rigid_body(body, BodyKind::Kinematic), &pose(position)) }
    }

    pub fn set_velocity(&mut self, body: usize, velocity: [f32; 3]) {
        let actor = self.rigid_body(body, BodyKind::Dynamic);
        // SAFETY: the actor is alive and dynamic.
        unsafe { PxRigidBody_setLinearVelocity_mut(actor.cast(), &pose(velocity).p, true) }
    }

    pub fn is_sleeping(&self, body: usize) -> bool {
        // SAFETY: the actor is alive and dynamic.
        unsafe { PxRigidDynamic_isSleeping(self.rigid_body(body, BodyKind::Dynamic)) }
    }

    pub fn set_filter(&mut self, body: usize, filter: Filter) {
        // SAFETY: shapes live as long as `self`.
        unsafe { PxShape_setSimulationFilterData_mut(self.bodies[body].1, &filter_data(filter)) }
    }

    pub fn reset_filtering(&mut self, body: usize) {
        // SAFETY: the scene and its actors live as long as `self`.
        unsafe { PxScene_resetFiltering_mut(self.scene, self.bodies[body].0.cast()) }
    }

    pub fn detach_shape(&mut self, body: usize) {
        // SAFETY: both live as long as `self`, which has its own reference to the shape.
        unsafe { PxRigidActor_detachShape_mut(self.bodies[body].0, self.bodies[body].1, true) }
    }

    pub fn attach_shape(&mut self, body: usize) {
        // SAFETY: both live as long as `self`.
        assert!(unsafe { PxRigidActor_attachShape_mut(self.bodies[body].0, self.bodies[body].1) });
    }

    fn rigid_body(&self, body: usize, expected: BodyKind) -> *mut PxRigidDynamic {
        let (actor, _, kind) = self.bodies[body];
        assert!(kind == expected, "the call does not suit this kind of body");
        actor.cast()
    }
}

impl Drop for PhysXScene {
    fn drop(&mut self) {
        // SAFETY: nothing uses them afterwards.
        unsafe {
            PxScene_release_mut(self.scene);
            for &(actor, shape, _) in &self.bodies {
                PxActor_release_mut(actor.cast());
                PxShape_release_mut(shape);
            }
        }
    }
}

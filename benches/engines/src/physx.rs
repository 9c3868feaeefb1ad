//! PhysX 4.1's triggers, on the calling thread.
//!
//! It reports no trigger against a trigger, so the lattice is coloured as a checkerboard of triggers and plain shapes.
//! Only neighbours along an axis overlap there, and they always differ.

use std::{cell::Cell, ffi::c_void, ptr::null_mut};

use physx_sys::*;

use crate::common::{Contestant, scenes::Scene};

pub const BROAD_PHASES: [PxBroadPhaseType::Enum; 2] = [PxBroadPhaseType::eSAP, PxBroadPhaseType::eABP];

thread_local! {
    /// A process can have only one.
    // SAFETY: it is made once, and never released.
    static PHYSICS: *mut PxPhysics = unsafe { physx_create_physics(physx_create_foundation()) };
}

pub struct PhysX {
    scene: *mut PxScene,
    actors: Vec<*mut PxRigidDynamic>,
    overlaps: Box<Cell<usize>>,
}

unsafe extern "C" fn count(overlaps: *mut c_void, pairs: *const PxTriggerPair, len: u32) {
    // SAFETY: these are the counter that was registered, and PhysX's array.
    let (overlaps, pairs) =
        unsafe { (&*overlaps.cast::<Cell<usize>>(), std::slice::from_raw_parts(pairs, len as usize)) };
    let entered = pairs.iter().filter(|pair| pair.status == PxPairFlag::eNOTIFY_TOUCH_FOUND).count();
    overlaps.set(overlaps.get() + entered - (pairs.len() - entered));
}

/// Keeps the pairs with one trigger, and spares PhysX the contacts of all the others.
unsafe extern "C" fn filter(info: *mut FilterShaderCallbackInfo) -> u16 {
    // SAFETY: PhysX passes a valid record.
    unsafe {
        if ((*info).attributes0 ^ (*info).attributes1) & PxFilterObjectFlag::eTRIGGER == 0 {
            return PxFilterFlag::eKILL as u16;
        }
        (*(*info).pairFlags).mBits = PxPairFlag::eTRIGGER_DEFAULT as u16;
    }
    PxFilterFlag::eDEFAULT as u16
}

fn pose([x, y, z]: [f32; 3]) -> PxTransform {
    PxTransform { q: PxQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 }, p: PxVec3 { x, y, z } }
}

impl PhysX {
    pub fn new(bodies: &Scene, broad_phase: PxBroadPhaseType::Enum) -> Self {
        let (physics, overlaps) = (PHYSICS.with(|physics| *physics), Box::new(Cell::new(0)));
        let trigger_user_data = std::ptr::from_ref(&*overlaps).cast_mut().cast();
        // SAFETY: every pointer is one that PhysX has just made, or is to a local or to the boxed counter.
        unsafe {
            let mut settings = PxSceneDesc_new(PxPhysics_getTolerancesScale(physics));
            let callbacks =
                SimulationEventCallbackInfo { trigger_callback: Some(count), trigger_user_data, ..Default::default() };
            settings.simulationEventCallback = create_simulation_event_callbacks(&callbacks);
            settings.cpuDispatcher = phys_PxDefaultCpuDispatcherCreate(0, null_mut()).cast();
            settings.broadPhaseType = broad_phase;
            enable_custom_filter_shader(&mut settings, filter, 0);
            let scene = PxPhysics_createScene_mut(physics, &settings);
            let material = PxPhysics_createMaterial_mut(physics, 0.5, 0.5, 0.5);
            let add = |(&position, &radius): (&[f32; 3], &f32)| {
                let is_trigger = position.iter().map(|at| at.round()).sum::<f32>() % 2.0 == 0.0;
                let kind = if is_trigger { PxShapeFlag::eTRIGGER_SHAPE } else { PxShapeFlag::eSIMULATION_SHAPE };
                let (ball, flags) = (PxSphereGeometry_new_1(radius), PxShapeFlags { mBits: kind as u8 });
                let shape = PxPhysics_createShape_mut(physics, (&raw const ball).cast(), material, true, flags);
                let actor = PxPhysics_createRigidDynamic_mut(physics, &pose(position));
                PxRigidBody_setRigidBodyFlag_mut(actor.cast(), PxRigidBodyFlag::eKINEMATIC, true);
                PxRigidActor_attachShape_mut(actor.cast(), shape);
                PxScene_addActor_mut(scene, actor.cast(), null_mut());
                actor
            };
            Self { scene, actors: bodies.positions.iter().zip(&bodies.radii).map(add).collect(), overlaps }
        }
    }
}

impl Contestant for PhysX {
    /// It sets poses, since a kinematic target is reported a frame late.
    fn frame(&mut self, bodies: &Scene) -> usize {
        // SAFETY: the scene and its actors live as long as `self`.
        unsafe {
            for (&actor, &position) in self.actors.iter().zip(&bodies.positions) {
                PxRigidActor_setGlobalPose_mut(actor.cast(), &pose(position), true);
            }
            PxScene_simulate_mut(self.scene, 0.02, null_mut(), null_mut(), 0, true);
            assert!(PxScene_fetchResults_mut(self.scene, true, null_mut()));
        }
        self.overlaps.get()
    }
}

impl Drop for PhysX {
    fn drop(&mut self) {
        // SAFETY: nothing uses them afterwards.
        unsafe {
            PxScene_release_mut(self.scene);
            self.actors.iter().for_each(|actor| PxActor_release_mut(actor.cast()));
        }
    }
}

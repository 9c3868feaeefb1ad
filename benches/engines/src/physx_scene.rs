//! A safe wrapper of the little of PhysX 4.1 that is measured. Everything runs on the calling thread.

use std::{cell::Cell, ffi::c_void, ptr::null_mut};

use physx_sys::*;

const STEP_SECONDS: f32 = 0.02;

thread_local! {
    /// A process can have only one.
    // SAFETY: it is made once, and never released.
    static PHYSICS: *mut PxPhysics = unsafe { physx_create_physics(physx_create_foundation()) };
}

/// Kinematic spheres, numbered in the order in which they were added.
pub struct PhysXScene {
    scene: *mut PxScene,
    material: *mut PxMaterial,
    bodies: Vec<(*mut PxRigidActor, *mut PxShape)>,
    /// All Enters so far, less all Exits. It is boxed because PhysX keeps its address.
    overlaps: Box<Cell<usize>>,
}

unsafe extern "C" fn on_trigger(overlaps: *mut c_void, pairs: *const PxTriggerPair, len: u32) {
    // SAFETY: these are the cell that was registered, and PhysX's array.
    let (overlaps, pairs) =
        unsafe { (&*overlaps.cast::<Cell<usize>>(), std::slice::from_raw_parts(pairs, len as usize)) };
    let enters = pairs.iter().filter(|pair| pair.status == PxPairFlag::eNOTIFY_TOUCH_FOUND).count();
    overlaps.set(overlaps.get() + enters - (pairs.len() - enters));
}

/// Reports the pairs with a trigger, and spares PhysX the contacts of all the others.
unsafe extern "C" fn filter_shader(info: *mut FilterShaderCallbackInfo) -> u16 {
    // SAFETY: PhysX passes a valid record.
    let (info, pair_flags) = unsafe { (&*info, &mut *(*info).pairFlags) };
    if (info.attributes0 | info.attributes1) & PxFilterObjectFlag::eTRIGGER == 0 {
        return PxFilterFlag::eKILL as u16;
    }
    pair_flags.mBits = PxPairFlag::eTRIGGER_DEFAULT as u16;
    PxFilterFlag::eDEFAULT as u16
}

fn pose([x, y, z]: [f32; 3]) -> PxTransform {
    PxTransform { q: PxQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 }, p: PxVec3 { x, y, z } }
}

impl PhysXScene {
    /// An empty scene without gravity.
    pub fn new(broad_phase: PxBroadPhaseType::Enum) -> Self {
        let (physics, overlaps) = (PHYSICS.with(|physics| *physics), Box::<Cell<usize>>::default());
        let callbacks = SimulationEventCallbackInfo {
            trigger_callback: Some(on_trigger),
            trigger_user_data: std::ptr::from_ref(&*overlaps).cast_mut().cast(),
            ..Default::default()
        };
        // SAFETY: every pointer is one that PhysX has just made, or is to a local or to the boxed count.
        unsafe {
            let mut settings = PxSceneDesc_new(PxPhysics_getTolerancesScale(physics));
            settings.simulationEventCallback = create_simulation_event_callbacks(&callbacks);
            settings.cpuDispatcher = phys_PxDefaultCpuDispatcherCreate(0, null_mut()).cast();
            settings.broadPhaseType = broad_phase;
            enable_custom_filter_shader(&mut settings, filter_shader, 0);
            let scene = PxPhysics_createScene_mut(physics, &settings);
            let material = PxPhysics_createMaterial_mut(physics, 0.5, 0.5, 0.5);
            Self { scene, material, bodies: Vec::new(), overlaps }
        }
    }

    /// Scene queries do not see the sphere, which spares PhysX the upkeep of a BVH.
    pub fn add_sphere(&mut self, position: [f32; 3], radius: f32, is_trigger: bool) {
        let physics = PHYSICS.with(|physics| *physics);
        let role = if is_trigger { PxShapeFlag::eTRIGGER_SHAPE } else { PxShapeFlag::eSIMULATION_SHAPE };
        let flags = PxShapeFlags { mBits: role as u8 };
        // SAFETY: every pointer is one that PhysX has made and that is still alive, or is to a local.
        unsafe {
            let sphere = PxSphereGeometry_new_1(radius);
            let shape = PxPhysics_createShape_mut(physics, (&raw const sphere).cast(), self.material, true, flags);
            let actor: *mut PxRigidActor = PxPhysics_createRigidDynamic_mut(physics, &pose(position)).cast();
            PxRigidBody_setRigidBodyFlag_mut(actor.cast(), PxRigidBodyFlag::eKINEMATIC, true);
            PxRigidActor_attachShape_mut(actor, shape);
            PxScene_addActor_mut(self.scene, actor.cast(), null_mut());
            self.bodies.push((actor, shape));
        }
    }

    pub fn set_position(&mut self, body: usize, position: [f32; 3]) {
        // SAFETY: actors live as long as `self`.
        unsafe { PxRigidActor_setGlobalPose_mut(self.bodies[body].0, &pose(position), true) }
    }

    pub fn step(&mut self) {
        // SAFETY: the scene lives as long as `self`.
        unsafe {
            PxScene_simulate_mut(self.scene, STEP_SECONDS, null_mut(), null_mut(), 0, true);
            assert!(PxScene_fetchResults_mut(self.scene, true, null_mut()));
        }
    }

    pub fn overlaps(&self) -> usize {
        self.overlaps.get()
    }
}

impl Drop for PhysXScene {
    fn drop(&mut self) {
        // SAFETY: nothing uses them afterwards.
        unsafe {
            PxScene_release_mut(self.scene);
            for &(actor, shape) in &self.bodies {
                PxActor_release_mut(actor.cast());
                PxShape_release_mut(shape);
            }
        }
    }
}

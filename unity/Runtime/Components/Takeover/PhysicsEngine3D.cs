using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair
{
    internal class PhysicsEngine3D : PhysicsEngine
    {
        private readonly HandlerBinder<Collider> _binder = new HandlerBinder<Collider>("");
        private readonly List<Terrain> _terrains = new List<Terrain>();
        private PhysicsScene _scene = Physics.defaultPhysicsScene;
        private Collider[] _found, _touching = new Collider[64];

        public PhysicsEngine3D() => Resize(256);

        public override bool Is2D => false;

#if UNITY_2022_2_OR_NEWER
        public override PhysicsTiming Timing => Physics.simulationMode switch
        {
            SimulationMode.FixedUpdate => PhysicsTiming.FixedUpdate,
            SimulationMode.Update => PhysicsTiming.Update,
            _ => PhysicsTiming.Script,
        };
#else
        public override PhysicsTiming Timing =>
            Physics.autoSimulation ? PhysicsTiming.FixedUpdate : PhysicsTiming.Script;
#endif

        public override bool SendsExitOnDisable => false;

#if UNITY_6000_6_OR_NEWER
        public override bool SendsStay => Physics.generateOnTriggerStayEvents;
#endif

        public override bool LayersMeet(int first, int second) => !Physics.GetIgnoreLayerCollision(first, second);

        public override void SetLayersMeet(int first, int second, bool meet) =>
            Physics.IgnoreLayerCollision(first, second, !meet);

        public override bool HasOwnPhysics(Scene scene) => scene.GetPhysicsScene() != Physics.defaultPhysicsScene;

        public override void SyncTransforms() => Physics.SyncTransforms();

        public override TrackedCollider Track(Component collider, Receiver receiver) =>
            new TrackedCollider3D(this, (Collider)collider, receiver);

        /// <summary>
        /// Each tree is a shape of the terrain's collider, with messages of its own that name the terrain.
        /// </summary>
        public override int FindTreeLayers(out Component terrain)
        {
#if UNITY_2022_2_OR_NEWER
            Terrain.GetActiveTerrains(_terrains);
#else
            if (Terrain.activeTerrain) _terrains.AddRange(Terrain.activeTerrains);
#endif
            terrain = null;
            int layers = 0;
            foreach (var active in _terrains)
            {
                if (!active.terrainData || active.terrainData.treeInstanceCount == 0) continue;
                if (!active.TryGetComponent(out Collider collider) || !collider.enabled) continue;
                layers |= active.preserveTreePrototypeLayers ? ~0 : 1 << active.gameObject.layer;
                terrain = active;
            }
            _terrains.Clear();
            return layers;
        }

        public override Handler Bind(MonoBehaviour script, EventKind kind) =>
            _binder.Bind(script, kind) is System.Action<Collider> call ? new Handler
            {
                Script =
                script,
                In3D = call
            } : null;

        public override ScratchScene CreateScratchScene(string name) => new ScratchScene3D(name);

        public override void QueryIn(Scene? scene) => _scene = scene?.GetPhysicsScene() ?? Physics.defaultPhysicsScene;

        /// <summary>
        /// Whether a sphere, a capsule or a box touches a collider of any kind. Unlike <c>ComputePenetration</c>, an
        /// overlap query sees both sides of a triangle, as a trigger does.
        /// </summary>
        public bool Touches(Shape shape, in PlacedShape placed, Collider other, int layer)
        {
            const QueryTriggerInteraction All = QueryTriggerInteraction.Collide;
            var (at, half, turn) =
                (placed.Position.ToVector3(), placed.HalfExtents.ToVector3(), placed.Rotation.ToQuaternion());
            while (true)
            {
                int count = shape == Shape.Sphere ? _scene.OverlapSphere(at, placed.Radius, _touching, 1 << layer, All)
                    : shape == Shape.Box ? _scene.OverlapBox(at, half, _touching, turn, 1 << layer, All)
                    : _scene.OverlapCapsule(at - turn * half, at + turn * half, placed.Radius, _touching, 1 << layer,
                        All);
                for (int i = 0; i < count; i++)
                {
                    if (ReferenceEquals(_touching[i], other)) return true;
                }
                if (count < _touching.Length) return false;
                _touching = new Collider[2 * count];
            }
        }

        protected override int Query(Bounds box, int layers) => _scene.OverlapBox(
            box.center, box.size / 2, _found, Quaternion.identity, layers, QueryTriggerInteraction.Collide);

        protected override void Resize(int length) => Found = _found = new Collider[length];
    }
}

#if HITPAIR_PHYSICS_2D
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair
{
    internal sealed class PhysicsEngine2D : PhysicsEngine
    {
        private readonly HandlerBinder<Collider2D> _binder = new HandlerBinder<Collider2D>("2D");
        private PhysicsScene2D _scene = Physics2D.defaultPhysicsScene;
        private Collider2D[] _found;

        public PhysicsEngine2D() => Resize(256);

        public override bool Is2D => true;

        public override PhysicsTiming Timing => Physics2D.simulationMode switch
        {
            SimulationMode2D.FixedUpdate => PhysicsTiming.FixedUpdate,
#if UNITY_2020_3_OR_NEWER
            // Unity 2020.2 has no place in the player loop for this mode, so there it counts as a script's.
            SimulationMode2D.Update => PhysicsTiming.Update,
#endif
            _ => PhysicsTiming.Script,
        };

        public override bool SendsExitOnDisable => Physics2D.callbacksOnDisable;

        public override bool LayersMeet(int first, int second) => !Physics2D.GetIgnoreLayerCollision(first, second);

        public override void SetLayersMeet(int first, int second, bool meet) =>
            Physics2D.IgnoreLayerCollision(first, second, !meet);

        public override bool HasOwnPhysics(Scene scene) => scene.GetPhysicsScene2D() != Physics2D.defaultPhysicsScene;

        public override void SyncTransforms() => Physics2D.SyncTransforms();

        public override TrackedCollider Track(Component collider, Receiver receiver) =>
            new TrackedCollider2D((Collider2D)collider, receiver);

        public override Handler Bind(MonoBehaviour script, EventKind kind) =>
            _binder.Bind(script, kind) is System.Action<Collider2D> call ? new Handler { Script =
                script, In2D = call } : null;

        public override ScratchScene CreateScratchScene(string name) => new ScratchScene2D(name);

        public override void QueryIn(Scene? scene) =>
            _scene = scene?.GetPhysicsScene2D() ?? Physics2D.defaultPhysicsScene;

        protected override int Query(Bounds box, int layers)
        {
            var filter = new ContactFilter2D { useTriggers = true, useLayerMask = true, layerMask = layers };
            return _scene.OverlapBox(box.center, box.size, 0, filter, _found);
        }

        protected override void Resize(int length) => Found = _found = new Collider2D[length];
    }
}
#endif

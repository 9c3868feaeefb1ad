#if HITPAIR_PHYSICS_2D
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair
{
    internal sealed class ScratchScene2D : ScratchScene
    {
        public ScratchScene2D(string name) : base(name, LocalPhysicsMode.Physics2D)
        {
        }

        public override IEnumerable<Component> AddOneOfEachKind(int layer)
        {
            yield return Make(layer).AddComponent<CircleCollider2D>();
            yield return Make(layer).AddComponent<CapsuleCollider2D>();
            yield return Make(layer).AddComponent<BoxCollider2D>();
            yield return Make(layer).AddComponent<PolygonCollider2D>();
            yield return Make(layer).AddComponent<EdgeCollider2D>();

            var whole = Make(layer);
            whole.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            var part = whole.AddComponent<BoxCollider2D>();
            part.size = new Vector2(0.5f, 0.5f);
#if UNITY_2023_1_OR_NEWER
            part.compositeOperation = Collider2D.CompositeOperation.Merge;
#else
            part.usedByComposite = true;
#endif
            yield return whole.AddComponent<CompositeCollider2D>();
        }

        public override Component AddTrigger(Vector3 position, int layer, out CheckListener listener)
        {
            var made = Make(layer, position);
            made.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            listener = made.AddComponent<CheckListener>();
            var circle = made.AddComponent<CircleCollider2D>();
            (circle.isTrigger, circle.radius) = (true, 0.5f);
            return circle;
        }

        public override Component AddBody(Vector3 position, int layer, float speed)
        {
            var body = Make(layer, position).AddComponent<Rigidbody2D>();
            body.gravityScale = 0;
#if UNITY_6000_1_OR_NEWER
            body.linearVelocity = Vector2.right * speed;
#else
#pragma warning disable CS0618 // It got a new name in the course of Unity 6000.0.
            body.velocity = Vector2.right * speed;
#pragma warning restore CS0618
#endif
            var circle = body.gameObject.AddComponent<CircleCollider2D>();
            circle.radius = 0.5f;
            return circle;
        }

        public override void TakeOutOfPhysics(Component collider) =>
            collider.GetComponent<Rigidbody2D>().simulated = false;

        public override void Simulate()
        {
            Physics2D.SyncTransforms();
            Scene.GetPhysicsScene2D().Simulate(Seconds);
        }
    }
}
#endif

using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Hitpair
{
    internal sealed class ScratchScene3D : ScratchScene
    {
        public ScratchScene3D(string name) : base(name, LocalPhysicsMode.Physics3D)
        {
        }

        public override IEnumerable<Component> AddOneOfEachKind(int layer)
        {
            yield return Make(layer).AddComponent<SphereCollider>();
            yield return Make(layer).AddComponent<CapsuleCollider>();
            yield return Make(layer).AddComponent<BoxCollider>();
            yield return Make(layer).AddComponent<CharacterController>();
            var tetrahedron = new Mesh
            {
                vertices = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward },
                triangles = new[] { 0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3 },
            };
            Made.Add(tetrahedron);
            foreach (bool convex in new[] { true, false })
            {
                var mesh = Make(layer).AddComponent<MeshCollider>();
                (mesh.convex, mesh.sharedMesh) = (convex, tetrahedron);
                yield return mesh;
            }
            if (FindType("TerrainCollider", "TerrainPhysics") is Type terrain)
            {
                var (ground, data) = (Make(layer).AddComponent(terrain), new TerrainData());
                terrain.GetProperty("terrainData")?.SetValue(ground, data);
                Made.Add(data);
                yield return ground;
            }
            if (FindType("WheelCollider", "Vehicles") is Type wheel)
            {
                var car = Make(layer);
                car.AddComponent<Rigidbody>().isKinematic = true;
                yield return car.AddComponent(wheel);
            }
        }

        public override Component AddTrigger(Vector3 position, int layer, out CheckListener listener)
        {
            var made = Make(layer, position);
            made.AddComponent<Rigidbody>().isKinematic = true;
            listener = made.AddComponent<CheckListener>();
            var sphere = made.AddComponent<SphereCollider>();
            sphere.isTrigger = true;
            return sphere;
        }

        public override Component AddBody(Vector3 position, int layer, float speed)
        {
            var body = Make(layer, position).AddComponent<Rigidbody>();
            body.useGravity = false;
#if UNITY_6000_0_OR_NEWER
            body.linearVelocity = Vector3.right * speed;
#else
            body.velocity = Vector3.right * speed;
#endif
            return body.gameObject.AddComponent<SphereCollider>();
        }

        public override void TakeOutOfPhysics(Component collider) =>
            collider.GetComponent<Rigidbody>().detectCollisions = false;

        public override void Simulate()
        {
            Physics.SyncTransforms();
            Scene.GetPhysicsScene().Simulate(Seconds);
        }

        /// <summary>
        /// By name, since a project may have turned its module off. It then has no such collider either.
        /// </summary>
        private static Type FindType(string name, string module) =>
            typeof(Collider).Assembly.GetType($"UnityEngine.{name}")
            ?? Type.GetType($"UnityEngine.{name}, UnityEngine.{module}Module");
    }
}

using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>How a transform reaches the pose of a body and the shape of a collider in Unity.</summary>
    public abstract class UnityPoseTests : UnityPhysicsTest
    {
        protected const double Tolerance = 1e-3;

        protected UnityPoseTests(PhysicsApi api) : base(api)
        {
        }

        [UnityTest]
        public IEnumerator A_sync_carries_a_write_to_the_transform_to_its_body() =>
            Later(() =>
            {
                Move(Body, 5);
                Api.SyncTransforms();
                Assert.AreEqual(5, Api.GetPosition(Body), Tolerance);
            });

        [UnityTest]
        public IEnumerator A_sync_carries_a_write_to_the_transform_to_an_interpolated_body() =>
            MovesAnInterpolatedBody(() =>
            {
                Move(Body, 5);
                Api.SyncTransforms();
            });

        [UnityTest]
        public IEnumerator Setting_its_position_moves_an_interpolated_body() =>
            MovesAnInterpolatedBody(() => Api.SetPosition(Body, 5));

        /// <summary>
        /// Adds a collider that is turned by 45 degrees, below a body that is stretched fourfold along x. Sheared, it
        /// must reach 2.83 along x and 0.71 along y. With its lossy scale, it would reach 1.77 along both.
        /// </summary>
        protected IEnumerator IsSheared(Action<GameObject> addCollider)
        {
            Api.SetEnabled(Visitor, false);
            Body.transform.localScale = new Vector3(4, 1, 1);
            var turned = Make("visitor", VisitorLayer);
            turned.transform.SetParent(Body.transform, false);
            turned.transform.localRotation = Quaternion.Euler(0, 0, 45);
            addCollider(turned);
            Zone.transform.position = Vector3.up * 1.5f;
            yield return Step;
            yield return Step;
            Assert.AreEqual(Nothing, Log.Take());
            Move(Zone, 3);
            yield return Step;
            Assert.AreEqual(Enters, Log.Take());
        }

        private IEnumerator MovesAnInterpolatedBody(Action moveTo5)
        {
            Api.Launch(Body, 0);
            Api.Interpolate(Body);
            yield return Step;
            yield return null;
            moveTo5();
            Assert.AreEqual(5, Api.GetPosition(Body), Tolerance);
            for (int step = 0; step < 3; step++) yield return Step;
            yield return null;
            Assert.AreEqual(5, Api.GetPosition(Body), Tolerance);
            Assert.AreEqual(5, Body.transform.position.x, Tolerance);
        }
    }
}

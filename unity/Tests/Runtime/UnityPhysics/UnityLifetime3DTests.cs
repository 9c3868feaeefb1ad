using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityLifetime3DTests : UnityLifetimeTests
    {
        public UnityLifetime3DTests() : base(new PhysicsApi3D())
        {
        }

        [UnityTest]
        public IEnumerator A_collider_whose_radius_changes_stays_inside() =>
            After(() => ((SphereCollider)Visitor).radius = 1, Stays, Stays);
    }
}

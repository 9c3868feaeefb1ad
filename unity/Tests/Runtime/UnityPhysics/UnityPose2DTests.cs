#if HITPAIR_PHYSICS_2D
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityPose2DTests : UnityPoseTests
    {
        public UnityPose2DTests() : base(new PhysicsApi2D())
        {
        }

        [UnityTest]
        public IEnumerator A_box_is_sheared_with_its_transform() =>
            IsSheared(made => made.AddComponent<BoxCollider2D>().size = Vector2.one);
    }
}
#endif

using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>In which order Unity lists the components of a hierarchy.</summary>
    [Category("NeedsUnityPhysics")]
    public sealed class UnityHierarchyTests : UnityPhysicsTest
    {
        public UnityHierarchyTests() : base(new PhysicsApi3D())
        {
        }

        [Test]
        public void Components_in_parents_begin_with_those_of_the_object_and_go_up_one_parent_at_a_time()
        {
            var (expected, found) = (new List<MessageLog>(), new List<MessageLog>());
            Transform parent = null;
            for (int depth = 0; depth < 3; depth++)
            {
                var made = Make("link", SpareLayer);
                made.transform.SetParent(parent);
                expected.InsertRange(0, new[] { made.AddComponent<MessageLog>(), made.AddComponent<MessageLog>() });
                parent = made.transform;
            }
            parent.GetComponentsInParent(true, found);
            CollectionAssert.AreEqual(expected, found);
        }
    }
}

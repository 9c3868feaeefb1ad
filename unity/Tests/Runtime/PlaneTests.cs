using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Shapes and queries that are flattened onto a plane.</summary>
    public sealed class PlaneTests : SceneTest
    {
        private readonly System.Random _random = new System.Random(3);

        [Test]
        public void A_circle_in_a_wide_box_leaves_by_the_side()
        {
            HitpairTriggers.Plane = TriggerPlane.XY;
            var box = Box(new Vector3(4, 4, 1));
            Assert.IsTrue(HitpairTriggers.TryGetContact(box, Ball("circle", 1), out var contact));
            AssertNear(Vector3.right, contact.Normal.ToVector3(), 0);
            Assert.AreEqual(1.5f, contact.Depth);
        }

        [Test]
        public void Boxes_with_no_depth_overlap_when_one_is_flipped_with_rounding()
        {
            HitpairTriggers.Plane = TriggerPlane.XY;
            var (first, second) = (Box(Vector3.one), Box(Vector3.one));
            first.transform.localScale = second.transform.localScale = new Vector3(1, 1, 0);
            second.transform.SetPositionAndRotation(new Vector3(0.7f, 0, 0), new Quaternion(0, 1, 0, -4.37e-8f));
            HitpairTriggers.Step();
            Assert.AreEqual(1, first.overlapCount);
        }

        [Test]
        public void A_tilted_shape_is_its_shadow()
        {
            HitpairTriggers.Plane = TriggerPlane.XZ;
            var (quad, pole) = (Box(new Vector3(2, 6, 0)), Make("pole", 20).AddComponent<HitpairCapsuleTrigger>());
            (pole.height, pole.transform.rotation) = (9, Quaternion.Euler(0, 0, 30));
            quad.transform.rotation = Quaternion.Euler(90, 0, 0);
            HitpairTriggers.Raycast(new Vector3(0.9f, 7, 9), new Vector3(0, 5, -1), out var onQuad);
            HitpairTriggers.Raycast(new Vector3(30, 0, 0), Vector3.right * -1, out var onPole);
            AssertNear(new Vector3(0.9f, 0, 3), onQuad.Point);
            AssertNear(new Vector3(22.5f, 0, 0), onPole.Point);
            var found = new List<HitpairShape>();
            var (slab, tilt) = (new Vector3(3, 0.01f, 0.1f), Quaternion.Euler(0, 0, 45));
            Assert.AreEqual(1, HitpairTriggers.OverlapBox(new Vector3(3, 0, 0), slab, tilt, found));
            Assert.AreEqual(0, HitpairTriggers.OverlapBox(new Vector3(3.2f, 0, 0), slab, tilt, found));
        }

        [Test]
        public void No_contact_impact_or_hit_of_any_shapes_leaves_the_plane()
        {
            foreach (var (plane, up) in new[] { (TriggerPlane.XY, Vector3.forward), (TriggerPlane.XZ, Vector3.up) })
            {
                HitpairTriggers.Plane = plane;
                int checks = 0;
                void Check(Vector3 point, Vector3 normal)
                {
                    Assert.AreEqual((0f, 0f), (Vector3.Dot(point, up), Vector3.Dot(normal, up)));
                    Assert.AreEqual(1, normal.magnitude, 1e-4);
                    checks++;
                }
                var shapes = new List<HitpairShape>();
                for (int i = 0; i < 30; i++)
                {
                    shapes.Add(i % 3 == 0 ? Ball("ball") : i % 3 == 1 ? Box(Draw(3))
                        : (HitpairShape)Make("capsule").AddComponent<HitpairCapsuleTrigger>());
                    shapes[i].motion = i < 9 ? ShapeMotion.Swept : ShapeMotion.Moving;
                    shapes[i].Entered += other =>
                    {
                        Assert.IsTrue(other.TryGetImpact(out var impact) & other.TryGetContact(out var contact));
                        Check(impact.Point.ToVector3(), impact.Normal.ToVector3());
                        Check(contact.Point.ToVector3(), contact.Normal.ToVector3());
                    };
                }
                // In the first step they are all at one point.
                for (int step = 0; step < 20; step++)
                {
                    HitpairTriggers.Step();
                    var hits = new List<ShapeHit>();
                    HitpairTriggers.SphereCastAll(Draw(9), step % 2 * 0.5f, Draw(2) - Vector3.one, hits);
                    foreach (var hit in hits) Check(hit.Point, hit.Normal);
                    foreach (var shape in shapes)
                    {
                        var angles = Draw(360);
                        shape.transform.SetPositionAndRotation(Draw(9), Quaternion.Euler(angles.x, angles.y, angles.z));
                    }
                }
                Assert.IsTrue(checks > 4000);
                foreach (var shape in shapes) Object.DestroyImmediate(shape.gameObject);
            }
        }

        private HitpairBoxTrigger Box(Vector3 size)
        {
            var box = Make("box").AddComponent<HitpairBoxTrigger>();
            box.size = size;
            return box;
        }

        private Vector3 Draw(float most)
        {
            float Next() => most * (float)_random.NextDouble();
            return new Vector3(Next(), Next(), Next());
        }
    }
}

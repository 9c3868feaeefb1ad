#if HITPAIR_PHYSICS_2D
using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    [Category("NeedsUnityPhysics")]
    public sealed class UnityQuery2DTests : UnityQueryTests
    {
        public UnityQuery2DTests() : base(new PhysicsApi2D())
        {
        }

        [UnityTest]
        public IEnumerator A_box_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<BoxCollider2D>());

        [UnityTest]
        public IEnumerator A_capsule_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<CapsuleCollider2D>());

        [UnityTest]
        public IEnumerator A_polygon_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<PolygonCollider2D>());

        [UnityTest]
        public IEnumerator An_edge_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => made.AddComponent<EdgeCollider2D>());

        [UnityTest]
        public IEnumerator A_composite_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made => AddComposite(made));

        [UnityTest]
        public IEnumerator The_parts_of_a_composite_are_not_found()
        {
            var whole = AddComposite(Make("whole", SpareLayer, 10));
            return Later(
                () => CollectionAssert.AreEqual(new[] { whole }, Api.FindAll(SpareLayer).Distinct().ToArray()));
        }

#if HITPAIR_TILEMAP
        [UnityTest]
        public IEnumerator A_tilemap_is_found_and_sets_off_triggers() =>
            IsFoundAndMet(made =>
            {
                made.transform.SetParent(Make("grid", VisitorLayer).AddComponent<Grid>().transform);
                var tile = Own(ScriptableObject.CreateInstance<UnityEngine.Tilemaps.Tile>());
                tile.colliderType = UnityEngine.Tilemaps.Tile.ColliderType.Grid;
                made.AddComponent<UnityEngine.Tilemaps.Tilemap>().SetTile(Vector3Int.zero, tile);
                var collider = made.AddComponent<UnityEngine.Tilemaps.TilemapCollider2D>();
                collider.ProcessTilemapChanges();
                return collider;
            });
#endif

        [Test]
        public void Distance_sees_a_trigger_whose_layers_are_off_in_the_matrix()
        {
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            var inside = ((Collider2D)Zone).Distance(Make("inside", VisitorLayer).AddComponent<PolygonCollider2D>());
            var outside = ((Collider2D)Zone).Distance(Make("far", VisitorLayer, 3).AddComponent<PolygonCollider2D>());
            Assert.IsTrue(inside.isValid && inside.distance <= 0 && outside.isValid && outside.distance > 0);
        }

        private static CompositeCollider2D AddComposite(GameObject target)
        {
            target.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            var part = target.AddComponent<BoxCollider2D>();
            part.size = new Vector2(0.5f, 0.5f);
#if UNITY_2023_1_OR_NEWER
            part.compositeOperation = Collider2D.CompositeOperation.Merge;
#else
            part.usedByComposite = true;
#endif
            return target.AddComponent<CompositeCollider2D>();
        }
    }
}
#endif

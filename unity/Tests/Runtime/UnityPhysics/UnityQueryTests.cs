using NUnit.Framework;

namespace Hitpair.Tests
{
    /// <summary>What Unity's overlap queries find. One huge query is how the takeover learns of colliders.</summary>
    public abstract class UnityQueryTests : UnityPhysicsTest
    {
        protected UnityQueryTests(PhysicsApi api) : base(api)
        {
        }

        [Test]
        public void The_huge_query_finds_new_triggers_and_solids_by_their_layer_before_any_step()
        {
            CollectionAssert.AreEqual(new[] { Zone }, Api.FindAll(ZoneLayer));
            CollectionAssert.AreEqual(new[] { Visitor }, Api.FindAll(VisitorLayer));
        }

        [Test]
        public void The_huge_query_finds_a_collider_near_its_edge()
        {
            var far = Api.AddBall(Make("far", SpareLayer, 900_000), true);
            CollectionAssert.AreEqual(new[] { far }, Api.FindAll(SpareLayer));
        }

        [Test]
        public void The_huge_query_follows_a_new_layer_at_once()
        {
            Visitor.gameObject.layer = SpareLayer;
            CollectionAssert.IsEmpty(Api.FindAll(VisitorLayer));
            CollectionAssert.AreEqual(new[] { Visitor }, Api.FindAll(SpareLayer));
        }

        [Test]
        public void The_huge_query_finds_a_layer_that_is_off_in_the_matrix()
        {
            Api.SetLayersMeet(ZoneLayer, ZoneLayer, false);
            Api.SetLayersMeet(ZoneLayer, VisitorLayer, false);
            CollectionAssert.AreEqual(new[] { Zone }, Api.FindAll(ZoneLayer));
        }

        [Test]
        public void The_huge_query_finds_no_collider_that_is_disabled_or_inactive()
        {
            Api.SetEnabled(Zone, false);
            Visitor.gameObject.SetActive(false);
            CollectionAssert.IsEmpty(Api.FindAll(ZoneLayer));
            CollectionAssert.IsEmpty(Api.FindAll(VisitorLayer));
        }

        [Test]
        public void The_huge_query_finds_no_collider_whose_body_is_out_of_physics()
        {
            Api.TakeOutOfPhysics(Body);
            CollectionAssert.IsEmpty(Api.FindAll(VisitorLayer));
        }

        [Test]
        public void The_huge_query_fills_an_array_that_is_too_short_and_finds_all_with_a_longer_one()
        {
            for (int i = 0; i < 3000; i++) Api.AddBall(Make("one of many", SpareLayer, 10 + 2 * i), true);
            Assert.AreEqual((256, 3000), (Api.FindAll(SpareLayer, 256).Length, Api.FindAll(SpareLayer, 4096).Length));
        }

#if UNITY_2022_2_OR_NEWER
        [Test]
        public void The_huge_query_finds_a_collider_that_excludes_every_layer()
        {
            Api.SetOverrides(Zone, exclude: ~0);
            CollectionAssert.AreEqual(new[] { Zone }, Api.FindAll(ZoneLayer));
        }
#endif
    }
}

using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    public sealed class SeparationTests : SceneTest
    {
        [Test]
        public void Shapes_on_the_chosen_layers_are_pushed_by_weight_whatever_their_masks_say()
        {
            var (light, heavy, other) = (Ball("light"), Ball("heavy", 0.6f), Ball("other", 0.3f));
            (heavy.weight, light.excludeLayers, other.gameObject.layer) = (3, -1, 9);
            HitpairTriggers.Step();
            var separation = Make("crowd").AddComponent<HitpairSeparation>();
            AssertAfterStep((light, -0.3f), (heavy, 0.7f), (other, 0.3f));

            light.gameObject.layer = 8;
            separation.layers = 1 | 1 << 9;
            heavy.immovable = true;
            AssertAfterStep((light, -0.3f), (heavy, 0.7f), (other, -0.3f));
            separation.enabled = false;
            Move(other, 0.5f);
            AssertAfterStep((other, 0.5f));
        }

        [Test]
        public void An_owner_moves_once_with_all_its_shapes_after_the_events()
        {
            Make("crowd").AddComponent<HitpairSeparation>();
            var (cart, wall) = (Body("cart"), Make("wall", 1).AddComponent<BoxCollider>());
            wall.gameObject.AddComponent<HitpairColliderProxy>().motion = ShapeMotion.Static;
            var (front, lamp) = (Ball("front", 0.4f, cart), Ball("lamp", -5, cart));
            Ball("rear", -0.4f, cart);
            var moth = Listening("moth", -6.2f);
            lamp.gameObject.layer = moth.gameObject.layer = 9;
            AssertAfterStep((cart, -0.4f), (front, 0), (wall, 1));
            Assert.AreEqual("|Enter lamp", $"{moth.Take()}|{Step(moth)}");
        }

        [Test]
        public void A_shape_that_a_handler_disables_pushes_nothing()
        {
            Make("crowd").AddComponent<HitpairSeparation>();
            var (player, coin) = (Ball("player"), Ball("coin", 0.5f));
            coin.Entered += _ => coin.gameObject.SetActive(false);
            AssertAfterStep((player, 0), (coin, 0.5f));
        }

        [Test]
        public void A_shape_that_a_handler_spawns_pushes_nothing_where_it_was_before_it_was_placed()
        {
            Make("crowd").AddComponent<HitpairSeparation>();
            var (player, slime, spawned) = (Ball("player", 0.5f), Ball("slime", 20), Ball("spawned"));
            Ball("sword", 20).gameObject.layer = 9;
            spawned.enabled = false;
            slime.Entered += _ =>
            {
                spawned.enabled = true;
                HitpairTriggers.IgnoreCollision(spawned, slime);
                Move(spawned, 30);
            };
            AssertAfterStep((player, 0.5f), (spawned, 30));
        }

        [Test]
        public void In_a_plane_heights_and_depths_are_kept()
        {
            var separation = Make("crowd").AddComponent<HitpairSeparation>();
            var (low, high) = (Ball("low"), Ball("high"));
            separation.plane = TriggerPlane.XZ;
            Move(high, 0.4f, 0.6f);
            HitpairTriggers.Step();
            AssertNear(new Vector3(0.6f, 0.6f, 0), high.transform.position);

            HitpairTriggers.Plane = TriggerPlane.XY;
            Move(low, 0, 0, 5);
            Move(high, 0, 0.5f, -5);
            HitpairTriggers.Step();
            AssertNear(new Vector3(0, -0.25f, 5), low.transform.position);
            AssertNear(new Vector3(0, 0.75f, -5), high.transform.position);
        }

        private static void AssertAfterStep(params (Component Shape, float X)[] expected)
        {
            HitpairTriggers.Step();
            foreach (var (shape, x) in expected) AssertNear(new Vector3(x, 0, 0), shape.transform.position);
        }
    }
}

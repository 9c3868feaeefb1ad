using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Where the stand-in's trigger messages differ in 2D. A listening zone has a ball inside.</summary>
    public sealed class StandInTrigger2DTests : StandInPhysicsTest
    {
        private const string Enter = "zone Enter ball", Exit = "zone Exit ball";

        private CircleCollider2D _zone, _ball;
        private Rigidbody2D _body;
        private Listener _listener;

        [SetUp]
        public void MakeZoneAndBall()
        {
            (_zone, _ball) = (Make<CircleCollider2D>("zone"), Make<CircleCollider2D>("ball", z: 50));
            (_zone.isTrigger, _zone.gameObject.layer, _ball.gameObject.layer) = (true, 1, 2);
            (_listener, _body) = (Listen(_zone), _ball.gameObject.AddComponent<Rigidbody2D>());
        }

        [Test]
        public void A_kinematic_body_moves_by_its_velocity_and_a_static_one_sets_off_nothing()
        {
            (_body.bodyType, _body.velocity) = (RigidbodyType2D.Static, Vector2.right * 100);
            Assert.AreEqual("", Step());
            _body.bodyType = RigidbodyType2D.Kinematic;
            Assert.AreEqual((Enter, new Vector3(2, 0, 50), Exit), (Step(), _ball.transform.position, Step()));
        }

        [Test]
        public void Disabling_and_destroying_send_an_exit_at_once_unless_callbacks_on_disable_is_off()
        {
            System.Action<bool>[] switches =
            {
                on => _ball.enabled = on, on => _ball.gameObject.SetActive(on), on => _body.simulated = on,
            };
            foreach (bool callbacks in new[] { false, true })
            {
                Physics2D.callbacksOnDisable = callbacks;
                foreach (var turn in switches)
                {
                    Assert.AreEqual(Enter, Step());
                    turn(false);
                    Assert.AreEqual((callbacks ? Exit : "", ""), (Take(), Step()));
                    turn(true);
                }
            }
            Object.Destroy(_ball.gameObject);
            Assert.AreEqual($"{Enter}, {Exit}", Step());
        }

        [Test]
        public void The_exit_of_a_collider_that_a_handler_disables_follows_the_other_messages()
        {
            Listen(_ball, toStay: true);
            _listener.WhenEntered = _ => _ball.enabled = false;
            Assert.AreEqual($"{Enter}, ball Enter zone, {Exit}, ball Exit zone", Step());
        }

        [Test]
        public void Callback_layers_silence_only_their_own_side()
        {
            Listen(_ball);
            _zone.callbackLayers = ~(1 << 2);
            Assert.AreEqual("ball Enter zone", Step());
        }

        [Test]
        public void The_matrix_is_apart_from_3d_and_an_ignored_pair_is_forgotten_on_disabling()
        {
            Physics.IgnoreLayerCollision(1, 2);
            Assert.AreEqual(Enter, Step());
            Physics2D.SetLayerCollisionMask(2, ~(1 << 1));
            Assert.AreEqual((Exit, ~(1 << 2)), (Step(), Physics2D.GetLayerCollisionMask(1)));
            Physics2D.IgnoreLayerCollision(1, 2, false);
            Physics2D.IgnoreCollision(_zone, _ball);
            Assert.AreEqual(("", true), (Step(), Physics2D.GetIgnoreCollision(_ball, _zone)));
            (_ball.enabled, _ball.enabled) = (false, true);
            Assert.AreEqual((Enter, false), (Step(), Physics2D.GetIgnoreCollision(_ball, _zone)));
        }

        [Test]
        public void A_composite_stands_for_its_members_and_its_outline_has_no_inside_and_no_seams()
        {
            var composite = Make<Rigidbody2D>("level").gameObject.AddComponent<CompositeCollider2D>();
            for (int side = -1; side <= 1; side += 2)
            {
                var tile = Make<BoxCollider2D>("tile", 2 * side);
                tile.transform.SetParent(composite.transform);
                (tile.size, tile.usedByComposite) = (Vector2.one * 4, true);
            }
            _ball.enabled = false;
            Assert.AreEqual("", Step());
            composite.transform.GetChild(1).position = Vector3.right * 9;
            Assert.AreEqual("zone Enter level", Step());
            composite.transform.GetChild(1).position = Vector3.right;
            Assert.AreEqual("zone Exit level", Step());
            composite.geometryType = CompositeCollider2D.GeometryType.Polygons;
            Assert.AreEqual(("zone Enter level", new Vector3(7, 4, 0)), (Step(), composite.bounds.size));
        }
    }
}

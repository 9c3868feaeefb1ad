using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Rigidbodies, owners and proxies.</summary>
    public sealed class CompoundTests : SceneTest
    {
        [Test]
        public void A_player_with_a_solid_collider_walks_into_a_zone()
        {
            var (zone, player) = (Listening("zone"), Body("player", -5));
            var onRigidbody = player.gameObject.AddComponent<Recorder>();
            var collider = Make("capsule", 0, player).AddComponent<CapsuleCollider>();
            var onCollider = collider.gameObject.AddComponent<Recorder>();
            collider.gameObject.AddComponent<HitpairColliderProxy>();
            Make("wall", -5).AddComponent<BoxCollider>().gameObject.AddComponent<HitpairColliderProxy>();
            zone.WhenEntered = other => Assert.AreEqual(player, other.attachedRigidbody);
            Assert.AreEqual("", Step(onRigidbody));

            Move(player, -0.9f);
            Assert.AreEqual("Enter capsule", Step(zone));
            Assert.AreEqual("Enter zone|Enter zone", $"{onRigidbody.Take()}|{onCollider.Take()}");
            collider.radius = 0.25f;
            Assert.AreEqual("Exit capsule Separated", Step(zone));
            Move(player, 0);
            Assert.AreEqual("Enter capsule", Step(zone));
            collider.enabled = false;
            Assert.AreEqual("Exit zone Separated, Enter zone, Exit zone Removed", Step(onRigidbody));
        }

        [Test]
        public void A_character_controller_is_a_standing_capsule()
        {
            var (zone, character) = (Listening("zone"), Make("character").AddComponent<CharacterController>());
            character.gameObject.AddComponent<HitpairColliderProxy>();
            Move(zone, 0, 1.6f);
            Assert.AreEqual("", Step(zone));
            Move(zone, 0, 1.4f);
            Assert.AreEqual("Enter character", Step(zone));
        }

        [Test]
        public void A_character_controller_stays_upright_when_its_transform_is_pitched_and_only_its_center_turns()
        {
            var character = Make("character").AddComponent<CharacterController>();
            character.gameObject.AddComponent<HitpairColliderProxy>();
            (character.center, character.transform.rotation) = (new Vector3(0, 3, 0), Quaternion.Euler(90, 0, 0));
            Assert.IsTrue(HitpairTriggers.Raycast(new Vector3(0, 9, 3), Vector3.down, out var top));
            Assert.IsTrue(HitpairTriggers.Raycast(new Vector3(0, 0, -9), Vector3.forward, out var side));
            AssertNear(new Vector3(0, 1, 3), top.Point);
            AssertNear(new Vector3(0, 0, 2.5f), side.Point);
        }

        [Test]
        public void A_lift_that_parents_a_character_controller_on_enter_hears_one_enter_for_each_of_its_shapes()
        {
            var (lift, character) = (Body("lift"), Make("character").AddComponent<CharacterController>());
            var (platform, events) = (lift.gameObject.AddComponent<HitpairBoxTrigger>(), 0);
            var proxy = character.gameObject.AddComponent<HitpairColliderProxy>();
            Ball("magnet", 0, character);
            platform.Entered += _ => character.transform.SetParent(lift.transform);
            platform.Exited += _ => character.transform.SetParent(lift.transform.parent);
            platform.Entered += _ => events++;
            platform.Exited += _ => events += 100;
            for (int step = 0; step < 100; step++) HitpairTriggers.Step();
            Assert.AreEqual(2, events);
            Assert.IsTrue(character.transform.parent == lift.transform && proxy.attachedRigidbody == null);
        }

        [Test]
        public void An_ignored_pair_and_a_path_outlast_a_new_owner_and_the_pair_ends_with_a_disable()
        {
            var (shooter, gun) = (Listening("shooter"), Body("gun"));
            var (shot, wall) = (Ball("shot", 0, gun), Listening("wall", 5));
            shot.motion = ShapeMotion.Swept;
            HitpairTriggers.IgnoreCollision(shot, shooter.GetComponent<HitpairShape>());
            shot.Teleport();
            shot.transform.SetParent(gun.transform.parent);
            Move(shot, 10);
            Assert.AreEqual("|Enter shot", $"{Step(shooter)}|{wall.Take()}");
            Move(shot, 0);
            shot.oncePerOwner = true;
            Assert.AreEqual("", Step(shooter));
            shot.enabled = false;
            shot.enabled = true;
            Assert.AreEqual("Enter shot", Step(shooter));
        }

        [Test]
        public void An_ignored_proxy_stays_ignored_while_its_collider_is_switched_off_and_on()
        {
            var (zone, collider) = (Listening("zone"), Make("crate").AddComponent<BoxCollider>());
            var proxy = collider.gameObject.AddComponent<HitpairColliderProxy>();
            HitpairTriggers.IgnoreCollision(proxy, zone.GetComponent<HitpairShape>());
            collider.enabled = false;
            HitpairTriggers.Step();
            collider.enabled = true;
            Assert.AreEqual("", Step(zone));
        }

        [Test]
        public void An_articulation_body_is_an_owner()
        {
            var robot = Make("robot").AddComponent<ArticulationBody>().gameObject.AddComponent<Recorder>();
            var (left, right) = (Ball("left", -0.25f, robot), Ball("right", 0.25f, robot));
            Ball("cup", 1);
            Assert.AreEqual(("Enter cup", 0, 1), (Step(robot), left.overlapCount, right.overlapCount));
        }

        [Test]
        public void The_shapes_of_one_rigidbody_never_pair_and_its_scripts_hear_each_overlap_once()
        {
            var ship = Body("ship");
            var recorder = ship.gameObject.AddComponent<Recorder>();
            var (hull, wing) = (ship.gameObject.AddComponent<HitpairSphereTrigger>(), Ball("wing", 0.75f, ship));
            var rock = Ball("rock", -0.75f);
            HitpairShape hit = null;
            recorder.WhenEntered = other => hit = other.Self;
            Assert.AreEqual("Enter rock", Step(recorder));
            Assert.IsTrue(hit == hull);
            Move(rock, 1.5f);
            Assert.AreEqual("Exit rock Separated, Enter rock", Step(recorder));
            Assert.IsTrue(hit == wing);
            wing.gameObject.SetActive(false);
            Assert.AreEqual("Exit rock Removed", Step(recorder));
        }

        [Test]
        public void Once_per_owner_a_train_enters_and_exits_once_even_if_it_is_handed_from_car_to_car()
        {
            var zone = Ball("zone");
            var recorder = zone.gameObject.AddComponent<StayRecorder>();
            zone.oncePerOwner = true;
            var train = Make("train", -9).transform;
            foreach (var (name, x) in new[] { ("front", 0), ("middle", -1.5f), ("rear", -9) })
            {
                Ball(name, x, train).owner = train.gameObject;
            }
            var expected = new[]
            {
                (0f, "Enter front, Stay front"), (0.75f, "Stay front"), (1.5f, "Stay middle"), (9f, "Stay rear"),
                (20f, "Exit front Separated"),
            };
            foreach (var (x, heard) in expected)
            {
                Move(train, x);
                Assert.AreEqual(heard, Step(recorder));
            }
        }

        [Test]
        public void A_script_beside_a_shape_that_gains_or_loses_a_rigidbody_hears_one_exit_and_one_enter()
        {
            var crate = Listening("crate");
            Ball("zone");
            Assert.AreEqual("Enter zone", Step(crate));
            var body = crate.gameObject.AddComponent<Rigidbody>();
            Assert.AreEqual("Exit zone Removed, Enter zone", Step(crate));
            Object.DestroyImmediate(body);
            Assert.AreEqual("Exit zone Removed, Enter zone", Step(crate));
        }

        [Test]
        public void A_bullet_with_its_shape_on_a_child_hits_one_enemy_if_it_deactivates_itself()
        {
            var bullet = Body("bullet").gameObject.AddComponent<Recorder>();
            Ball("tip", 0, bullet);
            Ball("enemy", 0.75f);
            Ball("enemy", -0.75f);
            bullet.WhenEntered = _ => bullet.gameObject.SetActive(false);
            Assert.AreEqual("Enter enemy, Exit enemy Removed", Step(bullet));
        }

        [Test]
        public void A_script_that_is_enabled_before_its_shape_can_ignore_the_shooter_and_start_the_path()
        {
            var (shooter, bullet) = (Ball("shooter"), Make("bullet"));
            Ball("wall", 5);
            bullet.SetActive(false);
            var recorder = bullet.AddComponent<Recorder>();
            var shape = bullet.AddComponent<HitpairSphereTrigger>();
            shape.motion = ShapeMotion.Swept;
            recorder.WhenEnabled = () =>
            {
                HitpairTriggers.IgnoreCollision(shape, shooter);
                shape.Teleport();
            };
            bullet.SetActive(true);
            Move(shape, 10);
            Assert.AreEqual("Enter wall", Step(recorder));
        }

        [Test]
        public void A_shape_that_gets_a_new_owner_exits_for_the_old_one_and_enters_for_the_new()
        {
            var (first, second) =
                (Body("first").gameObject.AddComponent<Recorder>(), Body("second").gameObject.AddComponent<Recorder>());
            var sword = Ball("sword", 0, first);
            Ball("enemy");
            Assert.AreEqual("Enter enemy", Step(first));
            sword.transform.SetParent(second.transform);
            Assert.AreEqual("Exit enemy Removed", Step(first));
            Assert.AreEqual("Enter enemy", second.Take());
        }
    }
}

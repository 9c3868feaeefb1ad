using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>A shape hears its last Exits as it is disabled, and never in its next life.</summary>
    public sealed class PoolTests : SceneTest
    {
        [Test]
        public void A_bullet_that_switches_itself_off_on_leaving_the_arena_never_dies_at_the_muzzle()
        {
            var (arena, bullet) = (Listening("arena"), Ball("bullet"));
            arena.GetComponent<HitpairSphereTrigger>().radius = 10;
            bullet.Exited += _ => bullet.gameObject.SetActive(false);
            for (int shot = 0; shot < 6; shot++)
            {
                Move(bullet, 0);
                bullet.gameObject.SetActive(true);
                StringAssert.Contains("Enter bullet", Step(arena));
                Assert.IsTrue(bullet.gameObject.activeSelf);
                // Every other one hits something, and goes back to the pool while it is inside.
                if (shot % 2 == 0) bullet.gameObject.SetActive(false);
                else Move(bullet, 20);
                // And some of those are fired again before the next step.
                if (shot == 2) continue;
                Assert.AreEqual(shot % 2 == 0 ? "Exit bullet Removed" : "Exit bullet Separated", Step(arena));
                if (shot % 2 == 1) Assert.IsFalse(bullet.gameObject.activeSelf);
            }
        }

        [Test]
        public void A_bullet_that_is_reused_inside_its_own_enter_has_heard_that_enter_and_its_exit_first()
        {
            var (bullet, enemy) = (Listening("bullet"), Listening("enemy", 0.5f));
            var (second, heardWhenReused) = (bullet.gameObject.AddComponent<StayRecorder>(), "");
            bullet.WhenEntered = _ =>
            {
                bullet.gameObject.SetActive(false);
                heardWhenReused = second.Take();
                Move(bullet, 20);
                bullet.gameObject.SetActive(true);
            };
            Assert.AreEqual("Enter bullet", Step(enemy));
            Assert.AreEqual("Enter enemy, Exit enemy Removed", heardWhenReused);
            Assert.AreEqual(("Exit bullet Removed", ""), (Step(enemy), second.Take()));
        }

        [Test]
        public void Its_count_falls_to_0_over_those_exits_and_its_owner_hears_them_too()
        {
            var ship = Body("ship").gameObject.AddComponent<Recorder>();
            var (hull, counts) = (Ball("hull", 0, ship), "");
            Ball("rock", -0.9f);
            Ball("rock", 0.9f);
            hull.Exited += _ => counts += hull.overlapCount;
            HitpairTriggers.Step();
            ship.Take();
            hull.enabled = false;
            Assert.AreEqual(("10", "Exit rock Removed, Exit rock Removed"), (counts, ship.Take()));
            Assert.AreEqual(("", "10"), (Step(ship), counts));
        }
    }
}

using System;
using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;

namespace Hitpair.Tests
{
    public static class SnapshotTests
    {
        private static readonly Bodies Ball = new Bodies(Column.Repeat(Vector3.zero), 1f);

        [Test]
        public static void A_restored_world_gives_the_same_ids_and_events_again_without_garbage()
        {
            using var world = new HitpairWorld();
            world.Add(Ball);
            world.Step();
            byte[] snapshot = null;
            var (size, hash) = (world.Save(ref snapshot), world.StateHash);
            var second = world.Add(Ball);
            Assert.IsTrue(world.StateHash != hash);
            Garbage.AssertNoneWhenWarm(() =>
            {
                world.Restore(snapshot);
                Assert.IsTrue(world.StateHash == hash && world.Save(ref snapshot) == size && world.Add(Ball) == second);
                world.Step();
                Assert.IsTrue(world.Events(EventKind.Enter).Count == 1);
            });
        }

        [Test]
        public static void A_bad_snapshot_is_named_and_changes_nothing()
        {
            using var world = new HitpairWorld();
            byte[] snapshot = null;
            int size = world.Save(ref snapshot);
            world.Add(Ball);
            var error = Assert.Throws<HitpairException>(() => world.Restore(snapshot.Take(size - 1).ToArray()));
            Assert.IsTrue(error.Message.IndexOf("truncated", StringComparison.Ordinal) > 0);
            Assert.Throws<HitpairException>(() => world.Restore(new byte[5]));
            Assert.Throws<ArgumentException>(() => world.Restore(Array.Empty<byte>()));
            Assert.AreEqual(1, world.Count);
        }

        [Test]
        public static void A_job_saves_one_world_and_restores_another()
        {
            using HitpairWorld world = new HitpairWorld(), other = new HitpairWorld();
            using var bytes = new NativeArray<byte>(1000, Allocator.TempJob);
            world.Add(Ball);
            Assert.AreEqual(HitpairStatus.Ok, world.ForJob().Save(bytes, out long size));
            Assert.AreEqual(HitpairStatus.MismatchedArrays, other.ForJob().Restore(bytes, 1001));
            Assert.AreEqual(HitpairStatus.Ok, other.ForJob().Restore(bytes, size));
            other.ForJob().GetStateHash(out ulong hash);
            Assert.AreEqual((1, world.StateHash), (other.Count, hash));
            Assert.AreEqual(HitpairStatus.Ok, other.ForJob().Restore(bytes, bytes.Length));

            // The bytes still hold the old snapshot, so a save that does not fit must not pass for a success.
            for (int i = 0; i < 50; i++) world.Add(Ball);
            Assert.AreEqual(HitpairStatus.TooLittleRoom, world.ForJob().Save(bytes, out size));
            Assert.AreEqual((HitpairStatus.Ok, size), (world.ForJob().Save(default, out long asked), asked));
            Assert.AreEqual(HitpairStatus.Ok, world.ForJob().GetContacts(default, default));
        }
    }
}

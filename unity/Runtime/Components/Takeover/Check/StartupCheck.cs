using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Tries what the takeover assumes of Unity, in a scene with physics of its own, before any layer is served.
    /// Unity's source does not settle these things, and a new version may change them.
    /// </summary>
    internal static class StartupCheck
    {
        /// <summary>Colliders are tried this far apart, and the last of them about as far out as games go.</summary>
        private const float Spacing = 5000;

        private static int _scenes;

        /// <summary>Returns null if all is as assumed, and otherwise what is not.</summary>
        public static string FindFailure(Takeover takeover, int first, int second)
        {
            using var scratch = takeover.Engine.CreateScratchScene($"Hitpair's start-up check {++_scenes}");
            takeover.Layers.ScratchScene = scratch.Scene;
            takeover.Engine.QueryIn(scratch.Scene);
            try
            {
                return TryKinds(takeover, scratch, first, second) ?? TryTiming(scratch, first, second)
                    ?? TryDisabling(takeover.Engine, scratch, first, second)
                    ?? TrySilencing(takeover, scratch, first, second);
            }
            finally
            {
                takeover.Engine.QueryIn(null);
            }
        }

        /// <summary>
        /// Whatever Unity's triggers can meet, the takeover must find, and must see touching the trigger.
        /// </summary>
        private static string TryKinds(Takeover takeover, ScratchScene scratch, int first, int second)
        {
            var tries = new List<(Component Collider, Component Trigger, CheckListener Listener)>();
            foreach (var collider in scratch.AddOneOfEachKind(second))
            {
                collider.transform.position = Vector3.right * (Spacing * (tries.Count + 1));
                var trigger = scratch.AddTrigger(collider.transform.position, first, out var listener);
                tries.Add((collider, trigger, listener));
            }
            // A body that has just been placed may be reported a step late.
            scratch.Simulate();
            scratch.Simulate();
            if (tries[0].Listener.Enters != 1) return "a trigger did not get exactly one Enter from Unity.";
            if (takeover.Engine.Bind(tries[0].Listener, EventKind.Enter) == null)
            {
                return "a private OnTriggerEnter was not found by reflection. Lower the managed stripping level.";
            }
            foreach (var (collider, trigger, listener) in tries)
            {
                if (listener.Enters == 0) continue;
                string kind = collider.GetType().Name;
                if (!IsFound(takeover.Engine, trigger)) return "an overlap query did not find a trigger.";
                if (!IsFound(takeover.Engine, collider)) return $"an overlap query did not find a {kind}.";
                if (!Track(takeover, trigger).Touches(Track(takeover, collider)))
                {
                    return $"Unity did not confirm that a trigger touches a {kind}.";
                }
            }
            return null;
        }

        private static string TryTiming(ScratchScene scratch, int first, int second)
        {
            var trigger = scratch.AddTrigger(Vector3.up * Spacing, first, out var listener);
            scratch.AddBody(trigger.transform.position - Vector3.right * 1.5f, second, 1 / ScratchScene.Seconds);
            scratch.Simulate();
            int early = listener.Enters;
            scratch.Simulate();
            return early == 0 && listener.Enters == 1
                ? null
                : "Unity did not find a trigger pair in the step after a body had moved into it.";
        }

        private static string TryDisabling(PhysicsEngine engine, ScratchScene scratch, int first, int second)
        {
            var trigger = scratch.AddTrigger(Vector3.down * Spacing, first, out var listener);
            Component inactive = scratch.AddBody(trigger.transform.position, second, 0);
            Component undetected = scratch.AddBody(Vector3.zero, second, 0);
            scratch.Simulate();
            inactive.gameObject.SetActive(false);
            scratch.TakeOutOfPhysics(undetected);
            scratch.Simulate();
            if (IsFound(engine, inactive) || IsFound(engine, undetected))
            {
                return "an overlap query found a collider that was out of physics.";
            }
            return listener.Exits == (engine.SendsExitOnDisable ? 1 : 0)
                ? null
                : $"deactivating a collider sent {listener.Exits} Exits.";
        }

        private static string TrySilencing(Takeover takeover, ScratchScene scratch, int first, int second)
        {
            takeover.Layers.Silence(first, second, true);
            var trigger = scratch.AddTrigger(Vector3.left * Spacing, first, out var listener);
            scratch.AddBody(trigger.transform.position, second, 0);
            scratch.Simulate();
            scratch.Simulate();
            bool isFound = IsFound(takeover.Engine, trigger);
            return listener.Enters > 0 ? "switching two layers off in the matrix did not stop their messages."
                : isFound ? null : "an overlap query did not find a trigger whose layers were switched off.";
        }

        private static bool IsFound(PhysicsEngine engine, Component collider)
        {
            int count = engine.FindAll(1 << collider.gameObject.layer);
            return Array.IndexOf(engine.Found, collider, 0, count) >= 0;
        }

        private static TrackedCollider Track(Takeover takeover, Component collider)
        {
            var tracked = takeover.Engine.Track(collider, new Receiver(takeover, collider.gameObject));
            tracked.Layer = collider.gameObject.layer;
            tracked.Reader?.ReadShape();
            return tracked;
        }
    }
}

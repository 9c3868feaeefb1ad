using System;
using System.Collections.Generic;
using System.Diagnostics;
using Unity.Profiling;
using UnityEngine;
using Debug = UnityEngine.Debug;

namespace Hitpair
{
    /// <summary>Steps all shapes of one play session. The first shape that is enabled starts it.</summary>
    internal sealed partial class Driver : IDisposable
    {
        /// <summary>Each step checks this many shapes, in turn, for changes that Unity does not announce.</summary>
        internal const int PolledPerStep = 64;

        private static readonly ProfilerMarker GatherMarker = new ProfilerMarker("Hitpair.Gather");
        private static readonly ProfilerMarker SeparateMarker = new ProfilerMarker("Hitpair.Separate");
        private static readonly ProfilerMarker StepMarker = new ProfilerMarker("Hitpair.Step");
        private static readonly ProfilerMarker DispatchMarker = new ProfilerMarker("Hitpair.Dispatch");

        public readonly Dispatcher<HitpairShape> Dispatcher = new Dispatcher<HitpairShape>();
        public readonly Movers Movers = new Movers();
        public readonly Owners Owners;
        public readonly List<Registration> Enabled = new List<Registration>();
        public readonly WatchList Watched = new WatchList();
        public readonly Crowd Crowd = new Crowd();

        private readonly List<Registration> _changed = new List<Registration>();
        private readonly List<int> _overlapped = new List<int>();
        private readonly int[] _layerMasks = new int[32];
        private readonly Stopwatch _clock = new Stopwatch();
        private int _nextPolled;
        private bool _stepping;
        private string _lastFailure;

        private Driver()
        {
            Owners = new Owners(this);
            RereadLayerMatrix();
        }

        public BodyRegistry<HitpairShape> Registry => Dispatcher.Registry;

        public bool IsDisposed { get; private set; }

        /// <summary>The parts of the last step, in milliseconds.</summary>
        public (double Gather, double Search, double Dispatch, double Separate) LastTimes { get; private set; }

        public int LayerMask(int layer) => _layerMasks[layer];

        public void RereadLayerMatrix()
        {
            for (int layer = 0; layer < 32; layer++) _layerMasks[layer] = ReadLayerMask(layer);
            MarkAllChanged();
        }

        public void MarkAllChanged()
        {
            foreach (var registration in Enabled) registration.MarkChanged();
        }

        public void MarkUsersChanged(Mesh mesh)
        {
            foreach (var user in Enabled)
            {
                if (user.Shape && user.Shape.Geometry is MeshSource source && source.Mesh == mesh) user.MarkChanged();
            }
        }

        /// <summary>Has a registration looked at again before the next step or query.</summary>
        public void Reconsider(Registration registration) => _changed.Add(registration);

        /// <summary>The world, with the shapes that were enabled, disabled or changed since the last step.</summary>
        public HitpairWorld WorldForQuery()
        {
            ReconsiderChanged();
            Registry.Flush();
            return Registry.World;
        }

        public HitpairShape ShapeOf(ulong userData) => Registry.Bodies[userData].Shape;

        public void GetOverlaps(Registration registration, ICollection<HitpairShape> results)
        {
            Dispatcher.ListOverlaps(registration, _overlapped);
            foreach (int slot in _overlapped) results.Add(Registry.Bodies[slot].Shape);
        }

        public void ShiftOrigin(Float3 newOrigin)
        {
            Registry.World.ShiftOrigin(newOrigin);
            Movers.ShiftOrigin(newOrigin);
        }

        public void SyncTransforms()
        {
            Watched.MarkChanges();
            Movers.Gather(WorldForQuery(), HitpairTriggers.Plane);
        }

        public void Step()
        {
            if (_stepping) throw new InvalidOperationException("A listener cannot step Hitpair's triggers.");
            _stepping = true;
            try
            {
                _clock.Restart();
                using (GatherMarker.Auto()) Gather();
                double gathered = _clock.Elapsed.TotalMilliseconds;
                using (StepMarker.Auto()) Registry.World.Step();
                double searched = _clock.Elapsed.TotalMilliseconds;
                using (DispatchMarker.Auto()) Dispatcher.Dispatch();
                double dispatched = _clock.Elapsed.TotalMilliseconds;
                // As in physics, events come from the poses before the push, so shapes that press on each other
                // overlap.
                using (SeparateMarker.Auto()) Crowd.Separate(Registry);
                double separated = _clock.Elapsed.TotalMilliseconds;
                LastTimes = (gathered, searched - gathered, dispatched - searched, separated - dispatched);
            }
            finally
            {
                _stepping = false;
            }
        }

        public void Dispose()
        {
            try
            {
                KeepFinalOverlaps();
            }
            finally
            {
                IsDisposed = true;
                Movers.Dispose();
                Crowd.Dispose();
                Dispatcher.Dispose();
            }
        }

        private static int ReadLayerMask(int layer)
        {
#if HITPAIR_PHYSICS_2D
            if (HitpairTriggers.UsePhysics2D) return Physics2D.GetLayerCollisionMask(layer);
#endif
            int mask = 0;
            for (int other = 0; other < 32; other++)
            {
                if (!Physics.GetIgnoreLayerCollision(layer, other)) mask |= 1 << other;
            }
            return mask;
        }

        /// <summary>A failure that lasts, such as too many pairs, is logged once rather than in every step.</summary>
        private void StepFromLoop()
        {
            try
            {
                Step();
                _lastFailure = null;
            }
            catch (HitpairException error)
            {
                if (error.Message != _lastFailure) Debug.LogException(error);
                _lastFailure = error.Message;
            }
        }

        private void Gather()
        {
            if (Crowd.UpdateLayers()) MarkAllChanged();
            for (int left = Math.Min(PolledPerStep, Enabled.Count); left > 0; left--)
            {
                _nextPolled = (_nextPolled + 1) % Enabled.Count;
                Enabled[_nextPolled].Poll();
            }
            Watched.MarkChanges();
            ReconsiderChanged();
            Registry.BeginStep();
            Movers.Gather(Registry.World, HitpairTriggers.Plane);
        }

        private void ReconsiderChanged()
        {
            foreach (var registration in _changed) registration.Reconsider();
            _changed.Clear();
        }

        /// <summary>When a player quits, <c>OnDestroy</c> comes after the world has gone, and may still ask.</summary>
        private void KeepFinalOverlaps()
        {
            foreach (var body in Registry.Origins)
            {
                if (!(body.Source is Registration registration) || registration.SteppedId != body.Id) continue;
                if (Dispatcher.CountOverlaps(registration) == 0) continue;
                GetOverlaps(registration, registration.FinalOverlaps = new List<HitpairShape>());
            }
        }
    }
}

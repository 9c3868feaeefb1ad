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
        private static readonly ProfilerMarker StepMarker = new ProfilerMarker("Hitpair.Step");
        private static readonly ProfilerMarker DispatchMarker = new ProfilerMarker("Hitpair.Dispatch");

        public readonly Dispatcher<HitpairShape> Dispatcher = new Dispatcher<HitpairShape>();
        public readonly Movers Movers = new Movers();
        public readonly Owners Owners;
        /// <summary>The enabled shapes, and those of them that are proxies of colliders that move.</summary>
        public readonly RegistrationList Enabled = new RegistrationList(0), Watched = new RegistrationList(1);

        private readonly List<Registration> _changed = new List<Registration>();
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

        public Roster<HitpairShape> Roster => Dispatcher.Roster;

        public bool IsDisposed { get; private set; }

        public int StepCount { get; private set; }

        /// <summary>The parts of the last step, in milliseconds.</summary>
        public (double Gather, double Search, double Dispatch) LastTimes { get; private set; }

        public int LayerMask(int layer) => _layerMasks[layer];

        public void RereadLayerMatrix()
        {
            for (int layer = 0; layer < 32; layer++)
            {
                _layerMasks[layer] = 0;
                for (int other = 0; other < 32; other++)
                {
                    if (!Physics.GetIgnoreLayerCollision(layer, other)) _layerMasks[layer] |= 1 << other;
                }
            }
            MarkAllChanged();
        }

        public void MarkAllChanged()
        {
            for (int i = 0; i < Enabled.Count; i++) Enabled[i].MarkChanged();
        }

        /// <summary>Has a registration looked at again before the next step or query.</summary>
        public void Reconsider(Registration registration) => _changed.Add(registration);

        /// <summary>The world, with the shapes that were enabled, disabled or changed since the last step.</summary>
        public HitpairWorld WorldForQuery()
        {
            ApplyChanges(false);
            return Roster.World;
        }

        public void ShiftOrigin(Float3 newOrigin) => Roster.World.ShiftOrigin(newOrigin);

        public void Sync(bool forStep)
        {
            ApplyChanges(forStep);
            Movers.Gather(Roster.World, HitpairTriggers.Plane);
        }

        public void Step()
        {
            if (_stepping) throw new InvalidOperationException("A listener cannot step Hitpair's triggers.");
            _stepping = true;
            try
            {
                StepCount++;
                _clock.Restart();
                using (GatherMarker.Auto())
                {
                    Poll();
                    Sync(true);
                }
                double gathered = _clock.Elapsed.TotalMilliseconds;
                using (StepMarker.Auto()) Roster.World.Step();
                double searched = _clock.Elapsed.TotalMilliseconds;
                using (DispatchMarker.Auto()) Dispatcher.Dispatch();
                LastTimes = (gathered, searched - gathered, _clock.Elapsed.TotalMilliseconds - searched);
            }
            finally
            {
                _stepping = false;
            }
        }

        public void Dispose()
        {
            IsDisposed = true;
            Movers.Dispose();
            Dispatcher.Dispose();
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

        private void Poll()
        {
            for (int i = 0; i < Watched.Count; i++) Watched[i].Poll();
            for (int left = Math.Min(PolledPerStep, Enabled.Count); left > 0; left--)
            {
                _nextPolled = (_nextPolled + 1) % Enabled.Count;
                Enabled[_nextPolled].Poll();
                Enabled[_nextPolled].FindListeners();
            }
        }

        private void ApplyChanges(bool forStep)
        {
            foreach (var registration in _changed) registration.Reconsider();
            _changed.Clear();
            Roster.Flush(forStep);
        }
    }
}

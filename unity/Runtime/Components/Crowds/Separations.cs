using System;
using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>Runs the enabled separations at the end of each step, on one crowd for each physics scene.</summary>
    internal sealed class Separations : IDisposable
    {
        public readonly List<HitpairSeparation> All = new List<HitpairSeparation>();

        private readonly SceneMirror _mirror;
        private readonly List<Crowd> _crowds = new List<Crowd>();

        private Separations(Driver driver)
        {
            _mirror = driver.Mirror;
            _mirror.Registry.Applied += OnApplied;
            _mirror.Leaving += shape => CrowdOf(shape.Space)?.Remove((Registration)shape);
            _mirror.Shifted += newOrigin => _crowds.ForEach(crowd => crowd.ShiftOrigin(newOrigin));
            driver.Stepping += FollowLayers;
            driver.Pushing += Separate;
        }

        public static Separations Current { get; private set; }

        /// <summary>Null once the session has ended.</summary>
        public static Separations Start()
        {
            if (Current != null || !(Driver.Start() is Driver driver)) return Current;
            Current = new Separations(driver);
            PlaySession.AtEnd(Current.Dispose);
            return Current;
        }

        public Crowd CrowdOf(PhysicsSpace space)
        {
            foreach (var crowd in _crowds)
            {
                if (crowd.Space == space) return crowd;
            }
            return null;
        }

        public void Dispose()
        {
            Current = null;
            _crowds.ForEach(crowd => crowd.Dispose());
        }

        private void FollowLayers()
        {
            int layers = 0;
            foreach (var separation in All) layers |= separation.layers;
            _mirror.PushedLayers = layers;
        }

        private void OnApplied(MirroredShape shape, bool wasPlaced)
        {
            var (member, crowd) = ((Registration)shape, CrowdOf(shape.Space));
            bool isOnLayers = shape.IsOn && (_mirror.PushedLayers >> shape.Filter.Layer & 1) != 0;
            var yielding = isOnLayers ? shape.Yielding : Yielding.Never;
            if (yielding == Yielding.Never || !member.Shape.CheckMovable())
            {
                crowd?.Remove(member);
                return;
            }
            if (crowd == null) _crowds.Add(crowd = new Crowd(shape.Space));
            crowd.Set(member, waits: yielding == Yielding.OnceItHasMoved, wasPlaced);
        }

        private void Separate()
        {
            for (int i = _crowds.Count - 1; i >= 0; i--)
            {
                _crowds[i].Trim();
                if (_mirror.Spaces.All.Contains(_crowds[i].Space)) continue;
                _crowds[i].Dispose();
                _crowds.RemoveAt(i);
            }
            if (All.Count == 0 || _crowds.Count == 0) return;
            // A shape that a handler has just disabled must not push, nor a new one from where it was spawned.
            _mirror.FlushNewcomers();
            foreach (var separation in All)
            {
                if (!separation.TryGetSettings(_mirror.Game.Plane, out var settings)) continue;
                settings.Layers = _mirror.Filters.BitsOf(settings.Layers);
                if (settings.Layers == 0) continue;
                foreach (var crowd in _crowds) crowd.Separate(settings);
            }
        }
    }
}

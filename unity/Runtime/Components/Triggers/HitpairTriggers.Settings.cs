using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>When the triggers are stepped.</summary>
    public enum StepTiming
    {
        /// <summary>After FixedUpdate and physics, as Unity's triggers are.</summary>
        FixedUpdate = 0,
        /// <summary>In every frame, after LateUpdate.</summary>
        EachFrame = 1,
        /// <summary>Only by <see cref="HitpairTriggers.Step"/>.</summary>
        Manual = 2,
    }

    // The project's settings are loaded when one is first used, so no script can be too early to change them.
    public static partial class HitpairTriggers
    {
        private static bool _isLoaded, _usePhysics2D, _useArticulationBodies;
        private static StepTiming _timing;
        private static TriggerPlane _plane;

        public static StepTiming Timing
        {
            get => Loaded(ref _timing);
            set
            {
                Arguments.CheckMember((int)value, (int)StepTiming.Manual, typeof(StepTiming), nameof(Timing));
                Loaded(ref _timing) = value;
            }
        }

        /// <summary>
        /// For a 2D game, the plane that shapes and queries are flattened onto, whatever their depth or tilt.
        /// </summary>
        public static TriggerPlane Plane
        {
            get => Loaded(ref _plane);
            set
            {
                Arguments.CheckMember((int)value, (int)TriggerPlane.XZ, typeof(TriggerPlane), nameof(Plane));
                Loaded(ref _plane) = value;
                Driver.Current?.MarkAllChanged();
            }
        }

        /// <summary>Makes a Rigidbody2D an owner, and uses the layer collision matrix of 2D physics.</summary>
        public static bool UsePhysics2D
        {
            get => Loaded(ref _usePhysics2D);
            set
            {
#if !HITPAIR_PHYSICS_2D
                if (value)
                {
                    throw new ArgumentException(
                        "UsePhysics2D needs the built-in package Physics 2D, which is disabled.", nameof(UsePhysics2D));
                }
#endif
                Loaded(ref _usePhysics2D) = value;
                Driver.Current?.RereadLayerMatrix();
            }
        }

        /// <summary>Makes an ArticulationBody an owner, as a Rigidbody is.</summary>
        public static bool UseArticulationBodies
        {
            get => Loaded(ref _useArticulationBodies);
            set
            {
                Loaded(ref _useArticulationBodies) = value;
                Driver.Current?.MarkAllChanged();
            }
        }

        internal static void ForgetSettings() => _isLoaded = false;

        internal static void RestoreSettings(StepTiming timing, TriggerPlane plane, bool in2D, bool articulations) =>
            (_isLoaded, _timing, _plane, _usePhysics2D, _useArticulationBodies) =
            (true, timing, plane, in2D, articulations);

        private static ref T Loaded<T>(ref T setting)
        {
            if (!_isLoaded) Load();
            return ref setting;
        }

        private static void Load()
        {
            RestoreSettings(StepTiming.FixedUpdate, TriggerPlane.None, false, false);
            var stored = HitpairSettings.Load();
            if (!stored) return;
            void Apply(Action setter)
            {
                try
                {
                    setter();
                }
                catch (ArgumentException error)
                {
                    Debug.LogError($"Project Settings > Hitpair has a value that is left out. {error.Message}", stored);
                }
            }
            Apply(() => Timing = stored.Timing);
            Apply(() => Plane = stored.Plane);
            Apply(() => UsePhysics2D = stored.UsePhysics2D);
            Apply(() => UseArticulationBodies = stored.UseArticulationBodies);
        }
    }
}

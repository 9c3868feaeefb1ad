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

    /// <summary>
    /// The settings and the queries of all Hitpair shapes, as <c>Physics</c> is for colliders. Use it from the main
    /// thread. The settings return to their defaults whenever play mode starts.
    /// </summary>
    public static partial class HitpairTriggers
    {
        private static TriggerPlane _plane;

        public static StepTiming Timing { get; set; }

        /// <summary>
        /// For a 2D game, the plane that shapes and queries are flattened onto, whatever their depth.
        /// </summary>
        public static TriggerPlane Plane
        {
            get => _plane;
            set
            {
                _plane = value;
                Driver.Current?.MarkAllChanged();
            }
        }

        /// <summary>
        /// Reads the transforms, finds the overlaps and calls the listeners. A listener must not call it.
        /// </summary>
        public static void Step() => Driver.Current?.Step();

        /// <summary>Makes queries see the moving shapes where they are now, rather than at the last step.</summary>
        public static void SyncTransforms() => Driver.Current?.Sync(false);

        /// <summary>
        /// Call this after <c>Physics.IgnoreLayerCollision</c>. The matrix is otherwise read only once.
        /// </summary>
        public static void RereadLayerMatrix() => Driver.Current?.RereadLayerMatrix();

        /// <summary>Keeps two enabled shapes from overlapping until either is disabled, or lets them again.</summary>
        public static void IgnoreCollision(HitpairShape first, HitpairShape second, bool ignore = true)
        {
            if (first == null) throw new ArgumentNullException(nameof(first));
            if (second == null) throw new ArgumentNullException(nameof(second));
            first.RegisterEarly();
            second.RegisterEarly();
            var world = Driver.Current?.WorldForQuery();
            if (world == null || IdOf(first) == default || IdOf(second) == default)
            {
                throw new InvalidOperationException($"\"{first.name}\" and \"{second.name}\" must both be enabled.");
            }
            world.Ignore(IdOf(first), IdOf(second), ignore);
        }

        /// <summary>Call this when every object has been moved by minus <paramref name="newOrigin"/>.</summary>
        public static void ShiftOrigin(Vector3 newOrigin) => Driver.Current?.ShiftOrigin(Flatten(newOrigin));

        /// <summary>How any two shapes meet as of the last step. False if either is not enabled.</summary>
        public static bool TryGetContact(HitpairShape first, HitpairShape second, out Contact contact)
        {
            var world = Driver.Current?.WorldForQuery();
            bool known = world != null && IdOf(first) != default && IdOf(second) != default;
            contact = known ? world.Contact(IdOf(first), IdOf(second)) : default;
            return known;
        }

        private static BodyId IdOf(HitpairShape shape) =>
            shape is object && shape.Registration?.Driver == Driver.Current ? shape.Registration.Id : default;

        private static Float3 Flatten(Vector3 value) =>
            new Float3(value.x, _plane == TriggerPlane.XZ ? 0 : value.y, _plane == TriggerPlane.XY ? 0 : value.z);
    }
}

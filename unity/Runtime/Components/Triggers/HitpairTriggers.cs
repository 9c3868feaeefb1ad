using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// The settings and the queries of all Hitpair shapes, as <c>Physics</c> is for colliders. Use it from the main
    /// thread. The settings return to those of Project Settings > Hitpair whenever play mode starts.
    /// </summary>
    public static partial class HitpairTriggers
    {
        /// <summary>
        /// Reads the transforms, finds the overlaps and calls the listeners. A listener must not call it.
        /// </summary>
        public static void Step() => Driver.Current?.Step();

        /// <summary>Makes queries see the moving shapes where they are now, rather than at the last step.</summary>
        public static void SyncTransforms() => Driver.Current?.SyncTransforms();

        /// <summary>
        /// Call this after <c>IgnoreLayerCollision</c>. The matrix is otherwise read only once.
        /// </summary>
        public static void RereadLayerMatrix() => Driver.Current?.RereadLayerMatrix();

        /// <summary>
        /// Call this after an edit to a mesh that kept its bounds and its number of vertices. Others are noticed.
        /// </summary>
        public static void RereadMesh(Mesh mesh)
        {
            GeometrySources.Reread(mesh ? mesh : throw new ArgumentNullException(nameof(mesh)));
            Driver.Current?.MarkUsersChanged(mesh);
        }

        /// <summary>Keeps two enabled shapes from overlapping until either is disabled, or lets them again.</summary>
        public static void IgnoreCollision(HitpairShape first, HitpairShape second, bool ignore = true)
        {
            if (first == null) throw new ArgumentNullException(nameof(first));
            if (second == null) throw new ArgumentNullException(nameof(second));
            first.RegisterEarly();
            second.RegisterEarly();
            Driver.Current?.WorldForQuery();
            if (RegistrationOf(first)?.IsEnabled != true || RegistrationOf(second)?.IsEnabled != true)
            {
                throw new InvalidOperationException($"\"{first.name}\" and \"{second.name}\" must both be enabled.");
            }
            Driver.Current.Registry.Ignore(first.Registration, second.Registration, ignore);
        }

        /// <summary>Call this when every object has been moved by minus <paramref name="newOrigin"/>.</summary>
        public static void ShiftOrigin(Vector3 newOrigin) => Driver.Current?.ShiftOrigin(Flatten(newOrigin));

        /// <summary>How any two shapes meet as of the last step. False if either is not enabled.</summary>
        public static bool TryGetContact(HitpairShape first, HitpairShape second, out Contact contact)
        {
            var world = Driver.Current?.WorldForQuery();
            BodyId a = RegistrationOf(first)?.Id ?? default, b = RegistrationOf(second)?.Id ?? default;
            bool known = a != default && b != default;
            contact = known ? world.ContactInPlane(a, b, Plane) : default;
            return known;
        }

        /// <summary>It takes the bodies of the last step, which the world keeps until the next.</summary>
        internal static bool TryGetImpact(HitpairShape first, HitpairShape second, out Contact impact)
        {
            BodyId a = RegistrationOf(first)?.SteppedId ?? default, b = RegistrationOf(second)?.SteppedId ?? default;
            impact = default;
            if (a == default || b == default) return false;
            var world = Driver.Current.Registry.World;
            impact = world.TryGetImpact(a, b, out var swept)
                ? new Contact(Flattening.Point(Plane, swept.Point), Flattening.Point(Plane, swept.Normal), 0)
                : world.ContactInPlane(a, b, Plane);
            return true;
        }

        private static Registration RegistrationOf(HitpairShape shape) =>
            shape?.Registration?.Driver == Driver.Current ? shape?.Registration : null;

        private static Float3 Flatten(Vector3 value) => Flattening.Point(Plane, value.ToFloat3());
    }
}

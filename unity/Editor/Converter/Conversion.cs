using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>One original collider to convert, with what is known of its copies.</summary>
    internal sealed class Conversion
    {
        public Conversion(Component original)
        {
            (Collider, Object, Name) = (original, original.gameObject, $"The {Prefabs.Describe(original)}");
            IsTrigger = Colliders.IsTrigger(original);
            (Replacement, Path) = (Replacement.For(original), Prefabs.PathOf(original));
            Address = Path == null ? null : new PrefabAddress(original);
        }

        /// <summary>
        /// In a prefab, this is good only until some prefab is saved. The address is good after that.
        /// </summary>
        public Component Collider { get; }

        public GameObject Object { get; }

        public string Name { get; }

        public bool IsTrigger { get; }

        public Replacement Replacement { get; }

        /// <summary>The prefab that holds the collider, or null if a scene does.</summary>
        public string Path { get; }

        public PrefabAddress Address { get; }

        /// <summary>Where the new shape is in the prefab, once that has been saved.</summary>
        public PrefabAddress ShapeAddress { get; set; }

        public List<CopyOverride> Overrides { get; } = new List<CopyOverride>();

        /// <summary>The scenes that use its prefab and are not open, so that their copies cannot be read.</summary>
        public SortedSet<string> ClosedScenes { get; } = new SortedSet<string>(StringComparer.Ordinal);

        /// <summary>What to tell the user if it is converted.</summary>
        public List<(string Text, GameObject Context)> Caveats { get; } = new List<(string, GameObject)>();

        /// <summary>Why it stays as it is, or null.</summary>
        public string Obstacle { get; private set; }

        /// <summary>The first reason is the one that is listed. A null reason changes nothing.</summary>
        public void Leave(string reason) => Obstacle ??= reason;
    }

    /// <summary>A copy of a collider whose shape must differ from the one that it will inherit.</summary>
    internal sealed class CopyOverride
    {
        public CopyOverride(Conversion conversion, GameObject holder, Replacement wanted)
        {
            (Conversion, Object, Wanted) = (conversion, holder, wanted);
            (Name, Path) = (Prefabs.Describe(holder), Prefabs.PathOf(holder));
            Address = Path == null ? null : new PrefabAddress(holder);
        }

        public Conversion Conversion { get; }

        public GameObject Object { get; }

        /// <summary>Null if it must not have the shape: it removed the collider, or has a proxy already.</summary>
        public Replacement Wanted { get; }

        public string Name { get; }

        /// <summary>The variant or outer prefab that holds the copy, or null if a scene does.</summary>
        public string Path { get; }

        public PrefabAddress Address { get; }
    }
}

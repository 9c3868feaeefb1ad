using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed class HideInInspector : Attribute { }

    public partial struct Bounds
    {
        public Vector3 center, size;

        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);
    }

    public sealed partial class Mesh { public Bounds bounds = new Bounds(Vector3.zero, Vector3.one); }

    public sealed partial class MeshCollider { public Mesh sharedMesh; }

    public partial class Collider
    {
        /// <summary>A unit cube for every kind. As in Unity, it is empty while the collider is off.</summary>
        public Bounds bounds => new Bounds(transform.position, enabled ? Vector3.one : Vector3.zero);
    }

    public partial class Component
    {
        public void GetComponentsInChildren<T>(bool includeInactive, List<T> results)
        {
            results.Clear();
            results.AddRange(gameObject.GetComponentsInChildren<T>(includeInactive));
        }
    }
}

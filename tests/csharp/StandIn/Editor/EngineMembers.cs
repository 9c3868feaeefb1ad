// The members of the engine that only the editor's scripts use.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public partial struct Vector3
    {
        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new ArgumentOutOfRangeException(nameof(index)) };
            set => this = index switch
            {
                0 => new Vector3(value, y, z),
                1 => new Vector3(x, value, z),
                2 => new Vector3(x, y, value),
                _ => throw new ArgumentOutOfRangeException(nameof(index)),
            };
        }
    }

    public sealed partial class GameObject
    {
        public T[] GetComponentsInParent<T>(bool includeInactive)
        {
            var results = new List<T>();
            GetComponentsInParent(includeInactive, results);
            return results.ToArray();
        }
    }

    public sealed partial class Transform
    {
        public int GetSiblingIndex() => Live(Parent).Children.IndexOf(this);

        public Transform Find(string n) =>
            Live(n).Split('/').Aggregate(this, (at, step) => at?.Children.Find(child => child.Name == step));
    }

    public sealed partial class BoxCollider2D { public bool autoTiling; }
    public sealed class SpriteRenderer : Component { }
}

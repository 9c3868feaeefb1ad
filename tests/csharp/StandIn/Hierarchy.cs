namespace UnityEngine
{
    public partial struct Vector3
    {
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
    }

    public sealed partial class GameObject { public bool activeSelf => Live(_active); }

    public sealed partial class Transform
    {
        public int childCount => Children.Count;

        /// <summary>As in Unity, it is right only where nothing is skewed.</summary>
        public Vector3 lossyScale => parent ? Vector3.Scale(parent.lossyScale, localScale) : localScale;

        public Transform GetChild(int index) => Children[index];

        /// <summary>As in Unity, a transform is its own child.</summary>
        public bool IsChildOf(Transform other) => this == other || (parent && parent.IsChildOf(other));

        public Vector3 TransformPoint(Vector3 point) => localToWorldMatrix.MultiplyPoint(point);
    }
}

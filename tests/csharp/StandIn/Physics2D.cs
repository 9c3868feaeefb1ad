namespace UnityEngine
{
    public enum CapsuleDirection2D { Vertical, Horizontal }

    public sealed class Rigidbody2D : Component { public LayerMask includeLayers, excludeLayers; }

    public class Collider2D : Behaviour
    {
        public bool isTrigger, usedByEffector;
        public Vector2 offset;
        public LayerMask includeLayers, excludeLayers;
    }

    public sealed class CircleCollider2D : Collider2D { public float radius = 0.5f; }
    public sealed class BoxCollider2D : Collider2D { public Vector2 size = new Vector2(1, 1); public float edgeRadius; }
    public sealed class PolygonCollider2D : Collider2D { }
    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size = new Vector2(0.5f, 1); public CapsuleDirection2D direction;
    }
}

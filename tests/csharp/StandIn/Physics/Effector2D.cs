namespace UnityEngine
{
    /// <summary>Effectors hold their settings, and apply no force.</summary>
    public class Effector2D : Behaviour
    {
        private bool _useColliderMask = true;
        private int _colliderMask = ~0;

        public bool useColliderMask { get => Live(_useColliderMask); set => _useColliderMask = Live(value); }
        public int colliderMask { get => Live(_colliderMask); set => _colliderMask = Live(value); }
    }

    public class AreaEffector2D : Effector2D { }
}

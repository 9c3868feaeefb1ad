using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    /// <summary>
    /// World poses are kept up to date, and computed field by field, since Unity's native code gives them far faster
    /// than Mono could with vector operators.
    /// </summary>
    public sealed partial class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        internal Transform Parent;
        internal Vector3 LocalPosition, LocalScale = Vector3.one;
        internal Quaternion LocalRotation = Quaternion.identity, WorldRotation = Quaternion.identity;
        internal Matrix4x4 ToWorld = Matrix4x4.identity;
        /// <summary>It rises whenever the world pose is set.</summary>
        internal int Version = 1;

        /// <summary>For each axis, -1 if an odd number of scales from here to the root are negative, else 1.</summary>
        private Vector3 _mirror = Vector3.one;
        /// <summary>The inverse of the world rotation and scale, computed on demand.</summary>
        private Matrix4x4 _inverse;
        private bool _knowsInverse;

        public Transform parent { get { Call(); return Parent; } set => SetParent(value); }
        public Transform root => Live(Root);
        public int childCount => Live(Children.Count);
        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;
        public Matrix4x4 localToWorldMatrix { get { Call(); return ToWorld; } }
        public Vector3 forward => rotation * Vector3.forward;
        public Vector3 lossyScale => Live(LossyScale);
        public Quaternion rotation { get { Call(); return WorldRotation; } set => SetRotation(Live(value)); }
        public Vector3 localScale { get { Call(); return LocalScale; } set => SetLocalScale(Live(value)); }

        public Vector3 position
        {
            get
            {
                Call();
                Vector3 at;
                at.x = ToWorld.m03;
                at.y = ToWorld.m13;
                at.z = ToWorld.m23;
                return at;
            }
            set
            {
                Call();
                SetPosition(value.x, value.y, value.z);
            }
        }

        public Vector3 localPosition
        {
            get { Call(); return LocalPosition; }
            set { Call(); SetLocalPosition(value.x, value.y, value.z); }
        }

        public Quaternion localRotation
        {
            get { Call(); return LocalRotation; }
            set => SetLocalRotation(Live(value));
        }

        internal Transform Root => Parent is null ? this : Parent.Root;

        internal Vector3 Position => new Vector3(ToWorld.m03, ToWorld.m13, ToWorld.m23);

        /// <summary>The world matrix's diagonal once the world rotation is taken out. Skew is lost.</summary>
        internal Vector3 LossyScale
        {
            get
            {
                if (Parent is null) return LocalScale;
                // Where nothing is turned against a stretched parent, the product is the same and has no rounding.
                var outer = Parent.LossyScale;
                bool aligned = LocalRotation.x == 0 && LocalRotation.y == 0 && LocalRotation.z == 0;
                if (aligned || Parent.IsUniform()) return Vector3.Scale(outer, LocalScale);
                var back = WorldRotation.Conjugate;
                return new Vector3(
                    (back * ToWorld.Column(0)).x, (back * ToWorld.Column(1)).y, (back * ToWorld.Column(2)).z);
            }
        }

        public Transform GetChild(int index) => Children[Live(index)];

        /// <summary>As in Unity, a transform is its own child.</summary>
        public bool IsChildOf(Transform parent) =>
            IsUnder(Live(parent) ?? throw new ArgumentNullException(nameof(parent)));

        public Vector3 TransformPoint(Vector3 position) => ToWorld.MultiplyPoint(Live(position));

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            SetRotation(Live(rotation));
            SetPosition(position.x, position.y, position.z);
        }

        public void SetParent(Transform p) => SetParent(p, true);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Call();
            if (!parent) parent = null;
            if (ReferenceEquals(parent, Parent) || (parent is object && parent.IsUnder(this))) return;
            Reparent(parent, worldPositionStays);
            foreach (var script in Object.Below<MonoBehaviour>(false).Where(it => !it.Destroyed))
            {
                Headless.Send(script, "OnTransformParentChanged");
            }
        }

        internal void Reparent(Transform parent, bool worldPositionStays)
        {
            var (before, turn) = (ToWorld, WorldRotation);
            bool rescales = worldPositionStays && (IsScaled(Parent) || IsScaled(parent));
            Parent?.Children.Remove(this);
            (Parent = parent)?.Children.Add(this);
            Recompute();
            if (worldPositionStays)
            {
                SetRotation(turn);
                SetPosition(before.m03, before.m13, before.m23);
            }
            if (rescales)
            {
                SetLocalScale(Vector3.one);
                var scale = Inverse() * before;
                SetLocalScale(new Vector3(scale.m00, scale.m11, scale.m22));
            }
            if (parent is object) Object.MoveTo(parent.Object.Scene);
            Object.UpdateActive();
        }

        internal void SetPosition(float x, float y, float z)
        {
            var parent = Parent;
            if (parent is null)
            {
                SetLocalPosition(x, y, z);
                return;
            }
            ref var m = ref parent.Inverse();
            x -= parent.ToWorld.m03;
            y -= parent.ToWorld.m13;
            z -= parent.ToWorld.m23;
            SetLocalPosition(
                m.m00 * x + m.m01 * y + m.m02 * z,
                m.m10 * x + m.m11 * y + m.m12 * z,
                m.m20 * x + m.m21 * y + m.m22 * z);
        }

        internal void SetLocalPosition(float x, float y, float z)
        {
            LocalPosition.x = x;
            LocalPosition.y = y;
            LocalPosition.z = z;
            RecomputePosition();
            if (Children.Count > 0) MoveChildren();
        }

        internal void SetRotation(Quaternion world) =>
            SetLocalRotation(Parent is null ? world : Parent.Mirrored(Parent.WorldRotation.Conjugate * world));

        internal void SetLocalRotation(Quaternion local)
        {
            LocalRotation = local;
            Recompute();
        }

        internal void SetLocalScale(Vector3 scale)
        {
            LocalScale = scale;
            Recompute();
        }

        internal void Recompute()
        {
            Matrix4x4.Compose(LocalPosition, LocalRotation, LocalScale, out ToWorld);
            WorldRotation = LocalRotation;
            _mirror = new Vector3(LocalScale.x < 0 ? -1 : 1, LocalScale.y < 0 ? -1 : 1, LocalScale.z < 0 ? -1 : 1);
            if (Parent is object)
            {
                ToWorld = Parent.ToWorld * ToWorld;
                WorldRotation = Parent.WorldRotation * Parent.Mirrored(LocalRotation);
                _mirror = Vector3.Scale(_mirror, Parent._mirror);
            }
            _knowsInverse = false;
            Version++;
            for (int i = 0; i < Children.Count; i++) Children[i].Recompute();
        }

        private static bool IsScaled(Transform it) => it is object && (!it.IsUniform() || it.LossyScale.x != 1);

        private bool IsUniform() =>
            LocalScale.x == LocalScale.y && LocalScale.y == LocalScale.z && (Parent is null || Parent.IsUniform());

        private bool IsUnder(Transform other) => ReferenceEquals(this, other) || (Parent?.IsUnder(other) ?? false);

        /// <summary>A child's rotation as this transform's mirroring shows it.</summary>
        private Quaternion Mirrored(Quaternion q) => new Quaternion(
            q.x * _mirror.y * _mirror.z, q.y * _mirror.x * _mirror.z, q.z * _mirror.x * _mirror.y, q.w);

        private void MoveChildren()
        {
            for (int i = 0; i < Children.Count; i++)
            {
                Children[i].RecomputePosition();
                Children[i].MoveChildren();
            }
        }

        private void RecomputePosition()
        {
            float x = LocalPosition.x, y = LocalPosition.y, z = LocalPosition.z;
            Version++;
            if (Parent is null)
            {
                ToWorld.m03 = x;
                ToWorld.m13 = y;
                ToWorld.m23 = z;
                return;
            }
            ref var m = ref Parent.ToWorld;
            ToWorld.m03 = m.m00 * x + m.m01 * y + m.m02 * z + m.m03;
            ToWorld.m13 = m.m10 * x + m.m11 * y + m.m12 * z + m.m13;
            ToWorld.m23 = m.m20 * x + m.m21 * y + m.m22 * z + m.m23;
        }

        private ref Matrix4x4 Inverse()
        {
            if (!_knowsInverse) ComputeInverse();
            return ref _inverse;
        }

        /// <summary>An axis whose scale is zero maps to zero.</summary>
        private void ComputeInverse()
        {
            static float Reciprocal(float scale) => scale == 0 ? 0 : 1 / scale;
            var shrink = new Vector3(Reciprocal(LocalScale.x), Reciprocal(LocalScale.y), Reciprocal(LocalScale.z));
            Matrix4x4.Compose(default, Quaternion.identity, shrink, out var unscale);
            Matrix4x4.Compose(default, LocalRotation.Conjugate, Vector3.one, out var unturn);
            _inverse = Parent is null ? unscale * unturn : unscale * unturn * Parent.Inverse();
            _knowsInverse = true;
        }
    }
}

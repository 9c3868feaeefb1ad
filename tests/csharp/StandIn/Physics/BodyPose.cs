using System;

namespace UnityEngine
{
    /// <summary>
    /// Where physics has a body, which can differ from its transform. A sync copies a transform that was written to
    /// into the pose, and a step ends by copying the pose into the transform.
    /// <para>Where the manual is silent, it makes the choices that lose a careless write:</para>
    /// <list type="bullet">
    /// <item>Of a write to the transform and one to the body, the later wins. A sync takes both the position and the
    /// rotation, even if only one was written.</item>
    /// <item>A step does not sync an interpolated body, and leaves its transform where the step began.</item>
    /// <item>A body that physics moves or teleports does not carry the bodies below it. A dynamic one stays where it
    /// is. The transform of any other goes along, which the next sync takes for a write.</item>
    /// </list>
    /// </summary>
    internal sealed class BodyPose
    {
        public static readonly UnorderedList<BodyPose> Active = new UnorderedList<BodyPose>();
        public static readonly Comparison<BodyPose> ParentsFirst = (a, b) => Depth(a.Transform) - Depth(b.Transform);

        private readonly IBody _body;
        private readonly Component _component;
        private Placement _now, _atStartOfStep;
        /// <summary>The pose and the transform, as they were when one was last copied into the other.</summary>
        private Placement _shown, _seen;
        /// <summary>The transform's versions when the body's position and rotation were last set.</summary>
        private int _positionSetAt, _rotationSetAt;
        private bool _wasPlaying;

        public BodyPose(IBody body) => (_body, _component) = (body, (Component)body);

        /// <summary>It rises whenever the pose changes.</summary>
        public int Version { get; private set; }

        public Transform Transform => _component.Object.Transform;

        public Simulation Simulation => Is2D ? _component.Object.Scene.Physics2D : _component.Object.Scene.Physics3D;

        public Placement Now => _now;

        /// <summary>As scripts see it. A body that is out of the simulation has only its transform.</summary>
        public Vector3 Position
        {
            get => AutoSynced().Position;
            set
            {
                AutoSynced();
                _positionSetAt = Transform.Version;
                MoveTo(new Placement(value, _now.Rotation));
            }
        }

        /// <inheritdoc cref="Position"/>
        public Quaternion Rotation
        {
            get => AutoSynced().Rotation;
            set
            {
                AutoSynced();
                _rotationSetAt = Transform.Version;
                MoveTo(new Placement(_now.Position, value));
            }
        }

        /// <summary>Whether the step that is ending has changed what its transform should show.</summary>
        public bool HasNews => !ToShow.Is(_shown);

        /// <summary>Whether a step puts back a transform that something else has moved.</summary>
        public bool HoldsTransform => _body.IsDynamic || _body.IsInterpolated;

        public bool TransformHasMoved => !Placement.Of(Transform).Is(_seen);

        private bool Is2D => _component is Rigidbody2D;

        private Placement ToShow => _body.IsInterpolated ? _atStartOfStep : _now;

        /// <summary>A body starts at its transform, whenever it or play mode is switched on.</summary>
        /// <returns>Whether it has joined or left the simulation.</returns>
        public bool UpdateRunning()
        {
            bool switched = Active.Set(this, _component.IsOn);
            if (switched || _wasPlaying != Application.Playing)
            {
                (_wasPlaying, _positionSetAt, _rotationSetAt) = (Application.Playing, 0, 0);
                MoveTo(_shown = _seen = Placement.Of(Transform));
            }
            return switched;
        }

        /// <param name="isAsked">False for the sync with which a step begins.</param>
        public void Sync(bool isAsked)
        {
            bool ignores = _component is ArticulationBody || (_body.IsInterpolated && !isAsked);
            if ((ignores && Application.Playing) || !TransformHasMoved) return;
            _shown = _seen = Placement.Of(Transform);
            MoveTo(new Placement(
                _positionSetAt == Transform.Version ? _now.Position : _seen.Position,
                _rotationSetAt == Transform.Version ? _now.Rotation : _seen.Rotation));
        }

        public void MoveTo(in Placement to)
        {
            _now = to;
            Version++;
        }

        public void Integrate(float seconds)
        {
            _atStartOfStep = _now;
            var to = new Placement(_body.Advance(_now.Position, seconds), _now.Rotation);
            if (!to.Is(_now)) MoveTo(to);
        }

        /// <summary>Writes the transform. A 2D body leaves its z alone.</summary>
        public void Show()
        {
            var (at, transform) = (ToShow.Position, Transform);
            if (!Placement.Same(ToShow.Rotation, transform.WorldRotation)) transform.SetRotation(ToShow.Rotation);
            transform.SetPosition(at.x, at.y, Is2D ? transform.ToWorld.m23 : at.z);
            (_shown, _seen) = (ToShow, Placement.Of(transform));
        }

        private static int Depth(Transform it) => it.Parent is null ? 0 : 1 + Depth(it.Parent);

        private Placement AutoSynced()
        {
            if (!_component.IsOn) return Placement.Of(Transform);
            if (Simulation.SyncsByItself) Sync(true);
            return _now;
        }
    }

    /// <summary>What a <see cref="BodyPose"/> needs of its component.</summary>
    internal interface IBody
    {
        bool IsDynamic { get; }
        bool IsInterpolated { get; }

        /// <summary>Where a step takes it.</summary>
        Vector3 Advance(Vector3 from, float seconds);
    }

    /// <summary>A position and a rotation in world space.</summary>
    internal readonly struct Placement
    {
        public readonly Vector3 Position;
        public readonly Quaternion Rotation;

        public Placement(Vector3 position, Quaternion rotation) => (Position, Rotation) = (position, rotation);

        public static Placement Of(Transform transform) => new Placement(transform.Position, transform.WorldRotation);

        public static bool Same(in Quaternion a, in Quaternion b) =>
            a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;

        public bool Is(in Placement other) =>
            Position.x == other.Position.x && Position.y == other.Position.y && Position.z == other.Position.z
            && Same(Rotation, other.Rotation);

        /// <summary>Where it ends up if it is fixed to something that moves.</summary>
        public Placement Carried(in Placement from, in Placement to)
        {
            var turn = Same(from.Rotation, to.Rotation) ? Quaternion.identity : to.Rotation * from.Rotation.Conjugate;
            return new Placement(to.Position + turn * (Position - from.Position), turn * Rotation);
        }
    }
}

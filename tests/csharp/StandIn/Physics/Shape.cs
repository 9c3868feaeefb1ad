using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>A collider as the simulation holds it. This is all that 3D and 2D have in common.</summary>
    internal abstract class Shape
    {
        public readonly Component Collider;
        public readonly List<TriggerPair> Pairs = new List<TriggerPair>();
        /// <summary>Null while the collider is off.</summary>
        public Simulation Simulation;
        public PhysicsPose Pose;
        /// <summary>It rises whenever a property of the collider changes the geometry.</summary>
        public int Edits;

        // The collider's settings, as the last step read them.
        public Component Body;
        public bool IsTrigger, CanMove;
        public int Layer, Include, Exclude, Priority;

        private HashSet<Shape> _ignored;
        private Geometry _geometry;
        private int _poseVersion, _builtEdits = -1, _sources;
        private bool _led;

        protected Shape(Component collider) => Collider = collider;

        /// <summary>Its geometry where physics last saw its transform.</summary>
        public Geometry Geometry
        {
            get
            {
                if (_builtEdits == Edits) return _geometry;
                (_geometry ??= new Geometry()).Clear();
                Build(_geometry, Pose);
                _builtEdits = Edits;
                return _geometry;
            }
        }

        /// <summary>It is empty while the collider is off.</summary>
        public Bounds Bounds
        {
            get
            {
                Simulation?.AutoSync();
                return Simulation == null || !IsPresent || Geometry.Bounds.IsEmpty
                    ? new Bounds(Collider.Object.Transform.Position, default)
                    : Bounds.Between((Vector3)Geometry.Bounds.Min, (Vector3)Geometry.Bounds.Max);
            }
        }

        /// <summary>False if something other than being off hides it from queries and triggers.</summary>
        public abstract bool IsPresent { get; }

        public abstract bool IsTriggerNow { get; }

        /// <summary>A number that changes when other objects that its geometry is made from do.</summary>
        protected abstract int Sources { get; }

        /// <summary>How far a script has set its body's position since the last step.</summary>
        protected abstract Vector3 Lead { get; }

        /// <summary>Reads the collider's settings. False if it can be in no pair.</summary>
        public abstract bool ReadSettings();

        public abstract void Build(Geometry geometry, in PhysicsPose pose);

        /// <summary>Moves it to another simulation, or to none. Its pairs end.</summary>
        public void Join(Simulation simulation)
        {
            if (simulation == Simulation) return;
            var left = Simulation;
            left?.Colliders.Set(this, false);
            (Simulation = simulation)?.Colliders.Set(this, true);
            if (simulation != null) Sync();
            left?.Withdraw(this);
        }

        public void WithdrawIfAbsent()
        {
            if (!IsPresent) Simulation?.Withdraw(this);
        }

        public void Sync()
        {
            var transform = Collider.Object.Transform;
            int sources = Sources;
            var lead = Lead;
            bool leads = lead.x != 0 || lead.y != 0 || lead.z != 0;
            if (_poseVersion == transform.Version && _sources == sources && !leads && !_led) return;
            (_poseVersion, _sources, _led) = (transform.Version, sources, leads);
            Pose.Read(transform);
            (Pose.Matrix.m03, Pose.Matrix.m13) = (Pose.Matrix.m03 + lead.x, Pose.Matrix.m13 + lead.y);
            Pose.Matrix.m23 += lead.z;
            _builtEdits = -1;
        }

        public bool Ignores(Shape other) => _ignored != null && _ignored.Contains(other);

        public void Ignore(Shape other, bool ignore)
        {
            if (Ignores(other) == ignore) return;
            if (ignore) (_ignored ??= new HashSet<Shape>()).Add(other);
            else _ignored.Remove(other);
            other.Ignore(this, ignore);
            if (PairWith(other) is TriggerPair pair) pair.Restarts = true;
        }

        public void ForgetIgnored()
        {
            if (_ignored == null) return;
            foreach (var other in _ignored)
            {
                if (other != this) other._ignored.Remove(this);
            }
            _ignored.Clear();
        }

        public TriggerPair PairWith(Shape other)
        {
            if (other.Pairs.Count < Pairs.Count) return other.PairWith(this);
            foreach (var pair in Pairs)
            {
                if ((pair.A == this ? pair.B : pair.A) == other) return pair;
            }
            return null;
        }
    }

    /// <summary>Two colliders that overlap, from their Enter on. A is the one that was created first.</summary>
    internal sealed class TriggerPair
    {
        public Shape A, B;
        /// <summary>The objects of their bodies when it began, or null.</summary>
        public GameObject BodyA, BodyB;
        /// <summary>The last step that found it.</summary>
        public int Step;
        /// <summary>The next step ends it, and begins another if they still overlap.</summary>
        public bool Restarts;
        public bool HasEnded;

        public void End()
        {
            HasEnded = true;
            A.Pairs.Remove(this);
            B.Pairs.Remove(this);
        }
    }
}

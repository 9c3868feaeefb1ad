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
        /// <summary>It rises whenever a property of the collider changes the geometry.</summary>
        public int Edits;

        // The collider's settings, as the last step read them.
        public Component Body;
        public bool IsTrigger, CanMove;
        public int Layer, Include, Exclude, Priority;

        private HashSet<Shape> _ignored;
        private Geometry _geometry;
        private int _poseVersion, _builtEdits = -1, _sources, _carrierVersion;
        /// <summary>Its transform at the last sync, and the same once its body has carried it.</summary>
        private PhysicsPose _read, _pose;
        /// <summary>Its body at the last sync, or null, and where that body's transform was.</summary>
        private BodyPose _carrier;
        private Placement _carrierTransform;

        protected Shape(Component collider) => Collider = collider;

        /// <summary>Where physics has it. It is fixed to its body as the last sync found it.</summary>
        public ref readonly PhysicsPose Pose
        {
            get
            {
                FollowCarrier();
                return ref _pose;
            }
        }

        /// <summary>Its geometry at <see cref="Pose"/>.</summary>
        public Geometry Geometry
        {
            get
            {
                FollowCarrier();
                if (_builtEdits == Edits) return _geometry;
                (_geometry ??= new Geometry()).Clear();
                Build(_geometry, _pose);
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

        /// <summary>A number that changes when other objects that its geometry is made from do.</summary>
        protected abstract int Sources { get; }

        /// <summary>The pose of the body that it is attached to, or null.</summary>
        protected abstract BodyPose Carrier { get; }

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
            var carrier = Carrier;
            if (_poseVersion == transform.Version && _sources == sources && _carrier == carrier) return;
            (_poseVersion, _sources, _carrier, _carrierVersion, _builtEdits) =
                (transform.Version, sources, carrier, -1, -1);
            _read.Read(transform);
            if (carrier == null) _pose = _read;
            else _carrierTransform = Placement.Of(carrier.Transform);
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

        private void FollowCarrier()
        {
            if (_carrier == null || _carrierVersion == _carrier.Version) return;
            (_carrierVersion, _builtEdits) = (_carrier.Version, -1);
            _pose = _read.Carried(_carrierTransform, _carrier.Now);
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

using System.Collections.Generic;
using UnityEngine;

namespace Hitpair
{
    /// <summary>One shape as one driver knows it.</summary>
    internal sealed class Registration : BodySource<HitpairShape>
    {
        public readonly Driver Driver;
        /// <summary>Where it is in the driver's lists of these names, or else -1.</summary>
        public int EnabledPlace = -1, WatchedPlace = -1;
        public TransformTable.Entry InCrowd;
        /// <summary>Once the driver has ended, the shapes that it overlapped in the last step.</summary>
        public List<HitpairShape> FinalOverlaps;

        /// <summary>
        /// Its own listeners, with the scripts beside it and without. Those hear through the owner's set instead when
        /// the shape is on its owner. These are two objects, so that an Exit reaches whoever heard the Enter.
        /// </summary>
        private ObjectListeners _withScripts, _eventsOnly;
        private TransformTable.Entry _mover;
        private LocalShape _local;
        private BodyRecord _described;
        /// <summary>Where a swept shape's path began, while it changes bodies for a new owner.</summary>
        private Float3? _pathStart;
        /// <summary>The id of the shape's geometry when it was last reconsidered.</summary>
        private ulong _geometry;
        private bool _changed;

        public Registration(HitpairShape shape, Driver driver) =>
            (Shape, Driver, _mover) = (shape, driver, new TransformTable.Entry(shape.KnownTransform));

        public bool IsEnabled => EnabledPlace >= 0 && !Driver.IsDisposed;

        /// <summary>The body as the world was last told of it, apart from the gathering of poses.</summary>
        public BodyRecord Described => _described;

        private ulong GeometryNow => Shape.Geometry?.Id.Value ?? 0;

        public void Enable()
        {
            if (IsEnabled) return;
            EnabledPlace = Driver.Enabled.Count;
            Driver.Enabled.Add(this);
            MarkChanged();
        }

        public void Disable()
        {
            if (!IsEnabled) return;
            Lists.RemoveBySwap(Driver.Enabled, EnabledPlace).EnabledPlace = EnabledPlace;
            EnabledPlace = -1;
            Driver.Watched.Remove(this);
            Leave();
            BodyRegistry<HitpairShape>.StopIgnoring(this);
        }

        public void MarkChanged()
        {
            if (_changed || !IsEnabled) return;
            _changed = true;
            Driver.Reconsider(this);
        }

        public void Refresh()
        {
            if (!IsEnabled) return;
            MarkChanged();
            FindListeners();
        }

        public void Teleport()
        {
            if (!IsEnabled) return;
            Reconsider();
            _pathStart = null;
            Driver.Registry.Teleport(this);
        }

        /// <summary>A C# event of the shape has gained or lost a handler.</summary>
        public void OnHandlersChanged()
        {
            _withScripts?.UpdateWants();
            _eventsOnly?.UpdateWants();
        }

        /// <summary>
        /// Looks for the changes that no step looks for in every shape, since that would cost too much.
        /// </summary>
        public void Poll()
        {
            if (!Shape || (!_changed && IsOutdated())) MarkChanged();
            FindListeners();
        }

        /// <summary>Joins, leaves or updates the world to suit the shape. A new owner means a new body.</summary>
        public void Reconsider()
        {
            _changed = false;
            if (!Shape) Disable();
            if (!IsEnabled) return;
            Shape.KnownLayer = Shape.KnownObject.layer;
            if (Shape.motion == ShapeMotion.Static) Driver.Watched.Remove(this);
            else Driver.Watched.Set(this);
            bool isAvailable = Shape.CheckAvailable();
            _geometry = GeometryNow;
            if (!isAvailable)
            {
                Leave();
                return;
            }
            var owner = FindOwner();
            if (IsPresent && OwnerChanged(owner))
            {
                bool hasPath = !IsNew && Driver.Movers.Has(_mover) && Shape.IsSwept;
                var pathStart = hasPath ? Driver.Movers.LastPosition(_mover) : _pathStart;
                Leave();
                _pathStart = pathStart;
            }
            if (!IsPresent) Join(owner);
            Driver.Registry.MarkChanged(this);
        }

        protected internal override void Describe(ref BodyRecord record)
        {
            // A query has added it early, and whoever spawned it may have chosen its layer since.
            if (IsNew && Id != default) Shape.KnownLayer = Shape.KnownObject.layer;
            _local = Shape.Local;
            _local.Turns = Shape.motion == ShapeMotion.Turning;
            Describe(_local, ref _described);
            if (_pathStart is Float3 start) _described.Placed.Position = start;
            record = _described;
        }

        protected internal override void OnApplied(bool startsPath)
        {
            _pathStart = null;
            Driver.Crowd.Reconsider(this);
            if (Shape.motion == ShapeMotion.Static)
            {
                Driver.Movers.Remove(_mover);
                return;
            }
            startsPath |= !Driver.Movers.Has(_mover);
            Driver.Movers.Set(ref _mover, Shape.KnownTransform, Id, _local);
            if (startsPath) Driver.Movers.LastPosition(_mover) = _described.Placed.Position;
        }

        private void FindListeners()
        {
            OwnListeners?.FindListeners();
            OwnersListeners?.FindListeners();
        }

        private void Join(GameObject owner)
        {
            // The listeners of its last body may have Exits waiting, whether or not they are this one's too.
            Resume();
            OwnersListeners = owner is null ? null : Driver.Owners.ListenersOf(owner);
            (Shape.KnownOwner, Owner, OncePerOwner) = (owner, OwnersListeners?.Number ?? 0, Shape.oncePerOwner);
            OwnListeners = ReferenceEquals(owner, Shape.KnownObject)
                ? _eventsOnly ??= new ObjectListeners(Driver, owner, Shape) { IncludesScripts = false }
                : _withScripts ??= new ObjectListeners(Driver, Shape.KnownObject, Shape);
            OnHandlersChanged();
            FindListeners();
            Resume();
            Driver.Registry.Join(this, isNew: _pathStart == null);
        }

        private void Resume()
        {
            Driver.Dispatcher.Resume(OwnListeners);
            Driver.Dispatcher.Resume(OwnersListeners);
        }

        private void Leave()
        {
            _pathStart = null;
            Driver.Movers.Remove(_mover);
            Driver.Crowd.Remove(this);
            Driver.Registry.Leave(this);
        }

        private GameObject FindOwner()
        {
            if (Shape.owner) return Shape.owner;
            var body = Owners.FindBody(Shape.KnownObject, bySettings: true);
            return body is null ? null : body.gameObject;
        }

        private bool OwnerChanged(GameObject owner) =>
            !ReferenceEquals(owner, Shape.KnownOwner) || OncePerOwner != Shape.oncePerOwner;

        /// <summary>Every step looks at the rest of a moving shape anyway.</summary>
        private bool IsOutdated()
        {
            bool isStatic = Shape.motion == ShapeMotion.Static;
            if (Shape is HitpairColliderProxy proxy)
            {
                proxy.FindBody();
                if (isStatic && proxy.HasChanged()) return true;
            }
            else if (GeometryNow != _geometry)
            {
                return true;
            }
            if (!IsPresent) return false;
            if (OwnerChanged(FindOwner())) return true;
            if (!isStatic) return false;
            var record = _described;
            Describe(Shape.Local, ref record);
            return Shape.KnownObject.layer != Shape.KnownLayer || !Bits.Same(record, _described);
        }

        private void Describe(in LocalShape local, ref BodyRecord record)
        {
            record.Placed = local.Place(Shape.KnownTransform, HitpairTriggers.Plane);
            record.SetShape(local.Shape, new GeometryId(GeometryNow));
            record.Layers = 1 << Shape.KnownLayer;
            record.Mask = Driver.LayerMask(Shape.KnownLayer) & ~Shape.ExcludedLayers;
            record.Flags = (Shape.IsPassive ? BodyFlags.Passive : 0)
                | (Shape.motion == ShapeMotion.Static ? BodyFlags.Static : 0)
                | (Shape.IsSwept ? BodyFlags.Swept : 0)
                | (local.Turns ? BodyFlags.Turning : 0);
        }
    }
}

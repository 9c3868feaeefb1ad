using System;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Jobs;

namespace Hitpair
{
    /// <summary>The bodies that are not static, in parallel arrays that a job fills from their transforms.</summary>
    internal sealed class Movers : IDisposable
    {
        private const int BatchSize = 256;

        private readonly TransformTable _table = new TransformTable();
        private LocalShape[] _locals = new LocalShape[BatchSize];
        private PlacedShape[] _placed = new PlacedShape[BatchSize];
        private BodyId[] _ids = new BodyId[BatchSize];
        private MirroredShape[] _shapes = new MirroredShape[BatchSize];
        private Extra[] _extras = new Extra[BatchSize];
        /// <summary>How many need each column or pass that a plain sphere does not.</summary>
        private int _shaped, _scaled, _interpolated, _swept;

        /// <summary>A body has come that is in the right place only after a gather.</summary>
        public bool NeedsGather { get; private set; }

        /// <summary>Adds or updates the body that the world has for a shape.</summary>
        public void Set(MirroredShape shape, BodyId id, bool startsPath)
        {
            int row = _table.RowOf(shape.MoverEntry);
            if (row < 0)
            {
                if (_table.Count == _ids.Length) Grow();
                row = _table.Add(ref shape.MoverEntry, shape.Transform);
                (_locals[row], startsPath) = (default, true);
            }
            // Paths are kept current only while some body is swept.
            if (startsPath) _extras[row].PathStart = shape.Record.Placed.Position;
            else if (!_locals[row].IsSwept) _extras[row].PathStart = _placed[row].Position;
            Count(_locals[row], -1);
            Count(shape.Form.Local, 1);
            (_locals[row], _placed[row], _ids[row], _shapes[row]) = (shape.Form.Local, shape.Record.Placed, id, shape);
            _extras[row].Baked = shape.Form.Skew;
            NeedsGather |= shape.Form.Local.IsSwept || shape.Form.Local.IsInterpolated;
        }

        public void Remove(MirroredShape shape)
        {
            int row = _table.Remove(shape.MoverEntry), last = _table.Count;
            if (row < 0) return;
            Count(_locals[row], -1);
            (_locals[row], _placed[row], _ids[row]) = (_locals[last], _placed[last], _ids[last]);
            (_extras[row], _shapes[row], _shapes[last]) = (_extras[last], _shapes[last], null);
        }

        /// <summary>Where a swept body was last stepped or teleported. Null for any other.</summary>
        public Float3? PathStart(MirroredShape shape) =>
            _table.RowOf(shape.MoverEntry) is int row && row >= 0 && _locals[row].IsSwept
                ? _extras[row].PathStart
                : (Float3?)null;

        /// <summary>Must follow each step.</summary>
        public void StartPaths()
        {
            if (_swept == 0) return;
            for (int row = _table.Count - 1; row >= 0; row--) _extras[row].PathStart = _placed[row].Position;
        }

        public void ShiftOrigin(Vector3 newOrigin)
        {
            for (int row = 0; row < _table.Count; row++)
            {
                _extras[row].PathStart = (_extras[row].PathStart.ToVector3() - newOrigin).ToFloat3();
                _placed[row].Position = (_placed[row].Position.ToVector3() - newOrigin).ToFloat3();
            }
        }

        /// <summary>Moves the bodies to where their objects are, and marks the shapes whose skew has changed.</summary>
        public unsafe void Gather(HitpairWorld world, TriggerPlane plane)
        {
            _table.Trim();
            NeedsGather = false;
            int count = _table.Count, anySkewChanged = 0;
            if (count == 0) return;
            for (int row = _interpolated > 0 ? count - 1 : -1; row >= 0; row--)
            {
                if (_locals[row].IsInterpolated) _extras[row].Lead.Read(_shapes[row]);
            }
            fixed (int* rows = _table.Rows)
            fixed (LocalShape* locals = _locals)
            fixed (Extra* extras = _extras)
            fixed (PlacedShape* placed = _placed)
            {
                var job = new GatherJob { Rows = rows, Locals = locals, Extras = extras, Placed = placed };
                job.Plane = plane;
                job.AnySkewChanged = &anySkewChanged;
                job.ScheduleReadOnly(_table.Transforms, BatchSize).Complete();
            }
            for (int row = anySkewChanged > 0 ? count - 1 : -1; row >= 0; row--)
            {
                if (_extras[row].HasSkewChanged) _shapes[row].MarkChanged();
                _extras[row].HasSkewChanged = false;
            }
            var changes = new Bodies(Column.Field(_placed, 0), Column.Field(_placed, PlacedShape.RadiusOffset));
            if (_shaped > 0)
            {
                changes.HalfExtents = Column.Field(_placed, PlacedShape.HalfExtentsOffset);
                changes.Rotations = Column.Field(_placed, PlacedShape.RotationOffset);
            }
            if (_scaled > 0) changes.Scales = changes.HalfExtents;
            changes.Count = count;
            world.Update(_ids, changes);
        }

        public void Dispose() => _table.Dispose();

        private void Count(in LocalShape local, int change)
        {
            if (local.Shape != Shape.Sphere || local.Turns) _shaped += change;
            if (local.Shape == Shape.Geometry) _scaled += change;
            if (local.IsInterpolated) _interpolated += change;
            if (local.IsSwept) _swept += change;
        }

        private void Grow()
        {
            int room = Growth.For(_ids.Length);
            Array.Resize(ref _ids, room);
            Array.Resize(ref _locals, room);
            Array.Resize(ref _placed, room);
            Array.Resize(ref _shapes, room);
            Array.Resize(ref _extras, room);
        }

        /// <summary>What only some bodies need. It is kept apart, so that the others never load it.</summary>
        private struct Extra
        {
            public Skew Baked;
            public BodyLead Lead;
            public Float3 PathStart;
            public bool HasSkewChanged;
        }

        /// <summary>It works in place, since copying these structs in and out of arrays is slow on Mono.</summary>
#if HITPAIR_BURST
        [Unity.Burst.BurstCompile]
#endif
        private unsafe struct GatherJob : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public int* Rows;
            [NativeDisableUnsafePtrRestriction] public LocalShape* Locals;
            [NativeDisableUnsafePtrRestriction] public Extra* Extras;
            [NativeDisableUnsafePtrRestriction] public PlacedShape* Placed;
            [NativeDisableUnsafePtrRestriction] public int* AnySkewChanged;
            public TriggerPlane Plane;

            public void Execute(int index, TransformAccess transform)
            {
                int row = Rows[index];
                if (row < 0) return;
                if (!transform.isValid)
                {
                    // The body becomes invalid, which ends its overlaps.
                    Placed[row].Position.X = float.NaN;
                    return;
                }
                var matrix = transform.localToWorldMatrix;
                var local = Locals + row;
                if (local->TryPlaceSphere(*(Placement*)&matrix, Plane, ref Placed[row])) return;
                var rotation = transform.rotation;
                Place(local, Extras + row, (Placement*)&matrix, (Rotation*)&rotation, Placed + row);
            }

            private void Place(LocalShape* local, Extra* extra, Placement* at, Rotation* rotation, PlacedShape* placed)
            {
                if (local->FollowsSkew)
                {
                    var skew = local->SkewOf(*at, *rotation, Plane);
                    extra->HasSkewChanged = local->IsBaked ? skew.DiffersFrom(extra->Baked) : skew.IsSheared;
                    if (extra->HasSkewChanged) *AnySkewChanged = 1;
                }
                if (local->IsInterpolated) extra->Lead.Apply(ref *at, ref *rotation);
                local->Place(*at, *rotation, Plane, ref *placed);
            }
        }
    }
}

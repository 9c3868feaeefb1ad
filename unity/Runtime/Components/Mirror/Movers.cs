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
        /// <summary>
        /// How many need extents and rotations, and how many need scales. A step passes on only those.
        /// </summary>
        private int _shaped, _scaled;

        public bool Has(TransformTable.Entry entry) => _table.RowOf(entry) >= 0;

        /// <summary>Adds or updates a body that the world has.</summary>
        public void Set(ref TransformTable.Entry entry, Transform transform, BodyId id, in LocalShape local)
        {
            int row = _table.RowOf(entry);
            if (row < 0)
            {
                if (_table.Count == _ids.Length) Grow();
                row = _table.Add(ref entry, transform);
                _locals[row] = default;
            }
            Count(_locals[row], -1);
            Count(local, 1);
            (_locals[row], _ids[row]) = (local, id);
        }

        public void Remove(TransformTable.Entry entry)
        {
            int row = _table.Remove(entry), last = _table.Count;
            if (row < 0) return;
            Count(_locals[row], -1);
            (_locals[row], _placed[row], _ids[row]) = (_locals[last], _placed[last], _ids[last]);
        }

        /// <summary>Where a body was last gathered, or where its user has since started its path.</summary>
        public ref Float3 LastPosition(TransformTable.Entry entry) => ref _placed[_table.RowOf(entry)].Position;

        public void ShiftOrigin(Float3 newOrigin)
        {
            for (int row = 0; row < _table.Count; row++)
            {
                _placed[row].Position = (_placed[row].Position.ToVector3() - newOrigin.ToVector3()).ToFloat3();
            }
        }

        public unsafe void Gather(HitpairWorld world, TriggerPlane plane)
        {
            _table.Trim();
            int count = _table.Count;
            if (count == 0) return;
            fixed (int* rows = _table.Rows)
            fixed (LocalShape* locals = _locals)
            fixed (PlacedShape* placed = _placed)
            {
                var job = new GatherJob { Rows = rows, Locals = locals, Placed = placed, Plane = plane };
                job.ScheduleReadOnly(_table.Transforms, BatchSize).Complete();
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
        }

        private void Grow()
        {
            int room = Growth.For(_ids.Length);
            Array.Resize(ref _ids, room);
            Array.Resize(ref _locals, room);
            Array.Resize(ref _placed, room);
        }

        /// <summary>It works in place, since copying these structs in and out of arrays is slow on Mono.</summary>
#if HITPAIR_BURST
        [Unity.Burst.BurstCompile]
#endif
        private unsafe struct GatherJob : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public int* Rows;
            [NativeDisableUnsafePtrRestriction] public LocalShape* Locals;
            [NativeDisableUnsafePtrRestriction] public PlacedShape* Placed;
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
                var rotation = transform.rotation;
                Locals[row].Place(*(Placement*)&matrix, *(Rotation*)&rotation, Plane, ref Placed[row]);
            }
        }
    }
}

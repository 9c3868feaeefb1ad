using System;
using System.Collections.Generic;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine.Jobs;

namespace Hitpair
{
    /// <summary>The shapes that are not static, in parallel arrays that a job fills from their transforms.</summary>
    internal sealed class Movers : IDisposable
    {
        private const int BatchSize = 256;

        private readonly List<Registration> _members = new List<Registration>();
        private TransformAccessArray _transforms = new TransformAccessArray(BatchSize);
        private NativeArray<LocalShape> _locals = new NativeArray<LocalShape>(BatchSize, Allocator.Persistent);
        private NativeArray<PlacedShape> _placed = new NativeArray<PlacedShape>(BatchSize, Allocator.Persistent);
        private BodyId[] _ids = new BodyId[BatchSize];
        /// <summary>How many are not spheres. Without any, a step passes on no extents or rotations.</summary>
        private int _shaped;

        public void Set(Registration member, in LocalShape local)
        {
            if (member.MoverPlace < 0)
            {
                if (_members.Count == _ids.Length) Grow();
                member.MoverPlace = _members.Count;
                _members.Add(member);
                _transforms.Add(member.Shape.KnownTransform);
                _locals[member.MoverPlace] = default;
            }
            _shaped += CountShaped(local) - CountShaped(_locals[member.MoverPlace]);
            (_locals[member.MoverPlace], _ids[member.MoverPlace]) = (local, member.Id);
        }

        public void Remove(Registration member)
        {
            int place = member.MoverPlace, last = _members.Count - 1;
            if (place < 0) return;
            _shaped -= CountShaped(_locals[place]);
            (_locals[place], _ids[place]) = (_locals[last], _ids[last]);
            _transforms.RemoveAtSwapBack(place);
            Lists.RemoveBySwap(_members, place).MoverPlace = place;
            member.MoverPlace = -1;
        }

        public unsafe void Gather(HitpairWorld world, TriggerPlane plane)
        {
            int count = _members.Count;
            if (count == 0) return;
            var first = (IntPtr)_placed.GetUnsafePtr();
            var job = new GatherJob
            {
                Locals = (LocalShape*)_locals.GetUnsafePtr(),
                Placed = (PlacedShape*)first,
                Plane = plane,
            };
            job.ScheduleReadOnly(_transforms, BatchSize).Complete();
            Column Field(int offset) => Column.FromPointer(first + offset, count, sizeof(PlacedShape));
            var changes = new Bodies(Field(0), Field(PlacedShape.RadiusOffset)) { Count = count };
            if (_shaped > 0)
            {
                changes.HalfExtents = Field(PlacedShape.HalfExtentsOffset);
                changes.Rotations = Field(PlacedShape.RotationOffset);
            }
            world.Update(_ids, changes);
        }

        public void Dispose()
        {
            _transforms.Dispose();
            _locals.Dispose();
            _placed.Dispose();
        }

        private static int CountShaped(in LocalShape local) => local.Shape == Shape.Sphere ? 0 : 1;

        private void Grow()
        {
            Array.Resize(ref _ids, 2 * _ids.Length);
            _transforms.capacity = _ids.Length;
            var locals = new NativeArray<LocalShape>(_ids.Length, Allocator.Persistent);
            NativeArray<LocalShape>.Copy(_locals, locals, _locals.Length);
            _locals.Dispose();
            _placed.Dispose();
            (_locals, _placed) = (locals, new NativeArray<PlacedShape>(_ids.Length, Allocator.Persistent));
        }

        /// <summary>It works in place, since copying these structs in and out of arrays is slow on Mono.</summary>
        private unsafe struct GatherJob : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public LocalShape* Locals;
            [NativeDisableUnsafePtrRestriction] public PlacedShape* Placed;
            public TriggerPlane Plane;

            public void Execute(int index, TransformAccess transform)
            {
                if (transform.isValid)
                {
                    HitpairConversions.ToPlacement(transform.localToWorldMatrix, transform.rotation, out var placement);
                    Locals[index].Place(placement, Plane, out Placed[index]);
                }
                else
                {
                    // The body becomes invalid, which ends its overlaps.
                    Placed[index].Position.X = float.NaN;
                }
            }
        }
    }
}

using System.Threading;
using Unity.Burst;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// Stands for a world in Unity's safety system, which knows only containers. A scheduled call that changes the
    /// world has <see cref="Token"/> as an array that it writes, and a query as one that it reads. So Unity refuses
    /// calls that are not ordered. The token also holds what <see cref="JobFailure"/> keeps.
    /// </summary>
    internal sealed unsafe class JobGuard : IJobGuard
    {
        public NativeArray<int> Token = new NativeArray<int>(JobFailure.Length, Allocator.Persistent);
        /// <summary>For <see cref="JobColumn.FillAbsent"/>.</summary>
        public NativeArray<byte> Blank = new NativeArray<byte>(1, Allocator.Persistent);
        public readonly JobFailure Failure;
        public readonly ulong World;

        private JobHandle _jobs;

        private JobGuard(ulong world) => (World, Failure) = (world, new JobFailure((int*)Token.GetUnsafePtr()));

        public static JobGuard Of(HitpairWorld world) =>
            (JobGuard)(world.JobGuard ??= new JobGuard(world.UncheckedHandle));

        /// <summary>Notes a job that must be over before the world is freed.</summary>
        public JobHandle Track(JobHandle job)
        {
            _jobs = JobHandle.CombineDependencies(_jobs, job);
            return job;
        }

        /// <summary>
        /// Reports what a binder has found wrong with a call, if anything. That call is not scheduled.
        /// </summary>
        public bool ReportIfFailed(HitpairStatus status) => Failure.Report(status, isFromLibrary: false);

        public void Check(bool changes)
        {
            if (changes) Token.GetUnsafePtr();
            else Token.GetUnsafeReadOnlyPtr();
        }

        public void Dispose()
        {
            _jobs.Complete();
            Token.Dispose();
            Blank.Dispose();
        }
    }

    /// <summary>Where scheduled calls report, since they return no status. Burst can compile it.</summary>
    internal readonly unsafe struct JobFailure
    {
        /// <summary>It keeps the first status, and then for each status whether that has been logged.</summary>
        public const int Length = 1 + Statuses;
        private const int Statuses = 16;

        [NativeDisableUnsafePtrRestriction] private readonly int* _first;

        public JobFailure(int* first) => _first = first;

        /// <summary>Keeps the first failure, and logs the first of each status. Returns whether this is one.</summary>
        /// <param name="status">That of the call.</param>
        /// <param name="isFromLibrary">Whether the library has left a message for it.</param>
        /// <param name="firstQuery">Where the part of a batch starts, from which that message counts.</param>
        public bool Report(HitpairStatus status, bool isFromLibrary = true, int firstQuery = 0)
        {
            if (status == HitpairStatus.Ok) return false;
            Interlocked.CompareExchange(ref *_first, (int)status, 0);
            if (Interlocked.Exchange(ref _first[1 + ((int)status & (Statuses - 1))], 1) != 0) return true;
            bool isLogged = false;
            LogCause(status, isFromLibrary, firstQuery, ref isLogged);
            if (!isLogged) Debug.LogError("A scheduled Hitpair call has failed. The world's TakeJobStatus says why.");
            return true;
        }

        [BurstDiscard]
        private static void LogCause(HitpairStatus status, bool isFromLibrary, int firstQuery, ref bool isLogged)
        {
            string cause = status == HitpairStatus.TooLittleRoom ? "an array for its results is too short"
                : status == HitpairStatus.MismatchedArrays ? "its arrays differ in length, or are of the wrong type"
                : isFromLibrary ? HitpairLibrary.LastError
                : "a count is negative, a column that it needs is absent, or it has both rotations and angles";
            string counting = firstQuery > 0 ? $", counting from query {firstQuery}" : "";
            Debug.LogError($"A scheduled Hitpair call has failed with {status}{counting}: {cause}");
            isLogged = true;
        }
    }
}

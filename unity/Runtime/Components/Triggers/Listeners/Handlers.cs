using System;
using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// An event's subscribers, kept apart so that one that throws does not stop the rest. The array is replaced on a
    /// change, so a handler may subscribe or unsubscribe while a copy of this is being called.
    /// </summary>
    internal struct Handlers
    {
        private Delegate[] _each;
        private Action<HitpairOverlap> _all;

        public readonly bool IsEmpty => _each == null;

        public readonly int Count => _each?.Length ?? 0;

        public void Add(Action<HitpairOverlap> handler) => _each = (_all += handler)?.GetInvocationList();

        public void Remove(Action<HitpairOverlap> handler) => _each = (_all -= handler)?.GetInvocationList();

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is logged.")]
        public readonly void Call(int index, in HitpairOverlap overlap)
        {
            try
            {
                ((Action<HitpairOverlap>)_each[index])(overlap);
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
        }
    }
}

using System;

namespace Hitpair
{
    /// <summary>
    /// An event's subscribers, kept apart so that one that throws does not stop the rest. The array is replaced on a
    /// change, so a handler may subscribe or unsubscribe during a call.
    /// </summary>
    internal struct Handlers<T>
    {
        private Delegate[] _each;
        private Action<T> _all;

        public readonly bool IsEmpty => _each == null;

        public void Add(Action<T> handler) => _each = (_all += handler)?.GetInvocationList();

        public void Remove(Action<T> handler) => _each = (_all -= handler)?.GetInvocationList();

        [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1031", Justification = "It is reported.")]
        public readonly void Invoke(T argument, Action<Exception> report)
        {
            if (_each == null) return;
            foreach (var handler in _each)
            {
                try
                {
                    ((Action<T>)handler)(argument);
                }
                catch (Exception error)
                {
                    report(error);
                }
            }
        }
    }
}

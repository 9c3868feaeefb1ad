using System;
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine
{
    public class YieldInstruction { }

    public sealed class WaitForFixedUpdate : YieldInstruction { }

    /// <summary>It goes on after Update in a later frame, or after physics if it waits for a fixed update.</summary>
    public sealed class Coroutine : YieldInstruction
    {
        private static readonly List<Coroutine> All = new List<Coroutine>();

        private readonly MonoBehaviour _script;
        private readonly int _epoch;
        /// <summary>The routine, under those that it has yielded and that are not finished.</summary>
        private readonly Stack<IEnumerator> _routines = new Stack<IEnumerator>();
        private object _awaited;
        private int _frame;

        internal Coroutine(MonoBehaviour script, IEnumerator routine)
        {
            (_script, _epoch) = (script, script.CoroutineEpoch);
            _routines.Push(routine);
            All.Add(this);
            Resume();
        }

        private bool IsOver => _routines.Count == 0 || _epoch != _script.CoroutineEpoch;

        internal static void ResumeAll(bool afterPhysics)
        {
            for (int i = 0, count = All.Count; i < count; i++)
            {
                if (!All[i].IsOver && All[i].IsDue(afterPhysics)) All[i].Resume();
            }
            All.RemoveAll(it => it.IsOver);
        }

        private bool IsDue(bool afterPhysics)
        {
            if (afterPhysics || _awaited is WaitForFixedUpdate) return afterPhysics && _awaited is WaitForFixedUpdate;
            return _frame != Time.FrameCount && _awaited switch
            {
                Coroutine other => other.IsOver,
                AsyncOperation operation => operation.IsDone,
                _ => true,
            };
        }

        private void Resume()
        {
            _frame = Time.FrameCount;
            try
            {
                while (!IsOver)
                {
                    var routine = _routines.Peek();
                    bool goesOn = routine.MoveNext();
                    if (IsOver) return;
                    if (!goesOn) _routines.Pop();
                    else if ((_awaited = routine.Current) is IEnumerator inner) _routines.Push(inner);
                    else return;
                }
            }
            catch (Exception error) when (!(error is OutOfMemoryException))
            {
                Headless.Errors.Add($"{error}");
                _routines.Clear();
            }
        }
    }

    // Deactivating the object or destroying the script ends its coroutines. Disabling the script does not.
    public partial class MonoBehaviour
    {
        /// <summary>Coroutines that began under another value are over.</summary>
        [NonSerialized] internal int CoroutineEpoch;

        public Coroutine StartCoroutine(IEnumerator routine) => Begin(Live(routine));

        internal Coroutine Begin(IEnumerator routine)
        {
            if (Object.ActiveInHierarchy) return new Coroutine(this, routine);
            Headless.Errors.Add($"A coroutine couldn't be started, because the game object '{Name}' is inactive.");
            return null;
        }

        private void EndCoroutines() => CoroutineEpoch++;
    }
}

using System;
using System.Collections.Generic;

namespace UnityEngine.Events
{
    /// <summary>It saves the calls that the inspector gives it, under Unity's names, and does not make them.</summary>
    public abstract class UnityEventBase
    {
        [SerializeField] private CallGroup m_PersistentCalls = new CallGroup();

        /// <summary>What adding a call in the inspector does.</summary>
        public void AddPersistentCall(Object target, Object argument = null) => m_PersistentCalls.m_Calls.Add(
            new Call { m_Target = target, m_Arguments = new Arguments { m_ObjectArgument = argument } });

        [Serializable] private sealed class CallGroup { public List<Call> m_Calls = new List<Call>(); }
        [Serializable] private sealed class Call { public Object m_Target; public Arguments m_Arguments; }
        [Serializable] private sealed class Arguments { public Object m_ObjectArgument; }
    }

    public partial class UnityEvent<T> : UnityEventBase { }
}

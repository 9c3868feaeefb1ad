using System;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>One trigger message to one object. It can be a key also after its objects are destroyed.</summary>
    internal readonly struct TriggerMessage : IEquatable<TriggerMessage>
    {
        public readonly GameObject Receiver;
        public readonly EventKind Kind;
        public readonly Component Other;

        public TriggerMessage(GameObject receiver, EventKind kind, Component other) =>
            (Receiver, Kind, Other) = (receiver, kind, other);

        public bool Equals(TriggerMessage other) =>
            ReferenceEquals(Receiver, other.Receiver) && Kind == other.Kind && ReferenceEquals(Other, other.Other);

        public override bool Equals(object obj) => obj is TriggerMessage other && Equals(other);

        public override int GetHashCode() =>
            unchecked((RuntimeHelpers.GetHashCode(Receiver) * 31 + RuntimeHelpers.GetHashCode(Other)) * 3 + (int)Kind);
    }
}

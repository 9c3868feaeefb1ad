using System.Runtime.CompilerServices;
using UnityEngine;

namespace Hitpair
{
    /// <summary>The layers that a shape meets or avoids whatever the layer collision matrix says.</summary>
    internal struct LayerOverrides
    {
        public int Include, Exclude, Priority;

        public readonly bool IsEmpty => (Include | Exclude) == 0;

        /// <summary>Whether they can make a pair that the other side does not want.</summary>
        public readonly bool CanOverrule => Include != 0 || (Priority != 0 && Exclude != 0);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static LayerOverrides From(LayerMask include, LayerMask exclude, int priority = 0) =>
            new LayerOverrides { Include = include.value, Exclude = exclude.value, Priority = priority };

        public readonly LayerOverrides With(in LayerOverrides other) => new LayerOverrides
        {
            Include = Include | other.Include,
            Exclude = Exclude | other.Exclude,
            Priority = Priority != 0 ? Priority : other.Priority,
        };

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly bool Is(in LayerOverrides other) =>
            Include == other.Include && Exclude == other.Exclude && Priority == other.Priority;
    }
}

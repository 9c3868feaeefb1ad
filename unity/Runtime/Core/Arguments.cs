using System;

namespace Hitpair
{
    /// <summary>Checks that the library cannot make, since it takes unsigned numbers.</summary>
    internal static class Arguments
    {
        public static uint NotNegative(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It is negative.");
    }
}

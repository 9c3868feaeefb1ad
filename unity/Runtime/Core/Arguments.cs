using System;

namespace Hitpair
{
    /// <summary>Checks of values that the library never sees, or sees only as unsigned numbers.</summary>
    internal static class Arguments
    {
        public static uint NotNegative(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It is negative.");

        /// <summary>Checks a value of an enum whose members count up from 0 to <paramref name="last"/>.</summary>
        public static void CheckMember(int value, int last, Type type, string name)
        {
            if (value >= 0 && value <= last) return;
            throw new ArgumentOutOfRangeException(
                name, value, $"It must be one of {string.Join(", ", Enum.GetNames(type))}.");
        }
    }
}

// The part of Unity's test framework that the play-mode tests use.
using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace UnityEngine.TestTools
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class UnityTestAttribute : Attribute { }

    public static class LogAssert
    {
        /// <summary>The errors that the test under way must log, in order.</summary>
        public static readonly List<Regex> Expected = new List<Regex>();

        public static void Expect(LogType type, Regex message) => Expected.Add(message);
    }
}

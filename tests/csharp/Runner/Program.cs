using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    /// <summary>
    /// Runs the tests in this assembly and the package's play-mode tests, or those whose name contains an argument.
    /// Each gets a play session of its own on the stand-in for Unity.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] words)
        {
            int passed = 0, failed = 0;
            var types = typeof(Program).Assembly.GetTypes().Concat(typeof(SceneTest).Assembly.GetTypes());
            // As in NUnit, the tests of an abstract class run in its subclasses. A static class is abstract and sealed.
            types = types.Where(type => !type.IsAbstract || type.IsSealed);
            var tests = types.SelectMany(type => Marked<TestAttribute>(type).Concat(Marked<UnityTestAttribute>(type)));
            foreach (var test in tests)
            {
                string name = $"{test.ReflectedType.Name}.{test.Name}";
                if (words.Length > 0 && !words.Any(name.Contains)) continue;
                try
                {
                    Run(test);
                    passed++;
                }
                catch (Exception error) when (!(error is OutOfMemoryException))
                {
                    var cause = error is TargetInvocationException ? error.InnerException : error;
                    Console.WriteLine($"FAILED {name}: {cause}");
                    foreach (string logged in Headless.Errors.Take(3)) Console.WriteLine($"  logged: {logged}");
                    failed++;
                }
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return passed > 0 && failed == 0 ? 0 : 1;
        }

        private static IEnumerable<MethodInfo> Marked<T>(Type type) =>
            type.GetMethods().Where(method => method.IsDefined(typeof(T)));

        private static void Run(MethodInfo test)
        {
            var type = test.ReflectedType;
            object fixture = type.IsAbstract ? null : Activator.CreateInstance(type);
            // A string's own hash code may differ from run to run.
            Headless.Reset(test.Name.Aggregate(0, (hash, letter) => unchecked(31 * hash + letter)));
            int allocations = Headless.Allocations;
            LogAssert.Expected.Clear();
            Headless.EnterPlayMode();
            try
            {
                foreach (var setUp in Marked<SetUpAttribute>(type)) setUp.Invoke(fixture, null);
                var frames = test.Invoke(fixture, null) as IEnumerator;
                while (frames != null && frames.MoveNext()) Headless.Frame(frames.Current is WaitForFixedUpdate);
            }
            finally
            {
                End(type, fixture);
            }
            bool asExpected = Headless.Errors.Count == LogAssert.Expected.Count
                && Headless.Errors.Zip(LogAssert.Expected, (error, pattern) => pattern.IsMatch(error)).All(
                    matches => matches);
            Assert.IsTrue(asExpected,
                $"expected {LogAssert.Expected.Count} errors, but got: {string.Join("\n", Headless.Errors)}");
            Assert.AreEqual(allocations, Headless.Allocations);
        }

        private static void End(Type type, object fixture)
        {
            try
            {
                foreach (var tearDown in Marked<TearDownAttribute>(type)) tearDown.Invoke(fixture, null);
            }
            finally
            {
                Headless.ExitPlayMode();
            }
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Hitpair.Tests
{
    /// <summary>Runs every test in this assembly, or those whose name contains an argument.</summary>
    internal static class Program
    {
        private static int Main(string[] words)
        {
            int passed = 0, failed = 0;
            foreach (var test in typeof(Program).Assembly.GetTypes().SelectMany(Marked<TestAttribute>))
            {
                string name = $"{test.ReflectedType.Name}.{test.Name}";
                if (words.Length > 0 && !words.Any(name.Contains)) continue;
                try
                {
                    Run(test);
                    passed++;
                }
                catch (TargetInvocationException error)
                {
                    Console.WriteLine($"FAILED {name}: {error.InnerException}");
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
            try
            {
                foreach (var setUp in Marked<SetUpAttribute>(type)) setUp.Invoke(fixture, null);
                test.Invoke(fixture, null);
            }
            finally
            {
                foreach (var tearDown in Marked<TearDownAttribute>(type)) tearDown.Invoke(fixture, null);
            }
        }
    }
}

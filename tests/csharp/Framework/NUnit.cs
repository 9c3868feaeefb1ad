// The part of NUnit's API that the tests use. NUnit itself would need NuGet or Debian, and its runner needs a JIT.
using System;
using System.Collections;
using System.Linq;

namespace NUnit.Framework
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TestAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class SetUpAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TearDownAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CategoryAttribute : Attribute
    {
        public CategoryAttribute(string name) => Name = name;

        public string Name { get; }
    }

    public class AssertionException : Exception
    {
        public AssertionException(string message, Exception inner = null) : base(message, inner) { }
    }

    public static class Assert
    {
        public static void IsTrue(bool condition, string message = "expected true")
        {
            if (!condition) throw new AssertionException(message);
        }

        public static void IsFalse(bool condition, string message = "expected false") => IsTrue(!condition, message);

        public static void AreEqual<T>(T expected, T actual) =>
            IsTrue(Equals(expected, actual), $"expected {expected}, but got {actual}");

        public static void AreEqual(double expected, double actual, double delta) =>
            IsTrue(Math.Abs(expected - actual) <= delta, $"expected {expected} within {delta}, but got {actual}");

        /// <summary>As in NUnit, a subclass of the type does not count.</summary>
        public static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call?.Invoke();
            }
            catch (Exception error)
            {
                if (error.GetType() == typeof(T)) return (T)error;
                throw new AssertionException($"expected {typeof(T).Name}, but got {error.GetType().Name}", error);
            }
            throw new AssertionException($"expected {typeof(T).Name}, but nothing was thrown");
        }
    }

    public static class StringAssert
    {
        public static void Contains(string expected, string actual) =>
            Assert.IsTrue(actual != null && actual.Contains(expected), $"expected \"{expected}\" in \"{actual}\"");
    }

    public static class CollectionAssert
    {
        public static void AreEqual(IEnumerable expected, IEnumerable actual) =>
            Assert.IsTrue(Items(expected).SequenceEqual(Items(actual)), Differ(expected, actual));

        public static void AreEquivalent(IEnumerable expected, IEnumerable actual) =>
            AreEqual(Sorted(expected), Sorted(actual));

        public static void IsEmpty(IEnumerable actual) => AreEqual(Array.Empty<object>(), actual);

        private static object[] Items(IEnumerable items) => items.Cast<object>().ToArray();

        private static object[] Sorted(IEnumerable items) =>
            Items(items).OrderBy(item => item.ToString(), StringComparer.Ordinal).ToArray();

        private static string Differ(IEnumerable expected, IEnumerable actual) =>
            $"expected [{Show(expected)}], but got [{Show(actual)}]";

        private static string Show(IEnumerable items) => string.Join(", ", Items(items).Take(30));
    }
}

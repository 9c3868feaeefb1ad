using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>A script's method for one of Unity's messages. It may be private, inherited or a coroutine.</summary>
    internal sealed class MessageHandler
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private static readonly Dictionary<Type, Dictionary<string, MethodInfo>> Methods =
            new Dictionary<Type, Dictionary<string, MethodInfo>>();

        private readonly Object _target;
        private readonly MethodInfo _method;
        /// <summary>Null for a method that returns something, which is called by reflection.</summary>
        private readonly Delegate _call;

        private MessageHandler(Object target, MethodInfo method)
        {
            (_target, _method) = (target, method);
            if (method.ReturnType != typeof(void)) return;
            var parameter = method.GetParameters().FirstOrDefault()?.ParameterType;
            var type = parameter == null ? typeof(Action)
                : parameter == typeof(Collider) ? typeof(Action<Collider>) : typeof(Action<Collider2D>);
            _call = method.CreateDelegate(type, target);
        }

        /// <param name="parameter">The type of the message's argument, which a handler may leave out.</param>
        public static MessageHandler Find(Object target, string message, Type parameter = null)
        {
            var type = target.GetType();
            if (!Methods.TryGetValue(type, out var known)) Methods[type] = known = new Dictionary<string, MethodInfo>();
            if (!known.TryGetValue(message, out var method)) known[message] = method = Search(type, message, parameter);
            if (method is null) return null;
            target.Handlers ??= new Dictionary<string, MessageHandler>();
            if (target.Handlers.TryGetValue(message, out var handler)) return handler;
            return target.Handlers[message] = new MessageHandler(target, method);
        }

        /// <summary>What the script throws is logged.</summary>
        public void Invoke(Component argument = null)
        {
            try
            {
                if (_call is Action plain) plain();
                else if (_call is Action<Collider> in3D) in3D((Collider)argument);
                else if (_call is Action<Collider2D> in2D) in2D((Collider2D)argument);
                else if (InvokeByReflection(argument) is IEnumerator routine) ((MonoBehaviour)_target).Begin(routine);
            }
            catch (Exception error) when (!(error is OutOfMemoryException))
            {
                Headless.Errors.Add($"{error}");
            }
        }

        /// <summary>The most derived class that has a fitting method wins.</summary>
        private static MethodInfo Search(Type type, string message, Type parameter)
        {
            for (; type != null; type = type.BaseType)
            {
                var method = parameter == null ? null : Declaration(type, message, parameter);
                if ((method ??= Declaration(type, message)) != null) return method;
            }
            return null;
        }

        private static MethodInfo Declaration(Type type, string name, params Type[] parameters) =>
            type.GetMethods(Declared).FirstOrDefault(method => method.Name == name && !method.IsGenericMethod
                && method.GetParameters().Select(it => it.ParameterType).SequenceEqual(parameters));

        private object InvokeByReflection(Component argument) =>
            _method.Invoke(_target, _method.GetParameters().Length == 0 ? null : new object[] { argument });
    }

    public partial class Object
    {
        [NonSerialized] internal Dictionary<string, MessageHandler> Handlers;
    }

    /// <summary>The scripts that take one of the messages of every frame, in their order of execution.</summary>
    internal sealed class ScriptLoop
    {
        public static readonly ScriptLoop FixedUpdate = new ScriptLoop("FixedUpdate", 1),
            Update = new ScriptLoop("Update", 2), LateUpdate = new ScriptLoop("LateUpdate", 4),
            OnGUI = new ScriptLoop("OnGUI", 8);

        private static readonly ScriptLoop[] All = { FixedUpdate, Update, LateUpdate, OnGUI };
        private static readonly List<MonoBehaviour> Unstarted = new List<MonoBehaviour>();
        private static readonly Dictionary<Type, int> Orders = new Dictionary<Type, int>();

        private readonly List<Entry> _entries = new List<Entry>();
        private readonly string _message;
        /// <summary>This loop's bit in <see cref="MonoBehaviour.Loops"/>.</summary>
        private readonly int _bit;
        private bool _unsorted;

        private ScriptLoop(string message, int bit) => (_message, _bit) = (message, bit);

        public static void Add(MonoBehaviour script)
        {
            if (!script.HasStarted && MessageHandler.Find(script, "Start") != null) Unstarted.Add(script);
            else script.HasStarted = true;
            foreach (var loop in All)
            {
                var handler = (script.Loops & loop._bit) == 0 ? MessageHandler.Find(script, loop._message) : null;
                if (handler == null) continue;
                script.Loops |= loop._bit;
                loop._entries.Add(new Entry { Script = script, Handler = handler, Order = OrderOf(script) });
                loop._unsorted = true;
            }
        }

        /// <summary>Sends Start to the scripts that were newly enabled, and to those that they enable.</summary>
        public static void StartScripts()
        {
            while (Unstarted.Count > 0)
            {
                var scripts = Unstarted.OrderBy(OrderOf).ToList();
                Unstarted.Clear();
                foreach (var script in scripts.Where(it => it.Running && !it.HasStarted))
                {
                    script.HasStarted = true;
                    Headless.Send(script, "Start");
                }
            }
        }

        public void Run()
        {
            StartScripts();
            int count = 0;
            for (int i = 0; i < _entries.Count; i++)
            {
                if (_entries[i].Script.Running) _entries[count++] = _entries[i];
                else _entries[i].Script.Loops &= ~_bit;
            }
            _entries.RemoveRange(count, _entries.Count - count);
            if (_unsorted) _entries.Sort((a, b) => a.Order != b.Order ? a.Order.CompareTo(b.Order) : a.Id - b.Id);
            _unsorted = false;
            for (int i = 0; i < count; i++)
            {
                if (_entries[i].Script.Running) _entries[i].Handler.Invoke();
            }
        }

        private static int OrderOf(MonoBehaviour script)
        {
            var type = script.GetType();
            if (Orders.TryGetValue(type, out int order)) return order;
            return Orders[type] = type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
        }

        private sealed class Entry
        {
            public MonoBehaviour Script;
            public MessageHandler Handler;
            public int Order;

            public int Id => Script.Id;
        }
    }

    public partial class MonoBehaviour
    {
        /// <summary>One bit for each <see cref="ScriptLoop"/> that lists it.</summary>
        [NonSerialized] internal int Loops;
    }
}

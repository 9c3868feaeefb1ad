using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Builds scenes of Unity's own colliders, and notes the trigger messages that they get.</summary>
    public abstract class StandInPhysicsTest
    {
        private static readonly List<string> Heard = new List<string>();

        [SetUp]
        public void ForgetMessages() => Heard.Clear();

        protected static void Note(string message) => Heard.Add(message);

        /// <summary>What was heard since the last time, such as "zone Enter ball".</summary>
        protected static string Take()
        {
            string taken = string.Join(", ", Heard);
            Heard.Clear();
            return taken;
        }

        protected static string Step()
        {
            Headless.Frame();
            return Take();
        }

        protected static T Make<T>(string name, float x = 0, float y = 0, float z = 0) where T : Component
        {
            var made = new GameObject(name);
            made.transform.position = new Vector3(x, y, z);
            return made.AddComponent<T>();
        }

        /// <summary>Adds a listener to its object, for Enter and Exit, and for Stay if asked.</summary>
        private protected static Listener Listen(Component to, bool toStay = false)
        {
            var listener = to.gameObject.AddComponent<Listener>();
            listener.NotesStay = toStay;
            return listener;
        }

        private protected sealed class Listener : MonoBehaviour
        {
            public bool NotesStay;

            public Action<Component> WhenEntered { get; set; }

            private void OnTriggerEnter(Collider other) => Enter(other);
            private void OnTriggerEnter2D(Collider2D other) => Enter(other);
            private void OnTriggerStay(Collider other) => Stay(other);
            private void OnTriggerStay2D(Collider2D other) => Stay(other);
            private void OnTriggerExit(Collider other) => Note($"{name} Exit {other.name}");
            private void OnTriggerExit2D(Collider2D other) => Note($"{name} Exit {other.name}");

            private void Enter(Component other)
            {
                Note($"{name} Enter {other.name}");
                WhenEntered?.Invoke(other);
            }

            private void Stay(Component other)
            {
                if (NotesStay) Note($"{name} Stay {other.name}");
            }
        }
    }
}

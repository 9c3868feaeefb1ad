using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>Calls the scripts on both colliders of a pair, and on their bodies.</summary>
    internal static class TriggerMessages
    {
        private static readonly Queue<TriggerPair> QueuedExits = new Queue<TriggerPair>();

        public static bool AreUnderWay { get; private set; }

        /// <summary>Sends the messages of a step.</summary>
        public static void Send(List<TriggerPair> exited, List<TriggerPair> entered, List<TriggerPair> staying)
        {
            AreUnderWay = true;
            foreach (var pair in exited) Send(pair, "OnTriggerExit", "OnTriggerExit2D");
            foreach (var pair in entered) Send(pair, "OnTriggerEnter", "OnTriggerEnter2D");
            foreach (var pair in staying)
            {
                if (!pair.HasEnded) Send(pair, "OnTriggerStay", "OnTriggerStay2D");
            }
            AreUnderWay = false;
            SendQueued();
        }

        public static void QueueExit(TriggerPair pair) => QueuedExits.Enqueue(pair);

        /// <summary>Inside a handler it does nothing, and the Exits follow the messages that are under way.</summary>
        public static void SendQueued()
        {
            if (AreUnderWay) return;
            AreUnderWay = true;
            while (QueuedExits.Count > 0) Send(QueuedExits.Dequeue(), "OnTriggerExit", "OnTriggerExit2D");
            AreUnderWay = false;
        }

        private static void Send(TriggerPair pair, string in3D, string in2D)
        {
            Component a = pair.A.Collider, b = pair.B.Collider;
            var (message, parameter) = a is Collider2D ? (in2D, typeof(Collider2D)) : (in3D, typeof(Collider));
            SendToSide(a, pair.BodyA, b, message, parameter);
            SendToSide(b, pair.BodyB, a, message, parameter);
        }

        private static void SendToSide(Component own, GameObject body, Component other, string message, Type parameter)
        {
            if (own is Collider2D collider && (collider.CallbackLayers >> other.Object.Layer & 1) == 0) return;
            SendToObject(own.Object, other, message, parameter);
            if (body && !ReferenceEquals(body, own.Object)) SendToObject(body, other, message, parameter);
        }

        /// <summary>A script that a handler adds does not get the message that is under way.</summary>
        private static void SendToObject(GameObject target, Component other, string message, Type parameter)
        {
            for (int i = 0, count = target.Components.Count; i < count && target.ActiveInHierarchy; i++)
            {
                if (target.Components[i] is MonoBehaviour script)
                {
                    MessageHandler.Find(script, message, parameter)?.Invoke(other);
                }
            }
        }
    }
}

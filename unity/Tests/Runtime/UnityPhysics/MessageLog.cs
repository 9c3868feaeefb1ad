using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Notes the trigger messages of its object, in 3D and 2D.</summary>
    [AddComponentMenu("")]
    public sealed class MessageLog : MonoBehaviour
    {
        private readonly List<string> _heard = new List<string>();

        /// <summary>Runs inside each Enter.</summary>
        public System.Action WhenEntered { get; set; }

        /// <summary>Runs inside OnDisable.</summary>
        public System.Action WhenDisabled { get; set; }

        /// <summary>Returns what it has heard since the last call, as in "Enter visitor, Stay visitor".</summary>
        public string Take()
        {
            string heard = string.Join(", ", _heard);
            _heard.Clear();
            return heard;
        }

        private void OnDisable() => WhenDisabled?.Invoke();

        private void OnTriggerEnter(Collider other) => Note("Enter", other);

        private void OnTriggerStay(Collider other) => Note("Stay", other);

        private void OnTriggerExit(Collider other) => Note("Exit", other);

#if HITPAIR_PHYSICS_2D
        private void OnTriggerEnter2D(Collider2D other) => Note("Enter", other);

        private void OnTriggerStay2D(Collider2D other) => Note("Stay", other);

        private void OnTriggerExit2D(Collider2D other) => Note("Exit", other);
#endif

        private void Note(string message, Component other)
        {
            _heard.Add($"{message} {(other ? other.name : "destroyed")}");
            if (message == "Enter") WhenEntered?.Invoke();
        }
    }
}

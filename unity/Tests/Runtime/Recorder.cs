using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Tests
{
    /// <summary>Notes each Enter and Exit that it hears, as "Enter name" and "Exit name reason".</summary>
    [AddComponentMenu("")]
    public class Recorder : MonoBehaviour, IHitpairEnter, IHitpairExit
    {
        private readonly List<string> _heard = new List<string>();
        private readonly Dictionary<HitpairShape, string> _names = new Dictionary<HitpairShape, string>();

        public Action<HitpairOverlap> WhenEntered { get; set; }

        public Action WhenEnabled { get; set; }

        public Action WhenDestroyed { get; set; }

        public void OnHitpairEnter(HitpairOverlap other)
        {
            Note($"Enter {_names[other.Other] = other.name}");
            WhenEntered?.Invoke(other);
        }

        public void OnHitpairExit(HitpairOverlap other) =>
            Note($"Exit {(_names.TryGetValue(other.Other, out string known) ? known : other.name)} {other.Reason}");

        /// <summary>What it has heard since the last call.</summary>
        public string Take()
        {
            string heard = string.Join(", ", _heard);
            _heard.Clear();
            return heard;
        }

        protected void Note(string text) => _heard.Add(text);

        private protected void OnEnable() => WhenEnabled?.Invoke();

        private protected void OnDestroy() => WhenDestroyed?.Invoke();
    }
}

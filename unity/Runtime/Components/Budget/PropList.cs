using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>A set of props. Each remembers its place, so that removing one of 100,000 takes no search.</summary>
    internal sealed class PropList
    {
        public enum Kind { Enabled, Changed, Moving }

        private readonly List<HitpairBudgetProp> _props = new List<HitpairBudgetProp>();
        private readonly int _kind;

        public PropList(Kind kind) => _kind = (int)kind;

        public int Count => _props.Count;

        public HitpairBudgetProp this[int index] => _props[index];

        /// <summary>A place that is left over from another list or another session does not lead to the prop.</summary>
        public bool Contains(HitpairBudgetProp prop) =>
            prop.Places[_kind] < Count && ReferenceEquals(_props[prop.Places[_kind]], prop);

        public void Add(HitpairBudgetProp prop)
        {
            if (Contains(prop)) return;
            prop.Places[_kind] = Count;
            _props.Add(prop);
        }

        public void Remove(HitpairBudgetProp prop)
        {
            if (!Contains(prop)) return;
            var last = _props[Count - 1];
            _props[last.Places[_kind] = prop.Places[_kind]] = last;
            _props.RemoveAt(Count - 1);
        }

        public void Clear() => _props.Clear();
    }
}

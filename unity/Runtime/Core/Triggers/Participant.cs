using System.Collections.Generic;

namespace Hitpair
{
    /// <summary>A whole body, as the library takes it.</summary>
    internal struct BodyRecord
    {
        public const int UserDataOffset = 8, PlacedOffset = 16;
        public const int ShapeOffset = 60, LayersOffset = 64, MaskOffset = 68, FlagsOffset = 72;

        public long Owner;
        public long UserData;
        public PlacedShape Placed;
        public Shape Shape;
        public int Layers;
        public int Mask;
        public BodyFlags Flags;
        public int Unused;
    }

    /// <summary>A shape's standing in a dispatcher. It lasts while the shape is disabled and enabled again.</summary>
    /// <typeparam name="T">What listeners are shown for a shape.</typeparam>
    internal abstract class Participant<T> where T : class
    {
        public readonly T Shape;
        /// <summary>Its overlaps as of the last step.</summary>
        public readonly List<Link<T>> Links = new List<Link<T>>();

        /// <summary>Who hears of its overlaps: those on the shape, and those on its owner, if it has one.</summary>
        public Audience<T> Own, OwnersAudience;
        /// <summary>
        /// Not 0 if it has an owner. Like the two above, it changes only while it is not in the world.
        /// </summary>
        public long Owner;
        public bool OncePerOwner;

        /// <summary>Its body in this life, which is the default before the first flush and after it leaves.</summary>
        public BodyId Id;
        internal bool Present, Dirty, Unsettled;
        internal int Slot;

        protected Participant(T shape) => Shape = shape;

        public bool IsPresent => Present;

        /// <summary>Says what the body is now.</summary>
        protected internal abstract BodyRecord Describe();

        /// <summary>The world now has the body as it was described.</summary>
        protected internal abstract void OnApplied();
    }

    /// <summary>Listeners that hear an event together.</summary>
    internal abstract class Audience<T> where T : class
    {
        internal readonly List<Telling<T>> Tellings = new List<Telling<T>>();
        /// <summary>Exits that came while it was inactive.</summary>
        internal readonly List<(T Self, T Other, ExitReason Reason)> Owed = new List<(T, T, ExitReason)>();
        internal bool WantsStay, Restaying;

        /// <summary>
        /// Asked only about a shape that has left, since the audiences of one that is present are active.
        /// </summary>
        protected internal abstract bool IsActive { get; }

        // These two must not throw.
        protected internal abstract void Enter(T self, T other, float time);

        protected internal abstract void Exit(T self, T other, ExitReason reason);

        /// <summary>
        /// It may let its last listener's exception out, which is quicker than a try block in every call.
        /// </summary>
        protected internal abstract void Stay(T self, T other);

        protected internal abstract void ReportFromStay(System.Exception error);
    }

    /// <summary>An overlap whose Enter was delivered. Each pair of fields is for its two sides.</summary>
    internal sealed class Link<T> where T : class
    {
        public readonly Participant<T>[] Sides = new Participant<T>[2];
        public readonly BodyId[] Ids = new BodyId[2];
        /// <summary>Where it is in each side's links.</summary>
        public readonly int[] Places = new int[2];
        /// <summary>
        /// For each side, that of its own audience and then that of its owner's, where they were told.
        /// </summary>
        public readonly Telling<T>[] Tellings = new Telling<T>[4];

        public bool BothPresent => Sides[0].Id == Ids[0] && Sides[1].Id == Ids[1];

        public int SideOf(Participant<T> participant) => Sides[0] == participant ? 0 : 1;
    }

    /// <summary>An Enter that one audience heard, and so an Exit that it is due.</summary>
    internal sealed class Telling<T> where T : class
    {
        /// <summary>
        /// The overlaps that keep it going, each with the audience's side. Several only if it is shared.
        /// </summary>
        public readonly List<(Link<T> Link, int Side)> Links = new List<(Link<T>, int)>(1);
        public Audience<T> Audience;
        /// <summary>The shapes that the Enter named, which the Exit names too.</summary>
        public Participant<T> Self, Other;
        public BodyId SelfId;
        /// <summary>If it stands for all overlaps with one other party, that party; else 0.</summary>
        public long Party;
        public bool Rejoining;
        /// <summary>Where it is in its audience's tellings, and in the stay list or else -1.</summary>
        public int Place, StayPlace;
    }
}

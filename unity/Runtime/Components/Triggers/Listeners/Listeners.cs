namespace Hitpair
{
    /// <summary>
    /// A script beside a Hitpair shape, or on the object of its owner, that hears of its overlaps. Implement one or
    /// more of the interfaces that derive from this. As in Unity, a disabled script is still called.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1040", Justification = "GetComponents needs a type.")]
    public interface IHitpairListener
    {
    }

    /// <summary>In place of <c>OnTriggerEnter(Collider)</c>.</summary>
    public interface IHitpairEnter : IHitpairListener
    {
        void OnHitpairEnter(HitpairOverlap other);
    }

    /// <summary>In place of <c>OnTriggerStay(Collider)</c>. It is also called in the step of the Enter.</summary>
    public interface IHitpairStay : IHitpairListener
    {
        void OnHitpairStay(HitpairOverlap other);
    }

    /// <summary>
    /// In place of <c>OnTriggerExit(Collider)</c>. It is also called when a shape is disabled or destroyed: at once on
    /// that shape's side, and in the next step on the other.
    /// </summary>
    public interface IHitpairExit : IHitpairListener
    {
        void OnHitpairExit(HitpairOverlap other);
    }
}

namespace Hitpair
{
    /// <summary>How two bodies A and B meet.</summary>
    public readonly struct Contact
    {
        /// <summary>A point in both bodies or, if they are apart, halfway between their closest points.</summary>
        public readonly Float3 Point;
        /// <summary>The unit direction from A towards B.</summary>
        public readonly Float3 Normal;
        /// <summary>
        /// The shortest move of B along the normal that leaves them just touching. It is negative if they are apart,
        /// and <c>float.MinValue</c> if either is invalid.
        /// </summary>
        public readonly float Depth;

        internal Contact(Float3 point, Float3 normal, float depth) => (Point, Normal, Depth) = (point, normal, depth);
    }
}

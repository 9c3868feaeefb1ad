namespace UnityEngine
{
    public partial struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size * 0.5f);

        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 size { get => extents * 2; set => extents = value * 0.5f; }
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        internal static Bounds Between(Vector3 min, Vector3 max) => new Bounds((min + max) * 0.5f, max - min);
    }
}

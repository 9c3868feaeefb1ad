namespace Hitpair.Examples
{
    /// <summary>Stands for Unity's Vector3. Any blittable struct that starts with three floats will do.</summary>
    internal struct Vector3
    {
        public float X, Y, Z;

        public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
    }
}

using System;

namespace UnityEngine
{
    /// <summary>Like the terrain, it takes only a position from its transform.</summary>
    public class TerrainCollider : Collider
    {
        internal TerrainData Data;

        public TerrainData terrainData { get => Live(Data); set => Data = Reshaped(value); }

        internal override int Sources => Data ? Data.Version : 0;

        private protected override bool CanBeTrigger => false;

        internal override void Build(Geometry geometry, in PhysicsPose pose)
        {
            if (Data) geometry.SetTerrain(Data, pose.Matrix.Column(3));
        }
    }

    public sealed partial class TerrainData
    {
        /// <summary>It rises whenever the surface changes.</summary>
        internal int Version = 1;

        internal (float Low, float High) HeightRange()
        {
            float low = 1, high = 0;
            foreach (float height in _heights) (low, high) = (Math.Min(low, height), Math.Max(high, height));
            return (low * Size.y, high * Size.y);
        }

        /// <summary>Adds two triangles for each cell under or over a box, unless the cell is a hole.</summary>
        internal void AddTriangles(Geometry geometry, Vector3 origin, in Aabb box)
        {
            int cells = Resolution - 1;
            double width = (double)Size.x / cells, depth = (double)Size.z / cells;
            int Cell(double at) => (int)Math.Max(0, Math.Min(cells - 1, Math.Floor(at)));
            Double3 Corner(int x, int z) =>
                new Double3(origin.x + x * width, origin.y + _heights[z, x] * Size.y, origin.z + z * depth);
            for (int z = Cell((box.Min.Z - origin.z) / depth); z <= Cell((box.Max.Z - origin.z) / depth); z++)
            {
                for (int x = Cell((box.Min.X - origin.x) / width); x <= Cell((box.Max.X - origin.x) / width); x++)
                {
                    if (_holes.Count > 0 && _holes.Contains((x, z))) continue;
                    geometry.Add().Add(Corner(x, z)).Add(Corner(x, z + 1)).Add(Corner(x + 1, z + 1));
                    geometry.Add().Add(Corner(x, z)).Add(Corner(x + 1, z + 1)).Add(Corner(x + 1, z));
                }
            }
        }
    }
}

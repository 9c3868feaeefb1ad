namespace Manual.ShorelinesPage
{
    using System.IO;
    using Hitpair;
    using UnityEngine;
    using UnityEngine.Rendering;

    public abstract class Context : MonoBehaviour
    {
        public HitpairBoat boat;
        public Vector3 harbour;

        public abstract void ChooseAnotherHarbour();
        public abstract float MyWaveHeight(Vector3 at);

        // Sample: void LateUpdate

        public void Tiles(
            HitpairShoreline shoreline, Texture myHeights, Vector3 corner, Terrain terrain, TerrainData data)
        {
            // Sample: shoreline.SetTile
        }

        public void Import(HitpairShoreline shoreline, AsyncGPUReadbackRequest request, HitpairSdf mine)
        {
            // Sample: FromPacked
        }

        public void Steer(Float3 position, Float3 heading, Vector3[] velocities, float seconds)
        {
            // Sample: FromHeights
        }

        public void Window(ulong key, SampleGrid heights, float x, float z, float seaLevel)
        {
            // Sample: CreateWindow
        }
    }
}

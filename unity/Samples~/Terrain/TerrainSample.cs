using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// A thousand balls without colliders, which roll down a bowl and out through a hole, on one batch of contacts a
    /// step. A beam sweeps the bowl. Add this to an empty GameObject and press Play.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Terrain")]
    public sealed class TerrainSample : MonoBehaviour
    {
        private const int BallCount = 1000, Cells = 128;
        private const float Side = 128, Radius = 0.6f, Gravity = 20, Bounce = 0.4f, Drag = 0.3f;

        private readonly System.Random _random = new System.Random(1);
        private readonly Vector3[] _positions = new Vector3[BallCount], _velocities = new Vector3[BallCount];
        private readonly Transform[] _balls = new Transform[BallCount];
        private readonly Hit[] _hits = new Hit[BallCount];
        private GameObject _root;
        private TerrainData _data;
        private Mesh _looks;
        private HitpairGround _ground;
        private Transform _beam;
        private int _drained;

        private void OnEnable()
        {
            _root = Terrain.CreateTerrainGameObject(_data = MakeBowl());
            _looks = SampleKit.DrawAsMesh(_root.GetComponent<Terrain>());
            // It finds the terrain by itself.
            _ground = _root.AddComponent<HitpairGround>();
            var heights = new float[BallCount];
            for (int i = 0; i < BallCount; i++) _positions[i] = Anywhere();
            _ground.terrain.Sample(_positions, heights);
            for (int i = 0; i < BallCount; i++)
            {
                // Over the hole, the height is minus infinity.
                _positions[i].y = Mathf.Max(heights[i], 0) + Radius;
                _balls[i] = Make(PrimitiveType.Sphere);
                _balls[i].localScale = Vector3.one * (2 * Radius);
            }
            _beam = Make(PrimitiveType.Cube);
            var view = Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            if (!Camera.main) view.transform.SetParent(_root.transform);
            view.transform.SetPositionAndRotation(new Vector3(Side / 2, 110, -20), Quaternion.Euler(52, 0, 0));
        }

        private void OnDisable()
        {
            Destroy(_root);
            Destroy(_data);
            Destroy(_looks);
        }

        private void FixedUpdate()
        {
            float seconds = Time.fixedDeltaTime;
            for (int i = 0; i < BallCount; i++)
            {
                _velocities[i] += (Vector3.down * Gravity - _velocities[i] * Drag) * seconds;
                _positions[i] += _velocities[i] * seconds;
                if (_positions[i].y > -2 * Radius) continue;
                (_positions[i], _velocities[i]) = (Anywhere(), Vector3.zero);
                _drained++;
            }

            // A ball that has gone through the hole is wholly under the surface, and must not be brought back up.
            var balls = new Queries(new Bodies(_positions, Radius)) { SkipInside = true };
            int count = _ground.terrain.Contacts(balls, _hits);
            for (int i = 0; i < count; i++)
            {
                var (ball, normal) = (_hits[i].Query, _hits[i].Normal.ToVector3());
                _positions[ball] -= normal * _hits[i].Distance;
                _velocities[ball] -= normal * ((1 + Bounce) * Mathf.Min(0, Vector3.Dot(_velocities[ball], normal)));
            }
        }

        private void Update()
        {
            for (int i = 0; i < BallCount; i++) _balls[i].position = _positions[i];
            var from = new Vector3(Side / 2, 25, Side / 2);
            var way = new Vector3(Mathf.Cos(Time.time), -0.3f, Mathf.Sin(Time.time)).normalized;
            float length = _ground.SphereCast(from, 0.25f, way, out var hit) ? hit.Distance : Side;
            _beam.SetPositionAndRotation(from + way * (length / 2), Quaternion.LookRotation(way));
            _beam.localScale = new Vector3(0.5f, 0.5f, length);
        }

        private void OnGUI() => GUILayout.Label($"{_drained} balls have gone through the hole");

        private static TerrainData MakeBowl()
        {
            var (heights, surface) = (new float[Cells + 1, Cells + 1], new bool[Cells, Cells]);
            for (int z = 0; z <= Cells; z++)
            {
                for (int x = 0; x <= Cells; x++)
                {
                    float outwards = new Vector3(x - Cells / 2, 0, z - Cells / 2).magnitude / Cells;
                    heights[z, x] = 0.1f + 1.2f * outwards + 0.02f * Mathf.Sin(0.3f * x) * Mathf.Sin(0.3f * z);
                    if (x < Cells && z < Cells) surface[z, x] = outwards > 0.05f;
                }
            }
            // A new resolution changes the size, so that comes second.
            var data = new TerrainData { heightmapResolution = Cells + 1, size = new Vector3(Side, 40, Side) };
            data.SetHeights(0, 0, heights);
            data.SetHoles(0, 0, surface);
            return data;
        }

        private Vector3 Anywhere()
        {
            float Across() => (0.1f + 0.8f * (float)_random.NextDouble()) * Side;
            return new Vector3(Across(), 40, Across());
        }

        private Transform Make(PrimitiveType type)
        {
            var made = SampleKit.Primitive(type);
            DestroyImmediate(made.GetComponent<Collider>());
            made.transform.SetParent(_root.transform);
            return made.transform;
        }
    }
}

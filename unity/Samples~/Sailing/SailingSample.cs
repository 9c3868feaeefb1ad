using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// Boats that sail between islands and around a barge, on water whose waves die down at the shore. Add this to an
    /// empty GameObject and press Play.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Sailing")]
    public sealed class SailingSample : MonoBehaviour
    {
        private const float LowTide = 20, HighTide = 23, Speed = 9;
        private const int BoatCount = 60;

        private static readonly int WaveTime = Shader.PropertyToID("_WaveTime");

        private readonly System.Random _random = new System.Random(1);
        private readonly HitpairBoat[] _boats = new HitpairBoat[BoatCount];
        private readonly Vector3[] _goals = new Vector3[BoatCount];
        private readonly List<Object> _made = new List<Object>();
        private HitpairShoreline _shoreline;
        private Material _material;
        private Transform _water, _barge, _view;
        private int _arrivals;

        private void OnEnable()
        {
            var root = new GameObject("Sailing");
            _made.Add(root);
            Archipelago.MakeTerrain(_made).transform.SetParent(root.transform);

            // The shoreline finds the terrain by itself, and gives its field to every shader.
            _shoreline = root.AddComponent<HitpairShoreline>();
            _shoreline.seaLevel = LowTide;
            // No triangle of the water then reaches from a moving vertex to the land.
            _shoreline.calmDistance = Archipelago.LongestWaterEdge;
            _shoreline.openDistance = 25;

            _made.Add(_material = new Material(Shader.Find("Hitpair/Samples/Water")));
            _water = Archipelago.MakeWater(_material, _made).transform;
            _water.SetParent(root.transform);

            _barge = MakeBox("Barge", root.transform, new Vector3(8, 4, 30));
            _barge.gameObject.AddComponent<HitpairObstacle>().shape = Shape.Box;
            for (int i = 0; i < BoatCount; i++)
            {
                var boat = MakeBox("Boat", root.transform, new Vector3(2, 1.5f, 6)).gameObject;
                boat.transform.position = OpenWater();
                _boats[i] = boat.AddComponent<HitpairBoat>();
                (_boats[i].radius, _boats[i].length, _goals[i]) = (1.2f, 6.5f, OpenWater());
            }
            _view = (Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>()).transform;
            if (!Camera.main) _made.Add(_view.gameObject);
        }

        private void OnDisable()
        {
            foreach (var made in _made) Destroy(made);
            _made.Clear();
        }

        private void Update()
        {
            for (int i = 0; i < BoatCount; i++)
            {
                var way = _goals[i] - _boats[i].transform.position;
                way.y = 0;
                bool arrived = way.magnitude < 15;
                if (arrived) _arrivals++;
                // Steering is local, so a boat that finds no way round gets somewhere else to go.
                if (arrived || (_boats[i].status & BoatStatus.Stuck) != 0) _goals[i] = OpenWater();
                _boats[i].velocity = way.normalized * Speed;
            }
            float angle = 0.05f * Time.time;
            var outwards = new Vector3(Mathf.Cos(angle), 0, Mathf.Sin(angle));
            _barge.SetPositionAndRotation(
                outwards * (0.45f * Archipelago.Side) + Vector3.up * _shoreline.seaLevel,
                Quaternion.Euler(0, -angle * Mathf.Rad2Deg, 0));
        }

        private void LateUpdate()
        {
            _material.SetFloat(WaveTime, Time.time);
            _water.position = Vector3.up * _shoreline.seaLevel;
            foreach (var boat in _boats)
            {
                var at = boat.transform.position;
                at.y = _shoreline.seaLevel + Swell(at) * _shoreline.WaveDamping(at);
                boat.transform.position = at;
            }
            var offset = new Vector3(0, 70, -90);
            _view.SetPositionAndRotation(
                new Vector3(_boats[0].transform.position.x, LowTide, _boats[0].transform.position.z) + offset,
                Quaternion.LookRotation(-offset));
        }

        private void OnGUI()
        {
            GUILayout.Label($"{_arrivals} arrivals");
            bool isLow = _shoreline.seaLevel == LowTide;
            if (SampleKit.Button(isLow ? "High tide" : "Low tide")) _shoreline.seaLevel = isLow ? HighTide : LowTide;
        }

        /// <summary>The same as in HitpairWater.shader.</summary>
        private static float Swell(Vector3 at) =>
            0.6f * Mathf.Sin(0.21f * at.x + 0.08f * at.z + 1.3f * Time.time)
            + 0.4f * Mathf.Sin(0.31f * at.z - 0.12f * at.x + 1.9f * Time.time);

        private static Transform MakeBox(string name, Transform parent, Vector3 size)
        {
            var box = SampleKit.Primitive(PrimitiveType.Cube);
            DestroyImmediate(box.GetComponent<Collider>());
            box.name = name;
            box.transform.SetParent(parent);
            box.transform.localScale = size;
            return box.transform;
        }

        private Vector3 OpenWater()
        {
            float Across() => ((float)_random.NextDouble() - 0.5f) * 0.8f * Archipelago.Side;
            var at = Vector3.zero;
            for (int tries = 0; tries < 100; tries++)
            {
                at = new Vector3(Across(), LowTide, Across());
                if (_shoreline.Sample(at).Distance > 12) break;
            }
            return at;
        }
    }
}

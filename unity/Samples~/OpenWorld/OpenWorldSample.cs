using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// A runner that steps, vaults and climbs what the probe finds, dodges bushes that have no colliders, and turns
    /// round at the walls. Add this to an empty GameObject, press Play, and select the runner to see the casts.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Open World")]
    public sealed class OpenWorldSample : MonoBehaviour
    {
        private const float Speed = 4, SidestepSpeed = 3, FallSpeed = 6, Length = 60;

        /// <summary>How many times the runner has acted on each verdict.</summary>
        private readonly int[] _acted = new int[5];
        private GameObject _track;
        private Transform _runner, _view;
        private HitpairTraversalProbe _probe;
        private HitpairDodger _dodger;
        private Vector3 _from, _over, _to;
        private float _progress = 1;

        private void OnEnable()
        {
            _track = new GameObject("Track");
            Solid("Ground", Length / 2, -0.5f, Length + 2);
            Solid("Wall", 0, 4, 0.5f);
            Solid("Kerb", 8, 0.25f, 2);
            Solid("Fence", 18, 1, 0.1f);
            Solid("Crate", 32, 0.8f, 0.6f);
            Solid("Platform", 46, 2, 5);
            Solid("Wall", Length, 4, 0.5f);
            PlantBushes();

            _runner = new GameObject("Runner").transform;
            _runner.SetParent(_track.transform);
            _runner.position = new Vector3(0, 0, 2);
            // The body keeps its collider, which the probe passes over.
            Part(PrimitiveType.Capsule, _runner, new Vector3(0, 0.9f, 0), new Vector3(0.6f, 0.9f, 0.6f));
            _probe = _runner.gameObject.AddComponent<HitpairTraversalProbe>();
            // With an Animator on the runner, this would also set its "Dodge" parameter.
            _dodger = _runner.gameObject.AddComponent<HitpairDodger>();
            _view = (Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>()).transform;
            _progress = 1;
        }

        private void OnDisable() => Destroy(_track);

        private void Update()
        {
            if (_progress < 1) Leap();
            else Run();
            _view.SetPositionAndRotation(new Vector3(9, 5, _runner.position.z), Quaternion.Euler(25, -90, 0));
        }

        private void Run()
        {
            var (ahead, at, forward) = (_probe.result, _runner.position, _runner.forward);
            if (ahead.Verdict != Verdict.Clear && ahead.Distance < 0.3f)
            {
                _acted[(int)ahead.Verdict]++;
                if (ahead.Verdict == Verdict.Blocked) _runner.rotation = Quaternion.LookRotation(-forward);
                else (_from, _over, _to, _progress) = (at, ahead.Ledge.ToVector3(), ahead.Landing.ToVector3(), 0);
                return;
            }
            _dodger.velocity = forward * Speed;
            var dodge = _dodger.dodge;
            float sidestep = (int)dodge.Side * Mathf.Min(dodge.Offset, SidestepSpeed * Time.deltaTime);
            at += forward * (Speed * Time.deltaTime) + Vector3.Cross(Vector3.up, forward) * sidestep;
            float fall = FallSpeed * Time.deltaTime;
            // It starts inside the runner's own capsule, which Unity's rays pass over.
            bool lands = Physics.Raycast(at + Vector3.up * 0.5f, Vector3.down, out var ground, 0.5f + fall);
            _runner.position = lands ? ground.point : at + Vector3.down * fall;
        }

        /// <summary>In place of an animation: a curve from the feet, over the ledge, to the landing.</summary>
        private void Leap()
        {
            float t = _progress = Mathf.Min(1, _progress + Time.deltaTime / 0.4f);
            var pull = 2 * _over - 0.5f * (_from + _to);
            _runner.position = (1 - t) * (1 - t) * _from + 2 * t * (1 - t) * pull + t * t * _to;
        }

        private void OnGUI()
        {
            var ahead = _probe.result;
            GUILayout.Label($"{ahead.Verdict}: {ahead.Tier} tier, {ahead.Casts} casts. Dodge: {_dodger.dodge.Side}");
            GUILayout.Label($"{_acted[1]} steps, {_acted[2]} vaults, {_acted[3]} climbs, {_acted[4]} turns");
            bool inUnity = _probe.source == ProbeSource.UnityPhysics;
            if (!SampleKit.Button(inUnity ? "Probe Hitpair's world" : "Probe Unity's physics")) return;
            _probe.source = inUnity ? ProbeSource.Hitpair : ProbeSource.UnityPhysics;
        }

        /// <summary>A box across the track, which stands on y = 0 or hangs from it. Both sources can see it.</summary>
        private void Solid(string label, float z, float height, float depth)
        {
            var size = new Vector3(12, Mathf.Abs(height), depth);
            var box = Part(PrimitiveType.Cube, _track.transform, new Vector3(0, height / 2, z), size);
            box.name = label;
            box.AddComponent<HitpairColliderProxy>().motion = ShapeMotion.Static;
        }

        private void PlantBushes()
        {
            var tile = new GameObject("Bushes");
            tile.transform.SetParent(_track.transform);
            foreach (var (x, z) in new[] { (0.2f, 13f), (-0.9f, 24f), (-1.7f, 24.3f), (0.3f, 39f), (-0.6f, 54f) })
            {
                var bush = Part(PrimitiveType.Sphere, tile.transform, new Vector3(x, 0, z), Vector3.one);
                DestroyImmediate(bush.GetComponent<SphereCollider>());
            }
            tile.AddComponent<HitpairBushTile>();
        }

        private static GameObject Part(PrimitiveType type, Transform parent, Vector3 at, Vector3 size)
        {
            var part = SampleKit.Primitive(type);
            part.transform.SetParent(parent, false);
            (part.transform.localPosition, part.transform.localScale) = (at, size);
            return part;
        }
    }
}

using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// 21 x 21 x 21 touching spheres, each with a script that wants Stay, on Unity's triggers or on Hitpair's
    /// components. Add this to an empty GameObject and press Play.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Lattice")]
    public sealed class LatticeSample : MonoBehaviour
    {
        private const int Side = 21;

        /// <summary>The Stay calls since the last fixed step began.</summary>
        internal static int Calls;

        [SerializeField] private bool m_UseHitpair = true;

        private GameObject _lattice;
        private int _callsPerStep;
        private float _frameTime, _maximumDeltaTime;

        private void OnEnable()
        {
            // One fixed step a frame at most, or a slow side would fall ever further behind and blur the comparison.
            (_maximumDeltaTime, Time.maximumDeltaTime) = (Time.maximumDeltaTime, Time.fixedDeltaTime);
            Build();
            var view = Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            view.transform.position = new Vector3(Side / 2f, Side / 2f, -1.5f * Side);
            view.transform.rotation = Quaternion.identity;
        }

        private void OnDisable()
        {
            Time.maximumDeltaTime = _maximumDeltaTime;
            Destroy(_lattice);
            _lattice = null;
        }

        private void FixedUpdate() => (_callsPerStep, Calls) = (Calls, 0);

        private void Update() => _frameTime += 0.1f * (Time.unscaledDeltaTime - _frameTime);

        private void OnGUI()
        {
            GUILayout.Label($"{(m_UseHitpair ? "Hitpair" : "Unity")}: {_frameTime * 1000:F1} ms a frame");
            GUILayout.Label($"{_callsPerStep} Stay calls a step");
            string other = m_UseHitpair ? "Unity's triggers" : "Hitpair's components";
            if (!SampleKit.Button($"Switch to {other}")) return;
            m_UseHitpair = !m_UseHitpair;
            Destroy(_lattice);
            Build();
        }

        private void Build()
        {
            _lattice = new GameObject("Lattice");
            for (int i = 0; i < Side * Side * Side; i++)
            {
                var ball = SampleKit.Primitive(PrimitiveType.Sphere);
                ball.transform.SetParent(_lattice.transform);
                int x = i % Side, y = i / Side % Side, z = i / (Side * Side);
                ball.transform.position = new Vector3(x, y, z);
                // Only the front is drawn, so that rendering does not hide the difference.
                ball.GetComponent<MeshRenderer>().enabled = z == 0;
                if (m_UseHitpair)
                {
                    DestroyImmediate(ball.GetComponent<SphereCollider>());
                    ball.AddComponent<HitpairSphereTrigger>();
                    ball.AddComponent<HitpairBall>();
                }
                else
                {
                    ball.GetComponent<SphereCollider>().isTrigger = true;
                    ball.AddComponent<Rigidbody>().isKinematic = true;
                    ball.AddComponent<UnityBall>();
                }
            }
        }
    }
}

using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// 21 x 21 x 21 touching spheres, each with a script that wants Stay, in three positions: on Unity's triggers, on
    /// the same colliders and script taken over by Hitpair, and on Hitpair's components. Add this to an empty
    /// GameObject and press Play.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Lattice")]
    public sealed class LatticeSample : MonoBehaviour
    {
        private const int Side = 21;
        /// <summary>A layer of their own, since a layer that also holds a solid collider stays with Unity.</summary>
        private const int Layer = 31;

        /// <summary>The Stay calls since the last fixed step began.</summary>
        internal static int Calls;

        [SerializeField] private bool m_UseHitpair = true;
        [Tooltip("With Use Hitpair, keeps Unity's colliders and the OnTriggerStay script, and takes them over.")]
        [SerializeField] private bool m_TakeOver;

        private GameObject _lattice;
        private Position _position;
        private int _callsPerStep;
        private float _frameTime, _maximumDeltaTime;

        private enum Position { Unity, Takeover, Components }

        private void OnEnable()
        {
            // One fixed step a frame at most, or a slow side would fall ever further behind and blur the comparison.
            (_maximumDeltaTime, Time.maximumDeltaTime) = (Time.maximumDeltaTime, Time.fixedDeltaTime);
            SwitchTo(!m_UseHitpair ? Position.Unity : m_TakeOver ? Position.Takeover : Position.Components);
            var view = Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            view.transform.position = new Vector3(Side / 2f, Side / 2f, -1.5f * Side);
            view.transform.rotation = Quaternion.identity;
        }

        private void OnDisable()
        {
            Time.maximumDeltaTime = _maximumDeltaTime;
            HandBack();
            Destroy(_lattice);
            _lattice = null;
        }

        private void FixedUpdate() => (_callsPerStep, Calls) = (Calls, 0);

        private void Update() => _frameTime += 0.1f * (Time.unscaledDeltaTime - _frameTime);

        private void OnGUI()
        {
            GUILayout.Label($"{_position}: {_frameTime * 1000:F1} ms a frame");
            GUILayout.Label($"{_callsPerStep} Stay calls a step");
            Offer(Position.Unity, "Switch to Unity's triggers");
            Offer(Position.Takeover, "Switch to Hitpair's takeover");
            Offer(Position.Components, "Switch to Hitpair's components");
        }

        private void Offer(Position position, string label)
        {
            if (SampleKit.Button(label) && position != _position) SwitchTo(position);
        }

        private void SwitchTo(Position position)
        {
            HandBack();
            // Between Unity and the takeover, no object changes.
            bool keepsLattice = _lattice && _position != Position.Components && position != Position.Components;
            _position = position;
            (m_UseHitpair, m_TakeOver) = (position != Position.Unity, position == Position.Takeover);
            if (position == Position.Takeover) HitpairTakeover.ServeLayers(Layer, Layer);
            if (keepsLattice) return;
            if (_lattice) Destroy(_lattice);
            Build();
        }

        private void HandBack()
        {
            if (_position == Position.Takeover) HitpairTakeover.ServeLayers(Layer, Layer, false);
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
                if (_position == Position.Components)
                {
                    DestroyImmediate(ball.GetComponent<SphereCollider>());
                    ball.AddComponent<HitpairSphereTrigger>();
                    ball.AddComponent<HitpairBall>();
                }
                else
                {
                    ball.layer = Layer;
                    ball.GetComponent<SphereCollider>().isTrigger = true;
                    ball.AddComponent<Rigidbody>().isKinematic = true;
                    ball.AddComponent<UnityBall>();
                }
            }
        }
    }
}

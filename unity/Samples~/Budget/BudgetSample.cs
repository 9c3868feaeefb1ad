using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// 10,000 boxes, of which those near a runner or a fast car have their collider on, and stand tall to show it. Add
    /// this to an empty GameObject and press Play.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Budget")]
    public sealed class BudgetSample : MonoBehaviour
    {
        private const int Side = 100;
        private const float Spacing = 4;

        private readonly HitpairBudgetProp[] _props = new HitpairBudgetProp[Side * Side];
        private readonly Transform[] _looks = new Transform[Side * Side];
        private readonly bool[] _shownOn = new bool[Side * Side];
        private GameObject _root;
        private HitpairColliderBudget _budget;
        private Transform _runner, _car;

        private void OnEnable()
        {
            _root = new GameObject("Budget");
            _budget = _root.AddComponent<HitpairColliderBudget>();
            for (int i = 0; i < _props.Length; i++)
            {
                var prop = new GameObject("Prop");
                prop.transform.SetParent(_root.transform);
                prop.transform.position = new Vector3(i % Side - Side / 2, 0, i / Side - Side / 2) * Spacing;
                prop.AddComponent<BoxCollider>().size = Vector3.one * 2;
                _props[i] = prop.AddComponent<HitpairBudgetProp>();
                (_looks[i], _shownOn[i]) = (Make(PrimitiveType.Cube, prop.transform, 1), false);
            }
            // These keep their colliders wherever the foci go.
            for (int i = 0; i < Side; i += 10) _props[i].pinned = true;

            _runner = Make(PrimitiveType.Sphere, _root.transform, 6);
            _car = Make(PrimitiveType.Sphere, _root.transform, 8);
            _runner.gameObject.AddComponent<HitpairBudgetFocus>();
            _car.gameObject.AddComponent<HitpairBudgetFocus>().radius = 10;
            Move();
            var view = Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            if (!Camera.main) view.transform.SetParent(_root.transform);
            view.transform.SetPositionAndRotation(new Vector3(0, 300, -260), Quaternion.Euler(52, 0, 0));
        }

        private void OnDisable() => Destroy(_root);

        private void Update()
        {
            Move();
            for (int i = 0; i < _props.Length; i++)
            {
                if (_shownOn[i] == _props[i].isOn) continue;
                _shownOn[i] = _props[i].isOn;
                _looks[i].localScale = _shownOn[i] ? new Vector3(2, 8, 2) : Vector3.one;
            }
        }

        private void OnGUI()
        {
            var report = _budget.report;
            GUILayout.Label($"{report.Active} on, {report.Needed} needed, {report.Missing} missing");
            bool isTight = _budget.maxActive < 1000;
            if (SampleKit.Button(isTight ? "Allow 1,000" : "Allow 50")) _budget.maxActive = isTight ? 1000 : 50;
        }

        private void Move()
        {
            Vector3 Round(float radius, float speed) =>
                new Vector3(Mathf.Cos(Time.time * speed / radius), 0, Mathf.Sin(Time.time * speed / radius)) * radius;
            (_runner.position, _car.position) = (Round(40, -6) + Vector3.up * 6, Round(160, 50) + Vector3.up * 6);
        }

        private static Transform Make(PrimitiveType type, Transform parent, float size)
        {
            var made = SampleKit.Primitive(type);
            DestroyImmediate(made.GetComponent<Collider>());
            made.transform.SetParent(parent, false);
            made.transform.localScale = Vector3.one * size;
            return made.transform;
        }
    }
}

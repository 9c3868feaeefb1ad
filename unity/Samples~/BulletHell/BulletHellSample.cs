using System;
using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>
    /// 20,000 swept bullets against 2,000 enemies, in arrays and with no GameObject for either. Add this to an empty
    /// GameObject and press Play.
    /// </summary>
    [AddComponentMenu("Hitpair/Samples/Bullet Hell")]
    public sealed class BulletHellSample : MonoBehaviour
    {
        private const int BulletCount = 20_000, EnemyCount = 2000, BulletLayer = 1, EnemyLayer = 2;
        private const float Arena = 100, Speed = 30, BulletRadius = 0.1f, EnemyRadius = 0.5f;

        private readonly Vector3[] _bullets = new Vector3[BulletCount], _velocities = new Vector3[BulletCount];
        private readonly Vector3[] _enemies = new Vector3[EnemyCount];
        private readonly BodyId[] _bulletIds = new BodyId[BulletCount], _enemyIds = new BodyId[EnemyCount];
        private readonly bool[] _spent = new bool[BulletCount];
        // The bullets that are fired anew in one step, as one batch.
        private readonly BodyId[] _firedIds = new BodyId[BulletCount];
        private readonly Vector3[] _firedFrom = new Vector3[BulletCount];
        private readonly Matrix4x4[] _instances = new Matrix4x4[1023];
        private readonly System.Random _random = new System.Random(1);
        private HitpairWorld _world;
        private Mesh _mesh;
        private Material _material;
        private int _hits;

        private void OnEnable()
        {
            var numbers = new long[BulletCount];
            for (int i = 0; i < BulletCount; i++)
            {
                numbers[i] = i;
                Fire(i);
            }
            for (int i = 0; i < EnemyCount; i++)
            {
                _enemies[i] = Heading() * (Arena * (0.3f + 0.7f * (float)_random.NextDouble()));
            }

            _world = new HitpairWorld();
            var bullets = new Bodies(_bullets, BulletRadius) { Layers = BulletLayer, Masks = EnemyLayer };
            (bullets.Flags, bullets.UserData) = (BodyFlags.Swept, numbers);
            _world.Add(bullets, _bulletIds);
            var enemies = new Bodies(_enemies, EnemyRadius) { Layers = EnemyLayer, Masks = BulletLayer };
            enemies.UserData = -1L;
            _world.Add(enemies, _enemyIds);
            PrepareDrawing();
        }

        private void OnDisable() => _world?.Dispose();

        private void FixedUpdate()
        {
            Move(Time.fixedDeltaTime);
            _world.Update(_bulletIds, new Bodies { Positions = _bullets });
            _world.Update(_enemyIds, new Bodies { Positions = _enemies });
            _world.Step();

            // Enters come in the order of impact, so a bullet that passed two enemies is spent on the nearer.
            foreach (var hit in _world.EventDetails(EventKind.Enter))
            {
                long bullet = Math.Max((long)hit.UserDataA, (long)hit.UserDataB);
                if (!_spent[bullet]) _hits++;
                _spent[bullet] = true;
            }

            int fired = 0;
            for (int i = 0; i < BulletCount; i++)
            {
                if (!_spent[i] && _bullets[i].sqrMagnitude < Arena * Arena) continue;
                Fire(i);
                (_firedIds[fired], _firedFrom[fired++]) = (_bulletIds[i], _bullets[i]);
            }
            // A teleport, so that a bullet hits nothing on its way back to the gun.
            _world.Teleport(_firedIds, new Bodies { Positions = _firedFrom, Count = fired });
        }

        private void Update()
        {
            Draw(_bullets, BulletRadius);
            Draw(_enemies, EnemyRadius);
        }

        private void OnGUI() => GUILayout.Label($"{_hits} hits");

        private void Move(float seconds)
        {
            for (int i = 0; i < BulletCount; i++) _bullets[i] += _velocities[i] * seconds;
            var turn = Quaternion.Euler(0, 5 * seconds, 0);
            for (int i = 0; i < EnemyCount; i++) _enemies[i] = turn * _enemies[i];
        }

        private void Fire(int bullet)
        {
            (_spent[bullet], _velocities[bullet]) = (false, Heading() * Speed);
            _bullets[bullet] = _velocities[bullet] * (0.8f * (float)_random.NextDouble());
        }

        private Vector3 Heading()
        {
            double angle = 2 * Math.PI * _random.NextDouble();
            return new Vector3((float)Math.Cos(angle), 0, (float)Math.Sin(angle));
        }

        private void PrepareDrawing()
        {
            (_mesh, _material) = (SampleKit.Cube(), SampleKit.Material);
            var view = Camera.main ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            view.transform.position = new Vector3(0, 1.8f * Arena, 0);
            view.transform.rotation = Quaternion.Euler(90, 0, 0);
        }

        private void Draw(Vector3[] positions, float radius)
        {
            for (int first = 0; first < positions.Length; first += _instances.Length)
            {
                int count = Math.Min(_instances.Length, positions.Length - first);
                for (int i = 0; i < count; i++)
                {
                    _instances[i] =
                        Matrix4x4.TRS(positions[first + i], Quaternion.identity, Vector3.one * (2 * radius));
                }
                Graphics.DrawMeshInstanced(_mesh, 0, _material, _instances, count);
            }
        }
    }
}

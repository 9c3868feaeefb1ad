using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>It walks straight at the player, and needs no code to keep out of the others.</summary>
    [AddComponentMenu("")]
    public sealed class SurvivorsEnemy : MonoBehaviour
    {
        private const float FullHealth = 150;

        private Transform _transform;
        private float _speed, _health;

        public void Spawn(Vector3 position, float speed)
        {
            (_transform, _speed, _health) = (transform, speed, FullHealth);
            _transform.position = position;
            gameObject.SetActive(true);
        }

        /// <summary>False once it is dead, and back in the pool.</summary>
        public bool Chase(Vector3 target, float seconds)
        {
            if (_health <= 0) return false;
            var position = _transform.position;
            _transform.position = position + (target - position).normalized * (_speed * seconds);
            return true;
        }

        public void Hurt(float damage)
        {
            _health -= damage;
            if (_health <= 0) gameObject.SetActive(false);
        }
    }
}

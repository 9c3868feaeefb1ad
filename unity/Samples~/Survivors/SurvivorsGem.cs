using UnityEngine;

namespace Hitpair.Samples
{
    /// <summary>It is static, and so costs nothing, until the magnet draws it to the player.</summary>
    [AddComponentMenu("")]
    public sealed class SurvivorsGem : MonoBehaviour
    {
        private const float Speed = 15;

        private bool _isCollected, _isAttracted;

        public void Drop(Vector3 position)
        {
            (_isCollected, _isAttracted, transform.position) = (false, false, position);
            GetComponent<HitpairShape>().motion = ShapeMotion.Static;
            gameObject.SetActive(true);
        }

        public void Attract() => (_isAttracted, GetComponent<HitpairShape>().motion) = (true, ShapeMotion.Moving);

        public void Collect()
        {
            _isCollected = true;
            gameObject.SetActive(false);
        }

        /// <summary>False once it is collected, and back in the pool.</summary>
        public bool Fly(Vector3 target, float seconds)
        {
            if (_isAttracted) transform.position += (target - transform.position).normalized * (Speed * seconds);
            return !_isCollected;
        }
    }
}

using UnityEngine;

namespace Hitpair
{
    /// <summary>Answers a probe's casts from Unity's physics.</summary>
    /// <remarks>
    /// The first hit may be the character's own, so all are asked for. Unity fills a buffer with any of them, in any
    /// order, so a full one is grown and the question is asked again.
    /// </remarks>
    internal sealed class UnityCaster
    {
        private RaycastHit[] _hits = new RaycastHit[16];
        private Collider[] _touching = new Collider[16];
        private PhysicsScene _scene;

        public void Answer(Results<ProbeCast> casts, in CastFilter filter, PhysicsScene scene, ProbeHit[] hits)
        {
            _scene = scene;
            var triggers = filter.HitTriggers ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore;
            for (int i = 0; i < casts.Count; i++)
            {
                var cast = casts[i];
                bool inside = !cast.SkipInside && StartsInside(cast, filter, triggers);
                hits[i] = inside ? new ProbeHit(0, default, default) : First(cast, filter, triggers);
            }
        }

        private bool StartsInside(in ProbeCast cast, in CastFilter filter, QueryTriggerInteraction triggers)
        {
            for (; ; _touching = new Collider[2 * _touching.Length])
            {
                int count = _scene.OverlapSphere(
                    cast.Origin.ToVector3(), cast.Radius, _touching, filter.Layers, triggers);
                for (int i = 0; i < count; i++)
                {
                    if (!filter.IsOwn(_touching[i])) return true;
                }
                if (count < _touching.Length) return false;
            }
        }

        private ProbeHit First(in ProbeCast cast, in CastFilter filter, QueryTriggerInteraction triggers)
        {
            var (from, way, limit) = (cast.Origin.ToVector3(), cast.Direction.ToVector3(), cast.MaxDistance);
            int count;
            for (; ; _hits = new RaycastHit[2 * _hits.Length])
            {
                count = cast.Radius > 0
                    ? _scene.SphereCast(from, cast.Radius, way, _hits, limit, filter.Layers, triggers)
                    : _scene.Raycast(from, way, _hits, limit, filter.Layers, triggers);
                if (count < _hits.Length) break;
            }
            var first = default(ProbeHit);
            for (int i = 0; i < count; i++)
            {
                ref var hit = ref _hits[i];
                // A sphere lists what it starts in at distance 0.
                bool counts = (hit.distance > 0 || !cast.SkipInside) && (!first.Found || hit.distance < first.Distance);
                if (!counts || filter.IsOwn(hit.collider)) continue;
                first = new ProbeHit(hit.distance, hit.point.ToFloat3(), hit.normal.ToFloat3());
            }
            return first;
        }
    }
}

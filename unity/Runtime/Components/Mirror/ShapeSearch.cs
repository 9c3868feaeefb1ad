using System;
using UnityEngine.SceneManagement;

namespace Hitpair
{
    /// <summary>
    /// Answers queries with what the scene is now. It checks each shape that a query finds, and each static or
    /// switched-off shape that the query could have found. If one has changed, it applies that and asks again.
    /// </summary>
    internal sealed class ShapeSearch
    {
        /// <summary>
        /// A query for the nearest shapes has no bounds, so it checks only this many of the nearest static or
        /// switched-off shapes for changes.
        /// </summary>
        private const int MostCheckedNearby = 16;

        private readonly SceneMirror _mirror;
        private Hit[] _unwatched = new Hit[64];

        public ShapeSearch(SceneMirror mirror) => _mirror = mirror;

        /// <summary>Returns the number of hits, and grows the array to hold them. Their user data are slots.</summary>
        /// <param name="scene">A scene of the physics to search, or the default for the one that scenes share.</param>
        /// <param name="kind">The kind of query.</param>
        /// <param name="queries">Without masks. For a cast or for the nearest shapes, there is just one.</param>
        /// <param name="layerMask">Unity's layers.</param>
        /// <param name="k">How many of the nearest shapes are wanted.</param>
        /// <param name="hits">Where they go.</param>
        public int Ask(Scene scene, QueryKind kind, Queries queries, int layerMask, int k, ref Hit[] hits)
        {
            if (scene != default && !scene.IsValid()) throw new ArgumentException("It is not loaded.", nameof(scene));
            long look = _mirror.NextLook();
            while (true)
            {
                _mirror.Flush();
                var space = _mirror.Spaces.Of(scene, _mirror.Game.Physics);
                queries.Shapes.Masks = _mirror.Filters.BitsOf(layerMask);
                int count = Ask(space, kind, queries, k, ref hits);
                bool changed = MarkOutdated(hits, count, look, layerMask);
                if (space.UnwatchedCount > 0)
                {
                    int wanted = kind == QueryKind.Cast ? 1 : kind == QueryKind.Nearest ? k : 0;
                    float? limit = count > 0 && count == wanted ? hits[count - 1].Distance : (float?)null;
                    int unwatched = AskUnwatched(space, kind, queries, limit, Math.Max(k, MostCheckedNearby));
                    changed |= MarkOutdated(_unwatched, unwatched, look, layerMask);
                }
                if (!changed) return count;
            }
        }

        private static int Ask(PhysicsSpace space, QueryKind kind, in Queries queries, int k, ref Hit[] hits)
        {
            int count = space.World.Ask(kind, queries, k, hits);
            return count <= hits.Length ? count : space.World.Ask(kind, queries, k, Growth.Ensure(ref hits, count));
        }

        private int AskUnwatched(PhysicsSpace space, QueryKind kind, Queries queries, float? limit, int k)
        {
            queries.Shapes.Masks = _mirror.Filters.Unwatched;
            if (limit is float distance) queries.MaxDistances = distance;
            return Ask(space, kind == QueryKind.Cast ? QueryKind.CastAll : kind, queries, k, ref _unwatched);
        }

        private bool MarkOutdated(Hit[] hits, int count, long look, int layerMask)
        {
            bool any = false;
            for (int i = 0; i < count; i++)
            {
                var shape = _mirror.Registry.Bodies[hits[i].UserData].Shape;
                if (!shape.IsOutdatedForQuery(look, readsLayer: layerMask != -1)) continue;
                shape.MarkChanged();
                any = true;
            }
            return any;
        }
    }
}

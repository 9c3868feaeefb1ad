using Hitpair.Native;

namespace Hitpair
{
    // Obstacles are seen from above: a sphere is a circle, and a capsule or a box is its outline. A tilted box is the
    // rectangle around that. Their filters, flags and owners play no part, and an invalid one is an error.
    public sealed unsafe partial class HitpairSdf
    {
        /// <summary>
        /// Adds bodies that count as land from the next sample on, and writes their ids to a <c>BodyId[]</c> of the
        /// same length.
        /// </summary>
        public void AddObstacles(in Bodies bodies, Column ids) => AddBodies(
            bodies, ids, (sdf, first, batch) => NativeMethods.hitpair_sdf_add_obstacles(sdf, batch, first));

        /// <summary>Adds one obstacle, whose columns are single values.</summary>
        public BodyId AddObstacle(in Bodies body)
        {
            BodyId id;
            AddObstacles(body, Column.FromPointer(&id, 1));
            return id;
        }

        /// <summary>Sets the columns that <paramref name="changes"/> has. The rest stays as it was.</summary>
        /// <param name="ids">A <c>BodyId[]</c>, or one id.</param>
        /// <param name="changes">One value for each id, or one for all.</param>
        public void UpdateObstacles(Column ids, in Bodies changes) => ChangeBodies(
            ids, changes, (sdf, first, batch) => NativeMethods.hitpair_sdf_update_obstacles(sdf, first, batch));

        /// <summary>Removes a <c>BodyId[]</c> of obstacles, or one.</summary>
        public void RemoveObstacles(Column ids)
        {
            if (IsRetired) return;
            RemoveBodies(ids, (sdf, first, count) => NativeMethods.hitpair_sdf_remove_obstacles(sdf, first, count));
        }
    }
}

using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// A shape as a world can take it, where its transform is now. A 2D box that is rounded or skewed is an outline
    /// here, and a skewed geometry has its skew baked in.
    /// </summary>
    internal struct ShapeForm
    {
        private static readonly Vector2[] Corners = new Vector2[4];

        public LocalShape Local;
        /// <summary>Null unless it is a geometry and has a source.</summary>
        public GeometrySource Geometry;
        public PlacedShape Placed;
        /// <summary>What is baked into its geometry, if <see cref="LocalShape.IsBaked"/>.</summary>
        public Skew Skew;

        /// <summary>The default for a shape that is no geometry, and for a geometry that is empty.</summary>
        public readonly GeometryId GeometryId => Geometry?.Id ?? default;

        /// <param name="shape">The component, which owns whatever geometry is made for it alone.</param>
        /// <param name="transform">Its transform.</param>
        /// <param name="local">Its shape as Unity describes one.</param>
        /// <param name="geometry">Its geometry, if it is one.</param>
        /// <param name="plane">The plane that it is flattened onto.</param>
        public static unsafe ShapeForm Of(
            Component shape, Transform transform, in LocalShape local, GeometrySource geometry, TriggerPlane plane)
        {
            var form = new ShapeForm { Local = local, Geometry = geometry, Placed = { Rotation = { W = 1 } } };
            var matrix = transform.localToWorldMatrix;
            var (at, rotation) = (*(Placement*)&matrix, transform.rotation.ToRotation());
            if (local.FollowsSkew)
            {
                form.Skew = local.SkewOf(at, rotation, plane);
                bool isSheared = form.Skew.IsSheared;
                if (local.Shape == Shape.Box && (isSheared || local.Radius > 0)) form.MakeOutline(shape);
                if (isSheared && form.Geometry != null)
                {
                    form.Geometry = GeometrySources.Skewed(shape, form.Geometry, ref form.Skew);
                    form.Local.IsBaked = true;
                }
            }
            form.Local.Place(at, rotation, plane, ref form.Placed);
            return form;
        }

        private void MakeOutline(Component shape)
        {
            float x = 0.5f * Local.Size.X, y = 0.5f * Local.Size.Y;
            (Corners[0], Corners[1], Corners[2], Corners[3]) =
                (new Vector2(-x, -y), new Vector2(x, -y), new Vector2(x, y), new Vector2(-x, y));
            var outline = GeometrySources.Of(shape);
            outline.Write(Corners);
            outline.Finish(0, FillRule.EvenOdd, Local.Radius);
            Geometry = outline;
            (Local.Shape, Local.Radius) = (Shape.Geometry, 0);
        }
    }
}

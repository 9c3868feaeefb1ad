using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hitpair.Samples
{
    /// <summary>Drawing and buttons that work in a player with any render pipeline and either input system.</summary>
    internal static class SampleKit
    {
        /// <summary>
        /// An asset, since a player has no default material under URP, and keeps instancing only for shaders that some
        /// material uses it with.
        /// </summary>
        public static Material Material => Resources.Load<Material>("HitpairSample");

        public static GameObject Primitive(PrimitiveType type)
        {
            var made = GameObject.CreatePrimitive(type);
            made.GetComponent<MeshRenderer>().sharedMaterial = Material;
            return made;
        }

        public static Mesh Cube()
        {
            var model = GameObject.CreatePrimitive(PrimitiveType.Cube);
            var mesh = model.GetComponent<MeshFilter>().sharedMesh;
            Object.DestroyImmediate(model);
            return mesh;
        }

        /// <summary>A player has the terrain shaders only if a scene that was built into it has a terrain.</summary>
        /// <returns>The mesh, for the caller to destroy.</returns>
        public static Mesh DrawAsMesh(Terrain terrain)
        {
            var data = terrain.terrainData;
            int side = data.heightmapResolution, cells = side - 1;
            var (heights, surface) = (data.GetHeights(0, 0, side, side), data.GetHoles(0, 0, cells, cells));
            var (size, vertices, triangles) = (data.size, new Vector3[side * side], new List<int>());
            for (int i = 0; i < vertices.Length; i++)
            {
                int x = i % side, z = i / side;
                vertices[i] = new Vector3(x * size.x / cells, heights[z, x] * size.y, z * size.z / cells);
                if (x == cells || z == cells || !surface[z, x]) continue;
                triangles.AddRange(new[] { i, i + side, i + side + 1, i, i + side + 1, i + 1 });
            }
            var mesh = new Mesh { indexFormat = IndexFormat.UInt32, vertices = vertices };
            mesh.triangles = triangles.ToArray();
            mesh.RecalculateNormals();
            terrain.drawHeightmap = false;
            terrain.gameObject.AddComponent<MeshFilter>().sharedMesh = mesh;
            terrain.gameObject.AddComponent<MeshRenderer>().sharedMaterial = Material;
            return mesh;
        }

        /// <summary>As <c>GUILayout.Button</c>, which gets no clicks while only the Input System is active.</summary>
        public static bool Button(string label)
        {
#if ENABLE_INPUT_SYSTEM && !ENABLE_LEGACY_INPUT_MANAGER
            GUILayout.Button(label);
            var pointer = UnityEngine.InputSystem.Pointer.current;
            // OnGUI runs several times in a frame, and the layout is known when it paints.
            if (Event.current.type != EventType.Repaint || pointer?.press.wasPressedThisFrame != true) return false;
            var at = pointer.position.ReadValue();
            return GUILayoutUtility.GetLastRect().Contains(new Vector2(at.x, Screen.height - at.y));
#else
            return GUILayout.Button(label);
#endif
        }
    }
}

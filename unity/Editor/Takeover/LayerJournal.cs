using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Keeps a file with the pairs that the takeover has switched off in the layer collision matrices, for as long as
    /// there are any. If the editor finds it on starting, it crashed in play mode, and switches those pairs on again.
    /// </summary>
    internal static class LayerJournal
    {
        private const int BytesPerEngine = sizeof(int) * LayerPairs.Count;

        /// <summary>The masks of 3D, and then those of 2D.</summary>
        private static readonly byte[] Masks = new byte[2 * BytesPerEngine];

        private static string _path;
        private static bool _hasWarned;

        /// <summary>Undoes what a journal at this path records, and from then on keeps the journal there.</summary>
        public static void Open(string path)
        {
            Close();
            _path = path;
            ServedLayers.SilencedChanged += Note;
            Try(Replay);
        }

        /// <summary>Stops writing, and leaves the file as it is.</summary>
        public static void Close()
        {
            ServedLayers.SilencedChanged -= Note;
            Array.Clear(Masks, 0, Masks.Length);
            _hasWarned = false;
        }

        [InitializeOnLoadMethod]
        private static void OpenInLibrary()
        {
            // An import worker shares the folder with an editor that may be playing.
            if (!AssetDatabase.IsAssetImportWorkerProcess()) Open(Path.GetFullPath("Library/HitpairSilencedLayers"));
        }

        private static void Note(PhysicsEngine engine, LayerPairs silenced)
        {
            Buffer.BlockCopy(silenced.Masks, 0, Masks, engine.Is2D ? BytesPerEngine : 0, BytesPerEngine);
            Try(Write);
        }

        private static void Write()
        {
            if (Array.TrueForAll(Masks, bits => bits == 0))
            {
                File.Delete(_path);
                return;
            }
            // It is overwritten in place, so that no crash can leave it empty.
            using var file = new FileStream(_path, FileMode.OpenOrCreate, FileAccess.Write);
            file.Write(Masks, 0, Masks.Length);
            file.SetLength(Masks.Length);
        }

        private static void Replay()
        {
            if (!File.Exists(_path)) return;
            byte[] stored = File.ReadAllBytes(_path);
            bool restored = false;
            if (stored.Length == Masks.Length)
            {
                restored |= Restore(new PhysicsEngine3D(), stored);
#if HITPAIR_PHYSICS_2D
                restored |= Restore(new PhysicsEngine2D(), stored);
#endif
            }
            // Assets cannot be saved while scripts load, and the journal must last until they are.
            if (restored) EditorApplication.delayCall += SaveRestored;
            else Write();
        }

        private static bool Restore(PhysicsEngine engine, byte[] stored)
        {
            var (pairs, restored) = (new LayerPairs(), false);
            Buffer.BlockCopy(stored, engine.Is2D ? BytesPerEngine : 0, pairs.Masks, 0, BytesPerEngine);
            foreach (var (first, second) in pairs)
            {
                if (engine.LayersMeet(first, second)) continue;
                engine.SetLayersMeet(first, second, true);
                restored = true;
                Debug.LogWarning($"Hitpair has switched the {engine.Name} layers {ServedLayers.Name(first)} and " +
                    $"{ServedLayers.Name(second)} on again in the layer collision matrix. It was serving them when " +
                    "the editor last stopped.");
            }
            return restored;
        }

        private static void SaveRestored()
        {
            AssetDatabase.SaveAssets();
            Try(Write);
        }

        /// <summary>A file that cannot be used is no reason to stop the game.</summary>
        private static void Try(Action useFile)
        {
            try
            {
                useFile();
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                if (_hasWarned) return;
                _hasWarned = true;
                Debug.LogWarning($"Hitpair cannot use {_path}, so check the layer collision matrix if the editor " +
                    $"crashes in play mode: {error.Message}");
            }
        }
    }
}

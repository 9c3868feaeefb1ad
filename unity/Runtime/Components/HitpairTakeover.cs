using System;

namespace Hitpair
{
    /// <summary>
    /// Runs existing colliders and unchanged <c>OnTrigger</c> scripts on Hitpair, between chosen pairs of layers. Unity
    /// serves every other pair as before. Use it from the main thread. The pairs return to those of Project Settings >
    /// Hitpair whenever play mode starts.
    /// </summary>
    public static class HitpairTakeover
    {
        /// <summary>How many of its pairs of colliders overlapped in the last step, in 3D and 2D together.</summary>
        public static int PairCount => TakeoverSession.Current?.PairCount ?? 0;

        /// <summary>
        /// Has Hitpair serve the trigger pairs between two layers from the next physics step, or hands them back.
        /// </summary>
        public static void ServeLayers(int first, int second, bool serve = true)
        {
            CheckLayers(first, second);
            TakeoverSession.Start()?.In3D.Serve(first, second, serve);
        }

        /// <summary>As <see cref="ServeLayers"/>, for 2D physics.</summary>
        public static void ServeLayers2D(int first, int second, bool serve = true)
        {
            CheckLayers(first, second);
#if HITPAIR_PHYSICS_2D
            TakeoverSession.Start()?.In2D.Serve(first, second, serve);
#else
            if (!serve) return;
            throw new InvalidOperationException(
                "ServeLayers2D needs the built-in package Physics 2D, which is disabled.");
#endif
        }

        private static void CheckLayers(int first, int second)
        {
            const string Range = "A layer is a number from 0 to 31, and not a mask.";
            if (first < 0 || first > 31) throw new ArgumentOutOfRangeException(nameof(first), first, Range);
            if (second < 0 || second > 31) throw new ArgumentOutOfRangeException(nameof(second), second, Range);
        }
    }
}

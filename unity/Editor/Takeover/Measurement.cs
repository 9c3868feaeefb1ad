using System.Collections.Generic;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// Times the physics step and the frame with the takeover off and on. The two take turns, so that a game that gets
    /// busier favours neither much, and the figures are medians, so that a hitch counts for little.
    /// </summary>
    internal sealed class Measurement : TakeoverTrial
    {
        /// <summary>Only frames with a physics step are counted.</summary>
        public const int Frames = Turns * FramesPerTurn;

        private const int Turns = 4, FramesPerTurn = 60;
        /// <summary>A switch restarts every pair, so the first frames of a turn are not timed.</summary>
        private const int SettlingFrames = 10;

        private readonly Times _step3D = new Times(), _step2D = new Times(), _frame = new Times();
        private int _lastFrame = -1;

        public Measurement(TakeoverSession session) : base(session) => Pause(true);

        public int FramesDone { get; private set; }

        /// <summary>If not, both figures are Unity's.</summary>
        public bool HasServed => _step3D.WasServed || _step2D.WasServed;

        /// <summary>Off, on, on, off: a steady drift adds the same to both.</summary>
        private bool IsOn => FramesDone / FramesPerTurn % 3 != 0;

        /// <summary>In milliseconds. A step includes Unity's physics, Hitpair and the game's handlers.</summary>
        public IEnumerable<(string Name, double Off, double On)> Results()
        {
            if (!_frame.HasBoth) yield break;
            if (_step3D.WasServed && _step3D.HasBoth) yield return _step3D.Medians("3D physics step");
            if (_step2D.WasServed && _step2D.HasBoth) yield return _step2D.Medians("2D physics step");
            yield return _frame.Medians("Frame");
        }

        protected override void OnStepped(bool is2D, double milliseconds)
        {
            bool isNewFrame = Time.frameCount != _lastFrame;
            _lastFrame = Time.frameCount;
            if (FramesDone % FramesPerTurn >= SettlingFrames)
            {
                StepOf(is2D).Add(IsOn, milliseconds);
                if (isNewFrame) _frame.Add(IsOn, 1000.0 * Time.unscaledDeltaTime);
            }
            foreach (var takeover in Takeovers)
            {
                if (IsOn && takeover.Layers.Silenced.Layers != 0) StepOf(takeover.Engine.Is2D).WasServed = true;
            }
            if (!isNewFrame) return;
            if (++FramesDone == Frames) Stop();
            else Pause(!IsOn);
        }

        private Times StepOf(bool is2D) => is2D ? _step2D : _step3D;

        private sealed class Times
        {
            public readonly List<double> Off = new List<double>(), On = new List<double>();
            public bool WasServed;

            public bool HasBoth => Off.Count > 0 && On.Count > 0;

            public void Add(bool isOn, double milliseconds) => (isOn ? On : Off).Add(milliseconds);

            public (string, double, double) Medians(string name) => (name, Median(Off), Median(On));

            private static double Median(List<double> times)
            {
                times.Sort();
                return times[times.Count / 2];
            }
        }
    }
}

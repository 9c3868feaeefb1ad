using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Hitpair.Editor
{
    /// <summary>
    /// An experiment on the running game, during which the takeovers may be paused. It ends with play mode at the
    /// latest, and its results can still be read then.
    /// </summary>
    internal abstract class TakeoverTrial
    {
        protected readonly TakeoverSession Session;
        /// <summary>The game's own takeovers, without shadows.</summary>
        protected readonly List<Takeover> Takeovers;

        protected TakeoverTrial(TakeoverSession session)
        {
            (Session, Takeovers) = (session, session.All.FindAll(takeover => takeover.Shadow == null));
            session.Stepped += OnStepped;
            Application.quitting += Stop;
            AssemblyReloadEvents.beforeAssemblyReload += Stop;
        }

        public bool IsRunning { get; private set; } = true;

        public void Stop()
        {
            if (!IsRunning) return;
            IsRunning = false;
            Session.Stepped -= OnStepped;
            Application.quitting -= Stop;
            AssemblyReloadEvents.beforeAssemblyReload -= Stop;
            Pause(false);
            OnStopped();
        }

        protected void Pause(bool pause)
        {
            foreach (var takeover in Takeovers) takeover.IsPaused = pause;
        }

        protected abstract void OnStepped(bool is2D, double milliseconds);

        protected virtual void OnStopped()
        {
        }
    }
}

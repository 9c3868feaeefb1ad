using UnityEngine.InputSystem;

// Controls are rows of 20 pixels, from the top of the screen. A press is a click of the pointer in the middle of one.
namespace UnityEngine
{
    public enum EventType { Repaint }

    public sealed class Event
    {
        public static readonly Event current = new Event();

        public EventType type => EventType.Repaint;
    }

    public static class Screen { public static int height => 1080; }

    public struct Rect
    {
        internal float Top;

        public bool Contains(Vector2 point) => point.y >= Top && point.y < Top + 20;
    }

    public static class GUILayoutUtility
    {
        internal static Rect Last;

        public static Rect GetLastRect() => Last;
    }

    public static partial class GUILayout
    {
        /// <summary>With only the Input System active, a game's own buttons get no clicks.</summary>
        internal static bool InGame;

        public static void Label(string text) => Headless.Output.Add(text);

        public static bool Button(string text)
        {
            if (!InGame) return Headless.Pressed(text);
            float top = GUILayoutUtility.Last.Top += 20;
            if (!Headless.Pressed(text)) return false;
            Pointer.current.press.wasPressedThisFrame = true;
            Pointer.current.position.Value = new Vector2(10, Screen.height - top - 10);
            return false;
        }

        internal static void RunGameGui()
        {
            (InGame, GUILayoutUtility.Last, Pointer.current.press.wasPressedThisFrame) = (true, default, false);
            ScriptLoop.OnGUI.Run();
            InGame = false;
        }
    }
}

namespace UnityEngine.InputSystem
{
    public sealed class Pointer
    {
        public static readonly Pointer current = new Pointer();

        public readonly ButtonControl press = new ButtonControl();
        public readonly Vector2Control position = new Vector2Control();
    }

    public sealed class ButtonControl { public bool wasPressedThisFrame { get; internal set; } }

    public sealed class Vector2Control
    {
        internal Vector2 Value;

        public Vector2 ReadValue() => Value;
    }
}

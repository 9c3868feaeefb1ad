using UnityEngine;

namespace Hitpair
{
    /// <summary>
    /// A Rigidbody, a Rigidbody2D, an ArticulationBody or a CharacterController. It is read once in a step, however
    /// many colliders it has.
    /// </summary>
    internal sealed class TrackedBody
    {
        public readonly Component Component;
        public readonly Transform Transform;
        public readonly Receiver Receiver;
        /// <summary>Its owner in the world.</summary>
        public readonly int Number;

        public long ReadInStep = -1;
        public int IncludedLayers, ExcludedLayers;
        public bool IsStatic, Detects = true;
        /// <summary>
        /// From its transform to where physics has it. They differ after a script has set the body's position, and
        /// while the transform is interpolated.
        /// </summary>
        public Vector3 Offset;
        public bool HasOffset;

        public TrackedBody(Component component, Receiver receiver, int number) =>
            (Component, Transform, Receiver, Number) = (component, component.transform, receiver, number);

        public void NotePosition(Vector3 position, bool is2D)
        {
            var shown = Transform.position;
            Offset.x = position.x - shown.x;
            Offset.y = position.y - shown.y;
            Offset.z = is2D ? 0 : position.z - shown.z;
            HasOffset = Offset.x != 0 || Offset.y != 0 || Offset.z != 0;
        }
    }
}

using System;

namespace UnityEngine
{
    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4 }

    public sealed class AnimatorControllerParameter
    {
        public string name;
        public AnimatorControllerParameterType type;

        internal float Value;
    }

    public sealed partial class RuntimeAnimatorController : Object
    {
        internal readonly AnimatorControllerParameter[] Parameters;

        public RuntimeAnimatorController(params (string Name, AnimatorControllerParameterType Type)[] parameters) =>
            Parameters = Array.ConvertAll(
                parameters, it => new AnimatorControllerParameter { name = it.Name, type = it.Type });
    }

    /// <summary>It holds parameters, and plays nothing. Where Unity would warn of a wrong one, it throws.</summary>
    public sealed class Animator : Behaviour
    {
        private RuntimeAnimatorController _controller;

        public RuntimeAnimatorController runtimeAnimatorController
        {
            get => Live(_controller);
            set => _controller = Live(value);
        }

        public bool isInitialized => runtimeAnimatorController;

        /// <summary>As in Unity, a new array each time.</summary>
        public AnimatorControllerParameter[] parameters =>
            (AnimatorControllerParameter[])runtimeAnimatorController.Parameters.Clone();

        public static int StringToHash(string name) => Headless.Counted(Hash(name));

        public float GetFloat(string name) => Find(Hash(name), AnimatorControllerParameterType.Float).Value;

        public int GetInteger(string name) => (int)Find(Hash(name), AnimatorControllerParameterType.Int).Value;

        public void SetInteger(int id, int value) => Find(id, AnimatorControllerParameterType.Int).Value = value;

        public void SetFloat(int id, float value) => Find(id, AnimatorControllerParameterType.Float).Value = value;

        public void SetFloat(int id, float value, float dampTime, float deltaTime)
        {
            var parameter = Find(id, AnimatorControllerParameterType.Float);
            parameter.Value = Mathf.Lerp(parameter.Value, value, deltaTime / (dampTime + deltaTime));
        }

        private static int Hash(string name) => StringComparer.Ordinal.GetHashCode(name);

        private AnimatorControllerParameter Find(int id, AnimatorControllerParameterType type)
        {
            foreach (var parameter in runtimeAnimatorController.Parameters)
            {
                if (Hash(parameter.name) == id && parameter.type == type) return parameter;
            }
            throw new InvalidOperationException($"Parameter 'Hash {id}' does not exist.");
        }
    }
}

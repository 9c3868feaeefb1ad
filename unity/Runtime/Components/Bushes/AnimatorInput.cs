using UnityEngine;

namespace Hitpair
{
    /// <summary>A number that is sent to an Animator. One that it lacks is reported once, not in every frame.</summary>
    internal sealed class AnimatorInput
    {
        private RuntimeAnimatorController _controller;
        private string _name;
        private int _hash;
        private AnimatorControllerParameterType? _type;

        public void Set(Animator animator, string name, float value, float dampTime)
        {
            var controller = animator.runtimeAnimatorController;
            if (string.IsNullOrEmpty(name) || !controller) return;
            if (name != _name || controller != _controller)
            {
                (_name, _controller, _hash) = (name, controller, Animator.StringToHash(name));
                Find(animator);
            }
            if (_type == AnimatorControllerParameterType.Int) animator.SetInteger(_hash, (int)value);
            else if (_type != null && dampTime > 0) animator.SetFloat(_hash, value, dampTime, Time.deltaTime);
            else if (_type != null) animator.SetFloat(_hash, value);
        }

        private void Find(Animator animator)
        {
            _type = null;
            foreach (var parameter in animator.parameters)
            {
                bool isNumber = parameter.type == AnimatorControllerParameterType.Float
                    || parameter.type == AnimatorControllerParameterType.Int;
                if (isNumber && parameter.name == _name) _type = parameter.type;
            }
            if (_type != null) return;
            Debug.LogError($"The Animator of \"{animator.name}\" has no float or int named \"{_name}\".", animator);
        }
    }
}

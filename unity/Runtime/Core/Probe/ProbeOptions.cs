using Hitpair.Native;

namespace Hitpair
{
    /// <summary>Settings of a probe. Each one's zero is its default, which suits a person in metres.</summary>
    public struct ProbeOptions
    {
        /// <summary>The radius of the character's capsule. The default is 0.3.</summary>
        public float Radius;
        /// <summary>The height of that capsule, caps included. The default is 1.8.</summary>
        public float Height;
        /// <summary>The headroom that it needs to vault or to get over a ledge. The default is 0.9.</summary>
        public float CrouchHeight;
        /// <summary>Anything lower than this counts as ground. The default is 0.1.</summary>
        public float MinHeight;
        /// <summary>The highest step. The default is 0.35.</summary>
        public float StepHeight;
        /// <summary>The highest vault. The default is 1.2.</summary>
        public float VaultHeight;
        /// <summary>The highest climb. The default is 2.4.</summary>
        public float ClimbHeight;
        /// <summary>The deepest obstacle that can be vaulted. The default is 0.8.</summary>
        public float VaultDepth;
        /// <summary>How far below the obstacle's foot a vault may land. The default is 1.5.</summary>
        public float MaxDrop;
        /// <summary>The steepest walkable ground, in degrees, from 5 to 70. The default is 45.</summary>
        public float MaxSlope;
        /// <summary>How far it may be from touching an obstacle for that to be measured. The default is 1.5.</summary>
        public float NearRange;
        /// <summary>How far the middle tier looks. The default is 3.</summary>
        public float MiddleRange;
        /// <summary>How far the far tier looks. The default is 6.</summary>
        public float FarRange;
        /// <summary>Runs the near tier in every update. It gives the same verdicts with more casts.</summary>
        public bool AlwaysNear;

        internal readonly unsafe NativeProbeOptions ToNative() => new NativeProbeOptions
        {
            struct_size = (uint)sizeof(NativeProbeOptions),
            flags = AlwaysNear ? NativeMethods.HITPAIR_PROBE_ALWAYS_NEAR : 0,
            radius = Radius,
            height = Height,
            crouch_height = CrouchHeight,
            min_height = MinHeight,
            step_height = StepHeight,
            vault_height = VaultHeight,
            climb_height = ClimbHeight,
            vault_depth = VaultDepth,
            max_drop = MaxDrop,
            max_slope = MaxSlope,
            near_range = NearRange,
            middle_range = MiddleRange,
            far_range = FarRange,
        };
    }
}

// Grey, shaded by a fixed sun. It uses no render pipeline's lighting, so it works in all of them.
Shader "Hitpair/Samples/Plain"
{
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_instancing

            #include "UnityCG.cginc"

            struct Attributes
            {
                float4 position : POSITION;
                float3 normal : NORMAL;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Varyings
            {
                float4 projected : SV_POSITION;
                float light : TEXCOORD0;
            };

            Varyings Vertex(Attributes input)
            {
                UNITY_SETUP_INSTANCE_ID(input);
                Varyings result;
                result.projected = mul(UNITY_MATRIX_VP, mul(unity_ObjectToWorld, float4(input.position.xyz, 1.0)));
                float3 normal = normalize(mul((float3x3)unity_ObjectToWorld, input.normal));
                result.light = 0.45 + 0.4 * dot(normal, float3(0.48, 0.8, -0.36));
                return result;
            }

            float4 Fragment(Varyings input) : SV_Target
            {
                return float4(input.light * float3(0.9, 0.95, 0.85), 1.0);
            }
            ENDCG
        }
    }
}

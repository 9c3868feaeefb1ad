// Water whose waves die down at the shore. It is unlit, so that it needs no render pipeline's lighting.
Shader "Hitpair/Samples/Water"
{
    Properties
    {
        _Shallow ("Shallow", Color) = (0.25, 0.75, 0.75, 1)
        _Deep ("Deep", Color) = (0.03, 0.2, 0.45, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment

            #include "UnityCG.cginc"
            #include "Packages/com.hitpair.core/Shaders/HitpairShoreline.hlsl"

            float4 _Shallow;
            float4 _Deep;
            // Set by SailingSample, so that the boats ride the very waves that are drawn.
            float _WaveTime;

            struct Varyings
            {
                float4 projected : SV_POSITION;
                float3 world : TEXCOORD0;
                float rise : TEXCOORD1;
            };

            // The same as SailingSample.Swell.
            float Swell(float3 at)
            {
                return 0.6 * sin(0.21 * at.x + 0.08 * at.z + 1.3 * _WaveTime)
                    + 0.4 * sin(0.31 * at.z - 0.12 * at.x + 1.9 * _WaveTime);
            }

            Varyings Vertex(float4 position : POSITION)
            {
                Varyings result;
                result.world = mul(unity_ObjectToWorld, float4(position.xyz, 1.0)).xyz;
                result.rise = Swell(result.world) * HitpairWaveDamping(result.world);
                result.world.y += result.rise;
                result.projected = mul(UNITY_MATRIX_VP, float4(result.world, 1.0));
                return result;
            }

            float4 Fragment(Varyings input) : SV_Target
            {
                float toShore = HitpairSample(input.world).distance;
                float3 water = lerp(_Shallow.rgb, _Deep.rgb, saturate(toShore / 25.0)) * (1.0 + 0.2 * input.rise);
                // Bands of foam that run in towards the shore.
                float foam = saturate(1.0 - toShore / 5.0) * (0.6 + 0.4 * sin(2.5 * toShore + 2.0 * _WaveTime));
                return float4(lerp(water, float3(1.0, 1.0, 1.0), foam), 1.0);
            }
            ENDCG
        }
    }
}

// Calls the shipped include for shoreline.c. Each item goes in and comes out as two float4s.
#include "HitpairShoreline.hlsl"

// The shift for buffers makes this binding 3.
[[vk::binding(1)]] RWStructuredBuffer<float4> Items;
[[vk::binding(4)]] [[spv::format_rgba8]] RWTexture2D<float4> Target;

// In: a position. Out: the distance, the damping and outside, then the normal.
[numthreads(1, 1, 1)]
void Sample(uint3 id : SV_DispatchThreadID)
{
    float3 position = Items[2 * id.x].xyz;
    HitpairSdfSample found = HitpairSample(position);
    Items[2 * id.x] = float4(found.distance, HitpairWaveDamping(position), found.outside ? 1.0 : 0.0, 0.0);
    Items[2 * id.x + 1] = float4(found.normal, 0.0);
}

// In: the distance of a texel, then its normal. Out: that texel of an RGBA32 texture.
[numthreads(1, 1, 1)]
void Pack(uint3 id : SV_DispatchThreadID)
{
    uint width = (uint)_HitpairShorelineSize.x;
    Target[uint2(id.x % width, id.x / width)] =
        HitpairPack(Items[2 * id.x].x, Items[2 * id.x + 1].xyz, _HitpairShorelineSize.z);
}

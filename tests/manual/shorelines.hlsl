// The sample's own include is then inside a function, where its guard empties it. Its path must still be right.
#include "Packages/com.hitpair.core/Shaders/HitpairShoreline.hlsl"

float MyWaveHeight(float3 world)
{
    return sin(world.x);
}

float4 Vertex(float3 world : POSITION) : SV_Position
{
    // Sample: HitpairWaveDamping
    return float4(world, foam);
}

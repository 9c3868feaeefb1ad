// Stands in for Unity's include, with only what the samples' shaders use.
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_SETUP_INSTANCE_ID(input) uint unity_InstanceID = input.instanceID
float4x4 unity_ObjectToWorld;
float4x4 UNITY_MATRIX_VP;

// Stands in for Unity's include, with only what the sample's water uses.
float4x4 unity_ObjectToWorld;
float4x4 UNITY_MATRIX_VP;

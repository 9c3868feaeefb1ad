/* Stands for a native library that is older than the C# scripts. */
#ifdef _WIN32
__declspec(dllexport)
#endif
unsigned hitpair_abi_version(void) { return 0; }

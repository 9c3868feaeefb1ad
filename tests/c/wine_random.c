/* Rust's standard library imports ProcessPrng, which Windows 10 has and wine 8 lacks. This is for tests only. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }

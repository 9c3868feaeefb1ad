/* Hitpair: overlap pairs, trigger events and shoreline distance fields. MIT licence.
 * Written by `cargo xtask generate` from src/ffi. Do not edit.
 *
 * These rules hold for every function.
 *
 * Errors.   A call returns HITPAIR_OK or an error, which hitpair_last_error() then explains. A call that fails changes
 *           no body, and a batch applies whole or not at all.
 * Handles.  0 is never a handle or an id. One that is stale, invented or of another kind is an error, never a crash.
 * Threads.  Any thread may call. Calls marked "Read-only" run together on one object. Any other call needs the object
 *           to itself, and whichever of two conflicting calls comes second returns HITPAIR_ERROR_BUSY.
 * Structs.  Zero a struct, then set struct_size to its sizeof. Structs only grow at the end, and a field that is
 *           missing or zero has its default. Unknown flags, and unknown trailing bytes that are not zero, are errors.
 * Pointers. A pointer must have as much memory behind it as its count says, and needs no alignment. NULL is valid with
 *           a count of 0. No pointer is kept after a call, and Hitpair never calls back.
 * Results.  A function with capacity and total writes at most capacity results, and always sets total to how many
 *           there are. Results that stay in an object can be copied out any number of times.
 * Order.    The same version and the same calls give the same bytes, on any CPU and any number of threads.
 */

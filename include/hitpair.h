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

#ifndef HITPAIR_H
#define HITPAIR_H

#include <stddef.h>
#include <stdint.h>

#define HITPAIR_OK 0

// An argument is missing or wrong.
#define HITPAIR_ERROR_INVALID_ARGUMENT 1

// A handle was destroyed, never made, or is of another kind.
#define HITPAIR_ERROR_INVALID_HANDLE 2

// Another thread is using the object in a way that conflicts with this call.
#define HITPAIR_ERROR_BUSY 3

// More than max_pairs pairs overlap.
#define HITPAIR_ERROR_TOO_MANY_PAIRS 4

#define HITPAIR_ERROR_OUT_OF_MEMORY 5

// A bug in Hitpair. The object refuses every later call but its destroy.
#define HITPAIR_ERROR_INTERNAL 6

// Rises whenever the ABI gains something. Nothing is ever removed, so a library with this number or a higher one
// serves a program built against this header.
#define HITPAIR_ABI_VERSION 1

// Body flag: never pairs with another static body. In a world it costs nothing while it rests.
#define HITPAIR_BODY_STATIC 1

// Body flag: in a world, also enters whatever it passed through since the last step. A finder ignores it.
#define HITPAIR_BODY_SWEPT 2

// Body flag: never pairs with another passive body, like a Unity collider that is not a trigger.
#define HITPAIR_BODY_PASSIVE 4

// Shape: uses radii.
#define HITPAIR_SHAPE_SPHERE 0

// Shape: uses radii, rotations, and the y of half_extents as half its segment, along its local y.
#define HITPAIR_SHAPE_CAPSULE 1

// Shape: uses half_extents and rotations.
#define HITPAIR_SHAPE_BOX 2

// Option flag: order results by a, then by b. Otherwise the order is repeatable but has no meaning.
#define HITPAIR_OPTION_SORTED 1

// Grid format: float.
#define HITPAIR_FORMAT_F32 0

// The result of a call: 0 or one of the errors below. Later versions may add errors.
typedef int32_t HitpairStatus;

// Settings that an object keeps for life. NULL in place of the struct gives the defaults.
typedef struct HitpairOptions {
  uint32_t struct_size;
  // HITPAIR_OPTION_ flags.
  uint32_t flags;
  // Threads that share a large input, the caller's included. 0: one per core, up to eight. Results do not depend on it.
  uint32_t threads;
  // The most pairs that one search may find before it fails. 0: 2^24.
  uint32_t max_pairs;
} HitpairOptions;

// One value per item.
//
// data NULL: the column is absent. stride is in bytes; 0: tightly packed; SIZE_MAX: one value for all items.
// Reads may be unaligned, and never go past a value.
typedef struct HitpairColumn {
  const void *data;
  size_t stride;
} HitpairColumn;

// A batch of up to 2^26 bodies.
//
// A whole body needs positions and the size columns that its shape uses. Values that its shape does not use are
// ignored. A body with a NaN, an infinity, a negative size, a zero rotation or a magnitude above 1e18 is invalid: it
// overlaps nothing, and the call succeeds.
//
// Touching counts as overlapping. Two bodies meet when each one's layers share a bit with the other's mask.
typedef struct HitpairBodies {
  uint32_t struct_size;
  uint32_t count;
  // float x, y, z.
  struct HitpairColumn positions;
  // float, for spheres and capsules.
  struct HitpairColumn radii;
  // uint32_t bits that the body is on. Absent: 1.
  struct HitpairColumn layers;
  // uint32_t bits that the body meets. Absent: all.
  struct HitpairColumn masks;
  // uint32_t of HITPAIR_BODY_ flags. Absent: 0.
  struct HitpairColumn flags;
  // uint32_t HITPAIR_SHAPE_ value. Absent: spheres.
  struct HitpairColumn shapes;
  // float x, y, z of a box. For a capsule, y is half its segment.
  struct HitpairColumn half_extents;
  // float x, y, z, w, of any length but zero. Absent: no rotation.
  struct HitpairColumn rotations;
  // uint64_t. Bodies with the same owner never pair. 0 or absent: no owner.
  struct HitpairColumn owners;
  // uint64_t that a world hands back with events and hits. Absent: 0.
  struct HitpairColumn user_data;
} HitpairBodies;

// Two overlapping bodies, by index. Within one set a < b. Between two, a is from bodies and b from others.
typedef struct HitpairPair {
  uint32_t a;
  uint32_t b;
} HitpairPair;

// Samples over the XZ plane, row by row. Row 0 has the lowest z.
typedef struct HitpairGrid {
  uint32_t struct_size;
  // A HITPAIR_FORMAT_ value.
  uint32_t format;
  // Samples along x and along z: from 1 to 65,536 each, and up to 2^28 in all.
  uint32_t width;
  uint32_t height;
  const void *data;
  // Bytes from one row to the next. 0: tightly packed.
  size_t row_stride;
  // The world position of the first sample.
  float origin_x;
  float origin_z;
  // The distance between samples. It has no default.
  float spacing_x;
  float spacing_z;
} HitpairGrid;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The HITPAIR_ABI_VERSION that the library was built with.
uint32_t hitpair_abi_version(void);

// The library's version, such as "1.2.3". The text lasts while the library is loaded.
const char *hitpair_version(void);

// The UTF-8 message of the last call that failed on this thread, or "". It lasts until the next one that fails there.
const char *hitpair_last_error(void);

// Makes a finder. It keeps no bodies, only scratch memory and its last results, so reuse one across frames.
HitpairStatus hitpair_finder_create(const struct HitpairOptions *options, uint64_t *finder);

// Finds the overlapping pairs within bodies or, if others is not NULL, between the two.
//
// The results stay until the next find. If this call fails they are empty.
HitpairStatus hitpair_finder_find(uint64_t finder,
                                  const struct HitpairBodies *bodies,
                                  const struct HitpairBodies *others);

// Copies out the pairs of the last find. Read-only.
HitpairStatus hitpair_finder_pairs(uint64_t finder, struct HitpairPair *pairs, uint32_t capacity, uint32_t *total);

// Copies out, in order, the indices of the last find's invalid bodies. set is 0 for bodies, or 1 for others. Read-only.
HitpairStatus hitpair_finder_invalid(uint64_t finder,
                                     uint32_t set,
                                     uint32_t *indices,
                                     uint32_t capacity,
                                     uint32_t *total);

// Frees a finder, and joins its threads unless another object shares them.
HitpairStatus hitpair_finder_destroy(uint64_t finder);

// Makes a field from distances that are already known: in world units, negative on land, and within +-1e18.
HitpairStatus hitpair_sdf_from_distances(const struct HitpairGrid *distances, uint64_t *sdf);

// Samples the field bilinearly at count positions: float x, y, z, with y ignored. Read-only.
//
// distances takes one float for each. normals, which may be NULL, takes three: the unit gradient (x, 0, z), which points
// out to sea, or zero where there is none. outside, which may be NULL, takes 1 for a position beyond the grid, else 0.
//
// Beyond the grid, the distance is that at the nearest point of the grid less the way there, which the true distance
// cannot be below. A position with a NaN or a magnitude above 1e18 is outside, at a distance of -FLT_MAX.
HitpairStatus hitpair_sdf_sample(uint64_t sdf,
                                 const struct HitpairColumn *positions,
                                 uint32_t count,
                                 float *distances,
                                 float *normals,
                                 uint8_t *outside);

// Frees a field.
HitpairStatus hitpair_sdf_destroy(uint64_t sdf);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HITPAIR_H */

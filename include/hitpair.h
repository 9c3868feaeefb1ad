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

// An id is not that of a body in this world: the body was removed, or never added.
#define HITPAIR_ERROR_UNKNOWN_ID 7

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

// Option flag: a world also reports events by owner. It costs a sort of the overlaps in each step.
#define HITPAIR_OPTION_OWNER_EVENTS 2

// Event kind: overlaps in this step, and did not in the last. Unless sorted, these come in the order of impact.
#define HITPAIR_EVENT_ENTER 0

// Event kind: overlaps in both. The current overlaps are those that entered and those that stayed.
#define HITPAIR_EVENT_STAY 1

// Event kind: overlapped in the last step, and does not now. Every enter gets exactly one exit.
#define HITPAIR_EVENT_EXIT 2

// Add this to a kind for one event per pair of owners, in a world with HITPAIR_OPTION_OWNER_EVENTS. A body without an
// owner is its own. Each event names one pair of bodies that stands for it, and its detail names the owners.
#define HITPAIR_EVENT_BY_OWNER 16

// Exit reason: the bodies no longer touch.
#define HITPAIR_REASON_SEPARATED 1

// Exit reason: one of them was removed.
#define HITPAIR_REASON_REMOVED 2

// Exit reason: their layers, flags or owners changed, or the pair is now ignored.
#define HITPAIR_REASON_FILTERED 3

// Exit reason: one of them became invalid.
#define HITPAIR_REASON_INVALID 4

// Query flag: casts pass over the bodies that they start in, as Unity's do.
#define HITPAIR_QUERY_SKIP_INSIDE 1

// Query flag: the hits of an overlap query have a point, a normal and a distance.
#define HITPAIR_QUERY_CONTACTS 2

// Grid format: float.
#define HITPAIR_FORMAT_F32 0

// The result of a call: 0 or one of the errors below. Later versions may add errors.
typedef int32_t HitpairStatus;

// Settings that an object keeps for life. NULL in place of the struct gives the defaults.
typedef struct HitpairOptions {
  uint32_t struct_size;
  // HITPAIR_OPTION_ flags.
  uint32_t flags;
  // Threads that share a large input, the caller's included. 0: one per core, up to eight. Results do not depend on
  // it.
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

// How two bodies a and b meet.
typedef struct HitpairContact {
  // A point in both bodies or, if they are apart, halfway between their closest points.
  float point[3];
  // The unit direction from a towards b.
  float normal[3];
  // The shortest move of b along the normal that leaves them just touching. It is negative if they are apart.
  // If either is invalid it is -FLT_MAX, and the point and the normal are zero.
  float depth;
} HitpairContact;

// Two bodies of a world, by id. In an event, a < b.
typedef struct HitpairEvent {
  uint64_t a;
  uint64_t b;
} HitpairEvent;

// The rest of what is known of an event. An exit carries all of it also for a body that was removed.
typedef struct HitpairEventDetail {
  uint64_t user_data_a;
  uint64_t user_data_b;
  uint64_t owner_a;
  uint64_t owner_b;
  // For an enter with a swept body, the share of the step after which they first touched. Otherwise 1.
  float time;
  // For an exit, a HITPAIR_REASON_ value. Otherwise 0.
  uint32_t reason;
} HitpairEventDetail;

// A batch of queries. They see the bodies as they are now, stepped or not. One with a NaN, or whose shape is otherwise
// invalid, finds nothing.
typedef struct HitpairQueries {
  uint32_t struct_size;
  // HITPAIR_QUERY_ flags.
  uint32_t flags;
  // One query for each of these, whose absent sizes are 0: positions alone are points, or rays when cast.
  //
  // A query finds the bodies that are on a layer in its mask and do not have its owner. Its layers, flags and user
  // data, and the bodies' masks, play no part.
  const struct HitpairBodies *shapes;
  // float x, y, z for casts, of any length. With a zero one, a cast finds only what it starts in.
  struct HitpairColumn directions;
  // float: how far casts go, and how far the nearest bodies may be. Absent: no limit.
  struct HitpairColumn max_distances;
} HitpairQueries;

// A body that a query found.
typedef struct HitpairHit {
  uint64_t body;
  uint64_t user_data;
  // The index of the query in its batch.
  uint32_t query;
  // How far the cast went, or how far the body's surface is from the point. For an overlap, minus the depth.
  float distance;
  // Where they touch, or the body's nearest point.
  float point[3];
  // The body's unit normal there. For a point inside the body it is zero.
  float normal[3];
} HitpairHit;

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

// Copies out, in order, the indices of the last find's invalid bodies. set is 0 for bodies, or 1 for others.
// Read-only.
HitpairStatus hitpair_finder_invalid(uint64_t finder,
                                     uint32_t set,
                                     uint32_t *indices,
                                     uint32_t capacity,
                                     uint32_t *total);

// Writes a contact for each of count pairs of any two bodies of the last find. Read-only.
HitpairStatus hitpair_finder_contacts(uint64_t finder,
                                      const struct HitpairPair *pairs,
                                      uint32_t count,
                                      struct HitpairContact *contacts);

// Frees a finder, and joins its threads unless another object shares them.
HitpairStatus hitpair_finder_destroy(uint64_t finder);

// Makes an empty world. Any number can coexist, and ids mean nothing outside their own.
HitpairStatus hitpair_world_create(const struct HitpairOptions *options, uint64_t *world);

// Adds whole bodies, and writes an id for each. No id is ever used twice.
HitpairStatus hitpair_world_add(uint64_t world, const struct HitpairBodies *bodies, uint64_t *ids);

// Sets the columns that changes has, for changes->count bodies. An absent column stays as it was.
//
// A swept body's path runs straight from where it was last stepped, added or teleported.
HitpairStatus hitpair_world_update(uint64_t world, const uint64_t *ids, const struct HitpairBodies *changes);

// As hitpair_world_update, but the bodies' paths start anew, so that nothing is swept on the way.
HitpairStatus hitpair_world_teleport(uint64_t world, const uint64_t *ids, const struct HitpairBodies *changes);

// Removes bodies. Their overlaps exit in the next step.
HitpairStatus hitpair_world_remove(uint64_t world, const uint64_t *ids, uint32_t count);

// With ignore 1, keeps each pair, in either order, from overlapping until one of them is removed. With 0, lets it
// again.
HitpairStatus hitpair_world_ignore(uint64_t world, const struct HitpairEvent *pairs, uint32_t count, uint32_t ignore);

// Makes (x, y, z) the origin, by subtracting it from every position. Nothing is swept, and only pairs within rounding
// of touching can change.
HitpairStatus hitpair_world_shift_origin(uint64_t world, float x, float y, float z);

// Finds the overlaps, and compares them with those of the last step that succeeded.
//
// The events stay until the next step. If this call fails there are none, and the overlaps stay as they were.
HitpairStatus hitpair_world_step(uint64_t world);

// Copies out the last step's events of one HITPAIR_EVENT_ kind. Read-only.
HitpairStatus hitpair_world_events(uint64_t world,
                                   uint32_t kind,
                                   struct HitpairEvent *events,
                                   uint32_t capacity,
                                   uint32_t *total);

// Copies out the details of the same events, in the same order. Read-only.
HitpairStatus hitpair_world_event_details(uint64_t world,
                                          uint32_t kind,
                                          struct HitpairEventDetail *details,
                                          uint32_t capacity,
                                          uint32_t *total);

// Copies out the bodies that id overlapped in the last step that succeeded, and their user data. Either array may be
// NULL. Read-only.
//
// The first call after a step indexes the pairs by body. Each call then costs only the length of its answer.
HitpairStatus hitpair_world_overlaps_of(uint64_t world,
                                        uint64_t id,
                                        uint64_t *ids,
                                        uint64_t *user_data,
                                        uint32_t capacity,
                                        uint32_t *total);

// Copies out, in order, the ids of the bodies that were invalid in the last step. Read-only.
HitpairStatus hitpair_world_invalid(uint64_t world, uint64_t *ids, uint32_t capacity, uint32_t *total);

// Writes the number of bodies. Read-only.
HitpairStatus hitpair_world_count(uint64_t world, uint32_t *count);

// Writes, for each of count ids, 1 if that body was added and not removed, else 0. Read-only.
HitpairStatus hitpair_world_contains(uint64_t world, const uint64_t *ids, uint32_t count, uint8_t *found);

// Writes a contact for each of count pairs of any two bodies, in either order, where they are now. Read-only.
HitpairStatus hitpair_world_contacts(uint64_t world,
                                     const struct HitpairEvent *pairs,
                                     uint32_t count,
                                     struct HitpairContact *contacts);

// Frees a world, and joins its threads unless another object shares them.
HitpairStatus hitpair_world_destroy(uint64_t world);

// Finds every body that each query's shape overlaps, query by query and then by id. Read-only.
HitpairStatus hitpair_world_overlap(uint64_t world,
                                    const struct HitpairQueries *queries,
                                    struct HitpairHit *hits,
                                    uint32_t capacity,
                                    uint32_t *total);

// Moves each query's shape along its direction, and finds the first body that it touches, if any. Read-only.
//
// A cast that starts out touching a body hits it at distance 0, at its own position and with the normal against its
// direction, unless it has HITPAIR_QUERY_SKIP_INSIDE. Of bodies at the same distance, the lowest id is first.
HitpairStatus hitpair_world_cast(uint64_t world,
                                 const struct HitpairQueries *queries,
                                 struct HitpairHit *hits,
                                 uint32_t capacity,
                                 uint32_t *total);

// As hitpair_world_cast, for every body on the way, query by query and then by distance. Read-only.
HitpairStatus hitpair_world_cast_all(uint64_t world,
                                     const struct HitpairQueries *queries,
                                     struct HitpairHit *hits,
                                     uint32_t capacity,
                                     uint32_t *total);

// Finds the k bodies whose surfaces are nearest to each query's position and within its maximum distance, query by
// query and then by distance. A body that holds the position is at distance 0. Read-only.
HitpairStatus hitpair_world_nearest(uint64_t world,
                                    const struct HitpairQueries *queries,
                                    uint32_t k,
                                    struct HitpairHit *hits,
                                    uint32_t capacity,
                                    uint32_t *total);

// Makes a field from distances that are already known: in world units, negative on land, and within +-1e18.
HitpairStatus hitpair_sdf_from_distances(const struct HitpairGrid *distances, uint64_t *sdf);

// Samples the field bilinearly at count positions: float x, y, z, with y ignored. Read-only.
//
// distances takes one float for each. normals, which may be NULL, takes three: the unit gradient (x, 0, z), which
// points out to sea, or zero where there is none. outside, which may be NULL, takes 1 for a position beyond the grid,
// else 0.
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

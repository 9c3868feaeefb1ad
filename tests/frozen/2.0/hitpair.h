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

// An id is not that of a body, an obstacle or a prop of this object: it was removed, or never added.
#define HITPAIR_ERROR_UNKNOWN_ID 7

// Rises whenever the ABI gains something. Nothing is ever removed, so a library with this number or a higher one
// serves a program built against this header.
#define HITPAIR_ABI_VERSION 3

// A column of vectors or rotations whose stride is `stride ^ HITPAIR_STRIDE_2D` has the values of a 2D game. A vector
// is then float x, y, and a rotation is float degrees from x towards y. Their z is 0, or 1 for a scale, and a box
// stands upright on the plane. The contacts of shapes that are given such positions lie in the plane.
#define HITPAIR_STRIDE_2D 1073741824

// Body flag: never pairs with another static body. In a world it costs nothing while it rests.
#define HITPAIR_BODY_STATIC 1

// Body flag: in a world, also enters whatever it passed through since the last step. A finder ignores it.
#define HITPAIR_BODY_SWEPT 2

// Body flag: never pairs with another passive body, like a Unity collider that is not a trigger.
#define HITPAIR_BODY_PASSIVE 4

// Body flag: with HITPAIR_BODY_SWEPT, the path is the shorter screw motion between the body's two poses.
#define HITPAIR_BODY_TURNING 8

// Body flag: only senses. In hitpair_world_move it neither stops nor is stopped, and neither pushes nor is pushed. Any
// other body is solid there. Nothing else looks at this flag.
#define HITPAIR_BODY_SENSOR 16

// Shape: uses radii.
#define HITPAIR_SHAPE_SPHERE 0

// Shape: uses radii, rotations, and the y of half_extents as half its segment, along its local y.
#define HITPAIR_SHAPE_CAPSULE 1

// Shape: uses half_extents and rotations.
#define HITPAIR_SHAPE_BOX 2

// Shape: uses geometries, scales and rotations.
#define HITPAIR_SHAPE_GEOMETRY 3

// Option flag: order results by a, then by b. Without it a finder's order has no meaning, and a
// world's differs only in that enters with a swept body come first, in the order of impact.
#define HITPAIR_OPTION_SORTED 1

// Option flag: a world also reports events by owner. It costs a sort of the overlaps in each step.
#define HITPAIR_OPTION_OWNER_EVENTS 2

// Event kind: overlaps in this step, and did not in the last. Unless sorted, those with a swept body come first, in
// the order of impact. All other events come by a and then by b.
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

// Plane: none, so all three axes.
#define HITPAIR_PLANE_NONE 0

// Plane: that of a 2D game.
#define HITPAIR_PLANE_XY 1

// Plane: the ground of a 3D game.
#define HITPAIR_PLANE_XZ 2

// Query flag: casts pass over the bodies that they start in, as Unity's do.
#define HITPAIR_QUERY_SKIP_INSIDE 1

// Query flag: the hits of an overlap query have a point, a normal and a distance.
#define HITPAIR_QUERY_CONTACTS 2

// Query flag: what a cast starts out touching stops it only if it goes further in. The hit is then at distance 0, with
// the normal of their contact. HITPAIR_QUERY_SKIP_INSIDE overrides it.
#define HITPAIR_QUERY_SKIP_LEAVING 4

// Question: as hitpair_world_overlap.
#define HITPAIR_ASK_OVERLAP 0

// Question: as hitpair_world_cast.
#define HITPAIR_ASK_CAST 1

// Question: as hitpair_world_cast_all.
#define HITPAIR_ASK_CAST_ALL 2

// Question: as hitpair_world_nearest.
#define HITPAIR_ASK_NEAREST 3

// Separation flag: the moves are written as x, y. The plane must be XY, and HITPAIR_PLANE_NONE then means that.
#define HITPAIR_SEPARATION_2D 1

// Grid format: float.
#define HITPAIR_FORMAT_F32 0

// Grid format: uint16_t, as in Unity's RAW exports.
#define HITPAIR_FORMAT_U16 1

// Grid format: uint8_t.
#define HITPAIR_FORMAT_U8 2

// Grid format: int16_t, as in SRTM files. -32768 is no data, and is filled from the samples around it.
#define HITPAIR_FORMAT_I16 3

// Grid format: the four bytes of a packed field, for hitpair_sdf_from_packed alone.
#define HITPAIR_FORMAT_RGBA32 4

// Grid flag: a sample's most significant byte is first.
#define HITPAIR_GRID_BIG_ENDIAN 1

// Grid flag: the first row in memory has the highest z, as in an image or an SRTM file.
#define HITPAIR_GRID_FLIPPED 2

// Grid flag: a NaN in F32 is no data, and is filled from the samples around it, as -32768 in I16 always is.
#define HITPAIR_GRID_VOIDS 4

// The most points that one geometry is made from, and the most triangles.
#define HITPAIR_MAX_GEOMETRY_SIZE 16777216

// Fill rule: no inside. Each outline is a chain of edges, which is open unless it ends with its first point.
#define HITPAIR_FILL_NONE 0

// Fill rule: what is inside an odd number of the outlines, so that one within another is a hole.
#define HITPAIR_FILL_EVEN_ODD 1

// Fill rule: what the outlines wind around, so that ones which go round the same way are merged.
#define HITPAIR_FILL_NON_ZERO 2

// The newest layout of a packed field. Every later release reads and writes this one too.
//
// In version 1, 256 R + G is 32768 + round(32767 * distance / range), with the distance clamped to +-range. B and A
// are 128 + round(127 n) for the x and the z of the normal. Row 0 has the lowest z.
#define HITPAIR_PACKING_VERSION 1

// Boat status: land or another boat is keeping it from the direction that was asked for.
#define HITPAIR_BOAT_AVOIDING 1

// Boat status: its hull touched the shore or an obstacle.
#define HITPAIR_BOAT_TOUCHING 2

// Boat status: it began the step on land, and was pushed out if there is water.
#define HITPAIR_BOAT_AGROUND 4

// Boat status: it has been pinned for more than half a turn's time, or has long made no headway.
#define HITPAIR_BOAT_STUCK 8

// Boat status: it is beyond the field's grid. Unless that is open sea, it waits where land cannot be ruled out.
#define HITPAIR_BOAT_OUTSIDE 16

// Boat status: one of its numbers is a NaN, is above 1e18, or is a negative size. It is left as it was.
#define HITPAIR_BOAT_INVALID 32

// Boat status: its hull touched that of another boat.
#define HITPAIR_BOAT_BUMPING 64

// Follow flag: return with the field up to date, as for the first frame or after a teleport.
#define HITPAIR_FOLLOW_NOW 1

// Prop flag: ranks before every prop that is not pinned, wherever it is.
#define HITPAIR_PROP_PINNED 1

// List of props: what the last update switched on, the best first. To stay within the budget, apply these last.
#define HITPAIR_PROPS_SWITCHED_ON 0

// List of props: what the last update switched off, the worst first.
#define HITPAIR_PROPS_SWITCHED_OFF 1

// List of props: those that are active now.
#define HITPAIR_PROPS_ACTIVE 2

// Probe flag: run the near tier in every update, without the other two. It gives the same verdicts with more casts.
#define HITPAIR_PROBE_ALWAYS_NEAR 1

// Tier: five casts that cover more than the body.
#define HITPAIR_TIER_FAR 0

// Tier: spheres of about the body's size.
#define HITPAIR_TIER_MIDDLE 1

// Tier: follows the ground closely, and measures what is in the way.
#define HITPAIR_TIER_NEAR 2

// Verdict: the body can follow the ground for the near range, or to a drop, without touching anything.
#define HITPAIR_VERDICT_CLEAR 0

// Verdict: the ledge is within the step height, and there is room to stand over it.
#define HITPAIR_VERDICT_STEP 1

// Verdict: the obstacle is within the vault height and depth, with room to crouch over it and a place to stand beyond.
#define HITPAIR_VERDICT_VAULT 2

// Verdict: the ledge is within the climb height, with room to crouch over it and a place to stand on the top.
#define HITPAIR_VERDICT_CLIMB 3

// Verdict: something is in the way, and none of the others applies.
#define HITPAIR_VERDICT_BLOCKED 4

// Side: pass with the bush on the right. A walker that goes towards +z has +x on its right.
#define HITPAIR_SIDE_LEFT -1

// Side: there is nothing to dodge.
#define HITPAIR_SIDE_NONE 0

// Side: pass with the bush on the left.
#define HITPAIR_SIDE_RIGHT 1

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
  // uint64_t handles of geometries. A stale one is an error, if the body's shape is a geometry.
  struct HitpairColumn geometries;
  // float x, y, z of a geometry, of either sign, which come before the rotation. Absent: 1.
  struct HitpairColumn scales;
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
  // If either is invalid, or both are meshes, it is -FLT_MAX, and the point and the normal are zero.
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
  // float degrees from one side to the other of a cone along the direction. Overlap and nearest queries then find
  // only the bodies whose centres are in it. Absent, from 360 on, or with a zero direction: all.
  struct HitpairColumn cone_angles;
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

// The settings of a separation or a move. NULL in place of the struct gives the defaults.
typedef struct HitpairSeparation {
  uint32_t struct_size;
  // Only the bodies on one of these layers take part. 0: all layers.
  uint32_t layers;
  // The most times to go over the contacts, up to 256. 0: as many as the crowd needs.
  uint32_t iterations;
  // A HITPAIR_PLANE_ value, which every move is parallel to.
  uint32_t plane;
  // float above 0, for each id. Of two bodies the heavier moves less, and one of infinite weight is immovable.
  // Absent: 1.
  struct HitpairColumn weights;
  // How deep an overlap is left alone, as a share of the bodies' sizes, up to 0.25. With more, bodies that press on
  // each other keep overlapping through a crowd's jitter. 0: 0.0001.
  float rest_depth;
  // HITPAIR_SEPARATION_ flags.
  uint32_t flags;
} HitpairSeparation;

// Samples over the XZ plane, row by row. Row 0 has the lowest z. A NaN or a magnitude above 1e18 is an error.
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
  // The world position of the sample with the lowest x and z.
  float origin_x;
  float origin_z;
  // The distance between samples. It has no default.
  float spacing_x;
  float spacing_z;
  // HITPAIR_GRID_ flags.
  uint32_t flags;
  // Bytes from one sample to the next, as for one channel of a texture. 0: tightly packed.
  uint32_t sample_stride;
  // A sample stands for its stored value times scale, plus offset. A scale of 0 is 1.
  float scale;
  float offset;
} HitpairGrid;

// Settings for building a field. NULL in place of the struct gives the defaults.
typedef struct HitpairSdfOptions {
  uint32_t struct_size;
  // There are none yet.
  uint32_t flags;
  // As in HitpairOptions.
  uint32_t threads;
  // Distances stop at plus and minus this, which also makes the build quicker. 0: no cap.
  float max_distance;
} HitpairSdfOptions;

// A rectangle of a field's texels.
typedef struct HitpairTexelArea {
  // The column and the row of its first texel.
  uint32_t x;
  uint32_t z;
  // Its texels along x and z.
  uint32_t width;
  uint32_t height;
} HitpairTexelArea;

// Where a field lies, and what a shader needs to read it.
typedef struct HitpairSdfInfo {
  uint32_t struct_size;
  // 1 for a window with a rebuild under way, else 0.
  uint32_t rebuilding;
  // Rises whenever hitpair_sdf_pack would give other bytes.
  uint64_t revision;
  // Texels along x and z. A window without a field yet has one.
  uint32_t width;
  uint32_t height;
  // The world position of the first texel.
  float origin_x;
  float origin_z;
  float spacing_x;
  float spacing_z;
  // No texel's magnitude is above this.
  float max_distance;
  uint32_t obstacles;
  // 1 if all beyond the grid is open sea, else 0.
  uint32_t open_sea;
  uint32_t reserved;
} HitpairSdfInfo;

// A boat's state, which hitpair_sdf_steer carries from step to step. Zero it, then set the position and the heading.
typedef struct HitpairBoat {
  // The middle of the hull. Its y is left alone.
  float position[3];
  // The direction of the bow, whose y is 0 after a step. A zero one takes that of the velocity.
  float heading[3];
  // The speed over the last step, without any push off land.
  float speed;
  // The HITPAIR_BOAT_ bits of the last step.
  uint32_t status;
  // Hitpair's own.
  float memory[4];
} HitpairBoat;

// What a batch of boats is asked to do, and their hulls.
typedef struct HitpairHelm {
  uint32_t struct_size;
  uint32_t count;
  // float x, y, z: the velocity that each should have in open water. Its y is ignored.
  struct HitpairColumn velocities;
  // float: half the width of the hull.
  struct HitpairColumn radii;
  // float: half of a capsule's segment, along the heading. Absent: round hulls.
  struct HitpairColumn half_lengths;
  // float: the fastest that each can turn, in radians a second. Absent: 1.
  struct HitpairColumn turn_rates;
  // float: how far beyond the bow each looks for land and for other boats. With 0 it only slides. Any other is
  // raised to what its clearance needs. Absent: its turning circle's diameter.
  struct HitpairColumn look_aheads;
  // float: the share of its speed towards a shore with which each comes back from it, from 0 to 1. Absent: 0.
  struct HitpairColumn bounces;
  // float: the water that each keeps between its hull and the shore or an obstacle, where there is room. 0 or
  // absent: half its turning radius plus about half its width. A negative one or a NaN is an error.
  struct HitpairColumn clearances;
  // uint64_t: a boat ignores the obstacles and the boats that have its owner. 0 or absent: none.
  struct HitpairColumn owners;
} HitpairHelm;

// Settings of a window. NULL in place of the struct gives the defaults.
typedef struct HitpairWindowOptions {
  uint32_t struct_size;
  // There are none yet.
  uint32_t flags;
  // 1: rebuild on the calling thread, a slice in each call. Any other number: on a thread of its own.
  uint32_t threads;
  // Texels along each side, from 16 to 8,192. 0: 1,024.
  uint32_t size;
  // The distance between texels. 0: one on each sample of the finest tile, which keeps the shore exact. Otherwise
  // the heights are resampled, and an islet between texels is lost.
  float spacing;
  // Distances stop at plus and minus this, and land counts for this far beyond the window. 0: an eighth of the
  // window's shorter side. More than that side is taken as that side.
  float max_distance;
} HitpairWindowOptions;

// Settings of a budget. NULL in place of the struct gives the defaults.
typedef struct HitpairBudgetOptions {
  uint32_t struct_size;
  // There are none yet.
  uint32_t flags;
  // The most props that are active at once. 0: 1,000.
  uint32_t max_active;
  // The most props that one update switches, on and off together. 0: no limit.
  uint32_t max_toggles;
  // An active prop counts as this much nearer.
  float hysteresis;
  // A prop that counts as farther than this is off even if there is room. 0: no limit.
  float range;
} HitpairBudgetOptions;

// A batch of props. Each is the sphere around some colliders. A NaN or a negative radius is an error.
typedef struct HitpairProps {
  uint32_t struct_size;
  uint32_t count;
  // float x, y, z.
  struct HitpairColumn positions;
  // float. Absent: 0.
  struct HitpairColumn radii;
  // float: each counts as this much nearer, or farther if it is negative. Absent: 0.
  struct HitpairColumn priorities;
  // uint32_t HITPAIR_PROP_ flags. Absent: 0.
  struct HitpairColumn flags;
  // uint64_t: any value, which comes back with the prop's id. Absent: 0.
  struct HitpairColumn user_data;
} HitpairProps;

// Whatever needs colliders around it, such as players and vehicles.
typedef struct HitpairFoci {
  uint32_t struct_size;
  uint32_t count;
  // float x, y, z.
  struct HitpairColumn positions;
  // float x, y, z. Absent: at rest.
  struct HitpairColumn velocities;
  // float: each needs every prop within this of its path. Absent: 0.
  struct HitpairColumn radii;
  // float: each one's path is where its velocity takes it in this many seconds. Absent: 1.
  struct HitpairColumn look_aheads;
} HitpairFoci;

// How a budget stands after an update. Set struct_size before the call.
typedef struct HitpairBudgetReport {
  uint32_t struct_size;
  // How many props are active.
  uint32_t active;
  // How many are pinned or touch the path of a focus. If that is more than max_active, the budget is too small.
  uint32_t needed;
  // How many of those are off, for lack of room or of toggles. Something may pass through them.
  uint32_t missing;
  // How many toggles were put off. With none, the budget has settled.
  uint32_t pending;
} HitpairBudgetReport;

// A prop in one of a budget's lists.
typedef struct HitpairProp {
  uint64_t id;
  uint64_t user_data;
} HitpairProp;

// Settings of a probe. NULL in place of the struct gives the defaults, which suit a person in metres.
typedef struct HitpairProbeOptions {
  uint32_t struct_size;
  // HITPAIR_PROBE_ flags.
  uint32_t flags;
  // The radius of the character's capsule. 0: 0.3.
  float radius;
  // The height of that capsule, caps included. 0: 1.8.
  float height;
  // The headroom that the character needs to vault or to get over a ledge. 0: 0.9.
  float crouch_height;
  // Anything lower than this counts as ground. 0: 0.1.
  float min_height;
  // The highest step. 0: 0.35.
  float step_height;
  // The highest vault. 0: 1.2.
  float vault_height;
  // The highest climb. 0: 2.4.
  float climb_height;
  // The deepest obstacle that can be vaulted. 0: 0.8.
  float vault_depth;
  // How far below the obstacle's foot a vault may land. 0: 1.5.
  float max_drop;
  // The steepest walkable ground, in degrees, from 5 to 70. 0: 45.
  float max_slope;
  // How far the character may be from touching an obstacle for it to be measured. 0: 1.5.
  float near_range;
  // How far the middle tier looks. 0: 3.
  float middle_range;
  // How far the far tier looks. 0: 6.
  float far_range;
} HitpairProbeOptions;

// A ray or a sphere cast that a probe wants made. It must pass over the character's own colliders.
typedef struct HitpairProbeCast {
  float origin[3];
  // 0 for a ray.
  float radius;
  // A unit vector.
  float direction[3];
  float max_distance;
  // The HITPAIR_TIER_ that wants it.
  uint32_t tier;
  // 1: it passes over whatever it starts in, as all rays do. 0: that is a hit at distance 0. It is the same for all
  // casts of a round.
  uint32_t skip_inside;
} HitpairProbeCast;

// The first thing that a cast touched.
typedef struct HitpairProbeHit {
  // 0 for a miss, whose other fields are ignored.
  uint32_t found;
  // How far the cast went. At 0, the point and the normal are ignored.
  float distance;
  // Where they touch.
  float point[3];
  // The surface's unit normal. For a sphere it points from there to the centre.
  float normal[3];
} HitpairProbeHit;

// What a probe found. Without an obstacle, its points are the feet and its sizes are 0.
typedef struct HitpairTraversal {
  // Set this before asking.
  uint32_t struct_size;
  // The first HITPAIR_VERDICT_ that applies.
  uint32_t verdict;
  // The closest HITPAIR_TIER_ that woke.
  uint32_t tier;
  // The number of casts that it took.
  uint32_t casts;
  // How far ahead the far or the middle tier saw something that is not ground, or infinity. It is early notice, and
  // may be of something that the body would pass.
  float warning;
  // How far the character can go, on the level, before it touches the obstacle, or infinity.
  float distance;
  // A level unit vector out of the obstacle. All else is measured against it, whatever the angle of approach.
  float wall_normal[3];
  // The near edge of the top. If there is none within reach, it is where the body touches.
  float ledge[3];
  // From the ground at the obstacle's foot to the ledge, or to the highest point of a vault. Infinity if there is no
  // ledge within reach.
  float height;
  // From the ledge to the far side, or to what stands on the top. It stops at the vault depth or the character's
  // width, whichever is more, and is 0 if the ledge is out of reach.
  float depth;
  // Where the feet end up. If the way is blocked, it is where they are.
  float landing[3];
  // The least free height on the way over, up to the character's own.
  float headroom;
} HitpairTraversal;

// What a walker should do, which hitpair_bush_map_dodge carries from call to call. Zero it at first.
typedef struct HitpairDodge {
  // A HITPAIR_SIDE_.
  int32_t side;
  // Seconds until it touches the bush or draws level with it, or infinity if there is none.
  float time;
  // How far to that side it must move to clear the bush, and those that stand too close to it to pass between.
  float offset;
  // Where that bush is, if time is finite.
  float bush[3];
  // Hitpair's own.
  float memory[2];
} HitpairDodge;

// A batch of walkers.
typedef struct HitpairWalkers {
  uint32_t struct_size;
  uint32_t count;
  // float x, y, z: where the feet are.
  struct HitpairColumn positions;
  // float x, y, z, whose y is ignored.
  struct HitpairColumn velocities;
  // float: half the width.
  struct HitpairColumn radii;
  // float: how many seconds before it would touch a bush each starts to dodge. Absent: 1.
  struct HitpairColumn look_aheads;
  // float: a bush that stands more than this above or below the feet is on another floor. Absent: 2.
  struct HitpairColumn heights;
} HitpairWalkers;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The HITPAIR_ABI_VERSION that the library was built with.
uint32_t hitpair_abi_version(void);

// The library's version, such as "1.2.3". The text lasts while the library is loaded.
const char *hitpair_version(void);

// The UTF-8 message of the last call that failed on this thread, or "". It lasts until the next one that fails there.
const char *hitpair_last_error(void);

// Makes a finder. Give each array a finder of its own, and reuse it across frames: while bodies keep their indices and
// move slowly, most frames only test again the pairs that were close.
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

// Gives back the memory that the last find's results do not need.
HitpairStatus hitpair_finder_compact(uint64_t finder);

// Frees a finder, and joins its threads unless another object shares them.
HitpairStatus hitpair_finder_destroy(uint64_t finder);

// Makes an empty world. Any number can coexist, and ids mean nothing outside their own.
HitpairStatus hitpair_world_create(const struct HitpairOptions *options, uint64_t *world);

// Adds whole bodies, and writes an id for each. No id is used twice, except across a restore.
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

// Does now what steps would spread out or put off, as suits a loading screen: it builds the best tree of the static
// bodies, and gives back the memory that the present bodies and events do not need. No event changes.
HitpairStatus hitpair_world_compact(uint64_t world);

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

// Copies out the last step's events of one kind that one body has, and their details. That body is a in each,
// whichever id is lower. It may have been removed, as long as it has such an event. Either array may be NULL.
// Read-only.
//
// The first call for a kind after a step indexes its events. Each call then costs only the length of its answer.
HitpairStatus hitpair_world_events_of(uint64_t world,
                                      uint64_t id,
                                      uint32_t kind,
                                      struct HitpairEvent *events,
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

// As hitpair_world_overlaps_of for each of count ids, in one call. It writes how many bodies each overlapped to
// counts, and copies out the user data of all those, id by id. Read-only.
HitpairStatus hitpair_world_overlaps_of_each(uint64_t world,
                                             const uint64_t *ids,
                                             uint32_t count,
                                             uint32_t *counts,
                                             uint64_t *user_data,
                                             uint32_t capacity,
                                             uint32_t *total);

// Copies out the user data of each static body on one of these layers whose bounding box is touched by that of a body
// that is not static. A swept body counts with its path, and a static one that is swept is always listed. Masks,
// owners and ignored pairs play no part.
//
// No other static body can have an overlap after the next step. So a host that is not told of changes to its static
// objects need only read these before it steps.
HitpairStatus hitpair_world_near_statics(uint64_t world,
                                         uint32_t layers,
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

// As hitpair_world_contacts, in 2D: the bodies are taken with their centres on a HITPAIR_PLANE_, and the points and
// the normals lie in it. It is exact for bodies that lie in the plane or stand upright on it. Read-only.
HitpairStatus hitpair_world_contacts_in_plane(uint64_t world,
                                              const struct HitpairEvent *pairs,
                                              uint32_t count,
                                              uint32_t plane,
                                              struct HitpairContact *contacts);

// Writes where each of count pairs, in either order, first touched, if it entered in the last step by way of a sweep.
// Its depth is then 0. Any other pair gets a depth of -FLT_MAX. The bodies may have been removed since. Read-only.
//
// If they touched from the start of the step, the normal is the direction in which a moved relative to b.
HitpairStatus hitpair_world_impacts(uint64_t world,
                                    const struct HitpairEvent *pairs,
                                    uint32_t count,
                                    struct HitpairContact *impacts);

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
// direction, unless it has one of the flags that skip. Of bodies at the same distance, the lowest id is first.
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

// Writes for each query 1 if its shape can go from its position to its target without touching a body, else 0. The
// targets are float x, y, z. Directions and maximum distances play no part. Read-only.
//
// It stops at any body on the way, which makes it cheaper than a cast. One that holds the target is in the way too.
HitpairStatus hitpair_world_line_of_sight(uint64_t world,
                                          const struct HitpairQueries *queries,
                                          const struct HitpairColumn *targets,
                                          uint8_t *clear);

// Asks a HITPAIR_ASK_ question, and gives each query max_hits places: those of query i start at hits[i * max_hits].
// counts gets how many hits each has, which is above max_hits if it was cut short. A nearest query looks for max_hits
// bodies. Read-only.
//
// first_query is added to the query of each hit, so that threads can each ask a part of one batch.
HitpairStatus hitpair_world_ask_each(uint64_t world,
                                     uint32_t question,
                                     const struct HitpairQueries *queries,
                                     uint32_t first_query,
                                     uint32_t max_hits,
                                     struct HitpairHit *hits,
                                     uint32_t *counts);

// Lists each query's neighbours: with a k of 0 the bodies that it overlaps, by id, and otherwise the k nearest. counts
// gets how many each query has, and indices the low 32 bits of their user data, query by query. So give each body its
// index in your own arrays as its user data. It is an error to list a 0 if the query's mask lets through
// several bodies with that, such as walls without user data. Read-only.
HitpairStatus hitpair_world_neighbours(uint64_t world,
                                       const struct HitpairQueries *queries,
                                       uint32_t k,
                                       uint32_t *counts,
                                       uint32_t *indices,
                                       uint32_t capacity,
                                       uint32_t *total);

// Pushes count bodies out of each other, and out of every other body on the chosen layers, which does not give way.
// It moves them in the world, and writes the move of each as x, y, z, to add to the caller's own positions.
//
// Masks and the passive and sensor flags play no part, and ignored pairs do not push. Static bodies never move. Bodies
// of ids that have one owner move as one, with the first one's weight.
HitpairStatus hitpair_world_separate(uint64_t world,
                                     const uint64_t *ids,
                                     uint32_t count,
                                     const struct HitpairSeparation *separation,
                                     float *moves);

// Moves each of count bodies by its displacement (float x, y, z), and writes how far it really went as x, y, z. Bodies
// that are not in the batch do not give way: it stops at them and slides along them, at any speed. Those in the batch
// are then kept apart, as by hitpair_world_separate. A body that is stopped ends touching what stopped it.
//
// Two bodies stop or push each other only if they could pair, and neither has HITPAIR_BODY_SENSOR. A body of infinite
// weight is stopped but never pushed, and stops the others. Static bodies never move. Bodies of ids that have one
// owner move as one, with the first one's displacement and weight. With a plane, a displacement loses its part across
// the plane. One with a NaN, or a magnitude above 1e18, counts as zero.
HitpairStatus hitpair_world_move(uint64_t world,
                                 const uint64_t *ids,
                                 uint32_t count,
                                 const struct HitpairColumn *displacements,
                                 const struct HitpairSeparation *separation,
                                 float *moves);

// Writes a snapshot of the state: the bodies, the ids yet to be given, the starts of paths, the overlaps, the ignored
// pairs and the exits that are due. Equal states give equal bytes, on every platform. Read-only.
//
// total gets its size. With too little capacity, it succeeds and sets only that.
HitpairStatus hitpair_world_save(uint64_t world, void *bytes, uint64_t capacity, uint64_t *total);

// Puts the world in the state that hitpair_world_save wrote, in this world or any other. From then on, the same calls
// give the same ids, events and hits, in the same order.
//
// There are no events until the next step, and an overlap that the snapshot lacks ends without an exit. Each geometry
// that it has must exist, made from the same values. A snapshot that is refused changes nothing.
HitpairStatus hitpair_world_restore(uint64_t world, const void *bytes, uint64_t size);

// Writes a hash of all that a snapshot would hold. Peers on one version of Hitpair can compare it to find a desync.
// Static bodies cost nothing here while none of them changes. Read-only.
HitpairStatus hitpair_world_state_hash(uint64_t world, uint64_t *hash);

// Makes the solid convex hull of count points, which are float x, y, z. It may be flat, a segment or a single point.
//
// A geometry never changes, and any number of bodies in any number of finders and worlds may share it.
HitpairStatus hitpair_geometry_from_points(const struct HitpairColumn *points, uint32_t count, uint64_t *geometry);

// Makes a mesh from count points, which are float x, y, z, and three indices of those for each triangle.
//
// It is a surface that is hit from both sides, and has no inside. Two meshes never pair, and never find each other.
HitpairStatus hitpair_geometry_from_triangles(const struct HitpairColumn *points,
                                              uint32_t count,
                                              const uint32_t *indices,
                                              uint32_t triangles,
                                              uint64_t *geometry);

// Makes a mesh of the triangles that a terrain's tile would have, in a fifth of the memory. surface is NULL, or has a
// byte for each of the (width - 1) x (height - 1) cells, as in hitpair_terrain_set_holes.
HitpairStatus hitpair_geometry_from_heights(const struct HitpairGrid *heights,
                                            const uint8_t *surface,
                                            uint64_t *geometry);

// Makes a flat shape in the XY plane: polygons that may be concave and have holes, or chains of edges. Unlike a mesh,
// it pairs with every shape.
//
// The outlines follow each other in count points, which are float x, y, and lengths has the number of points of each.
// fill is a HITPAIR_FILL_ rule. The shape reaches radius beyond the outlines, whatever its scale.
HitpairStatus hitpair_geometry_from_outlines(const struct HitpairColumn *points,
                                             uint32_t count,
                                             const uint32_t *lengths,
                                             uint32_t outlines,
                                             uint32_t fill,
                                             float radius,
                                             uint64_t *geometry);

// Makes a handle stale. The bodies that have the geometry keep it, and it is freed with the last of them.
HitpairStatus hitpair_geometry_destroy(uint64_t geometry);

// Makes a field from distances that are already known: in world units, and negative on land.
HitpairStatus hitpair_sdf_from_distances(const struct HitpairGrid *distances, uint64_t *sdf);

// Makes a field with one texel for each height. Land is strictly above sea_level, and each texel holds its distance to
// the marching-squares contour, within a hundredth of a texel. Without any shore, that is plus or minus the grid's
// diagonal.
HitpairStatus hitpair_sdf_from_heights(const struct HitpairGrid *heights,
                                       float sea_level,
                                       const struct HitpairSdfOptions *options,
                                       uint64_t *sdf);

// As hitpair_sdf_from_heights, with land wherever a sample is not 0 and the shore halfway between samples.
HitpairStatus hitpair_sdf_from_mask(const struct HitpairGrid *mask,
                                    const struct HitpairSdfOptions *options,
                                    uint64_t *sdf);

// Makes a field from a grid of HITPAIR_FORMAT_RGBA32 that hitpair_sdf_pack or a shader wrote. Only the distances are
// read, since a field's normals are their gradient.
HitpairStatus hitpair_sdf_from_packed(const struct HitpairGrid *texels, uint32_t version, float range, uint64_t *sdf);

// Writes the field, obstacles included, as four bytes for each of its texels. count must be its width times its
// height. Read-only.
HitpairStatus hitpair_sdf_pack(uint64_t sdf, uint32_t version, float range, uint8_t *texels, uint32_t count);

// As hitpair_sdf_pack, for texels that hold what that gave with the same version and range at an earlier revision. It
// writes only the areas that may have changed since, and lists them. After a window's rebuild or hundreds of changes,
// and for revision 0, that is the whole field. All are written, however few fit in the list. Read-only.
HitpairStatus hitpair_sdf_pack_changes(uint64_t sdf,
                                       uint32_t version,
                                       float range,
                                       uint64_t revision,
                                       uint8_t *texels,
                                       uint32_t count,
                                       struct HitpairTexelArea *areas,
                                       uint32_t capacity,
                                       uint32_t *total);

// Fills in info, whose struct_size must be set. Read-only.
HitpairStatus hitpair_sdf_info(uint64_t sdf, struct HitpairSdfInfo *info);

// Samples the field bilinearly at count positions: float x, y, z, with y ignored. Read-only.
//
// distances takes one float for each. normals, which may be NULL, takes three: the unit gradient (x, 0, z), which
// points out to sea, or zero where there is none. outside, which may be NULL, takes 1 for a position beyond the grid,
// else 0.
//
// Beyond the grid, the distance is a lower bound, from that at the grid's nearest point and the way there: their
// hypotenuse in open sea, and otherwise their difference. A position with a NaN or a magnitude above 1e18 is outside,
// at a distance of -FLT_MAX.
HitpairStatus hitpair_sdf_sample(uint64_t sdf,
                                 const struct HitpairColumn *positions,
                                 uint32_t count,
                                 float *distances,
                                 float *normals,
                                 uint8_t *outside);

// Writes what to multiply a wave by at each of count positions: 0 on land and up to calm_distance from it, rising as a
// smoothstep to 1 at open_distance. It equals HitpairWaveDamping in the shader include. Read-only.
HitpairStatus hitpair_sdf_wave_damping(uint64_t sdf,
                                       const struct HitpairColumn *positions,
                                       uint32_t count,
                                       float calm_distance,
                                       float open_distance,
                                       float *factors);

// Moves each query's point or circle across the XZ plane, and finds where it first meets the shore or an obstacle,
// within a hundredth of a texel. For the shore, the hit's body is 0. Read-only.
//
// The y of a direction is ignored. A cast that starts aground hits at distance 0, or nothing with
// HITPAIR_QUERY_SKIP_INSIDE. Beyond the grid, unless that is open sea, it hits where land can no longer be ruled out.
HitpairStatus hitpair_sdf_cast(uint64_t sdf,
                               const struct HitpairQueries *queries,
                               struct HitpairHit *hits,
                               uint32_t capacity,
                               uint32_t *total);

// Says whether all beyond the grid is open sea, where boats sail and waves rise. With 0, land may be there.
//
// A field from heights or a mask has all its land, so it starts with open sea. A window does not, nor does a field
// from distances or a texture, which may be a copy of a window.
HitpairStatus hitpair_sdf_set_open_sea(uint64_t sdf, uint32_t open_sea);

// Subtracts (x, y, z) from the positions of the field and of its obstacles. Shift a window's terrain too.
HitpairStatus hitpair_sdf_shift_origin(uint64_t sdf, float x, float y, float z);

// Frees a field or a window.
HitpairStatus hitpair_sdf_destroy(uint64_t sdf);

// Adds bodies that count as land from the next sample on, and writes their ids. An invalid body is an error.
//
// They are seen from above: a sphere is a circle, and a capsule or a box is its outline. A tilted box is the rectangle
// around that. Their filters, flags and owners play no part.
HitpairStatus hitpair_sdf_add_obstacles(uint64_t sdf, const struct HitpairBodies *bodies, uint64_t *ids);

// Sets the columns that changes has, for changes->count obstacles. An absent column stays as it was.
HitpairStatus hitpair_sdf_update_obstacles(uint64_t sdf, const uint64_t *ids, const struct HitpairBodies *changes);

// Removes obstacles.
HitpairStatus hitpair_sdf_remove_obstacles(uint64_t sdf, const uint64_t *ids, uint32_t count);

// Moves a fleet of helm->count boats on by some seconds. Each turns towards its velocity as far as land and the other
// boats allow, goes forward at up to that velocity's speed, and slides along what it still touches. None passes
// through land or into another, however long the step. Read-only.
HitpairStatus hitpair_sdf_steer(uint64_t sdf, struct HitpairBoat *boats, const struct HitpairHelm *helm, float seconds);

// Makes a height field without any tiles.
HitpairStatus hitpair_terrain_create(uint64_t *terrain);

// Copies at least 2 x 2 heights as the tile with this key, which is any number, in place of the one that had it. The
// new tile has no holes.
//
// Neighbouring tiles share their border samples, as Unity's terrains do. Where tiles overlap, the highest counts.
HitpairStatus hitpair_terrain_set_tile(uint64_t terrain, uint64_t key, const struct HitpairGrid *heights);

// Removes the tile with this key, if there is one.
HitpairStatus hitpair_terrain_remove_tile(uint64_t terrain, uint64_t key);

// Replaces the holes of a tile. surface has a byte for each of its width x height cells, row by row from the lowest z.
// As in Unity's GetHoles, 0 is a hole and anything else is ground. With 0 x 0 cells, it has no holes.
//
// Samples, casts and contacts find nothing in a hole. To a shoreline it is still land.
HitpairStatus hitpair_terrain_set_holes(uint64_t terrain,
                                        uint64_t key,
                                        const uint8_t *surface,
                                        uint32_t width,
                                        uint32_t height);

// Finds the ground at count positions, which are float x, y, z with y ignored. Read-only.
//
// heights takes one float for each. normals, which may be NULL, takes three: the unit normal of the triangle. In a
// hole, beyond every tile or at a NaN, the height is minus infinity and the normal is zero.
HitpairStatus hitpair_terrain_sample(uint64_t terrain,
                                     const struct HitpairColumn *positions,
                                     uint32_t count,
                                     float *heights,
                                     float *normals);

// Moves each query's ray, sphere, capsule or box along its direction, and finds where it first touches the ground, if
// it does. A hit's user_data is the tile's key, and its body is 0. Masks and owners play no part. Read-only.
//
// A cast that starts out touching the ground or under it hits at distance 0, at its own position and with the normal
// against its direction. With HITPAIR_QUERY_SKIP_INSIDE it passes over the triangles that it starts out touching and
// those that face away from it, so it also works from within a cave. With HITPAIR_QUERY_SKIP_LEAVING, the ground
// that it starts out touching stops it only if it goes further in.
HitpairStatus hitpair_terrain_cast(uint64_t terrain,
                                   const struct HitpairQueries *queries,
                                   struct HitpairHit *hits,
                                   uint32_t capacity,
                                   uint32_t *total);

// Finds the deepest contact of each query's shape that touches the ground or is under it. Read-only.
//
// A hit's point is on the ground, its normal leads out, and its distance is minus the depth. Its user_data is the
// tile's key, and its body is 0. With HITPAIR_QUERY_SKIP_INSIDE, a body that is wholly under the surface, as in a
// cave, has none.
HitpairStatus hitpair_terrain_contacts(uint64_t terrain,
                                       const struct HitpairQueries *queries,
                                       struct HitpairHit *hits,
                                       uint32_t capacity,
                                       uint32_t *total);

// Subtracts (x, y, z) from the position of every tile.
HitpairStatus hitpair_terrain_shift_origin(uint64_t terrain, float x, float y, float z);

// Frees a terrain. A window that follows it keeps its last field.
HitpairStatus hitpair_terrain_destroy(uint64_t terrain);

// Makes a window: a field of a fixed size that hitpair_sdf_follow moves over a terrain. Every hitpair_sdf_ function
// takes it. Until its first rebuild ends, every position is outside it and aground.
HitpairStatus hitpair_sdf_create_window(const struct HitpairWindowOptions *options, uint64_t *sdf);

// Call this in every frame. It starts a rebuild around the focus (x, z) when that has left the middle ninth of the
// window, or when the sea level or a tile within reach has changed. Where there is no tile, there is sea.
//
// The old field answers until the 32nd call after that, on any machine and with or without a thread. No call does or
// waits for more than one of 32 slices of the work, unless flags has HITPAIR_FOLLOW_NOW. The terrain is only read.
HitpairStatus hitpair_sdf_follow(uint64_t sdf, uint64_t terrain, float x, float z, float sea_level, uint32_t flags);

// Makes a budget: of any number of props, it keeps those active that matter most, and never more than max_active.
//
// Pinned props rank first, then those that touch the path of a focus, then the rest by their distance from a path.
HitpairStatus hitpair_budget_create(const struct HitpairBudgetOptions *options, uint64_t *budget);

// Replaces the settings. The next update meets a lower max_active, however many toggles that takes.
HitpairStatus hitpair_budget_set_options(uint64_t budget, const struct HitpairBudgetOptions *options);

// Adds props, which are off until an update switches them on, and writes an id for each. No id is ever used twice.
HitpairStatus hitpair_budget_add_props(uint64_t budget, const struct HitpairProps *props, uint64_t *ids);

// Sets the columns that changes has, for changes->count props. An absent column stays as it was.
HitpairStatus hitpair_budget_update_props(uint64_t budget, const uint64_t *ids, const struct HitpairProps *changes);

// Removes props. An active one makes room at once, and no update lists it as switched off.
HitpairStatus hitpair_budget_remove_props(uint64_t budget, const uint64_t *ids, uint32_t count);

// Ranks the props around the foci, switches as many as max_toggles allows, and fills in report, which may be NULL.
// With no focus, only pins stay on. A call that fails switches nothing.
HitpairStatus hitpair_budget_update(uint64_t budget,
                                    const struct HitpairFoci *foci,
                                    struct HitpairBudgetReport *report);

// Copies out one of the HITPAIR_PROPS_ lists. Read-only.
HitpairStatus hitpair_budget_props(uint64_t budget,
                                   uint32_t list,
                                   struct HitpairProp *props,
                                   uint32_t capacity,
                                   uint32_t *total);

// Subtracts (x, y, z) from the position of every prop. That switches none.
HitpairStatus hitpair_budget_shift_origin(uint64_t budget, float x, float y, float z);

// Frees a budget.
HitpairStatus hitpair_budget_destroy(uint64_t budget);

// Makes a probe, which tells a character whether to step, vault or climb.
HitpairStatus hitpair_probe_create(const struct HitpairProbeOptions *options, uint64_t *probe);

// Starts an update, in place of any that is under way. feet is the x, y, z of the lowest point of the character's
// capsule. direction is an x, y, z of any length, whose y is ignored.
//
// Then answer the probe's casts until there are none.
HitpairStatus hitpair_probe_begin(uint64_t probe, const float *feet, const float *direction);

// Copies out the casts of the round that is waiting. There are none once the update is done. Read-only.
HitpairStatus hitpair_probe_casts(uint64_t probe, struct HitpairProbeCast *casts, uint32_t capacity, uint32_t *total);

// Takes a hit or a miss for each of the casts that are waiting, and goes on to the next round.
HitpairStatus hitpair_probe_answer(uint64_t probe, const struct HitpairProbeHit *hits, uint32_t count);

// Does a whole update against a world and a terrain, either of which may be 0. Both are only read. feet and direction
// are as for hitpair_probe_begin.
//
// The terrain is solid, and so are the bodies that are on a layer in mask and do not have this owner.
HitpairStatus hitpair_probe_run(uint64_t probe,
                                const float *feet,
                                const float *direction,
                                uint64_t world,
                                uint64_t terrain,
                                uint32_t mask,
                                uint64_t owner);

// Gives the result of the last update. It is an error if that is not done. Read-only.
HitpairStatus hitpair_probe_result(uint64_t probe, struct HitpairTraversal *result);

// Copies out every cast of this update that has been answered, and its hit, for drawing. hits may be NULL. Read-only.
HitpairStatus hitpair_probe_trace(uint64_t probe,
                                  struct HitpairProbeCast *casts,
                                  struct HitpairProbeHit *hits,
                                  uint32_t capacity,
                                  uint32_t *total);

// Subtracts (x, y, z) from the result, the trace and the casts that are waiting.
HitpairStatus hitpair_probe_shift_origin(uint64_t probe, float x, float y, float z);

// Frees a probe.
HitpairStatus hitpair_probe_destroy(uint64_t probe);

// Makes a map of small obstacles that have no colliders, without any tiles.
HitpairStatus hitpair_bush_map_create(uint64_t *bush_map);

// Copies count bushes as the tile with this key, which is any number, in place of the one that had it. A tile may have
// any size and shape. positions are x, y, z where each meets the ground, and radii are floats.
HitpairStatus hitpair_bush_map_set_tile(uint64_t bush_map,
                                        uint64_t key,
                                        const struct HitpairColumn *positions,
                                        const struct HitpairColumn *radii,
                                        uint32_t count);

// Removes the tile with this key, if there is one.
HitpairStatus hitpair_bush_map_remove_tile(uint64_t bush_map, uint64_t key);

// Brings the dodges of walkers->count walkers up to date, some seconds after the last call. A walker that is at rest,
// or whose position or velocity has a NaN, has nothing to dodge. Read-only.
HitpairStatus hitpair_bush_map_dodge(uint64_t bush_map,
                                     struct HitpairDodge *dodges,
                                     const struct HitpairWalkers *walkers,
                                     float seconds);

// Subtracts (x, y, z) from the position of every bush. A dodge that is under way goes on.
HitpairStatus hitpair_bush_map_shift_origin(uint64_t bush_map, float x, float y, float z);

// Frees a bush map.
HitpairStatus hitpair_bush_map_destroy(uint64_t bush_map);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HITPAIR_H */

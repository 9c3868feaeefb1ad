/* A program written against Hitpair 1.1, which calls every function that 1.0 lacked. Never edit it. */
#include <stdio.h>
#include <string.h>

#include "hitpair.h"

static int passed, failed;

static void record(int holds, int line) {
  passed += holds;
  failed += !holds;
  if (!holds) printf("FAILED at line %d (last error: %s)\n", line, hitpair_last_error());
}

#define CHECK(condition) record((condition) != 0, __LINE__)
#define OK(call) CHECK((call) == HITPAIR_OK)
#define INIT(value) (memset(&(value), 0, sizeof(value)), (value).struct_size = sizeof(value))

static const float ORIGIN[3] = {0, 0, 0}, UP[3] = {0, 1, 0}, DOWN[3] = {0, -1, 0}, EAST[3] = {1, 0, 0}, HALF = 0.5f;
static const float FLOOR[9] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
static const uint32_t TRIANGLE[3] = {0, 1, 2}, GEOMETRY = HITPAIR_SHAPE_GEOMETRY;

static int about(float actual, float expected) { return actual >= expected - 0.02f && actual <= expected + 0.02f; }

static HitpairColumn column(const void *data, size_t stride) {
  HitpairColumn result;
  result.data = data, result.stride = stride;
  return result;
}

static HitpairColumn each(const void *data) { return column(data, 0); }

static HitpairColumn all(const void *data) { return column(data, SIZE_MAX); }

static HitpairBodies balls(const float *positions, uint32_t count) {
  HitpairBodies bodies;
  INIT(bodies), bodies.count = count, bodies.positions = each(positions), bodies.radii = all(&HALF);
  return bodies;
}

static HitpairBodies instance(const uint64_t *geometry) {
  HitpairBodies body;
  INIT(body), body.count = 1, body.positions = all(ORIGIN), body.shapes = all(&GEOMETRY);
  body.geometries = all(geometry);
  return body;
}

/* Whether a ball at (x, 0, 0) meets the geometry when that is mirrored in x and ten times as wide. */
static int meets(uint64_t geometry, float x) {
  const float scale[3] = {-10, 1, 1};
  float position[3] = {0, 0, 0};
  HitpairBodies body = instance(&geometry), ball = balls(position, 1);
  uint64_t finder;
  uint32_t total;
  position[0] = x, body.scales = all(scale);
  OK(hitpair_finder_create(NULL, &finder));
  OK(hitpair_finder_find(finder, &body, &ball));
  OK(hitpair_finder_compact(finder));
  OK(hitpair_finder_pairs(finder, NULL, 0, &total));
  OK(hitpair_finder_destroy(finder));
  return total == 1;
}

static void each_kind_of_geometry_pairs(void) {
  const float square[8] = {0, -2, 2, -2, 2, 2, 0, 2};
  const int16_t heights[6] = {0, 0, 0, 0, -32768, 0};
  const uint8_t surface[2] = {0, 1};
  const uint32_t length = 4;
  const HitpairColumn corners = each(FLOOR), outline = each(square);
  HitpairGrid grid;
  uint64_t made[5];
  int i;

  INIT(grid), grid.format = HITPAIR_FORMAT_I16, grid.width = 3, grid.height = 2, grid.data = heights;
  grid.spacing_x = grid.spacing_z = 1, grid.flags = HITPAIR_GRID_VOIDS;
  OK(hitpair_geometry_from_points(&corners, 3, made));
  OK(hitpair_geometry_from_heights(&grid, surface, made + 1));
  OK(hitpair_geometry_from_outlines(&outline, 4, &length, 1, HITPAIR_FILL_EVEN_ODD, 0, made + 2));
  OK(hitpair_geometry_from_outlines(&outline, 4, &length, 1, HITPAIR_FILL_NON_ZERO, 1, made + 3));
  OK(hitpair_geometry_from_outlines(&outline, 4, &length, 1, HITPAIR_FILL_NONE, 0, made + 4));
  CHECK(meets(made[0], 15) && !meets(made[0], 99) && meets(made[1], -15) && !meets(made[1], -5));
  CHECK(meets(made[2], -10) && !meets(made[2], 1) && meets(made[3], 1));
  CHECK(!meets(made[4], -10) && meets(made[4], -20));
  for (i = 0; i < 5; i++) OK(hitpair_geometry_destroy(made[i]));
}

static void a_bullet_hits_a_mesh_again_after_a_restore(void) {
  const float above[3] = {1, 5, 0}, below[3] = {1, -5, 0}, resting[3] = {0, 0.5f, 0}, ends[6] = {0, -1, 0, 0, 2, 0};
  const uint32_t swept = HITPAIR_BODY_SWEPT | HITPAIR_BODY_TURNING;
  const HitpairColumn corners = each(FLOOR), targets = each(ends);
  HitpairBodies level, bullet = balls(above, 1), moved = balls(below, 1), shapes;
  HitpairQueries queries;
  HitpairEvent pair;
  HitpairContact impact;
  HitpairHit hit;
  uint8_t snapshot[1000], clear[2];
  uint64_t mesh, world, size, hashes[2];
  uint32_t total;
  int turn;

  OK(hitpair_geometry_from_triangles(&corners, 3, TRIANGLE, 1, &mesh));
  OK(hitpair_world_create(NULL, &world));
  level = instance(&mesh), bullet.flags = all(&swept);
  OK(hitpair_world_add(world, &level, &pair.a));
  OK(hitpair_world_add(world, &bullet, &pair.b));
  OK(hitpair_world_compact(world));
  OK(hitpair_world_save(world, snapshot, sizeof snapshot, &size));
  CHECK(size <= sizeof snapshot);
  for (turn = 0; turn < 2; turn++) {
    OK(hitpair_world_update(world, &pair.b, &moved));
    OK(hitpair_world_step(world));
    OK(hitpair_world_impacts(world, &pair, 1, &impact));
    CHECK(impact.depth == 0 && about(impact.point[0], 1) && about(impact.point[1], 0));
    OK(hitpair_world_state_hash(world, hashes + turn));
    OK(hitpair_world_restore(world, snapshot, size));
  }
  CHECK(hashes[0] == hashes[1]);

  INIT(shapes), shapes.count = 2, shapes.positions = all(UP);
  INIT(queries), queries.shapes = &shapes;
  OK(hitpair_world_line_of_sight(world, &queries, &targets, clear));
  CHECK(!clear[0] && clear[1]);
  shapes = balls(resting, 1), queries.flags = HITPAIR_QUERY_SKIP_LEAVING, queries.directions = all(EAST);
  OK(hitpair_world_cast(world, &queries, &hit, 1, &total));
  CHECK(total == 0);
  queries.directions = all(DOWN);
  OK(hitpair_world_cast(world, &queries, &hit, 1, &total));
  CHECK(total == 1 && hit.body == pair.a);
  OK(hitpair_world_destroy(world));
  OK(hitpair_geometry_destroy(mesh));
}

static void a_crowd_is_seen_and_pushed_apart(void) {
  const float positions[6] = {0, 0, 0, 0.5f, 0.1f, 0}, weights[2] = {1, 1e6f}, eye[3] = {0.4f, 0, 0}, angle = 120;
  const uint64_t names[2] = {10, 11};
  HitpairBodies crowd = balls(positions, 2), point;
  HitpairSeparation separation;
  HitpairQueries queries;
  HitpairContact contact;
  HitpairEvent pair;
  HitpairHit hits[2];
  uint64_t world, ids[2], partners[2];
  uint32_t counts[2], total;
  float moves[6];

  crowd.user_data = each(names);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &crowd, ids));
  OK(hitpair_world_step(world));
  OK(hitpair_world_overlaps_of_each(world, ids, 2, counts, partners, 2, &total));
  CHECK(total == 2 && counts[0] == 1 && partners[0] == 11 && partners[1] == 10);
  pair.a = ids[0], pair.b = ids[1];
  OK(hitpair_world_contacts_in_plane(world, &pair, 1, HITPAIR_PLANE_XZ, &contact));
  CHECK(about(contact.depth, 0.5f) && contact.normal[1] == 0);

  INIT(point), point.count = 1, point.positions = all(eye);
  INIT(queries), queries.shapes = &point, queries.directions = all(EAST), queries.cone_angles = all(&angle);
  OK(hitpair_world_nearest(world, &queries, 2, hits, 2, &total));
  CHECK(total == 1 && hits[0].user_data == 11);

  INIT(separation), separation.layers = 1, separation.iterations = 20, separation.plane = HITPAIR_PLANE_XZ;
  separation.weights = each(weights);
  OK(hitpair_world_separate(world, ids, 2, &separation, moves));
  CHECK(moves[0] < -0.2f && moves[1] == 0 && about(moves[3], 0));
  OK(hitpair_world_destroy(world));
}

static void a_boat_bounces_and_only_changes_are_packed(void) {
  const float distances[4] = {20, -20, 20, -20}, buoy[3] = {5, 0, 5}, zero = 0, one = 1;
  HitpairBodies obstacle = balls(buoy, 1);
  HitpairTexelArea area;
  HitpairSdfInfo info;
  HitpairGrid grid;
  HitpairHelm helm;
  HitpairBoat boat;
  uint8_t texels[16], whole[16];
  uint64_t sdf, id;
  uint32_t total;
  int step;

  INIT(grid), grid.width = grid.height = 2, grid.data = distances, grid.spacing_x = grid.spacing_z = 40;
  OK(hitpair_sdf_from_distances(&grid, &sdf));
  memset(&boat, 0, sizeof boat), boat.position[0] = 19, boat.position[2] = 20, boat.heading[0] = 1;
  INIT(helm), helm.count = 1, helm.velocities = all(EAST), helm.radii = all(&HALF), helm.bounces = all(&one);
  helm.turn_rates = helm.look_aheads = all(&zero);
  for (step = 0; step < 8; step++) OK(hitpair_sdf_steer(sdf, &boat, &helm, 0.1f));
  CHECK(boat.position[0] < 19.45f);

  INIT(info);
  OK(hitpair_sdf_info(sdf, &info));
  OK(hitpair_sdf_pack(sdf, 1, 32, texels, 4));
  OK(hitpair_sdf_add_obstacles(sdf, &obstacle, &id));
  OK(hitpair_sdf_pack_changes(sdf, 1, 32, info.revision, texels, 4, &area, 1, &total));
  OK(hitpair_sdf_pack(sdf, 1, 32, whole, 4));
  CHECK(total > 0 && area.x + area.width <= 2 && area.z + area.height <= 2 && !memcmp(texels, whole, 16));
  OK(hitpair_sdf_destroy(sdf));
}

int main(void) {
  CHECK(hitpair_abi_version() >= HITPAIR_ABI_VERSION);
  each_kind_of_geometry_pairs();
  a_bullet_hits_a_mesh_again_after_a_restore();
  a_crowd_is_seen_and_pushed_apart();
  a_boat_bounces_and_only_changes_are_packed();
  printf("The C client of 1.1: %d passed, %d failed\n", passed, failed);
  return failed != 0;
}

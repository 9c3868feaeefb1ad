/* A program written against Hitpair 1.0, which calls every function. Never edit it.
 *
 * Its argument is island.rgba: 32 x 24 texels of packing version 1 with a range of 16, from (-20, -20) and 1.5 x 2
 * apart. Hitpair 1.0 built it from the heights of a cone, whose shore is a circle of radius 10 around (2, -3). */
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <string.h>

#include "hitpair.h"

static int passed, failed;

static void record(int holds, const char *text, int line) {
  passed += holds;
  failed += !holds;
  if (!holds) printf("FAILED at line %d: %s (last error: %s)\n", line, text, hitpair_last_error());
}

#define CHECK(condition) record((condition) != 0, #condition, __LINE__)
#define OK(call) CHECK((call) == HITPAIR_OK)
#define INIT(value) (memset(&(value), 0, sizeof(value)), (value).struct_size = sizeof(value))

static const float ROW[3][3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, EAST[3] = {1, 0, 0}, HALF = 0.5f;
static const uint64_t NAMES[3] = {10, 11, 0x1200000000};

static int within(float actual, float expected, float slack) {
  return actual >= expected - slack && actual <= expected + slack;
}

static int about(float actual, float expected) { return within(actual, expected, 0.01f); }

static HitpairColumn column(const void *data, size_t stride) {
  HitpairColumn result;
  result.data = data, result.stride = stride;
  return result;
}

static HitpairColumn each(const void *data) { return column(data, 0); }

static HitpairColumn all(const void *data) { return column(data, SIZE_MAX); }

static HitpairBodies points(const void *positions, uint32_t count) {
  HitpairBodies bodies;
  INIT(bodies), bodies.count = count, bodies.positions = each(positions);
  return bodies;
}

static HitpairBodies spheres(const void *positions, uint32_t count) {
  HitpairBodies bodies = points(positions, count);
  bodies.radii = all(&HALF), bodies.user_data = each(NAMES);
  return bodies;
}

static HitpairQueries casts(const HitpairBodies *shapes, const float *direction) {
  HitpairQueries queries;
  INIT(queries), queries.shapes = shapes, queries.directions = all(direction);
  return queries;
}

/* 2 x 2 samples over the square from (-8, -8) to (8, 8). */
static HitpairGrid square(const void *samples, uint32_t format) {
  HitpairGrid grid;
  INIT(grid), grid.format = format, grid.width = grid.height = 2, grid.data = samples;
  grid.origin_x = grid.origin_z = -8, grid.spacing_x = grid.spacing_z = 16;
  return grid;
}

static float distance_at(uint64_t sdf, float x, float z) {
  float point[3] = {0, 0, 0}, distance = 1e9f;
  HitpairColumn positions = each(point);
  point[0] = x, point[2] = z;
  OK(hitpair_sdf_sample(sdf, &positions, 1, &distance, NULL, NULL));
  return distance;
}

static void a_finder_finds_what_touches(void) {
  static const float radii[3] = {0.5f, 0.5f, -1}, halves[3] = {0.1f, 2, 0.1f}, above[3] = {1, 2, 0};
  static const float quarter_turn[4] = {0, 0, 1, 1};
  static const uint32_t box = HITPAIR_SHAPE_BOX, capsule = HITPAIR_SHAPE_CAPSULE, two = 2, rest = HITPAIR_BODY_STATIC;
  HitpairBodies row = spheres(ROW, 3), post = spheres(above, 1);
  HitpairOptions options;
  HitpairPair pairs[2] = {{9, 9}, {9, 9}};
  HitpairContact contact;
  uint64_t finder;
  uint32_t total, index;
  INIT(options), options.flags = HITPAIR_OPTION_SORTED, options.threads = 2, options.max_pairs = 2;
  OK(hitpair_finder_create(&options, &finder));
  OK(hitpair_finder_find(finder, &row, NULL));
  OK(hitpair_finder_pairs(finder, pairs, 1, &total));
  CHECK(total == 2 && pairs[0].a == 0 && pairs[0].b == 1 && pairs[1].a == 9);
  OK(hitpair_finder_contacts(finder, pairs, 1, &contact));
  CHECK(about(contact.depth, 0) && about(contact.normal[0], 1) && about(contact.point[0], 0.5f));
  CHECK(hitpair_finder_find(finder, &row, &row) == HITPAIR_ERROR_TOO_MANY_PAIRS);

  post.shapes = all(&box), post.half_extents = each(halves);
  OK(hitpair_finder_find(finder, &row, &post));
  OK(hitpair_finder_pairs(finder, pairs, 2, &total));
  CHECK(total == 1 && pairs[0].a == 1 && pairs[0].b == 0);
  post.shapes = all(&capsule), post.rotations = each(quarter_turn);
  OK(hitpair_finder_find(finder, &row, &post));
  CHECK(hitpair_finder_pairs(finder, NULL, 0, &total) == HITPAIR_OK && total == 0);

  row.masks = all(&two);
  OK(hitpair_finder_find(finder, &row, NULL));
  CHECK(hitpair_finder_pairs(finder, NULL, 0, &total) == HITPAIR_OK && total == 0);
  row.layers = all(&two), row.radii = each(radii);
  OK(hitpair_finder_find(finder, &row, NULL));
  CHECK(hitpair_finder_pairs(finder, NULL, 0, &total) == HITPAIR_OK && total == 1);
  OK(hitpair_finder_invalid(finder, 0, &index, 1, &total));
  CHECK(total == 1 && index == 2);
  row.flags = all(&rest);
  OK(hitpair_finder_find(finder, &row, NULL));
  CHECK(hitpair_finder_pairs(finder, NULL, 0, &total) == HITPAIR_OK && total == 0);

  CHECK(hitpair_finder_find(finder, NULL, NULL) == HITPAIR_ERROR_INVALID_ARGUMENT && *hitpair_last_error());
  OK(hitpair_finder_destroy(finder));
  CHECK(hitpair_finder_destroy(finder) == HITPAIR_ERROR_INVALID_HANDLE);
}

static uint32_t count_events(uint64_t world, uint32_t kind) {
  uint32_t total = 99;
  OK(hitpair_world_events(world, kind, NULL, 0, &total));
  return total;
}

static void queries_see_a_row(uint64_t world, const uint64_t *ids) {
  static const float west[3] = {-3, 0, 0};
  HitpairBodies outside = points(west, 1), inside = points(ROW[2], 1);
  HitpairQueries queries = casts(&outside, EAST);
  HitpairHit hits[3];
  uint32_t total;
  OK(hitpair_world_cast(world, &queries, hits, 3, &total));
  CHECK(total == 1 && hits[0].body == ids[0] && hits[0].query == 0 && about(hits[0].distance, 2.5f));
  CHECK(about(hits[0].point[0], -0.5f) && about(hits[0].normal[0], -1));
  OK(hitpair_world_cast_all(world, &queries, hits, 3, &total));
  CHECK(total == 3 && hits[2].user_data == NAMES[2] && about(hits[2].distance, 4.5f));
  OK(hitpair_world_nearest(world, &queries, 2, hits, 3, &total));
  CHECK(total == 2 && hits[1].body == ids[1] && about(hits[1].distance, 3.5f));
  queries.max_distances = all(&HALF);
  CHECK(hitpair_world_cast(world, &queries, hits, 3, &total) == HITPAIR_OK && total == 0);
  queries.shapes = &inside, queries.flags = HITPAIR_QUERY_CONTACTS;
  OK(hitpair_world_overlap(world, &queries, hits, 3, &total));
  CHECK(total == 1 && hits[0].body == ids[2] && about(hits[0].distance, -0.5f));
  queries.flags = HITPAIR_QUERY_SKIP_INSIDE;
  CHECK(hitpair_world_cast(world, &queries, hits, 3, &total) == HITPAIR_OK && total == 0);
}

static void every_enter_gets_one_exit(void) {
  static const uint64_t owners[3] = {7, 8, 7};
  static const uint32_t swept = HITPAIR_BODY_SWEPT;
  static const float high[3] = {0, 9, 0}, low[3] = {0, -9, 0};
  HitpairBodies row = spheres(ROW, 3), bullet = spheres(high, 1), move = points(low, 1);
  HitpairOptions options;
  HitpairEvent events[2];
  HitpairEventDetail detail;
  HitpairContact contact;
  uint64_t world, ids[3], shot, other, name;
  uint32_t total;
  uint8_t found[3];
  INIT(options), options.flags = HITPAIR_OPTION_SORTED | HITPAIR_OPTION_OWNER_EVENTS;
  row.owners = each(owners);
  OK(hitpair_world_create(&options, &world));
  OK(hitpair_world_add(world, &row, ids));
  queries_see_a_row(world, ids);
  OK(hitpair_world_step(world));
  OK(hitpair_world_events(world, HITPAIR_EVENT_ENTER, events, 2, &total));
  CHECK(total == 2 && events[0].a < events[0].b && (events[0].a == ids[1] || events[0].b == ids[1]));
  CHECK(count_events(world, HITPAIR_EVENT_ENTER + HITPAIR_EVENT_BY_OWNER) == 1);
  OK(hitpair_world_overlaps_of(world, ids[0], &other, &name, 1, &total));
  CHECK(total == 1 && other == ids[1] && name == NAMES[1]);

  events[0].a = ids[2], events[0].b = ids[0];
  OK(hitpair_world_contacts(world, events, 1, &contact));
  CHECK(about(contact.depth, -1) && about(contact.normal[0], -1));
  events[0].a = ids[1];
  OK(hitpair_world_ignore(world, events, 1, 1));
  OK(hitpair_world_step(world));
  OK(hitpair_world_event_details(world, HITPAIR_EVENT_EXIT, &detail, 1, &total));
  CHECK(total == 1 && detail.reason == HITPAIR_REASON_FILTERED && count_events(world, HITPAIR_EVENT_STAY) == 1);
  OK(hitpair_world_remove(world, &ids[2], 1));
  CHECK(hitpair_world_remove(world, &ids[1], 2) == HITPAIR_ERROR_UNKNOWN_ID);
  OK(hitpair_world_contains(world, ids, 3, found));
  CHECK(found[0] && found[1] && !found[2] && hitpair_world_count(world, &total) == HITPAIR_OK && total == 2);
  OK(hitpair_world_step(world));
  OK(hitpair_world_event_details(world, HITPAIR_EVENT_EXIT, &detail, 1, &total));
  CHECK(total == 1 && detail.reason == HITPAIR_REASON_REMOVED && detail.owner_a + detail.owner_b == 15);
  CHECK(detail.user_data_a + detail.user_data_b == NAMES[1] + NAMES[2]);

  /* This leaves one sphere at the origin, for a bullet to pass through. */
  OK(hitpair_world_shift_origin(world, 1, 0, 0));
  OK(hitpair_world_remove(world, ids, 1));
  bullet.flags = all(&swept);
  OK(hitpair_world_add(world, &bullet, &shot));
  OK(hitpair_world_update(world, &shot, &move));
  OK(hitpair_world_step(world));
  OK(hitpair_world_event_details(world, HITPAIR_EVENT_ENTER, &detail, 1, &total));
  CHECK(total == 1 && about(detail.time, 8 / 18.0f));
  move.positions = each(high);
  OK(hitpair_world_teleport(world, &shot, &move));
  OK(hitpair_world_step(world));
  OK(hitpair_world_event_details(world, HITPAIR_EVENT_EXIT, &detail, 1, &total));
  CHECK(total == 1 && detail.reason == HITPAIR_REASON_SEPARATED);
  move.radii = each(&low[1]);
  OK(hitpair_world_update(world, &shot, &move));
  OK(hitpair_world_step(world));
  OK(hitpair_world_invalid(world, &other, 1, &total));
  CHECK(total == 1 && other == shot);
  OK(hitpair_world_destroy(world));
}

static void boats_and_obstacles_meet_the_island(uint64_t sdf) {
  static const float start[3] = {-15, 0, -3}, buoy[3] = {-12, 0, -3}, zero = 0;
  HitpairBodies ray = points(start, 1), obstacle = spheres(buoy, 1), move = points(start, 1);
  HitpairQueries queries = casts(&ray, EAST);
  HitpairBoat boat = {{-15, 0, -3}, {1, 0, 0}, 0, 0, {0}};
  HitpairHelm helm;
  HitpairHit hit;
  uint64_t id;
  uint32_t total;
  float factor;
  OK(hitpair_sdf_cast(sdf, &queries, &hit, 1, &total));
  CHECK(total == 1 && hit.body == 0 && within(hit.distance, 7, 0.15f));
  OK(hitpair_sdf_wave_damping(sdf, &ray.positions, 1, 2, 12, &factor));
  CHECK(within(factor, 0.5f, 0.03f));
  INIT(helm), helm.count = 1, helm.velocities = each(EAST), helm.radii = helm.half_lengths = all(&HALF);
  helm.turn_rates = helm.look_aheads = all(&zero);
  OK(hitpair_sdf_steer(sdf, &boat, &helm, 1));
  CHECK(about(boat.position[0], -14) && about(boat.speed, 1) && boat.status == 0);
  OK(hitpair_sdf_steer(sdf, &boat, &helm, 8));
  CHECK((boat.status & HITPAIR_BOAT_TOUCHING) && distance_at(sdf, boat.position[0], boat.position[2]) > 0);

  OK(hitpair_sdf_add_obstacles(sdf, &obstacle, &id));
  OK(hitpair_sdf_cast(sdf, &queries, &hit, 1, &total));
  CHECK(total == 1 && hit.body == id && within(hit.distance, 2.5f, 0.05f));
  OK(hitpair_sdf_update_obstacles(sdf, &id, &move));
  CHECK(about(distance_at(sdf, -15, -3), -0.5f));
  OK(hitpair_sdf_remove_obstacles(sdf, &id, 1));
  CHECK(distance_at(sdf, -15, -3) > 6);
}

static void the_stored_island_opens_whole(const char *path) {
  static uint8_t stored[32 * 24][4], again[32 * 24][4];
  static const float places[2][3] = {{17, 0, -3}, {99, 0, 0}};
  FILE *file = fopen(path, "rb");
  HitpairColumn positions = each(places);
  HitpairGrid grid = square(stored, HITPAIR_FORMAT_RGBA32);
  HitpairSdfInfo info;
  float distances[2], normals[2][3];
  uint8_t outside[2];
  uint64_t sdf = 0;
  int texel, changed = 0;
  CHECK(file && fread(stored, sizeof stored, 1, file) == 1 && fclose(file) == 0);
  grid.width = 32, grid.height = 24, grid.origin_x = grid.origin_z = -20, grid.spacing_x = 1.5f, grid.spacing_z = 2;
  OK(hitpair_sdf_from_packed(&grid, HITPAIR_PACKING_VERSION, 16, &sdf));
  INIT(info);
  OK(hitpair_sdf_info(sdf, &info));
  CHECK(info.width == 32 && info.height == 24 && info.origin_z == -20 && info.spacing_x == 1.5f && !info.obstacles);
  OK(hitpair_sdf_sample(sdf, &positions, 2, distances, normals[0], outside));
  CHECK(within(distances[0], 5, 0.15f) && about(normals[0][0], 1) && !outside[0] && outside[1]);
  CHECK(within(distance_at(sdf, 2, 3), -4, 0.15f) && within(distance_at(sdf, 8, 5), 0, 0.15f));
  CHECK(about(distance_at(sdf, 26, 26), 16));

  /* The distances come back exactly. The normals are their gradient, which is flat beyond the range. */
  OK(hitpair_sdf_pack(sdf, HITPAIR_PACKING_VERSION, 16, again[0], 32 * 24));
  for (texel = 0; texel < 32 * 24; texel++) {
    const uint8_t *was = stored[texel], *is = again[texel];
    changed += was[0] != is[0] || was[1] != is[1];
    if (was[0] > 96 && was[0] < 224) changed += !within(is[2], was[2], 8) || !within(is[3], was[3], 8);
  }
  CHECK(changed == 0);
  boats_and_obstacles_meet_the_island(sdf);
  OK(hitpair_sdf_shift_origin(sdf, 100, 0, 0));
  CHECK(within(distance_at(sdf, -83, -3), 5, 0.15f));
  OK(hitpair_sdf_destroy(sdf));
}

static void fields_are_built_from_grids(void) {
  static const float known[4] = {-8, -8, 8, 8};
  static const uint8_t mask[4] = {1, 1, 0, 0}, raw[8] = {0, 0, 0, 0, 1, 0, 1, 0};
  HitpairGrid grid = square(known, HITPAIR_FORMAT_F32);
  HitpairSdfOptions options;
  uint64_t sdf;
  OK(hitpair_sdf_from_distances(&grid, &sdf));
  CHECK(about(distance_at(sdf, 0, 3), 3) && about(distance_at(sdf, 0, 10), 6));
  OK(hitpair_sdf_destroy(sdf));
  grid = square(mask, HITPAIR_FORMAT_U8);
  OK(hitpair_sdf_from_mask(&grid, NULL, &sdf));
  CHECK(within(distance_at(sdf, 0, 3), 3, 0.2f));
  OK(hitpair_sdf_destroy(sdf));

  /* The heights fall from 11 to 7, so the shore is at z = -4. */
  grid = square(raw, HITPAIR_FORMAT_U16), grid.flags = HITPAIR_GRID_BIG_ENDIAN | HITPAIR_GRID_FLIPPED;
  grid.sample_stride = 2, grid.row_stride = 4, grid.scale = 1 / 64.0f, grid.offset = 7;
  INIT(options), options.threads = 1, options.max_distance = 6;
  OK(hitpair_sdf_from_heights(&grid, 10, &options, &sdf));
  CHECK(within(distance_at(sdf, 0, -8), -4, 0.2f) && about(distance_at(sdf, 0, 8), 6));
  OK(hitpair_sdf_destroy(sdf));
}

static void a_terrain_is_ground_and_a_shore(void) {
  static const float slope[4] = {8, 8, -8, -8}, above[3] = {0, 5, -2}, down[3] = {0, -1, 0};
  static const uint8_t hole = 0;
  HitpairGrid grid = square(slope, HITPAIR_FORMAT_F32);
  HitpairBodies ray = points(above, 1), ball = spheres(ROW, 1);
  HitpairQueries queries = casts(&ray, down);
  HitpairWindowOptions options;
  HitpairHit hit;
  uint64_t terrain, window;
  uint32_t total;
  float height, normal[3];
  OK(hitpair_terrain_create(&terrain));
  OK(hitpair_terrain_set_tile(terrain, NAMES[2], &grid));
  OK(hitpair_terrain_cast(terrain, &queries, &hit, 1, &total));
  CHECK(total == 1 && hit.user_data == NAMES[2] && about(hit.distance, 3));
  queries.shapes = &ball;
  OK(hitpair_terrain_contacts(terrain, &queries, &hit, 1, &total));
  CHECK(total == 1 && about(hit.distance, -0.5f));

  INIT(options), options.size = 64, options.spacing = 1, options.max_distance = 8;
  OK(hitpair_sdf_create_window(&options, &window));
  OK(hitpair_sdf_follow(window, terrain, 0, 0, 0, HITPAIR_FOLLOW_NOW));
  CHECK(within(distance_at(window, 0, 3), 3, 0.05f));
  for (total = 0; total < 40; total++) OK(hitpair_sdf_follow(window, terrain, 0, 0, 2, 0));
  CHECK(within(distance_at(window, 0, 3), 5, 0.05f));
  OK(hitpair_sdf_destroy(window));

  OK(hitpair_terrain_shift_origin(terrain, 0, 1, 0));
  OK(hitpair_terrain_sample(terrain, &ray.positions, 1, &height, normal));
  CHECK(about(height, 1) && about(normal[1], 0.707f) && about(normal[2], 0.707f));
  OK(hitpair_terrain_set_holes(terrain, NAMES[2], &hole, 1, 1));
  CHECK(hitpair_terrain_sample(terrain, &ray.positions, 1, &height, NULL) == HITPAIR_OK && height < -1e38f);
  OK(hitpair_terrain_remove_tile(terrain, NAMES[2]));
  CHECK(hitpair_terrain_set_holes(terrain, NAMES[2], &hole, 1, 1) == HITPAIR_ERROR_INVALID_ARGUMENT);
  OK(hitpair_terrain_destroy(terrain));
}

static void a_budget_keeps_the_nearest_and_the_pinned(void) {
  static const uint32_t pinned = HITPAIR_PROP_PINNED;
  HitpairBudgetOptions options;
  HitpairBudgetReport report;
  HitpairProps props, pin;
  HitpairFoci foci;
  HitpairProp prop;
  uint64_t budget, ids[3];
  uint32_t total;
  INIT(options), options.max_active = 1, INIT(report);
  INIT(props), props.count = 3, props.positions = each(ROW), props.user_data = each(NAMES);
  INIT(pin), pin.count = 1, pin.flags = all(&pinned);
  INIT(foci), foci.count = 1, foci.positions = each(ROW), foci.radii = all(&HALF);
  OK(hitpair_budget_create(NULL, &budget));
  OK(hitpair_budget_set_options(budget, &options));
  OK(hitpair_budget_add_props(budget, &props, ids));
  OK(hitpair_budget_shift_origin(budget, 1, 0, 0));
  OK(hitpair_budget_update(budget, &foci, &report));
  CHECK(report.active == 1 && report.needed == 1 && report.missing == 0 && report.pending == 0);
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_SWITCHED_ON, &prop, 1, &total));
  CHECK(total == 1 && prop.id == ids[1]);
  OK(hitpair_budget_update_props(budget, &ids[2], &pin));
  OK(hitpair_budget_update(budget, &foci, &report));
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_SWITCHED_OFF, &prop, 1, &total));
  CHECK(total == 1 && prop.id == ids[1] && report.missing == 1);
  OK(hitpair_budget_remove_props(budget, ids, 2));
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_ACTIVE, &prop, 1, &total));
  CHECK(total == 1 && prop.user_data == NAMES[2]);
  OK(hitpair_budget_destroy(budget));
}

static void a_probe_vaults_a_fence(void) {
  static const float centres[2][3] = {{0, -1, 0}, {1.125f, 0.5f, 0}}, halves[2][3] = {{9, 1, 9}, {0.125f, 0.5f, 9}};
  static const uint32_t box = HITPAIR_SHAPE_BOX;
  static HitpairProbeHit misses[1024];
  HitpairBodies bodies = points(centres, 2);
  HitpairProbeOptions options;
  HitpairTraversal result;
  HitpairProbeCast cast;
  HitpairProbeHit hit;
  uint64_t world, probe, ids[2];
  uint32_t total, round;
  bodies.shapes = all(&box), bodies.half_extents = each(halves);
  INIT(options), options.vault_height = 1.1f, INIT(result);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  OK(hitpair_probe_create(&options, &probe));
  OK(hitpair_probe_run(probe, ROW[0], EAST, world, 0, 1, 0));
  OK(hitpair_probe_shift_origin(probe, -100, 0, 0));
  OK(hitpair_probe_result(probe, &result));
  CHECK(result.verdict == HITPAIR_VERDICT_VAULT && result.tier == HITPAIR_TIER_NEAR);
  CHECK(about(result.wall_normal[0], -1) && within(result.depth, 0.25f, 0.05f));
  CHECK(within(result.height, 1, 0.05f) && within(result.ledge[0], 101, 0.05f) && result.landing[0] > 101.25f);
  OK(hitpair_probe_trace(probe, &cast, &hit, 1, &total));
  CHECK(total == result.casts && cast.origin[0] > 50);

  OK(hitpair_probe_begin(probe, ROW[0], EAST));
  for (round = 0; round < 100; round++) {
    OK(hitpair_probe_casts(probe, &cast, 1, &total));
    if (total == 0 || total > 1024) break;
    OK(hitpair_probe_answer(probe, misses, total));
  }
  CHECK(round > 0 && hitpair_probe_result(probe, &result) == HITPAIR_OK && result.verdict == HITPAIR_VERDICT_CLEAR);
  OK(hitpair_probe_destroy(probe));
  OK(hitpair_world_destroy(world));
}

static void a_walker_passes_a_bush(void) {
  static const float bush[3] = {0.75f, 0, 3}, velocity[3] = {0, 0, 4};
  HitpairColumn positions = each(bush), radii = all(&HALF);
  HitpairDodge dodge = {0, 0, 0, {0}, {0}};
  HitpairWalkers walkers;
  uint64_t map;
  INIT(walkers), walkers.count = 1, walkers.positions = each(ROW), walkers.velocities = each(velocity);
  walkers.radii = radii;
  OK(hitpair_bush_map_create(&map));
  OK(hitpair_bush_map_set_tile(map, 9, &positions, &radii, 1));
  OK(hitpair_bush_map_shift_origin(map, 1, 0, 0));
  OK(hitpair_bush_map_dodge(map, &dodge, &walkers, 0.02f));
  CHECK(dodge.side == HITPAIR_SIDE_RIGHT && about(dodge.offset, 0.75f) && about(dodge.bush[2], 3) && dodge.time < 1);
  OK(hitpair_bush_map_remove_tile(map, 9));
  OK(hitpair_bush_map_dodge(map, &dodge, &walkers, 10));
  CHECK(dodge.side == HITPAIR_SIDE_NONE);
  OK(hitpair_bush_map_destroy(map));
}

int main(int count, char **arguments) {
  CHECK(hitpair_abi_version() >= HITPAIR_ABI_VERSION && strchr(hitpair_version(), '.'));
  a_finder_finds_what_touches();
  every_enter_gets_one_exit();
  the_stored_island_opens_whole(count > 1 ? arguments[1] : "island.rgba");
  fields_are_built_from_grids();
  a_terrain_is_ground_and_a_shore();
  a_budget_keeps_the_nearest_and_the_pinned();
  a_probe_vaults_a_fence();
  a_walker_passes_a_bush();
  printf("The C client of 1.0: %d passed, %d failed\n", passed, failed);
  return failed != 0;
}

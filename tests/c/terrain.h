#include <math.h>

static void test_terrain(void) {
  /* Two cells at a height of 1, of which the second becomes a hole. The three spheres are on the row z = 0. */
  static const float level[6] = {1, 1, 1, 1, 1, 1}, down[3] = {0, -1, 0}, up[3] = {0, 1, 0};
  static const uint8_t surface[2] = {1, 0};
  static const uint32_t hull = HITPAIR_SHAPE_GEOMETRY;
  HitpairGrid grid = {sizeof(HitpairGrid), HITPAIR_FORMAT_F32, 3, 2, level, 0, -0.75f, -1, 2, 2, 0, 0, 0, 0};
  HitpairBodies bodies = row();
  HitpairQueries queries = {0};
  HitpairHit hits[3] = {{0}};
  float heights[4] = {9, 9, 9, 9}, normals[10] = {9, 9, 9, 9, 9, 9, 9, 9, 9, 9};
  uint32_t total;
  uint64_t terrain;
  queries.struct_size = sizeof queries;
  queries.shapes = &bodies;

  OK(hitpair_terrain_create(&terrain));
  OK(hitpair_terrain_set_tile(terrain, 7, &grid));
  OK(hitpair_terrain_contacts(terrain, &queries, hits, 2, &total));
  CHECK(total == 3 && hits[1].query == 1 && hits[1].user_data == 7 && hits[1].body == 0 && hits[2].user_data == 0);
  CHECK(hits[0].distance == -1.5f && hits[0].point[1] == 1 && hits[0].normal[1] == 1);

  OK(hitpair_terrain_set_holes(terrain, 7, surface, 2, 1));
  FAILS(hitpair_terrain_set_holes(terrain, 8, surface, 2, 1), INVALID_ARGUMENT, "key is 8");
  FAILS(hitpair_terrain_set_holes(terrain, 7, NULL, 2, 1), INVALID_ARGUMENT, "surface is null");
  FAILS(hitpair_terrain_set_holes(terrain, 7, surface, 1, 2), INVALID_ARGUMENT, "the tile has 2 x 1");
  FAILS(hitpair_terrain_set_holes(terrain, 7, surface, UINT32_MAX, UINT32_MAX), INVALID_ARGUMENT, "surface");
  OK(hitpair_terrain_sample(terrain, &bodies.positions, 3, heights, normals));
  CHECK(heights[1] == 1 && heights[2] == -INFINITY && heights[3] == 9);
  CHECK(normals[4] == 1 && normals[7] == 0 && normals[9] == 9);
  OK(hitpair_terrain_sample(terrain, NULL, 0, NULL, NULL));
  FAILS(hitpair_terrain_sample(terrain, &bodies.positions, 3, NULL, NULL), INVALID_ARGUMENT, "heights is null");

  OK(hitpair_terrain_shift_origin(terrain, 0, 5, 0));
  FAILS(hitpair_terrain_cast(terrain, &queries, hits, 3, &total), INVALID_ARGUMENT, "queries.directions");
  queries.directions = column(down, SIZE_MAX);
  OK(hitpair_terrain_cast(terrain, &queries, hits, 3, &total));
  CHECK(total == 2 && hits[1].distance == 3.5f && hits[1].point[1] == -4 && hits[1].user_data == 7);
  OK(hitpair_terrain_set_holes(terrain, 7, NULL, 0, 0));
  OK(hitpair_terrain_cast(terrain, &queries, NULL, 0, &total));
  CHECK(total == 3);
  queries.directions = column(up, SIZE_MAX);
  OK(hitpair_terrain_cast(terrain, &queries, NULL, 0, &total));
  CHECK(total == 0);
  bodies.shapes = column(&hull, SIZE_MAX);
  FAILS(hitpair_terrain_cast(terrain, &queries, hits, 3, &total), INVALID_ARGUMENT, "GEOMETRY");
  FAILS(hitpair_terrain_contacts(terrain, NULL, hits, 3, &total), INVALID_ARGUMENT, "queries is null");

  OK(hitpair_terrain_remove_tile(terrain, 7));
  OK(hitpair_terrain_sample(terrain, &bodies.positions, 1, heights, NULL));
  CHECK(heights[0] == -INFINITY);
  OK(hitpair_terrain_destroy(terrain));
  FAILS(hitpair_terrain_contacts(terrain, &queries, hits, 3, &total), INVALID_HANDLE, "destroyed");
}

/* A straight shore at z = 1, with the sea towards +z, in rows that have a NaN of padding. */
static HitpairGrid shore(void) {
  static const float rows[2][3] = {{-1, -1, NAN}, {3, 3, NAN}};
  HitpairGrid grid = {sizeof(HitpairGrid), HITPAIR_FORMAT_F32, 2, 2, rows, sizeof rows[0], 0, 0, 1, 4, 0, 0, 0, 0};
  return grid;
}

static void bad_grids_are_refused(void) {
  HitpairGrid grid;
  uint64_t sdf;
  FAILS(hitpair_sdf_from_distances(NULL, &sdf), INVALID_ARGUMENT, "distances is null");
  grid = shore(), grid.data = NULL;
  FAILS(hitpair_sdf_from_distances(&grid, &sdf), INVALID_ARGUMENT, "distances.data");
  grid = shore(), grid.width = 3;
  FAILS(hitpair_sdf_from_distances(&grid, &sdf), INVALID_ARGUMENT, "NaN at column 2, row 0");
  grid = shore(), grid.height = UINT32_MAX;
  FAILS(hitpair_sdf_from_distances(&grid, &sdf), INVALID_ARGUMENT, "distances.height");
  grid = shore(), grid.row_stride = 4;
  FAILS(hitpair_sdf_from_distances(&grid, &sdf), INVALID_ARGUMENT, "distances.row_stride");
  grid = shore(), grid.spacing_z = 0;
  FAILS(hitpair_sdf_from_distances(&grid, &sdf), INVALID_ARGUMENT, "distances.spacing_z");
  grid = shore(), grid.format = 99;
  FAILS(hitpair_sdf_from_distances(&grid, &sdf), INVALID_ARGUMENT, "distances.format");
}

static void test_sdf(void) {
  const float points[2][3] = {{0.5f, NAN, 3}, {0.5f, 0, 5}};
  HitpairColumn positions = column(points, 0);
  HitpairGrid grid = shore();
  float distances[3] = {9, 9, 9}, normals[7] = {9, 9, 9, 9, 9, 9, 9};
  uint8_t outside[3] = {9, 9, 9};
  uint64_t sdf;
  OK(hitpair_sdf_from_distances(&grid, &sdf));
  OK(hitpair_sdf_sample(sdf, &positions, 2, distances, normals, outside));
  CHECK(distances[0] == 2 && distances[1] == 2 && distances[2] == 9);
  CHECK(normals[0] == 0 && normals[1] == 0 && normals[2] == 1 && normals[6] == 9);
  CHECK(outside[0] == 0 && outside[1] == 1 && outside[2] == 9);
  OK(hitpair_sdf_sample(sdf, &positions, 2, distances, NULL, NULL));
  OK(hitpair_sdf_sample(sdf, NULL, 0, NULL, NULL, NULL));
  FAILS(hitpair_sdf_sample(sdf, NULL, 2, distances, NULL, NULL), INVALID_ARGUMENT, "positions is null");
  FAILS(hitpair_sdf_sample(sdf, &positions, 2, NULL, NULL, NULL), INVALID_ARGUMENT, "distances is null");
  OK(hitpair_sdf_destroy(sdf));
  FAILS(hitpair_sdf_sample(sdf, &positions, 2, distances, NULL, NULL), INVALID_HANDLE, "destroyed");
  bad_grids_are_refused();
}

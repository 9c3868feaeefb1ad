static void test_geometry(void) {
  const float corners[9] = {-9, 0, -9, 0, 0, 9, 9, 0, -9}, origin[3] = {0, 0, 0}, eye[3] = {0, 1, 0};
  const float ends[6] = {1, -1, 0, 1, 2, 0};
  const uint32_t indices[3] = {0, 1, 2}, beyond[3] = {0, 1, 3}, shape = HITPAIR_SHAPE_GEOMETRY;
  const HitpairColumn points = column(corners, 0), repeated = column(corners, SIZE_MAX), targets = column(ends, 0);
  HitpairBodies level = batch(1), eyes = batch(2);
  HitpairQueries queries;
  uint64_t mesh, none = 9, world, id;
  uint8_t clear[2] = {9, 9};

  FAILS(hitpair_geometry_from_triangles(&points, 3, beyond, 1, &none), INVALID_ARGUMENT, "indices[");
  CHECK(none == 0);
  FAILS(hitpair_geometry_from_points(&repeated, HITPAIR_MAX_GEOMETRY_SIZE + 1, &none), INVALID_ARGUMENT, "16777216");
  FAILS(hitpair_geometry_from_outlines(&points, 3, beyond + 2, 1, 3, 0, &none), INVALID_ARGUMENT, "fill is 3");

  OK(hitpair_geometry_from_triangles(&points, 3, indices, 1, &mesh));
  level.positions = column(origin, 0), level.shapes = column(&shape, 0), level.geometries = column(&mesh, 0);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &level, &id));
  OK(hitpair_geometry_destroy(mesh));
  FAILS(hitpair_world_add(world, &level, &id), INVALID_HANDLE, "geometries[0]");
  FAILS(hitpair_geometry_destroy(mesh), INVALID_HANDLE, "geometry");

  memset(&queries, 0, sizeof queries);
  eyes.positions = column(eye, SIZE_MAX);
  queries.struct_size = sizeof queries, queries.shapes = &eyes;
  OK(hitpair_world_line_of_sight(world, &queries, &targets, clear));
  CHECK(clear[0] == 0 && clear[1] == 1);
  OK(hitpair_world_destroy(world));
}

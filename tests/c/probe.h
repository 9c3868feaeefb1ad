static const float FEET[3] = {0, 0, 0}, FORWARD[3] = {0, 0, 2};

/* Ground, and a fence 1 high and 0.25 deep that has the owner 5. */
static uint64_t fenced_world(void) {
  static const float centres[2][3] = {{0, -1, 0}, {0, 0.5f, 1.125f}}, halves[2][3] = {{9, 1, 9}, {9, 0.5f, 0.125f}};
  static const uint32_t box = HITPAIR_SHAPE_BOX;
  static const uint64_t owners[2] = {0, 5};
  HitpairBodies bodies = batch(2);
  uint64_t world, ids[2];
  bodies.positions = column(centres, 0);
  bodies.half_extents = column(halves, 0);
  bodies.shapes = column(&box, SIZE_MAX);
  bodies.owners = column(owners, 0);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  return world;
}

static void a_host_answers_the_casts(uint64_t probe) {
  HitpairProbeCast casts[4];
  HitpairProbeHit hits[4] = {{0}};
  HitpairTraversal result = {0};
  uint32_t total;
  result.struct_size = sizeof result;
  OK(hitpair_probe_begin(probe, FEET, FORWARD));
  OK(hitpair_probe_casts(probe, casts, 1, &total));
  CHECK(total == 3 && casts[0].radius == 0 && casts[0].direction[1] == -1 && casts[0].skip_inside == 1);
  FAILS(hitpair_probe_result(probe, &result), INVALID_ARGUMENT, "no result");
  FAILS(hitpair_probe_answer(probe, hits, 2), INVALID_ARGUMENT, "hits has 2 values, but 3");
  FAILS(hitpair_probe_answer(probe, NULL, 3), INVALID_ARGUMENT, "hits is null");
  OK(hitpair_probe_answer(probe, hits, 3));
  OK(hitpair_probe_casts(probe, casts, 4, &total));
  CHECK(total == 2 && casts[1].max_distance == 6 && casts[1].skip_inside == 0 && casts[1].tier == HITPAIR_TIER_FAR);
  OK(hitpair_probe_answer(probe, hits, 2));
  OK(hitpair_probe_casts(probe, NULL, 0, &total));
  OK(hitpair_probe_result(probe, &result));
  CHECK(total == 0 && result.verdict == HITPAIR_VERDICT_CLEAR && result.casts == 5 && isinf(result.distance));
  OK(hitpair_probe_trace(probe, casts, NULL, 4, &total));
  CHECK(total == 5 && casts[3].max_distance == 1.5f);
}

static void bad_probe_options_are_named(void) {
  HitpairProbeOptions options = {0};
  uint64_t probe;
  FAILS(hitpair_probe_create(&options, &probe), INVALID_ARGUMENT, "options.struct_size");
  options.struct_size = sizeof options;
  options.far_range = 2;
  FAILS(hitpair_probe_create(&options, &probe), INVALID_ARGUMENT, "options.far_range is 2");
  options.flags = 2;
  FAILS(hitpair_probe_create(&options, &probe), INVALID_ARGUMENT, "options.flags");
}

static void test_probe(void) {
  HitpairTraversal result = {0};
  uint64_t probe, world = fenced_world();
  result.struct_size = sizeof result;
  OK(hitpair_probe_create(NULL, &probe));
  FAILS(hitpair_probe_run(probe, FEET, NULL, world, 0, 1, 0), INVALID_ARGUMENT, "direction is null");
  FAILS(hitpair_probe_begin(probe, NULL, FORWARD), INVALID_ARGUMENT, "feet is null");
  FAILS(hitpair_probe_begin(probe, FEET, FEET), INVALID_ARGUMENT, "direction");
  FAILS(hitpair_probe_run(probe, FEET, FORWARD, world, world, 1, 0), INVALID_HANDLE, "terrain handle");
  OK(hitpair_probe_run(probe, FEET, FORWARD, world, 0, 1, 0));
  OK(hitpair_probe_shift_origin(probe, 0, 0, -100));
  OK(hitpair_probe_result(probe, &result));
  CHECK(result.verdict == HITPAIR_VERDICT_VAULT && result.tier == HITPAIR_TIER_NEAR && result.wall_normal[2] == -1);
  CHECK(fabs(result.height - 1) < 1e-3 && fabs(result.depth - 0.25) < 1e-3 && fabs(result.ledge[2] - 101) < 1e-3);
  OK(hitpair_probe_run(probe, FEET, FORWARD, world, 0, 1, 5));
  OK(hitpair_probe_result(probe, &result));
  CHECK(result.verdict == HITPAIR_VERDICT_CLEAR);
  FAILS(hitpair_probe_result(probe, NULL), INVALID_ARGUMENT, "result is null");
  a_host_answers_the_casts(probe);
  OK(hitpair_world_destroy(world));
  OK(hitpair_probe_destroy(probe));
  FAILS(hitpair_probe_destroy(probe), INVALID_HANDLE, "destroyed");
  bad_probe_options_are_named();
}

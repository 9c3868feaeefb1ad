static uint32_t event_count(uint64_t world, uint32_t kind) {
  uint32_t total = 99;
  OK(hitpair_world_events(world, kind, NULL, 0, &total));
  return total;
}

static int step_gives(uint64_t world, uint32_t enters, uint32_t stays, uint32_t exits) {
  return hitpair_world_step(world) == HITPAIR_OK && event_count(world, HITPAIR_EVENT_ENTER) == enters &&
         event_count(world, HITPAIR_EVENT_STAY) == stays && event_count(world, HITPAIR_EVENT_EXIT) == exits;
}

static void bad_world_calls_change_nothing(uint64_t world, const uint64_t ids[3]) {
  const float far_away[3] = {99, 99, 99};
  const uint32_t shapes[2] = {HITPAIR_SHAPE_BOX, 7};
  uint64_t bad[2];
  uint32_t total;
  HitpairBodies changes = batch(2), more = row();
  changes.positions = column(far_away, SIZE_MAX);
  bad[0] = ids[0], bad[1] = ids[1] + 1;
  FAILS(hitpair_world_update(world, bad, &changes), UNKNOWN_ID, "ids[1]");
  bad[1] = ids[0];
  FAILS(hitpair_world_remove(world, bad, 2), INVALID_ARGUMENT, "ids[1]");
  FAILS(hitpair_world_update(world, NULL, &changes), INVALID_ARGUMENT, "ids is null");
  FAILS(hitpair_world_update(world, ids, NULL), INVALID_ARGUMENT, "changes is null");
  changes.shapes = column(shapes, 0);
  FAILS(hitpair_world_teleport(world, ids, &changes), INVALID_ARGUMENT, "changes.shapes[1]");
  FAILS(hitpair_world_add(world, &more, NULL), INVALID_ARGUMENT, "ids is null");
  FAILS(hitpair_world_events(world, 3, NULL, 0, &total), INVALID_ARGUMENT, "kind is 3");
  FAILS(hitpair_world_ignore(world, NULL, 0, 2), INVALID_ARGUMENT, "ignore is 2");
  FAILS(hitpair_finder_destroy(world), INVALID_HANDLE, "\"world\"");
  OK(hitpair_world_remove(world, NULL, 0));
  OK(hitpair_world_count(world, &total));
  CHECK(total == 3 && step_gives(world, 0, 2, 0));
}

static void events_have_details_partners_and_contacts(void) {
  const HitpairOptions options = {sizeof options, HITPAIR_OPTION_SORTED | HITPAIR_OPTION_OWNER_EVENTS, 0, 0};
  const uint64_t user_data[3] = {10, 11, 12}, owners[3] = {5, 0, 5};
  HitpairBodies bodies = row();
  HitpairEvent events[2];
  HitpairEventDetail detail;
  HitpairContact contacts[2];
  uint64_t world, ids[3], partners[2], partner_data[2];
  uint32_t total, counts[3];
  uint8_t found[3];
  bodies.user_data = column(user_data, 0);
  bodies.owners = column(owners, 0);
  OK(hitpair_world_create(&options, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  CHECK(step_gives(world, 2, 0, 0) && event_count(world, HITPAIR_EVENT_ENTER | HITPAIR_EVENT_BY_OWNER) == 1);
  OK(hitpair_world_events(world, HITPAIR_EVENT_ENTER, events, 2, &total));
  CHECK(events[0].a == ids[0] && events[0].b == ids[1] && events[1].a == ids[1] && events[1].b == ids[2]);
  OK(hitpair_world_contacts(world, events, 2, contacts));
  CHECK(contacts[1].point[0] == 1.5f && contacts[1].normal[0] == 1 && contacts[1].depth == 0);
  OK(hitpair_world_overlaps_of(world, ids[1], partners, partner_data, 2, &total));
  CHECK(total == 2 && partners[1] == ids[2] && partner_data[1] == 12);
  OK(hitpair_world_overlaps_of_each(world, ids, 3, counts, partner_data, 2, &total));
  CHECK(total == 4 && counts[0] == 1 && counts[1] == 2 && counts[2] == 1);
  CHECK(partner_data[0] == 11 && partner_data[1] == 10);
  FAILS(hitpair_world_overlaps_of_each(world, user_data, 3, counts, NULL, 0, &total), UNKNOWN_ID, "ids[0]");
  OK(hitpair_world_near_statics(world, 1, partner_data, 2, &total));
  CHECK(total == 0);
  bad_world_calls_change_nothing(world, ids);

  OK(hitpair_world_shift_origin(world, 8, 0, 0));
  OK(hitpair_world_ignore(world, events, 1, 1));
  OK(hitpair_world_compact(world));
  CHECK(step_gives(world, 0, 1, 1));
  OK(hitpair_world_event_details(world, HITPAIR_EVENT_EXIT, &detail, 1, &total));
  CHECK(detail.reason == HITPAIR_REASON_FILTERED && detail.owner_a == 5);
  OK(hitpair_world_remove(world, ids + 2, 1));
  CHECK(step_gives(world, 0, 0, 1));
  OK(hitpair_world_event_details(world, HITPAIR_EVENT_EXIT, &detail, 1, &total));
  CHECK(detail.reason == HITPAIR_REASON_REMOVED && detail.user_data_a == 11 && detail.user_data_b == 12);
  OK(hitpair_world_contains(world, ids, 3, found));
  CHECK(found[1] == 1 && found[2] == 0);
  FAILS(hitpair_world_contacts(world, events, 2, contacts), UNKNOWN_ID, "pairs[1]");
  OK(hitpair_world_destroy(world));
  FAILS(hitpair_world_step(world), INVALID_HANDLE, "destroyed");
}

static void a_query_with_100_hits_and_64_slots_writes_64_and_reports_100(void) {
  const float origin[3] = {-5, 0, 0}, along_x[3] = {2, 0, 0}, wide = 500;
  float positions[100][3] = {{0}};
  HitpairBodies bodies = row(), shapes = batch(1);
  HitpairQueries queries = {0};
  HitpairHit hits[65];
  uint64_t world, ids[100];
  uint32_t total, i;
  for (i = 0; i < 100; i++) positions[i][0] = 2 * (float)i;
  bodies.count = 100;
  bodies.positions = column(positions, 0);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));

  shapes.positions = column(origin, 0);
  queries.struct_size = sizeof queries;
  FAILS(hitpair_world_cast(world, &queries, hits, 64, &total), INVALID_ARGUMENT, "queries.shapes is null");
  queries.shapes = &shapes;
  queries.directions = column(along_x, 0);
  hits[64].body = 0;
  OK(hitpair_world_cast_all(world, &queries, hits, 64, &total));
  CHECK(total == 100 && hits[63].body == ids[63] && hits[63].distance == 130.5f && hits[64].body == 0);
  OK(hitpair_world_cast(world, &queries, hits, 64, &total));
  CHECK(total == 1 && hits[0].point[0] == -0.5f && hits[0].normal[0] == -1);
  OK(hitpair_world_nearest(world, &queries, 3, hits, 64, &total));
  CHECK(total == 3 && hits[2].body == ids[2]);
  shapes.radii = column(&wide, 0);
  OK(hitpair_world_overlap(world, &queries, hits, 64, &total));
  CHECK(total == 100 && hits[64].body == 0);
  queries.flags = 8;
  FAILS(hitpair_world_overlap(world, &queries, hits, 64, &total), INVALID_ARGUMENT, "queries.flags");
  OK(hitpair_world_destroy(world));
}

static void a_crowd_is_pushed_apart_by_weight(void) {
  const float wide = 0.75f, weights[2] = {3, 1}, bad_weights[2] = {1, -1};
  HitpairBodies bodies = row();
  HitpairSeparation separation = {0};
  uint64_t world, ids[2];
  float moves[2][3];
  bodies.count = 2;
  bodies.radii = column(&wide, SIZE_MAX);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  FAILS(hitpair_world_separate(world, ids, 2, &separation, moves[0]), INVALID_ARGUMENT, "separation.struct_size");
  FAILS(hitpair_world_separate(world, ids, 2, NULL, NULL), INVALID_ARGUMENT, "moves is null");
  separation.struct_size = sizeof separation;
  separation.plane = 3;
  FAILS(hitpair_world_separate(world, ids, 2, &separation, moves[0]), INVALID_ARGUMENT, "separation.plane is 3");
  separation.plane = HITPAIR_PLANE_XZ;
  separation.weights = column(bad_weights, 0);
  FAILS(hitpair_world_separate(world, ids, 2, &separation, moves[0]), INVALID_ARGUMENT, "separation.weights[1]");
  separation.weights = column(weights, 0);
  OK(hitpair_world_separate(world, ids, 2, &separation, moves[0]));
  CHECK(moves[0][0] > -0.125f && moves[0][0] < -0.124f && moves[1][0] > 0.374f && moves[1][1] == 0);
  OK(hitpair_world_separate(world, NULL, 0, NULL, NULL));
  OK(hitpair_world_destroy(world));
}

static void a_move_stops_at_a_solid_body_and_passes_a_sensor(void) {
  const float way[3] = {100, 0, 0}, radius = 0.25f;
  const uint32_t sensor = HITPAIR_BODY_SENSOR;
  HitpairBodies bodies = row(), changes = {0};
  HitpairColumn displacements = column(way, 0);
  HitpairSeparation separation = {0};
  uint64_t world, ids[2];
  float move[3];
  bodies.count = 2;
  bodies.radii = column(&radius, SIZE_MAX);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  FAILS(hitpair_world_move(world, ids, 1, NULL, NULL, move), INVALID_ARGUMENT, "displacements is null");
  FAILS(hitpair_world_move(world, ids, 1, &displacements, NULL, NULL), INVALID_ARGUMENT, "moves is null");
  separation.struct_size = sizeof separation;
  separation.rest_depth = 0.5f;
  FAILS(hitpair_world_move(world, ids, 1, &displacements, &separation, move), INVALID_ARGUMENT, "rest_depth is 0.5");
  /* A caller that was built before the struct had a rest depth. */
  separation.struct_size = offsetof(HitpairSeparation, rest_depth);
  OK(hitpair_world_move(world, ids, 1, &displacements, &separation, move));
  CHECK(move[0] > 0.5f && move[0] < 0.501f && move[1] == 0);

  changes.struct_size = sizeof changes;
  changes.count = 1;
  changes.flags = column(&sensor, 0);
  OK(hitpair_world_update(world, &ids[1], &changes));
  OK(hitpair_world_move(world, ids, 1, &displacements, NULL, move));
  CHECK(move[0] == 100);
  OK(hitpair_world_move(world, NULL, 0, NULL, NULL, NULL));
  OK(hitpair_world_destroy(world));
}

static void a_sweep_has_an_impact_and_a_contact_can_keep_to_a_plane(void) {
  const float starts[2][3] = {{0, 0, 0}, {5, 0, 0}}, end[3] = {5, 0, 0};
  const uint32_t swept = HITPAIR_BODY_SWEPT;
  HitpairBodies bodies = row(), changes = batch(1);
  HitpairEvent pair;
  HitpairContact contact;
  uint64_t world, ids[2];
  bodies.count = 2;
  bodies.positions = column(starts, 0);
  bodies.flags = column(&swept, SIZE_MAX);
  changes.positions = column(end, 0);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  pair.a = ids[0], pair.b = ids[1];
  OK(hitpair_world_impacts(world, &pair, 1, &contact));
  CHECK(contact.depth < -1e38f);
  OK(hitpair_world_update(world, ids, &changes));
  CHECK(step_gives(world, 1, 0, 0));
  OK(hitpair_world_impacts(world, &pair, 1, &contact));
  CHECK(contact.point[0] == 4.5f && contact.normal[0] == 1 && contact.depth == 0);
  OK(hitpair_world_contacts_in_plane(world, &pair, 1, HITPAIR_PLANE_XZ, &contact));
  CHECK(contact.normal[0] == 1 && contact.depth == 1);
  FAILS(hitpair_world_contacts_in_plane(world, &pair, 1, 9, &contact), INVALID_ARGUMENT, "plane is 9");
  OK(hitpair_world_destroy(world));
}

static void threads_fill_a_short_array_as_one_does(void) {
  enum { COUNT = 6000, ROOM = 10001 };
  static float positions[COUNT][3];
  static uint64_t ids[COUNT];
  static HitpairHit hits[2][ROOM + 1];
  const float radius = 0.6f;
  HitpairBodies bodies = {.struct_size = sizeof bodies, .count = COUNT};
  HitpairQueries queries = {.struct_size = sizeof queries, .shapes = &bodies};
  for (int body = 0; body < COUNT; body++) positions[body][0] = (float)body;
  bodies.positions = column(positions, 0);
  bodies.radii = column(&radius, SIZE_MAX);
  for (uint32_t run = 0; run < 2; run++) {
    HitpairOptions options = {.struct_size = sizeof options, .threads = 1 + 2 * run};
    uint64_t world;
    uint32_t total;
    OK(hitpair_world_create(&options, &world));
    OK(hitpair_world_add(world, &bodies, ids));
    OK(hitpair_world_overlap(world, &queries, NULL, 0, &total));
    CHECK(total == 3 * COUNT - 2);
    OK(hitpair_world_overlap(world, &queries, hits[run], ROOM, &total));
    CHECK(total == 3 * COUNT - 2 && hits[run][ROOM - 1].body == ids[3334] && hits[run][ROOM].body == 0);
    OK(hitpair_world_destroy(world));
  }
  CHECK(memcmp(hits[0], hits[1], sizeof hits[0]) == 0);
}

static void each_query_has_its_own_room_and_neighbours_come_as_indices(void) {
  const uint64_t numbers[3] = {10, 11, 12};
  HitpairBodies bodies = row();
  HitpairQueries queries = {.struct_size = sizeof queries, .shapes = &bodies};
  HitpairHit hits[7] = {{0}};
  uint64_t world, ids[3];
  uint32_t counts[3], indices[7] = {0}, total;
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  OK(hitpair_world_ask_each(world, HITPAIR_ASK_OVERLAP, &queries, 100, 2, hits, counts));
  CHECK(counts[0] == 2 && counts[1] == 3 && counts[2] == 2 && hits[6].body == 0);
  CHECK(hits[2].query == 101 && hits[2].body == ids[0] && hits[4].query == 102 && hits[5].body == ids[2]);
  FAILS(hitpair_world_ask_each(world, 4, &queries, 0, 2, hits, counts), INVALID_ARGUMENT, "question is 4");
  FAILS(hitpair_world_ask_each(world, 0, &queries, 0, 2, hits, NULL), INVALID_ARGUMENT, "counts is null");

  FAILS(hitpair_world_neighbours(world, &queries, 0, counts, indices, 7, &total), INVALID_ARGUMENT, "user data");
  bodies.user_data = column(numbers, 0);
  OK(hitpair_world_update(world, ids, &bodies));
  OK(hitpair_world_neighbours(world, &queries, 0, counts, indices, 6, &total));
  CHECK(total == 7 && counts[2] == 2 && indices[2] == 10 && indices[5] == 11 && indices[6] == 0);
  OK(hitpair_world_destroy(world));
}

static void a_wall_without_user_data_is_never_listed_as_unit_zero(void) {
  const uint64_t numbers[3] = {0, 1, 0};
  const uint32_t layers[3] = {1, 1, 2}, masks[3] = {1, 1, 1};
  HitpairBodies bodies = row(), probes = row();
  HitpairQueries queries = {.struct_size = sizeof queries, .shapes = &probes};
  uint64_t world, ids[3];
  uint32_t counts[3], indices[7], total;
  bodies.user_data = column(numbers, 0), bodies.layers = column(layers, 0);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  FAILS(hitpair_world_neighbours(world, &queries, 0, counts, indices, 7, &total), INVALID_ARGUMENT, "listed as 0");
  probes.masks = column(masks, 0);
  OK(hitpair_world_neighbours(world, &queries, 0, counts, indices, 7, &total));
  CHECK(total == 5 && indices[0] == 0 && indices[4] == 1);
  probes = row();
  OK(hitpair_world_remove(world, ids + 2, 1));
  OK(hitpair_world_neighbours(world, &queries, 0, counts, indices, 7, &total));
  CHECK(total == 5);
  OK(hitpair_world_destroy(world));
}

static void a_2d_game_gives_its_own_vectors_and_reads_the_events_of_one_body(void) {
  const float places[3][2] = {{0, 0}, {0, 0.9f}, {0, 1.8f}}, way[2] = {3, 0};
  HitpairBodies bodies = row();
  HitpairColumn displacements = column(way, SIZE_MAX ^ HITPAIR_STRIDE_2D);
  HitpairSeparation separation = {.struct_size = sizeof separation, .flags = HITPAIR_SEPARATION_2D};
  HitpairEvent events[2];
  uint64_t world, ids[3];
  uint32_t total;
  float move[3] = {0, 0, 7};
  bodies.positions = column(places, HITPAIR_STRIDE_2D);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  CHECK(step_gives(world, 2, 0, 0));
  OK(hitpair_world_events_of(world, ids[1], HITPAIR_EVENT_ENTER, events, NULL, 2, &total));
  CHECK(total == 2 && events[0].a == ids[1] && events[0].b == ids[0] && events[1].b == ids[2]);
  OK(hitpair_world_remove(world, ids, 2));
  CHECK(step_gives(world, 0, 0, 2));
  OK(hitpair_world_events_of(world, ids[0], HITPAIR_EVENT_EXIT, events, NULL, 2, &total));
  CHECK(total == 1 && events[0].b == ids[1]);
  FAILS(hitpair_world_events_of(world, ids[0], HITPAIR_EVENT_STAY, events, NULL, 2, &total), UNKNOWN_ID, "id");

  OK(hitpair_world_move(world, &ids[2], 1, &displacements, &separation, move));
  CHECK(move[0] == 3 && move[1] == 0 && move[2] == 7);
  separation.plane = HITPAIR_PLANE_XZ;
  FAILS(hitpair_world_move(world, &ids[2], 1, &displacements, &separation, move), INVALID_ARGUMENT, "moves are 2D");
  bodies.radii = column(&HALF, SIZE_MAX ^ HITPAIR_STRIDE_2D);
  FAILS(hitpair_world_add(world, &bodies, ids), INVALID_ARGUMENT, "neither vectors nor rotations");
  OK(hitpair_world_destroy(world));
}

static void a_swept_static_body_is_near_a_body_that_has_passed_over_it(void) {
  const float starts[2][3] = {{0, 0, 0}, {0.5f, 0, 0}}, end[3] = {2, 0, 0}, radii[2] = {0, 1};
  const uint32_t flags[2] = {HITPAIR_BODY_STATIC | HITPAIR_BODY_SWEPT, 0};
  HitpairBodies bodies = batch(2), changes = batch(1);
  uint64_t world, ids[2], statics[2];
  uint32_t total;
  bodies.positions = column(starts, 0);
  bodies.radii = column(radii, 0);
  bodies.flags = column(flags, 0);
  changes.positions = column(end, 0);
  OK(hitpair_world_create(NULL, &world));
  OK(hitpair_world_add(world, &bodies, ids));
  OK(hitpair_world_update(world, &ids[1], &changes));
  OK(hitpair_world_near_statics(world, UINT32_MAX, statics, 2, &total));
  CHECK(total == 1 && step_gives(world, 1, 0, 0));
  OK(hitpair_world_destroy(world));
}

static void test_world(void) {
  a_swept_static_body_is_near_a_body_that_has_passed_over_it();
  each_query_has_its_own_room_and_neighbours_come_as_indices();
  a_wall_without_user_data_is_never_listed_as_unit_zero();
  a_2d_game_gives_its_own_vectors_and_reads_the_events_of_one_body();
  threads_fill_a_short_array_as_one_does();
  a_crowd_is_pushed_apart_by_weight();
  a_move_stops_at_a_solid_body_and_passes_a_sensor();
  a_sweep_has_an_impact_and_a_contact_can_keep_to_a_plane();
  events_have_details_partners_and_contacts();
  a_query_with_100_hits_and_64_slots_writes_64_and_reports_100();
}

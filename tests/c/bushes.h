static void test_bushes(void) {
  const float bush[3] = {-0.25f, 0, 3}, feet[2][3] = {{0, 0, 0}, {5, 0, 0}}, velocity[3] = {0, 0, 4}, minus = -1;
  HitpairColumn positions = column(bush, 0), radii = column(&HALF, SIZE_MAX), negative = column(&minus, SIZE_MAX);
  HitpairWalkers walkers = {0};
  HitpairDodge dodges[2] = {{0}};
  uint64_t bushes;
  walkers.struct_size = sizeof walkers;
  walkers.count = 2;
  walkers.positions = column(feet, 0);
  walkers.velocities = column(velocity, SIZE_MAX);
  walkers.radii = radii;
  OK(hitpair_bush_map_create(&bushes));
  OK(hitpair_bush_map_set_tile(bushes, 9, &positions, &radii, 1));
  OK(hitpair_bush_map_dodge(bushes, dodges, &walkers, 0.02f));
  CHECK(dodges[0].side == HITPAIR_SIDE_RIGHT && dodges[0].offset == 0.75f && dodges[0].bush[2] == 3);
  CHECK(dodges[1].side == HITPAIR_SIDE_NONE && isinf(dodges[1].time));
  OK(hitpair_bush_map_shift_origin(bushes, -5.5f, 0, 0));
  OK(hitpair_bush_map_dodge(bushes, dodges, &walkers, 1));
  CHECK(dodges[0].side == HITPAIR_SIDE_NONE && dodges[1].side == HITPAIR_SIDE_LEFT);

  FAILS(hitpair_bush_map_set_tile(bushes, 9, NULL, &radii, 1), INVALID_ARGUMENT, "positions is null");
  FAILS(hitpair_bush_map_set_tile(bushes, 9, &positions, &negative, 1), INVALID_ARGUMENT, "radii[0] is -1");
  FAILS(hitpair_bush_map_dodge(bushes, NULL, &walkers, 1), INVALID_ARGUMENT, "dodges is null");
  FAILS(hitpair_bush_map_dodge(bushes, dodges, NULL, 1), INVALID_ARGUMENT, "walkers is null");
  walkers.look_aheads = negative;
  FAILS(hitpair_bush_map_dodge(bushes, dodges, &walkers, 1), INVALID_ARGUMENT, "walkers.look_aheads[0] is -1");
  walkers.look_aheads = column(NULL, 0);

  /* A record that was never zeroed is set right. */
  memset(dodges, 0xff, sizeof dodges);
  OK(hitpair_bush_map_set_tile(bushes, 3, NULL, NULL, 0));
  OK(hitpair_bush_map_remove_tile(bushes, 9));
  OK(hitpair_bush_map_dodge(bushes, dodges, &walkers, 1));
  CHECK(dodges[1].side == HITPAIR_SIDE_NONE && dodges[1].memory[0] == 0);
  OK(hitpair_bush_map_destroy(bushes));
  FAILS(hitpair_bush_map_remove_tile(bushes, 9), INVALID_HANDLE, "destroyed");
}

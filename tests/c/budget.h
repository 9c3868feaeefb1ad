#include <math.h>

static void test_budget(void) {
  static const uint64_t names[3] = {10, 11, 12};
  static const uint32_t pinned = HITPAIR_PROP_PINNED;
  static const float wide = 5;
  float at[3] = {-1, 0, 0};
  HitpairBudgetOptions options = {sizeof options, 0, 2, 0, 0, -1};
  HitpairBudgetReport report = {sizeof report, 9, 9, 9, 9};
  HitpairProps props = {0};
  HitpairFoci foci = {0};
  HitpairProp list[2] = {{0}};
  uint64_t budget, ids[3];
  uint32_t total;
  props.struct_size = sizeof props, props.count = 3;
  props.positions = column(ROW, 0), props.user_data = column(names, 0);
  foci.struct_size = sizeof foci, foci.count = 1;

  FAILS(hitpair_budget_create(&options, &budget), INVALID_ARGUMENT, "options.range is -1");
  options.range = 0;
  OK(hitpair_budget_create(NULL, &budget));
  OK(hitpair_budget_set_options(budget, &options));
  FAILS(hitpair_budget_add_props(budget, &props, NULL), INVALID_ARGUMENT, "ids is null");
  OK(hitpair_budget_add_props(budget, &props, ids));
  FAILS(hitpair_budget_update(budget, &foci, NULL), INVALID_ARGUMENT, "foci.positions is null");
  foci.positions = column(at, 0), foci.radii = column(&wide, SIZE_MAX);
  report.struct_size = 4;
  FAILS(hitpair_budget_update(budget, &foci, &report), INVALID_ARGUMENT, "report.struct_size");
  report.struct_size = sizeof report;
  OK(hitpair_budget_update(budget, &foci, &report));
  CHECK(report.active == 2 && report.needed == 3 && report.missing == 1 && report.pending == 0);
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_SWITCHED_ON, list, 1, &total));
  CHECK(total == 2 && list[0].id == ids[0] && list[0].user_data == 10 && list[1].id == 0);
  FAILS(hitpair_budget_props(budget, 3, list, 2, &total), INVALID_ARGUMENT, "list is 3");

  FAILS(hitpair_budget_update(budget, NULL, NULL), INVALID_ARGUMENT, "foci is null");
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_SWITCHED_ON, NULL, 0, &total));
  CHECK(total == 0);
  at[1] = NAN;
  FAILS(hitpair_budget_update(budget, &foci, NULL), INVALID_ARGUMENT, "foci.positions[0]");

  OK(hitpair_budget_shift_origin(budget, 0, 100, 0));
  at[1] = -100;
  props.count = 1, props.positions = props.user_data = column(NULL, 0), props.flags = column(&pinned, 0);
  OK(hitpair_budget_update_props(budget, &ids[2], &props));
  OK(hitpair_budget_update(budget, &foci, &report));
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_SWITCHED_OFF, list, 2, &total));
  CHECK(total == 1 && list[0].user_data == 11 && report.needed == 3);
  OK(hitpair_budget_remove_props(budget, ids, 2));
  FAILS(hitpair_budget_remove_props(budget, ids, 1), UNKNOWN_ID, "ids[0]");
  OK(hitpair_budget_props(budget, HITPAIR_PROPS_ACTIVE, list, 2, &total));
  CHECK(total == 1 && list[0].user_data == 12);
  OK(hitpair_budget_destroy(budget));
  FAILS(hitpair_budget_update(budget, &foci, NULL), INVALID_HANDLE, "destroyed");
}

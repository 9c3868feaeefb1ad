/* The C ABI as a C program sees it: its conventions, and what bad input gets. */
#include "check.h"

#include "budget.h"
#include "bushes.h"
#include "finder.h"
#include "geometry.h"
#include "probe.h"
#include "sdf.h"
#include "snapshot.h"
#include "terrain.h"
#include "world.h"

int main(void) {
  CHECK(hitpair_abi_version() == HITPAIR_ABI_VERSION);
  CHECK(strchr(hitpair_version(), '.'));
  CHECK(strcmp(hitpair_last_error(), "") == 0);
  test_finder();
  test_sdf();
  test_world();
  test_geometry();
  test_snapshot();
  test_terrain();
  test_budget();
  test_probe();
  test_bushes();
  printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}

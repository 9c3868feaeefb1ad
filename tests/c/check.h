/* Checks for the C tests, which count failures and go on. */
#include <stdio.h>
#include <string.h>

#include "hitpair.h"

static int passed, failed;

static void record(int holds, const char *text, const char *file, int line) {
  passed += holds;
  failed += !holds;
  if (!holds) printf("FAILED %s:%d: %s (last error: %s)\n", file, line, text, hitpair_last_error());
}

#define CHECK(condition) record((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == HITPAIR_OK)
/* The call must fail with this status, and its message must contain these words. */
#define FAILS(call, status, words) CHECK((call) == HITPAIR_ERROR_##status && strstr(hitpair_last_error(), words))

static const float ROW[3][3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
static const float HALF = 0.5f;

static HitpairColumn column(const void *data, size_t stride) {
  HitpairColumn result;
  result.data = data;
  result.stride = stride;
  return result;
}

static HitpairBodies batch(uint32_t count) {
  HitpairBodies bodies = {0};
  bodies.struct_size = sizeof bodies;
  bodies.count = count;
  return bodies;
}

/* Three spheres in a row, each touching the next. */
static HitpairBodies row(void) {
  HitpairBodies bodies = batch(3);
  bodies.positions = column(ROW, 0);
  bodies.radii = column(&HALF, SIZE_MAX);
  return bodies;
}

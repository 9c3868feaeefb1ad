/* Finds the overlapping pairs in an array of structs. To build and run it:
 *
 *   cargo rustc -p hitpair --lib --profile dist --crate-type cdylib
 *   cc examples/pairs.c -Iinclude -Ltarget/dist -lhitpair -o pairs && LD_LIBRARY_PATH=target/dist ./pairs
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hitpair.h"

typedef struct {
  const char *name;
  float position[3];
  float radius;
} Actor;

static void check(HitpairStatus status) {
  if (status != HITPAIR_OK) {
    fprintf(stderr, "hitpair: %s\n", hitpair_last_error());
    exit(1);
  }
}

int main(void) {
  const Actor actors[] = {
      {"player", {0, 0, 0}, 0.5f},
      {"coin", {0.75f, 0, 0}, 0.25f},
      {"guard", {8, 0, 0}, 0.5f},
      {"alarm zone", {5, 0, 0}, 4},
  };
  HitpairBodies bodies;
  HitpairPair pairs[16];
  uint64_t finder;
  uint32_t total, i;

  memset(&bodies, 0, sizeof bodies);
  bodies.struct_size = sizeof bodies;
  bodies.count = sizeof actors / sizeof actors[0];
  bodies.positions.data = actors[0].position;
  bodies.positions.stride = sizeof(Actor);
  bodies.radii.data = &actors[0].radius;
  bodies.radii.stride = sizeof(Actor);

  check(hitpair_finder_create(NULL, &finder));
  check(hitpair_finder_find(finder, &bodies, NULL));
  check(hitpair_finder_pairs(finder, pairs, 16, &total));
  for (i = 0; i < total && i < 16; i++) {
    printf("%s touches %s\n", actors[pairs[i].a].name, actors[pairs[i].b].name);
  }
  check(hitpair_finder_destroy(finder));
  return total == 3 ? 0 : 1;
}

/* Compares the layouts that header.rs works out, and fills in below, with those of a real compiler. */
#include <stdio.h>

#include "hitpair.h"

static const struct {
  const char *what;
  size_t actual, listed[2];
} ROWS[] = {
  /* ROWS */
};

int main(void) {
  unsigned row, wrong = 0, count = sizeof ROWS / sizeof ROWS[0];
  for (row = 0; row < count; row++) {
    if (ROWS[row].actual == ROWS[row].listed[sizeof(void *) == 4]) continue;
    printf("%s is %u, which is not as listed\n", ROWS[row].what, (unsigned)ROWS[row].actual);
    wrong++;
  }
  printf("%u sizes and offsets at %u bits, %u wrong\n", count, (unsigned)(8 * sizeof(void *)), wrong);
  return wrong != 0;
}

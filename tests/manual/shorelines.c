#include <stdio.h>

#include "hitpair.h"

static float samples[513 * 513];

int main(void) {
  // Sample: hitpair_sdf_steer
  return 0;
}

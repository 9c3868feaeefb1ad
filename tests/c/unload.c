/* Loads the plugin, uses it with threads and unloads it 100 times. It needs Linux and glibc, and the plugin's path. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "hitpair.h"

enum { CYCLES = 100, WARM_CYCLES = 10, BODIES = 60000, SIDE = 600 };

#define REQUIRE(condition) ((condition) ? (void)0 : (printf("FAILED line %d: %s\n", __LINE__, #condition), exit(1)))
#define CALL(name) (__extension__(__typeof__(&name)) dlsym(library, #name))

static float positions[BODIES][3], heights[SIDE * SIDE];

static int threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = -2;
  while (readdir(tasks)) count++;
  closedir(tasks);
  return count;
}

/* A thread that has been joined can stay listed for a moment. */
static int only_one_thread(void) {
  for (int waits = 0; waits < 1000 && threads() > 1; waits++) usleep(1000);
  return threads() == 1;
}

static void *use(void *library) {
  static uint64_t ids[BODIES];
  const float radius = 0.6f;
  HitpairOptions options = {.struct_size = sizeof options, .threads = 3};
  HitpairSdfOptions sdf_options = {.struct_size = sizeof sdf_options, .threads = 3};
  HitpairWindowOptions window_options = {.struct_size = sizeof window_options, .size = 128};
  HitpairBodies bodies = {.struct_size = sizeof bodies, .count = BODIES, .positions = {positions, 0},
                          .radii = {&radius, SIZE_MAX}};
  HitpairGrid grid = {.struct_size = sizeof grid, .width = SIDE, .height = SIDE, .data = heights, .spacing_x = 1,
                      .spacing_z = 1};
  uint64_t finder, world, sdf, window, terrain;
  REQUIRE(!CALL(hitpair_finder_create)(&options, &finder) && !CALL(hitpair_finder_find)(finder, &bodies, NULL));
  REQUIRE(!CALL(hitpair_world_create)(&options, &world) && !CALL(hitpair_world_add)(world, &bodies, ids));
  REQUIRE(!CALL(hitpair_world_step)(world) && !CALL(hitpair_sdf_from_heights)(&grid, 0, &sdf_options, &sdf));
  REQUIRE(!CALL(hitpair_terrain_create)(&terrain) && !CALL(hitpair_terrain_set_tile)(terrain, 0, &grid));
  REQUIRE(!CALL(hitpair_sdf_create_window)(&window_options, &window));
  REQUIRE(!CALL(hitpair_sdf_follow)(window, terrain, 0, 0, 0, 0) && threads() >= 4);
  REQUIRE(CALL(hitpair_world_step)(finder) == HITPAIR_ERROR_INVALID_HANDLE && *CALL(hitpair_last_error)());
  REQUIRE(!CALL(hitpair_sdf_destroy)(window) && !CALL(hitpair_sdf_destroy)(sdf));
  REQUIRE(!CALL(hitpair_terrain_destroy)(terrain) && !CALL(hitpair_world_destroy)(world));
  REQUIRE(!CALL(hitpair_finder_destroy)(finder));
  return NULL;
}

/* Returns the bytes that each cycle left, once the allocator is warm. */
static long cycles(const char *path, int on_other_threads) {
  long warm = 0, held = 0;
  for (int cycle = 1; cycle <= CYCLES; cycle++) {
    void *library = dlopen(path, RTLD_NOW);
    pthread_t user;
    REQUIRE(library);
    REQUIRE(on_other_threads ? !pthread_create(&user, NULL, use, library) && !pthread_join(user, NULL) : !use(library));
    REQUIRE(dlclose(library) == 0 && only_one_thread());
    REQUIRE(!on_other_threads || !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
    held = (long)(mallinfo2().uordblks + mallinfo2().hblkhd);
    if (cycle == WARM_CYCLES) warm = held;
  }
  return (held - warm) / (CYCLES - WARM_CYCLES);
}

int main(int count, char **arguments) {
  long unmapped, kept;
  REQUIRE(count == 2);
  for (int body = 0; body < BODIES; body++) {
    positions[body][0] = (float)(body % 300), positions[body][2] = (float)(body / 300);
  }
  for (int sample = 0; sample < SIDE * SIDE; sample++) heights[sample] = (float)(sample % SIDE) - 20.5f;
  /* glibc keeps a library mapped while a thread that has its thread-locals lives. Once it is unmapped, what is left is
   * rayon's list of the threads that have ended, which nothing can free. */
  unmapped = cycles(arguments[1], 1);
  kept = cycles(arguments[1], 0);
  printf("Each load left %ld bytes on one thread, and %ld on a new thread each time\n", kept, unmapped);
  REQUIRE(kept < 2000 && unmapped < 24000);
  return 0;
}

static void test_terrain(void) {}

static void test_bushes(void) {}

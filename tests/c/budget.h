static void test_budget(void) {}

static void test_probe(void) {}

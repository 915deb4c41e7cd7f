#include "tests/support/driver.h"

int main(int argc, char** argv) {
    const rigscope::test::TestApplication application(argv[0]);
    return rigscope::test::Suite::run(argc, argv);
}

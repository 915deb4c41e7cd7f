#include "tests/support/suite.h"

int main(int argc, char** argv) {
    return rigscope::test::Suite::run(argc, argv);
}

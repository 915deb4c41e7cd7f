#include "app/command_line.h"
#include "app/output.h"

int main(int argc, char** argv) try {
    return rigscope::runCommandLine(argc, argv);
} catch (const std::exception& error) {
    return rigscope::reportError({error.what()});
}

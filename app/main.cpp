#include "app/command_line.h"
#include "app/heap.h"
#include "app/output.h"
#include "engine/core/text.h"

int main(int argc, char** argv) try {
    rigscope::keepFreedMemory();
    return rigscope::finishOutput(rigscope::runCommandLine(argc, argv));
} catch (const std::exception& error) {
    return rigscope::reportError({rigscope::causeOf(error)});
}

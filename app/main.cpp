#include "app/command_line.h"
#include "app/output.h"
#include "engine/core/text.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv) try {
#ifdef __GLIBC__
    // Software OpenGL frees its bins after each frame. Handed back to the system, they cost a crowd a third of its
    // time.
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
    return rigscope::finishOutput(rigscope::runCommandLine(argc, argv));
} catch (const std::exception& error) {
    return rigscope::reportError({rigscope::causeOf(error)});
}

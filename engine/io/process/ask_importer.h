#pragma once

#include "engine/io/load.h"
#include "engine/io/process/messages.h"

namespace rigscope {

/// Runs `rigscope-import` on a request and returns its reply. Refuses if it crashes, takes too long or is cancelled.
[[nodiscard]] std::string runImporter(std::string_view request, const LoadOptions& options, const Progress& progress);

template <typename Reply, typename Request>
[[nodiscard]] Reply askImporter(Job job, const Request& request, const LoadOptions& options, const Progress& progress) {
    return decodeReply<Reply>(runImporter(encodeMessage(protocolVersion, job, request), options, progress));
}

} // namespace rigscope

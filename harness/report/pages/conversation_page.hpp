// One game as a self-contained HTML page.
#pragma once

#include <filesystem>

#include "transcript/transcript.hpp"

namespace harness::inline report {

void write_conversation_page(Transcript& transcript, const std::filesystem::path& page);

}  // namespace harness::inline report

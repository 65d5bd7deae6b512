// One game as a self-contained HTML page.
#pragma once

#include <filesystem>

#include "transcript/transcript.hpp"

namespace harness {

void write_conversation_page(Transcript& transcript, const std::filesystem::path& page);

}  // namespace harness

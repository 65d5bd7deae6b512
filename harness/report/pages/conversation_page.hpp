// One game as a self-contained HTML page.
#pragma once

#include <filesystem>
#include <string_view>

#include "explain/explanation.hpp"

namespace harness::inline report {

// `report_url` leads back to the table that links this page, if there is one.
void write_conversation_page(const ExplainedGame& game, const std::filesystem::path& page,
                             std::string_view report_url = {});

// Whether some release of spar wrote this file as a game's page.
bool is_conversation_page(const std::filesystem::path& file);

}  // namespace harness::inline report

// What every page is made with. A name that ends in `html` holds markup; any other text is raw.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"
#include "report/game_facts.hpp"

namespace harness::inline report {

// `opening` is a tag's name and its attributes. With nothing inside, there is no element.
std::string element_html(std::string_view opening, std::string_view inner_html);
std::string text_html(std::string_view opening, std::string_view text);
std::string facts_html(const std::vector<GameFact>& facts);

// Copies a frame from assets/. Each {{NAME}} in it is one of `parts`, or another asset, or for
// {{body}} what `write_body` writes, which may be too long to hold.
void write_page(const std::filesystem::path& page, std::string_view frame,
                const std::map<std::string_view, std::string>& parts_html,
                const std::function<void(AtomicFile&)>& write_body);

}  // namespace harness::inline report

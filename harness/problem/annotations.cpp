#include "problem/annotations.hpp"

#include <string_view>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/listing.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;

std::vector<Setting> annotations_in(const fs::path& program, const std::string& mark) {
    std::vector<fs::path> files{program};
    for (const std::string& name : files_below(program)) files.push_back(program / name);
    std::vector<Setting> found;
    for (const fs::path& file : files) {
        if (!fs::is_regular_file(file) || !is_source_file(file)) continue;
        const std::string text = read_file(file, most_manifest_bytes);
        for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
            at += mark.size();
            const std::string_view whole = text;
            found.push_back(scalar_setting(
                mark, std::string(trimmed(whole.substr(at, text.find('\n', at) - at))),
                {display_path(file), count_newlines(whole.substr(0, at)) + 1}));
        }
    }
    return found;
}

}  // namespace harness::inline problem

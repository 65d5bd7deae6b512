#include "commands/replay/export_input.hpp"

#include <algorithm>

#include "model/diagnostic.hpp"
#include "toolchain/build.hpp"

namespace harness::commands::replay {

void export_input(const LoadedLog& log, std::size_t pass, const std::filesystem::path& path) {
    if (pass > log.passes.size()) {
        throw Error("the game has no pass " + std::to_string(pass),
                    "its last is " + std::to_string(log.passes.size()));
    }
    const bool interactive = log.header.interactive_in(pass - 1);
    write_events(log.passes[pass - 1], interactive ? EventKind::output : EventKind::test_input,
                 Side::judge, path);
}

void refuse_to_overwrite(const std::filesystem::path& target,
                         const std::vector<std::string>& inputs) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(target, absent)) return;
    const bool is_input = std::ranges::any_of(inputs, [&](const std::string& input) {
        return std::filesystem::equivalent(input, target, absent);
    });
    if (is_input || is_source_file(target)) {
        throw Error("that would overwrite '" + target.string() + "'", "name a new file");
    }
}

}  // namespace harness::commands::replay

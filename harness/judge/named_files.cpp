#include "judge/named_files.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <string_view>

#include "os/files.hpp"
#include "protocol/judge_words.hpp"
#include "text/words.hpp"

namespace harness::inline judge {
namespace fs = std::filesystem;
namespace {

bool is_named_like_input(const fs::path& name) {
    const std::string extension = lowercase(name.extension().string());
    const bool plain = std::ranges::all_of(name.native(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '_' || letter == '-';
    });
    const bool text = (extension == ".txt" || extension == ".dat") &&
                      lowercase(name.stem().string()).find("out") == std::string::npos;
    return plain && (extension == ".in" || extension == ".inp" || text);
}

// A file that fails to open leaves no trace, so its name is looked for in the source.
std::string input_named_in(const Program& program, const std::string& written) {
    if (!fs::is_regular_file(program.source)) return {};
    const std::string source = read_file(program.source, mib);
    for (const std::string_view line : worded_lines(source)) {
        if (line.starts_with("//") || line.starts_with("# ")) continue;
        for (std::size_t at = 0; (at = line.find_first_of("\"'", at)) != std::string::npos; ++at) {
            std::string text(line.substr(at + 1, line.find(line[at], at + 1) - at - 1));
            // As in `NAME ".in"`, beside `NAME ".out"`.
            if (text.starts_with('.')) text.insert(0, fs::path(written).stem().string());
            if (text != written && is_named_like_input(text)) return text;
        }
    }
    return {};
}

std::string file_written_in(const fs::path& scratch, const TestCase& test, const Calls& calls) {
    std::string first;
    for (const fs::directory_entry& entry : fs::directory_iterator(scratch)) {
        const std::string name = entry.path().filename();
        const bool given =
            name == calls.input_file || (!test.files.empty() && fs::exists(test.files / name));
        if (!given && open_left_file(entry.path()) && (first.empty() || name < first)) first = name;
    }
    return first;
}

}  // namespace

void mention_named_files(Workspace& space, const PassPlan& plan, const Pass& pass,
                         Verdict& verdict) {
    const Calls& calls = space.panel().calls;
    const Program* program = plan.game.solution;
    if (program == nullptr || plan.game.solution_script) return;
    const bool live = pass.contest.judge != nullptr || plan.game.judge_script;
    const bool silent = live ? pass.facts.queries == 0 : fs::is_empty(pass.output);
    std::string written;
    if (silent)
        written = file_written_in(solution_keeper(space, plan, 0).scratch(), plan.test, calls);
    std::string opened = pass.input_unread ? input_named_in(*program, written) : "";
    if (written == calls.output_file) written.clear();
    if (opened == calls.input_file) opened.clear();
    // A program that died early may only have begun a log.
    if (opened.empty() && (written.empty() || !pass.facts.solution.clean())) return;

    std::string flags;
    if (!opened.empty()) {
        verdict.message += "; it names the file " + opened + ", and left its input unread";
        flags += " --input-file " + shell_quoted(opened);
    }
    if (!written.empty()) {
        verdict.message += "; it wrote the file " + written + " in place of its output";
        flags += " --output-file " + shell_quoted(written);
    }
    verdict.help = live ? "an interactive solution has to talk on standard input and output"
                        : "if the problem uses named files, add" + flags +
                              "; else read standard input and write standard output";
}

}  // namespace harness::inline judge

// Blanks that C++'s >> skips, and that break a solution which reads line by line.
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "commands/verify/checks.hpp"
#include "os/files.hpp"
#include "session/workers.hpp"
#include "text/words.hpp"

namespace harness::commands::verify {
namespace {

struct StrayBlank {
    const char* what = nullptr;
    std::size_t line = 1;
};

const char* stray_blank_at(char before, char letter) {
    if (letter == '\t') return "a tab";
    if (letter == '\n' && before == '\n') return "an empty line";
    if (letter == '\n' && before == ' ') return "a blank at the end of a line";
    if (letter == ' ' && before == '\n') return "a blank at the start of a line";
    return letter == ' ' && before == ' ' ? "two blanks in a row" : nullptr;
}

StrayBlank first_stray_blank(const std::filesystem::path& file) {
    StrayBlank found;
    char before = '\n';
    bool binary = false;
    for_each_chunk(file, [&](std::string_view chunk) {
        binary = binary || chunk.find('\0') != std::string_view::npos;
        for (const char letter : chunk) {
            if (found.what != nullptr) return;
            if (letter <= ' ') found.what = stray_blank_at(before, letter);
            if (found.what == nullptr && letter == '\n') ++found.line;
            before = letter;
        }
    });
    if (found.what == nullptr && before != '\n') found.what = "no newline at its end";
    return binary ? StrayBlank{} : found;
}

}  // namespace

void warn_of_stray_blanks(const Session& session, const std::vector<TestCase>& as_given,
                          CheckLog& log) {
    // Then it is the problem's own code that reads the tests.
    if (session.panel.interactor || !session.problem.solution_template.graders.empty()) return;
    const std::vector<TestCase>& tests = session.tests.cases;
    std::vector<StrayBlank> found(tests.size());
    for_each_job(session, "looking for stray blanks", tests.size(), [&](Runner&, std::size_t i) {
        if (!tests[i].input.empty()) found[i] = first_stray_blank(tests[i].input);
    });
    const auto is_stray = [](const StrayBlank& one) { return one.what != nullptr; };
    const auto first = std::ranges::find_if(found, is_stray);
    if (first == found.end()) return;
    const std::string& name = tests[first - found.begin()].name;
    const std::size_t others = std::ranges::count_if(found, is_stray) - 1;
    Location where = place_of_test(as_given, name);
    if (!where.file.empty()) where.line = first->line;
    log.warn(
        "blanks",
        {where,
         fmt::format("test {} has {}, on line {}{}", name, first->what, first->line,
                     others == 0 ? "" : "; stray blanks are in " + counted(others, "more test")),
         "stray blanks break solutions that read line by line; have a strict validator "
         "reject them, or give --allow-blanks if the format needs them"});
}

}  // namespace harness::commands::verify

#include "problem/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "os/folders.hpp"
#include "problem/folder/test_folder.hpp"
#include "problem/listing.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

constexpr double most_seconds = 86400;
constexpr double most_mebibytes = 1 << 20;
constexpr double most_solution_processes = 64;

struct KeyUse {
    Problem& problem;
    const Setting& value;
    const fs::path& base;

    Source program() const { return source_at(existing_path(value, base)); }
    std::vector<Source> programs() const {
        std::vector<Source> all;
        for (const Setting& item : value.items())
            all.push_back(source_at(existing_path(item, base)));
        return all;
    }
};

void drop_tolerances(std::vector<std::string>& flags) {
    for (auto at = flags.begin(); at != flags.end();) {
        const bool tolerance = at->starts_with("float_") && at->ends_with("tolerance");
        at = tolerance ? flags.erase(at, std::min(at + 2, flags.end())) : at + 1;
    }
}

void set_tolerance(const KeyUse& use) {
    const double tolerance = use.value.number_in(0, 1e9, "a tolerance");
    for (TestCase& test : use.problem.tests.cases) drop_tolerances(test.judge_arguments);
    std::vector<std::string>& flags = use.problem.calls.judge_arguments;
    drop_tolerances(flags);
    flags.insert(flags.end(), {"float_tolerance", fmt::format("{}", tolerance)});
}

void set_tests(const KeyUse& use) {
    Problem& problem = use.problem;
    const fs::path place = existing_path(use.value, use.base);
    problem.tests.cases.clear();
    problem.tests.interactions.clear();
    problem.scoring.groups.reset();
    problem.scoring.scored = false;
    if (fs::is_directory(place)) {
        add_test_folder(problem, place);
    } else {
        add_test_file(problem, place);
    }
    if (problem.tests.cases.empty() && problem.tests.interactions.empty()) {
        use.value.refuse("there are no tests in '" + use.value.scalar + "'",
                         "name inputs like 1.in, with answers like 1.ans or 1.out beside them");
    }
}

void set_processes(const KeyUse& use) {
    const double count = use.value.number_in(1, most_solution_processes, "a count");
    if (count != std::floor(count)) {
        use.value.refuse("'" + use.value.key + "' should be a whole number", "give 1, 2, 3...");
    }
    use.problem.calls.solution_processes = static_cast<unsigned>(count);
}

const std::map<std::string, void (*)(const KeyUse&)>& key_table() {
    using Use = const KeyUse&;
    static const std::map<std::string, void (*)(Use)> table{
        {"interactor", [](Use use) { use.problem.judges.interactor = use.program(); }},
        {"checker", [](Use use) { use.problem.judges.checkers = use.programs(); }},
        {"generator", [](Use use) { use.problem.judges.generator = use.program(); }},
        {"validator", [](Use use) { use.problem.judges.validators = use.programs(); }},
        {"reference", [](Use use) { use.problem.judges.reference = use.program(); }},
        {"protocol",
         [](Use use) {
             use.problem.calls.protocol = static_cast<Protocol>(
                 use.value.choice({protocol_names.begin(), protocol_names.end()}));
         }},
        {"interactor-args",
         [](Use use) { use.problem.calls.interactor_arguments = use.value.words(); }},
        {"tests", set_tests},
        {"float-tolerance", set_tolerance},
        {"time-limit",
         [](Use use) {
             use.problem.limits.time_s = seconds_in(use.value);
             use.problem.time_limit_known = true;
         }},
        {"memory-limit",
         [](Use use) { use.problem.limits.memory_mib = std::llround(mebibytes_in(use.value)); }},
        {"output-limit",
         [](Use use) {
             use.problem.limits.output_mib = use.value.number_in(1e-6, most_mebibytes, "MiB");
         }},
        {"wall-limit", [](Use use) { use.problem.limits.given_wall_s = seconds_in(use.value); }},
        {"judge-time-limit",
         [](Use use) { use.problem.limits.given_judge_time_s = seconds_in(use.value); }},
        {"input-file", [](Use use) { use.problem.calls.input_file = stream_file_in(use.value); }},
        {"output-file", [](Use use) { use.problem.calls.output_file = stream_file_in(use.value); }},
        {"processes", set_processes},
        {"cms-io",
         [](Use use) {
             use.problem.calls.solution_takes_pipes = use.value.choice({"stdio", "fifo"}) == 1;
         }},
    };
    return table;
}

}  // namespace

std::vector<std::string> problem_keys() {
    std::vector<std::string> keys;
    for (const auto& [name, apply] : key_table()) keys.push_back(name);
    return keys;
}

void apply_key(Problem& problem, const std::string& name, const Setting& value,
               const fs::path& base) {
    key_table().at(name)({problem, value, base});
}

fs::path existing_path(const Setting& value, const fs::path& base) {
    std::string typed = value.text();
    if (typed.empty()) value.refuse("'" + value.key + "' is empty", "give it a path");
    std::error_code absent;
    if (!fs::exists(base / typed, absent)) std::ranges::replace(typed, '\\', '/');
    const fs::path path = tidy_path(base / typed);
    if (fs::exists(path, absent)) return path;

    std::vector<std::string> neighbours;
    for (const auto& entry : entries_of(path.parent_path())) {
        neighbours.push_back(fs::path(typed).replace_filename(entry.path().filename()));
    }
    std::string help = did_you_mean(typed, neighbours);
    if (help.empty()) {
        help = "add it, or correct the path";
        if (!value.where.file.empty()) help += "; paths are relative to the problem's folder";
    }
    value.refuse(fmt::format("{} '{}' does not exist", value.key, value.scalar), help);
}

double seconds_in(const Setting& value) { return value.number_in(0.001, most_seconds, "seconds"); }

double mebibytes_in(const Setting& value) { return value.number_in(1, most_mebibytes, "MiB"); }

std::string stream_file_in(const Setting& value) {
    const std::string& name = value.text();
    if (name == "stdin" || name == "stdout") return {};
    if (name == "." || name == ".." || name.find('/') != std::string::npos) {
        value.refuse(
            fmt::format("'{}' should be a file's name, not the path '{}'", value.key, name),
            "give the name that the solution opens, such as input.txt");
    }
    return name;
}

}  // namespace harness::inline problem

// An ICPC package's limits, and the places outside problem.yaml where a time limit may be.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "os/folders.hpp"
#include "problem/icpc/icpc.hpp"
#include "problem/keys.hpp"
#include "text/words.hpp"

namespace harness::icpc {
namespace fs = std::filesystem;
namespace {

// DOMjudge's two places for a time limit.
Setting time_limit_beside(const fs::path& root) {
    const fs::path ini = root / "domjudge-problem.ini";
    if (fs::exists(ini)) {
        std::istringstream lines(read_manifest_text(ini));
        std::size_t number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            std::ranges::replace_if(
                line, [](char c) { return c == '=' || c == '"' || c == '\''; }, ' ');
            const std::vector<std::string> words = words_of(line);
            if (words.size() > 1 && lowercase(words[0]) == "timelimit") {
                return scalar_setting("timelimit", words[1], {display_path(ini), number});
            }
        }
    }
    const fs::path file = root / ".timelimit";
    if (!fs::exists(file)) return {};
    return scalar_setting("time limit", read_manifest_text(file), {display_path(file), 1});
}

void read_time_margins(const Package& package, const Setting& limits) {
    TimeMargins& margins = package.problem.rules.margins;
    margins = package.legacy ? TimeMargins{5, 2, 1, true} : TimeMargins{2, 1.5, 1, true};
    const auto read = [](const Setting& setting, double& factor) {
        if (setting) factor = setting.number_in(1, 1000, "a factor");
    };
    const Setting& multipliers = limits["time_multipliers"];
    multipliers.warn_of_unknown_keys({"ac_to_time_limit", "time_limit_to_tle"},
                                     package.problem.warnings);
    read(limits["time_multiplier"], margins.above_accepted);
    read(limits["time_safety_margin"], margins.below_slow);
    read(multipliers["ac_to_time_limit"], margins.above_accepted);
    read(multipliers["time_limit_to_tle"], margins.below_slow);
    if (limits["time_resolution"]) margins.resolution_s = seconds_in(limits["time_resolution"]);
}

}  // namespace

void read_limits(const Package& package, const Setting& given) {
    Problem& problem = package.problem;
    given.warn_of_unknown_keys(
        {"time_limit", "time_multiplier", "time_safety_margin", "time_multipliers",
         "time_resolution", "memory", "output", "code", "compilation_time", "compilation_memory",
         "validation_time", "validation_memory", "validation_output", "validation_passes",
         "generator_time", "visualizer_time"},
        problem.warnings);
    read_time_margins(package, given);
    const auto mebibytes = [&](const char* key, double usual) {
        return given[key] ? mebibytes_in(given[key]) : usual;
    };
    Limits& limits = problem.limits;
    limits.memory_mib = std::llround(mebibytes("memory", 2048));
    limits.output_mib = mebibytes("output", 8);
    limits.judge_memory_mib = std::llround(mebibytes("validation_memory", 2048));
    limits.given_judge_time_s =
        given["validation_time"] ? seconds_in(given["validation_time"]) : 60;
    if (given["validation_passes"]) {
        problem.calls.most_passes = given["validation_passes"].number_in(1, 1000, "a count");
    }
    if (given["code"]) problem.rules.most_source_kib = given["code"].number_in(1, 1e9, "KiB");

    const Setting time =
        given["time_limit"] ? given["time_limit"] : time_limit_beside(problem.root);
    problem.time_limit_known = static_cast<bool>(time);
    if (time) limits.time_s = seconds_in(time);
}

}  // namespace harness::icpc

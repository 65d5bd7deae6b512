#include "problem/folder/cph.hpp"

#include <cmath>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/folder/companion.hpp"
#include "problem/listing.hpp"
#include "problem/store.hpp"
#include "text/encoding.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace {

namespace fs = std::filesystem;

// NAME_HASH.prob, perhaps hidden. The hash is of the source's path, so a moved folder has several.
fs::path newest_cph_file(const fs::path& solution) {
    constexpr std::size_t hash_digits = 32;
    const std::string wanted = solution.filename().string() + "_";
    fs::path newest;
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(solution.parent_path() / ".cph", absent)) {
        std::string name = file.stem();
        name.resize(name.size() - std::min(name.size(), hash_digits));
        if (file.extension() != ".prob" || (name != wanted && name != "." + wanted)) continue;
        if (newest.empty() || fs::last_write_time(file) > fs::last_write_time(newest))
            newest = file;
    }
    return newest;
}

CompanionProblem read_cph_file(const fs::path& file) {
    try {
        return parse_companion_problem(as_utf8(read_file(file)));
    } catch (const Error&) {
        throw Error({{display_path(file)},
                     "this is not a list of tests as cph saves it",
                     "open the solution in the editor to save it again, or delete the file"});
    }
}

void take_cph_limits(Problem& problem, const CompanionProblem& saved) {
    if (problem.format != Format::folder) return;
    if (saved.time_s > 0 && !problem.keys_by_flag.contains("time-limit"))
        problem.limits.time_s = saved.time_s;
    if (saved.memory_mib > 0 && !problem.keys_by_flag.contains("memory-limit"))
        problem.limits.memory_mib = std::llround(saved.memory_mib);
}

}  // namespace

fs::path add_cph_tests(Problem& problem, const fs::path& solution) {
    fs::path file = newest_cph_file(tidy_path(solution));
    if (file.empty()) return {};
    const CompanionProblem saved = read_cph_file(file);
    if (saved.interactive) return {};  // its samples are conversations
    const fs::path folder =
        stored_folder(Hasher().add("cph").add(stamp_of(file)).hex(), [&](const fs::path& draft) {
            for (std::size_t i = 0; i < saved.samples.size(); ++i) {
                write_scratch_file(draft / (std::to_string(i + 1) + ".in"), saved.samples[i].first);
                write_scratch_file(draft / (std::to_string(i + 1) + ".ans"),
                                   saved.samples[i].second);
            }
        });
    const std::size_t before = problem.tests.cases.size();
    for (std::size_t i = 0; i < saved.samples.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        if (!trimmed(saved.samples[i].second).empty()) {
            problem.tests.cases.push_back(
                {"cph/" + number, folder / (number + ".in"), folder / (number + ".ans")});
        } else if (!trimmed(saved.samples[i].first).empty()) {
            problem.warnings.push_back(
                {{display_path(file)},
                 "test " + number + " has no expected output, so it is left out",
                 "fill it in, or see the output with --input"});
        }
    }
    if (problem.tests.cases.size() == before) return {};
    take_cph_limits(problem, saved);
    return file;
}

}  // namespace harness::inline problem

// A new TPS test is a manual one, at the end of its subtask.
#include "problem/addition.hpp"

#include <cstdint>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/listing.hpp"
#include "problem/manifest/manifest.hpp"

namespace harness::tps {
namespace fs = std::filesystem;
namespace {

Addition addition_to_gen_data(const fs::path& gen, TestToAdd test) {
    if (fs::exists(gen / "input.header")) {
        const std::string header = read_file(gen / "input.header");
        if (test.input.starts_with(header)) test.input.erase(0, header.size());
    }
    if (fs::exists(gen / "input.footer")) {
        const std::string footer = read_file(gen / "input.footer");
        if (test.input.ends_with(footer)) test.input.resize(test.input.size() - footer.size());
    }
    std::size_t end = SIZE_MAX;
    bool inside = false;
    for (const Setting& line : read_manifest_lines(gen / "data")) {
        const std::vector<std::string> words = line.words();
        if (words[0] == "@subtask" || words[0] == "@testset") inside = words.back() == test.group;
        if (inside && !words[0].starts_with('#')) end = line.where.line;
    }
    Addition addition;
    addition.place(test, gen / "manual", ".in");
    addition.lists[gen / "data"] =
        with_line(read_file(gen / "data"), end, "manual " + addition.input.filename().string());
    return addition;
}

}  // namespace

Addition addition_for(const ProblemTerms& problem, const TestToAdd& test) {
    if (fs::exists(problem.root / "gen" / "data"))
        return addition_to_gen_data(problem.root / "gen", test);
    Addition addition;
    addition.place(test, problem.root / "tests", ".in", ".out");
    const std::string name = addition.input.stem();
    if (const fs::path mapping = problem.root / "tests" / "mapping"; fs::exists(mapping)) {
        addition.lists[mapping] = with_line(read_file(mapping), SIZE_MAX, test.group + " " + name);
    }
    for (const fs::path& file : entries_of(problem.root / "subtasks")) {
        const std::string stem = file.stem();
        if (stem.substr(stem.find('-') + 1) != test.group) continue;
        std::string text = read_file(file);
        const std::size_t close = text.find(']', text.find("\"testcases\""));
        if (close == std::string::npos) {
            throw Error(
                {{display_path(file)}, "this subtask has no list of \"testcases\"", "add one"});
        }
        addition.lists[file] = text.insert(text.rfind('"', close) + 1, ", \"" + name + "\"");
    }
    return addition;
}

}  // namespace harness::tps

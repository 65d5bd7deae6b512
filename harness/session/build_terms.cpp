#include "session/build_terms.hpp"

#include <algorithm>
#include <filesystem>

#include "os/folders.hpp"
#include "toolchain/grader.hpp"

namespace harness::inline session {
namespace fs = std::filesystem;
namespace {

void add_include_dirs(Source& source, const Source& shared) {
    for (const fs::path& folder : shared.include_dirs) {
        if (std::ranges::count(source.include_dirs, folder) == 0)
            source.include_dirs.push_back(folder);
    }
}

void inherit(Source& source, const Source& shared) {
    if (source.standard.empty()) source.standard = shared.standard;
    if (source.defines.empty()) source.defines = shared.defines;
    if (source.flags.empty()) source.flags = shared.flags;
    if (source.graders.empty()) source.graders = shared.graders;
    if (source.module.empty()) source.module = shared.module;
    add_include_dirs(source, shared);
}

class GraderFinder {
public:
    GraderFinder(const ProblemTerms& problem, Sink& sink) : problem_(problem), sink_(sink) {}

    void provide(Source& source) {
        // A package says what its solutions are built with.
        const bool loose = problem_.format == Format::flags || problem_.format == Format::folder ||
                           problem_.format == Format::spar;
        if (!loose || has_grader(source)) return;
        Source graded = source;
        graded.graders = found_;
        if (!needs_grader(graded)) {
            const fs::path grader = find_grader(source, problem_.root);
            if (grader.empty()) return warn_of_unused(source);
            sink_.on(Notice{"found grader " + display_path(grader)});
            found_.push_back(grader);
            graded.graders = {grader};
        }
        source = std::move(graded);
    }

private:
    void warn_of_unused(const Source& source) {
        if (source.graders.empty() || !problem_.keys_by_flag.contains("grader")) return;
        sink_.on(Warning{{{display_path(source.path)},
                          "it is built without " + display_path(source.graders.front()) +
                              ", which is in another language",
                          "give the grader for its own language"}});
    }

    const ProblemTerms& problem_;
    Sink& sink_;
    std::vector<fs::path> found_;
};

}  // namespace

void apply_build_terms(ProblemTerms& problem, std::vector<Source>& solutions, Sink& sink) {
    const Source& shared = problem.solution_template;
    GraderFinder finder(problem, sink);
    for (Source& solution : solutions) {
        inherit(solution, shared);
        finder.provide(solution);
    }
    for (Submission& submission : problem.rules.submissions) inherit(submission.source, shared);
    Judges<Source>& judges = problem.judges;
    if (judges.reference) {
        Source& reference = *judges.reference;
        const bool has_its_own = !reference.graders.empty();
        inherit(reference, shared);
        // A brute force may well be a whole program.
        if (!has_its_own && !needs_grader(reference)) reference.graders.clear();
        finder.provide(reference);
    }
    for (auto* judge : {&judges.interactor, &judges.generator}) {
        if (*judge) add_include_dirs(**judge, shared);
    }
    for (auto* several : {&judges.checkers, &judges.validators}) {
        for (Source& judge : *several) add_include_dirs(judge, shared);
    }
}

}  // namespace harness::inline session

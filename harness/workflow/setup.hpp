// The first step of every judging command: build all that it needs, at once.
#pragma once

#include <vector>

#include "judge/panel.hpp"
#include "report/sink.hpp"
#include "toolchain/build.hpp"
#include "workflow/settings.hpp"

namespace harness {

// Beyond the interactor and checkers, which are always built.
struct Needs {
    bool generator = false;
    bool validators = false;
    bool reference = false;
};

struct Entrant {
    Source source;
    Build build;  // with no program, its verdict is CE
};

struct Setup {
    Panel panel;
    std::vector<Entrant> entrants;
    BuildOptions build;                         // what the entrants were built with
    std::vector<std::filesystem::path> inputs;  // every file that went into a program
};

// One of the problem's programs did not compile: JE, with reason judge_compile.
class JudgeBuildError : public Error {
public:
    explicit JudgeBuildError(Diagnostic diagnostic)
        : Error(std::move(diagnostic), ExitStatus::judge_error) {}
};

// A solution named on the command line, with what the problem adds to every solution.
Source solution_source(const Problem& problem, const std::string& path);

// Also passes on the problem's warnings, and checks the sandbox.
Setup set_up(Problem problem, const std::vector<Source>& solutions, Needs needs,
             const Settings& settings, Sink& sink);

// Of programs, tests and limits; equal on every machine.
std::string fingerprint_of(const Setup& setup);

}  // namespace harness

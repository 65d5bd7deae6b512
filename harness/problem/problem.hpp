// A problem, whatever format it came in. Paths are absolute.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/diagnostic.hpp"
#include "model/limits.hpp"
#include "model/protocol.hpp"
#include "model/source.hpp"

namespace harness {

struct TestCase {
    std::string name;              // "sample/1"
    std::filesystem::path input;   // empty: the interactor draws its case, or gets an empty file
    std::filesystem::path answer;  // empty: there is none
    std::vector<std::string> judge_arguments;  // after Problem::judge_arguments
    std::vector<std::string> solution_arguments;
    std::vector<std::string> validator_arguments;
    std::filesystem::path files;  // a folder whose contents go in the solution's working folder
};

enum class Passes {
    single,
    on_request,              // ICPC: the judge leaves nextpass.in
    twice,                   // Polygon's run-twice: both runs interactive, or neither
    twice_first_interactive  // ... only the first
};

struct Problem {
    std::string name;
    std::string locator;  // what -p takes to load it again; empty if it was given in flags
    std::string format;   // "spar", "icpc", "polygon"...
    std::filesystem::path root;

    Limits limits;
    bool time_limit_known = true;  // false: derive it from the accepted solutions

    Protocol protocol = Protocol::testlib;
    std::optional<Source> interactor;
    std::vector<Source> checkers;  // all must accept; none: the built-in comparison
    std::optional<Source> generator;
    std::vector<Source> validators;
    std::optional<Source> reference;
    // ICPC validator flags, for an icpc judge or else the built-in comparison.
    std::vector<std::string> judge_arguments;
    std::optional<std::vector<std::string>> interactor_arguments;  // plain: in place of the test

    Passes passes = Passes::single;
    unsigned most_passes = 2;
    unsigned solution_processes = 1;    // cms
    bool solution_takes_pipes = false;  // cms: pipes as arguments, not as stdin and stdout
    std::string input_file;             // empty: stdin
    std::string output_file;            // empty: stdout

    // What every solution is built with: ICPC's include/ and constants.
    Source solution_template;

    std::vector<TestCase> tests;
    std::vector<Diagnostic> warnings;
};

}  // namespace harness

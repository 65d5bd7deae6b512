// A problem, whatever format it came in. Paths are absolute.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/diagnostic.hpp"
#include "model/limits.hpp"
#include "model/protocol.hpp"
#include "model/source.hpp"
#include "problem/expectation.hpp"
#include "problem/groups.hpp"

namespace harness {

// How to make a test that the package only describes.
struct TestRecipe {
    std::size_t generator = 0;  // in Problem::test_generators
    std::vector<std::string> arguments;
    std::string from_file;  // the generator writes this file; empty: its stdout
};

struct TestCase {
    std::string name;              // "sample/1"
    std::filesystem::path input;   // empty: the interactor draws its case, or gets an empty file
    std::filesystem::path answer;  // empty: there is none
    std::vector<std::string> judge_arguments;  // after Problem::judge_arguments
    std::vector<std::string> solution_arguments;
    std::vector<std::string> validator_arguments;
    std::map<std::string, std::vector<std::string>> own_validator_arguments;  // by Source::name
    std::filesystem::path files;  // a folder whose contents go in the solution's working folder
    std::optional<TestRecipe> recipe;  // in place of `input`, until prepare_tests has run
};

inline const std::vector<std::string>& validator_arguments_of(const TestCase& test,
                                                              const std::string& validator) {
    const auto own = test.own_validator_arguments.find(validator);
    return own == test.own_validator_arguments.end() ? test.validator_arguments : own->second;
}

// One of the problem's own solutions.
struct Submission {
    Source source;       // named "wrong_answer/a.cpp"
    std::string folder;  // its verdict folder or Polygon tag
    Expectation expectation;
};

// A sample conversation: an ICPC .interaction file.
struct SampleInteraction {
    std::filesystem::path path;
    std::string test;  // the name of the test beside it, which need not exist
};

// A case that tests the problem's own validators or checker, and that no solution sees.
struct SelfTest {
    TestCase test;
    std::filesystem::path output;  // empty: the input is on trial
    bool valid = false;
};

// How a time limit relates to the problem's solutions.
struct TimeMargins {
    double above_accepted = 2;  // the limit is at least this many times the slowest right one
    double below_slow = 1.5;    // a too-slow solution takes at least this many times the limit
    double resolution_s = 1;    // a derived limit is a multiple of this
    bool stated = false;        // by the format, so that verify warns when they do not hold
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
    std::vector<TestCase> unselected_tests;  // those that --test left out
    std::vector<Source> test_generators;
    bool answers_from_reference = false;  // Polygon: missing answers are made once, and cached
    bool tests_may_be_pasted = true;      // else only line ends and a BOM are mended
    std::vector<std::filesystem::path> mended_files;  // those that prepare_tests swapped
    std::vector<SampleInteraction> interactions;
    std::vector<SelfTest> self_tests;

    std::vector<Submission> submissions;
    std::vector<std::string> languages;  // that they may be in, as ICPC codes; none: any
    std::optional<double> most_source_kib;
    TimeMargins margins;
    std::optional<TestGroup> groups;  // none: pass or fail, with no grading
    bool scoring = false;
    bool lower_score_is_better = false;
    std::optional<Source> grader;

    std::vector<Diagnostic> setter_warnings;  // shown by verify alone
    std::vector<Diagnostic> warnings;
};

}  // namespace harness

// How a problem's judges and solutions are called.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/enum_names.hpp"

namespace harness::inline model {

enum class Protocol { testlib, icpc, cms, plain };
inline constexpr std::array<std::string_view, 4> protocol_names{"testlib", "icpc", "cms", "plain"};
constexpr auto names_of(Protocol) { return protocol_names; }

enum class Passes {
    single,
    on_request,              // ICPC: the judge leaves nextpass.in
    twice,                   // Polygon's run-twice: both runs interactive, or neither
    twice_first_interactive  // ... only the first
};
constexpr auto names_of(Passes) {
    return std::array{"", "on_request", "twice", "twice_first_interactive"};
}

struct Calls {
    Protocol protocol = Protocol::testlib;
    // ICPC validator flags, for an icpc judge or else the built-in comparison.
    std::vector<std::string> judge_arguments;
    std::optional<std::vector<std::string>> interactor_arguments;  // plain: in place of the test
    Passes passes = Passes::single;
    unsigned most_passes = 2;
    unsigned solution_processes = 1;    // cms
    bool solution_takes_pipes = false;  // cms: pipes as arguments, not as stdin and stdout
    std::string input_file;             // empty: stdin
    std::string output_file;            // empty: stdout

    bool operator==(const Calls&) const = default;
};

// For transcripts and fingerprints, which each hold the protocol apart.
void list_fields(auto& io, Calls& calls) {
    io.unless("judge_arguments", calls.judge_arguments);
    io.maybe("interactor_arguments", calls.interactor_arguments);
    io.unless("passes", calls.passes);
    io.unless("most_passes", calls.most_passes, 2U);
    io.unless("solution_processes", calls.solution_processes, 1U);
    io.unless("solution_takes_pipes", calls.solution_takes_pipes);
    io.unless("input_file", calls.input_file);
    io.unless("output_file", calls.output_file);
}

}  // namespace harness::inline model

// A calling convention: the arguments that a judge gets, and how its verdict is read.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/calls.hpp"
#include "model/ruling.hpp"

namespace harness::inline protocol {

inline constexpr std::size_t longest_judge_message = 16384;

struct JudgeFiles {
    std::filesystem::path input;
    std::filesystem::path answer;  // an empty file where the test has none
    std::filesystem::path output;  // the solution's for a checker; an interactor's own
    std::filesystem::path feedback;
    std::vector<std::string> flags;
    std::vector<std::string> pipes;  // cms: from and to each solution process
    std::optional<std::string> score_pattern;
    bool strict_icpc = false;
    bool scored_afterwards = false;  // cms: a manager's stdout is the checker's to read
};

// A judge that exited by itself.
struct JudgeExit {
    int code = 0;
    std::string out;  // a checker's or a manager's stdout
    std::string err;
};

struct Convention {
    Protocol protocol;
    std::vector<std::string> (*interactor_arguments)(const JudgeFiles&);
    std::vector<std::string> (*checker_arguments)(const JudgeFiles&);
    // A broken judge's message completes "the interactor ...".
    Ruling (*read_exit)(const JudgeExit&, const JudgeFiles&);
    bool output_on_checker_stdin = false;
    bool failed_assertion_rejects = false;
    bool reads_stdout = false;  // else a checker's is only kept, to be shown
    int valid_input_code = 0;
};

extern const Convention testlib_convention;
extern const Convention icpc_convention;
extern const Convention cms_convention;
extern const Convention plain_convention;
extern const Convention launcher_convention;
extern const Convention score_convention;

const Convention& convention_for(Protocol protocol);
bool checker_follows_interactor(const Calls& calls);

// `text` trimmed, and cut to longest_judge_message.
std::string judge_message_from(std::string_view text);

}  // namespace harness::inline protocol

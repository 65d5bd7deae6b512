#include "model/describe.hpp"

#include <csignal>
#include <cstring>
#include <string_view>

#include "text/words.hpp"

namespace harness::inline model {
namespace {

std::string signal_in_words(int signal) {
    switch (signal) {
        case SIGSEGV:
            return "segmentation fault: an invalid memory access";
        case SIGABRT:
            return "aborted: a failed assertion or an uncaught exception";
        case SIGFPE:
            return "arithmetic error, such as a division by zero";
        case SIGILL:
            return "illegal instruction, often a function with no return";
        default:
            const char* words = sigdescr_np(signal);
            return words == nullptr ? "no standard meaning" : lowercase(words);
    }
}

}  // namespace

std::string describe_end(const Outcome& outcome) {
    if (outcome.over_stack) return "ran out of stack";
    if (outcome.over_memory) return "passed its memory limit";
    if (outcome.over_cpu) return "passed its time limit";
    if (outcome.over_processes) return "started too many processes";
    if (outcome.stopped) return "was stopped";
    if (outcome.signal == 0) return "exited with code " + std::to_string(outcome.exit_code);
    const char* name = sigabbrev_np(outcome.signal);
    return "was killed by " +
           (name == nullptr ? "signal " + std::to_string(outcome.signal)
                            : "SIG" + std::string(name)) +
           " (" + signal_in_words(outcome.signal) + ")";
}

}  // namespace harness::inline model

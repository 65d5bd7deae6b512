// An error or warning for the user: what is wrong, where, and what to do next.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

#include "model/exit_status.hpp"

namespace harness::inline model {

struct Location {
    std::string file;      // empty when no file is at fault
    std::size_t line = 0;  // from 1; 0 when unknown
};

struct Diagnostic {
    Location where;
    std::string message;
    std::string help;
    std::string detail;  // another program's words, such as a compiler's
};

// Ends the command. main prints it on stderr and exits with its status.
class Error : public std::runtime_error {
public:
    explicit Error(Diagnostic diagnostic, ExitStatus status = ExitStatus::bad_input)
        : std::runtime_error(diagnostic.message),
          diagnostic_(std::move(diagnostic)),
          status_(status) {}
    Error(std::string message, std::string help)
        : Error(Diagnostic{.message = std::move(message), .help = std::move(help)}) {}

    const Diagnostic& diagnostic() const { return diagnostic_; }
    ExitStatus status() const { return status_; }

private:
    Diagnostic diagnostic_;
    ExitStatus status_;
};

// Thrown out of a wait that Ctrl-C cut short; the game in hand has no verdict.
class Interrupted : public std::exception {};

}  // namespace harness::inline model

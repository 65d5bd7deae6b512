// Something wrong that is not one run's verdict: an invalid test, a judge that accepts garbage,
// a wrong solution that passed.
#pragma once

#include <array>
#include <string>

#include "model/diagnostic.hpp"

namespace harness::inline results {

struct Finding {
    enum class Level { warning, error };
    Level level = Level::error;
    std::string problem;
    std::string subject;  // what was checked, in a few words: "wrong_answer/a.cpp", "probe: empty"
    Diagnostic diagnostic;

    bool fails() const { return level == Level::error; }
};
constexpr auto names_of(Finding::Level) { return std::array{"warning", "error"}; }

void list_fields(auto& io, Finding& finding) {
    io.required("level", finding.level);
    io.always("problem", finding.problem);
    io.always("subject", finding.subject);
    io.always("message", finding.diagnostic.message);
    io.unless("file", finding.diagnostic.where.file);
    io.unless("line", finding.diagnostic.where.line);
    io.unless("help", finding.diagnostic.help);
    io.unless("detail", finding.diagnostic.detail);
}

}  // namespace harness::inline results

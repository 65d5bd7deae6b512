// What a command tells its reporters. The terminal shows every event; files need only the last.
#pragma once

#include <string>
#include <variant>

#include "model/diagnostic.hpp"
#include "model/event.hpp"
#include "results/run.hpp"

namespace harness::inline results {

struct Report;

struct Notice {  // a line for people: what was found, what is compiling
    std::string text;
};

struct Warning {
    Diagnostic diagnostic;
};

struct Progress {  // replaces the last one on a terminal; may be sent as often as is handy
    std::string text;
};

struct GameStarted {  // under --verbose, which plays one game at a time
    std::string solution;
    std::string test;
    bool interactive = true;
};

struct GameEvent {  // of the game last started
    const Event& event;
};

struct RunFinished {  // in the order of Report::runs
    const Run& run;
};

struct Finished {
    const Report& report;
};

using ReportEvent =
    std::variant<Notice, Warning, Progress, GameStarted, GameEvent, RunFinished, Finished>;

// The sink that commands are given may be called from any thread.
class Sink {
public:
    virtual ~Sink() = default;
    virtual void on(const ReportEvent& event) = 0;
};

}  // namespace harness::inline results

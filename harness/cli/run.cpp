#include "commands/run/run.hpp"

#include <unistd.h>

#include <filesystem>
#include <optional>

#include "cli/shared_options.hpp"
#include "cli/watch.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "report/console.hpp"

namespace harness::cli {
namespace {

constexpr std::int64_t most_stream_mib = 256;

// Gives a regular file with the input. A stream can be read only once, so it is saved in `scratch`.
std::string input_file(const std::string& typed, std::optional<TempFolder>& scratch) {
    std::error_code absent;
    const bool is_stdin = typed == "-" || typed == "/dev/stdin";
    if (!is_stdin && !std::filesystem::is_fifo(typed, absent)) return typed;
    if (is_stdin && isatty(STDIN_FILENO) != 0) {
        Console err(STDERR_FILENO);
        err.line(err.paint(Tone::faint, "type or paste the input, then press Ctrl-D"));
    }
    const std::filesystem::path path = scratch.emplace().path() / "stdin";
    AtomicFile file(path);
    std::int64_t bytes = 0;
    const auto save = [&](std::string_view chunk) {
        bytes += static_cast<std::int64_t>(chunk.size());
        if (bytes > most_stream_mib * mib) {
            throw Error("the input is over " + std::to_string(most_stream_mib) + " MiB",
                        "save it to a file, and give that to --input");
        }
        file.write(chunk);
    };
    is_stdin ? for_each_chunk(STDIN_FILENO, "the input", save) : for_each_chunk(typed, save);
    file.commit();
    return path;
}

ExitStatus run_once_or_watch(const Arguments& arguments) {
    const Settings settings = settings_from(arguments);
    commands::run::RunRequest request{.solutions = arguments.operands,
                                      .fail_fast = arguments.has("fail-fast"),
                                      .input = arguments.text("input").value_or("")};
    for (const char* other : {"tests", "test"}) {
        if (arguments.has("input") && arguments.has(other)) {
            throw Error(std::string("--input contradicts --") + other, "give one of them");
        }
    }
    std::optional<TempFolder> scratch;
    const std::string input = input_file(request.input, scratch);
    const auto judge = [&](Sink& sink) {
        ProblemRequest problem = problem_request_from(arguments, request.solutions, sink);
        problem.wants_generator = false;
        if (arguments.has("input")) problem.flags["input"] = input;
        Report report =
            commands::run::run_solutions(load_problem(problem), request, settings, sink);
        if (report.verdict != VerdictKind::ac && report.verdict != VerdictKind::ce) {
            request.first_test = tally(report.runs).deciding->test;
        }
        return report;
    };
    if (!arguments.has("watch")) return reporting("run", arguments, judge);

    FileWatch files;
    request.depends_on = [&](const std::filesystem::path& path) { files.add(path); };
    for (const std::string& solution : request.solutions) files.add(solution);
    return repeat_on_save(files, [&] { return reporting("run", arguments, judge); });
}

Command describe_run() {
    std::vector<Option> options = selection_options().options;
    options.push_back({"input", "FILE", "run on this alone and show the output; - is stdin"});
    options.push_back({"outputs", "DIR", "keep each game's output there"});
    options.push_back({"verbose", "", "show each conversation as it is played", 'v'});
    options.push_back({"watch", "", "judge again on every save, last failure first"});
    OptionGroup playing = worker_options();
    playing.options.push_back({"warm", "", "reuse started programs, as `spar stress` does"});
    return {
        .rank = 10,
        .name = "run",
        .summary = "judge solutions on every test",
        .operands = "SOLUTION...",
        .least_operands = 1,
        .examples = {"spar run a.cpp --tests samples",
                     "spar run a.cpp --interactor judge.py --verbose",
                     "spar run a.cpp b.py -p integergame", "spar run a.cpp --input my.txt --watch"},
        .options = options,
        .groups = {problem_options(), build_options(), playing, report_options()},
        .run = run_once_or_watch};
}

const Registration run_registration(describe_run);

}  // namespace
}  // namespace harness::cli

#include <algorithm>

#include "cli/shared_options.hpp"
#include "report/reporters.hpp"
#include "session/session.hpp"

namespace harness::cli {
namespace {

// `spar run --json a.cpp b.cpp` has lost a word; it must not cost the user a.cpp.
std::string report_path(const Arguments& arguments, const std::string& flag) {
    const std::string path = arguments.text(flag).value_or("");
    std::error_code absent;
    if (std::filesystem::is_regular_file(path, absent) && is_source_file(path)) {
        throw Error("--" + flag + " would overwrite the program '" + path + "'",
                    "give the report its own name: --" + flag + " FILE");
    }
    return path;
}

Run judge_compile_run(const Arguments& arguments, const Diagnostic& diagnostic) {
    Run run{{verdict_for(Reason::judge_compile, diagnostic.message)},
            arguments.operands.empty() ? "" : arguments.operands[0],
            "",
            diagnostic.where.file};
    run.verdict.help = diagnostic.help;
    run.verdict.detail = diagnostic.detail;
    return run;
}

Report report_of_job(const std::string& command, const Arguments& arguments,
                     const std::function<Report(Sink&)>& job, Sink& sink) {
    Report report{{.command = command}};
    try {
        return job(sink);
    } catch (const JudgeBuildError& error) {
        report.runs.push_back(judge_compile_run(arguments, error.diagnostic()));
    } catch (const Interrupted&) {
        report.interrupted = true;
    }
    report.problem = arguments.text("problem").value_or("");
    const Settings settings = settings_from(arguments);
    report.seed = settings.selection.seed;
    report.shard = settings.selection.shard;
    conclude(report);
    return report;
}

}  // namespace

std::unique_ptr<Sink> open_reports(const Arguments& arguments, bool list_runs) {
    return open_reporters({.json = report_path(arguments, "json"),
                           .junit = report_path(arguments, "junit"),
                           .html = report_path(arguments, "html"),
                           .list_runs = list_runs});
}

ExitStatus reporting(const std::string& command, const Arguments& arguments,
                     const std::function<Report(Sink&)>& job) {
    const bool list_runs =
        command == "run" && (arguments.operands.size() == 1 || arguments.has("verbose"));
    const std::unique_ptr<Sink> sink = open_reports(arguments, list_runs);
    const Report report = report_of_job(command, arguments, job, *sink);
    sink->on(Finished{report});
    return report.status;
}

}  // namespace harness::cli

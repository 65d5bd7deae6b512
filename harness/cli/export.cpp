#include "commands/export/export.hpp"

#include <unistd.h>

#include "cli/shared_options.hpp"
#include "report/console.hpp"

namespace harness::cli {
namespace {

ExitStatus run_export(const Arguments& arguments) {
    const auto sink = open_reports(arguments);
    const ProblemRequest problem = problem_operand_from(arguments, *sink);
    const commands::exporting::ExportRequest request{
        .folder = arguments.text("output").value_or(""),
        .version = arguments.text("spec").value_or("2025-09"),
        .draws = arguments.count("draw", 1, 10000)};
    const std::string summary = commands::exporting::export_icpc(load_problem(problem), request,
                                                                 settings_from(arguments), *sink);
    Console(STDOUT_FILENO).paragraph("", summary);
    return ExitStatus::ok;
}

Command describe_export() {
    return {
        .rank = 100,
        .name = "export",
        .summary = "turn a problem into an ICPC package",
        .operands = "[PROBLEM]",
        .most_operands = 1,
        .examples = {"spar export --format icpc", "spar export -o guess.zip",
                     "spar export integergame --spec legacy -o game"},
        .options =
            {{"format", "NAME", "the kind of package", 0, {"icpc"}},
             {"spec", "VERSION", "default 2025-09", 0, {"2025-09", "2023-07-draft", "legacy"}},
             {"output", "FILE", "a new folder or .zip; default: icpc/NAME", 'o'},
             {"draw", "N", "add N drawn tests; default: 20 if none is secret"},
             {"seed", "N", "for drawn tests; default: random, and printed"},
             {"jobs", "N", "games at once; default: the CPUs allowed", 'j'}},
        .groups = {problem_options(), build_options()},
        .run = run_export,
    };
}

const Registration export_registration(describe_export);

}  // namespace
}  // namespace harness::cli

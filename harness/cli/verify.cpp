#include "commands/verify/verify.hpp"

#include "cli/shared_options.hpp"

namespace harness::cli {
namespace {

ExitStatus run_verify(const Arguments& arguments) {
    const Settings settings = settings_from(arguments);
    return reporting("verify", arguments, [&](Sink& sink) {
        commands::verify::VerifyRequest request{
            .places = arguments.operands,
            .problem = problem_request_from(arguments, {}, sink),
            .solution_patterns = arguments.texts("solution"),
            .allow_blanks = arguments.has("allow-blanks"),
            .strict = arguments.has("strict"),
            .fail_fast = arguments.has("fail-fast")};
        if (!request.problem.package.empty()) request.places.push_back(request.problem.package);
        return commands::verify::verify_problems(request, settings, sink);
    });
}

Command describe_verify() {
    return {.rank = 60,
            .name = "verify",
            .summary = "check that a problem's solutions get their expected verdicts",
            .operands = "[PROBLEM...]",
            .examples = {"spar verify", "spar verify problems/guess contest.zip integergame",
                         "spar verify --solution slow --fail-fast",
                         "spar verify --strict --junit report.xml --html report.html"},
            .options = {{"strict", "", "fail on warnings too"},
                        {"allow-blanks", "", "do not warn of tabs or stray blanks in tests"},
                        {"solution", "PATTERN", "only these solutions", 's', {}, true},
                        selection_options().options.front(),
                        {"fail-fast", "", "skip the tests that cannot change a result"}},
            .groups = {problem_options(), build_options(), worker_options(), report_options()},
            .run = run_verify};
}

const Registration verify_registration(describe_verify);

}  // namespace
}  // namespace harness::cli

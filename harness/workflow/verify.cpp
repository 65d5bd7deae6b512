#include "workflow/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.hpp"
#include "os/folders.hpp"
#include "os/hash.hpp"
#include "os/interrupt.hpp"
#include "problem/names.hpp"
#include "workflow/judge_tests.hpp"
#include "workflow/play_test.hpp"
#include "workflow/prepare_tests.hpp"
#include "workflow/time_limit.hpp"
#include "workflow/verify_checks.hpp"
#include "workflow/verify_outcome.hpp"
#include "workflow/verify_solutions.hpp"

namespace harness {
namespace {

// Says which problem each progress line and notice is about.
class ProblemSink : public Sink {
public:
    ProblemSink(Sink& sink, std::string prefix) : sink_(sink), prefix_(std::move(prefix)) {}

    void on(const ReportEvent& event) override {
        if (const auto* progress = std::get_if<Progress>(&event)) {
            sink_.on(Progress{prefix_ + progress->text});
        } else if (const auto* notice = std::get_if<Notice>(&event)) {
            sink_.on(Notice{prefix_ + notice->text});
        } else {
            sink_.on(event);
        }
    }

private:
    Sink& sink_;
    std::string prefix_;
};

void require_something_to_verify(const Problem& problem) {
    const std::string where = display_path(problem.root);
    if (problem.tests.empty() && !problem.interactor) {
        if (problem.format == "folder") {
            throw Error("there is no problem in '" + where + "', nor in the folders below it",
                        "name a folder with a spar.yaml, problem.yaml, problem.xml or task.yaml; "
                        "a .zip; or a bundled problem: " +
                            listed(bundled_problem_names(), "or"));
        }
        throw Error({{where},
                     "this problem has no tests",
                     "put inputs such as 1.in, beside answers such as 1.ans, in data/"});
    }
    if (problem.submissions.empty()) {
        throw Error({{where},
                     "this problem has no solutions with an expected verdict",
                     problem.format == "icpc"      ? "put one in submissions/accepted/"
                     : problem.format == "polygon" ? "tag one in Polygon"
                     : problem.format == "cms"
                         ? "put one in sol/, as solution.cpp"
                         : "put one in solutions/accepted/; `spar run` judges any file"});
    }
}

class Verification {
public:
    Verification(const VerifyRequest& request, const Settings& settings, Sink& sink)
        : request_(request), settings_(settings), sink_(sink), summary_{.strict = request.strict} {}

    Report verify() {
        std::vector<std::string> places;
        for (const std::string& place :
             request_.places.empty() ? std::vector{request_.problem.package} : request_.places) {
            for (std::string& found : problems_in(place)) {
                if (std::ranges::count(places, found) == 0) places.push_back(std::move(found));
            }
        }
        for (std::size_t i = 0; i < places.size() && !interrupted(); ++i) {
            verify_place(places[i], places.size() > 1);
        }
        report_.command = "verify";
        report_.seed = settings_.seed;
        report_.shard = settings_.shard;
        report_.fail_fast = request_.fail_fast;
        report_.interrupted = interrupted();
        if (places.size() == 1 && !summary_.problems.empty())
            report_.problem = summary_.problems[0].name;
        if (settings_.wants_fingerprint)
            report_.fingerprint = fingerprint_.add(request_.strict ? "strict" : "").hex();
        conclude_verify(report_, std::move(summary_));
        return std::move(report_);
    }

private:
    void verify_place(const std::string& place, bool one_of_several) {
        // The checks of each problem fall to one shard.
        const bool checks_here = settings_.shard.owns(summary_.problems.size());
        VerifiedProblem result{.name = place};
        CheckLog log{.problem = result};
        try {
            ProblemRequest request = request_.problem;
            request.package = place;
            request.wants_generator = false;
            Problem problem = load_problem(request);
            if (std::ranges::count(summary_.problems, problem.name, &VerifiedProblem::name) == 0) {
                result.name = problem.name;
            }
            ProblemSink sink(sink_, one_of_several ? result.name + ": " : "");
            verify_problem(std::move(problem), checks_here, log, sink);
        } catch (const Interrupted&) {
            if (result.format.empty()) return;
        } catch (const Error& error) {
            if (!one_of_several && error.status() != ExitStatus::judge_error) throw;
            if (result.format.empty()) fingerprint_.add(error.diagnostic().message);
            result.solutions.clear();
            log.fail("package", error.diagnostic(), error.status());
        }
        result.check_findings = log.findings.size();
        report_.findings.insert(report_.findings.end(), log.findings.begin(), log.findings.end());
        summary_.problems.push_back(std::move(result));
    }

    void verify_problem(Problem problem, bool checks_here, CheckLog& log, Sink& sink) {
        require_something_to_verify(problem);
        if (!problem.time_limit_known && !settings_.shard.whole()) {
            throw Error({{display_path(problem.root)},
                         "this problem has no time limit, and each shard would derive its own",
                         "give --time-limit SECONDS, or state one in the package"});
        }
        VerifiedProblem& result = log.problem;
        CheckLog elsewhere{.problem = result};
        CheckLog& checks = checks_here ? log : elsewhere;
        for (const auto* warnings : {&problem.warnings, &problem.setter_warnings}) {
            for (const Diagnostic& warning : *warnings) checks.warn("package", warning);
        }
        problem.warnings.clear();
        const std::vector<Source> sources = enter_solutions(problem, checks);
        const std::vector<TestCase> as_given = problem.tests;

        Setup setup = set_up(std::move(problem), sources, {.validators = true}, settings_, sink);
        Panel& panel = setup.panel;
        report_.drawn = report_.drawn || draws_its_tests(panel.problem);
        prepare_tests(panel, settings_, sink);
        // With a few tests selected, a setter wants a quick answer.
        (settings_.test_patterns.empty() ? remeasure_time_limit : settle_time_limit)(
            panel, settings_, sink);
        describe(panel.problem, result);
        if (settings_.wants_fingerprint) fingerprint_.add(result.name).add(fingerprint_of(setup));
        for (const VerifiedSolution& solution : result.solutions)
            fingerprint_.add(solution.name).add(solution.folder);

        const std::size_t first_order =
            std::exchange(next_order_, next_order_ + most_runs_of(setup));
        if (checks_here) check_problem(panel, as_given, settings_, sink, log);
        std::vector<Run> runs =
            judge_solutions(setup, {.fail_fast = request_.fail_fast, .first_order = first_order},
                            settings_, sink, result);
        if (draws_its_tests(panel.problem)) {
            const bool inputless = !runs.empty() && runs[0].test == inputless_test_name;
            result.tests = inputless ? 1 : drawn_tests(settings_.test_patterns).size();
        }
        report_.runs.insert(report_.runs.end(), std::move_iterator(runs.begin()),
                            std::move_iterator(runs.end()));
    }

    void describe(const Problem& problem, VerifiedProblem& result) {
        if (summary_.problems.empty()) report_.limits = problem.limits;
        result.format = problem.format;
        result.time_s = problem.limits.time_s;
        result.memory_mib = problem.limits.memory_mib;
        result.tests = problem.tests.size();
        result.selection = problem.tests.empty() ? !settings_.test_patterns.empty()
                                                 : !problem.unselected_tests.empty();
        result.scoring = problem.scoring;
        result.lower_score_is_better = problem.lower_score_is_better;
        result.groups = problem.groups;
        result.margins = problem.margins;
    }

    const VerifyRequest& request_;
    const Settings& settings_;
    Sink& sink_;
    Report report_;
    VerifySummary summary_;
    Hasher fingerprint_;
    std::size_t next_order_ = 0;
};

}  // namespace

Report verify_problems(const VerifyRequest& request, const Settings& settings, Sink& sink) {
    if (request.fail_fast && !settings.shard.whole()) {
        throw Error("a shard cannot know where a solution first fails",
                    "drop --fail-fast or --shard");
    }
    return Verification(request, settings, sink).verify();
}

}  // namespace harness

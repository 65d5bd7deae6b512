// An ICPC package's submissions/, and what is expected of each.
#include <algorithm>
#include <array>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/icpc/icpc.hpp"
#include "problem/names.hpp"
#include "problem/old_python.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"

namespace harness::icpc {
namespace fs = std::filesystem;
namespace {

const std::vector<std::string>& rule_keys() {
    static const std::vector<std::string> keys{"permitted", "required", "score", "message",
                                               "use_for_time_limit"};
    return keys;
}

VerdictSet verdicts_in(const Setting& setting) {
    using enum VerdictKind;
    VerdictSet set;
    for (const Setting& item : setting.items()) {
        set.add(std::array{ac, wa, tle, rte}.at(item.choice({"AC", "WA", "TLE", "RTE"})));
    }
    return set.widened();
}

ScoreRange score_range_in(const Setting& setting) {
    const std::vector<Setting> ends = setting.items();
    if (ends.empty() || ends.size() > 2) {
        setting.refuse("'score' should be a number or a pair", "write `score: [20, 50]`");
    }
    const auto end = [](const Setting& one) { return one.number_in(-1e18, 1e18, "a score"); };
    return {end(ends.front()), end(ends.back())};
}

// Sets on `rule` the keys that `settings` has.
Rule rule_from(const Setting& settings, Rule rule) {
    rule.origin = settings.where;
    if (settings["permitted"]) rule.permitted = verdicts_in(settings["permitted"]);
    if (settings["required"]) rule.required = verdicts_in(settings["required"]);
    if (settings["score"]) rule.score = score_range_in(settings["score"]);
    if (settings["message"]) rule.message = settings["message"].text();
    rule.time_role = implied_time_role(rule);
    if (const Setting& use = settings["use_for_time_limit"]) {
        const std::size_t choice = use.choice({"false", "lower", "upper", "true"});
        if (choice < 3) rule.time_role = static_cast<TimeRole>(choice);
        if (choice == 1) rule.permitted.remove({VerdictKind::tle, VerdictKind::ile});
        if (choice == 2) rule.required = VerdictSet{VerdictKind::tle}.widened();
    }
    return rule;
}

// ICPC has four verdicts, whatever finer name a folder has.
std::optional<Rule> icpc_rule_of_folder(const std::string& folder) {
    const bool crashes = folder == "memory_limit_exceeded" || folder == "output_limit_exceeded";
    const bool stalls = folder == "idleness_limit_exceeded";
    auto rule = rule_of_folder(crashes  ? "run_time_error"
                               : stalls ? "time_limit_exceeded"
                                        : folder);
    if (rule) {
        rule->permitted = rule->permitted.widened();
        rule->required = rule->required.widened();
    }
    return rule;
}

// Under graders only the overall verdict counts.
Expectation graded_expectation(const Problem& problem, const std::string& folder,
                               const Rule& usual) {
    if (folder != "accepted") {
        const bool slow = usual.time_role == TimeRole::upper_bound;
        return {.rules = {{.time_role = slow ? TimeRole::upper_bound : TimeRole::none}},
                .overall = usual.required};
    }
    const bool lenient = problem.scoring.scored ||
                         (problem.scoring.groups && !problem.scoring.groups->grading.flags.empty());
    return {.rules = {lenient ? Rule{.time_role = TimeRole::lower_bound} : usual},
            .overall = usual.permitted};
}

// One top-level entry of submissions.yaml, read once.
struct SubmissionEntry {
    const Setting* settings;
    std::vector<Rule> rules;  // its own, then those for some tests only
    bool used = false;
};

SubmissionEntry read_submission_entry(Problem& problem, const Setting& settings) {
    SubmissionEntry entry{&settings};
    entry.rules.push_back(rule_from(settings, icpc_rule_of_folder(settings.key).value_or(Rule{})));
    std::vector<std::string> known = rule_keys();
    known.insert(known.end(), {"language", "entrypoint", "authors", "model_solution"});
    for (const Setting& inner : settings.entries()) {
        if (inner.kind != Setting::Kind::map || inner.key == "authors") continue;
        known.push_back(inner.key);
        inner.warn_of_unknown_keys(rule_keys(), problem.warnings);
        const Rule rule = rule_from(inner, {.tests = inner.key});
        if (problem.tests.script || std::ranges::any_of(problem.tests.cases, [&](auto& test) {
                return rule.covers(test.name);
            })) {
            entry.rules.push_back(rule);
        } else {
            problem.rules.warnings.push_back(inner.complaint(
                "'" + inner.key + "' matches no test", "give a group or test relative to data/"));
        }
    }
    settings.warn_of_unknown_keys(known, problem.warnings);
    return entry;
}

// DOMjudge, Kattis and BAPCtools run Python under PyPy. It is only a second choice, since
// distributions' PyPy is old and lacks their packages.
Submission with_faster_language(Submission submission) {
    const bool meant_slow = std::ranges::any_of(submission.expectation.rules, [](const Rule& rule) {
        return rule.time_role == TimeRole::upper_bound;
    });
    const Source& source = submission.source;
    const bool open = source.language.empty() || source.language == "python3";
    if (open && !meant_slow && language_code_of(source) == "python3")
        submission.faster_language = "pypy";
    return submission;
}

// Nothing if no folder name or entry says what to expect of it.
std::optional<Submission> read_submission(const Package& package, const fs::path& path,
                                          std::vector<SubmissionEntry>& entries) {
    Problem& problem = package.problem;
    Submission submission{problem.solution_template, path.parent_path().filename()};
    Source& source = submission.source;
    source.path = path;
    source.name = submission.folder + "/" + path.filename().string();

    Expectation& expectation = submission.expectation;
    std::optional<Rule> usual = icpc_rule_of_folder(submission.folder);
    bool described = usual.has_value();
    for (SubmissionEntry& entry : entries) {
        const Setting& settings = *entry.settings;
        if (!glob_covers(settings.key, source.name)) continue;
        described = entry.used = true;
        if (settings.key == submission.folder) usual.reset();
        expectation.rules.insert(expectation.rules.end(), entry.rules.begin(), entry.rules.end());
        if (settings["language"]) source.language = settings["language"].text();
        if (settings["entrypoint"]) source.entry = settings["entrypoint"].text();
    }
    if (package.legacy) source = with_python_version(source);
    if (auto results = package.legacy ? expected_results_of(source) : std::nullopt) {
        const VerdictSet own = !usual                            ? VerdictSet{}
                               : submission.folder == "accepted" ? usual->permitted
                                                                 : usual->required;
        if (submission.folder != "rejected") {
            for (const VerdictKind kind : own.kinds()) results->add(kind);
        }
        // The folder alone says as much, and also how the solution bears on the time limit.
        if (*results != own) {
            expectation.overall = results;
            return submission;
        }
    }
    if (usual) {
        const Expectation base = package.graded && (package.legacy || problem.scoring.scored)
                                     ? graded_expectation(problem, submission.folder, *usual)
                                     : Expectation{.rules = {*usual}};
        expectation.rules.insert(expectation.rules.begin(), base.rules.begin(), base.rules.end());
        expectation.overall = base.overall;
    } else if (submission.folder == "partially_accepted") {
        if (package.graded) expectation.overall = VerdictSet{VerdictKind::ac};
        described = expectation.partial = true;
    }
    if (!described) return std::nullopt;
    add_expected_grades(problem, submission);
    return submission;
}

}  // namespace

void load_submissions(const Package& package) {
    Problem& problem = package.problem;
    const fs::path top = problem.root / "submissions";
    const Setting manifest = read_manifest(top / "submissions.yaml");
    std::vector<SubmissionEntry> entries;
    for (const Setting& settings : manifest.entries()) {
        entries.push_back(read_submission_entry(problem, settings));
    }
    for (const fs::directory_entry& folder : allowed_entries(problem, top)) {
        std::vector<std::string> undescribed;
        for (const fs::directory_entry& entry : allowed_entries(problem, folder)) {
            if (entry.is_regular_file() && read_file(entry, 4) == "\177ELF") {
                problem.rules.warnings.push_back({{display_path(entry)},
                                                  "this is a compiled program, so it is not judged",
                                                  "remove it"});
            } else if (auto submission = read_submission(package, entry, entries)) {
                problem.rules.submissions.push_back(with_faster_language(std::move(*submission)));
            } else {
                undescribed.push_back(entry.path().filename());
            }
        }
        if (undescribed.empty()) continue;
        const std::string guess =
            did_you_mean(folder.path().filename().string(), verdict_folder_names());
        problem.rules.warnings.push_back(
            {{display_path(folder)},
             "nothing says what to expect in this folder, so " + listed(undescribed) +
                 (undescribed.size() == 1 ? " is" : " are") + " not judged",
             guess.empty() ? "name it for a verdict, or describe it in submissions.yaml" : guess});
    }
    for (const SubmissionEntry& entry : entries) {
        if (entry.used || rule_of_folder(entry.settings->key)) continue;
        problem.rules.warnings.push_back(entry.settings->complaint(
            "'" + entry.settings->key + "' matches no submission",
            "give a path relative to submissions/, such as accepted/a.py"));
    }
}

}  // namespace harness::icpc

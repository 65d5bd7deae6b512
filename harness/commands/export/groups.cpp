#include "commands/export/groups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <utility>

#include "commands/export/programs.hpp"
#include "problem/manifest/manifest.hpp"
#include "text/words.hpp"

namespace harness::commands::exporting {
namespace {

using Words = std::vector<std::string>;

std::string yaml_list(Words words) {
    for (std::string& word : words) word = yaml_scalar(word);
    return fmt::format("[{}]", fmt::join(words, ", "));
}

// ICPC gives all of a group's tests the same worth and arguments, so a group may take several.
void add_to_parts(std::vector<DataFolder>& parts, const DataFolder& whole, const TestCase& test,
                  std::optional<double> worth) {
    const bool summed = whole.aggregation == Aggregation::sum && worth;
    const auto fits = [&](const DataFolder& part) {
        if (part.group != whole.group) return false;
        if (whole.points && !summed) return true;
        return part.tests[0].validator_arguments == test.validator_arguments &&
               (!summed || std::abs(*part.points / part.tests.size() - *worth) < 1e-9);
    };
    if (parts.empty() || !fits(parts.back())) {
        parts.push_back(whole);
        if (summed) parts.back().points = 0;
    }
    parts.back().tests.push_back(test);
    if (summed) parts.back().points = parts.back().points.value_or(0) + *worth;
}

class DataPlanner {
public:
    DataPlanner(const ProblemTerms& problem, Spec spec, bool judge_scores)
        : problem_(problem), spec_(spec), judge_scores_(judge_scores) {}

    DataLayout plan(const std::vector<TestCase>& tests) {
        if (has_points()) {
            take_groups(problem_.scoring.groups.value_or(TestGroup{}), tests);
        } else {
            take_plain(tests);
        }
        if (!sample_.tests.empty()) {
            sample_.points = has_points() ? std::optional(0.0) : std::nullopt;
            write_folder(sample_, false);
        }
        if (spec_ == Spec::current) add_gates();
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const std::string name = parts_[i].group.empty() ? "tests" : parts_[i].group;
            parts_[i].path =
                parts_.size() == 1 && !has_points()
                    ? "secret"
                    : fmt::format("secret/{:0{}}-{}", i + 1, std::to_string(parts_.size()).size(),
                                  icpc_file_name(name));
        }
        for (const DataFolder& part : parts_) write_part(part);
        write_outer_settings();
        layout_.scored = parts_;
        return std::move(layout_);
    }

private:
    bool has_points() const { return problem_.scoring.scored && problem_.scoring.groups; }

    void take_plain(const std::vector<TestCase>& tests) {
        const auto differs = [&](const TestCase& test) {
            return !is_sample_test(test.name) &&
                   test.validator_arguments != tests.back().validator_arguments;
        };
        const bool grouped = std::ranges::any_of(tests, differs);
        for (const TestCase& test : tests) {
            if (is_sample_test(test.name)) {
                sample_.tests.push_back(test);
                continue;
            }
            const std::string folder = std::filesystem::path(test.name).parent_path();
            add_to_parts(parts_, {.group = grouped ? folder : ""}, test, std::nullopt);
        }
        // The format insists on a secret test.
        if (parts_.empty()) parts_.push_back({.tests = sample_.tests});
    }

    void take_groups(const TestGroup& root, const std::vector<TestCase>& tests) {
        std::map<std::string, const TestCase*> by_name;
        for (const TestCase& test : tests) by_name[test.name] = &test;
        for (const TestGroup& group : root.children) {
            DataFolder whole{.group = group.is_test ? "" : group.name,
                             .aggregation = group.is_test ? Aggregation::sum : group.aggregation,
                             .points = group.max_score.value_or(0)};
            if (whole.points == 0 || (whole.aggregation == Aggregation::min && !judge_scores_))
                whole.aggregation = Aggregation::pass_fail;
            for (const std::string& name : group.require_pass) {
                whole.required.push_back(name);
                for (const std::string& further : required_[name])
                    whole.required.push_back(further);
            }
            std::ranges::sort(whole.required);
            whole.required.erase(std::unique(whole.required.begin(), whole.required.end()),
                                 whole.required.end());
            required_[group.name] = whole.required;
            for (const TestGroup& member : group.is_test ? std::vector{group} : group.children) {
                if (!by_name.contains(member.name)) continue;
                const TestCase& test = *by_name[member.name];
                members_[whole.group].push_back(test);
                if (whole.points == 0 && is_sample_test(test.name)) {
                    sample_.tests.push_back(test);
                } else {
                    add_to_parts(parts_, whole, test, member.max_score);
                }
            }
        }
    }

    // Only a pass-fail group can be required. Any other gets a copy that is one, worth nothing.
    void add_gates() {
        for (const auto& [name, tests] : members_) {
            const auto requires_it = [&, name = name](const DataFolder& part) {
                return std::ranges::count(part.required, name) > 0;
            };
            const auto first = std::ranges::find(parts_, name, &DataFolder::group);
            if (first == parts_.end() || first->aggregation == Aggregation::pass_fail ||
                std::ranges::none_of(parts_, requires_it)) {
                continue;
            }
            gates_[name] = name + "-passed";
            parts_.insert(first, {.group = gates_[name], .tests = tests, .points = 0});
        }
    }

    // What points.sh needs to turn the judge's score into the test's points.
    Words score_arguments(const DataFolder& folder) const {
        if (!has_points() || !judge_scores_) return {};
        const double most = worth_of_a_test(folder);
        const double factor = folder.tests[0].score_factor;
        const bool graded = folder.aggregation != Aggregation::pass_fail;
        if (spec_ == Spec::current)
            return graded ? Words{fmt::format("share={}", factor / most)} : Words{};
        Words words{fmt::format("most={}", most)};
        if (graded) words.push_back(fmt::format("factor={}", factor));
        return words;
    }

    static double worth_of_a_test(const DataFolder& folder) {
        const double points = folder.points.value_or(0);
        return folder.aggregation == Aggregation::sum ? points / folder.tests.size() : points;
    }

    std::string arguments_text(const DataFolder& folder) const {
        // A legacy package has the comparison's flags in problem.yaml.
        Words judge = spec_ == Spec::legacy ? Words{} : problem_.calls.judge_arguments;
        for (std::string& word : score_arguments(folder)) judge.push_back(std::move(word));
        std::string text;
        const auto add = [&](const char* key, const Words& words) {
            if (words.empty()) return;
            text += spec_ == Spec::current
                        ? fmt::format("{}_validator_args: {}\n", key, yaml_list(words))
                        : fmt::format("{}_validator_flags: {}\n", key,
                                      yaml_scalar(fmt::format("{}", fmt::join(words, " "))));
        };
        add("input", folder.tests[0].validator_arguments);
        add("output", judge);
        return text;
    }

    std::string current_scoring_text(const DataFolder& folder) const {
        if (!folder.points)
            return judge_scores_ ? "max_score: unbounded\nscore_aggregation: sum\n" : "";
        if (std::abs(*folder.points - std::round(*folder.points)) > 1e-6) {
            throw Error(fmt::format("cannot export {:g} points for {}: 2025-09 takes whole numbers",
                                    *folder.points, folder.path),
                        "round them, or give --spec legacy");
        }
        std::string text = fmt::format("max_score: {}\nscore_aggregation: {}\n",
                                       std::llround(*folder.points), name_of(folder.aggregation));
        Words paths;
        for (const std::string& name : folder.required) {
            const auto part = std::ranges::find(
                parts_, gates_.contains(name) ? gates_.at(name) : name, &DataFolder::group);
            const std::string path = part == parts_.end() ? "sample" : part->path;
            if (std::ranges::count(paths, path) == 0) paths.push_back(path);
        }
        return paths.empty() ? text : text + "require_pass: " + yaml_list(paths) + "\n";
    }

    static std::string legacy_scoring_text(const DataFolder& folder) {
        if (!folder.points) return "";
        const bool summed = folder.aggregation == Aggregation::sum;
        return fmt::format("on_reject: {}\ngrader_flags: {}\naccept_score: {}\nrange: 0 {:.12g}\n",
                           summed ? "continue" : "break",
                           summed ? "first_error accept_if_any_accepted" : "first_error min",
                           worth_of_a_test(folder), *folder.points);
    }

    void add_settings(const std::string& folder, const std::string& text) {
        const char* name = spec_ == Spec::current ? "test_group.yaml" : "testdata.yaml";
        // In 2025-09 it is this file that makes a folder a group.
        const bool makes_group = spec_ == Spec::current && folder.starts_with("secret/");
        if (!text.empty() || makes_group) {
            layout_.settings[(folder.empty() ? "" : folder + "/") + name] =
                text.empty() ? "{}\n" : text;
        }
    }

    void write_folder(const DataFolder& folder, bool is_secret) {
        const std::string scoring = spec_ != Spec::current ? legacy_scoring_text(folder)
                                    : is_secret            ? current_scoring_text(folder)
                                                           : "";
        add_settings(folder.path, scoring + arguments_text(folder));
        layout_.folders.push_back(folder);
    }

    // Before 2025-09, a group scores the least of its own tests and of copies of those it requires.
    void write_part(DataFolder part) {
        if (spec_ == Spec::current || part.required.empty()) return write_folder(part, true);
        add_settings(part.path, legacy_scoring_text({.points = part.points}));
        for (const std::string& name : part.required) {
            if (members_[name].empty()) continue;
            write_folder({.path = part.path + "/0-" + icpc_file_name(name),
                          .tests = members_[name],
                          .points = part.points},
                         true);
        }
        part.path += "/1-own";
        write_folder(part, true);
    }

    void write_outer_settings() {
        if (parts_.size() == 1 && !has_points()) return;
        double total = 0;
        for (const DataFolder& part : parts_) total += part.points.value_or(0);
        if (spec_ == Spec::current) {
            if (has_points())
                add_settings("secret", fmt::format("max_score: {}\n", std::llround(total)));
            if (!has_points() && judge_scores_) add_settings("secret", "max_score: unbounded\n");
        } else if (has_points()) {
            const std::string both = fmt::format("on_reject: continue\nrange: 0 {:.12g}\n", total);
            add_settings("", both + "grader_flags: ignore_sample\n");
            add_settings("secret", both + "grader_flags: first_error accept_if_any_accepted\n");
        } else {
            add_settings("secret", "on_reject: break\n");
        }
    }

    const ProblemTerms& problem_;
    Spec spec_;
    bool judge_scores_;

    DataFolder sample_{.path = "sample"};
    std::vector<DataFolder> parts_;
    std::map<std::string, std::vector<TestCase>> members_;
    std::map<std::string, Words> required_;
    std::map<std::string, std::string> gates_;
    DataLayout layout_;
};

std::string icpc_verdicts(VerdictSet set) {
    using enum VerdictKind;
    Words names;
    if (set.has(ac)) names.emplace_back("AC");
    if (set.has(wa)) names.emplace_back("WA");
    if (set.overlaps({tle, ile})) names.emplace_back("TLE");
    if (set.overlaps({rte, mle, ole})) names.emplace_back("RTE");
    return fmt::format("[{}]", fmt::join(names, ", "));
}

}  // namespace

bool is_sample_test(const std::string& name) {
    const std::string lower = lowercase(name);
    return !lower.starts_with("secret/") &&
           (lower.find("sample") != std::string::npos || lower.starts_with("example"));
}

DataLayout lay_out_data(const ProblemTerms& problem, const std::vector<TestCase>& tests, Spec spec,
                        bool judge_scores) {
    return DataPlanner(problem, spec, judge_scores).plan(tests);
}

std::string expectations_by_group(const Submission& submission, const DataLayout& layout) {
    std::map<std::string, std::string> by_path;
    for (const Rule& rule : submission.expectation.rules) {
        if (rule.tests.empty()) continue;
        const auto covered = [&](const TestCase& test) { return rule.covers(test.name); };
        const auto folder = std::ranges::find_if(layout.folders, [&](const DataFolder& one) {
            return (one.group == rule.tests || one.path == "sample") &&
                   std::ranges::all_of(one.tests, covered);
        });
        if (folder == layout.folders.end()) continue;
        std::string text;
        if (rule.permitted != VerdictSet::any())
            text += "    permitted: " + icpc_verdicts(rule.permitted) + "\n";
        if (rule.required != VerdictSet::any())
            text += "    required: " + icpc_verdicts(rule.required) + "\n";
        if (rule.score && folder->path != "sample")
            text += fmt::format("    score: {}\n", rule.score->least);
        if (!text.empty()) by_path[folder->path] = text;
    }
    std::string entry;
    for (const auto& [path, text] : by_path) entry += "  " + path + ":\n" + text;
    return entry;
}

}  // namespace harness::commands::exporting

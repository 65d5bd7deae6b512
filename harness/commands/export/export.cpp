#include "commands/export/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "commands/export/programs.hpp"
#include "commands/export/tests.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/hash.hpp"
#include "os/new_files.hpp"
#include "problem/clean_text.hpp"
#include "problem/listing.hpp"
#include "problem/manifest/manifest.hpp"
#include "session/prepare_tests.hpp"
#include "text/words.hpp"

namespace harness::commands::exporting {
namespace fs = std::filesystem;
namespace {

void refuse_unexportable(const Problem& problem) {
    const auto refuse = [](bool found, const std::string& what) {
        if (!found) return;
        throw Error("cannot export " + what,
                    "`spar export --help` and docs/export.md say what can be");
    };
    refuse(problem.format == Format::icpc, "an ICPC package: it is one already");
    refuse(problem.calls.protocol == Protocol::cms, "a judge that speaks the cms protocol");
    refuse(problem.calls.passes != Passes::single, "a problem that runs the solution twice");
    refuse(problem.scoring.scored, "points for test groups");
    refuse(problem.judges.checkers.size() > 1, "more than one checker");
    refuse(!problem.calls.input_file.empty() || !problem.calls.output_file.empty(),
           "a problem with 'input-file' or 'output-file': ICPC solutions use stdin and stdout");
}

// ICPC has no ILE, MLE or OLE.
std::string icpc_folder_for(const Submission& submission, bool legacy) {
    using enum VerdictKind;
    if (submission.expectation.rules.empty()) return "";
    const Rule& rule = submission.expectation.rules.front();
    if (rule.permitted == VerdictSet{ac}) return "accepted";
    if (rule.required.has(ac)) return "";
    const bool wrong = rule.required.has(wa);
    const bool slow = rule.required.overlaps({tle, ile});
    const bool crashes = rule.required.overlaps({rte, mle}) || (rule.required.has(ole) && !slow);
    if (wrong && !slow && !crashes) return "wrong_answer";
    if (!wrong && slow != crashes) return slow ? "time_limit_exceeded" : "run_time_error";
    return legacy ? "" : wrong ? "rejected" : "brute_force";
}

std::string short_name_of(const ProblemTerms& problem) {
    std::string name = lowercase(problem.root.filename().string());
    std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return name.empty() ? "problem" : name;
}

class IcpcPackage {
public:
    IcpcPackage(const Session& session, std::string version)
        : session_(session), problem_(session.problem), version_(std::move(version)) {}

    void add_judges() {
        // Before 2025-09, the folder held the validator rather than being it.
        add(legacy()                ? "output_validators/judge/"
            : version_ == "2025-09" ? "output_validator/"
                                    : "output_validator/judge/",
            icpc_output_validator(problem_, session_.build));
        NewFiles validators = icpc_input_validators(problem_, session_.build);
        if (validators.empty()) {
            warn("the problem has no validator, so the package's accepts every input",
                 "name one with --validator, or as 'validator' in spar.yaml");
            validators["accept_all.py"] = "import sys\n\nsys.exit(42)\n";
        }
        add("input_validators/", validators);
    }

    std::size_t add_submissions() {
        std::set<std::string> taken;
        for (const Submission& submission : problem_.rules.submissions) {
            const std::string folder = icpc_folder_for(submission, legacy());
            if (folder.empty()) {
                warn(submission.source.name + " is left out: " + version_ + " has no such verdict",
                     "move it to the folder of the one verdict that it gets");
                continue;
            }
            std::string name = icpc_file_name(submission.source.path.filename().string());
            while (!taken.insert(folder + "/" + name).second) name.insert(0, "_");
            add("submissions/" + folder + "/",
                icpc_submission(submission.source, name, session_.build));
        }
        return taken.size();
    }

    void add_statement() {
        const fs::path path = problem_.root / "statement.md";
        const bool present = fs::is_regular_file(path);
        if (!present) {
            warn("the problem has no statement.md, so the package's statement is empty",
                 "write one beside spar.yaml");
        }
        std::string text = present ? cleaned_text(read_file(path), false) : "\n";
        // The package's name is the title.
        if (text.starts_with("# ")) text.erase(0, text.find('\n') + 1);
        if (!legacy()) {
            files_["statement/problem.en.md"] = text;
            return;
        }
        std::string title = problem_.name;
        std::erase_if(title, [](char c) {
            return std::string_view("\\{}$&#^_%~\n").find(c) != std::string_view::npos;
        });
        files_["problem_statement/problem.en.tex"] =
            "\\problemname{" + title + "}\n\\begin{verbatim}\n" + text + "\n\\end{verbatim}\n";
    }

    void add_manifests(bool scored) {
        const Limits& limits = problem_.limits;
        std::string text = fmt::format("problem_format_version: {}\nname: {}\nuuid: {}\n", version_,
                                       yaml_scalar(problem_.name), uuid());
        text += legacy() ? legacy_judging(scored) : judging(scored);
        text += fmt::format("limits:\n  memory: {}\n  output: {}\n", limits.memory_mib,
                            std::ceil(limits.output_mib));
        if (legacy()) {
            files_[".timelimit"] = fmt::format("{}\n", limits.time_s);
        } else {
            text += fmt::format("  time_limit: {}\n", limits.time_s);
            if (limits.time_s != std::floor(limits.time_s)) {
                text += fmt::format("  time_resolution: {}\n", limits.time_s);
            }
        }
        files_["problem.yaml"] = text;
    }

    void write_to(const fs::path& folder) const {
        create_files(folder, files_);
        using enum fs::perms;
        for (const auto& [name, text] : files_) {
            if (!name.ends_with("/build") && !name.ends_with("/run")) continue;
            fs::permissions(folder / name, owner_exec | group_exec | others_exec,
                            fs::perm_options::add);
        }
    }

private:
    bool legacy() const { return version_ == "legacy"; }

    void add(const std::string& prefix, const NewFiles& files) {
        for (const auto& [name, text] : files) files_[prefix + name] = text;
    }

    void warn(const std::string& message, const std::string& help) {
        session_.sink.on(Warning{{.message = message, .help = help}});
    }

    // The same on every export of a problem, since judges track problems by it.
    std::string uuid() const {
        const std::string hex = Hasher().add(problem_.name).add(short_name_of(problem_)).hex();
        return fmt::format("{}-{}-8{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4),
                           hex.substr(13, 3), hex.substr(17, 3), hex.substr(20));
    }

    std::string validator_flags() const {
        std::string flags;
        for (const std::string& word : problem_.calls.judge_arguments) flags += " " + word;
        return flags.empty() ? "" : yaml_scalar(trimmed(flags)) + "\n";
    }

    std::string legacy_judging(bool scored) const {
        std::string text = scored ? "type: scoring\n" : "";
        if (problem_.judges.interactor || !problem_.judges.checkers.empty()) {
            text += fmt::format("validation: custom{}{}\n",
                                problem_.judges.interactor ? " interactive" : "",
                                scored ? " score" : "");
        }
        return validator_flags().empty() ? text : text + "validator_flags: " + validator_flags();
    }

    std::string judging(bool scored) {
        if (version_ == "2025-09") {
            add_test_group_files(scored);
        } else if (!validator_flags().empty()) {
            files_["data/testdata.yaml"] = "output_validator_flags: " + validator_flags();
        }
        return fmt::format("type: [{}{}]\n", scored ? "scoring" : "pass-fail",
                           problem_.judges.interactor ? ", interactive" : "");
    }

    void add_test_group_files(bool scored) {
        std::string text;
        for (const std::string& word : problem_.calls.judge_arguments)
            text += "  - " + yaml_scalar(word) + "\n";
        if (!text.empty()) {
            text.insert(0, "output_validator_args:\n");
            files_["data/sample/test_group.yaml"] = text;
        }
        if (scored) text += "max_score: unbounded\n";
        if (!text.empty()) files_["data/secret/test_group.yaml"] = text;
    }

    const Session& session_;
    const ProblemTerms& problem_;
    std::string version_;

    NewFiles files_;
};

// The package must have one; the reference will do.
Source accepted_solution_of(Problem& problem) {
    for (const Submission& submission : problem.rules.submissions) {
        if (icpc_folder_for(submission, false) == "accepted") return submission.source;
    }
    if (!problem.judges.reference) {
        throw Error("the problem has no accepted solution, and an ICPC package needs one",
                    "put one in solutions/accepted/, or give --reference");
    }
    const Rule always_right{.permitted = {VerdictKind::ac}};
    problem.rules.submissions.push_back(
        {*problem.judges.reference, "accepted", {.rules = {always_right}}});
    return *problem.judges.reference;
}

}  // namespace

std::string export_icpc(Problem problem, const ExportRequest& request, const Settings& settings,
                        Sink& sink) {
    refuse_unexportable(problem);
    const fs::path folder = tidy_path(
        request.folder.empty() ? "icpc" / fs::path(short_name_of(problem)) : request.folder);
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder, error))) {
        throw Error("'" + display_path(folder) + "' already exists",
                    "remove it, or name another folder with --output");
    }
    const Source accepted = accepted_solution_of(problem);
    Session session = open_session(std::move(problem), {accepted},
                                   {.generator = true, .reference = true}, settings, sink);
    if (const Build& build = session.entrants.front().build; !build.program) {
        throw Error(
            {.message = accepted.name + " does not compile", .detail = build.compiler_words},
            ExitStatus::solution_failed);
    }
    IcpcPackage package(session, request.version);
    package.add_judges();
    prepare_tests(session, settings.selection.test_patterns);

    make_folders(folder.parent_path());
    const TempFolder work(folder.parent_path());
    const fs::path draft = work.path() / "package";
    const ExportedTests tests =
        export_tests(session, draft / "data", request.draws, settings.selection.seed);
    const std::size_t submissions = package.add_submissions();
    package.add_statement();
    package.add_manifests(tests.scored);
    package.write_to(draft);
    fs::rename(draft, folder, error);
    if (error) throw_errno("make " + display_path(folder), error.value());

    const std::string drawn = tests.drawn == 0 ? ""
                                               : fmt::format(" ({} drawn with --seed {})",
                                                             tests.drawn, settings.selection.seed);
    return fmt::format("Exported {}: ICPC {}, {}{}, {}.", display_path(folder), request.version,
                       counted(tests.count, "test"), drawn, counted(submissions, "submission"));
}

}  // namespace harness::commands::exporting

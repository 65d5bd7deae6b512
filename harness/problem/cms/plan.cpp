// The two files that list a CMS task's tests: gen/GEN, and task-maker's gen/cases.gen.
#include <algorithm>
#include <map>

#include "problem/cms/cms.hpp"
#include "problem/keys.hpp"
#include "problem/recipe.hpp"
#include "text/words.hpp"

namespace harness::cms {
namespace fs = std::filesystem;
namespace {

Setting part_of(const Setting& line, const char* key, std::string_view text) {
    return scalar_setting(key, std::string(trimmed(text.substr(0, text.find('#')))), line.where);
}

void open_subtask(Plan& plan, const Setting& points, std::string name) {
    plan.subtasks.push_back(
        {points.number_in(0, 1e18, "points"), 0, points.where, std::move(name)});
}

void add_test(Plan& plan, PlannedTest test) {
    plan.tests.push_back(std::move(test));
    if (!plan.subtasks.empty()) ++plan.subtasks.back().tests;
}

Plan read_gen(const ProblemTerms& problem, const fs::path& file) {
    Plan plan;
    const auto generator = cms_program(problem, {"gen/generatore", "gen/generator"});
    const auto validator = cms_program(problem, {"gen/valida", "gen/validator"});
    for (const Setting& line : read_manifest_lines(file)) {
        const std::string_view text = line.scalar;
        const std::string_view comment = text.starts_with('#') ? trimmed(text.substr(1)) : "";
        const bool copied = comment.starts_with("COPY:");
        const std::string_view rest = comment.substr(comment.find(':') + 1);
        if (comment.starts_with("ST:")) {
            open_subtask(plan, part_of(line, "ST", rest), "");
        } else if (comment.starts_with("STNAME:") && !plan.subtasks.empty()) {
            plan.subtasks.back().name = part_of(line, "STNAME", rest).scalar;
        } else if (comment.starts_with("STDEP:") && !plan.subtasks.empty()) {
            for (const std::string& name : part_of(line, "STDEP", rest).words())
                plan.subtasks.back().dependencies.push_back(name);
        } else if (copied || !text.starts_with('#')) {
            std::vector<std::string> arguments{"{input}"};
            if (!plan.subtasks.empty()) arguments.push_back(std::to_string(plan.subtasks.size()));
            add_test(plan, {part_of(line, "COPY", copied ? rest : text), copied, generator,
                            validator, arguments});
        }
    }
    return plan;
}

class CasesReader {
public:
    explicit CasesReader(const ProblemTerms& problem) : problem_(problem) {}

    Plan read(const fs::path& file) {
        for (const Setting& given : read_manifest_lines(file)) {
            const Setting line = part_of(given, "this line", given.scalar);
            if (line.scalar.starts_with(':')) {
                read_command(part_of(line, "this command", line.scalar.substr(1)));
            } else if (!line.scalar.empty()) {
                add(line, false, generator_);
            }
        }
        return std::move(plan_);
    }

private:
    struct Named {
        Source source;
        std::vector<std::string> parameters;
    };
    using Programs = std::map<std::string, Named>;

    // What follows the first `count` words.
    static Setting after(const Setting& line, std::size_t count, const char* key) {
        std::string_view text = line.scalar;
        for (; count > 0; --count) {
            text = trimmed(text.substr(std::min(text.find_first_of(" \t"), text.size())));
        }
        return part_of(line, key, text);
    }

    void read_command(const Setting& line) {
        const std::vector<std::string> words = line.words();
        if (words.size() < 2) line.refuse("this command lacks its argument", "add it");
        const std::string& verb = words[0];
        if (verb == "GEN") {
            define_or_choose(line, generators_, generator_);
        } else if (verb == "VAL") {
            define_or_choose(line, validators_, validator_);
        } else if (verb == "SUBTASK") {
            open_subtask(plan_, part_of(line, "SUBTASK", words[1]), after(line, 2, "name").scalar);
            generator_ = validator_ = "default";
        } else if (verb == "STDEP" && !plan_.subtasks.empty()) {
            std::vector<std::string>& names = plan_.subtasks.back().dependencies;
            names.insert(names.end(), words.begin() + 1, words.end());
        } else if (verb == "COPY") {
            add(after(line, 1, "COPY"), true, "");
        } else if (verb == "RUN") {
            add(after(line, 2, "RUN"), false, words[1]);
        } else if (verb != "CONSTRAINT") {
            line.refuse("cases.gen has no command " + quoted_excerpt(verb),
                        "use GEN, VAL, SUBTASK, STDEP, CONSTRAINT, COPY or RUN");
        }
    }

    void define_or_choose(const Setting& line, Programs& programs, std::string& current) const {
        const std::vector<std::string> words = line.words();
        if (words.size() > 2) {
            const fs::path path =
                existing_path(part_of(line, "the program", words[2]), problem_.root);
            programs[words[1]] = {cms_source(path), {words.begin() + 3, words.end()}};
        } else if (programs.contains(words[1])) {
            current = words[1];
        } else {
            line.refuse("'" + words[1] + "' is not yet defined", "give its path after its name");
        }
    }

    void add(const Setting& line, bool copied, const std::string& generator) {
        PlannedTest test{line, copied};
        std::map<std::string, std::string> variables{
            {"$INPUT", "{input}"},
            {"$ST_NUM", std::to_string(std::max<std::size_t>(plan_.subtasks.size(), 1) - 1)},
            {"$ST_NAME", plan_.subtasks.empty() ? "" : plan_.subtasks.back().name}};
        if (const auto found = generators_.find(generator); found != generators_.end()) {
            test.generator = found->second.source;
            const std::vector<std::string>& names = found->second.parameters;
            const std::vector<std::string> values = line.words();
            for (std::size_t i = 0; i < std::min(names.size(), values.size()); ++i)
                variables["$" + names[i]] = values[i];
        }
        if (const auto found = validators_.find(validator_); found != validators_.end()) {
            test.validator = found->second.source;
            test.validator_arguments = found->second.parameters;
            if (test.validator_arguments.empty()) test.validator_arguments = {"$INPUT", "$ST_NUM"};
            for (std::string& word : test.validator_arguments) {
                if (variables.contains(word)) word = variables[word];
            }
        }
        add_test(plan_, std::move(test));
    }

    const ProblemTerms& problem_;
    Plan plan_;
    Programs generators_;
    Programs validators_;
    std::string generator_ = "default";
    std::string validator_ = "default";
};

}  // namespace

fs::path plan_file_in(const fs::path& folder) {
    for (const char* name : {"gen/cases.gen", "gen/GEN"}) {
        if (fs::exists(folder / name)) return folder / name;
    }
    return {};
}

Plan read_plan(const ProblemTerms& problem) {
    const fs::path file = plan_file_in(problem.root);
    if (file.empty()) return {};
    return file.filename() == "GEN" ? read_gen(problem, file) : CasesReader(problem).read(file);
}

}  // namespace harness::cms

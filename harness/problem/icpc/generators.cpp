// Names, numbers and seeds must be those of `bt generate`, since setters use both tools.
#include "problem/icpc/generators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <set>

#include "os/folders.hpp"
#include "problem/keys.hpp"
#include "problem/listing.hpp"
#include "problem/old_python.hpp"
#include "problem/store.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"
#include "toolchain/source_text.hpp"

namespace harness::icpc {
namespace fs = std::filesystem;
namespace {

constexpr long most_count = 100;
constexpr std::array text_extensions{
    "in",           "ans",         "out",  "in.statement", "ans.statement", "in.download",
    "ans.download", "interaction", "yaml", "hint",         "desc"};
constexpr std::array picture_extensions{"png", "jpg", "svg", "pdf"};
constexpr std::array top_folders{
    "sample",       "secret",          "invalid_output", "invalid_answer",    "invalid_input",
    "valid_output", "invalid_outputs", "invalid_inputs", "testing_tool_test", "fuzz"};

bool has_key(const Setting& node, const std::string& key) { return node[key].key == key; }

// Early versions of the file say `input` for `generate`.
bool describes_a_test(const Setting& node) {
    if (node.kind != Setting::Kind::map) return true;
    const auto has = [&](const char* key) { return has_key(node, key); };
    return has("copy") || has("generate") || has("input") || has("count") || has("match") ||
           std::ranges::any_of(text_extensions, has);
}

std::vector<long> count_values(const Setting& node) {
    if (node.kind != Setting::Kind::map || !node["count"]) return {1};
    const Setting& count = node["count"];
    const auto integer = [&](const std::string& text) {
        return static_cast<long>(
            scalar_setting("count", text, count.where).number_in(-1e15, 1e15, "a number"));
    };
    std::vector<long> values;
    if (count.kind == Setting::Kind::list) {
        for (const Setting& item : count.children) values.push_back(integer(item.text()));
    } else {
        const std::size_t dots = count.text().find("..=");
        const bool range = dots != std::string::npos;
        const long last = integer(count.scalar.substr(range ? dots + 3 : 0));
        for (long value = range ? integer(count.scalar.substr(0, dots)) : 1;
             value <= last && std::ssize(values) <= most_count; ++value) {
            values.push_back(value);
        }
    }
    if (values.empty() || std::ssize(values) > most_count ||
        std::set(values.begin(), values.end()).size() != values.size()) {
        count.refuse("'count' should give from 1 to 100 different values",
                     "write a number, a list such as [2, 3, 5], or a range such as 4..=9");
    }
    return values;
}

std::size_t count_padding(const std::vector<long>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    if (most - least != std::ssize(values) - 1) return 1;
    return std::max(std::to_string(least).size(), std::to_string(most).size());
}

std::size_t numbered_tests_in(const Setting& folder) {
    std::size_t total = 0;
    for (const Setting* child : children_of(folder)) {
        if (!describes_a_test(*child)) {
            total += numbered_tests_in(*child);
        } else if (folder["data"].kind == Setting::Kind::list) {
            total += count_values(*child).size();
        }
    }
    return total;
}

std::string numbered_name(std::size_t number, std::size_t total, const std::string& key) {
    return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), key.empty() ? "" : "-",
                       key);
}

void check_name(const Setting& node, const std::string& name) {
    const auto allowed = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
    };
    if (!name.empty() && name[0] != '.' && name[0] != '-' && std::ranges::all_of(name, allowed))
        return;
    node.refuse(quoted_excerpt(name) + " cannot name a test or a group",
                "use only letters, digits, _ . and -");
}

// What a folder passes down.
struct Config {
    const Setting* solution = nullptr;  // null: an accepted one
    std::string salt;
    std::size_t retries = 1;

    Config with(const Setting& node) const {
        Config config = *this;
        if (node.kind != Setting::Kind::map) return config;
        if (has_key(node, "solution")) config.solution = &node["solution"];
        if (node["random_salt"]) config.salt = node["random_salt"].text();
        if (node["retries"]) config.retries = node["retries"].number_in(1, 10000, "a count");
        return config;
    }
};

class GeneratorsReader {
public:
    GeneratorsReader(const Package& package, const GeneratedFiles& generated, const Setting& root)
        : package_(package),
          problem_(package.problem),
          generated_(generated),
          root_(root),
          folder_(problem_.root / "generators"),
          numbered_total_(numbered_tests_in(root)) {}

    DescribedData read() {
        const Config config = Config{}.with(root_);
        read_group_settings(root_, package_.data);
        for (const char* name : top_folders) {
            const Setting& node = root_["data"][name];
            if (node) read_folder(node, package_.data / name, config);
        }
        return std::move(data_);
    }

private:
    using Inputs = std::vector<fs::path>;

    void read_group_settings(const Setting& node, const fs::path& folder) {
        for (const char* name : {"test_group.yaml", "testdata.yaml"}) {
            if (node[name].kind != Setting::Kind::map || node[name].children.empty()) continue;
            if (generated_.is_given(folder / name)) continue;
            data_.settings[folder / name] = node[name];
            const FileRecipe file{folder / name, stored_text(yaml_text(node[name]))};
            problem_.tests.other_recipes.push_back(
                std::make_shared<TestRecipe>(TestRecipe{.others = {file}}));
        }
    }

    // Gives the tests at or below it, and the originals of those that they include.
    Inputs read_folder(const Setting& node, const fs::path& folder, Config config) {
        config = config.with(node);
        read_group_settings(node, folder);
        const Inputs included = included_by(node);
        const std::vector<const Setting*> children = children_of(node);
        const bool numbered = node["data"].kind == Setting::Kind::list;
        const std::size_t groups = std::ranges::count_if(
            children, [](const Setting* child) { return !describes_a_test(*child); });
        std::size_t group_number = 0;
        Inputs all = included;
        for (const Setting* child : children) {
            Inputs own;
            if (describes_a_test(*child)) {
                own = read_tests(*child, folder, numbered, config.with(*child));
            } else {
                const std::string name =
                    numbered ? numbered_name(++group_number, groups, child->key) : child->key;
                check_name(*child, name);
                own = read_folder(*child, folder / name, config);
            }
            all.insert(all.end(), own.begin(), own.end());
        }
        for (const fs::path& original : included) include(original, folder);
        keyed_[node.key].push_back(all);
        return all;
    }

    Inputs included_by(const Setting& node) {
        Inputs inputs;
        for (const Setting& item : node["include"].items()) {
            const std::vector<Inputs>& matches = keyed_[item.text()];
            if (matches.size() != 1) {
                item.refuse(fmt::format("'{}' is the key of {} earlier test or group", item.scalar,
                                        matches.empty() ? "no" : "more than one"),
                            "include one by a key of its own, without its number or folder");
            }
            inputs.insert(inputs.end(), matches[0].begin(), matches[0].end());
        }
        return inputs;
    }

    void include(const fs::path& original, const fs::path& folder) {
        TestRecipe recipe = data_.tests.at(original);
        const auto move = [&](FileRecipe& file) {
            if (generated_.is_given(file.home)) file = {file.home, file.home};
            file.home = folder / file.home.filename();
        };
        move(recipe.input);
        move(recipe.answer);
        std::ranges::for_each(recipe.others, move);
        const fs::path own_settings = fs::path(original).replace_extension(".yaml");
        if (data_.settings.contains(own_settings)) {
            data_.settings.emplace(folder / own_settings.filename(), data_.settings[own_settings]);
        }
        add(root_, folder / original.filename(), std::move(recipe));
    }

    void add(const Setting& node, const fs::path& input, TestRecipe recipe) {
        data_.tests.emplace(input, std::move(recipe));
        if (data_.tests.size() <= most_package_entries) return;
        node.refuse("this describes over " + with_commas(most_package_entries) + " tests",
                    "lower the counts, or include fewer");
    }

    Inputs read_tests(const Setting& node, const fs::path& folder, bool numbered,
                      const Config& config) {
        const std::vector<long> values = count_values(node);
        const bool counted = node.kind == Setting::Kind::map && node["count"];
        Inputs inputs;
        for (const long value : values) {
            std::string name =
                numbered ? numbered_name(++test_number_, numbered_total_, node.key) : node.key;
            if (counted) name += fmt::format("-{:0{}}", value, count_padding(values));
            check_name(node, name);
            const fs::path input = folder / (name + ".in");
            add(node, input, recipe_of(node, folder / name, config, value));
            keyed_[node.key].push_back({input});
            inputs.push_back(input);
        }
        return inputs;
    }

    // The keys of a test, also where it is given as a lone command or path.
    static Setting keys_of(const Setting& node) {
        if (node.kind == Setting::Kind::map && !node["input"]) return node;
        Setting keys = node;
        const Setting lone = node.kind == Setting::Kind::map ? node["input"] : node;
        keys.kind = Setting::Kind::map;
        if (!lone) return keys;
        const std::string& text = lone.text();
        keys.children.push_back(
            text.ends_with(".in") && text.find(' ') == std::string::npos
                ? scalar_setting("copy", text.substr(0, text.size() - 3), lone.where)
                : scalar_setting("generate", text, lone.where));
        return keys;
    }

    FileRecipe file_of(const Setting& keys, const fs::path& stem, const std::string& extension) {
        const fs::path home = stem.string() + "." + extension;
        const Setting& literal = keys[extension];
        if (extension == "yaml" && literal.kind == Setting::Kind::map) {
            data_.settings[home] = literal;
            return {home, stored_text(yaml_text(literal))};
        }
        if (literal.kind == Setting::Kind::map) return {home};  // a link, resolved later
        if (literal) return {home, literal_file(literal.text())};
        if (keys["copy"]) {
            const fs::path source = tidy_path(folder_ / (keys["copy"].text() + "." + extension));
            if (fs::exists(source)) return {home, source};
        }
        return {.home = home, .written_as = "testcase." + extension};
    }

    TestRecipe recipe_of(const Setting& node, const fs::path& stem, const Config& config,
                         long count) {
        const Setting keys = keys_of(node);
        std::map<std::string, FileRecipe> files;
        for (const char* one : text_extensions) files[one] = file_of(keys, stem, one);
        for (const char* one : picture_extensions) files[one] = file_of(keys, stem, one);
        for (auto& [extension, file] : files) {
            if (extension == "yaml" || keys[extension].kind != Setting::Kind::map) continue;
            const auto target = files.find(keys[extension]["link"].text());
            if (target != files.end())
                file = {file.home, target->second.source, target->second.written_as};
        }
        const bool shown_only = !files["in.download"].source.empty() ||
                                !files["interaction"].source.empty() ||
                                !files["in.statement"].source.empty();
        TestRecipe recipe{.input = files.extract("in").mapped(),
                          .input_may_be_empty = false,
                          .answer = files.extract("ans").mapped()};
        for (auto& [extension, file] : files) recipe.others.push_back(std::move(file));
        if (!generated_.is_given(recipe.input.home)) {
            if (keys["generate"]) {
                recipe.call = call_of(keys, config, count);
            } else if (recipe.input.source.empty() && !shown_only) {
                node.refuse("nothing gives the input of " + display_path(stem),
                            keys["copy"] ? "add generators/" + keys["copy"].text() + ".in"
                                         : "give it `generate`, `copy` or `in`");
            }
        }
        choose_answer(recipe, stem, config);
        return recipe;
    }

    GeneratorCall call_of(const Setting& keys, const Config& config, long count) {
        Setting command = keys["generate"];
        command.scalar = with_constants(command.text(), problem_.solution_template.constants);
        if (keys["count"]) replace_all(command.scalar, "{count}", std::to_string(count));
        const long seed = seed_of_command(config.salt, count, command.scalar);
        const std::vector<std::string> words = command_words(command);
        GeneratorCall call{.program = generator_named(words[0], command)};
        for (std::size_t retry = 0; retry < config.retries; ++retry) {
            std::vector<std::string>& arguments = call.attempts.emplace_back();
            for (std::size_t i = 1; i < words.size(); ++i) {
                arguments.push_back(
                    with_seed(words[i], (seed + static_cast<long>(retry)) % (1L << 31)));
                replace_all(arguments.back(), "{name}", "testcase");
            }
        }
        return call;
    }

    // A generator may be a name for a list of files, of which the first is its entry point.
    std::size_t generator_named(const std::string& name, const Setting& command) {
        std::vector<Setting> files = root_["generators"][name].items();
        if (files.empty()) files.push_back(scalar_setting("the generator", name, command.where));
        Source source = icpc_program(package_, existing_path(files[0], folder_));
        for (std::size_t i = 1; i < files.size(); ++i) {
            const fs::path folder = existing_path(files[i], folder_).parent_path();
            if (folder != source.path.parent_path()) source.include_dirs.push_back(folder);
        }
        return program_index(problem_.tests, source);
    }

    void choose_answer(TestRecipe& recipe, const fs::path& stem, const Config& config) {
        const std::string top = *stem.lexically_relative(package_.data).begin();
        if (top != "sample" && top != "secret" && top != "fuzz") return;
        recipe.empty_answer = problem_.judges.interactor || problem_.calls.passes != Passes::single;
        if (recipe.empty_answer || !recipe.answer.source.empty() || !package_.answers_are_outputs ||
            generated_.is_given(recipe.answer.home)) {
            return;
        }
        Source solver = problem_.solution_template;
        if (config.solution == nullptr) {
            solver.path = accepted_solution();
        } else if (*config.solution) {
            const std::string& typed = config.solution->text();
            const bool from_root = typed.starts_with('/');
            solver.path = existing_path(
                scalar_setting("solution", typed.substr(from_root ? 1 : 0), config.solution->where),
                from_root ? problem_.root : folder_);
        }
        if (solver.path.empty()) return;
        solver.name = solver.path.lexically_relative(problem_.root);
        recipe.solver = program_index(problem_.tests, with_python_version(solver));
    }

    const fs::path& accepted_solution() {
        if (accepted_) return *accepted_;
        for (const fs::path& entry : entries_of(problem_.root / "submissions" / "accepted")) {
            if (!missing_toolchain({.path = entry})) return accepted_.emplace(entry);
        }
        return accepted_.emplace();
    }

    const Package& package_;
    Problem& problem_;
    const GeneratedFiles& generated_;
    const Setting& root_;
    fs::path folder_;
    std::size_t numbered_total_;

    DescribedData data_;
    std::size_t test_number_ = 0;
    std::map<std::string, std::vector<Inputs>> keyed_;  // what each key would include
    std::optional<fs::path> accepted_;
};

// Versions of BAPCtools number tests differently, so only the keys in their names are compared.
bool is_generated(const Setting& node, const std::vector<std::string>& names) {
    if (node.kind != Setting::Kind::map) return true;
    std::size_t described = 0;
    for (const Setting* child : children_of(node)) {
        std::vector<std::string> matching;
        for (const std::string& name : names) {
            const std::size_t at = name.find(child->key);
            if (at != std::string::npos) matching.push_back(name.substr(at + child->key.size()));
        }
        if (!describes_a_test(*child)) {
            if (!is_generated(*child, matching)) return false;
        } else if (child->kind != Setting::Kind::map || (*child)["generate"] || (*child)["in"] ||
                   (*child)["copy"] || (*child)["input"]) {
            if (matching.empty()) return false;
            described += count_values(*child).size();
        }
    }
    return names.size() >= std::max<std::size_t>(described, node["include"] ? 1 : 0);
}

std::vector<std::string> given_tests_in(const Package& package, const GeneratedFiles& generated,
                                        const fs::path& folder) {
    std::vector<std::string> names = files_below(folder);
    std::erase_if(names, [&](const std::string& name) {
        const fs::path answer = fs::path(folder / name).replace_extension(".ans");
        return !name.ends_with(".in") || !generated.is_given(folder / name) ||
               !(package.problem.judges.interactor || generated.is_given(answer));
    });
    return names;
}

// Whether data/ has every test under the name that it would get today, and lacks only includes or
// settings, which can then be added. Old dialects may not be readable, and have no need to be.
bool can_be_completed(const Package& package, const GeneratedFiles& generated,
                      const Setting& root) {
    Problem scratch = package.problem;
    const Package trial{scratch, package.legacy, package.graded, package.answers_are_outputs,
                        package.data};
    DescribedData described;
    try {
        described = GeneratorsReader(trial, generated, root).read();
    } catch (const Error&) {
        return false;
    }
    bool lacking = std::ranges::any_of(
        described.settings, [&](const auto& entry) { return !generated.is_given(entry.first); });
    for (const auto& [input, recipe] : described.tests) {
        const fs::path top = *input.lexically_relative(package.data).begin();
        if ((top != "sample" && top != "secret") || generated.is_given(input)) continue;
        const bool included = described.tests.contains(recipe.input.source);
        if (!included) return false;
        lacking = true;
    }
    return lacking;
}

}  // namespace

std::vector<const Setting*> children_of(const Setting& folder) {
    const Setting& data = folder["data"];
    std::vector<const Setting*> children;
    if (data.kind != Setting::Kind::list) {
        for (const Setting& entry : data.entries()) children.push_back(&entry);
        std::ranges::sort(children, {}, &Setting::key);
        return children;
    }
    for (const Setting& item : data.children) {
        for (const Setting& entry : item.entries()) children.push_back(&entry);
    }
    return children;
}

DescribedData read_generators(const Package& package, const GeneratedFiles& generated) {
    Problem& problem = package.problem;
    const Setting root = read_manifest(problem.root / "generators" / "generators.yaml");
    const Setting& data = root["data"];
    if (data.kind == Setting::Kind::list) {
        if (!given_tests_in(package, generated, package.data / "secret").empty()) return {};
        data.refuse("the outermost 'data' should not be a list", "give it `sample:` and `secret:`");
    }
    const auto is_made = [&](const char* name) {
        return is_generated(data[name], given_tests_in(package, generated, package.data / name));
    };
    if (is_made("sample") && is_made("secret") && !can_be_completed(package, generated, root))
        return {};
    return GeneratorsReader(package, generated, root).read();
}

}  // namespace harness::icpc

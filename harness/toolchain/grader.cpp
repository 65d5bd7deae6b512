#include "toolchain/grader.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "model/diagnostic.hpp"
#include "model/limits.hpp"
#include "os/files.hpp"
#include "text/printable.hpp"
#include "text/words.hpp"
#include "toolchain/bundle.hpp"
#include "toolchain/source_text.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

using Tokens = std::vector<std::string_view>;

std::string source_text_of(const fs::path& file) {
    return cleaned_source(read_file(file, 16 * mib));
}

bool is_in_language(const fs::path& file, const Language& language) {
    const Language* own = language_of_extension(file);
    if (own == &language) return true;
    // As .py is to PyPy.
    return !language.preprocessed() && own != nullptr &&
           (language.owns(file) || language.owns_header(file));
}

// Python's logical lines, with their indentation, and without comments and long strings.
Words python_statements(std::string_view text) {
    Words statements{""};
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'') {
            const std::string quote(text.substr(at).starts_with(std::string(3, c)) ? 3 : 1, c);
            for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote);
                 ++at) {
                if (text[at] == '\\') ++at;
            }
            at += quote.size() - 1;
        } else if (c == '#') {
            at = std::min(text.find('\n', at), text.size()) - 1;
        } else if (c == '\\') {
            ++at;
        } else if (c == '\n' && depth <= 0) {
            statements.emplace_back();
        } else {
            if (c == '(' || c == '[' || c == '{') ++depth;
            if (c == ')' || c == ']' || c == '}') --depth;
            statements.back() += c;
        }
    }
    return statements;
}

struct PythonModule {
    std::set<std::string, std::less<>> definitions;
    bool acts = false;  // it does more than define and set things up
};

PythonModule python_module(const fs::path& file) {
    PythonModule module;
    for (const std::string& statement : python_statements(source_text_of(file))) {
        const Tokens tokens = code_tokens(statement);
        if (tokens.size() < 2 || !is_name_letter(statement[0])) continue;
        if (tokens[0] == "def" || tokens[0] == "class") {
            module.definitions.emplace(tokens[1]);
        } else if (tokens[0] != "import" && tokens[0] != "from") {
            const bool sets = tokens[1] == "=" || tokens[1] == "," || tokens[1] == ":";
            module.acts |= !sets && !statement.starts_with("sys.setrecursionlimit");
        }
    }
    return module;
}

// The module from which the grader takes one of the solution's definitions; empty if none.
std::string module_imported_by(const fs::path& grader, const fs::path& solution) {
    const auto definitions = python_module(solution).definitions;
    const auto is_defined = [&](std::string_view name) { return definitions.contains(name); };
    const Words statements = python_statements(source_text_of(grader));
    std::map<std::string_view, std::string_view> modules;  // by the name that the grader uses
    std::string_view starred;
    for (const std::string& statement : statements) {
        const Tokens tokens = code_tokens(statement);
        if (tokens.size() > 3 && tokens[0] == "from" && tokens[2] == "import") {
            if (std::any_of(tokens.begin() + 3, tokens.end(), is_defined))
                return std::string(tokens[1]);
            const bool settled = fs::exists(grader.parent_path() / (std::string(starred) + ".py"));
            if (tokens[3] == "*" && !settled) starred = tokens[1];
            continue;
        }
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            if (tokens[0] == "import") {
                modules[tokens[i]] = tokens[i - 1] == "as" && i > 2 ? tokens[i - 2] : tokens[i];
            } else if (i > 1 && tokens[i - 1] == "." && is_defined(tokens[i]) &&
                       modules.contains(tokens[i - 2])) {
                return std::string(modules[tokens[i - 2]]);
            }
        }
    }
    const bool calls_it = std::ranges::any_of(statements, [&](const std::string& statement) {
        return std::ranges::any_of(code_tokens(statement), is_defined);
    });
    return calls_it ? std::string(starred) : "";
}

// The name after `unit`; empty for a program.
std::string pascal_unit_of(const fs::path& file) {
    const std::string text = lowercase(source_text_of(file));
    for (const std::string_view line : split_lines(text)) {
        const Tokens tokens = code_tokens(line);
        if (tokens.size() > 2 && tokens[0] == "unit" && tokens[2] == ";")
            return std::string(tokens[1]);
    }
    return {};
}

std::string module_name(const Layout& layout, const Source& source) {
    const std::string rule = layout.language->text("main_rule");
    std::string name;
    if (rule == "statements") name = module_imported_by(layout.grader, layout.path);
    if (rule == "program") name = pascal_unit_of(layout.path);
    if (name.empty()) name = source.module;
    return name.empty() ? layout.path.stem().string() : name;
}

// A judge puts them beside the solution, where they win over the solution's own.
void add_grader_headers(Layout& layout) {
    for (const fs::path& file : fs::directory_iterator(layout.grader.parent_path())) {
        std::error_code dangling;
        if (layout.language->owns_header(file) && fs::is_regular_file(file, dangling)) {
            layout.files[layout.folder / file.filename()] = file;
        }
    }
}

// A header may hold it, or the source may include the grader.
bool defines_main(Source source) {
    source.graders.clear();
    const Bundle bundle = gather_bundle(source, layout_of(source), {}, {});
    return std::ranges::any_of(bundle.files, [](const auto& file) {
        return std::ranges::count(code_tokens(file.second.text), "main") > 0;
    });
}

// A source that is no program is reported when it is built.
std::optional<Layout> layout_if_any(const Source& source) {
    try {
        return layout_of(source);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

void add_grader(Layout& layout, const Source& source) {
    const Language& language = *layout.language;
    const auto fitting = std::ranges::find_if(
        source.graders, [&](const fs::path& file) { return is_in_language(file, language); });
    if (fitting == source.graders.end()) return;
    const fs::path grader =
        fs::canonical(fs::absolute(*fitting).parent_path()) / fitting->filename();
    if (grader == layout.path) return;
    layout.grader = grader;
    fs::path place = grader;
    if (!language.list("import_paths").empty()) {
        // The grader imports the solution by name, so the two have to be neighbours.
        place = layout.folder / grader.filename();
        if (layout.path != layout.folder) {
            layout.files.erase(layout.path);
            layout.files[layout.folder /
                         (module_name(layout, source) + grader.extension().string())] = layout.path;
        }
    } else {
        // A folder may hold a grader of its own.
        if (layout.folder / grader.filename() != layout.path)
            layout.files.erase(layout.folder / grader.filename());
    }
    layout.files[place] = grader;
    if (language.preprocessed() && grader.parent_path() != layout.folder)
        add_grader_headers(layout);
    if (!language.preprocessed() || !layout.files.contains(layout.main)) layout.main = place;
}

bool has_grader(const Source& source) {
    if (source.graders.empty()) return false;
    const std::optional<Layout> layout = layout_if_any(source);
    return layout && !layout->grader.empty();
}

bool needs_grader(const Source& source) {
    if (source.graders.empty()) return false;
    const std::optional<Layout> layout = layout_if_any(source);
    if (!layout || layout->grader.empty()) return false;
    const std::string rule = layout->language->text("main_rule");
    if (rule == "function") return !defines_main(source);
    if (layout->path == layout->folder) return false;
    if (rule == "program") return !pascal_unit_of(layout->path).empty();
    return rule == "statements" && !python_module(layout->path).acts &&
           !module_imported_by(layout->grader, layout->path).empty();
}

fs::path find_grader(const Source& source, const fs::path& root) {
    const std::optional<Layout> layout = layout_if_any(source);
    if (!layout || layout->language == nullptr) return {};
    const std::string extension = lowercase(layout->main.extension().string());
    const std::set<std::string> stems{"grader", "sample_grader", "sample-grader"};
    std::vector<fs::path> folders;
    for (const fs::path& top : {layout->folder, root}) {
        if (top == layout->folder && !folders.empty()) break;
        for (const char* below : {"", "grader", "graders"}) {
            folders.push_back(top / below);
            folders.push_back(top / below / layout->language->name);
            if (!extension.empty()) folders.push_back(top / below / extension.substr(1));
        }
    }
    Source graded = source;
    for (const fs::path& folder : folders) {
        std::error_code absent;
        std::set<fs::path> found;
        for (const fs::path& file : fs::directory_iterator(folder, absent)) {
            if (stems.contains(lowercase(file.stem().string())) &&
                fs::is_regular_file(file, absent))
                found.insert(file);
        }
        graded.graders = {found.begin(), found.end()};
        if (!found.empty() && needs_grader(graded)) return layout_of(graded).grader;
    }
    return {};
}

}  // namespace harness::inline toolchain

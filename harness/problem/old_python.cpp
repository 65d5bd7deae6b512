#include "problem/old_python.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"
#include "problem/listing.hpp"
#include "text/printable.hpp"
#include "text/words.hpp"
#include "toolchain/build.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_bytes_read = 1U << 18U;

bool is_print_statement(std::string_view line) {
    if (line.starts_with("print>>") || line.starts_with("print\"")) return true;
    if (!line.starts_with("print ")) return false;
    const char next = trimmed(line.substr(5)).front();
    return std::isalnum(static_cast<unsigned char>(next)) != 0 ||
           std::string_view("\"'>_").find(next) != std::string_view::npos;
}

bool has_print_statement(std::string_view text) {
    bool in_string = false;
    for (const std::string_view line : split_lines(text)) {
        if (!in_string && is_print_statement(trimmed(line))) return true;
        for (const char* quotes : {R"(""")", "'''"}) {
            for (auto at = line.find(quotes); at != std::string_view::npos;
                 at = line.find(quotes, at + 3)) {
                in_string = !in_string;
            }
        }
    }
    return false;
}

bool is_python2(const fs::path& file) {
    if (file.extension() != ".py" || !fs::is_regular_file(file)) return false;
    const std::string text = read_file(file, most_bytes_read);
    const std::string first_line = text.substr(0, text.find('\n'));
    if (first_line.starts_with("#!") && first_line.find('3') != std::string::npos) return false;
    const auto has = [&](const std::string& part) { return text.find(part) != std::string::npos; };
    const auto calls_builtin = [&](const std::string& name) {
        const auto follows = [&](char before) { return has(before + name + "("); };
        return std::ranges::any_of(std::string_view(" \t\n([,="), follows) && !has(name + " =") &&
               !has(name + "=") && !has("def " + name) && !has("import " + name) &&
               !has("version_info");
    };
    return has_print_statement(text) || calls_builtin("xrange") || calls_builtin("raw_input");
}

}  // namespace

Source with_python_version(Source source) {
    if (!source.language.empty()) return source;
    std::vector<fs::path> files{source.path};
    for (const fs::path& file : entries_of(source.path)) {
        if (is_source_file(file) && file.extension() != ".py") return source;
        files.push_back(file);
    }
    if (std::ranges::any_of(files, is_python2)) source.language = "python2";
    return source;
}

}  // namespace harness::inline problem

#include "problem/old_python.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include "os/files.hpp"
#include "text/printable.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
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

}  // namespace

Source with_python_version(Source source) {
    if (!source.language.empty() || source.path.extension() != ".py" ||
        !std::filesystem::is_regular_file(source.path)) {
        return source;
    }
    const std::string text = read_file(source.path, most_bytes_read);
    const std::string first_line = text.substr(0, text.find('\n'));
    if (first_line.starts_with("#!") && first_line.find('3') != std::string::npos) return source;
    const auto has = [&](const std::string& part) { return text.find(part) != std::string::npos; };
    const auto calls_builtin = [&](const std::string& name) {
        return has(" " + name + "(") && !has(name + " =") && !has(name + "=") &&
               !has("def " + name) && !has("import " + name) && !has("version_info");
    };
    if (has_print_statement(text) || calls_builtin("xrange") || calls_builtin("raw_input")) {
        source.language = "python2";
    }
    return source;
}

}  // namespace harness::inline problem

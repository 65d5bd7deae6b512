#include "toolchain/imports.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "text/words.hpp"

namespace harness::inline toolchain {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t longest_import = 255;

// The first "name" or <name> of `text`, and where it ends.
std::optional<LeadingInclude> delimited_name(std::string_view text, std::string_view openers) {
    const std::size_t open = text.find_first_of(openers);
    if (open == nowhere) return std::nullopt;
    const bool angled = text[open] == '<';
    const std::size_t close = text.find(angled ? '>' : '"', open + 1);
    if (close == nowhere || close == open + 1 || close - open > longest_import) return std::nullopt;
    return LeadingInclude{
        {std::string(text.substr(open + 1, close - open - 1)), angled}, open, close + 1};
}

bool is_name_byte(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || c == '.' || c == '/' || c == '-';
}

void add_names(std::string_view text, std::set<std::string>& names) {
    for (auto at = text.begin(); (at = std::find_if(at, text.end(), is_name_byte)) != text.end();) {
        const auto end = std::find_if_not(at, text.end(), is_name_byte);
        const std::string name(at, end);
        at = end;
        if (name.size() > longest_import || name.find_first_not_of("./") == nowhere) continue;
        names.insert(name);
        // Of Python's `a.b`, the package `a`.
        const std::string package = name.substr(0, name.find('.'));
        if (!package.empty()) names.insert(package);
    }
}

}  // namespace

std::vector<Include> includes_in(std::string_view text) {
    std::vector<Include> includes;
    for (std::size_t at = text.find('#'); at != nowhere; at = text.find('#', at)) {
        const std::string_view line = text.substr(at + 1, text.find('\n', at) - at - 1);
        at += line.size() + 1;
        const bool is_macro = trimmed(line).starts_with("define");
        if (!is_macro && line.find("include") == nowhere) continue;
        std::string_view rest = line;
        while (const auto found = delimited_name(rest, is_macro ? "\"" : "\"<")) {
            const bool names_file = !is_macro || found->include.name.find('.') != nowhere;
            if (names_file) includes.push_back(found->include);
            rest.remove_prefix(found->end);
        }
    }
    return includes;
}

std::optional<LeadingInclude> leading_include(std::string_view text) {
    std::size_t at = 0;
    while ((at = text.find_first_not_of(" \t\n", at)) != nowhere && text[at] == '/') {
        const bool block = text.substr(at, 2) == "/*";
        if (!block && text.substr(at, 2) != "//") return std::nullopt;
        const std::size_t end = text.find(block ? "*/" : "\n", at + 2);
        // A backslash carries a comment on to the next line.
        if (end == nowhere || trimmed(text.substr(at, end - at)).ends_with('\\')) return {};
        at = end + (block ? 2 : 1);
    }
    if (at == nowhere || text[at] != '#') return std::nullopt;
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    const auto found = delimited_name(line, "\"<");
    if (!found || trimmed(line.substr(1, found->begin - 1)) != "include") return std::nullopt;
    const std::string_view rest = trimmed(line.substr(found->end));
    if (!rest.empty() && !rest.starts_with("//")) return std::nullopt;
    return LeadingInclude{found->include, at, at + found->end};
}

Words names_imported(std::string_view text, const Words& keywords, char end) {
    std::set<std::string> names;
    for (const std::string& keyword : keywords) {
        for (std::size_t at = text.find(keyword); at != nowhere; at = text.find(keyword, at)) {
            const std::size_t begin = text.rfind(end, at) + 1;
            at = text.find(end, at + 1);
            add_names(text.substr(begin, at - begin), names);
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace harness::inline toolchain

#include "toolchain/user_paths.hpp"

#include <cctype>
#include <string_view>

#include "os/folders.hpp"
#include "text/words.hpp"

namespace harness::inline toolchain {
namespace {

// As in `a.go:3`, `a.pas(3,1)` and `"a.py", line 3`.
bool starts_with_line_number(std::string_view rest) {
    if (rest.starts_with("\", line ")) return true;
    return rest.size() > 1 && (rest[0] == ':' || rest[0] == '(') &&
           std::isdigit(static_cast<unsigned char>(rest[1])) != 0;
}

// Many tools give a copy's name without its folder, or after "./".
void spell_out(std::string& text, const std::string& name, const std::string& whole) {
    constexpr std::string_view openers = " \t\n(\"'";
    for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos;) {
        const std::size_t end = at + name.size();
        const std::size_t start =
            std::string_view(text).substr(0, at).ends_with("./") ? at - 2 : at;
        const bool alone = start == 0 || openers.find(text[start - 1]) != std::string_view::npos;
        if (alone && starts_with_line_number(std::string_view(text).substr(end))) {
            text.replace(start, end - start, whole);
            at = start + whole.size();
        } else {
            at = end;
        }
    }
}

}  // namespace

std::string with_user_paths(std::string text, const std::filesystem::path& copy_folder,
                            const Originals& originals) {
    const std::string folder = copy_folder.string() + "/";
    for (const auto& [name, original] : originals) {
        if (name != ".") spell_out(text, name, folder + name);
    }
    if (originals.empty() || text.find(folder) == std::string::npos) return text;
    // Backwards, so that a.cpp goes before a.c.
    for (auto file = originals.rbegin(); file != originals.rend(); ++file) {
        if (file->first != ".") replace_all(text, folder + file->first, display_path(file->second));
    }
    const std::string base = display_path(originals.at("."));
    replace_all(text, folder, base == "." ? "" : base + "/");
    return text;
}

}  // namespace harness::inline toolchain

#include "report/pages/markup.hpp"

#include <fmt/format.h>

#include "os/folders.hpp"
#include "text/printable.hpp"

namespace harness::inline report {

std::string element_html(std::string_view opening, std::string_view inner_html) {
    if (inner_html.empty()) return "";
    return fmt::format("<{}>{}</{}>", opening, inner_html, opening.substr(0, opening.find(' ')));
}

std::string text_html(std::string_view opening, std::string_view text) {
    return element_html(opening, html_escaped(without_tabs(text)));
}

std::string facts_html(const std::vector<GameFact>& facts) {
    std::string html;
    for (const GameFact& fact : facts) {
        if (fact.value.empty()) continue;
        html += element_html("div", text_html("dt", fact.name) + text_html("dd", fact.value));
    }
    return element_html("dl class=facts", html);
}

void write_page(const std::filesystem::path& page, std::string_view frame,
                const std::map<std::string_view, std::string>& parts_html,
                const std::function<void(AtomicFile&)>& write_body) {
    const std::filesystem::path assets = resource("assets");
    const std::string text = read_file(assets / frame);
    AtomicFile file(page);
    std::string_view rest = text;
    for (auto open = rest.find("{{"); open != rest.npos; open = rest.find("{{")) {
        const auto close = rest.find("}}", open);
        const std::string_view slot = rest.substr(open + 2, close - open - 2);
        file.write(rest.substr(0, open));
        if (slot == "body") {
            write_body(file);
        } else {
            file.write(parts_html.contains(slot) ? parts_html.at(slot) : read_file(assets / slot));
        }
        rest.remove_prefix(close + 2);
    }
    file.write(rest);
    file.commit();
}

}  // namespace harness::inline report

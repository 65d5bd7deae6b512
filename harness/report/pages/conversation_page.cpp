// The page is pages/conversation.html with its style, script and data put in. The data is the
// text of a hidden element, one row to a line, so that no program's words are ever markup or code.
#include "report/pages/conversation_page.hpp"

#include <fmt/format.h>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "report/game_facts.hpp"
#include "transcript/line_joiner.hpp"
#include "transcript/turns.hpp"

namespace harness::inline report {
namespace {

// game.js reads these letters; they are in the order of EventKind.
constexpr std::string_view page_kind_letters = "iaoesnuxp";

std::string page_text(std::string_view bytes) {
    if (bytes.ends_with('\n')) bytes.remove_suffix(1);
    return html_escaped(printable(bytes));
}

void write_page_entry(AtomicFile& page, std::string_view key, std::string_view text) {
    for (const std::string_view line : split_lines(text)) {
        page.write(fmt::format("#{} {}\n", key, page_text(line)));
    }
}

void write_page_facts(AtomicFile& page, const std::vector<GameFact>& facts) {
    for (const GameFact& fact : facts) {
        page.write(fmt::format("#fact {} {}\n", page_text(fact.name), page_text(fact.value)));
    }
}

void write_page_verdict(AtomicFile& page, const GameOutcome& result) {
    const Verdict& verdict = result.verdict;
    write_page_entry(page, "verdict", name_of(verdict.kind));
    write_page_entry(page, "words", in_words(verdict.kind));
    write_page_entry(page, "reason", name_of(verdict.reason));
    write_page_entry(page, "message", verdict.message);
    write_page_entry(page, "detail", verdict.detail);
    write_page_entry(page, "help", verdict.help);
    for (const std::string& warning : verdict.warnings) write_page_entry(page, "warning", warning);
    if (const auto line = result.mismatch ? result.mismatch->output_line : verdict.line;
        line != 0) {
        write_page_entry(page, "wrong_line", std::to_string(line));
    }
    write_page_facts(page, game_facts(result));
}

void write_page_data(AtomicFile& page, Transcript& transcript) {
    const bool timed = transcript.header().timed() && transcript.header().interactive;
    write_page_facts(page, game_facts(transcript.header()));
    if (!transcript.header().interactive) write_page_entry(page, "static", "yes");
    TurnCounter turns;
    std::optional<Event> open_row;
    while (const auto event = transcript.next()) {
        const auto think_us = turns.see(*event);
        if (!open_row || !same_stream(*open_row, *event)) {
            const std::string lane = event->lane == 0 ? "" : fmt::format("[{}] ", event->lane);
            page.write(fmt::format("{}{}{}{} {} {}", open_row ? "\n" : "",
                                   page_kind_letters.at(static_cast<std::size_t>(event->kind)),
                                   event->side == Side::judge ? 'j' : 's', turns.turn(),
                                   think_us && timed ? *think_us : -1, lane));
        }
        open_row = is_cut_for_length(*event) ? event : std::nullopt;
        page.write(page_text(event->data) + (open_row ? "" : "\n"));
    }
    if (open_row) page.write("\n");
    if (transcript.cut_short()) write_page_entry(page, "warning", cut_short_words);
    if (transcript.result()) write_page_verdict(page, *transcript.result());
}

}  // namespace

void write_conversation_page(Transcript& transcript, const std::filesystem::path& page) {
    const std::filesystem::path assets = resource("assets");
    const std::string frame = read_file(assets / "conversation.html");
    AtomicFile file(page);
    std::string_view rest = frame;
    for (auto open = rest.find("{{"); open != rest.npos; open = rest.find("{{")) {
        const auto close = rest.find("}}", open);
        const std::string_view slot = rest.substr(open + 2, close - open - 2);
        file.write(rest.substr(0, open));
        if (slot == "data") {
            write_page_data(file, transcript);
        } else {
            file.write(read_file(assets / slot));
        }
        rest.remove_prefix(close + 2);
    }
    file.write(rest);
    file.commit();
}

}  // namespace harness::inline report

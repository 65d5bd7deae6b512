#include <algorithm>

#include "text/words.hpp"
#include "transcript/readers.hpp"

namespace harness::inline transcript {

const RecordedProgram* TranscriptHeader::program(std::string_view role) const {
    const auto found = std::ranges::find(programs, role, &RecordedProgram::role);
    return found == programs.end() ? nullptr : &*found;
}

std::optional<Event> LogReader::next() {
    for (;;) {
        if (auto line = lines_.next(); line || ended_) return line;
        ended_ = !advance();
        if (ended_) lines_.finish();
    }
}

std::unique_ptr<Transcript> open_transcript(const std::filesystem::path& path, PicksKept picks) {
    LogFile file(path);
    const std::string_view start = trimmed(file.peek(log_sample_bytes));
    if (start.empty()) file.fail("the file is empty", "give a transcript or another log of a game");
    if (start.find('\r') != start.npos && start.find('\n') == start.npos) {
        file.fail("its lines end with a bare CR", "save it with LF or CRLF line ends");
    }
    if (start.starts_with('{')) return read_spar_log(std::move(file), picks);
    if (is_runpipe_log(start)) return read_runpipe_log(std::move(file));
    if (is_oj_output(start)) return read_oj_output(std::move(file));
    if (start.starts_with('<') || start.starts_with('>') ||
        lowercase(path.extension().string()) == ".interaction") {
        return read_interaction(std::move(file));
    }
    file.fail(
        "this is not a spar transcript, an .interaction file, a DOMjudge runpipe log or oj's "
        "test-reactive output",
        "for a statement's input block, use `spar replay INPUT SOLUTION --output-block OUTPUT`");
}

}  // namespace harness::inline transcript

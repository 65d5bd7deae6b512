#include <algorithm>

#include "transcript/readers.hpp"

namespace harness {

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
    return read_spar_log(LogFile(path), picks);
}

}  // namespace harness

#include "transcript/loaded_log.hpp"

namespace harness {

LoadedLog load_log(const std::filesystem::path& path, PicksKept picks) {
    const auto transcript = open_transcript(path, picks);
    LoadedLog log{.path = path, .header = transcript->header()};
    while (const auto event = transcript->next()) {
        log.events.add(*event);
        if (event->kind == EventKind::next_pass) ++log.passes;
    }
    log.result = transcript->result();
    log.cut_short = transcript->cut_short();
    return log;
}

}  // namespace harness

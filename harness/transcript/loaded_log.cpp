#include "transcript/loaded_log.hpp"

#include "model/diagnostic.hpp"
#include "os/files.hpp"

namespace harness::inline transcript {

LoadedLog load_log(const std::filesystem::path& path, PicksKept picks) {
    constexpr std::size_t most_passes = 500;
    const auto transcript = open_transcript(path, picks);
    LoadedLog log{.path = path, .header = transcript->header()};
    log.passes.emplace_back();
    while (const auto event = transcript->next()) {
        log.has_talk = log.has_talk || event->kind == EventKind::output;
        if (event->kind != EventKind::next_pass) {
            log.passes.back().add(*event);
        } else if (log.passes.size() < most_passes) {
            log.passes.emplace_back();
        } else {
            throw Error({{path.string()},
                         "the game has more than " + std::to_string(most_passes) + " passes",
                         "replay a shorter part of it"});
        }
    }
    log.result = transcript->result();
    log.cut_short = transcript->cut_short();
    return log;
}

bool write_events(const Recording& pass, EventKind kind, Side side,
                  const std::filesystem::path& path) {
    AtomicFile file(path);
    bool any = false;
    const auto events = pass.read();
    while (const auto event = events->next()) {
        if (event->kind != kind || event->side != side) continue;
        file.write(event->data);
        any = true;
    }
    file.commit();
    return any;
}

}  // namespace harness::inline transcript

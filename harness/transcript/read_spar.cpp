#include "text/words.hpp"
#include "transcript/json_lines.hpp"
#include "transcript/readers.hpp"

namespace harness::inline transcript {
namespace {

class SparLogReader : public LogReader {
public:
    SparLogReader(LogFile file, PicksKept picks)
        : LogReader(std::move(file), LogFormat::spar), kept_(picks) {
        try {
            header_ = parse_header_line(next_filled_line().value_or(""));
        } catch (const BadLine& bad) {
            refuse(bad);
        }
        while (!past_picks_ && read_record()) {
        }
    }

private:
    bool advance() override { return read_record(); }

    bool read_record() {
        const auto line = next_filled_line();
        if (line && result_) {
            file_.fail("the transcript goes on after its verdict", "keep one game in each file");
        }
        try {
            if (line) std::visit([this](auto&& record) { keep(record); }, parse_body_line(*line));
        } catch (const BadLine& bad) {
            // A crash can stop the file in the middle of its last line.
            if (bad.cause != BadLine::Cause::syntax || line->ends_with('\n')) refuse(bad);
        }
        cut_short_ = !line && !result_;
        return line.has_value();
    }

    void keep(const HeldEvent& event) {
        past_picks_ = true;
        lines_.feed(event.view());
        lines_.finish();  // what the writer left as half a line stays so, and in its place
    }

    void keep(const MorePicks& more) {
        if (past_picks_ || !header_.picks) {
            throw BadLine(BadLine::Cause::content, "\"more_picks\" must follow the header's picks");
        }
        if (kept_ == PicksKept::first) return;
        header_.picks->insert(header_.picks->end(), more.values.begin(), more.values.end());
    }

    void keep(const GameOutcome& result) {
        past_picks_ = true;
        result_ = result;
    }

    std::optional<std::string_view> next_filled_line() {
        auto line = file_.line();
        while (line && trimmed(*line).empty()) line = file_.line();
        return line;
    }

    [[noreturn]] void refuse(const BadLine& bad) const {
        switch (bad.cause) {
            case BadLine::Cause::newer_version:
                file_.fail(bad.what(), "update spar");
            case BadLine::Cause::not_a_transcript:
                file_.fail(bad.what(), "a report names each transcript under \"transcript\"");
            default:
                file_.fail(bad.what(),
                           "a transcript has one JSON object on each line; repair this one, or "
                           "get the file again");
        }
    }

    PicksKept kept_;
    bool past_picks_ = false;
};

}  // namespace

std::unique_ptr<Transcript> read_spar_log(LogFile file, PicksKept picks) {
    return std::make_unique<SparLogReader>(std::move(file), picks);
}

}  // namespace harness::inline transcript

#include "transcript/transcript.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <tuple>
#include <variant>

#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "transcript/json_lines.hpp"
#include "transcript/line_joiner.hpp"
#include "transcript/line_matcher.hpp"

namespace harness {
namespace {

using Lines = std::vector<std::string>;
using Fields = std::tuple<int, int, int, std::int64_t, std::string>;

Event said(Side side, std::string_view bytes) { return {.side = side, .data = bytes}; }

Recording recording_of(const std::vector<Event>& events) {
    Recording recording;
    for (const Event& event : events) recording.add(event);
    return recording;
}

Lines texts_of(EventSource& events) {
    Lines texts;
    while (const auto event = events.next()) texts.emplace_back(event->data);
    return texts;
}

// The test's lines are listed apart, since a transcript moves them to the front of their pass.
std::pair<std::vector<Fields>, std::vector<Fields>> fields_of(EventSource& events) {
    std::pair<std::vector<Fields>, std::vector<Fields>> all;
    while (const auto event = events.next()) {
        (is_test_file(event->kind) ? all.first : all.second)
            .emplace_back(static_cast<int>(event->kind), static_cast<int>(event->side), event->lane,
                          event->time_us, event->data);
    }
    return all;
}

std::string any_bytes() {
    const auto byte =
        rc::gen::oneOf(rc::gen::arbitrary<char>(), rc::gen::elementOf(std::string("\n\r\" a\\")));
    return *rc::gen::container<std::string>(byte);
}

Recording any_recording(std::map<Side, std::string>& spoken) {
    Recording recording;
    std::int64_t time_us = 0;
    const int count = *rc::gen::inRange(0, 20);
    for (int i = 0; i < count; ++i) {
        const auto kind = *rc::gen::element(
            EventKind::output, EventKind::output, EventKind::note, EventKind::stderr_text,
            EventKind::eof, EventKind::ended, EventKind::unflushed, EventKind::next_pass);
        const bool judges = kind == EventKind::note || kind == EventKind::next_pass;
        const Side side = judges ? Side::judge : *rc::gen::element(Side::judge, Side::solution);
        const std::string bytes = any_bytes();
        time_us += *rc::gen::inRange(0, 1000);
        recording.add({kind, side, 0, time_us, bytes});
        if (kind == EventKind::output) spoken[side] += bytes;
    }
    recording.add({.kind = EventKind::test_input, .data = any_bytes()});
    return recording;
}

TEST(Recording, JoinsALineThatCameInChunks) {
    const Recording recording = recording_of({said(Side::solution, "? 1"),
                                              {.kind = EventKind::note, .data = "n"},
                                              said(Side::solution, " 2\n? 3\n!")});
    EXPECT_EQ(texts_of(*recording.read()), (Lines{"n", "? 1 2\n", "? 3\n", "!"}));
}

TEST(Recording, KeepsHalfALineBeforeTheReplyToIt) {
    const Recording recording = recording_of(
        {said(Side::solution, "5 "), said(Side::judge, "<\n"), said(Side::solution, "3\n")});
    EXPECT_EQ(texts_of(*recording.read()), (Lines{"5 ", "<\n", "3\n"}));
}

TEST(Recording, CutsALongLineBetweenCharacters) {
    std::string line = "x";
    while (line.size() < longest_piece + 10) line += "\xC3\xA9";
    const Lines pieces = texts_of(*recording_of({said(Side::judge, line)}).read());
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_EQ(pieces[0].size(), longest_piece - 1);
    EXPECT_EQ(pieces[0] + pieces[1], line);
}

TEST(Recording, GivesBackWhatItSpilled) {
    Recording recording;
    Lines lines;
    for (int i = 0; i < 3000; ++i) {
        recording.add(said(Side::judge,
                           lines.emplace_back(std::string(1000, 'x') + std::to_string(i) + "\n")));
    }
    EXPECT_EQ(texts_of(*recording.read()), lines);
}

RC_GTEST_PROP(Recording, LosesNoByteOfEitherSide, ()) {
    std::map<Side, std::string> spoken;
    const Recording recording = any_recording(spoken);
    std::map<Side, std::string> read;
    const auto events = recording.read();
    while (const auto event = events->next()) {
        if (event->kind == EventKind::output) read[event->side] += event->data;
    }
    RC_ASSERT(read[Side::judge] == spoken[Side::judge]);
    RC_ASSERT(read[Side::solution] == spoken[Side::solution]);
}

RC_GTEST_PROP(Transcript, ReadsBackAsItWasWritten, ()) {
    std::map<Side, std::string> spoken;
    const Recording recording = any_recording(spoken);
    const TranscriptHeader header{.test = any_bytes(),
                                  .programs = {{"solution", any_bytes(), "0f", true}},
                                  .picks = *rc::gen::arbitrary<std::vector<std::int64_t>>(),
                                  .calls = {{.passes = Passes::twice}, {any_bytes()}},
                                  .build = {.flags = {any_bytes()}, .sanitize = true}};
    const GameOutcome result{verdict_for(Reason::rejected, any_bytes())};
    const TempFolder folder;
    write_transcript(folder.path() / "t", header, recording, result);

    const auto read = open_transcript(folder.path() / "t");
    RC_ASSERT(fields_of(*read) == fields_of(*recording.read()));
    RC_ASSERT(read->header().test == header.test);
    RC_ASSERT(read->header().programs == header.programs);
    RC_ASSERT(read->header().picks == header.picks);
    RC_ASSERT(read->header().calls == header.calls);
    RC_ASSERT(read->header().build == header.build);
    RC_ASSERT(read->result().value().verdict.message == result.verdict.message);
    RC_ASSERT(!read->cut_short());
}

TEST(Transcript, PutsADrawnTestFirstAndKeepsEveryPick) {
    const TempFolder folder;
    const TranscriptHeader header{.picks = std::vector<std::int64_t>(10000, INT64_MIN)};
    write_transcript(
        folder.path() / "t", header,
        recording_of({said(Side::judge, "hi\n"), {.kind = EventKind::test_input, .data = "7\n"}}),
        {});
    const auto read = open_transcript(folder.path() / "t", PicksKept::all);
    EXPECT_EQ(read->header().picks, header.picks);
    EXPECT_EQ(texts_of(*read), (Lines{"7\n", "hi\n"}));
    EXPECT_TRUE(read->cut_short());
}

// A leading blank changes nothing for JSON, but keeps a line from the reader's short way.
TEST(Transcript, ReadsAPlainLineAsTheJsonParserDoes) {
    const auto read = [](const std::string& line) -> std::optional<Fields> {
        try {
            const HeldEvent held = std::get<HeldEvent>(parse_body_line(line + "\n"));
            return Fields(static_cast<int>(held.head.kind), static_cast<int>(held.head.side),
                          held.head.lane, held.head.time_us, held.bytes);
        } catch (const BadLine&) {
            return std::nullopt;
        }
    };
    int events = 0;
    for (const std::string time : {"", "0", "17", "017", "-1", "1.5", "99999999999999999999"}) {
        for (const char* key : {"judge", "solution", "input", "note", "stderr", "judges"}) {
            for (const char* text : {"", "? 1", "\\", "\\\\", "\t", "\xff", R"(a","judge":"b)"}) {
                const std::string line = (time.empty() ? "{\"" : "{\"us\":" + time + ",\"") + key +
                                         "\":\"" + text + "\\n\"}";
                EXPECT_EQ(read(line), read(" " + line)) << line;
                events += read(line) ? 1 : 0;
            }
        }
    }
    EXPECT_GT(events, 50);
}

// Each damaged log either reads to its end or is refused with a line that it has.
TEST(Logs, SurviveRandomDamage) {
    const auto fixtures = std::filesystem::path(__FILE__).parent_path() / "../../fixtures/replay";
    const TempFolder folder;
    std::mt19937 random(1);
    int read = 0;
    int refused = 0;
    for (const char* name :
         {"version1.jsonl", "guess.interaction", "guess.runpipe.log", "guess.oj.log"}) {
        const std::string whole = read_file(fixtures / name);
        for (int round = 0; round < 300; ++round) {
            std::string bytes = whole;
            const std::size_t at = random() % bytes.size();
            if (round % 4 == 0) bytes.resize(at);
            if (round % 4 == 1) bytes[at] = static_cast<char>(random());
            if (round % 4 == 2) bytes.erase(at, random() % 20);
            if (round % 4 == 3) bytes.insert(at, whole.substr(random() % whole.size(), 20));
            write_scratch_file(folder.path() / "log", bytes);
            try {
                texts_of(*open_transcript(folder.path() / "log"));
                ++read;
            } catch (const Error& error) {
                ++refused;
                const auto lines = static_cast<std::size_t>(std::ranges::count(bytes, '\n'));
                EXPECT_GE(error.diagnostic().where.line, 1U) << bytes;
                EXPECT_LE(error.diagnostic().where.line, lines + 1) << bytes;
            }
        }
    }
    EXPECT_GT(read, 100);
    EXPECT_GT(refused, 100);
}

std::string difference(std::string_view logged, std::string_view played) {
    LineMatcher matcher(Side::solution);
    match_recording(matcher, Side::solution, *recording_of({said(Side::solution, logged)}).read(),
                    *recording_of({said(Side::solution, played)}).read(), false);
    const auto& at = matcher.divergence();
    if (!at) return "none";
    return std::to_string(at->line) + ":" + at->expected.value_or("END") + ":" +
           at->got.value_or("END");
}

TEST(LineMatcher, IgnoresOnlyBlanksAtTheEnds) {
    EXPECT_EQ(difference("1 2\n3\n", "1 2 \r\n3"), "none");
    EXPECT_EQ(difference("1\n\n", "1\n"), "none");
    EXPECT_EQ(difference("1\n", "1\n\n \n"), "none");
    EXPECT_EQ(difference("1 2\n", "1  2\n"), "1:1 2:1  2");
    EXPECT_EQ(difference("1\n\n2\n", "1\n2\n"), "2::2");
}

TEST(LineMatcher, NamesTheLineThatIsMissingOrExtra) {
    EXPECT_EQ(difference("1\n2\n", "1\n"), "2:2:END");
    EXPECT_EQ(difference("1\n", "1\n\n3\n"), "3:END:3");
    EXPECT_EQ(difference("! 5", "! 57"), "1:! 5:! 57");
}

TEST(LineMatcher, ShowsTheDifferenceInALongLine) {
    const std::string same(100000, 'x');
    const std::string near = "..." + std::string(20, 'x');
    EXPECT_EQ(difference(same + "1\n", same + "2\n"), "1:" + near + "1:" + near + "2");
}

TEST(LineMatcher, ReadsNoMoreThanHalfALineNeeds) {
    for (const std::string sent : {"5 ", "57"}) {
        LineMatcher matcher(Side::solution);
        int reads = 0;
        matcher.listen_to([&] { return ++reads == 1 ? std::optional(sent) : std::nullopt; });
        matcher.expect("5 ");
        EXPECT_EQ(matcher.expect_half_line(), sent == "5 ");
        EXPECT_EQ(reads, 1);
    }
}

}  // namespace
}  // namespace harness

// The harness's end of the channel, against the SDK's end.
#include "protocol/channel.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "include/spar.hpp"
#include "model/diagnostic.hpp"

namespace harness {
namespace {

using spar::detail::case_stream;
using spar::detail::reply_stream;

class ChannelTest : public testing::Test {
protected:
    spar::detail::Game start(const Steering& steering = {}) {
        channel.reset(steering, true);
        setenv("SPAR_CHANNEL", std::to_string(channel.fd()).c_str(), 1);
        return {};
    }

    void overwrite_word(off_t index, std::uint64_t value) {
        ASSERT_EQ(pwrite(channel.fd(), &value, 8, 8 * index), 8);
    }

    std::vector<std::string> notes_up_to(std::uint64_t sent) {
        std::vector<std::string> notes;
        channel.take_notes(sent, [&](std::string_view note) { notes.emplace_back(note); });
        return notes;
    }

    Channel channel;
};

using Notes = std::vector<std::string>;

TEST_F(ChannelTest, a_listed_pick_out_of_range_or_past_the_end_gives_lo) {
    auto game = start({.case_values = {4, 99}, .reply_values = {-2}});
    game.pick(case_stream, 1, 5, {});
    game.pick(case_stream, 7, 7, {});
    game.pick(reply_stream, -3, 0, {});
    game.pick(case_stream, 2, 5, {});
    game.pick(reply_stream, 6, 8, {});
    const Picks picks = channel.report().picks;
    EXPECT_EQ(picks.case_picks, (std::vector<Pick>{{1, 5, 4}, {2, 5, 2}}));
    EXPECT_EQ(picks.replies, (std::vector<Pick>{{-3, 0, -2}, {6, 8, 6}}));
}

TEST_F(ChannelTest, draws_pair_opposite_ends_and_repeat_or_nearly_repeat_earlier_picks) {
    constexpr int most = 1'000'000'000;
    int opposite = 0;
    int equal = 0;
    int close = 0;
    std::set<spar::Int> seen;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        spar::detail::Dice dice(seed);
        const auto a = dice.draw(1, most, {});
        const auto b = dice.draw(1, most, {a});
        const bool inner = 1000 < a && a < most - 1000;
        opposite += static_cast<int>(a == 1 && b == most);
        equal += static_cast<int>(inner && a == b);
        close += static_cast<int>(inner && std::abs(a - b) == 1);
        seen.insert(a);
    }
    EXPECT_GT(opposite, 20);
    EXPECT_GT(equal, 20);
    EXPECT_GT(close, 20);
    EXPECT_GT(seen.size(), 800U);
}

TEST_F(ChannelTest, a_note_waits_for_the_bytes_sent_before_it) {
    auto game = start();
    game.channel.log_note(0, "first");
    game.pick(reply_stream, 0, 1, {});
    game.channel.log_note(6, "second");
    EXPECT_EQ(notes_up_to(5), Notes{"first"});
    EXPECT_EQ(channel.next_note_position(), 6U);
    EXPECT_EQ(notes_up_to(6), Notes{"second"});
    EXPECT_EQ(channel.next_note_position(), std::nullopt);
}

TEST_F(ChannelTest, a_long_game_arrives_whole_and_reset_gives_its_memory_back) {
    const Steering steering{.reply_values = std::vector<std::int64_t>(30000, 3)};
    auto game = start(steering);
    for (std::uint64_t i = 0; i < 30000; ++i) {
        game.pick(reply_stream, 0, 9, {});
        game.channel.log_note(i, std::to_string(i));
        if (i % 7 == 0 && i > 0) {
            const Notes notes = notes_up_to(i - 1);
            ASSERT_EQ(notes.size(), 7U);
            ASSERT_EQ(notes.back(), std::to_string(i - 1));
        }
    }
    const std::string text(3'000'000, 'x');
    game.channel.log_test(text);
    const ChannelReport report = channel.report();
    EXPECT_EQ(values_of(report.picks.replies), steering.reply_values);
    EXPECT_TRUE(report.drawn_test == text + "\n");

    channel.reset({}, false);
    EXPECT_FALSE(channel.report().sdk);
    EXPECT_EQ(notes_up_to(UINT64_MAX), Notes{});
    struct stat status {};
    fstat(channel.fd(), &status);
    EXPECT_LE(status.st_blocks * 512, 64 << 10);
}

TEST_F(ChannelTest, a_damaged_log_is_read_as_far_as_it_makes_sense) {
    auto game = start();
    for (int i = 0; i < 3; ++i) game.pick(case_stream, 1, 5, {});
    overwrite_word(32 + 4 + 3, 6);       // the second pick's value
    overwrite_word(32 + 8, UINT64_MAX);  // the third's tag
    for (const int slot : {13, 14, 15}) overwrite_word(slot, UINT64_MAX);
    const ChannelReport report = channel.report();
    EXPECT_EQ(report.picks.case_picks.size(), 1U);
    EXPECT_EQ(report.ending, std::nullopt);
    EXPECT_EQ(notes_up_to(UINT64_MAX), Notes{});
}

TEST_F(ChannelTest, an_sdk_from_the_future_is_refused) {
    overwrite_word(12, 2);
    EXPECT_THROW(channel.report(), Error);
}

}  // namespace
}  // namespace harness

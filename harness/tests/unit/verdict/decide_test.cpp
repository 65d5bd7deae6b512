#include "verdict/decide.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace harness {
namespace {

std::string_view reason_for(const Facts& facts, const Contest& contest = {}) {
    return name_of(decide(facts, contest).reason);
}

TEST(Decide, rejection_outranks_the_crash_that_follows_it) {
    EXPECT_EQ(reason_for({.solution = {.signal = SIGABRT}, .ruling = {Ruling::Kind::rejected}}),
              "rejected");
}

TEST(Decide, a_rejection_mentions_a_limit_that_was_also_passed) {
    const Verdict verdict =
        decide({.solution = {.over_cpu = true}, .ruling = {Ruling::Kind::rejected, "bad"}}, {});
    EXPECT_EQ(verdict.message, "bad; also, the solution ended, but used more than 2 s of CPU time");
}

TEST(Decide, own_failures_rank_memory_output_time_idleness_crash) {
    Facts facts{.course = {.judge_eof = JudgeEof::after_failure,
                           .stall = Stall::wall_clock,
                           .over_output = true},
                .solution = {.signal = SIGSEGV, .over_cpu = true, .over_memory = true},
                .ruling = {Ruling::Kind::rejected}};
    EXPECT_EQ(reason_for(facts), "memory");
    facts.solution.over_memory = false;
    EXPECT_EQ(reason_for(facts), "output");
    facts.course.over_output = false;
    EXPECT_EQ(reason_for(facts), "cpu_time");
    facts.solution.over_cpu = false;
    EXPECT_EQ(reason_for(facts), "wall_clock");
    facts.course.stall = Stall::none;
    EXPECT_EQ(reason_for(facts), "signal");
}

TEST(Decide, a_runtime_that_dies_saying_out_of_memory_is_over_the_limit) {
    const Program java{.memory_marks = {"OutOfMemoryError"}};
    Facts facts{.solution_words = {.stderr_text = "java.lang.OutOfMemoryError"}};
    EXPECT_EQ(reason_for(facts, {.solution = &java}), "accepted");
    facts.solution.exit_code = 3;
    EXPECT_EQ(reason_for(facts, {.solution = &java}), "memory");
}

TEST(Decide, a_judge_that_confesses_after_a_whole_game_is_believed) {
    EXPECT_EQ(reason_for({.course = {JudgeEof::after_clean_end}, .ruling = {Ruling::Kind::failed}}),
              "judge_failed");
}

TEST(Decide, a_judge_out_of_time_is_excused_only_by_a_solution_that_kept_it_busy) {
    Facts facts{.course = {.still_talking = true},
                .solution = {.stopped = true, .usage = {.cpu_ms = 10}},
                .ruling = {Ruling::Kind::over_limit}};
    EXPECT_EQ(reason_for(facts), "judge_limit");
    facts.solution.usage.cpu_ms = 1500;
    EXPECT_EQ(reason_for(facts), "wall_clock");
}

}  // namespace
}  // namespace harness

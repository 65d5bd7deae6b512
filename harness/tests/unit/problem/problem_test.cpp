#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "problem/clean_text.hpp"
#include "problem/folder/test_layout.hpp"
#include "problem/names.hpp"

namespace harness {
namespace {

using Names = std::vector<std::string>;

TEST(NaturalOrder, NumbersCompareByValueAndFoldersStayTogether) {
    const Names sorted{"1",   "02",   "2",   "10", "99999999999999999999999",
                       "a/2", "a/10", "a-1", "B",  "c"};
    Names names(sorted.rbegin(), sorted.rend());
    std::ranges::sort(names, natural_less);
    EXPECT_EQ(names, sorted);
}

RC_GTEST_PROP(NaturalOrder, IsAStrictTotalOrder, ()) {
    const auto name = rc::gen::resize(
        5, rc::gen::container<std::string>(rc::gen::elementOf(std::string("01aA/-9"))));
    const std::string a = *name;
    const std::string b = *name;
    const std::string c = *name;
    RC_ASSERT(natural_less(a, b) + natural_less(b, a) + (a == b) == 1);
    if (natural_less(a, b) && natural_less(b, c)) RC_ASSERT(natural_less(a, c));
}

TEST(Glob, CoversWhatIsBelowAMatchButNoPartOfAName) {
    EXPECT_TRUE(glob_covers("secret", "secret/big/1"));
    EXPECT_TRUE(glob_covers("*/a.{py,cpp}", "accepted/a.cpp"));
    EXPECT_TRUE(glob_covers("s/{,1}{ 2, {3,4}}", "s/14"));
    EXPECT_FALSE(glob_covers("sec", "secret/1"));
    EXPECT_FALSE(glob_covers("*/1", "secret/big/1"));
}

TEST(Selection, PrefersAWholeNameThenAGlobThenAPart) {
    const Names names{"sample/1", "secret/1", "secret/10-max", "secret/big/2"};
    using Indices = std::vector<std::size_t>;
    EXPECT_EQ(names_selected("secret/1", names), Indices{1});
    EXPECT_EQ(names_selected("1", names), (Indices{0, 1}));
    EXPECT_EQ(names_selected("big", names), Indices{3});
    EXPECT_EQ(names_selected("secret/1*", names), (Indices{1, 2}));
    EXPECT_EQ(names_selected("max", names), Indices{2});
    EXPECT_EQ(names_selected("none", names), Indices{});
}

TEST(TestLayout, PairsEveryCommonLayout) {
    const std::vector<TestFiles> layouts{
        {"sample-1", "sample-1.in", "sample-1.out"},
        {"1", "1.in", "1.ans"},
        {"01", "01", "01.a"},
        {"0", "input/input0.txt", "output/output0.txt"},
        {"task.g1-1", "task.g1-1.in", "task.g1-1.sol"},
        {"0000", "in/0000.txt", "out/0000.txt"},
        {"1", "I.1", "O.1"},
        {"task.1a", "task.in.1a", "task.out.1a"},
        {"3", "in3.txt", "ans3.txt"},
        {"A", "A.IN", "a.Out"},
        {"001", "001.dat", "001.ans"},
        {"log-in", "log-in.in", "log-in.ans"},
        {"1", "1.in.txt", "1.out.txt"},
        {"input", "input.txt", "output.txt"},
        {"big/x", "big/in/x.in", "big/out/x.out"},
    };
    for (const TestFiles& layout : layouts) {
        EXPECT_TRUE(pair_test_files({layout.answer, layout.input}) == std::vector{layout})
            << layout.input;
    }
}

TEST(TestLayout, AnsOutranksOut) {
    EXPECT_EQ(pair_test_files({"1.out", "1.in", "1.ans"}).at(0).answer, "1.ans");
}

TEST(TestLayout, OtherFilesAreNotTests) {
    EXPECT_TRUE(pair_test_files({"a", "a.out", "a.cpp", "README.txt", "input_gen.py", "1.in.bak",
                                 "main.i", "CMakeLists.txt", "out/1.txt"})
                    .empty());
}

TEST(CleanText, MendsPastedTextOnlyWhereAsked) {
    const std::string text = "\xEF\xBB\xBFx\xC2\xA0y\r\nz";
    EXPECT_EQ(cleaned_text(text, true), "x y\nz\n");
    EXPECT_EQ(cleaned_text(text, false), "x\xC2\xA0y\nz");
    EXPECT_EQ(cleaned_text("", true), "");
}

}  // namespace
}  // namespace harness

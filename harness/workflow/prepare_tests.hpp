// Makes a panel's tests ready to play.
#pragma once

#include "judge/panel.hpp"
#include "report/sink.hpp"
#include "workflow/settings.hpp"

namespace harness {

// Keeps the tests that --test selects, generates those that the package only describes, and
// swaps files saved on Windows for clean copies. Users' files are never changed.
void prepare_tests(Panel& panel, const Settings& settings, Sink& sink);

// Keeps the tests that some pattern selects, and returns the others. With no patterns it keeps
// all. A pattern that selects none is an Error.
std::vector<TestCase> select_tests(std::vector<TestCase>& tests,
                                   const std::vector<std::string>& patterns);

// Swaps in clean copies, and notes each in Problem::mended_files.
void clean_test_files(Problem& problem, std::vector<TestCase>& tests);

// Where the package gives no time limit, derives one from its accepted solutions.
void settle_time_limit(Panel& panel, const Settings& settings, Sink& sink);

}  // namespace harness

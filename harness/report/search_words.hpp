// What there is to say of a search, for the terminal and the page alike.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "results/report.hpp"

namespace harness::inline report {

struct WorstWords {
    Measure measure = Measure::queries;
    std::string title;                                       // "most CPU"
    std::string text;                                        // "3 ms of 2 s, in game 7, on test 5"
    std::vector<std::pair<std::string, std::string>> files;  // "saved test", and its path
};

struct SearchWords {
    std::string label;    // "AC", "WA (flaky)", "incomplete"
    std::string outcome;  // empty for a failure that took no game
    std::vector<std::string> remarks;
    std::vector<std::string> cautions;
    std::vector<WorstWords> worst;
};

SearchWords search_words(const Report& report);

}  // namespace harness::inline report

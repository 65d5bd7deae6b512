// How scores are put in words, the same in every reporter. The texts are raw.
#pragma once

#include <string>

#include "results/score_summary.hpp"

namespace harness::inline report {

std::string score_text(double score);                // "1,234,567", "12.5"
std::string score_text(const SolutionScore& total);  // "37 of 100"
std::string gain_in_words(double percent);           // "+2.31%"
std::string comparison_in_words(const ScoreComparison& comparison);

}  // namespace harness::inline report

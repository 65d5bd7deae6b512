#include "report/run_grid.hpp"

#include <list>
#include <map>

namespace harness::inline report {
namespace {

// Each solution has some of the tests, in their order; a new one goes before its next known one.
std::list<std::string_view> tests_in_order(const std::vector<std::span<const Run>>& solutions) {
    std::list<std::string_view> tests;
    std::map<std::string_view, std::list<std::string_view>::iterator> places;
    for (const std::span<const Run> runs : solutions) {
        auto next = tests.end();
        for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
            const auto [place, is_new] = places.try_emplace(run->test);
            if (is_new) place->second = tests.insert(next, run->test);
            next = place->second;
        }
    }
    return tests;
}

}  // namespace

RunGrid::RunGrid(std::span<const Run> runs) {
    const std::vector<std::span<const Run>> solutions = by_solution(runs);
    std::map<std::string_view, std::size_t> columns;
    for (const std::string_view test : tests_in_order(solutions)) {
        columns[test] = tests.size();
        tests.push_back(test);
    }
    for (const std::span<const Run> own : solutions) {
        Row& row = rows.emplace_back(Row{own, tally(own), std::vector<const Run*>(tests.size())});
        for (const Run& run : own) row.cells[columns[run.test]] = &run;
    }
}

}  // namespace harness::inline report

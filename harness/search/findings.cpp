#include "search/findings.hpp"

#include <utility>

namespace harness::inline search {

void Coverage::add(const Unwalked& choice) {
    if (std::ranges::find(unwalked, choice) != unwalked.end()) return;
    unwalked.push_back(choice);
    std::ranges::sort(unwalked, {},
                      [](const Unwalked& one) { return std::pair(one.chooser, one.means); });
}

bool Coverage::share(std::uint64_t case_hash) {
    const auto place = std::ranges::lower_bound(shared_cases, case_hash);
    if (place != shared_cases.end() && *place == case_hash) return false;
    shared_cases.insert(place, case_hash);
    return true;
}

void Coverage::join(const Coverage& other) {
    finished = finished && other.finished;
    clipped = clipped || other.clipped;
    cases += other.cases;
    for (const std::uint64_t hash : other.shared_cases) cases -= share(hash) ? 0 : 1;
    if (!inconsistency) inconsistency = other.inconsistency;
    for (const Unwalked& choice : other.unwalked) add(choice);
}

}  // namespace harness::inline search

// The theory of Integer Game: how long Second can last, and how First wins.
#pragma once

#include <array>
#include <utility>
#include <vector>

namespace integergame {

inline constexpr long long most_start = 1'000'000'000;
inline constexpr long long most_y = 1'000'000'000'000;
inline constexpr int most_turns = 1000;
inline constexpr int no_pile = -1;

struct Position {
    std::array<long long, 3> piles{};
    int last = no_pile;  // the pile just chosen, from 0

    Position after(int pile, long long y) const {
        Position next{piles, pile};
        next.piles[pile] += y;
        return next;
    }

    bool lost() const {
        return piles[0] == piles[1] || piles[1] == piles[2] || piles[0] == piles[2];
    }
};

// Against a perfect First, with no cap on y.
inline int turns_until_second_loses(const Position& position) {
    if (position.last == no_pile) return 3;
    const long long chosen = position.piles[position.last];
    long long low = position.piles[(position.last + 1) % 3];
    long long high = position.piles[(position.last + 2) % 3];
    if (low > high) std::swap(low, high);
    if (chosen > high) return low + chosen == 2 * high ? 1 : 2;
    return chosen < low && 3 * low == chosen + 2 * high ? 2 : 3;
}

// The piles that Second may choose without losing at once, the longest-lived first.
inline std::vector<int> safe_replies(const Position& position, long long y) {
    std::vector<int> replies;
    for (int turns = 3; turns >= 1; --turns) {
        for (int pile = 0; pile < 3; ++pile) {
            const Position next = position.after(pile, y);
            if (pile == position.last || next.lost()) continue;
            if (turns_until_second_loses(next) == turns) replies.push_back(pile);
        }
    }
    return replies;
}

// First's move in a game that it has played from the start. The opening makes the chosen pile
// the largest for good, so the game takes three turns and y stays far below most_y.
inline long long winning_move(const Position& position) {
    if (position.last == no_pile) return 10 * most_start;
    const long long one = position.piles[(position.last + 1) % 3];
    const long long other = position.piles[(position.last + 2) % 3];
    if (turns_until_second_loses(position) == 1) return one < other ? other - one : one - other;
    return 2 * position.piles[position.last] - one - other;
}

}  // namespace integergame

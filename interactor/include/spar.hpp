// The spar SDK: interactors, checkers, generators and validators in C++17. spar.py is its twin.
//
// Every choice goes through spar::pick, so that spar can draw, shrink, enumerate and replay it.
// A program built on this header also runs unchanged under testlib-style and ICPC judges.
// The reference is docs/sdk.md; the side channel's layout is in docs/internals/channel.md.
#ifndef SPAR_HPP
#define SPAR_HPP

#include <sys/stat.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
// spar defines this where it keeps a program, and so the channel's mapping, from game to game.
extern "C" [[gnu::weak]] void* spar_channel_memory(int fd);
#elif defined(__APPLE__)
#include <crt_externs.h>
#endif

namespace spar {

using Int = long long;
using Ints = std::vector<Int>;
using Edges = std::vector<std::pair<Int, Int>>;
using Pairs = Edges;
using WeightedEdges = std::vector<std::array<Int, 3>>;
using Grid = std::vector<std::string>;

// Where a call was made. Two failures are the same when the same call rejected them.
struct Site {
    const char* file;
    int line;
    const void* call = nullptr;  // tells apart the calls on one line

#if defined(__GNUC__)
    [[gnu::noinline]] static Site here(const char* file = __builtin_FILE(),
                                       int line = __builtin_LINE()) {
        __asm__ volatile("");  // or two calls would be merged
        return {file, line, __builtin_return_address(0)};
    }
#else
    static Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
#endif
};

namespace detail {

using Word = std::uint64_t;

// ---- Values as text

template <class T, class = void>
inline constexpr bool is_range = false;
template <class T>
inline constexpr bool is_range<T, std::void_t<decltype(std::begin(std::declval<T&>()))>> = true;
template <class T>
inline constexpr bool is_pair = false;
template <class A, class B>
inline constexpr bool is_pair<std::pair<A, B>> = true;

inline std::string real_text(double value) {
    char text[32];
    for (int digits = 15; digits <= 17; ++digits) {
        std::snprintf(text, sizeof text, "%.*g", digits, value);
        if (std::strtod(text, nullptr) == value) break;
    }
    return text;
}

// These are out of line, and much else is marked cold, so that programs compile sooner.
[[gnu::noinline]] inline void append_text(std::string& text, std::string_view more) {
    text += more;
}
template <class Integer>
[[gnu::noinline]] void append_integer(std::string& text, Integer value) {
    char digits[24];
    text.append(digits, std::size_t(std::to_chars(digits, digits + 24, value).ptr - digits));
}

template <class T>
void append(std::string& text, const T& value) {
    if constexpr (std::is_convertible_v<const T&, std::string_view>) {
        append_text(text, value);
    } else if constexpr (std::is_same_v<T, char>) {
        append_text(text, {&value, 1});
    } else if constexpr (std::is_floating_point_v<T>) {
        text += real_text(static_cast<double>(value));
    } else if constexpr (is_pair<T>) {
        append(text, value.first);
        append(text += ' ', value.second);
    } else if constexpr (is_range<const T>) {
        bool first = true;
        for (const auto& item : value)
            append(std::exchange(first, false) ? text : text += ' ', item);
    } else {
        static_assert(!std::is_scalar_v<T> || sizeof(T) <= sizeof(Int), "wider than 64 bits");
        append_integer(text,
                       static_cast<std::conditional_t<std::is_unsigned_v<T>, Word, Int>>(value));
    }
}

template <class... Values>
std::string joined(const Values&... values) {
    std::string text;
    (append(text, values), ...);
    return text;
}

// An empty value, such as an empty array, leaves no stray blank.
template <class T>
void add_field(std::string& line, const T& value) {
    if (!line.empty()) line += ' ';
    const std::size_t start = line.size();
    append(line, value);
    if (start > 0 && line.size() == start) line.pop_back();
}

template <class... Values>
std::string spaced(const Values&... values) {
    std::string line;
    (add_field(line, values), ...);
    return line;
}

[[gnu::cold]] inline std::string excerpt(std::string_view text) {
    std::string shown;
    for (const char letter : text.substr(0, 40)) {
        char escaped[8] = {letter};
        if (letter < ' ' || letter > '~') std::snprintf(escaped, 8, "\\x%02x", letter & 0xff);
        shown += escaped;
    }
    return text.size() > 40 ? shown + "..." : shown;
}

inline std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        if (!word.empty()) words.push_back(word);
        text.remove_prefix(word.empty() ? 1 : word.size());
    }
    return words;
}

[[gnu::cold]] inline bool has_word(std::string_view words, std::string_view word) {
    return joined(' ', words, ' ').find(joined(' ', word, ' ')) != std::string::npos;
}

// FNV-1a. It also lets a `switch` take words.
constexpr Word id(std::string_view text, Word hash = 0xcbf29ce484222325) {
    for (const char byte : text) hash = (hash ^ Word(byte & 0xff)) * 0x100000001b3;
    return hash;
}

// The first value of a message. Converting to it records the call, which a parameter pack cannot.
struct Opening {
    template <class T>
    Opening(const T& value, Site where = Site::here()) : text(joined(value)), site(where) {}

    std::string text;
    Site site;
};

// ---- Random draws. spar.py draws the same values from the same seed.

inline Word span_of(Int lo, Int hi) { return Word(hi) - Word(lo); }
inline Int above(Int lo, Word offset) {
    const Word sum = Word(lo) + offset;
    return Int(sum);
}
inline Int clamped(Int value, Int lo, Int hi) { return value < lo ? lo : value > hi ? hi : value; }

// The place `step` out of `steps` of the way from lo to hi.
inline Int along(Int lo, Int hi, Int step, Int steps) {
    const Word span = span_of(lo, hi);
    const Word parts = steps < 1 ? 1 : Word(steps);
    return above(lo, span / parts * Word(step) + span % parts * Word(step) / parts);
}

inline Int square_root(Word value) {
    Word root = 0;
    for (Word bit = Word(1) << 31; bit != 0; bit /= 2) {
        if ((root + bit) * (root + bit) <= value) root += bit;
    }
    return Int(root);
}

inline Word stirred(Word z) {  // SplitMix64
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

class Dice {
public:
    explicit Dice(Word seed = 0) : state_(seed) { mood_ = up_to(7); }

    // Generators that are run by hand depend on every value that this gives.
    Int draw(Int lo, Int hi, const Ints& earlier) {
        return within(leaning(lo, hi, earlier), lo, hi);
    }

    // Nearly uniform, and always from one roll, so that a wider range changes no later draw.
    Int any(Int lo, Int hi) {
        const Word values = span_of(lo, hi) + 1;
        const Word bits = roll();
        return above(lo, values == 0         ? bits
                         : values >> 32 == 0 ? (bits >> 32) * values >> 32
                                             : bits % values);
    }

    // At or beside a power, a square, or a multiple of a number that programs often hold.
    [[gnu::cold]] Int notable(Int lo, Int hi) {
        static constexpr Word known[] = {
            46341,      720720,     999983,           1000003,           735134400,  998244353,
            999999937,  1000000007, 1000000009,       0x3f3f3f3f,        1ULL << 31, 1ULL << 32,
            3037000500, 1ULL << 53, (1ULL << 61) - 1, 0x3f3f3f3f3f3f3f3f};
        const bool negative = hi <= 0 || (lo < 0 && any(0, 1) == 0);
        const Word reach = negative ? 0 - Word(lo) : Word(hi);
        const Word limit = any(0, 1) == 0 ? reach : any_magnitude(reach);
        const Int kind = any(0, 5);
        Int fitting = 0;
        for (const Word number : known) fitting += number <= reach ? 1 : 0;
        Word value = 1;
        if (kind == 0) {
            value = Word(square_root(limit)) * Word(square_root(limit));
        } else if (kind <= 2 && fitting > 0) {
            value = known[any(0, fitting - 1)];
            if (any(0, 3) == 0) value *= 1 + up_to(reach / value - 1);
        } else {
            const Word base = kind == 3 ? 10 : 2;
            while (value <= limit / base) value *= base;
        }
        value += Word(any(1, 4) / 2 - 1);
        return within(negative ? 0 - value : value, lo, hi);
    }

private:
    Int within(Word value, Int lo, Int hi) {
        return value - Word(lo) <= span_of(lo, hi) ? Int(value) : above(lo, up_to(span_of(lo, hi)));
    }

    // May be out of range, and then the draw is uniform.
    Word leaning(Int lo, Int hi, const Ints& earlier) {
        // One mood lasts a game, so that whole arrays come out small, extreme or nearly equal.
        // Uniform, Lo, Hi, Small, near the Top, any Magnitude, Equal to a pick, Close to one.
        static constexpr const char* moods[] = {
            "UUUUUUUUUUUUUUUU", "SSSSSSSSSSSSSLEU", "LLLLLLHHHHHHTTSU", "EEEEEEECCCCCCCUM",
            "UUUULLHHSSTMMECC", "UUUULLHHSSTMMECC", "UUUUUUUULHSTMMEC", "MMMMMMMMSSSLHECU"};
        const char kind = moods[mood_][up_to(15)];
        if (kind == 'L') return Word(lo);
        if (kind == 'H') return Word(hi);
        if (kind == 'T') return Word(hi) - little();
        if (kind == 'S' || kind == 'M') {
            const Word size = kind == 'S' ? little() : any_magnitude(Word(hi) - Word(lo));
            if (lo >= 0 || hi < 0 || up_to(3) == 0) return Word(lo) + size;
            return up_to(1) == 0 ? size : 0 - size;
        }
        if (kind == 'U' || earlier.empty()) return Word(lo) + up_to(Word(hi) - Word(lo));
        const Word last = earlier.size() - 1;
        const Word other = Word(earlier[up_to(1) == 0 ? last : up_to(last)]);
        if (kind == 'E') return other;
        const Word step = 1 + up_to(up_to(2));
        return up_to(1) == 0 ? other + step : other - step;
    }

    Word little() { return up_to(Word(2) << up_to(3)); }

    Word any_magnitude(Word span) {
        Word bits = 0;
        while (bits < 63 && span >> (bits + 1) != 0) ++bits;
        return up_to(span >> up_to(bits));
    }

    Word up_to(Word most) {
        Word mask = most;
        for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
        for (;;) {
            if (const Word value = roll() & mask; value <= most) return value;
        }
    }

    Word roll() { return stirred(state_ += 0x9e3779b97f4a7c15); }

    Word state_;
    Word mood_;
};

// A hash of the program's arguments, each with its terminating zero.
[[gnu::cold]] inline Word seed_from_arguments() {
    std::string words;
#if defined(_WIN32)
    for (int i = 1; i < __argc; ++i) (words += __argv[i]) += '\0';
#elif defined(__APPLE__)
    for (int i = 1; i < *_NSGetArgc(); ++i) (words += (*_NSGetArgv())[i]) += '\0';
#else
    if (std::FILE* file = std::fopen("/proc/self/cmdline", "rb")) {
        for (int byte; (byte = std::getc(file)) != EOF;) words += char(byte);
        std::fclose(file);
        words.erase(0, words.find('\0') + 1);
    }
#endif
    return id(words);
}

// ---- Families: the values that break programs. A family only wishes for values. Picks take
// them, so a list of picks means the same whichever family first drew it.

// A name that stands twice comes up twice as often. "mixed" draws each pick by itself.
inline constexpr std::string_view order_families =
    "sorted reversed organ-pipe valley zigzag rotated sawtooth nearly-sorted anti-quicksort "
    "anti-median cycle shuffled";
inline constexpr std::string_view array_families =
    "mixed mixed mixed mixed mixed mixed mixed mixed mixed mixed mixed mixed uniform uniform "
    "sorted reversed organ-pipe valley zigzag rotated sawtooth nearly-sorted anti-quicksort "
    "anti-median shuffled highest equal few few extremes notable periodic palindrome thue-morse "
    "runs spike anti-hash anti-hash anti-dict";
inline constexpr std::string_view distinct_families =
    "mixed mixed mixed mixed mixed uniform uniform sorted reversed organ-pipe valley zigzag "
    "rotated sawtooth nearly-sorted anti-quicksort anti-median cycle shuffled notable anti-hash";
inline constexpr std::string_view string_families =
    "mixed mixed mixed mixed mixed uniform uniform sorted reversed equal few few periodic "
    "periodic palindrome palindrome thue-morse fibonacci abacaba runs spike";
inline constexpr std::string_view grid_families =
    "mixed mixed mixed uniform uniform equal periodic runs spike sparse sparse checkered snake "
    "maze";
inline constexpr std::string_view bracket_families =
    "mixed mixed uniform uniform nested flat periodic periodic runs sorted";
inline constexpr std::string_view tree_families =
    "mixed mixed mixed uniform uniform path path star broom caterpillar binary spider deep shallow";
inline constexpr std::string_view graph_families =
    "mixed uniform uniform uniform path ring star broom caterpillar binary deep grid grid clique "
    "islands";
inline constexpr std::string_view partition_families =
    "mixed uniform uniform equal spike spike halving";
inline constexpr std::string_view interval_families =
    "mixed mixed mixed uniform uniform short nested disjoint chain whole prefixes";
inline constexpr std::string_view point_families =
    "mixed mixed mixed uniform uniform few extremes line line lattice circle parabola";

inline bool is_family(std::string_view name) {
    return has_word(spaced(array_families, distinct_families, string_families, grid_families,
                           bracket_families, tree_families, graph_families, partition_families,
                           interval_families, point_families),
                    name);
}

// Its parameters are drawn before its items, so that one seed gives one pattern at every size.
// Shapes of pairs come flattened. A wish may be out of range, or against the shape's rules.
class Family : public Dice {
public:
    Family(std::string_view name, Word seed)
        : Dice(seed),
          name_(name),
          id_(id(name)),
          few_(any(2, 5)),
          style_(any(0, 3)),
          place_(any(0, 1000)) {}

    // Whether it has wishes at all.
    explicit operator bool() const { return name_ != "mixed"; }

    Ints array(Int n, Int lo, Int hi, bool distinct = false) {
        if (has_word(order_families, name_)) return arranged(n, lo, hi, distinct);
        if (name_ == "anti-hash") return colliding(n, lo, hi, distinct);
        if (name_ == "anti-dict") return probing(n, hi);
        Ints pool(name_ == "notable" ? 32 : few_);
        for (Int& value : pool) value = name_ == "notable" ? notable(lo, hi) : draw(lo, hi, {});
        if (pool[0] == pool[1]) pool[1] = pool[0] == lo ? hi : lo;
        const Int period = style_ == 0 ? square_root(Word(n)) + 1 : few_;
        const Int odd_one = spot(n);
        Ints values(n);
        Int fibonacci = 1;
        Int next_fibonacci = 2;
        for (Int i = 0; i < n; ++i) {
            Int& value = values[i];
            if (i == next_fibonacci) next_fibonacci += std::exchange(fibonacci, i);
            // clang-format off
            switch (id_) {
                case id("flat"): value = lo; break;
                case id("nested"): case id("highest"): value = hi; break;
                case id("equal"): value = pool[0]; break;
                case id("spike"): value = pool[i == odd_one]; break;
                case id("extremes"): value = any(0, 1) == 0 ? lo : hi; break;
                case id("few"): case id("notable"): value = one_of(pool); break;
                case id("periodic"): value = i < period ? any(lo, hi) : values[i - period]; break;
                case id("runs"): value = i > 0 && any(0, period) ? values[i - 1] : any(lo, hi); break;
                case id("palindrome"): value = 2 * i < n ? one_of(pool) : values[n - 1 - i]; break;
                case id("thue-morse"): value = pool[i > 0 && (values[i / 2] == pool[1]) != i % 2]; break;
                case id("fibonacci"): value = i < 2 ? pool[i] : values[i - fibonacci]; break;
                case id("abacaba"): value = i % 2 == 0 ? lo : values[i / 2] + 1; break;
                default: value = any(lo, hi);
            }
            // clang-format on
        }
        return values;
    }

    Ints grid(Int rows, Int columns, Int last) {
        if (!has_word("sparse checkered snake maze", name_)) return array(rows * columns, 0, last);
        const Int floor = style_ % 2;
        const Int wall = 1 - floor;
        Ints cells(rows * columns, name_ == "maze" ? wall : floor);
        for (Int at = 0; at < rows * columns; ++at) {
            const Int row = at / columns;
            const Int column = at % columns;
            const Int gap = row % 4 == 1 ? columns - 1 : 0;
            if (id_ == id("sparse") && any(0, few_ * few_) == 0)
                cells[at] = (floor + any(1, last)) % (last + 1);
            if (id_ == id("checkered") && (row + column) % 2 == 1) cells[at] = wall;
            if (id_ == id("snake") && row % 2 == 1 && column != gap) cells[at] = wall;
            if (id_ != id("maze") || row % 2 == 1 || column % 2 == 1) continue;
            cells[at] = floor;
            if (at > 0)
                cells[at - (column == 0 || (row > 0 && any(0, 1) == 0) ? columns : 1)] = floor;
        }
        return cells;
    }

    // A Pruefer sequence.
    Ints tree(Int n) {
        if (name_ == "uniform") return array(n - 2, 1, n);
        const Ints label = labels(n);
        Ints degree(n + 1);
        Ints neighbours(n + 1);  // their exclusive or, which for a leaf is the only one
        for (Int v = 1; v < n; ++v) {
            const Int child = label[v];
            const Int above_it = label[parent(v, n)];
            ++degree[child], neighbours[child] ^= above_it;
            ++degree[above_it], neighbours[above_it] ^= child;
        }
        Ints code(n - 2);
        Int scan = 0;
        Int leaf = 0;
        for (Int& vertex : code) {
            while (leaf == 0) leaf = degree[++scan] == 1 ? scan : 0;
            vertex = neighbours[leaf];
            neighbours[vertex] ^= leaf;
            leaf = --degree[vertex] == 1 && vertex < scan ? vertex : 0;
        }
        return code;
    }

    // A skeleton, then other edges until there are m. With `plain`, the vertices keep their order.
    Ints graph(Int n, Int m, bool connected, bool plain) {
        const bool shuffles = any(0, 1) == 0;
        const Ints label = plain ? labels(n, 0) : labels(n);
        const Int width = (few_ <= 3 ? square_root(Word(n)) : few_) | 1;
        Ints ends;
        const auto add = [&](Int u, Int v) { ends.insert(ends.end(), {label[u], label[v]}); };
        const bool spans = connected || !has_word("uniform clique islands", name_);
        for (Int v = 1; spans && v < n; ++v) {
            add(id_ != id("grid") ? parent(v, n) : v % width == 0 ? v - width : v - 1, v);
        }
        if (name_ == "ring") add(n - 1, 0);
        for (Int v = width; id_ == id("grid") && v < n; ++v) {
            if (v % width != 0) add(v - width, v);
        }
        for (Int v = 1; id_ == id("clique") && v < n && Int(ends.size()) < 2 * m; ++v) {
            for (Int u = 0; u < v - (spans ? 1 : 0); ++u) add(u, v);
        }
        while (Int(ends.size()) < 2 * m) {
            const Int u = any(0, n - 1);
            const Int v = any(0, n - 1);
            const Int close = (u + 2 + v % (few_ + m / n)) % n;
            const Int on_its_island = (v - v % few_ + u % few_) % n;
            add(u, id_ == id("islands")               ? on_its_island
                   : few_ % 2 && id_ != id("uniform") ? close
                                                      : v);
        }
        ends.resize(2 * m);
        return shuffles || name_ == "uniform" ? shuffled_pairs(ends) : ends;
    }

    // How far each part is above its least.
    Ints partition(Int parts, Int spare) {
        const Int large = spot(parts);
        Ints extras(parts);
        for (Int i = 0; i < parts; ++i) {
            const Int share = spare / (parts - i);
            if (id_ == id("uniform")) extras[i] = along(0, spare, any(0, 64), 32 * (parts - i + 1));
            if (id_ == id("equal")) extras[i] = share;
            if (id_ == id("spike") && i == large) extras[i] = spare;
            if (id_ == id("halving")) extras[i] = spare - spare / 2;
            spare -= extras[i];
        }
        return extras;
    }

    Ints intervals(Int n, Int lo, Int hi) {
        Ints ends;
        for (Int i = 0; i < n; ++i) {
            Int left = any(lo, hi);
            Int right = any(lo, hi);
            if (left > right) std::swap(left, right);
            const auto steps = [&](Int from, Int to) {
                left = along(lo, hi, from, 2 * n);
                right = along(lo, hi, to < 2 * n ? to : 2 * n, 2 * n);
            };
            if (id_ == id("short") && span_of(left, right) > Word(few_))
                right = left + any(0, few_);
            if (id_ == id("nested")) steps(i, 2 * n - i);
            if (id_ == id("disjoint")) steps(2 * i, 2 * i + 1);
            if (id_ == id("chain")) steps(2 * i, 2 * i + few_);
            if (id_ == id("whole")) steps(0, 2 * n);
            if (id_ == id("prefixes")) few_ % 2 == 0 ? steps(0, 2 * i) : steps(2 * i, 2 * n);
            ends.insert(ends.end(), {left, right});
        }
        return style_ < 2 ? shuffled_pairs(ends) : ends;
    }

    Ints points(Int n, Int lo, Int hi) {
        if (has_word("uniform few extremes", name_)) return array(2 * n, lo, hi);
        const Int level = draw(lo, hi, {});
        const Int side = square_root(Word(n - 1)) + 1;
        const Int middle = along(lo, hi, 1, 2);
        const Int radius = clamped(middle - lo, 0, 2'000'000'000);
        const auto raised = [&](Int by) { return Word(by) < span_of(lo, hi) ? lo + by : hi; };
        Ints both;
        for (Int i = 0; i < n; ++i) {
            Int x = along(lo, hi, i, n - 1);
            Int y = few_ == 2 ? x : few_ == 3 ? above(lo, span_of(x, hi)) : level;
            if (id_ == id("line") && few_ == 5) std::swap(x, y);
            if (id_ == id("lattice"))
                x = along(lo, hi, i / side, side - 1), y = along(lo, hi, i % side, side - 1);
            if (id_ == id("parabola")) x = raised(i), y = raised(i * i);
            if (id_ == id("circle")) {
                const Int across = along(-radius, radius, 2 * i < n ? 2 * i : 2 * (n - i), n);
                x = middle + across;
                y = middle +
                    (2 * i < n ? -1 : 1) * square_root(Word(radius * radius - across * across));
            }
            both.insert(both.end(), {x, y});
        }
        return style_ < 2 ? shuffled_pairs(both) : both;
    }

private:
    Int one_of(const Ints& pool) { return pool[any(0, Int(pool.size()) - 1)]; }

    // The first of n places, the last, or another.
    Int spot(Int n) const { return along(0, n - 1, clamped(2 * place_ - 500, 0, 1000), 1000); }

    // Of the items from `first` on. With a `gap` of 1 they make one cycle.
    void shuffle(Ints& items, Int first = 0, Int gap = 0) {
        for (Int i = Int(items.size()) - 1; i > first; --i)
            std::swap(items[i], items[any(first, i - gap)]);
    }

    Ints shuffled_pairs(Ints flat) {
        for (Int i = Int(flat.size()) / 2 - 1; i > 0; --i) {
            const Int other = any(0, i);
            std::swap(flat[2 * i], flat[2 * other]);
            std::swap(flat[2 * i + 1], flat[2 * other + 1]);
        }
        return flat;
    }

    // 0 to n - 1, in the family's order.
    Ints ranks(Int n) {
        const Int shift = clamped(spot(n), 1, n);
        const Int half = n / 4 * 2;
        Ints order(n);
        for (Int i = 0, tooth = 0, rise = 0; i < n; ++i, rise += few_) {
            if (rise >= n) rise = ++tooth;
            const Int pipe = 2 * i < n ? 2 * i : 2 * (n - i) - 1;
            const Int killer = i >= half ? 2 * (i - half) + 1 : i % 2 == 0 ? i : half + i - 1;
            // clang-format off
            switch (id_) {
                case id("reversed"): order[i] = n - 1 - i; break;
                case id("organ-pipe"): order[i] = pipe; break;
                case id("valley"): order[i] = n - 1 - pipe; break;
                case id("zigzag"): order[i] = i % 2 == 0 ? i / 2 : n - 1 - i / 2; break;
                case id("rotated"): order[i] = (i + shift) % n; break;
                case id("sawtooth"): order[i] = rise; break;
                case id("anti-median"): order[i] = i < 2 * half ? killer : i; break;
                default: order[i] = i;
            }
            // clang-format on
        }
        for (Int i = 2; id_ == id("anti-quicksort") && i < n; ++i)
            std::swap(order[i], order[i / 2]);
        for (Int swaps = 1; id_ == id("nearly-sorted") && swaps < few_; ++swaps) {
            const Int i = any(0, n - 1);
            std::swap(order[i], order[any(0, n - 1)]);
        }
        if (name_ == "shuffled" || name_ == "cycle") shuffle(order, 0, name_ == "cycle" ? 1 : 0);
        return order;
    }

    // Rising values in the family's order: packed at an end of the range, spread, or in plateaus.
    Ints arranged(Int n, Int lo, Int hi, bool distinct) {
        const Word gap = span_of(lo, hi) / Word(n);
        const Int plateau = style_ == 3 && few_ <= 3 && !distinct ? few_ : 1;
        Ints values = ranks(n);
        for (Int& value : values) {
            const Int rank = plateau == 1 ? value : value - value % plateau;
            if (gap == 0) {
                value = lo + rank * (hi - lo + 1) / n;
            } else if (style_ < 2) {
                value = style_ == 0 ? lo + rank : hi - (n - 1 - rank);
            } else {
                value = above(lo, Word(rank) * gap);
                if (plateau == 1) value = any(value, above(value, gap - 1));
            }
        }
        return values;
    }

    // Multiples of a size of libstdc++'s hash table, today's or an older one's, or of a power of
    // two: enough of them for the table to grow to that size, and no more.
    Ints colliding(Int n, Int lo, Int hi, bool distinct) const {
        static constexpr Int sizes[] = {13,   29,    59,    127,   257,   541,    1109,   2357,
                                        5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697};
        const Word span = span_of(lo, hi);
        Int size = 2;
        for (const Int larger : sizes) {
            if (larger <= n && Word(larger * (distinct ? n : larger / 2 + 1)) <= span)
                size = larger;
        }
        if (style_ == 3 && size > 40000) size = few_ % 2 == 0 ? 107897 : 126271;
        if (style_ == 2 && few_ <= 3) {
            for (size = 2;
                 size < Int(1) << 32 && span / Word(4 * size) >= Word(clamped(size, 0, n));)
                size *= 2;
        }
        const Word first = span < Word(size) ? 0 : Word((size - lo % size) % size);
        const Word fitting = (span - first) / Word(size) + 1;
        const Word different = !distinct && Word(size) < fitting ? Word(size) : fitting;
        Ints values(n);
        for (Int i = 0; i < n; ++i) values[i] = above(lo, first + Word(i) % different * Word(size));
        return values;
    }

    // Fills the slots that Python's dict tries for the key 1, and then repeats that key.
    static Ints probing(Int n, Int hi) {
        Int size = 8;
        while (2 * size <= n && 2 * size < hi) size *= 2;
        Ints values(n, 1);
        values[0] = size + 1;
        for (Int i = 1, slot = 1; i < n && i < size / 2; ++i)
            values[i] = slot = (5 * slot + 1) % size;
        return values;
    }

    // Vertex numbers: in order, reversed, shuffled, or shuffled with the root still at 1.
    Ints labels(Int n) { return labels(n, style_); }
    Ints labels(Int n, Int style) {
        Ints label(n);
        for (Int v = 0; v < n; ++v) label[v] = style == 1 ? n - v : v + 1;
        if (style >= 2) shuffle(label, style - 2);
        return label;
    }

    // Vertices count from 0, the root.
    Int parent(Int v, Int n) {
        const Int spine = 1 + n * (250 + place_ / 2) / 1000;
        // clang-format off
        switch (id_) {
            case id("star"): return 0;
            case id("broom"): return v < spine ? v - 1 : spine - 1;
            case id("caterpillar"): return v < spine ? v - 1 : (v - spine) % spine;
            case id("binary"): return (v - 1) / 2;
            case id("spider"): return clamped(v - (few_ == 5 ? square_root(Word(n)) : few_), 0, n);
            case id("deep"): return any(clamped(v - few_, 0, n), v - 1);
            case id("shallow"): case id("uniform"): return any(0, v - 1);
            default: return v - 1;
        }
        // clang-format on
    }

    std::string_view name_;
    Word id_;
    Int few_;
    Int style_;
    Int place_;
};

// ---- The side channel to spar: shared memory, absent under other judges.

enum class Ending : Word { accepted = 1, rejected, presentation, skipped, invalid_test, failed };
enum Stream : Word { case_stream, reply_stream };

// Values that picks are to take, in order.
struct Listed {
    const Word* next = nullptr;
    const Word* end = nullptr;
};

class Channel {
public:
    enum Flag : Word { draws_case = 1, clamps = 8, by_hand = 16, by_site = 32 };
    enum Kind : Word { note = 3, test_text, budget, bounds, next_pass, effort };

    Channel() {
#if defined(__linux__)
        const char* variable = std::getenv("SPAR_CHANNEL");
        if (variable == nullptr) return;
        const int fd = std::atoi(variable);
        void* memory = spar_channel_memory == nullptr ? nullptr : spar_channel_memory(fd);
        if (memory == nullptr) {
            Word head[capacity + 1];
            if (pread(fd, head, sizeof head, 0) != sizeof head) return;
            if (std::memcmp(head, "SPARCHAN", 8) != 0) return;
            memory = mmap(nullptr, head[capacity] * 8, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
        }
        if (memory == MAP_FAILED || std::memcmp(memory, "SPARCHAN", 8) != 0) return;
        words_ = static_cast<Word*>(memory);
        words_[sdk_version] = 2;
        if (words_[version] < 2) words_ = nullptr;  // that spar will say that it is too old
#endif
    }

    explicit operator bool() const { return words_ != nullptr; }
    bool has(Word flag) const { return words_ != nullptr && (words_[flags] & flag) != 0; }
    bool seeded(Stream stream) const { return has(Word(2) << stream); }
    Word seed(Stream stream) const { return words_[seeds + Word(stream)]; }
    Word most_picks() const { return words_ == nullptr ? 0 : words_[most_case_picks]; }

    Listed listed(Stream stream) const {
        if (words_ == nullptr) return {};
        const Word* start = words_ + words_[lists] + (stream == reply_stream ? words_[counts] : 0);
        return {start, start + words_[counts + Word(stream)]};
    }

    // The values listed for one site of the case, and how far above `lo` it may draw.
    std::pair<Listed, Word> steering_of(Word site) const {
        std::pair<Listed, Word> found{{}, ~Word(0)};
        for (Word i = 0; words_ != nullptr && i < words_[site_count]; ++i) {
            const Word* row = words_ + words_[sites] + 4 * i;
            if (row[0] == site) found.first = {words_ + row[1], words_ + row[1] + row[2]};
            if ((row[0] == site || row[0] == 0) && row[3] < found.second) found.second = row[3];
        }
        return found;
    }

    // A pick with the site and range of the one before it only lengthens that record.
    bool log_pick(Stream stream, Word site, Int lo, Int hi, Int value) {
        if (words_ == nullptr) return true;
        ++words_[picks_made + Word(stream)];
        const Word end = words_[log_end];
        const Word tag = (1 + Word(stream)) | site << 32;
        if (run_ != nullptr && (run_[0] & ~Word(0xffff00)) == tag && run_[1] == Word(lo) &&
            run_[2] == Word(hi) && words_ + end - run_ < longest_run && end < words_[capacity]) {
            words_[end] = Word(value);
            run_[0] += 8 << 8;
            publish(log_end, end + 1);
            return true;
        }
        run_ = log(tag, {Word(lo), Word(hi), Word(value)}, {});
        return run_ != nullptr;
    }
    bool log_text(Kind kind, std::string_view text) {
        for (std::size_t at = 0; words_ != nullptr && at < text.size(); at += most_text) {
            if (log(kind, {}, text.substr(at, most_text)) == nullptr) return false;
        }
        return true;
    }
    void log_effort(Int moves) { log(effort, {Word(moves)}, {}); }
    // Notes may fill only half of the log: a game can do without them, but not without picks.
    void log_note(Word sent, std::string_view text) {
        if (words_ == nullptr || notes_full_) return;
        notes_full_ = words_[log_end] > words_[capacity] / 2;
        log(note, {sent}, notes_full_ ? "(later notes were dropped)" : text.substr(0, most_text));
        publish(notes_end, words_[log_end]);
    }
    void log_ending(Ending kind, const std::string& site, Int line) {
        if (words_ == nullptr) return;
        words_[ending_line] = Word(line);
        site.copy(reinterpret_cast<char*>(words_ + site_text), 127);
        publish(ending, Word(kind));
    }

    // Gives the record, if there is room for it.
    Word* log(Word tag, std::initializer_list<Word> fields, std::string_view text) {
        if (words_ == nullptr) return nullptr;
        run_ = nullptr;
        const Word bytes = 8 * fields.size() + text.size();
        const Word next = words_[log_end] + 1 + (bytes + 7) / 8;
        if (next > words_[capacity]) return nullptr;
        Word* const record = words_ + words_[log_end];
        Word* at = record;
        *at++ = tag | bytes << 8;
        for (const Word field : fields) *at++ = field;
        text.copy(reinterpret_cast<char*>(at), text.size());
        publish(log_end, next);
        return record;
    }

private:
    enum : Word { version = 1, capacity, flags, seeds, counts = 6, lists = 8, sites, site_count };
    enum : Word { ending_line = 11, sdk_version, log_end, notes_end, ending, site_text };
    enum : Word { picks_made = 32, most_case_picks = 34 };
    static constexpr std::size_t most_text = 1 << 20;
    static constexpr Int longest_run = 4096;

    void publish([[maybe_unused]] Word slot, [[maybe_unused]] Word value) {
#if defined(__linux__)
        __atomic_store_n(words_ + slot, value, __ATOMIC_RELEASE);
#endif
    }

    Word* words_ = nullptr;
    Word* run_ = nullptr;  // the last record, if it holds picks
    bool notes_full_ = false;
};

// ---- The one game that this process plays.

// Gives nothing of a pipe, whose bytes could not be read a second time.
[[gnu::cold]] inline std::string read_file(const std::string& path,
                                           std::size_t most = std::string::npos) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || (status.st_mode & S_IFMT) != S_IFREG) return {};
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) return {};
    std::string text(Word(status.st_size) < most ? std::size_t(status.st_size) : most, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), file));
    std::fclose(file);
    return text;
}

[[gnu::cold]] inline bool write_file(const std::string& path, const char* mode,
                                     const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return false;
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    return std::fclose(file) == 0 && written;
}

// The picks of one call, or of one part of its shape.
struct Column {
    Stream stream;
    Site site;
    Word place;  // equal for calls that only their addresses tell apart
    Word label;  // what spar knows it by; odd in a shape
    Word rank;   // among the columns, in order of first use
    Listed listed = {};
    Word most = ~Word(0);  // draws stay this close to `lo`
    Word draws = 0;        // of a whole shape, or of a single value
    Word idle = 0;         // its picks that nobody steered, since the game last moved on
    Word idle_since = 0;
    Word* budget = nullptr;  // its record, if the call made a Budget

    bool shaped() const { return label % 2 == 1; }
    Int top(Int lo, Int hi) const { return most < span_of(lo, hi) ? above(lo, most) : hi; }
};

// What the test held under one name.
struct Bounds {
    Int lo, hi, least, most;
    bool reached_lo = false;
    bool reached_hi = false;
};

// A hidden value that spar's page can draw.
struct Sketch {
    std::string name;
    std::string text;  // how a note that holds it ends
    std::string tag;
};

inline Word lines_printed = 0;

class Game {
public:
    Channel channel;
    bool judging = false;   // else this is a generator
    bool drawing = true;    // the case comes from picks, not from a test file
    std::string feedback;   // ICPC's feedback folder; empty under testlib
    std::string last_line;  // sent to a solution that is being rejected
    std::string family;     // the one that the program asked for
    Word sent = 0;
    Word moves = 0;     // values read and lines written
    Int line_read = 0;  // the solution's line that a rejection points at
    std::map<std::string, Bounds, std::less<>> bounds;
    std::vector<Sketch> sketches;

    // A judge gets its state back after `restart` by playing the earlier passes again, silently.
    bool recalling = false;
    Ints replies;
    Word sent_hash = 0;

    // Made on first use, never at start-up: spar may fork the program before main.
    static Game& get() {
        static Game* const game = new Game;
        return *game;
    }

    [[gnu::cold]] void begin_judging(int argc, char** argv) {
        if (judging || made_ > 0) {
            end(Ending::failed, "make one Judge, Checker or Validator, before any pick", {});
        }
        judging = true;
        drawing = false;
        struct stat status {};
        if (argc > 3 && stat(argv[3], &status) == 0 && (status.st_mode & S_IFMT) == S_IFDIR) {
            feedback = joined(argv[3], '/');
        }
#ifdef SIGPIPE
        std::signal(SIGPIPE, SIG_IGN);
#endif
        // Returning from main would mean "accepted" to one judge and "broken" to another.
        std::atexit([] {
            if (get().ended_) return;
            std::_Exit(get().announce(Ending::failed, "it ended without accept or reject", {}));
        });
    }

    // `part` is empty for a single pick. Digits in a name only number the items of one column.
    Column& column(Stream stream, Site site, std::string_view name = {},
                   std::string_view part = {}) {
        Word place = id(part, Word(site.line) * 2 + stream);
        for (const char& letter : name) {
            if (letter < '0' || letter > '9') place = id({&letter, 1}, place);
        }
        const Word call = stirred(place) + Word(reinterpret_cast<std::uintptr_t>(site.call));
        if (const auto known = columns_.find(call); known != columns_.end()) return known->second;
        return columns_.emplace(call, new_column(stream, site, place, !part.empty())).first->second;
    }

    // Before a shape's picks. It depends on the seed and on which shape this is, never on a size.
    [[gnu::cold]] Family begin_shape(Column& column, std::string_view families, Int picks,
                                     bool classic) {
        const Word coming = Word(clamped(picks, 0, pick_limit + 1));
        check_limits(column, coming);
        if (!seeded(column.stream)) {
            if (listed(column).next == listed(column).end) idle(column, coming < 50 ? coming : 50);
            return {"mixed", 0};
        }
        const Word seed = stirred(seed_of(column.stream));
        const Word shape = by_hand_ ? ++shapes_ : column.rank << 32 | column.draws++;
        // Some games keep to one family, and a few to one value of it; not for long, or a loop
        // that wants another value would never end.
        const bool keeps = (shape & 0xffffffff) < 32;
        const Word own = stirred(seed + shape);
        const std::vector<std::string_view> names = words_of(families);
        const std::string_view name =
            names[((keeps && seed % 4 == 0 ? seed : own) >> 8) % names.size()];
        if (!family.empty() && has_word(families, family)) return {family, own};
        if (classic && by_hand_ && family != "any") return {"mixed", 0};
        return {name, keeps && seed % 16 == 0 ? seed : own};
    }

    Int pick(Column& column, Int lo, Int hi, const Int* wish = nullptr) {
        if (lo >= hi) return only_value(column, lo, hi);
        if (recalling) return recalled(column);
        check_limits(column, 1);
        const Int value = steered(column, lo, hi, wish);
        ++made_;
        if (column.stream == reply_stream) replies.push_back(value);
        if (!by_hand_ && earlier_.size() == 1024) earlier_.pop_back();
        earlier_.push_back(value);
        if (!channel.log_pick(column.stream, column.label, lo, hi, value)) too_many(column);
        return value;
    }

    void spend(Site site, Int used, Int limit) {
        Column& maker = column(reply_stream, site);
        Word*& record = maker.budget;
        if (record == nullptr)
            record = channel.log(Channel::budget | maker.label << 32, {0, 0}, {});
        if (record == nullptr) return;
        if (double(used) * double(Int(record[2])) < double(Int(record[1])) * double(limit)) return;
        record[1] = Word(used);
        record[2] = Word(limit);
    }

    void saw(std::string_view name, Int lo, Int hi, Int value) {
        auto known = bounds.find(name);
        if (known == bounds.end()) known = bounds.emplace(name, Bounds{lo, hi, value, value}).first;
        Bounds& seen = known->second;
        if (lo < seen.lo) seen.lo = lo;
        if (hi > seen.hi) seen.hi = hi;
        if (value < seen.least) seen.least = value;
        if (value > seen.most) seen.most = value;
        seen.reached_lo = seen.reached_lo || value == lo;
        seen.reached_hi = seen.reached_hi || value == hi;
    }

    void send(std::string line) {
        line += '\n';
        ++moves;
        sent_hash = id(line, sent_hash);
        if (recalling) return;
        sent += line.size();
        std::fwrite(line.data(), 1, line.size(), stdout);
        std::fflush(stdout);
    }

    [[noreturn]] void end(Ending kind, const std::string& message, Site site,
                          const std::string& score = {}) {
        if (recalling) misremembered(site);
        const bool rejects = kind == Ending::rejected || kind == Ending::presentation;
        if (rejects && !last_line.empty()) send(last_line);
        if (kind == Ending::accepted) log_bounds();
        std::exit(announce(kind, message, site, score));
    }

    [[noreturn]] void misremembered(Site site) {
        std::exit(announce(Ending::failed,
                           "it played an earlier pass differently after restart: make every "
                           "choice with a pick, and read and send only through the Judge",
                           site));
    }

private:
    static constexpr Int pick_limit = 1 << 25;

    bool seeded(Stream stream) const { return channel ? channel.seeded(stream) : !judging; }

    Word seed_of(Stream stream) {
        if (!rolling_[stream]) {
            const Word seed = channel ? channel.seed(stream) : seed_from_arguments();
            seeds_[stream] = stream == reply_stream ? ~seed : seed;
            dice_[stream] = Dice(seeds_[stream]);
            rolling_[stream] = true;
        }
        return seeds_[stream];
    }

    Listed& listed(Column& column) {
        return by_site_ && column.stream == case_stream ? column.listed : listed_[column.stream];
    }

    [[gnu::cold]] Column new_column(Stream stream, Site site, Word place, bool shaped) {
        Word seed = stirred(place);
        for (const auto& other : columns_) seed += other.second.place == place ? 1 : 0;
        const Word label = (stirred(seed) >> 34 << 2) + (shaped ? 1 : 2);
        Column made{stream, site, place, label, shaped ? ++shape_columns_ : 0};
        if (stream == case_stream) {
            const auto steering = channel.steering_of(label);
            made.listed = steering.first;
            made.most = steering.second;
        }
        return made;
    }

    Int only_value(const Column& column, Int lo, Int hi) {
        if (lo > hi)
            end(Ending::failed, joined("pick(", lo, ", ", hi, ") has no values"), column.site);
        return lo;
    }

    Int recalled(const Column& column) {
        if (recalled_ == replies.size()) misremembered(column.site);
        return replies[recalled_++];
    }

    Int steered(Column& column, Int lo, Int hi, const Int* wish) {
        if (Listed& list = listed(column); list.next != list.end) {
            const Int value = Int(*list.next++);
            return value <= hi || channel.has(Channel::clamps) ? clamped(value, lo, hi) : lo;
        }
        const Int top = column.top(lo, hi);
        if (wish != nullptr) {
            const Int value = clamped(*wish, lo, hi);
            return value <= top ? value : above(lo, span_of(lo, value) % (column.most + 1));
        }
        if (!seeded(column.stream)) {
            if (!column.shaped()) idle(column, 1);
            return lo;
        }
        seed_of(column.stream);
        Dice& dice = dice_[column.stream];
        const bool wide = !by_hand_ && !column.shaped() && span_of(lo, top) > 64;
        if (wide && column.draws++ < 4096 && dice.any(0, 7) == 0) return dice.notable(lo, top);
        return top == lo ? lo : dice.draw(lo, top, earlier_);
    }

    void check_limits(const Column& column, Word coming) {
        if (most_picks_ != 0 && column.stream == case_stream &&
            made_ - replies.size() + coming > most_picks_) {
            end(Ending::skipped, "the drawn case is larger than spar asked for", column.site);
        }
        if (channel && made_ + coming > pick_limit) too_many(column);
    }

    [[noreturn]] void too_many(const Column& column) {
        end(Ending::failed,
            joined("too many picks: a game may make ", pick_limit,
                   "; lower a size, or look for a loop that never ends"),
            column.site);
    }

    void idle(Column& column, Word picks) {
        const Word now = moves + lines_printed;
        if (std::exchange(column.idle_since, now) != now) column.idle = 0;
        column.idle += picks;
        if (column.stream == case_stream ? most_picks_ != 0 || column.idle <= 250'000
                                         : column.idle <= 2'000'000)
            return;
        end(Ending::failed,
            "a loop that picks again until a value fits never ends when each pick is its lowest "
            "value; narrow the range, or use pick_distinct or assume",
            column.site);
    }

    [[gnu::cold]] void log_bounds() {
        for (const auto& [name, seen] : bounds) {
            channel.log(Channel::bounds,
                        {Word(seen.lo), Word(seen.hi), Word(seen.least), Word(seen.most),
                         Word(seen.reached_lo), Word(seen.reached_hi)},
                        name);
        }
    }

    // Says it in the caller's protocol, and gives the exit code.
    [[gnu::cold]] int announce(Ending kind, std::string message, Site site,
                               const std::string& score = {}) {
        ended_ = true;
        std::string place = site.file == nullptr ? "" : joined(site.file, ':', site.line);
        place.erase(0, place.find_last_of("/\\") + 1);
        channel.log_ending(kind, place, line_read);
        const bool broken = kind > Ending::presentation;
        if (broken && !place.empty()) message += " (" + place + ")";
        std::fflush(stdout);
        if (!feedback.empty()) {
            write_file(feedback + "judgemessage.txt", "ab", message + '\n');
            if (!score.empty()) write_file(feedback + "score.txt", "wb", score + '\n');
            if (!broken) return kind == Ending::accepted ? 42 : 43;
        }
        static constexpr const char* words[] = {"ok", "wrong answer", "wrong output format",
                                                "FAIL"};
        const int code = broken ? 3 : int(kind) - 1;
        const std::string line = spaced(score.empty() ? words[code] : "points", score, message);
        std::fwrite((line + '\n').data(), 1, line.size() + 1, stderr);
        std::fflush(stderr);
        return score.empty() ? code : 7;
    }

    bool ended_ = false;
    bool by_hand_ = !channel || channel.has(Channel::by_hand);
    bool by_site_ = channel.has(Channel::by_site);
    Word most_picks_ = channel.most_picks();
    Listed listed_[2] = {channel.listed(case_stream), channel.listed(reply_stream)};
    bool rolling_[2] = {false, false};
    Word seeds_[2] = {0, 0};
    Dice dice_[2];
    Ints earlier_;
    Word made_ = 0;
    Word recalled_ = 0;
    Word shapes_ = 0;
    Word shape_columns_ = 0;
    std::map<Word, Column> columns_;
};

// ---- Shapes made of picks. The list of all `lo` gives the simplest value. Except for graphs
// and distinct points, each value comes from exactly one list, so `explore` visits it once.

class Components {
public:
    explicit Components(Int size) : leader_(size + 1) {}

    Int find(Int vertex) {
        while (leader_[vertex] != 0) {
            if (leader_[leader_[vertex]] != 0) leader_[vertex] = leader_[leader_[vertex]];
            vertex = leader_[vertex];
        }
        return vertex;
    }
    // False if they were joined already.
    bool join(Int u, Int v) {
        if (find(u) == find(v)) return false;
        const Int root = find(v);
        leader_[find(u)] = root;
        return true;
    }

private:
    Ints leader_;
};

inline void check_kind(std::string_view kind, std::string_view known, Site site) {
    for (const std::string_view word : words_of(kind)) {
        if (has_word(known, word)) continue;
        Game::get().end(Ending::failed, joined('`', word, "` is not among: ", known), site);
    }
}

struct GraphKind {
    GraphKind(std::string_view kind, Site site)
        : connected(has_word(kind, "connected")),
          acyclic(has_word(kind, "acyclic")),
          directed(acyclic || has_word(kind, "directed")),
          bipartite(has_word(kind, "bipartite")),
          multi(has_word(kind, "multi")),
          loops(has_word(kind, "loops") && !acyclic && !bipartite) {
        check_kind(kind, "simple connected directed acyclic bipartite multi loops", site);
    }

    // Equal for an edge and its repeat.
    std::pair<Int, Int> key(Int u, Int v, bool ordered) const {
        return ordered || u < v ? std::pair(u, v) : std::pair(v, u);
    }
    // A drawn graph may hold an edge and its reverse.
    bool two_way() const { return directed && !acyclic && !bipartite; }

    bool allows(Int n, Int m) const {
        const Int pairs = bipartite ? n / 2 * (n - n / 2) : n * (n - 1) / (two_way() ? 1 : 2);
        const Int room = pairs + (loops ? n : 0);
        return n >= 0 && m >= 0 && (m <= room || (multi && room > 0)) && (!connected || m >= n - 1);
    }

    bool connected, acyclic, directed, bipartite, multi, loops;
};

// Takes any two vertices as the next edge, and mends an edge that would break the rules.
// One side of a bipartite graph is the first `side` even vertices.
class GraphBuilder {
public:
    Edges edges;

    GraphBuilder(Int n, Int m, GraphKind kind, Int side)
        : kind_(kind), side_(side), spare_(m - (n - 1)), components_(n) {}

    void add(Int u, Int v) {
        if (kind_.bipartite && on_side(u) == on_side(v))
            v = on_side(u) ? v - 1 : 2 + (v - 1) % side_ * 2;
        std::pair edge(u, v);
        if (!fits(edge)) {
            while (!fits(edge = pair_at(first_free_))) ++first_free_;
        }
        if (kind_.connected && !components_.join(edge.first, edge.second) && --spare_ < 0) {
            const auto [a, b] = edges.empty() ? edge : edges[0];
            while (components_.find(outsider_) == components_.find(a)) ++outsider_;
            edge = {kind_.bipartite && on_side(a) == on_side(outsider_) ? b : a, outsider_};
            components_.join(edge.first, edge.second);
        }
        if (!kind_.multi) used_[kind_.key(edge.first, edge.second, kind_.two_way())] = 1;
        edges.push_back(kind_.key(edge.first, edge.second, !kind_.acyclic));
    }

private:
    bool on_side(Int v) const { return v % 2 == 0 && v <= 2 * side_; }

    bool fits(std::pair<Int, Int> edge) const {
        return (kind_.loops || edge.first != edge.second) &&
               used_.count(kind_.key(edge.first, edge.second, kind_.two_way())) == 0;
    }

    // Every pair of vertices, the lowest first. `index` never falls.
    std::pair<Int, Int> pair_at(Int index) {
        if (kind_.bipartite) {
            const Int other = index / side_;
            return {other < side_ ? 2 * other + 1 : side_ + other + 1, 2 + index % side_ * 2};
        }
        while (highest_ * highest_ <= index) ++highest_;
        const Int rest = index - (highest_ - 1) * (highest_ - 1);
        return rest % 2 == 0 ? std::pair(rest / 2 + 1, highest_)
                             : std::pair(highest_, rest / 2 + 1);
    }

    GraphKind kind_;
    Int side_;
    Int spare_;  // the edges that may yet join nothing new
    Components components_;
    std::map<std::pair<Int, Int>, Int> used_;
    Int first_free_ = 0;
    Int highest_ = 1;
    Int outsider_ = 1;
};

class Picker {
public:
    // A generator's case, or an interactor's replies.
    explicit Picker(Site site) : stream_(game_.judging ? reply_stream : case_stream), site_(site) {}
    // An interactor's hidden value.
    Picker(Site site, std::string_view name) : stream_(case_stream), site_(site), name_(name) {}

    Int one(Int lo, Int hi) { return game_.pick(column({}), lo, hi); }

    Ints array(Int count, Int lo, Int hi, std::string_view families = array_families) {
        Column& items = column("items");
        Family family = game_.begin_shape(items, families, lo < hi ? count : 0, classic_);
        if (family && count > 0 && lo < items.top(lo, hi) && lo < hi)
            wishes_ = family.array(count, lo, items.top(lo, hi));
        return take(items, count, lo, hi);
    }

    // A Fisher-Yates shuffle of lo..hi. Past the first `count` places it stores only the disturbed.
    Ints distinct(Int count, Int lo, Int hi) {
        if (count <= 0) return {};
        Column& places = column("places");
        Family family = game_.begin_shape(places, distinct_families, count - 1, classic_);
        const bool wished = family && lo < hi && Word(count - 1) <= span_of(lo, hi);
        const Ints wishes = wished ? family.array(count, lo, hi, true) : Ints{};
        Ints values(count);
        for (Int i = 0; i < count; ++i) values[i] = above(lo, Word(i));
        Ints place_of = wished ? values : Ints{};  // of the first `count` values
        std::map<Int, Int> moved;
        const auto early = [&](Int value) { return span_of(lo, value) < Word(count); };
        for (Int i = 0; i < count; ++i) {
            Int wish = wished ? clamped(wishes[i], lo, hi) : lo;
            if (wished) {
                const bool used =
                    early(wish) ? place_of[wish - lo] < lo + i : moved.count(wish) > 0;
                if (early(wish)) wish = place_of[wish - lo];
                if (used) wish = family.any(lo + i, hi);
            }
            const Int place = game_.pick(places, lo + i, hi, wished ? &wish : nullptr);
            Int& chosen =
                early(place) ? values[place - lo] : moved.emplace(place, place).first->second;
            if (wished) place_of[values[i] - lo] = place;
            std::swap(values[i], chosen);
            if (wished && early(values[i])) place_of[values[i] - lo] = lo + i;
        }
        return values;
    }

    std::string string(Int length, std::string_view alphabet) {
        return spelled(array(length, 0, Int(alphabet.size()) - 1, string_families), alphabet);
    }

    // Decodes a Pruefer sequence.
    Edges tree(Int size) {
        Edges edges;
        if (size < 2) return edges;
        Column& vertices = column("code");
        if (Family family = game_.begin_shape(vertices, tree_families, size - 2, classic_);
            family && size > 2) {
            wishes_ = family.tree(size);
        }
        Ints code = take(vertices, size - 2, 1, size);
        code.push_back(size);
        Ints uses(size + 2);
        for (const Int vertex : code) ++uses[vertex];
        Int scan = 0;
        Int leaf = 0;
        edges.reserve(code.size());
        for (const Int vertex : code) {
            while (leaf == 0) leaf = uses[++scan] == 0 ? scan : 0;
            edges.emplace_back(vertex < leaf ? vertex : leaf, vertex < leaf ? leaf : vertex);
            leaf = --uses[vertex] == 0 && vertex < scan ? vertex : 0;
        }
        return edges;
    }

    Edges graph(Int n, Int m, std::string_view words) {
        const GraphKind kind(words, site_);
        require(kind.allows(n, m), "no ", words, words.empty() ? "" : " ", "graph has ", n,
                " vertices and ", m, " edges");
        if (m == 0) return {};
        const bool renumbered = kind.acyclic || kind.bipartite;
        Column& from = column("from");
        Column& to = column("to");
        Family family = begin(from, graph_families, n > 1 ? 2 * m : 0);
        Int side = 1;
        if (kind.bipartite) {
            while (!kind.multi && side * (n - side) < m) ++side;
            const Int wish = family.any(0, 3) > 0 ? n / 2 : family.any(side, n / 2);
            side = game_.pick(column("side"), side, n / 2, family ? &wish : nullptr);
        }
        if (family) wishes_ = family.graph(n, m, kind.connected, renumbered);
        GraphBuilder builder(n, m, kind, side);
        for (Int i = 0; i < m; ++i) {
            const Int u = take(from, 1, n);
            builder.add(u, take(to, 1, n));
        }
        if (renumbered) {
            const Ints label = distinct(n, 1, n);
            for (auto& [u, v] : builder.edges) u = label[u - 1], v = label[v - 1];
        }
        return std::move(builder.edges);
    }

    WeightedEdges weighted_graph(Int n, Int m, Int lo, Int hi, std::string_view kind) {
        require(m <= 0 || lo <= hi, "no weight is in ", lo, "..", hi);
        const Edges edges = graph(n, m, kind);
        const Ints weights = array(m, lo, hi);
        WeightedEdges weighted;
        for (Int i = 0; i < m; ++i)
            weighted.push_back({edges[i].first, edges[i].second, weights[i]});
        return weighted;
    }

    Grid grid(Int rows, Int columns, std::string_view alphabet) {
        if (rows <= 0 || columns <= 0) return Grid(rows < 0 ? 0 : rows);
        const Int last = Int(alphabet.size()) - 1;
        Column& cells = column("cells");
        if (Family family = begin(cells, grid_families, last > 0 ? rows * columns : 0);
            family && last > 0) {
            wishes_ = family.grid(rows, columns, last);
        }
        Grid lines;
        for (Int row = 0; row < rows; ++row)
            lines.push_back(spelled(take(cells, columns, 0, last), alphabet));
        return lines;
    }

    Ints partition(Int count, Int total, Int lo) {
        require(count > 0 ? lo >= 0 && lo <= total / count && total >= 0 : total == 0, total,
                " is no sum of ", count, " parts of at least ", lo);
        if (count <= 0) return {};
        Int spare = total - count * lo;
        Column& parts = column("parts");
        if (Family family = begin(parts, partition_families, count - 1))
            wishes_ = family.partition(count, spare);
        for (Int& wish : wishes_) wish += lo;
        Ints values;
        for (Int i = 1; i <= count; ++i) {
            values.push_back(i == count ? lo + spare : take(parts, lo, lo + spare));
            spare -= values.back() - lo;
        }
        return values;
    }

    std::string brackets(Int pairs) {
        Column& opens = column("opens");
        if (Family family = begin(opens, bracket_families, pairs); family && pairs > 0)
            wishes_ = family.array(2 * pairs, 0, 1);
        std::string text;
        for (Int depth = 0, left = 2 * pairs; left > 0; --left) {
            const Int opened = take(opens, depth == 0 ? 1 : 0, depth < left ? 1 : 0);
            depth += 2 * opened - 1;
            text += ")("[opened];
        }
        return text;
    }

    Pairs intervals(Int count, Int lo, Int hi) {
        require(count <= 0 || lo <= hi, "no interval is in ", lo, "..", hi);
        Column& lefts = column("left");
        Column& rights = column("right");
        if (Family family = begin(lefts, interval_families, lo < hi ? count : 0);
            family && count > 0) {
            wishes_ = family.intervals(count, lo, lefts.top(lo, hi));
        }
        Pairs ends;
        for (Int i = 0; i < count; ++i) {
            const Int left = take(lefts, lo, hi);
            ends.emplace_back(left, take(rights, left, hi));
        }
        return ends;
    }

    // A point that must not repeat, and does, becomes the lowest free one.
    Pairs points(Int count, Int lo, Int hi, std::string_view kind) {
        check_kind(kind, "distinct", site_);
        if (count <= 0) return {};
        const bool apart = has_word(kind, "distinct");
        const Int side = square_root(Word(count - 1)) + 1;
        require(lo <= hi && (!apart || Word(side - 1) <= span_of(lo, hi)), count,
                " points do not fit in ", lo, "..", hi);
        Column& xs = column("x");
        Column& ys = column("y");
        if (Family family = begin(xs, point_families, lo < hi ? 2 * count : 0))
            wishes_ = family.points(count, lo, xs.top(lo, hi));
        Pairs all;
        std::map<std::pair<Int, Int>, Int> used;
        for (Int i = 0, free = 0; i < count; ++i) {
            const Int x = take(xs, lo, hi);
            std::pair point(x, take(ys, lo, hi));
            for (; apart && used[point]++ > 0; ++free) point = {lo + free / side, lo + free % side};
            all.push_back(point);
        }
        return all;
    }

private:
    Column& column(std::string_view part) { return game_.column(stream_, site_, name_, part); }

    // For the shapes that draw their families even in a generator that is run by hand.
    Family begin(Column& first, std::string_view families, Int picks) {
        classic_ = false;
        return game_.begin_shape(first, families, picks, classic_);
    }

    // An impossible hidden value only skips the drawn case.
    template <class... Values>
    void require(bool possible, const Values&... message) {
        const bool hides = game_.judging && stream_ == case_stream;
        if (!possible)
            game_.end(hides ? Ending::skipped : Ending::failed, joined(message...), site_);
    }

    // Uses up a wish, whether or not the pick has a choice.
    Int take(Column& from, Int lo, Int hi) {
        const Int value = game_.pick(from, lo, hi, wishes_.empty() ? nullptr : &wishes_[taken_]);
        if (!wishes_.empty() && ++taken_ == wishes_.size()) wishes_.clear(), taken_ = 0;
        return value;
    }
    Ints take(Column& from, Int count, Int lo, Int hi) {
        Ints values(count < 0 ? 0 : count);
        for (Int& value : values) value = take(from, lo, hi);
        return values;
    }

    static std::string spelled(const Ints& letters, std::string_view alphabet) {
        std::string text;
        for (const Int letter : letters) text += alphabet[letter];
        return text;
    }

    Game& game_ = Game::get();
    Stream stream_;
    Site site_;
    std::string_view name_;
    bool classic_ = true;
    Ints wishes_;
    std::size_t taken_ = 0;
};

struct Whole {};  // a position that does not fall into parts

inline constexpr const char* letters = "abcdefghijklmnopqrstuvwxyz";

}  // namespace detail

// ---- Choices: a generator's case, or an interactor's replies.

// `lo` is the simplest value, and what an interactor gets when nobody steers.
inline Int pick(Int lo, Int hi, Site site = Site::here()) {
    return detail::Picker(site).one(lo, hi);
}

template <class Options>
auto pick_one(const Options& options, Site site = Site::here()) {
    return *std::next(std::begin(options), pick(0, Int(std::size(options)) - 1, site));
}
template <class T>
T pick_one(std::initializer_list<T> options, Site site = Site::here()) {
    return options.begin()[pick(0, Int(options.size()) - 1, site)];
}
inline char pick_one(const char* alphabet, Site site = Site::here()) {
    return pick_one(std::string_view(alphabet), site);
}

inline Ints pick_array(Int count, Int lo, Int hi, Site site = Site::here()) {
    return detail::Picker(site).array(count, lo, hi);
}
inline Ints pick_distinct(Int count, Int lo, Int hi, Site site = Site::here()) {
    return detail::Picker(site).distinct(count, lo, hi);
}
inline Ints pick_permutation(Int size, Site site = Site::here()) {
    return pick_distinct(size, 1, size, site);
}
inline std::string pick_string(Int length, std::string_view alphabet = detail::letters,
                               Site site = Site::here()) {
    return detail::Picker(site).string(length, alphabet);
}
// The edges of any tree on the vertices 1..size.
inline Edges pick_tree(Int size, Site site = Site::here()) {
    return detail::Picker(site).tree(size);
}
// `kind` is any of the words connected, directed, acyclic, bipartite, multi and loops.
inline Edges pick_graph(Int size, Int edges, std::string_view kind = "", Site site = Site::here()) {
    return detail::Picker(site).graph(size, edges, kind);
}
inline WeightedEdges pick_weighted_graph(Int size, Int edges, Int lo, Int hi,
                                         std::string_view kind = "", Site site = Site::here()) {
    return detail::Picker(site).weighted_graph(size, edges, lo, hi, kind);
}
inline Grid pick_grid(Int rows, Int columns, std::string_view alphabet, Site site = Site::here()) {
    return detail::Picker(site).grid(rows, columns, alphabet);
}
// `count` parts of at least `lo` that add up to `total`.
inline Ints pick_partition(Int count, Int total, Int lo = 1, Site site = Site::here()) {
    return detail::Picker(site).partition(count, total, lo);
}
inline std::string pick_brackets(Int pairs, Site site = Site::here()) {
    return detail::Picker(site).brackets(pairs);
}
inline Pairs pick_intervals(Int count, Int lo, Int hi, Site site = Site::here()) {
    return detail::Picker(site).intervals(count, lo, hi);
}
// `kind` may be "distinct".
inline Pairs pick_points(Int count, Int lo, Int hi, std::string_view kind = "",
                         Site site = Site::here()) {
    return detail::Picker(site).points(count, lo, hi, kind);
}

// Later shapes that have this family, such as "path", draw from it. "any" is all of them.
inline void use_family(std::string_view name, Site site = Site::here()) {
    detail::Game& game = detail::Game::get();
    if (!name.empty() && name != "any" && !detail::is_family(name)) {
        game.end(detail::Ending::failed, detail::joined("no shape has the family `", name, '`'),
                 site);
    }
    game.family = name;
}

// A generator's or validator's options, each given as n=5, --n=5 or --n 5.
class Arguments {
public:
    Arguments(int argc, char** argv) : words_(argv + 1, argv + argc) {}

    std::string word(std::string_view name, std::string_view otherwise) const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            const bool dashed = words_[i].substr(0, 2) == "--";
            const std::string_view option = words_[i].substr(dashed ? 2 : 0);
            if (option.substr(0, name.size() + 1) == detail::joined(name, '='))
                otherwise = option.substr(name.size() + 1);
            if (dashed && option == name && i + 1 < words_.size()) otherwise = words_[i + 1];
        }
        return std::string(otherwise);
    }

    Int number(std::string_view name, Int otherwise, Site site = Site::here()) const {
        const std::string text = word(name, detail::joined(otherwise));
        const Int value = std::strtoll(text.c_str(), nullptr, 10);
        if (detail::joined(value) == text) return value;
        detail::Game::get().end(detail::Ending::failed,
                                detail::joined("expected an integer for the argument ", name,
                                               ", got `", detail::excerpt(text), '`'),
                                site);
    }

private:
    std::vector<std::string_view> words_;
};

// A drawn case that breaks the condition is skipped; a test file that does is invalid.
inline void assume(bool condition, Site site = Site::here()) {
    using detail::Ending;
    detail::Game& game = detail::Game::get();
    if (condition) return;
    if (game.drawing) game.end(Ending::skipped, "the drawn case breaks an assumption", site);
    game.end(Ending::invalid_test, "the test breaks an assumption", site);
}

// One line of a generator's case. C++ evaluates arguments in no set order, so make picks first.
template <class... Values>
void print(const Values&... values) {
    std::string line = detail::spaced(values...);
    line += '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    ++detail::lines_printed;
}

// ---- Reading. A bad value ends the game, blaming whoever wrote it.

class Reader {
public:
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    Int read_int(std::string_view name, Int lo, Int hi, Site site = Site::here()) {
        return integer(name, 0, lo, hi, site);
    }

    double read_real(std::string_view name, double lo, double hi, Site site = Site::here()) {
        const std::string word = read_word(name, site);
        char* rest = nullptr;
        const double value = std::strtod(word.c_str(), &rest);
        if (*rest != '\0' || word.find_first_not_of("0123456789+-.eE") != std::string::npos ||
            (strict_ && !is_plain_decimal(word))) {
            unexpected(detail::joined("a number for ", name), word, site);
        }
        if (value < lo || value > hi) outside(name, word, detail::joined(lo, "..", hi), site);
        return value;
    }

    std::string read_word(std::string_view name, Site site = Site::here()) {
        return word_for(name, 0, site);
    }

    // One of `options`, in any letter case; it comes back spelled as in `options`.
    std::string read_choice(std::string_view name, const std::vector<std::string_view>& options,
                            Site site = Site::here()) {
        const std::string word = read_word(name, site);
        for (const std::string_view option : options) {
            if (option == word) return std::string(option);
        }
        std::string wanted;
        for (const std::string_view option : options) {
            if (!strict_ && folded(option) == folded(word)) return std::string(option);
            wanted += detail::joined(wanted.empty() ? "`" : " or `", option, '`');
        }
        unexpected(detail::joined(wanted, " for ", name), word, site);
    }

    // What is left of the current line, or the next line if nothing is; without trailing blanks.
    std::string read_line(std::string_view name, Site site = Site::here()) {
        if (strict_ && mid_line_) take_separator(name, 0, site);
        if (!strict_ && mid_line_ && skip_to_line_end() == '\n') take();
        if (peek() == EOF) ran_out(name, site);
        mark_line();
        std::string line;
        while (peek() != EOF && peek() != '\n') line += char(take());
        if (strict_ && !line.empty() && is_blank(line.back()))
            misplaced("the end of the line", line.back(), site);
        while (!line.empty() && is_blank(line.back())) line.pop_back();
        read_line_end(site);
        return line;
    }

    Ints read_array(std::string_view name, Int count, Int lo, Int hi, Site site = Site::here()) {
        Ints values;
        for (Int i = 1; i <= count; ++i) values.push_back(integer(name, i, lo, hi, site));
        return values;
    }

    Ints read_distinct(std::string_view name, Int count, Int lo, Int hi, Site site = Site::here()) {
        Ints values;
        std::map<Int, Int> places;
        for (Int i = 1; i <= count; ++i) {
            values.push_back(integer(name, i, lo, hi, site));
            const Int first = places.emplace(values.back(), i).first->second;
            if (first == i) continue;
            refuse(
                detail::joined(item(name, i), " = ", values.back(), " repeats ", item(name, first)),
                site);
        }
        return values;
    }

    Ints read_permutation(std::string_view name, Int size, Site site = Site::here()) {
        return read_distinct(name, size, 1, size, site);
    }

    std::string read_string(std::string_view name, Int length,
                            std::string_view alphabet = detail::letters, Site site = Site::here()) {
        if (length == 0) return {};
        std::string word = read_word(name, site);
        if (Int(word.size()) != length) {
            refuse(detail::joined(name, " has length ", word.size(), ", not ", length), site);
        }
        const std::size_t stray = word.find_first_not_of(alphabet);
        if (stray == std::string::npos) return word;
        refuse(
            detail::joined(item(name, Int(stray) + 1), " = `",
                           detail::excerpt(word.substr(stray, 1)), "` is not in `", alphabet, '`'),
            site);
    }

    // The size - 1 edges of a tree on the vertices 1..size.
    Edges read_tree(std::string_view name, Int size, Site site = Site::here()) {
        Edges edges;
        detail::Components components(size < 0 ? 0 : size);
        for (Int i = 1; i < size; ++i) {
            const auto edge = edges.emplace_back(pair(name, i, 1, size, site));
            if (!components.join(edge.first, edge.second)) {
                refuse(detail::joined(item(name, i), " = ", edge, " closes a cycle"), site);
            }
            end_row(site);
        }
        return edges;
    }

    Edges read_graph(std::string_view name, Int size, Int edges, std::string_view kind = "",
                     Site site = Site::here()) {
        return graph(name, size, edges, kind, site, [] {});
    }

    WeightedEdges read_weighted_graph(std::string_view name, Int size, Int edges, Int lo, Int hi,
                                      std::string_view kind = "", Site site = Site::here()) {
        const std::string weight = detail::joined(name, " weight");
        WeightedEdges weighted;
        const Edges ends = graph(name, size, edges, kind, site, [&] {
            weighted.push_back({0, 0, integer(weight, Int(weighted.size()) + 1, lo, hi, site)});
        });
        for (Int i = 0; i < edges; ++i)
            weighted[i] = {ends[i].first, ends[i].second, weighted[i][2]};
        return weighted;
    }

    Grid read_grid(std::string_view name, Int rows, Int columns, std::string_view alphabet,
                   Site site = Site::here()) {
        Grid lines;
        for (Int i = 1; i <= rows; ++i) {
            lines.push_back(read_string(item(name, i), columns, alphabet, site));
            end_row(site);
        }
        return lines;
    }

    Ints read_partition(std::string_view name, Int count, Int total, Int lo = 1,
                        Site site = Site::here()) {
        Ints parts;
        Int left = total;
        for (Int i = 1; i <= count; ++i) {
            left -= parts.emplace_back(integer(name, i, lo, total - (count - 1) * lo, site));
            if (left < 0) refuse(detail::joined(name, " adds up to more than ", total), site);
        }
        if (left != 0)
            refuse(detail::joined(name, " adds up to ", total - left, ", not ", total), site);
        return parts;
    }

    std::string read_brackets(std::string_view name, Int pairs, Site site = Site::here()) {
        std::string text = read_string(name, 2 * pairs, "()", site);
        Int depth = 0;
        for (Int i = 0; i < 2 * pairs; ++i) {
            depth += text[i] == '(' ? 1 : -1;
            if (depth < 0) refuse(item(name, i + 1) + " closes nothing", site);
        }
        if (depth > 0) refuse(detail::joined(name, " leaves ", depth, " brackets open"), site);
        return text;
    }

    Pairs read_intervals(std::string_view name, Int count, Int lo, Int hi,
                         Site site = Site::here()) {
        Pairs intervals;
        for (Int i = 1; i <= count; ++i) {
            const auto ends = intervals.emplace_back(pair(name, i, lo, hi, site));
            if (ends.first > ends.second)
                refuse(detail::joined(item(name, i), " = ", ends, " ends before it starts"), site);
            end_row(site);
        }
        return intervals;
    }

    Pairs read_points(std::string_view name, Int count, Int lo, Int hi, std::string_view kind = "",
                      Site site = Site::here()) {
        detail::check_kind(kind, "distinct", site);
        const bool apart = detail::has_word(kind, "distinct");
        Pairs points;
        PairPlaces places;
        for (Int i = 1; i <= count; ++i) {
            const auto point = points.emplace_back(pair(name, i, lo, hi, site));
            if (apart) refuse_repeat(places, point, point, name, i, site);
            end_row(site);
        }
        return points;
    }

    // Insists that the current line holds nothing more.
    void read_line_end(Site site = Site::here()) {
        if (strict_ && peek() != '\n') misplaced("the end of the line", peek(), site);
        const int next = skip_to_line_end();
        if (next != '\n' && next != EOF) unexpected("the end of the line", read_word(""), site);
        take();
        mid_line_ = false;
    }

    // Insists that only blanks are left. On a live solution, this waits for it to finish.
    void read_end(Site site = Site::here()) {
        if (strict_ && mid_line_) read_line_end(site);
        if (strict_ && peek() != EOF) misplaced("nothing more", peek(), site);
        if (!at_end()) unexpected("nothing more", read_word(""), site);
    }

    // Skips blanks; true if nothing follows them.
    bool at_end() {
        for (int next; !strict_ && is_blank(next = peek()); take())
            mid_line_ = mid_line_ && next != '\n';
        return peek() == EOF;
    }

protected:
    enum class Author { solution, output, test, answer };

    explicit Reader(Author author, std::FILE* file = nullptr) : author_(author), file_(file) {}
    ~Reader() = default;

    bool strict_ = false;

private:
    friend class Judge;
    friend class Checker;

    using PairPlaces = std::map<std::pair<Int, Int>, Int>;
    static constexpr std::size_t most_heard = 64 << 20;

    // `index` counts the items of a shape from 1, and is 0 for a single value.
    std::string word_for(std::string_view name, Int index, Site site) {
        if (strict_ && mid_line_) take_separator(name, index, site);
        if (at_end()) ran_out(item(name, index), site);
        if (is_blank(peek())) misplaced(item(name, index), peek(), site);
        std::string word = take_word();
        mid_line_ = true;
        mark_line();
        return word;
    }

    Int integer(std::string_view name, Int index, Int lo, Int hi, Site site) {
        const std::string word = word_for(name, index, site);
        const bool negative = word[0] == '-';
        const std::string_view digits = std::string_view(word).substr(negative ? 1 : 0);
        bool plain = !digits.empty() && (digits[0] != '0' || word.size() == 1);
        detail::Word size = 0;
        for (const char digit : digits) {
            plain = plain && '0' <= digit && digit <= '9';
            size = size * 10 + detail::Word(digit - '0');
        }
        if (!plain) unexpected("an integer for " + item(name, index), word, site);
        const Int value = Int(negative ? 0 - size : size);
        if (digits.size() > 19 || (value < 0) != negative || value < lo || value > hi) {
            outside(item(name, index), word, detail::joined(lo, "..", hi), site);
        }
        if (author_ == Author::test) detail::Game::get().saw(name, lo, hi, value);
        return value;
    }

    std::pair<Int, Int> pair(std::string_view name, Int index, Int lo, Int hi, Site site) {
        const Int first = integer(name, index, lo, hi, site);
        return {first, integer(name, index, lo, hi, site)};
    }

    template <class ReadWeight>
    Edges graph(std::string_view name, Int size, Int count, std::string_view words, Site site,
                ReadWeight read_weight) {
        const detail::GraphKind kind(words, site);
        Edges edges;
        PairPlaces places;
        detail::Components components(size);
        detail::Components sides(kind.bipartite ? 2 * size : 0);  // v + size is v's opposite
        for (Int i = 1; i <= count; ++i) {
            const auto edge = edges.emplace_back(pair(name, i, 1, size, site));
            const auto [u, v] = edge;
            read_weight();
            if (u == v && !kind.loops)
                refuse(detail::joined(item(name, i), " = ", edge, " is a loop"), site);
            if (!kind.multi)
                refuse_repeat(places, kind.key(u, v, kind.directed), edge, name, i, site);
            components.join(u, v);
            if (kind.bipartite) {
                if (sides.find(u) == sides.find(v))
                    refuse(detail::joined(item(name, i), " = ", edge, " closes an odd cycle"),
                           site);
                sides.join(u, v + size);
                sides.join(v, u + size);
            }
            if (i < count) end_row(site);
        }
        for (Int v = 2; kind.connected && v <= size; ++v) {
            if (components.find(v) != components.find(1))
                refuse(detail::joined(name, " does not connect 1 and ", v), site);
        }
        if (kind.acyclic && has_cycle(size, edges))
            refuse(detail::joined(name, " has a cycle"), site);
        if (count > 0) end_row(site);
        return edges;
    }

    static bool has_cycle(Int size, const Edges& edges) {
        std::vector<Ints> onward(size + 1);
        Ints waiting(size + 1);
        for (const auto& [u, v] : edges) onward[u].push_back(v), ++waiting[v];
        Ints order;
        for (Int v = 1; v <= size; ++v) {
            if (waiting[v] == 0) order.push_back(v);
        }
        for (std::size_t i = 0; i < order.size(); ++i) {
            for (const Int v : onward[order[i]]) {
                if (--waiting[v] == 0) order.push_back(v);
            }
        }
        return Int(order.size()) < size;
    }

    void refuse_repeat(PairPlaces& places, std::pair<Int, Int> key, std::pair<Int, Int> value,
                       std::string_view name, Int index, Site site) const {
        const Int first = places.emplace(key, index).first->second;
        if (first != index)
            refuse(detail::joined(item(name, index), " = ", value, " repeats ", item(name, first)),
                   site);
    }

    void end_row(Site site) {
        if (strict_) read_line_end(site);
    }

    void take_separator(std::string_view name, Int index, Site site) {
        if (peek() != ' ') misplaced("a space and " + item(name, index), peek(), site);
        take();
    }

    static bool is_plain_decimal(std::string_view word) {
        if (word[0] == '-') word.remove_prefix(1);
        return word.find_first_not_of("0123456789.") == std::string::npos && word[0] != '.' &&
               word.back() != '.' && (word[0] != '0' || word.size() == 1 || word[1] == '.');
    }

    // From now on it reads `file`, or `text` if there is none.
    void switch_to(std::string text, std::FILE* file) {
        text_ = std::move(text);
        heard_.clear();
        file_ = file;
        at_ = 0;
        line_ = 1;
        begun_ = mid_line_ = false;
        peeked_ = EOF;
    }

    void open(const char* path) {
        file_ = std::fopen(path, "rb");
        if (file_ != nullptr || author_ != Author::test) return;
        detail::Game::get().end(detail::Ending::failed, detail::joined("cannot open ", path), {});
    }

    static bool is_blank(int byte) { return byte == ' ' || ('\t' <= byte && byte <= '\r'); }

    static std::string folded(std::string_view word) {
        std::string lower;
        for (const char c : word) lower += 'A' <= c && c <= 'Z' ? char(c - 'A' + 'a') : c;
        return lower;
    }

    [[gnu::cold]] static std::string item(std::string_view name, Int index) {
        return index == 0 ? std::string(name) : detail::joined(name, '[', index, ']');
    }

    void skip_byte_order_mark() {
        static constexpr int mark[] = {0xef, 0xbb, 0xbf};
        for (int matched = 0; matched < 3; ++matched) {
            const int byte = std::getc(file_);
            if (byte == mark[matched]) continue;
            std::ungetc(byte, file_);
            while (matched > 0) std::ungetc(mark[--matched], file_);
            return;
        }
    }

    int peek() {
        if (file_ == nullptr) return at_ < text_.size() ? text_[at_] & 0xff : EOF;
        if (!std::exchange(begun_, true) && !strict_) skip_byte_order_mark();
        return peeked_ = std::ungetc(std::getc(file_), file_);
    }

    int take() {
        const int byte = file_ == nullptr ? peek() : std::getc(file_);
        if (byte == '\n') ++line_;
        if (byte != EOF) ++at_, hear(std::string(1, char(byte)));
        peeked_ = EOF;
        return byte;
    }

    std::string take_word() {
        std::string word;
        if (file_ == nullptr) {
            while (peek() != EOF && !is_blank(peek())) word += char(take());
            return word;
        }
        while ((peeked_ = std::getc(file_)) != EOF && !is_blank(peeked_)) word += char(peeked_);
        std::ungetc(peeked_, file_);
        hear(word);
        return word;
    }

    void hear(const std::string& bytes) {
        if (author_ == Author::solution && heard_.size() < most_heard) heard_ += bytes;
    }

    int skip_to_line_end() {
        while (peek() != '\n' && is_blank(peek())) take();
        return peek();
    }

    void mark_line() const {
        ++detail::Game::get().moves;
        if (author_ == Author::solution) detail::Game::get().line_read = line_;
    }

    const char* title() const {
        static constexpr const char* titles[] = {"output", "output", "test", "answer"};
        return titles[int(author_)];
    }

    [[noreturn]] void blame(detail::Ending kind, const std::string& message, Site site) const {
        const bool ours = author_ >= Author::test;
        detail::Game::get().end(ours ? detail::Ending::invalid_test : kind, message, site);
    }

    [[noreturn]] void refuse(const std::string& message, Site site,
                             detail::Ending kind = detail::Ending::rejected) const {
        if (author_ == Author::solution) blame(kind, message, site);
        if (author_ == Author::output) detail::Game::get().line_read = line_;
        blame(kind, detail::joined(title(), " line ", line_, ": ", message), site);
    }

    [[noreturn]] void outside(std::string_view name, const std::string& word,
                              const std::string& range, Site site) const {
        refuse(detail::joined(name, " = ", detail::excerpt(word), " is outside ", range), site);
    }

    [[noreturn]] void unexpected(const std::string& wanted, const std::string& word,
                                 Site site) const {
        refuse("expected " + wanted + ", got `" + detail::excerpt(word) + '`', site,
               detail::Ending::presentation);
    }

    // Where strict reading meets a byte that is out of place.
    [[noreturn]] void misplaced(const std::string& wanted, int byte, Site site) {
        if (byte != EOF && !is_blank(byte)) unexpected(wanted, take_word(), site);
        const char* got = byte == EOF    ? "the end of the file"
                          : byte == ' '  ? "a space"
                          : byte == '\n' ? "a line break"
                          : byte == '\r' ? "a carriage return"
                                         : "a tab";
        refuse("expected " + wanted + ", got " + got, site);
    }

    [[noreturn]] void ran_out(std::string_view name, Site site) const {
        detail::Game::get().last_line.clear();
        detail::Game::get().line_read = 0;
        blame(detail::Ending::presentation,
              detail::joined("expected ", name, ", but the ", title(), " ended"), site);
    }

    Author author_;
    std::FILE* file_;
    std::string text_;
    std::size_t at_ = 0;
    std::string heard_;  // what was taken from the solution in this pass, for `restart`
    int peeked_ = EOF;
    Int line_ = 1;
    bool begun_ = false;
    bool mid_line_ = false;
};

// ---- Endings. None returns; a message is its values, joined with nothing between them.

class Referee {
public:
    [[noreturn]] void accept(Site site = Site::here()) { accept({"", site}); }
    template <class... Rest>
    [[noreturn]] void accept(const detail::Opening& first, const Rest&... rest) {
        succeed(detail::joined(first.text, rest...), first.site, {});
    }

    [[noreturn]] void reject(Site site = Site::here()) { reject({"", site}); }
    template <class... Rest>
    [[noreturn]] void reject(const detail::Opening& first, const Rest&... rest) {
        game_.end(rejection_, detail::joined(first.text, rest...), first.site);
    }

    // Accepts, with a score.
    template <class... Values>
    [[noreturn]] void score(double points, const Values&... message) {
        const std::string text = detail::real_text(points);
        if (text.find('n') != std::string::npos) fail({"the score is not finite", Site{}});
        succeed(detail::joined(message...), {}, text);
    }

    // The fault is the problem's own, such as an answer worse than the solution's: JE.
    template <class... Rest>
    [[noreturn]] void fail(const detail::Opening& first, const Rest&... rest) {
        game_.end(detail::Ending::failed, detail::joined(first.text, rest...), first.site);
    }

    void assume(bool condition, Site site = Site::here()) { spar::assume(condition, site); }

    // Hidden state, for the transcript; the solution never sees it.
    template <class... Values>
    void note(const Values&... values) {
        if (!game_.channel || game_.recalling) return;
        std::string text = detail::spaced(values...);
        if ((holds_values<Values> || ...)) tag_shape(text);
        game_.channel.log_note(game_.sent, text);
    }

protected:
    Referee(int argc, char** argv) { game_.begin_judging(argc, argv); }

    detail::Game& game_ = detail::Game::get();
    detail::Ending rejection_ = detail::Ending::rejected;
    Reader* must_end_ = nullptr;

private:
    template <class T>
    static constexpr bool holds_values =
        detail::is_range<const T> && !std::is_convertible_v<const T&, std::string_view>;

    // A note that starts with a hidden shape's name, or ends with its value, shows that shape.
    [[gnu::cold]] void tag_shape(std::string& note) const {
        const std::string padded = ' ' + note + ' ';
        const detail::Sketch* shown = nullptr;
        for (const detail::Sketch& sketch : game_.sketches) {
            const std::size_t size = sketch.text.size() + 2;
            const bool same = padded.size() >= size && padded.compare(padded.size() - size, size,
                                                                      ' ' + sketch.text + ' ') == 0;
            if (same || (shown == nullptr && padded.rfind(' ' + sketch.name + ' ', 0) == 0))
                shown = &sketch;
        }
        if (shown != nullptr) note += ' ' + shown->tag;
    }

    [[noreturn]] void succeed(const std::string& message, Site site, const std::string& points) {
        if (must_end_ != nullptr) must_end_->read_end(site);
        game_.end(detail::Ending::accepted, message, site, points);
    }
};

// Counts queries, or anything else that the solution has only so many of.
class Budget {
public:
    Budget(std::string name, Int limit, Site site = Site::here())
        : name_(std::move(name)), limit_(limit), site_(site) {}

    void spend(Int amount = 1, Site site = Site::here()) {
        used_ += amount;
        detail::Game::get().spend(site_, used_, limit_);
        if (used_ <= limit_) return;
        detail::Game::get().end(detail::Ending::rejected,
                                detail::joined("too many ", name_, ": the limit is ", limit_),
                                site);
    }
    Int used() const { return used_; }
    Int left() const { return limit_ - used_; }

private:
    std::string name_;
    Int limit_;
    Site site_;
    Int used_ = 0;
};

// The judge's side of a game in which two players take turns, and one who cannot move loses.
// `moves(position)` lists the legal moves, and `after(position, move)` gives the next position.
// If a position is a sum of independent games, `parts(position)` lists them, as positions.
template <class Position, class Moves, class After, class Parts = detail::Whole>
class Opponent {
public:
    using MoveList = std::decay_t<std::invoke_result_t<Moves&, const Position&>>;
    using Move = typename MoveList::value_type;

    Int effort = 300'000;  // how many moves one search may look at

    Opponent(Position start, Moves moves, After after, Parts parts = {})
        : moves_(moves), after_(after), parts_(parts), position_(std::move(start)) {}

    const Position& position() const { return position_; }
    bool over() const { return options_.empty(); }

    // Makes the solution's move, or rejects it.
    void play(const Move& move, Site site = Site::here()) {
        for (const auto& legal : options_) {
            if (legal == move) return make(move);
        }
        detail::Game::get().end(detail::Ending::rejected,
                                detail::joined("the move ", move, " is not legal"), site);
    }

    // Makes the judge's move: one that wins if the search finds it, or else a pick.
    Move reply(Site site = Site::here()) {
        const Int allowed = effort >> setbacks_;
        const auto winning = winning_move();
        detail::Game::get().channel.log_effort(allowed - left_);
        Move move = winning != options_.end() ? *winning : pick_one(options_, site);
        make(move);
        return move;
    }

private:
    static constexpr bool whole = std::is_same_v<Parts, detail::Whole>;
    static constexpr Int unknown = -1;

    struct Search {
        Position position;
        MoveList options;
        std::size_t next = 0;
        std::vector<bool> reached = std::vector<bool>(options.size() + 1);
    };

    void make(const Move& move) {
        position_ = after_(position_, move);
        options_ = moves_(position_);
    }

    typename MoveList::iterator winning_move() {
        left_ = (effort >> setbacks_) - Int(options_.size());
        for (auto move = options_.begin(); move != options_.end() && left_ >= 0; ++move) {
            if (solve(after_(position_, *move)) == 0) return move;
            // A long game cannot afford many vain searches.
            if (left_ < 0 && setbacks_ < 6) ++setbacks_;
        }
        return options_.end();
    }

    // 0 if the player to move loses. In a sum of games, it is the Sprague-Grundy value.
    Int solve(const Position& start) {
        Int value = unknown;
        while (left_ >= 0 && (value = known(start)) == unknown) {
            while (left_ >= 0 && !open_.empty()) advance();
        }
        for (; !open_.empty(); open_.pop_back()) values_.erase(open_.back().position);
        return left_ >= 0 ? value : unknown;
    }

    void advance() {
        Search& top = open_.back();
        if (top.next < top.options.size() && !(whole && top.reached[0])) {
            const Int value = known(after_(top.position, top.options[top.next]));
            if (value == unknown) return;
            if (value < Int(top.reached.size())) top.reached[value] = true;
            ++top.next;
            return;
        }
        Int& value = values_[top.position] = 0;
        while (top.reached[value]) ++value;
        open_.pop_back();
    }

    // Opens a search for the first part that is not solved yet.
    Int known(const Position& next) {
        if constexpr (whole) {
            return known_part(next);
        } else {
            Int sum = 0;
            for (const Position& part : parts_(next)) {
                const Int value = known_part(part);
                if (value == unknown) return unknown;
                sum ^= value;
            }
            return sum;
        }
    }

    Int known_part(const Position& part) {
        --left_;
        const auto [entry, fresh] = values_.try_emplace(part, unknown);
        if (fresh) {
            open_.push_back({part, moves_(part)});
            left_ -= Int(open_.back().options.size());
        } else if (entry->second == unknown) {
            left_ = -1;  // play can come round to this position again
        }
        return entry->second;
    }

    Moves moves_;
    After after_;
    Parts parts_;
    Position position_;
    MoveList options_ = moves_(position_);
    std::map<Position, Int> values_;
    std::vector<Search> open_;
    Int left_ = 0;
    int setbacks_ = 0;
};

// An interactor. Its own readers read the solution.
class Judge : public Referee, public Reader {
public:
    Reader input{Author::test};  // the test, for what `hidden` cannot describe
    Reader answer{Author::answer};

    [[gnu::cold]] Judge(int argc, char** argv)
        : Referee(argc, argv), Reader(Author::solution, stdin) {
        const bool icpc = !game_.feedback.empty();
        game_.drawing = argc < 2 || game_.channel.has(detail::Channel::draws_case);
        if (!game_.drawing) open_test(argv[1]);
        if (argc > 3) answer.open(argv[icpc ? 2 : 3]);
        if (argc > 2 && !icpc) checker_file_ = argv[2];
        // Other judges need the file to exist.
        if (!checker_file_.empty() && !game_.channel) detail::write_file(checker_file_, "ab", "");
    }

    // One line, blank-separated, flushed.
    template <class... Values>
    void send(const Values&... values) {
        test_line_open_ = false;
        game_.send(detail::spaced(values...));
    }

    // The line, such as -1, that the solution gets whenever it is rejected from now on.
    template <class... Values>
    void send_on_reject(const Values&... values) {
        game_.last_line = detail::spaced(values...);
    }

    // One line of the output file that a testlib-style checker reads after this interactor.
    template <class... Values>
    void tell_checker(const Values&... values) {
        if (checker_file_.empty()) return;
        const char* mode = std::exchange(told_checker_, true) ? "ab" : "wb";
        if (detail::write_file(checker_file_, mode, detail::spaced(values...) + '\n')) return;
        fail({"cannot write " + checker_file_, Site{}});
    }

    // Ends this run of the solution, and returns when a new one has started.
    void restart(Site site = Site::here()) {
        if (game_.recalling) return recall_next_pass(site);
        if (!game_.channel && game_.feedback.empty())
            fail({"restart needs spar, or a judge of ICPC's multi-pass problems", site});
        if (heard_.size() >= most_heard)
            fail({"restart keeps only 64 MiB of the solution's output", site});
        if (passes_.empty()) test_ = game_.drawing ? test_ + '\n' : detail::read_file(test_path_);
        passes_.push_back(peeked_ == EOF ? heard_ : heard_ + char(peeked_));
        std::string state = passes_mark;
        const auto add = [&state](const std::string& block) {
            state += detail::joined(block.size(), '\n', block, '\n');
        };
        add(test_);
        add(detail::joined(game_.replies));
        add(detail::joined(game_.sent_hash));
        for (const std::string& pass : passes_) add(pass);
        if (!game_.channel.log_text(detail::Channel::next_pass, state) ||
            (!game_.feedback.empty() &&
             !detail::write_file(game_.feedback + "nextpass.in", "wb", state))) {
            fail({"cannot hand on to the next pass", site});
        }
        accept(site);
    }

    // The test's next value, checked; with no test, picks that become the test.
    Int hidden(std::string_view name, Int lo, Int hi, Site site = Site::here()) {
        if (!game_.drawing) return input.read_int(name, lo, hi, site);
        const Int value = drawer(name, site, lo <= hi).one(lo, hi);
        add_to_test(detail::joined(value), true);
        return value;
    }

    Ints hidden_array(std::string_view name, Int count, Int lo, Int hi, Site site = Site::here()) {
        if (!game_.drawing) return input.read_array(name, count, lo, hi, site);
        return test_line(drawer(name, site, count <= 0 || lo <= hi).array(count, lo, hi));
    }

    Ints hidden_distinct(std::string_view name, Int count, Int lo, Int hi,
                         Site site = Site::here()) {
        if (!game_.drawing) return input.read_distinct(name, count, lo, hi, site);
        const bool fits = lo <= hi && detail::Word(count - 1) <= detail::span_of(lo, hi);
        return test_line(drawer(name, site, count <= 0 || fits).distinct(count, lo, hi));
    }

    Ints hidden_permutation(std::string_view name, Int size, Site site = Site::here()) {
        return sketch(name, "permutation", size, hidden_distinct(name, size, 1, size, site));
    }

    std::string hidden_string(std::string_view name, Int length,
                              std::string_view alphabet = detail::letters,
                              Site site = Site::here()) {
        if (!game_.drawing) return input.read_string(name, length, alphabet, site);
        return test_line(drawer(name, site).string(length, alphabet));
    }

    Edges hidden_tree(std::string_view name, Int size, Site site = Site::here()) {
        return sketch(name, "tree", size,
                      game_.drawing ? test_rows(drawer(name, site).tree(size))
                                    : input.read_tree(name, size, site));
    }

    Edges hidden_graph(std::string_view name, Int size, Int edges, std::string_view kind = "",
                       Site site = Site::here()) {
        return sketch(name, detail::GraphKind(kind, site).directed ? "digraph" : "graph", size,
                      game_.drawing ? test_rows(drawer(name, site).graph(size, edges, kind))
                                    : input.read_graph(name, size, edges, kind, site));
    }

    WeightedEdges hidden_weighted_graph(std::string_view name, Int size, Int edges, Int lo, Int hi,
                                        std::string_view kind = "", Site site = Site::here()) {
        return sketch(
            name, detail::GraphKind(kind, site).directed ? "weighted digraph" : "weighted graph",
            size,
            game_.drawing ? test_rows(drawer(name, site).weighted_graph(size, edges, lo, hi, kind))
                          : input.read_weighted_graph(name, size, edges, lo, hi, kind, site));
    }

    Grid hidden_grid(std::string_view name, Int rows, Int columns, std::string_view alphabet,
                     Site site = Site::here()) {
        Grid lines = game_.drawing ? test_rows(drawer(name, site).grid(rows, columns, alphabet))
                                   : input.read_grid(name, rows, columns, alphabet, site);
        if (columns > 0 && rows * columns <= 40'000)
            add_sketch(name, detail::joined(lines),
                       detail::joined("(grid of ", rows, " by ", columns, ')'));
        return lines;
    }

    Ints hidden_partition(std::string_view name, Int count, Int total, Int lo = 1,
                          Site site = Site::here()) {
        if (!game_.drawing) return input.read_partition(name, count, total, lo, site);
        return test_line(drawer(name, site).partition(count, total, lo));
    }

    std::string hidden_brackets(std::string_view name, Int pairs, Site site = Site::here()) {
        if (!game_.drawing) return input.read_brackets(name, pairs, site);
        return test_line(drawer(name, site).brackets(pairs));
    }

    Pairs hidden_intervals(std::string_view name, Int count, Int lo, Int hi,
                           Site site = Site::here()) {
        if (!game_.drawing) return input.read_intervals(name, count, lo, hi, site);
        return test_rows(drawer(name, site).intervals(count, lo, hi));
    }

    Pairs hidden_points(std::string_view name, Int count, Int lo, Int hi,
                        std::string_view kind = "", Site site = Site::here()) {
        if (!game_.drawing) return input.read_points(name, count, lo, hi, kind, site);
        return test_rows(drawer(name, site).points(count, lo, hi, kind));
    }

    // Starts a new line in a drawn test, for its readers. A test file may break lines anywhere.
    void hidden_line_end() { test_line_open_ = false; }

private:
    static constexpr const char* passes_mark = "spar-passes 1\n";

    // After `restart`, the file holds the test, the replies, a hash of what was sent, and what the
    // solution said in each pass. Each of them follows a line with its length.
    [[gnu::cold]] void open_test(const char* path) {
        test_path_ = path;
        if (detail::read_file(path, std::strlen(passes_mark)) != passes_mark)
            return input.open(path);
        const std::string state = detail::read_file(path);
        for (std::size_t at = std::strlen(passes_mark); at < state.size();) {
            const std::size_t start = state.find('\n', at) + 1;
            if (start == 0) break;
            passes_.push_back(state.substr(start, std::strtoull(&state[at], nullptr, 10)));
            at = start + passes_.back().size() + 1;
        }
        if (passes_.size() < 4) fail({"the earlier passes' record is damaged", Site{}});
        test_ = passes_[0];
        for (const std::string_view word : detail::words_of(passes_[1]))
            game_.replies.push_back(std::strtoll(word.data(), nullptr, 10));
        sent_hash_ = passes_[2];
        passes_.erase(passes_.begin(), passes_.begin() + 3);
        input.switch_to(test_.substr(test_.rfind("\xef\xbb\xbf", 0) == 0 ? 3 : 0), nullptr);
        switch_to(passes_[0], nullptr);
        game_.recalling = true;
    }

    [[gnu::cold]] void recall_next_pass(Site site) {
        if (++recalled_ < passes_.size()) return switch_to(passes_[recalled_], nullptr);
        if (detail::joined(game_.sent_hash) != sent_hash_) game_.misremembered(site);
        switch_to({}, stdin);
        game_.recalling = false;
        game_.line_read = 0;
    }

    detail::Picker drawer(std::string_view name, Site site, bool possible = true) {
        assume(possible, site);
        return {site, name};
    }

    template <class T>
    T test_line(T value) {
        add_to_test(detail::joined(value), false);
        return value;
    }

    template <class Rows>
    Rows test_rows(Rows rows) {
        std::string text;
        for (const auto& row : rows) detail::append(text += '\n', row);
        if (!rows.empty()) add_to_test(text.substr(1), false);
        return rows;
    }

    // Single values share a line until something else is drawn or sent.
    void add_to_test(const std::string& text, bool single) {
        const std::size_t start = test_.size();
        test_ += !test_begun_ ? "" : single && test_line_open_ ? " " : "\n";
        test_ += text;
        if (!game_.channel.log_text(detail::Channel::test_text,
                                    std::string_view(test_).substr(start))) {
            fail({"the drawn test is too large", Site{}});
        }
        ++game_.moves;
        test_begun_ = true;
        test_line_open_ = single;
    }

    template <class Shape>
    Shape sketch(std::string_view name, const char* kind, Int size, Shape shape) {
        if (size <= 4000 && shape.size() <= 4000)
            add_sketch(name, detail::joined(shape), detail::joined('(', kind, " of ", size, ')'));
        return shape;
    }

    // The first few are noted unasked.
    [[gnu::cold]] void add_sketch(std::string_view name, const std::string& text,
                                  const std::string& tag) {
        if (!game_.channel || text.size() > 60'000 || game_.sketches.size() == 64) return;
        game_.sketches.push_back({std::string(name), text.empty() ? std::string(name) : text, tag});
        if (game_.sketches.size() <= 4) note(name, text, tag);
    }

    std::string checker_file_;
    bool told_checker_ = false;
    std::string test_path_;
    std::string test_;  // as drawn so far, or as handed on
    bool test_begun_ = false;
    bool test_line_open_ = false;
    std::vector<std::string> passes_;
    std::size_t recalled_ = 0;
    std::string sent_hash_;
};

// Judges a finished output. Accepting also insists that all of `output` was read.
class Checker : public Referee {
public:
    Reader input{Reader::Author::test};
    Reader output{Reader::Author::output, stdin};
    Reader answer{Reader::Author::answer};  // empty where there is none

    Checker(int argc, char** argv) : Referee(argc, argv) {
        if (argc < 3) fail({"usage: checker INPUT OUTPUT [ANSWER]", Site{}});
        const bool icpc = !game_.feedback.empty();
        input.open(argv[1]);
        if (!icpc) output.open(argv[2]);
        if (argc > 3) answer.open(argv[icpc ? 2 : 3]);
        must_end_ = &output;
    }
};

// Checks the test on stdin, with its own readers. Accepting insists that all of it was read.
class Validator : public Referee, public Reader {
public:
    Validator() : Referee(0, nullptr), Reader(Author::test, stdin) {
        rejection_ = detail::Ending::invalid_test;
        must_end_ = this;
    }
};

// Also insists on the layout: one space between values, and a line break only where it is read.
class StrictValidator : public Validator {
public:
    StrictValidator() { strict_ = true; }
};

}  // namespace spar

#endif

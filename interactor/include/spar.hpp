// The spar SDK: interactors, checkers, generators and validators in C++17. spar.py is its twin.
//
// Every choice goes through spar::pick, so that spar can draw, shrink, enumerate and replay it.
// A program built on this header also runs unchanged under testlib-style and ICPC judges.
// The reference is docs/sdk.md; the side channel's layout is in docs/channel.md.
#ifndef SPAR_HPP
#define SPAR_HPP

#include <sys/stat.h>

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
#elif defined(__APPLE__)
#include <crt_externs.h>
#endif

namespace spar {

using Int = long long;
using Ints = std::vector<Int>;
using Edges = std::vector<std::pair<Int, Int>>;

// Where a call was made. Two failures are the same when the same call rejected them.
struct Site {
    const char* file;
    int line;

    static Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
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

template <class T>
void append(std::string& text, const T& value) {
    if constexpr (std::is_convertible_v<const T&, std::string_view> || std::is_same_v<T, char>) {
        text += value;
    } else if constexpr (std::is_floating_point_v<T>) {
        text += real_text(static_cast<double>(value));
    } else if constexpr (is_pair<T>) {
        append(text, value.first);
        append(text += ' ', value.second);
    } else if constexpr (is_range<const T>) {
        const char* gap = "";
        for (const auto& item : value) append(text += std::exchange(gap, " "), item);
    } else if constexpr (std::is_unsigned_v<T>) {
        text += std::to_string(static_cast<unsigned long long>(value));
    } else {
        static_assert(!std::is_scalar_v<T> || sizeof(T) <= sizeof(Int), "wider than 64 bits");
        text += std::to_string(static_cast<Int>(value));
    }
}

template <class... Values>
std::string joined(const Values&... values) {
    std::string text;
    (append(text, values), ...);
    return text;
}

// An empty value, such as an empty array, leaves no stray blank.
inline void add_field(std::string& line, const std::string& field) {
    if (!line.empty() && !field.empty()) line += ' ';
    line += field;
}

template <class... Values>
std::string spaced(const Values&... values) {
    std::string line;
    (add_field(line, joined(values)), ...);
    return line;
}

inline std::string excerpt(std::string_view text) {
    std::string shown;
    for (const char letter : text.substr(0, 40)) {
        char escaped[8] = {letter};
        if (letter < ' ' || letter > '~') std::snprintf(escaped, 8, "\\x%02x", letter & 0xff);
        shown += escaped;
    }
    return text.size() > 40 ? shown + "..." : shown;
}

// The first value of a message. Converting to it records the call, which a parameter pack cannot.
struct Opening {
    template <class T>
    Opening(const T& value, Site where = Site::here()) : text(joined(value)), site(where) {}

    std::string text;
    Site site;
};

// ---- Random draws. spar.py draws the same values from the same seed.

class Dice {
public:
    explicit Dice(Word seed = 0) : state_(seed) { mood_ = up_to(7); }

    Int draw(Int lo, Int hi, const Ints& earlier) {
        const Word span = Word(hi) - Word(lo);
        const Word offset = leaning(lo, hi, earlier) - Word(lo);
        const Word value = Word(lo) + (offset <= span ? offset : up_to(span));
        return Int(value);
    }

private:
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
        for (;;) {  // SplitMix64
            Word z = state_ += 0x9e3779b97f4a7c15;
            z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
            z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
            z = (z ^ (z >> 31)) & mask;
            if (z <= most) return z;
        }
    }

    Word state_;
    Word mood_;
};

// FNV-1a over the program's arguments, each with its terminating zero.
inline Word seed_from_arguments() {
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
    Word hash = 0xcbf29ce484222325;
    for (const char byte : words) hash = (hash ^ Word(byte & 0xff)) * 0x100000001b3;
    return hash;
}

// ---- The side channel to spar: shared memory, absent under other judges.

enum class Ending : Word { accepted = 1, rejected, presentation, skipped, invalid_test, failed };
enum Stream : Word { case_stream, reply_stream };

class Channel {
public:
    Channel() {
#if defined(__linux__)
        const char* variable = std::getenv("SPAR_CHANNEL");
        if (variable == nullptr) return;
        const int fd = std::atoi(variable);
        Word head[capacity + 1];
        if (pread(fd, head, sizeof head, 0) != sizeof head) return;
        if (std::memcmp(head, "SPARCHAN", 8) != 0) return;
        void* memory = mmap(nullptr, head[capacity] * 8, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
        if (memory == MAP_FAILED) return;
        words_ = static_cast<Word*>(memory);
        words_[sdk_version] = 1;
#endif
    }

    explicit operator bool() const { return words_ != nullptr; }
    bool draws_case() const { return words_ != nullptr && (words_[flags] & 1) != 0; }
    bool seeded(Stream stream) const { return (words_[flags] & (Word(2) << stream)) != 0; }
    Word seed(Stream stream) const { return words_[seeds + Word(stream)]; }
    Word listed(Stream stream) const { return words_[counts + Word(stream)]; }
    const Word* list(Stream stream) const {
        return words_ + words_[lists] + (stream == reply_stream ? listed(case_stream) : 0);
    }

    bool log_pick(Stream stream, Int lo, Int hi, Int value) {
        return log(1 + Word(stream), {Word(lo), Word(hi), Word(value)}, {});
    }
    bool log_test(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); at += most_text) {
            if (!log(4, {}, text.substr(at, most_text))) return false;
        }
        return true;
    }
    // Notes may fill only half of the log: a game can do without them, but not without picks.
    void log_note(Word sent, std::string_view text) {
        if (words_ == nullptr || notes_full_) return;
        notes_full_ = words_[log_end] > words_[capacity] / 2;
        log(3, {sent}, notes_full_ ? "(later notes were dropped)" : text.substr(0, most_text));
        publish(notes_end, words_[log_end]);
    }
    void log_ending(Ending kind, const std::string& site, Int line) {
        if (words_ == nullptr) return;
        words_[ending_line] = Word(line);
        site.copy(reinterpret_cast<char*>(words_ + site_text), 127);
        publish(ending, Word(kind));
    }

private:
    enum : Word { capacity = 2, flags, seeds, counts = 6, lists = 8 };
    enum : Word { ending_line = 11, sdk_version, log_end, notes_end, ending, site_text };
    static constexpr std::size_t most_text = 1 << 20;

    bool log(Word kind, std::initializer_list<Word> fields, std::string_view text) {
        if (words_ == nullptr) return true;
        const Word bytes = 8 * fields.size() + text.size();
        const Word next = words_[log_end] + 1 + (bytes + 7) / 8;
        if (next > words_[capacity]) return false;
        Word* at = words_ + words_[log_end];
        *at++ = kind | bytes << 8;
        for (const Word field : fields) *at++ = field;
        text.copy(reinterpret_cast<char*>(at), text.size());
        publish(log_end, next);
        return true;
    }

    void publish([[maybe_unused]] Word slot, [[maybe_unused]] Word value) {
#if defined(__linux__)
        __atomic_store_n(words_ + slot, value, __ATOMIC_RELEASE);
#endif
    }

    Word* words_ = nullptr;
    bool notes_full_ = false;
};

// ---- The one game that this process plays.

inline bool write_file(const std::string& path, const char* mode, const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return false;
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    return std::fclose(file) == 0 && written;
}

class Game {
public:
    Channel channel;
    bool judging = false;   // else this is a generator
    bool drawing = true;    // the case comes from picks, not from a test file
    std::string feedback;   // ICPC's feedback folder; empty under testlib
    std::string last_line;  // sent to a solution that is being rejected
    Word sent = 0;
    Int line_read = 0;  // the solution's line that a rejection points at

    // Made on first use, never at start-up: spar may fork the program before main.
    static Game& get() {
        static Game* const game = new Game;
        return *game;
    }

    void begin_judging(int argc, char** argv) {
        if (judging || !earlier_.empty()) {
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

    Int pick(Stream stream, Int lo, Int hi, Site site) {
        if (lo > hi) end(Ending::failed, joined("pick(", lo, ", ", hi, ") has no values"), site);
        if (lo == hi) return lo;
        const Int value = steered(stream, lo, hi);
        earlier_.push_back(value);
        if (!channel.log_pick(stream, lo, hi, value)) end(Ending::failed, "too many picks", site);
        return value;
    }

    void send(std::string line) {
        line += '\n';
        sent += line.size();
        std::fwrite(line.data(), 1, line.size(), stdout);
        std::fflush(stdout);
    }

    [[noreturn]] void end(Ending kind, const std::string& message, Site site,
                          const std::string& score = {}) {
        const bool rejects = kind == Ending::rejected || kind == Ending::presentation;
        if (rejects && !last_line.empty()) send(last_line);
        std::exit(announce(kind, message, site, score));
    }

private:
    Int steered(Stream stream, Int lo, Int hi) {
        const Word index = made_[stream]++;
        const Word listed = channel ? channel.listed(stream) : 0;
        if (index < listed) {
            const Int value = Int(channel.list(stream)[index]);
            return lo <= value && value <= hi ? value : lo;
        }
        if (channel ? !channel.seeded(stream) : judging) return lo;
        if (index == listed) {
            const Word seed = channel ? channel.seed(stream) : seed_from_arguments();
            dice_[stream] = Dice(stream == reply_stream ? ~seed : seed);
        }
        return dice_[stream].draw(lo, hi, earlier_);
    }

    // Says it in the caller's protocol, and gives the exit code.
    int announce(Ending kind, std::string message, Site site, const std::string& score = {}) {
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
    Word made_[2] = {0, 0};
    Dice dice_[2];
    Ints earlier_;
};

// ---- Shapes made of picks. Each value comes from exactly one list of picks, so `explore`
// visits it once, and the list of all `lo` gives the simplest.

struct Picker {
    Stream stream;
    Site site;

    Int one(Int lo, Int hi) const { return Game::get().pick(stream, lo, hi, site); }

    Ints array(Int count, Int lo, Int hi) const {
        Ints values;
        for (Int i = 0; i < count; ++i) values.push_back(one(lo, hi));
        return values;
    }

    // A Fisher-Yates shuffle of lo..hi that stores only the places it has disturbed.
    Ints distinct(Int count, Int lo, Int hi) const {
        Ints values;
        std::map<Int, Int> moved;
        for (Int i = 0; i < count; ++i) {
            const Int place = one(lo + i, hi);
            Int& chosen = moved.emplace(place, place).first->second;
            values.push_back(chosen);
            chosen = moved.emplace(lo + i, lo + i).first->second;
        }
        return values;
    }

    std::string string(Int length, std::string_view alphabet) const {
        std::string text;
        for (Int i = 0; i < length; ++i) text += alphabet[one(0, Int(alphabet.size()) - 1)];
        return text;
    }

    // Decodes a Pruefer sequence.
    Edges tree(Int size) const {
        Edges edges;
        if (size < 2) return edges;
        Ints code = array(size - 2, 1, size);
        code.push_back(size);
        Ints uses(size + 2);
        for (const Int vertex : code) ++uses[vertex];
        Int scan = 0;
        Int leaf = 0;
        for (const Int vertex : code) {
            while (leaf == 0) leaf = uses[++scan] == 0 ? scan : 0;
            edges.emplace_back(vertex < leaf ? vertex : leaf, vertex < leaf ? leaf : vertex);
            leaf = --uses[vertex] == 0 && vertex < scan ? vertex : 0;
        }
        return edges;
    }
};

inline Picker picker(Site site) { return {Game::get().judging ? reply_stream : case_stream, site}; }

inline constexpr const char* letters = "abcdefghijklmnopqrstuvwxyz";

}  // namespace detail

// ---- Choices: a generator's case, or an interactor's replies.

// `lo` is the simplest value, and what an interactor gets when nobody steers.
inline Int pick(Int lo, Int hi, Site site = Site::here()) {
    return detail::picker(site).one(lo, hi);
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
    return detail::picker(site).array(count, lo, hi);
}
inline Ints pick_distinct(Int count, Int lo, Int hi, Site site = Site::here()) {
    return detail::picker(site).distinct(count, lo, hi);
}
inline Ints pick_permutation(Int size, Site site = Site::here()) {
    return pick_distinct(size, 1, size, site);
}
inline std::string pick_string(Int length, std::string_view alphabet = detail::letters,
                               Site site = Site::here()) {
    return detail::picker(site).string(length, alphabet);
}
// The edges of any tree on the vertices 1..size.
inline Edges pick_tree(Int size, Site site = Site::here()) {
    return detail::picker(site).tree(size);
}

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
    const std::string line = detail::spaced(values...) + '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
}

// ---- Reading. A bad value ends the game, blaming whoever wrote it.

class Reader {
public:
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    Int read_int(std::string_view name, Int lo, Int hi, Site site = Site::here()) {
        const std::string word = read_word(name, site);
        const bool negative = word[0] == '-';
        const std::string_view digits = std::string_view(word).substr(negative ? 1 : 0);
        bool plain = !digits.empty() && (digits[0] != '0' || word.size() == 1);
        detail::Word size = 0;
        for (const char digit : digits) {
            plain = plain && '0' <= digit && digit <= '9';
            size = size * 10 + detail::Word(digit - '0');
        }
        if (!plain) unexpected(detail::joined("an integer for ", name), word, site);
        const Int value = Int(negative ? 0 - size : size);
        if (digits.size() > 19 || (value < 0) != negative || value < lo || value > hi) {
            outside(name, word, detail::joined(lo, "..", hi), site);
        }
        return value;
    }

    double read_real(std::string_view name, double lo, double hi, Site site = Site::here()) {
        const std::string word = read_word(name, site);
        char* rest = nullptr;
        const double value = std::strtod(word.c_str(), &rest);
        if (*rest != '\0' || word.find_first_not_of("0123456789+-.eE") != std::string::npos) {
            unexpected(detail::joined("a number for ", name), word, site);
        }
        if (value < lo || value > hi) outside(name, word, detail::joined(lo, "..", hi), site);
        return value;
    }

    std::string read_word(std::string_view name, Site site = Site::here()) {
        if (at_end()) ran_out(name, site);
        std::string word;
        int byte = 0;
        while ((byte = std::getc(file_)) != EOF && !is_blank(byte)) word += char(byte);
        std::ungetc(byte, file_);
        mid_line_ = true;
        mark_line();
        return word;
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
            if (folded(option) == folded(word)) return std::string(option);
            wanted += detail::joined(wanted.empty() ? "`" : " or `", option, '`');
        }
        unexpected(detail::joined(wanted, " for ", name), word, site);
    }

    // What is left of the current line, or the next line if nothing is; without trailing blanks.
    std::string read_line(std::string_view name, Site site = Site::here()) {
        if (mid_line_ && skip_to_line_end() == '\n') take();
        if (peek() == EOF) ran_out(name, site);
        mark_line();
        std::string line;
        for (int byte; (byte = take()) != EOF && byte != '\n';) line += char(byte);
        while (!line.empty() && is_blank(line.back())) line.pop_back();
        mid_line_ = false;
        return line;
    }

    Ints read_array(std::string_view name, Int count, Int lo, Int hi, Site site = Site::here()) {
        Ints values;
        for (Int i = 1; i <= count; ++i) values.push_back(read_int(item(name, i), lo, hi, site));
        return values;
    }

    Ints read_distinct(std::string_view name, Int count, Int lo, Int hi, Site site = Site::here()) {
        Ints values;
        std::map<Int, Int> places;
        for (Int i = 1; i <= count; ++i) {
            values.push_back(read_int(item(name, i), lo, hi, site));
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
        Ints leader;
        for (Int vertex = 0; vertex <= size; ++vertex) leader.push_back(vertex);
        const auto find = [&leader](Int vertex) {
            while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
            return vertex;
        };
        for (Int i = 1; i < size; ++i) {
            const Int from = read_int(item(name, i), 1, size, site);
            const Int to = read_int(item(name, i), 1, size, site);
            if (find(from) == find(to)) {
                refuse(detail::joined(item(name, i), " = ", from, ' ', to, " closes a cycle"),
                       site);
            }
            leader[find(from)] = find(to);
            edges.emplace_back(from, to);
        }
        return edges;
    }

    // Insists that the current line holds nothing more.
    void read_line_end(Site site = Site::here()) {
        const int next = skip_to_line_end();
        if (next != '\n' && next != EOF) unexpected("the end of the line", read_word(""), site);
        take();
        mid_line_ = false;
    }

    // Insists that only blanks are left. On a live solution, this waits for it to finish.
    void read_end(Site site = Site::here()) {
        if (!at_end()) unexpected("nothing more", read_word(""), site);
    }

    // Skips blanks; true if nothing follows them.
    bool at_end() {
        for (int next; is_blank(next = peek()); take()) mid_line_ = mid_line_ && next != '\n';
        return peek() == EOF;
    }

protected:
    enum class Author { solution, output, test, answer };

    explicit Reader(Author author, std::FILE* file = nullptr) : author_(author), file_(file) {}
    ~Reader() = default;

private:
    friend class Judge;
    friend class Checker;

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

    static std::string item(std::string_view name, Int index) {
        return detail::joined(name, '[', index, ']');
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
        if (file_ == nullptr) return EOF;
        if (!std::exchange(begun_, true)) skip_byte_order_mark();
        return std::ungetc(std::getc(file_), file_);
    }

    int take() {
        const int byte = file_ == nullptr ? EOF : std::getc(file_);
        if (byte == '\n') ++line_;
        return byte;
    }

    int skip_to_line_end() {
        while (peek() != '\n' && is_blank(peek())) take();
        return peek();
    }

    void mark_line() const {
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

    [[noreturn]] void ran_out(std::string_view name, Site site) const {
        detail::Game::get().last_line.clear();
        detail::Game::get().line_read = 0;
        blame(detail::Ending::presentation,
              detail::joined("expected ", name, ", but the ", title(), " ended"), site);
    }

    Author author_;
    std::FILE* file_;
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
        if (game_.channel) game_.channel.log_note(game_.sent, detail::spaced(values...));
    }

protected:
    Referee(int argc, char** argv) { game_.begin_judging(argc, argv); }

    detail::Game& game_ = detail::Game::get();
    detail::Ending rejection_ = detail::Ending::rejected;
    Reader* must_end_ = nullptr;

private:
    [[noreturn]] void succeed(const std::string& message, Site site, const std::string& points) {
        if (must_end_ != nullptr) must_end_->read_end(site);
        game_.end(detail::Ending::accepted, message, site, points);
    }
};

// Counts queries, or anything else that the solution has only so many of.
class Budget {
public:
    Budget(std::string name, Int limit) : name_(std::move(name)), limit_(limit) {}

    void spend(Int amount = 1, Site site = Site::here()) {
        used_ += amount;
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
    Int used_ = 0;
};

// An interactor. Its own readers read the solution.
class Judge : public Referee, public Reader {
public:
    Reader input{Author::test};  // the test, for what `hidden` cannot describe
    Reader answer{Author::answer};

    Judge(int argc, char** argv) : Referee(argc, argv), Reader(Author::solution, stdin) {
        const bool icpc = !game_.feedback.empty();
        game_.drawing = argc < 2 || game_.channel.draws_case();
        if (!game_.drawing) input.open(argv[1]);
        if (argc > 3) answer.open(argv[icpc ? 2 : 3]);
        if (argc > 2 && !icpc) checker_file_ = argv[2];
        if (!checker_file_.empty()) detail::write_file(checker_file_, "ab", "");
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

    // The test's next value, checked; with no test, picks that become the test.
    Int hidden(std::string_view name, Int lo, Int hi, Site site = Site::here()) {
        if (!game_.drawing) return input.read_int(name, lo, hi, site);
        const Int value = drawer(lo <= hi, site).one(lo, hi);
        add_to_test(detail::joined(value), true);
        return value;
    }

    Ints hidden_array(std::string_view name, Int count, Int lo, Int hi, Site site = Site::here()) {
        if (!game_.drawing) return input.read_array(name, count, lo, hi, site);
        return test_line(drawer(count <= 0 || lo <= hi, site).array(count, lo, hi));
    }

    Ints hidden_distinct(std::string_view name, Int count, Int lo, Int hi,
                         Site site = Site::here()) {
        if (!game_.drawing) return input.read_distinct(name, count, lo, hi, site);
        const bool fits =
            lo <= hi && detail::Word(count - 1) <= detail::Word(hi) - detail::Word(lo);
        return test_line(drawer(count <= 0 || fits, site).distinct(count, lo, hi));
    }

    Ints hidden_permutation(std::string_view name, Int size, Site site = Site::here()) {
        return hidden_distinct(name, size, 1, size, site);
    }

    std::string hidden_string(std::string_view name, Int length,
                              std::string_view alphabet = detail::letters,
                              Site site = Site::here()) {
        if (!game_.drawing) return input.read_string(name, length, alphabet, site);
        return test_line(drawer(true, site).string(length, alphabet));
    }

    Edges hidden_tree(std::string_view name, Int size, Site site = Site::here()) {
        if (!game_.drawing) return input.read_tree(name, size, site);
        Edges edges = drawer(true, site).tree(size);
        for (const auto& edge : edges) test_line(edge);
        return edges;
    }

    // Starts a new line in a drawn test, for its readers. A test file may break lines anywhere.
    void hidden_line_end() { test_line_open_ = false; }

private:
    detail::Picker drawer(bool possible, Site site) {
        assume(possible, site);
        return {detail::case_stream, site};
    }

    template <class T>
    T test_line(T value) {
        add_to_test(detail::joined(value), false);
        return value;
    }

    // Single values share a line until something else is drawn or sent.
    void add_to_test(const std::string& text, bool single) {
        const char* gap = !test_begun_ ? "" : single && test_line_open_ ? " " : "\n";
        if (!game_.channel.log_test(gap + text)) fail({"the drawn test is too large", Site{}});
        test_begun_ = true;
        test_line_open_ = single;
    }

    std::string checker_file_;
    bool told_checker_ = false;
    bool test_begun_ = false;
    bool test_line_open_ = false;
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

}  // namespace spar

#endif

// The layout is in docs/channel.md. Only the file's first pages are mapped: a short game costs
// no system call, and a long log is read in pieces, so it never counts as the harness's memory.
#include "protocol/channel.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "model/diagnostic.hpp"
#include "os/fd.hpp"

namespace harness::inline protocol {
namespace channel_layout {

using Word = std::uint64_t;

constexpr Word spoken_version = 1;
constexpr Word mapped_words = 8 << 10;
constexpr Word most_words = 128 << 20;
constexpr Word most_record_bytes = (1 << 20) + 8;

struct Header {
    std::array<char, 8> magic{'S', 'P', 'A', 'R', 'C', 'H', 'A', 'N'};
    Word version = spoken_version;
    Word capacity = 0;
    Word flags = 0;
    std::array<Word, 2> seeds{};
    std::array<Word, 2> counts{};
    Word lists = 0;
    std::array<Word, 2> reserved{};
    // The program writes the rest.
    Word ending_line = 0;
    Word sdk_version = 0;
    Word log_end = 0;
    Word notes_end = 0;
    Word ending = 0;
    std::array<char, 128> site{};
};
constexpr Word header_words = 32;
static_assert(sizeof(Header) == 8 * header_words);

enum Flag : Word { draw_case = 1, case_seeded = 2, replies_seeded = 4 };
enum Kind : Word { case_pick = 1, reply_pick, note, test_text };

constexpr std::array endings{Ruling::Kind::accepted,     Ruling::Kind::rejected,
                             Ruling::Kind::presentation, Ruling::Kind::skipped,
                             Ruling::Kind::invalid_test, Ruling::Kind::failed,
                             Ruling::Kind::crashed};

struct Record {
    Word kind = 0;
    std::string_view body;  // valid until the next read
    Word next = 0;
};

Word field(std::string_view body, std::size_t index) {
    Word value = 0;
    std::memcpy(&value, body.data() + 8 * index, 8);
    return value;
}

// The file is sparse, but its size still counts against `ulimit -f`.
Word allowed_words() {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    return std::min<Word>(most_words, limit.rlim_cur / 8);
}

void add_pick(std::vector<Pick>& picks, std::string_view body) {
    if (body.size() != 24) return;
    const auto number = [&](std::size_t i) { return static_cast<std::int64_t>(field(body, i)); };
    const Pick pick{.lo = number(0), .hi = number(1), .value = number(2)};
    if (pick.lo < pick.hi && pick.lo <= pick.value && pick.value <= pick.hi) picks.push_back(pick);
}

}  // namespace channel_layout

struct Channel::State {
    using Word = channel_layout::Word;

    Fd file{memfd_create("spar-channel", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
    Word capacity = channel_layout::allowed_words();
    channel_layout::Header* header = nullptr;
    Word log_start = channel_layout::header_words;
    Word note_cursor = channel_layout::header_words;
    std::string window;
    Word window_start = 0;

    Word published(const Word& slot) const {
        return std::min(__atomic_load_n(&slot, __ATOMIC_ACQUIRE), capacity);
    }

    // Reads no further than `end`, past which the program may still be writing.
    const char* words(Word start, Word count, Word end) {
        if (start + count <= channel_layout::mapped_words)
            return reinterpret_cast<char*>(header) + 8 * start;
        if (start < window_start || start + count > window_start + window.size() / 8) {
            window.resize(8 * std::min(std::max(count, channel_layout::mapped_words), end - start));
            window_start = start;
            if (pread(file.get(), window.data(), window.size(), static_cast<off_t>(8 * start)) <
                0) {
                throw_errno("read the SDK's channel");
            }
        }
        return window.data() + 8 * (start - window_start);
    }

    // Nothing at the end of the log, or where it is damaged.
    std::optional<channel_layout::Record> record(Word at, Word end) {
        if (at >= end) return std::nullopt;
        const Word tag = channel_layout::field({words(at, 1, end), 8}, 0);
        const Word bytes = tag >> 8;
        const Word size = 1 + (bytes + 7) / 8;
        if (tag == 0 || bytes > channel_layout::most_record_bytes || at + size > end)
            return std::nullopt;
        return channel_layout::Record{tag & 0xff, {words(at, size, end) + 8, bytes}, at + size};
    }

    std::optional<channel_layout::Record> next_note() {
        while (const auto found = record(note_cursor, published(header->notes_end))) {
            if (found->kind == channel_layout::note && found->body.size() >= 8) return found;
            note_cursor = found->next;
        }
        return std::nullopt;
    }

    void write_list(Word start, const std::vector<std::int64_t>& values) const {
        if (start + values.size() <= channel_layout::mapped_words) {
            std::copy(values.begin(), values.end(),
                      reinterpret_cast<std::int64_t*>(header) + start);
            return;
        }
        if (lseek(file.get(), static_cast<off_t>(8 * start), SEEK_SET) < 0) throw_errno("seek");
        write_all(file.get(), {reinterpret_cast<const char*>(values.data()), 8 * values.size()},
                  "the SDK's channel");
    }

    // Gives the last game's pages back, if it went past those that stay mapped.
    void release() {
        window.clear();
        if (std::max(log_start, published(header->log_end)) <= channel_layout::mapped_words) return;
        fallocate(file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  8 * channel_layout::mapped_words, static_cast<off_t>(8 * capacity));
    }
};

Channel::Channel() : state_(std::make_unique<State>()) {
    if (state_->capacity < channel_layout::header_words)
        throw_errno("make the SDK's channel", EFBIG);
    // Sealed, so that no program can shrink the file from under the mapping.
    if (!state_->file || ftruncate(fd(), static_cast<off_t>(8 * state_->capacity)) != 0 ||
        fcntl(fd(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
        throw_errno("make the SDK's channel");
    }
    void* memory = mmap(nullptr, 8 * channel_layout::mapped_words, PROT_READ | PROT_WRITE,
                        MAP_SHARED, fd(), 0);
    if (memory == MAP_FAILED) throw_errno("map the SDK's channel");
    state_->header = static_cast<channel_layout::Header*>(memory);
    reset({}, false);
}

Channel::~Channel() { munmap(state_->header, 8 * channel_layout::mapped_words); }

int Channel::fd() const { return state_->file.get(); }

void Channel::reset(const Steering& steering, bool draw_case) {
    State& state = *state_;
    state.release();
    const channel_layout::Word replies_start =
        channel_layout::header_words + steering.case_values.size();
    state.log_start = state.note_cursor = replies_start + steering.reply_values.size();
    if (state.log_start > state.capacity) throw_errno("pass so many picks to the SDK", EFBIG);

    channel_layout::Header header{
        .capacity = state.capacity,
        .seeds = {steering.case_seed.value_or(0), steering.reply_seed.value_or(0)},
        .counts = {steering.case_values.size(), steering.reply_values.size()},
        .lists = channel_layout::header_words,
        .log_end = state.log_start,
    };
    if (draw_case) header.flags |= channel_layout::draw_case;
    if (steering.case_seed) header.flags |= channel_layout::case_seeded;
    if (steering.reply_seed) header.flags |= channel_layout::replies_seeded;
    *state.header = header;
    state.write_list(channel_layout::header_words, steering.case_values);
    state.write_list(replies_start, steering.reply_values);
}

void Channel::take_notes(std::uint64_t sent, const std::function<void(std::string_view)>& take) {
    while (const auto note = state_->next_note()) {
        if (channel_layout::field(note->body, 0) > sent) return;
        state_->note_cursor = note->next;
        take(note->body.substr(8));
    }
}

std::optional<std::uint64_t> Channel::next_note_position() {
    const auto note = state_->next_note();
    if (!note) return std::nullopt;
    return channel_layout::field(note->body, 0);
}

bool Channel::skipped() const {
    const auto ending = state_->published(state_->header->ending);
    return ending >= 1 && ending <= channel_layout::endings.size() &&
           channel_layout::endings.at(ending - 1) == Ruling::Kind::skipped;
}

ChannelReport Channel::report() {
    const channel_layout::Header header = *state_->header;
    ChannelReport report{.sdk = header.sdk_version != 0};
    if (!report.sdk) return report;
    if (header.sdk_version > channel_layout::spoken_version) {
        throw Error{"one of the problem's programs uses a newer SDK than this spar knows",
                    "upgrade spar, or remove the copy of spar.hpp or spar.py beside the program"};
    }
    const channel_layout::Word end = state_->published(header.log_end);
    for (auto at = state_->log_start; const auto record = state_->record(at, end);) {
        if (record->kind == channel_layout::case_pick)
            channel_layout::add_pick(report.picks.case_picks, record->body);
        if (record->kind == channel_layout::reply_pick)
            channel_layout::add_pick(report.picks.replies, record->body);
        if (record->kind == channel_layout::test_text) report.drawn_test += record->body;
        at = record->next;
    }
    if (!report.drawn_test.empty()) report.drawn_test += '\n';
    if (header.ending >= 1 && header.ending <= channel_layout::endings.size()) {
        report.ending = channel_layout::endings.at(header.ending - 1);
        report.line = header.ending_line;
        report.site.assign(header.site.data(), strnlen(header.site.data(), header.site.size()));
    }
    return report;
}

}  // namespace harness::inline protocol

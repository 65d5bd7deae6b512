#include "toolchain/record.hpp"

#include <unistd.h>

#include <string_view>

#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"

// Each item is a tag, its text and a NUL. The last holds a hash of the others.
namespace harness::inline toolchain {
namespace {

constexpr char field_tag = 'F';
constexpr char word_tag = 'W';
constexpr char end_tag = 'E';

std::string bytes_if_present(const std::filesystem::path& path) {
    if (access(path.c_str(), R_OK) != 0) return {};
    try {
        return read_file(path);
    } catch (const Error&) {
        return {};  // another spar has just evicted it
    }
}

}  // namespace

std::optional<Record> load_record(const std::filesystem::path& path) {
    const std::string bytes = bytes_if_present(path);
    Record record;
    Words* field = nullptr;
    for (std::size_t at = 0, end = 0; (end = bytes.find('\0', at)) != std::string::npos;
         at = end + 1) {
        if (bytes[at] == end_tag) {
            const std::string hash = Hasher().add(std::string_view(bytes).substr(0, at)).hex();
            if (bytes.compare(at + 1, end - at - 1, hash) == 0) return record;
            break;
        }
        if (bytes[at] == field_tag) {
            field = &record[bytes.substr(at + 1, end - at - 1)];
        } else if (bytes[at] == word_tag && field != nullptr) {
            field->emplace_back(bytes, at + 1, end - at - 1);
        } else {
            break;
        }
    }
    return std::nullopt;
}

void save_record(const std::filesystem::path& path, const Record& record) {
    std::string bytes;
    const auto put = [&](char tag, const std::string& text) {
        bytes += tag;
        for (const char c : text) bytes += c == '\0' ? '?' : c;
        bytes += '\0';
    };
    for (const auto& [name, words] : record) {
        put(field_tag, name);
        for (const std::string& word : words) put(word_tag, word);
    }
    put(end_tag, Hasher().add(bytes).hex());
    write_file_atomically(path, bytes);
}

void try_save_record(const std::filesystem::path& path, const Record& record) {
    try {
        save_record(path, record);
    } catch (const Error&) {
        return;
    }
}

std::string first_of(const Record& record, const std::string& field) {
    const auto found = record.find(field);
    return found == record.end() || found->second.empty() ? "" : found->second.front();
}

}  // namespace harness::inline toolchain

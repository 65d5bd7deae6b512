#include "problem/recipe.hpp"

#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <memory>
#include <utility>

#include "problem/store.hpp"
#include "text/words.hpp"

namespace harness::inline problem {

void follow_recipe(TestCase& test, TestRecipe recipe, const GeneratedFiles& generated) {
    const auto take_if_given = [&](FileRecipe& file) {
        if (file.home.empty() || !generated.is_given(file.home)) return false;
        file = {.source = file.home};
        return true;
    };
    if (take_if_given(recipe.input)) {
        recipe.call.reset();
        recipe.header = recipe.footer = "";
    }
    take_if_given(recipe.answer);
    std::ranges::for_each(recipe.others, take_if_given);
    test.input = recipe.input.source;
    test.answer = recipe.answer.source;
    test.recipe = std::make_shared<const TestRecipe>(std::move(recipe));
}

std::size_t program_index(Tests& tests, const Source& source) {
    const auto known = std::ranges::find(tests.programs, source.path, &Source::path);
    if (known != tests.programs.end()) return known - tests.programs.begin();
    tests.programs.push_back(source);
    return tests.programs.size() - 1;
}

std::vector<std::string> command_words(const Setting& command) {
    const std::string& text = command.text();
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        const char next = text[at + 1];
        const bool escapes = quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
        if (letter == '\\' && escapes && next != 0) {
            words.back() += text[++at];
        } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    if (quote != 0) command.refuse("this command has an open quote", "close it");
    if (words.empty()) command.refuse("this test's command is empty", "name its generator");
    return words;
}

long seed_of_command(const std::string& salt, long count, const std::string& command) {
    const std::string text =
        salt + (count == 1 ? "" : ":" + std::to_string(count - 1)) + std::string(trimmed(command));
    const std::vector<std::uint8_t> bytes(text.begin(), text.end());
    std::array<std::uint8_t, SHA512_DIGEST_SIZE> digest{};
    sha512_ctx context{};
    sha512_init(&context);
    sha512_update(&context, bytes.size(), bytes.data());
    sha512_digest(&context, digest.size(), digest.data());
    std::uint32_t tail = 0;
    for (const std::uint8_t byte : digest) tail = tail << 8U | byte;
    return tail & 0x7fffffffU;
}

std::string with_seed(const std::string& word, long seed) {
    const std::size_t start = word.find("{seed");
    if (start == std::string::npos) return word;
    std::size_t end = start + std::string_view("{seed").size();
    if (word[end] == ':') end = word.find_first_not_of("0123456789", end + 1);
    if (end == std::string::npos || word[end] != '}') return word;
    return word.substr(0, start) + std::to_string(seed) + with_seed(word.substr(end + 1), seed);
}

std::filesystem::path literal_file(std::string text) {
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    return stored_text(text);
}

}  // namespace harness::inline problem

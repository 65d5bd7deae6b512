#include "problem/manifest/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "text/words.hpp"

namespace harness::inline problem {

const Setting& Setting::operator[](std::string_view name) const {
    static const Setting absent;
    const auto found = std::ranges::find(entries(), name, &Setting::key);
    return found == children.end() ? absent : *found;
}

std::vector<Setting> Setting::all(std::string_view name) const {
    std::vector<Setting> found;
    for (const Setting& entry : entries()) {
        if (entry.key == name) found.push_back(entry);
    }
    return found;
}

const std::vector<Setting>& Setting::entries() const {
    if (kind == Kind::scalar || kind == Kind::list) {
        refuse(key.empty() ? "this file should hold keys with values"
                           : "'" + key + "' should hold keys with values",
               "write one `key: value` on each line, with a blank after the colon");
    }
    return children;
}

std::vector<Setting> Setting::items() const {
    if (kind == Kind::map) refuse("'" + key + "' should be a list", "write it as [a, b]");
    return kind == Kind::scalar ? std::vector<Setting>{*this} : children;
}

const std::string& Setting::text() const {
    if (kind == Kind::list || kind == Kind::map) {
        refuse("'" + key + "' should be a single value", "write it as `" + key + ": VALUE`");
    }
    return scalar;
}

std::vector<std::string> Setting::words() const {
    if (kind == Kind::scalar) return words_of(scalar);
    std::vector<std::string> all;
    for (const Setting& item : items()) all.push_back(item.text());
    return all;
}

double Setting::number() const {
    std::string_view digits = trimmed(text());
    if (digits.starts_with('+')) digits.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc{} || end != digits.end() || std::isnan(value)) {
        refuse(fmt::format("'{}' should be a number, not {}", key, quoted_excerpt(scalar)),
               "write digits with no unit, and a point for decimals, such as 1.5");
    }
    return value;
}

double Setting::number_in(double least, double most, std::string_view unit) const {
    const double value = number();
    if (value < least || value > most) {
        refuse(fmt::format("'{}' is {}, which is out of range", key, trimmed(scalar)),
               fmt::format("give {} from {} to {}", unit, least, most));
    }
    return value;
}

bool Setting::boolean() const {
    const std::string word = lowercase(text());
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    refuse(fmt::format("'{}' cannot be {}", key, quoted_excerpt(scalar)), "write true or false");
}

std::size_t Setting::choice(const std::vector<std::string>& choices) const {
    const std::string word = lowercase(trimmed(text()));
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (lowercase(choices[i]) == word) return i;
    }
    const std::string guess = did_you_mean(word, choices);
    refuse(fmt::format("'{}' cannot be {}", key, quoted_excerpt(scalar)),
           (guess.empty() ? "use " : guess + " It takes ") + listed(choices, "or"));
}

Diagnostic Setting::complaint(std::string message, std::string help) const {
    return {.where = where, .message = std::move(message), .help = std::move(help)};
}

void Setting::refuse(std::string message, std::string help) const {
    throw Error(complaint(std::move(message), std::move(help)));
}

void Setting::warn_of_unknown_keys(const std::vector<std::string>& known,
                                   std::vector<Diagnostic>& warnings) const {
    for (const Setting& entry : entries()) {
        if (std::ranges::find(known, entry.key) != known.end()) continue;
        const std::string guess = did_you_mean(entry.key, known);
        warnings.push_back(entry.complaint(
            "unknown key '" + entry.key + "', which has no effect",
            guess.empty() ? "remove it; the keys here are " + listed(known, "and", 30) : guess));
    }
}

Setting scalar_setting(std::string key, std::string value, Location where) {
    return {.kind = Setting::Kind::scalar,
            .key = std::move(key),
            .where = std::move(where),
            .scalar = std::move(value)};
}

}  // namespace harness::inline problem

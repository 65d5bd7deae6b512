// Typed fields of one JSON line, in both directions, so that each record's keys are listed once.
//
// JSON strings cannot hold every byte. A line with any text that is not UTF-8 says
// "latin1":true, and then each character of each of its strings stands for one byte.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "transcript/json_lines.hpp"

namespace harness {

using JsonLine = nlohmann::ordered_json;

template <typename T>
inline constexpr bool is_list = false;
template <typename T>
inline constexpr bool is_list<std::vector<T>> = true;

template <typename T>
concept Named = std::is_enum_v<T>;

class FieldWriter {
public:
    explicit FieldWriter(bool latin1) : latin1_(latin1) {}

    template <typename T>
    void always(const char* key, const T& value) {
        json[key] = encoded(value);
    }
    template <typename T>
    void required(const char* key, const T& value) {
        always(key, value);
    }
    template <typename T>
    void unless(const char* key, const T& value, const T& usual = {}) {
        if (value != usual) always(key, value);
    }
    template <typename T>
    void maybe(const char* key, const std::optional<T>& value) {
        if (value) always(key, *value);
    }

    JsonLine json = JsonLine::object();

private:
    template <typename T>
    JsonLine encoded(const T& value) const {
        if constexpr (std::is_arithmetic_v<T>) {
            return value;
        } else if constexpr (Named<T>) {
            return name_of(value);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            return latin1_ ? widened(value) : std::string(value);
        } else if constexpr (is_list<T>) {
            JsonLine list = JsonLine::array();
            for (const auto& item : value) list.push_back(encoded(item));
            return list;
        } else {
            FieldWriter inner(latin1_);
            list_fields(inner, const_cast<T&>(value));  // which only reads it
            return std::move(inner.json);
        }
    }

    static std::string widened(std::string_view bytes) {
        std::string text;
        for (const unsigned char byte : bytes) {
            if (byte >= 0x80U) text += static_cast<char>(0xC0U | (byte >> 6U));
            text += static_cast<char>(byte >= 0x80U ? byte & 0xBFU : byte);
        }
        return text;
    }

    bool latin1_;
};

// Keys that it is not asked for are ignored, so that later releases may add some.
class FieldReader {
public:
    FieldReader(const JsonLine& json, bool latin1) : json_(json), latin1_(latin1) {}

    bool has(const char* key) const { return find(key) != nullptr; }

    template <typename T>
    void always(const char* key, T& value) const {
        if (const JsonLine* found = find(key)) decode(key, *found, value);
    }
    template <typename T>
    void required(const char* key, T& value) const {
        if (!has(key)) refuse(key, "is missing");
        always(key, value);
    }
    template <typename T>
    void unless(const char* key, T& value, const T& /*usual*/ = {}) const {
        always(key, value);
    }
    template <typename T>
    void maybe(const char* key, std::optional<T>& value) const {
        if (has(key)) always(key, value.emplace());
    }

    [[noreturn]] static void refuse(const char* key, const std::string& why) {
        throw BadLine(BadLine::Cause::content, "\"" + std::string(key) + "\" " + why);
    }

private:
    const JsonLine* find(const char* key) const {
        const auto found = json_.find(std::string_view(key));
        return found == json_.end() || found->is_null() ? nullptr : &*found;
    }

    template <typename T>
    void decode(const char* key, const JsonLine& json, T& value) const {
        if constexpr (std::is_same_v<T, bool>) {
            if (!json.is_boolean()) refuse(key, "must be true or false");
            value = json.get<bool>();
        } else if constexpr (std::is_integral_v<T>) {
            if (!json.is_number_integer()) refuse(key, "must be a whole number");
            const bool fits = json.is_number_unsigned()
                                  ? std::in_range<T>(json.get<std::uint64_t>())
                                  : std::in_range<T>(json.get<std::int64_t>());
            if (!fits) refuse(key, "is out of range");
            value = json.get<T>();
        } else if constexpr (std::is_floating_point_v<T>) {
            if (!json.is_number()) refuse(key, "must be a number");
            value = json.get<T>();
        } else if constexpr (Named<T>) {
            if (!json.is_string() || !set_by_name(json.get_ref<const std::string&>(), value)) {
                refuse(key, "has a value that this spar does not know");
            }
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (!json.is_string()) refuse(key, "must be a string");
            value = json.get_ref<const std::string&>();
            if (latin1_) narrow(key, value);
        } else if constexpr (is_list<T>) {
            if (!json.is_array()) refuse(key, "must be a list");
            for (const JsonLine& item : json) decode(key, item, value.emplace_back());
        } else {
            if (!json.is_object()) refuse(key, "must be an object");
            FieldReader inner(json, latin1_);
            list_fields(inner, value);
        }
    }

    static void narrow(const char* key, std::string& text) {
        std::size_t size = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            unsigned byte = static_cast<unsigned char>(text[at]);
            if (byte > 0xC3U) refuse(key, "has a character that is not Latin-1");
            if (byte >= 0x80U) byte = (byte << 6U) | (static_cast<unsigned char>(text[++at]) & 63U);
            text[size++] = static_cast<char>(byte);
        }
        text.resize(size);
    }

    const JsonLine& json_;
    bool latin1_;
};

}  // namespace harness

// Records to and from JSON. A record lists its keys once, for both directions:
//
//     void list_fields(auto& io, Point& point) { io.required("x", point.x); }
//
// | Call     | Written                    | Read                  |
// | always   | always; no value is `null` | if there              |
// | required | always                     | or refused            |
// | unless   | unless it is the usual one | if there              |
// | maybe    | if it has a value          | if there              |
// | derived  | always                     | never                 |
//
// Keys that are not asked for are ignored, so that later releases may add some.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "text/enum_names.hpp"
#include "text/printable.hpp"
#include "text/utf8.hpp"

namespace harness::inline text {

using Json = nlohmann::ordered_json;

// JSON strings cannot hold every byte.
enum class Bytes {
    utf8,     // as they are, so dumping any others throws
    latin1,   // each character stands for one byte
    escaped,  // invalid ones are spelled out, for people
};

template <typename T>
inline constexpr bool is_list = false;
template <typename T>
inline constexpr bool is_list<std::vector<T>> = true;
template <typename T>
inline constexpr bool is_optional = false;
template <typename T>
inline constexpr bool is_optional<std::optional<T>> = true;

class FieldWriter {
public:
    static constexpr bool reading = false;
    explicit FieldWriter(Bytes bytes) : bytes_(bytes) {}

    void always(const char* key, const auto& value) { json[key] = encoded(value); }
    void required(const char* key, const auto& value) { always(key, value); }
    void derived(const char* key, const auto& value) { always(key, value); }
    template <typename T>
    void unless(const char* key, const T& value, const T& usual = {}) {
        if (value != usual) always(key, value);
    }
    void maybe(const char* key, const auto& value) {
        if (value) always(key, value);
    }
    void text_or_null(const char* key, const std::string& text) {
        json[key] = text.empty() ? Json() : encoded(text);
    }
    // Whether to list what goes with `key`: when writing, `wanted`; when reading, if it is there.
    static bool has(const char* /*key*/, bool wanted) { return wanted; }
    static bool has_value(const char* /*key*/, const auto& value) { return value.has_value(); }
    // An object that is no record of its own. It is left out if it is empty.
    void object(const char* key, const auto& list) {
        FieldWriter inner(bytes_);
        list(inner);
        if (!inner.json.empty()) json[key] = std::move(inner.json);
    }

    void objects(const char* key, auto& items, const auto& list) {
        json[key] = Json::array();
        for (auto& item : items) {
            FieldWriter inner(bytes_);
            list(inner, item);
            json[key].push_back(std::move(inner.json));
        }
    }

    template <typename T>
    Json encoded(const T& value) const {
        if constexpr (std::is_arithmetic_v<T> || std::is_null_pointer_v<T>) {
            return value;
        } else if constexpr (Named<T>) {
            return name_of(value);
        } else if constexpr (std::is_enum_v<T>) {
            return static_cast<int>(value);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            return string_of(value);
        } else if constexpr (is_optional<T>) {
            return value ? encoded(*value) : Json();
        } else if constexpr (is_list<T>) {
            Json list = Json::array();
            for (const auto& item : value) list.push_back(encoded(item));
            return list;
        } else {
            FieldWriter inner(bytes_);
            list_fields(inner, const_cast<T&>(value));  // which only reads it
            return std::move(inner.json);
        }
    }

    Json json = Json::object();

private:
    std::string string_of(std::string_view bytes) const {
        if (bytes_ == Bytes::utf8) return std::string(bytes);
        if (bytes_ == Bytes::escaped) return valid_utf8(bytes);
        std::string text;
        for (const unsigned char byte : bytes) text += utf8_of(byte);
        return text;
    }

    Bytes bytes_;
};

// What is wrong with a field is thrown as invalid_argument.
class FieldReader {
public:
    static constexpr bool reading = true;
    FieldReader(const Json& json, Bytes bytes) : json_(json), bytes_(bytes) {}

    void always(const char* key, auto& value) const {
        if (const Json* found = find(key)) decode(key, *found, value);
    }
    void required(const char* key, auto& value) const {
        if (!has(key)) refuse(key, "is missing");
        always(key, value);
    }
    static void derived(const char* /*key*/, const auto& /*value*/) {}
    template <typename T>
    void unless(const char* key, T& value, const T& /*usual*/ = {}) const {
        always(key, value);
    }
    void maybe(const char* key, auto& value) const { always(key, value); }
    void text_or_null(const char* key, std::string& text) const { always(key, text); }
    bool has(const char* key, bool /*wanted*/ = false) const { return find(key) != nullptr; }
    bool has_value(const char* key, auto& value) const {
        if (has(key) && !value) value.emplace();
        return has(key);
    }
    void object(const char* key, const auto& list) const {
        static const Json none = Json::object();
        const Json& json = has(key) ? *find(key) : none;
        if (!json.is_object()) refuse(key, "must be an object");
        FieldReader inner(json, bytes_);
        list(inner);
    }

    void objects(const char* key, auto& items, const auto& list) const {
        if (!has(key) || !find(key)->is_array()) refuse(key, "must be a list");
        for (const Json& json : *find(key)) {
            FieldReader inner(json, bytes_);
            list(inner, items.emplace_back());
        }
    }

    [[noreturn]] static void refuse(const char* key, const std::string& why) {
        throw std::invalid_argument("\"" + std::string(key) + "\" " + why);
    }

private:
    const Json* find(const char* key) const {
        const auto found = json_.find(std::string_view(key));
        return found == json_.end() || found->is_null() ? nullptr : &*found;
    }

    template <typename T>
    void decode(const char* key, const Json& json, T& value) const {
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
        } else if constexpr (Named<T>) {
            const auto known = json.is_string() ? named<T>(json.get<std::string>()) : std::nullopt;
            if (!known) refuse(key, "has a value that this spar does not know: " + json.dump());
            value = *known;
        } else if constexpr (std::is_floating_point_v<T> || std::is_enum_v<T>) {
            if (!json.is_number()) refuse(key, "must be a number");
            value = json.get<T>();
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (!json.is_string()) refuse(key, "must be a string");
            value = json.get_ref<const std::string&>();
            if (bytes_ == Bytes::latin1) value = narrowed(key, value);
        } else if constexpr (is_optional<T>) {
            decode(key, json, value.emplace());
        } else if constexpr (is_list<T>) {
            if (!json.is_array()) refuse(key, "must be a list");
            for (const Json& item : json) decode(key, item, value.emplace_back());
        } else {
            if (!json.is_object()) refuse(key, "must be an object");
            FieldReader inner(json, bytes_);
            list_fields(inner, value);
        }
    }

    static std::string narrowed(const char* key, std::string_view text) {
        std::string bytes;
        while (!text.empty()) {
            const Character next = first_character(text);
            if (next.code > 0xFF) refuse(key, "has a character that is not Latin-1");
            bytes += static_cast<char>(next.code);
            text.remove_prefix(next.bytes);
        }
        return bytes;
    }

    const Json& json_;
    Bytes bytes_;
};

}  // namespace harness::inline text

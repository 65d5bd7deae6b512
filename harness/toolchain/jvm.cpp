#include "toolchain/jvm.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "os/files.hpp"
#include "toolchain/source_text.hpp"

namespace harness::inline toolchain {
namespace {

// Chapter 4 of the JVM specification. Reading past the end gives zeros.
class ClassFile {
public:
    explicit ClassFile(std::string_view bytes) : rest_(bytes) {}

    bool declares_main() {
        take(8);  // magic, version
        read_constants();
        take(6);                 // access, this, super
        take(2 * number(2));     // interfaces
        members_include_main();  // fields
        return members_include_main();
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view bytes = rest_.substr(0, size);
        rest_.remove_prefix(bytes.size());
        return bytes;
    }

    std::size_t number(std::size_t size) {
        std::size_t value = 0;
        for (const char byte : take(size)) value = value << 8U | static_cast<unsigned char>(byte);
        return value;
    }

    void read_constants() {
        // The bytes that follow each tag; tag 1, text, gives its own length.
        constexpr std::string_view sizes = "000448822444400324422";
        const std::size_t count = number(2);
        for (std::size_t index = 1; index < count; ++index) {
            const std::size_t tag = number(1);
            if (tag == 1) texts_[index] = take(number(2));
            const std::size_t size = tag < sizes.size() ? sizes[tag] - '0' : 0;
            take(size);
            if (size == 8) ++index;
        }
    }

    bool members_include_main() {
        bool found = false;
        for (std::size_t left = number(2); left > 0; --left) {
            take(2);  // access
            const std::string_view name = texts_[number(2)];
            const std::string_view type = texts_[number(2)];
            found |= name == "main" && (type == "([Ljava/lang/String;)V" || type == "()V");
            for (std::size_t attributes = number(2); attributes > 0; --attributes) {
                take(2);
                take(number(4));
            }
        }
        return found;
    }

    std::string_view rest_;
    std::map<std::size_t, std::string_view> texts_;
};

}  // namespace

std::string public_class_of(std::string_view java) {
    int depth = 0;
    bool is_public = false;
    bool name_is_next = false;
    for (const std::string_view token : code_tokens(java)) {
        if (token == "{" || token == "(") ++depth;
        if (token == "}" || token == ")") --depth;
        if (depth != 0 || !is_name_letter(token[0])) continue;
        if (name_is_next) return std::string(token);
        name_is_next = is_public && (token == "class" || token == "interface" || token == "enum" ||
                                     token == "record");
        is_public |= token == "public";
    }
    return {};
}

bool declares_main(std::string_view class_file) { return ClassFile(class_file).declares_main(); }

std::string find_main_class(const std::filesystem::path& folder, const Words& preferred) {
    std::set<std::string> classes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() != ".class" || !declares_main(read_file(entry))) continue;
        std::string name = entry.path().lexically_relative(folder).replace_extension();
        std::replace(name.begin(), name.end(), '/', '.');
        classes.insert(name);
    }
    for (const std::string& wanted : preferred) {
        for (const std::string& name : classes) {
            if (name == wanted || name.ends_with("." + wanted)) return name;
        }
    }
    return classes.empty() ? "" : *classes.begin();
}

}  // namespace harness::inline toolchain

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "os/folders.hpp"
#include "problem/manifest/manifest.hpp"

namespace harness::inline problem {
namespace {

class XmlCopier {
public:
    XmlCopier(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {}

    // Offsets must not decrease, so that counting lines takes one pass.
    Location place_at(std::ptrdiff_t offset) {
        const auto end = std::clamp<std::ptrdiff_t>(offset, counted_, text_.size());
        line_ += std::count(text_.begin() + counted_, text_.begin() + end, '\n');
        counted_ = end;
        return {file_, line_};
    }

    Setting copy(const pugi::xml_node& element, std::size_t depth) {
        Setting setting =
            scalar_setting(element.name(), element.child_value(), place_at(element.offset_debug()));
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            setting.children.push_back(
                scalar_setting(attribute.name(), attribute.value(), setting.where));
        }
        values_ += 1 + setting.children.size();
        if (depth > most_manifest_depth || values_ > most_manifest_values) {
            setting.refuse(fmt::format("this file is over {} elements deep or {} values long",
                                       most_manifest_depth, most_manifest_values),
                           "use the problem.xml that Polygon wrote");
        }
        for (const pugi::xml_node& child : element.children()) {
            if (child.type() == pugi::node_element)
                setting.children.push_back(copy(child, depth + 1));
        }
        if (!setting.children.empty() || setting.scalar.empty()) setting.kind = Setting::Kind::map;
        return setting;
    }

private:
    std::string file_;
    std::string_view text_;
    std::ptrdiff_t counted_ = 0;
    std::size_t line_ = 1;
    std::size_t values_ = 0;
};

}  // namespace

Setting read_xml_manifest(const std::filesystem::path& path) {
    const std::string text = read_manifest_text(path);
    XmlCopier copier(display_path(path), text);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        throw Error({copier.place_at(parsed.offset),
                     std::string("this is not valid XML: ") + parsed.description(),
                     "correct it, or download the package from Polygon again"});
    }
    return copier.copy(document.document_element(), 0);
}

}  // namespace harness::inline problem

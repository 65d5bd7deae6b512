#include "commands/export/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <set>
#include <string_view>

#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/interrupt.hpp"

namespace harness::commands::exporting {
namespace fs = std::filesystem;

void write_zip(const fs::path& folder, const std::string& prefix, const fs::path& zip) {
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                         archive_write_free);
    const auto check = [&](bool succeeded) {
        if (succeeded) return;
        const char* cause = archive_error_string(writer.get());
        throw Error(std::string("cannot write the archive: ") + (cause != nullptr ? cause : ""),
                    "check that the disk has room");
    };
    check(archive_write_set_format_zip(writer.get()) == ARCHIVE_OK &&
          archive_write_open_filename(writer.get(), zip.c_str()) == ARCHIVE_OK);
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.insert(entry);
    }
    for (const fs::path& file : files) {
        throw_if_interrupted();
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), archive_entry_free);
        const bool runs =
            (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
        archive_entry_set_pathname(entry.get(),
                                   (prefix + file.lexically_relative(folder).string()).c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_perm(entry.get(), runs ? 0755 : 0644);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(fs::file_size(file)));
        check(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
        for_each_chunk(file, [&](std::string_view chunk) {
            check(archive_write_data(writer.get(), chunk.data(), chunk.size()) ==
                  std::ssize(chunk));
        });
    }
    check(archive_write_close(writer.get()) == ARCHIVE_OK);
}

}  // namespace harness::commands::exporting

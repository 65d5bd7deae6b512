#include "os/debug_log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "model/diagnostic.hpp"

namespace harness::inline os {
namespace {

std::unique_ptr<spdlog::logger> debug_logger;

spdlog::sink_ptr make_debug_sink(const std::filesystem::path& path) {
    if (path == "-") return std::make_shared<spdlog::sinks::stderr_sink_mt>();
    try {
        return std::make_shared<spdlog::sinks::basic_file_sink_mt>(path.string());
    } catch (const spdlog::spdlog_ex& error) {
        throw Error(error.what(), "give --debug-log a file that can be written");
    }
}

}  // namespace

void enable_debug_log(const std::filesystem::path& path) {
    debug_logger = std::make_unique<spdlog::logger>("spar", make_debug_sink(path));
    debug_logger->set_pattern("%H:%M:%S.%f [%t] %v");
    debug_logger->flush_on(spdlog::level::info);
}

bool debug_log_enabled() { return debug_logger != nullptr; }

void debug_log(std::string_view message) {
    if (debug_logger) debug_logger->log(spdlog::level::info, spdlog::string_view_t(message));
}

}  // namespace harness::inline os

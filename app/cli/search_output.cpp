#include "app/cli/search_output.hpp"

#include "app/render/export.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>

namespace pushback {
namespace {

std::atomic<bool> search_interrupted = false;

void interrupt_search(int /*signal*/) {
    search_interrupted = true;
    std::signal(SIGINT, SIG_DFL);
}

} // namespace

SearchProgress::SearchProgress() : old_handler_(std::signal(SIGINT, interrupt_search)) {}

SearchProgress::~SearchProgress() {
    std::signal(SIGINT, old_handler_);
}

bool SearchProgress::report(const std::string& text) {
    if (const auto now = std::chrono::steady_clock::now(); now - last_ >= std::chrono::seconds(2)) {
        last_ = now;
        fmt::print(stderr, "{}\n", text);
    }
    return !search_interrupted;
}

void require_png_name(const std::string& file) {
    if (!file.empty() && !lower_case(file).ends_with(".png"))
        throw InputError("--png " + in_quotes(file) + ": the name must end in .png");
}

void write_png(const Picture& picture, const std::string& file) {
    OffscreenRenderer renderer;
    write_file(file, encode_png(draw_picture(renderer, picture)));
}

} // namespace pushback

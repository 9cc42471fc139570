// What `audit`, `tune` and `grade` share: a line of progress, Ctrl+C, and a picture.
#pragma once

#include "app/diagram/scene/picture.hpp"

#include <chrono>

namespace pushback {

/// While one exists, the first Ctrl+C asks the work to stop, and the second ends the program.
class SearchProgress {
public:
    SearchProgress();
    ~SearchProgress();
    SearchProgress(const SearchProgress&) = delete;
    SearchProgress& operator=(const SearchProgress&) = delete;

    /// Prints to standard error, once in two seconds. False after Ctrl+C.
    bool report(const std::string& text);

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    void (*old_handler_)(int);
};

/// Throws InputError, before any work is done, unless the name is empty or ends in .png.
void require_png_name(const std::string& file);
void write_png(const Picture& picture, const std::string& file);

} // namespace pushback

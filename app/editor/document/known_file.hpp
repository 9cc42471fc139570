// The open scene's file, as it was when it was last read or written.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace pushback {

struct KnownFile {
    std::filesystem::path path; ///< empty for a scene that has no file yet
    std::string fingerprint;    ///< of what the file held; empty if that is not known
    /// For its comments. Never null.
    std::shared_ptr<const std::string> text = std::make_shared<const std::string>();
};

/// Of decoded text, so that a change of line ends alone is no change. Autosaves store it.
std::string fingerprint_of(std::string_view text);
KnownFile known_file(std::filesystem::path path, std::string text);

} // namespace pushback

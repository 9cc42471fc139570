// The open scene's file, as it was when it was last read or written.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace pushback {

struct KnownFile {
    std::filesystem::path path; ///< empty for a scene that has no file yet
    std::string fingerprint;    ///< of what the file held; empty if that is not known
    /// For its comments. Never null.
    std::shared_ptr<const std::string> text = std::make_shared<const std::string>();
};

/// `text` is decoded, so that a change of line ends alone is no change.
KnownFile known_file(std::filesystem::path path, std::string text);

} // namespace pushback

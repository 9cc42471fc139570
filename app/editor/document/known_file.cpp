#include "app/editor/document/known_file.hpp"

#include "core/text/fingerprint.hpp"

namespace pushback {

KnownFile known_file(std::filesystem::path path, std::string text) {
    std::string held = fingerprint(text);
    return {std::move(path), std::move(held), std::make_shared<const std::string>(std::move(text))};
}

} // namespace pushback

// Which solver and which drawing made a baseline.
#pragma once

#include "app/diagram/model/diagram.hpp"

namespace pushback {

struct Versions {
    int solver = solver_version;
    int drawing = drawing_version;

    /// "solver 2, drawing 3"
    std::string text() const;
    bool operator==(const Versions&) const = default;
};

/// Those of a baseline that names none.
inline constexpr Versions first_versions{1, 1};

/// From Versions::text(), which anything but a digit may follow.
std::optional<Versions> parse_versions(std::string_view text);

} // namespace pushback

#include "app/snapshot/versions.hpp"

#include <fmt/format.h>

#include <charconv>

namespace pushback {

namespace {

bool take_numbered(std::string_view& text, std::string_view name, int& number) {
    if (!text.starts_with(name)) return false;
    const auto [end, error] = std::from_chars(text.data() + name.size(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc();
}

} // namespace

std::string Versions::text() const {
    return fmt::format("solver {}, drawing {}", solver, drawing);
}

std::optional<Versions> parse_versions(std::string_view text) {
    Versions versions;
    if (!take_numbered(text, "solver ", versions.solver) ||
        !take_numbered(text, ", drawing ", versions.drawing))
        return {};
    return versions;
}

} // namespace pushback

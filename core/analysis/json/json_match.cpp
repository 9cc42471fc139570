#include "core/analysis/json/json_match.hpp"

#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

bool number_matches(double found, const JsonValue& wanted, double tolerance) {
    if (wanted.type == JsonType::number) return std::abs(found - wanted.number) <= tolerance;
    return wanted.type == JsonType::object && !wanted.items.empty() &&
           std::ranges::all_of(wanted.items, [&](const JsonValue& bound) {
               return bound.type == JsonType::number &&
                      ((bound.key == "min" && found >= bound.number - tolerance) ||
                       (bound.key == "max" && found <= bound.number + tolerance));
           });
}

std::optional<JsonMismatch> members_mismatch(const JsonValue& found, const JsonValue& wanted,
                                             double tolerance) {
    for (const JsonValue& member : wanted.items) {
        const JsonValue* other = found.find(member.key);
        if (other == nullptr) {
            std::vector<std::string> keys;
            keys.reserve(found.items.size());
            for (const JsonValue& item : found.items)
                keys.push_back(item.key);
            return JsonMismatch{printable(member.key), "missing (not one of " + either_of(keys) + ")",
                                json_text(member)};
        }
        if (auto mismatch = json_mismatch(*other, member, tolerance)) {
            mismatch->path = member.key + (mismatch->path.empty() ? "" : ".") + mismatch->path;
            return mismatch;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<JsonMismatch> json_mismatch(const JsonValue& found, const JsonValue& wanted, double tolerance) {
    if (found.type == JsonType::object && wanted.type == JsonType::object)
        return members_mismatch(found, wanted, tolerance);
    bool matches = found.type == wanted.type && found.number == wanted.number && found.text == wanted.text &&
                   found.items.size() == wanted.items.size();
    if (found.type == JsonType::number) matches = number_matches(found.number, wanted, tolerance);
    for (std::size_t i = 0; matches && i < found.items.size(); ++i)
        matches = !json_mismatch(found.items[i], wanted.items[i], tolerance);
    if (matches) return std::nullopt;
    return JsonMismatch{"", json_text(found), json_text(wanted)};
}

} // namespace pushback

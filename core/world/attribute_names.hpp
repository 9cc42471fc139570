// Attributes by name: the fixed table, and the names that a scene adds.
#pragma once

#include "pushback/queries.hpp"

#include <span>
#include <string_view>

namespace pushback {

enum class AttributeUse : std::uint8_t { anywhere, walls, floors };

struct AttributeInfo {
    const char* name = "";
    Attributes bit = 0;
    Attributes meaning = 0; ///< tells it from the other name of a shared bit
    AttributeUse use = AttributeUse::anywhere;
    const char* help = "";

    /// The bit that a filter looks for.
    Attributes key() const { return meaning != 0 ? meaning : bit; }
};

std::span<const AttributeInfo> fixed_attributes();
const AttributeInfo* find_fixed_attribute(std::string_view name);

/// The bits of the fixed table alone, without the library's own or any user's.
Attributes fixed_bits(Attributes attributes);

inline constexpr std::size_t max_own_attributes = 32;

/// Gives each of a user's names one of the high bits, in the order that they are first seen.
class AttributeNames {
public:
    /// The bits of a surface with these attributes. Own names past the limit get none.
    Attributes learn(const std::vector<std::string>& names);
    /// The bit that a filter looks for; 0 for a name that no surface has.
    Attributes key(std::string_view name) const;
    std::vector<std::string> names(Attributes attributes) const;
    const std::vector<std::string>& own() const { return own_; }
    Filter filter(const QueryRules& rules) const;

private:
    std::vector<std::string> own_;
};

} // namespace pushback

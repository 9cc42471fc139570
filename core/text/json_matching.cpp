// Which entry of a new JSON text each entry of an old one has become.
#include "core/text/json.hpp"
#include "core/text/json_outline.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace pushback {
namespace {

constexpr std::size_t unmatched = std::string::npos;

/// An entry with no partner yet.
struct LooseEntry {
    std::size_t index = 0;
    std::string name;               ///< its key or id; empty if it has none
    std::vector<std::string> parts; ///< what it holds, as sorted "key:value" texts
};

std::vector<LooseEntry> loose_entries(const std::vector<JsonEntry>& entries, bool in_object) {
    std::vector<LooseEntry> result;
    for (const JsonEntry& entry : entries) {
        LooseEntry& loose = result.emplace_back(LooseEntry{result.size(), entry.key, {}});
        if (in_object) continue;
        const JsonValue value = parse_json(entry.value, "entry");
        if (const JsonValue* id = value.find("id")) loose.name = id->text;
        if (value.type != JsonType::object) {
            loose.parts.push_back(json_text(value));
            continue;
        }
        for (const JsonValue& member : value.items)
            loose.parts.push_back(member.key + ":" + json_text(member));
        std::ranges::sort(loose.parts);
    }
    return result;
}

/// Pairs entries that have the same `trait`, in their order, and takes them out of both lists.
template <class Trait>
void match_equal(std::vector<LooseEntry>& from, std::vector<LooseEntry>& to, Trait LooseEntry::* trait,
                 std::vector<std::size_t>& partners) {
    std::multimap<Trait, LooseEntry*> free;
    for (LooseEntry& entry : to)
        if (!(entry.*trait).empty()) free.emplace(entry.*trait, &entry);
    for (const LooseEntry& entry : from) {
        const auto found = free.lower_bound(entry.*trait);
        if (found == free.end() || found->first != entry.*trait) continue;
        partners[entry.index] = found->second->index;
        found->second->index = unmatched;
        free.erase(found);
    }
    std::erase_if(from, [&](const LooseEntry& entry) { return partners[entry.index] != unmatched; });
    std::erase_if(to, [](const LooseEntry& entry) { return entry.index == unmatched; });
}

/// From 0 to 1: how much of the smaller entry is in the other too.
double likeness(const LooseEntry& a, const LooseEntry& b) {
    const auto shared = std::ranges::count_if(
        a.parts, [&](const std::string& part) { return std::ranges::binary_search(b.parts, part); });
    return static_cast<double>(shared) /
           static_cast<double>(std::max<std::size_t>(std::min(a.parts.size(), b.parts.size()), 1));
}

/// Of those that are as like, the nearest.
const LooseEntry& most_like(const LooseEntry& entry, const std::vector<LooseEntry>& others) {
    return *std::ranges::max_element(others, {}, [&](const LooseEntry& other) {
        return std::pair(likeness(entry, other),
                         -std::abs(static_cast<double>(entry.index) - static_cast<double>(other.index)));
    });
}

} // namespace

std::vector<std::size_t> match_json_entries(const std::vector<JsonEntry>& from,
                                            const std::vector<JsonEntry>& to, bool in_object) {
    std::vector<std::size_t> partners(from.size(), unmatched);
    if (!in_object && !from.empty() && from.size() == to.size() && from[0].value[0] != '{') {
        // The numbers of a point, or the points of a shape, are known by their places.
        std::iota(partners.begin(), partners.end(), std::size_t{0});
        return partners;
    }
    std::vector<LooseEntry> old_entries = loose_entries(from, in_object);
    std::vector<LooseEntry> new_entries = loose_entries(to, in_object);
    match_equal(old_entries, new_entries, &LooseEntry::name, partners);
    match_equal(old_entries, new_entries, &LooseEntry::parts, partners);
    if (in_object || new_entries.empty()) return partners;
    // What is left was renamed, changed or deleted. The search is slow, so it is made only for comments.
    for (const LooseEntry& entry : old_entries) {
        if (!from[entry.index].commented()) continue;
        const LooseEntry& best = most_like(entry, new_entries);
        if (likeness(entry, best) >= 0.5 && &most_like(best, old_entries) == &entry)
            partners[entry.index] = best.index;
    }
    return partners;
}

} // namespace pushback

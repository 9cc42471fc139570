#include "app/diagram/export/color_table.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

ColorTable::Entry color_entry(std::uint32_t pixel) {
    return {static_cast<std::uint8_t>(pixel), static_cast<std::uint8_t>(pixel >> 8),
            static_cast<std::uint8_t>(pixel >> 16)};
}

double color_error(const ColorTable::Entry& a, const ColorTable::Entry& b) {
    int sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

} // namespace

void count_colors(const Image& image, ColorCounts& counts) {
    auto last = counts.end();
    for (const std::uint32_t pixel : image.pixels) {
        if (last == counts.end() || last->first != pixel) last = counts.try_emplace(pixel).first;
        ++last->second;
    }
}

ColorTable::ColorTable(const ColorCounts& counts, std::size_t size) {
    struct Want {
        Entry color;
        double weight;
        double error = 1e6;
    };
    std::vector<Want> wants;
    wants.reserve(counts.size());
    for (const auto& [pixel, count] : counts)
        wants.push_back({color_entry(pixel), std::pow(count, 0.6)});
    while (entries_.size() < size) {
        entries_.push_back(
            std::ranges::max_element(wants, {}, [](const Want& w) { return w.error * w.weight; })->color);
        for (Want& want : wants)
            want.error = std::min(want.error, color_error(want.color, entries_.back()));
    }
}

std::uint8_t ColorTable::entry_for(std::uint32_t pixel) {
    const auto [found, fresh] = known_.try_emplace(pixel);
    if (fresh) {
        const Entry color = color_entry(pixel);
        const auto nearest =
            std::ranges::min_element(entries_, {}, [&](const Entry& e) { return color_error(color, e); });
        found->second = static_cast<std::uint8_t>(nearest - entries_.begin());
    }
    return found->second;
}

} // namespace pushback

#include "app/diagram/model/overlays.hpp"

#include "app/diagram/scene/scene_diagram.hpp"

#include <algorithm>

namespace pushback {
namespace {

const OverlayInfo* find_overlay(std::string_view name) {
    const auto& table = overlay_table();
    const auto found =
        std::ranges::find_if(table, [&](const OverlayInfo& info) { return name == info.name; });
    return found == table.end() ? nullptr : &*found;
}

std::string_view overlay_named_by(std::string_view change) {
    return change.starts_with("no-") ? change.substr(3) : change;
}

} // namespace

const std::vector<OverlayInfo>& overlay_table() {
    static const std::vector<OverlayInfo> table = [] {
        std::vector<OverlayInfo> all{
            {"grid", "Grid", "The grid of metres, or of pixels in a 2D scene", true},
            {"rulers", "Axes and scale", "Which way the axes point, and a bar of known length", true},
            {"path", "Paths", "Where each mover goes during the run", true},
            {"steps", "Solver steps", "Ghosts, contacts and arrows of the frame's steps", true},
            {"labels", "Labels", "Lengths and names beside the arrows", true},
            {"caption", "Caption", "The frame, and the step in words", true},
            {"cutaway", "Cut away", "Cut or fade whatever hides the mover", true},
            {"names", "Names", "The ids of the movers and of the objects near them", false},
            {"trail", "Trail", "Ghosts of the mover along its path", false},
            {"culling", "Culling", "The broad phase's cells, candidates and test counts", false},
            {"local-frame", "Box frames", "The axes of a box in which the step's test is done", false},
            {"hidden", "Hidden objects", "Colliders that are not drawn", false},
        };
        for (const FeatureDrawing& feature : feature_drawings())
            feature.add_overlays(all);
        return all;
    }();
    return table;
}

bool Overlays::on(std::string_view name) const {
    const OverlayInfo* info = find_overlay(name);
    bool shown = info != nullptr && info->usual;
    for (const std::string& change : changes)
        if (overlay_named_by(change) == name) shown = change == name;
    return shown;
}

void Overlays::set(std::string_view name, bool shown) {
    std::erase_if(changes, [&](const std::string& change) { return overlay_named_by(change) == name; });
    if (on(name) != shown) changes.push_back((shown ? "" : "no-") + std::string(name));
}

void check_overlays(const std::vector<std::string>& changes) {
    for (const std::string& change : changes) {
        if (find_overlay(overlay_named_by(change)) != nullptr) continue;
        std::string message = "there is no overlay \"" + change + "\"; use ";
        for (const OverlayInfo& info : overlay_table())
            message.append(info.name).append(", ");
        throw InputError(message + "or one of these after \"no-\"");
    }
}

} // namespace pushback

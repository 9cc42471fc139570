#include "tests/bench/growth_scenes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace pushback::bench {
namespace {

using Entry = std::function<std::string(int index)>;

std::string joined(int count, const Entry& entry) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += (i > 0 ? "," : "") + entry(i);
    return text;
}

/// Item n of any kind stands in plot n. Plots are 20 m apart, in one column of rows of ten.
std::string in_plot(int index, double y, double x = 0) {
    return fmt::format("[{},{},{}]", 20 * (index % 10) + x, y, 20 * (index / 10));
}

/// A list whose entries have an id, a place in their plot, and these keys.
std::string list(std::string_view key, int count, double y, double x, std::string_view keys) {
    return fmt::format(R"("{}":[{}])", key, joined(count, [&](int i) {
                           return fmt::format(R"({{"id":"{}{}","position":{},{}}})", key, i, in_plot(i, y, x),
                                              keys);
                       }));
}

std::string ground(std::string_view more = "") {
    return fmt::format(
        R"("objects":[{{"id":"ground","shape":"box","position":[0,-0.5,0],"size":[1e5,1,1e5]{}}}])", more);
}

constexpr std::string_view capsule = R"("shape":"capsule","radius":0.3,"height":1.8)";

std::string walkers(int count, std::string_view more = "") {
    return list("movers", count, 0.91, 0,
                fmt::format(R"({},"input":[{{"frame":0,"velocity":[0.5,0,0]}}]{})", capsule, more));
}

std::string with_walkers(int count, std::string_view items, std::string_view more = "") {
    return fmt::format("{},{}{}{}", ground(), walkers(count, more), items.empty() ? "" : ",", items);
}

std::string cylinder(int points) {
    const std::string rims = joined(points, [&](int i) {
        const int round = i / 2;
        const double angle = 4 * std::numbers::pi * round / points;
        return fmt::format("[{},{},{}]", 9 * std::cos(angle), -(i % 2), 9 * std::sin(angle));
    });
    return fmt::format(R"("objects":[{{"id":"drum","shape":"hull","points":[{}]}}],{})", rims, walkers(1));
}

/// A square of rough ground, in cells of this many metres, round the origin.
std::string rough_mesh(int triangles, double cell) {
    const int side = static_cast<int>(std::sqrt(triangles / 2.0)) + 1;
    const std::string vertices = joined(side * side, [&](int i) {
        const int row = i / side;
        return fmt::format("[{:.6g},{:.6g},{:.6g}]", (i % side - side / 2.0) * cell,
                           0.1 * cell * (std::sin(i * 7.0) - 1), (row - side / 2.0) * cell);
    });
    const std::string faces = joined((side - 1) * (side - 1), [&](int cell_index) {
        const int i = cell_index + cell_index / (side - 1);
        return fmt::format("[{},{},{}],[{},{},{}]", i, i + side, i + 1, i + 1, i + side, i + side + 1);
    });
    return fmt::format(R"("objects":[{{"id":"level","shape":"mesh","vertices":[{}],"triangles":[{}]}}])",
                       vertices, faces);
}

/// A walled room of 40 m.
std::string lift_room(int lifts) {
    const int across = static_cast<int>(std::ceil(std::sqrt(lifts)));
    const std::string walls = joined(4, [](int i) {
        return fmt::format(
            R"({{"id":"wall{}","shape":"wall","from":[-20,0,20],"to":[20,0,20],"height":9,"rotation":[0,{},0]}})",
            i, 90 * i);
    });
    const std::string platforms = joined(lifts, [&](int i) {
        const int row = i / across;
        const double x = 36.0 * (i % across) / across - 17;
        const double z = 36.0 * row / across - 17;
        return fmt::format(
            R"({{"id":"lift{0}","shape":"box","position":[{1},0.1,{2}],"size":[1,0.2,1],)"
            R"("motion":{{"waypoints":[[{1},3,{2}]],"speed":{3},"repeat":"back_and_forth"}}}})",
            i, x, z, 0.5 + 0.1 * (i % 7));
    });
    return fmt::format(
        R"("objects":[{{"id":"ground","shape":"box","position":[0,-0.5,0],"size":[40,1,40]}},{},{}],)"
        R"("movers":[{{"id":"hero","position":[-19,0.91,-19],{}}}])",
        walls, platforms, capsule);
}

std::string masks(int side) {
    return fmt::format(R"("field":[4096,4096],"sprites":[{}])", joined(4, [&](int i) {
                           return fmt::format(
                               R"({{"id":"s{0}","position":[{1},{1}],"size":[{2},{2}],"art":"rock",)"
                               R"("pixel_test":"mask","input":[{{"frame":0,"velocity":[1,0]}}]}})",
                               i, i * side / 16, side);
                       }));
}

} // namespace

std::vector<GrowthCase> growth_cases() {
    const auto boxes = [](std::string_view more) {
        return [keys = fmt::format(R"("shape":"box","size":[9,1,9]{})", more)](int n) {
            return list("objects", n, -0.5, 0, keys) + "," + walkers(1);
        };
    };
    const auto walking = [](std::string_view more) {
        return [more](int n) { return with_walkers(n, "", more); };
    };
    const auto beside = [](std::string_view key, std::string_view keys, std::string_view more = "") {
        return [=](int n) { return with_walkers(n, list(key, n, 1, 3, keys), more); };
    };
    const auto riding = [](std::string_view motion, std::string_view more) {
        return [=](int n) { return ground(motion) + "," + walkers(n, more); };
    };
    const auto crouchers = [](int n) {
        const std::string keys = joined(60, [](int i) {
            return fmt::format(R"({{"frame":{},"buttons":[{}]}})", 10 * i, i % 2 == 0 ? R"("crouch")" : "");
        });
        return ground() + "," +
               list("movers", n, 0.91, 0,
                    fmt::format(R"({},"character":{{"crouch_height":1}},"input":[{}])", capsule, keys));
    };
    const auto expectations = [](int n) {
        return with_walkers(
            n, fmt::format(R"("expect":[{}])", joined(n, [](int i) {
                               return fmt::format(
                                   R"({{"mover":"movers{}","frames":[1,600],"y":[0,1],"clear":true}})", i);
                           })));
    };
    const auto frames = [](int n) {
        return with_walkers(1, fmt::format(R"("settings":{{"frames":{}}})", n));
    };
    return {
        {"frames", 200'000, frames},
        {"still boxes", 20'000, boxes("")},
        {"moving boxes", 1000, boxes(R"(,"motion":{"velocity":[0,0.1,0]})")},
        {"triangles", 20'000, [](int n) { return rough_mesh(n, 1) + "," + walkers(1); }},
        {"points of a cylinder's hull", 10'000, cylinder},
        {"walkers", 240, walking("")},
        {"riders of one platform", 240, riding(R"(,"motion":{"velocity":[1,0,0]})", "")},
        {"riders that turn with it", 240,
         riding(R"(,"motion":{"spin":[0,0.01,0]})", R"(,"turns_with_ground":true)")},
        {"crouchers", 240, crouchers},
        {"guards with sight", 120, walking(R"(,"sights":[{"range":8,"angle":90}])")},
        {"attackers", 120,
         walking(R"(,"attacks":[{"shape":"sphere","position":[0,0,1],"radius":0.2,"frames":[1,600]}])")},
        {"traps, and walkers", 120, beside("traps", R"("shape":"box","size":[1,2,1])")},
        {"pits, and walkers", 120, beside("pits", R"("size":[1,2,1])", R"(,"respawns":true)")},
        {"probes, and walkers", 120, beside("probes", R"("kind":"level")")},
        {"zones, and walkers", 25, beside("zones", R"("width":4,"depth":4)")},
        {"expectations, and walkers", 120, expectations, {"check"}},
        {"pixels of four masks", 400'000, [](int n) { return masks(static_cast<int>(std::sqrt(n))); }},
        {"lifts in an audit", 30, lift_room, {"audit", "--budget", "1"}},
    };
}

std::vector<GrowthCase> awkward_cases() {
    const auto one_spot = [](int n) {
        return fmt::format(R"({},"movers":[{}])", ground(), joined(n, [](int i) {
                               return fmt::format(R"({{"id":"m{}","position":[0,0.91,0],{}}})", i, capsule);
                           }));
    };
    const auto tiny_mesh = [](int n) {
        return fmt::format(R"({},"movers":[{{"id":"hero","position":[0,0.95,0],{}}}])", rough_mesh(n, 0.001),
                           capsule);
    };
    return {{"movers on one spot", 1000, one_spot},
            {"triangles of 1 mm underfoot", 200'000, tiny_mesh},
            {"pixels a side, of four masks", 2048, masks},
            {"lifts in an audit", 1000, lift_room, {"audit", "--budget", "1"}}};
}

} // namespace pushback::bench

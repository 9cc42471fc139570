// No game's files are at hand, so names and flags alone say what is solid.
#include "core/scene/import/quake/brush.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr const char* map_liquid = "a liquid";
constexpr const char* map_trigger = "a trigger";
constexpr const char* map_origin = "an origin brush";
constexpr const char* map_illusion = "only for show";
constexpr const char* map_hint = "only for the map's compiler";
constexpr const char* map_monster_clip = "only stops monsters";

struct PassableName {
    std::string_view name;
    const char* reason;
};

/// Parts of class names.
constexpr PassableName passable_classes[] = {
    {"trigger", map_trigger},      {"info_", map_trigger},        {"func_ladder", map_trigger},
    {"func_killbox", map_trigger}, {"func_buyzone", map_trigger}, {"func_bomb_target", map_trigger},
    {"illusionary", map_illusion}, {"func_water", map_liquid},    {"func_liquid", map_liquid},
    {"func_areaportal", map_hint}, {"func_viscluster", map_hint}, {"func_monsterclip", map_monster_clip}};

constexpr PassableName passable_textures[] = {
    {"trigger", map_trigger},         {"aaatrigger", map_trigger},
    {"origin", map_origin},           {"hint", map_hint},
    {"hintskip", map_hint},           {"areaportal", map_hint},
    {"clusterportal", map_hint},      {"antiportal", map_hint},
    {"lightgrid", map_hint},          {"nodrop", map_hint},
    {"donotenter", map_monster_clip}, {"botclip", map_monster_clip},
    {"clip_mon", map_monster_clip},   {"monsterclip", map_monster_clip},
    {"watercaulk", map_liquid}};

/// The content flags of Quake 2, which Quake 3 kept. The first that matches decides.
constexpr std::pair<std::uint32_t, const char*> content_flags[] = {
    {0x1000000, map_origin}, {0x10000, nullptr},          {0x38, map_liquid}, {0x40, map_illusion},
    {0x8000, map_hint},      {0x20000, map_monster_clip}, {0x3, nullptr}};
constexpr std::uint32_t hint_face_flag = 0x100;
constexpr std::uint32_t skip_face_flag = 0x200;
constexpr std::uint32_t absent_at_every_skill = 0x700; ///< of an entity's spawnflags

/// In lower case, without its folder.
std::string bare_texture(const MapFace& face) {
    return lower_case(face.texture.substr(face.texture.find_last_of("/\\") + 1));
}

bool is_liquid_texture(const MapFace& face) {
    const std::string name = bare_texture(face);
    if (name.starts_with('*') || name.starts_with('!') ||
        lower_case(face.texture).find("liquids/") != std::string::npos)
        return true;
    // Quake 2 keeps the flags in the texture's own file, as for e1u1/water4. In Quake, water4 is solid.
    const bool in_folder = name.size() < face.texture.size();
    const std::string stem = in_folder ? name.substr(0, name.find_last_not_of("0123456789_") + 1) : name;
    return stem == "water" || stem == "lava" || stem == "slime" || stem == "brwater" || stem == "brlava";
}

const char* why_face_is_passable(const MapFace& face) {
    if ((face.flags & hint_face_flag) != 0) return map_hint;
    for (const auto& [bits, reason] : content_flags)
        if ((face.contents & bits) != 0) return reason;
    const std::string texture = bare_texture(face);
    for (const auto& [name, reason] : passable_textures)
        if (texture == name) return reason;
    return is_liquid_texture(face) ? map_liquid : nullptr;
}

} // namespace

const char* why_passable(const MapEntity& entity) {
    const double flags = parse_number(entity.value("spawnflags")).value_or(0);
    if (flags > 0 && flags < 0x1p32 &&
        (static_cast<std::uint32_t>(flags) & absent_at_every_skill) == absent_at_every_skill)
        return "only in deathmatch";
    const std::string kind = lower_case(entity.value("classname"));
    for (const auto& [name, reason] : passable_classes)
        if (kind.find(name) != std::string::npos) return reason;
    return nullptr;
}

const char* why_passable(const MapBrush& brush) {
    // The first face that is more than unseen speaks for the brush.
    bool all_skipped = !brush.faces.empty();
    for (const MapFace& face : brush.faces) {
        const std::string texture = bare_texture(face);
        if (texture == "skip" || (face.flags & skip_face_flag) != 0) continue;
        all_skipped = false;
        if (texture != "nodraw" && texture != "caulk" && texture != "null") return why_face_is_passable(face);
    }
    return all_skipped ? "all skip, which some compilers make solid" : nullptr;
}

} // namespace pushback

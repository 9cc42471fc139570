#include "core/scene/import/mugen/mugen_import.hpp"

#include "core/2d/fighters/fighter_actions.hpp"
#include "core/scene/import/mugen/air_file.hpp"
#include "core/scene/keys/2d_records.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double usual_screen_width = 320;
/// Low enough that a value is still within its field's range after the largest change of scale.
constexpr double largest_mugen_length = 1e4;

void scale_fighter(Fighter& fighter, double by) {
    for (double* length : {&fighter.ground.front, &fighter.ground.back, &fighter.air.front, &fighter.air.back,
                           &fighter.height, &fighter.walk_forward, &fighter.walk_back, &fighter.jump_forward,
                           &fighter.jump_back, &fighter.jump_up, &fighter.gravity})
        *length *= by;
    fighter.box_scale *= by;
}

Field2d local_coordinates(const MugenKeys& def, const std::string& section) {
    const std::vector<double> size = def.numbers(section, "localcoord", 2, 64, largest_field_side);
    if (size.empty()) return {320, 240};
    return {static_cast<int>(size[0]), static_cast<int>(size.size() > 1 ? size[1] : size[0] * 3 / 4)};
}

/// `unit` is the size of one of the character's own pixels on the scene's screen.
void read_constants(const MugenKeys& cns, double unit, Fighter& fighter, std::vector<std::string>* warnings) {
    if (!cns.has_section("size"))
        throw InputError(mugen_message(cns.file(), 1, "there is no [Size] section, which holds the widths"));
    const auto length = [&](const char* key, double& member) {
        if (const auto value = cns.number("size", key, -largest_mugen_length, largest_mugen_length))
            member = std::max(*value, 0.0) * unit;
        else if (warnings)
            warnings->emplace_back(
                cns.error("size", key, "[Size] does not give it, so the usual value is used").what());
    };
    length("ground.front", fighter.ground.front);
    length("ground.back", fighter.ground.back);
    length("air.front", fighter.air.front);
    length("air.back", fighter.air.back);
    length("height", fighter.height);
    fighter.box_scale = unit * Vec2(cns.number("size", "xscale", 0.01, 15).value_or(1),
                                    cns.number("size", "yscale", 0.01, 15).value_or(1));

    const auto speed = [&](const char* key, std::size_t axis, double& member) {
        const std::vector<double> value = cns.numbers("velocity", key, 3, -150, 150);
        if (axis < value.size()) member = std::abs(value[axis]) * unit;
    };
    speed("walk.fwd", 0, fighter.walk_forward);
    speed("walk.back", 0, fighter.walk_back);
    speed("jump.fwd", 0, fighter.jump_forward);
    speed("jump.back", 0, fighter.jump_back);
    speed("jump.neu", 1, fighter.jump_up);
    if (const auto gravity = cns.number("movement", "yaccel", 0, 100))
        fighter.gravity = std::min(*gravity * unit, 100.0);
}

std::string def_title(const MugenKeys& def) {
    for (const std::string& name :
         {def.text("info", "displayname"), def.text("info", "name"), def.file().stem().string()})
        if (!name.empty() && first_invalid_utf8(name) == std::string::npos) return name;
    return "MUGEN";
}

} // namespace

DefKind def_kind(const MugenKeys& def) {
    if (def.has_section("camera") || def.has_section("stageinfo") || def.has_section("playerinfo"))
        return DefKind::stage;
    if (def.has_section("files")) return DefKind::character;
    throw InputError(mugen_message(
        def.file(), 1, "this is neither a character, which has [Files], nor a stage, which has [Camera]"));
}

void load_character(const MugenKeys& def, Scene2d& scene, std::size_t fighter,
                    const std::filesystem::path& folder, std::vector<std::string>* warnings) {
    if (def_kind(def) != DefKind::character)
        throw InputError(def.file().string() + ": this is a stage, not a character");
    const Fighter& old = scene.fighters.at(fighter);
    Fighter loaded;
    static_cast<Item2d&>(loaded) = old;
    loaded.team = old.team;
    loaded.kind = old.kind;
    loaded.facing = old.facing;
    loaded.posture = old.posture;
    loaded.input = old.input;
    scale_fighter(loaded, scene.size().x / usual_screen_width);
    const double unit = scene.size().x / local_coordinates(def, "info").width;
    read_constants(MugenKeys(def.named_file("files", "cns", warnings)), unit, loaded, warnings);

    const std::filesystem::path air = def.named_file("files", "anim", warnings);
    loaded.actions = parse_air(read_bytes(air, largest_mugen_file), air, warnings).actions;
    loaded.turn_actions = true;
    loaded.air_file = file_name_from(folder, air);
    if (first_invalid_utf8(loaded.air_file) != std::string::npos) {
        if (warnings)
            warnings->push_back(mugen_quoted(air.string()) +
                                ": its name is not UTF-8; rename it to export boxes to a copy");
        loaded.air_file.clear();
    }
    for (FighterKey& key : loaded.input)
        if (key.action && !find_action(loaded, *key.action)) key.action.reset();
    scene.fighters[fighter] = std::move(loaded);
}

void load_stage(const MugenKeys& def, Scene2d& scene) {
    if (def_kind(def) != DefKind::stage)
        throw InputError(def.file().string() + ": this is a character, not a stage");
    const Field2d field = local_coordinates(def, "stageinfo");
    const double unit = field.width / usual_screen_width;
    const auto read = [&](const char* section, const std::string& key, double low, double usual) {
        return def.number(section, key, low, farthest_pixel).value_or(usual * unit);
    };
    const FightStage usual;
    const FightStage stage{scene.stage.rules,
                           read("camera", "startx", -farthest_pixel, 0),
                           read("camera", "boundleft", -farthest_pixel, usual.bound_left),
                           read("camera", "boundright", -farthest_pixel, usual.bound_right),
                           read("camera", "tension", 0, usual.tension),
                           read("bound", "screenleft", 0, usual.margin_left),
                           read("bound", "screenright", 0, usual.margin_right)};
    if (stage.bound_left > stage.bound_right)
        throw def.error("camera", "boundleft",
                        fmt::format("must be at most boundright, {}", stage.bound_right));
    if (stage.margin_left + stage.margin_right >= field.width)
        throw def.error(
            "bound", "screenleft",
            fmt::format("with screenright, must be less than the screen's width, {}", field.width));
    const std::array starts{read("playerinfo", "p1startx", -farthest_pixel, -70),
                            read("playerinfo", "p2startx", -farthest_pixel, 70)};

    const double rescale = field.width / scene.size().x;
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        Fighter& fighter = scene.fighters[i];
        scale_fighter(fighter, rescale);
        fighter.position = i < starts.size() ? Vec2(starts[i], 0) : fighter.position * rescale;
        if (i < starts.size())
            fighter.facing = (starts[0] <= starts[1]) == (i == 0) ? Facing::right : Facing::left;
    }
    scene.field = field;
    scene.stage = stage;
}

Scene2d usual_fight() {
    Scene2d scene;
    scene.field = {320, 240};
    scene.fighters.resize(2);
    scene.fighters[0].id = "p1";
    scene.fighters[0].position.x = -70;
    scene.fighters[1].id = "p2";
    scene.fighters[1].position.x = 70;
    scene.fighters[1].team = 2;
    scene.fighters[1].facing = Facing::left;
    return scene;
}

Scene import_def_file(const std::filesystem::path& file, const std::filesystem::path& folder,
                      std::vector<std::string>* warnings) {
    const MugenKeys def(file);
    Scene scene;
    scene.name = def_title(def);
    scene.flat = usual_fight();
    if (def_kind(def) == DefKind::stage)
        load_stage(def, scene.flat);
    else
        load_character(def, scene.flat, 0, folder, warnings);
    // Walking the other into the corner shows the widths, the camera and the edge at once.
    Fighter& first = scene.flat.fighters[0];
    first.input = {{.frame = 0, .walk = first.facing == Facing::right ? Stick::right : Stick::left}};
    return scene;
}

} // namespace pushback

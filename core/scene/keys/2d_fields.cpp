// The 2D share of the scene format: its keys, its files and its checks.
#include "core/2d/fighters/fighter_actions.hpp"
#include "core/scene/import/sprite_png.hpp"
#include "core/scene/keys/2d_records.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "core/text/files.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace pushback {
namespace {

constexpr std::size_t most_sprites = 256;
constexpr std::size_t most_balls = 256;
constexpr std::size_t most_fighters = 64;

template <class Key>
void check_2d_key_order(const std::vector<Key>& keys, const std::string& owner, Problems& problems) {
    for (std::size_t i = 1; i < keys.size(); ++i)
        if (keys[i].frame < keys[i - 1].frame)
            problems.error(item_path(owner + ".input", i, "frame"),
                           fmt::format("keys must be in frame order, but {} comes after {}", keys[i].frame,
                                       keys[i - 1].frame));
}

void check_sprite(const Sprite& sprite, const std::string& path, Problems& problems) {
    const Insets& insets = sprite.insets;
    if (insets.left + insets.right >= sprite.width)
        problems.error(path + ".insets",
                       fmt::format("left {} and right {} must add up to less than the width, {}", insets.left,
                                   insets.right, sprite.width));
    if (insets.top + insets.bottom >= sprite.height)
        problems.error(path + ".insets",
                       fmt::format("top {} and bottom {} must add up to less than the height, {}", insets.top,
                                   insets.bottom, sprite.height));
    check_2d_key_order(sprite.input, path, problems);
}

void check_fighter(const Fighter& fighter, const std::string& path, Problems& problems) {
    if (fighter.position.y > 0)
        problems.error(path + ".position", "y must be 0, on the floor, or negative, above it");
    check_2d_key_order(fighter.input, path, problems);
    for (std::size_t i = 0; i < fighter.input.size(); ++i) {
        const std::optional<int> action = fighter.input[i].action;
        if (action && !find_action(fighter, *action))
            problems.error(
                item_path(path + ".input", i, "action"),
                fmt::format("{} has no action {}; use one of its actions, or {} for the built-in punch",
                            fighter.id, *action, action_number::punch));
    }
    std::set<int> numbers;
    for (std::size_t i = 0; i < fighter.actions.size(); ++i) {
        const FighterAction& action = fighter.actions[i];
        if (!numbers.insert(action.number).second)
            problems.error(
                item_path(path + ".actions", i, "number"),
                fmt::format("there is already an action {}; give it another number", action.number));
        if (action.loop_start > 0 && static_cast<std::size_t>(action.loop_start) >= action.frames.size())
            problems.error(item_path(path + ".actions", i, "loop_start"),
                           fmt::format("must be less than the number of frames, {}", action.frames.size()));
    }
}

void check_fight_stage(const Scene2d& part, Problems& problems) {
    const FightStage& stage = part.stage;
    if (stage.bound_left > stage.bound_right)
        problems.error("stage.bound_left", fmt::format("must be at most bound_right, {}", stage.bound_right));
    if (!part.fighters.empty() && stage.margin_left + stage.margin_right >= part.size().x)
        problems.error("stage", fmt::format("the two margins must add up to less than the field's width, {}",
                                            part.size().x));
}

} // namespace

void add_2d_fields(Fields& f, Scene& scene) {
    Scene2d& part = scene.flat;
    f.numbers<int>("field", part.field, "Field",
                   "The width and height of a 2D scene, which is also the fighters' screen")
        .unit("px")
        .range(0, largest_field_side)
        .shown_if<Scene>([](const Scene& s) { return s.flat.active(); });
    f.add("stage", part.stage, fight_stage_record(), "Stage", "The fighters' rule set, camera and edges")
        .shown_if<Scene>([](const Scene& s) { return !s.flat.fighters.empty(); });
    f.add("sprites", part.sprites, sprite_record(), "Sprites", "2D pictures with hit rectangles")
        .count(0, most_sprites);
    f.add("balls", part.balls, ball_record(), "Balls", "2D circles that bounce").count(0, most_balls);
    f.add("fighters", part.fighters, fighter_record(), "Fighters",
          "2D bodies with push boxes, in player order")
        .count(0, most_fighters);
}

void load_2d_files(Scene& scene, const std::filesystem::path& folder, Problems& problems) {
    std::map<std::string, std::shared_ptr<const SpriteImage>> loaded;
    for (std::size_t i = 0; i < scene.flat.sprites.size(); ++i) {
        SpriteSource& source = scene.flat.sprites[i].source;
        try {
            std::shared_ptr<const SpriteImage>& image = loaded[source.file];
            if (!image && !source.file.empty()) image = load_sprite_png(named_file(folder, source.file));
            source.image = image;
        } catch (const InputError& error) {
            problems.error(item_path("sprites", i, "image"), error.what());
        }
    }
}

void check_2d_scene(const Scene& scene, Problems& problems) {
    const Scene2d& part = scene.flat;
    if (!part.active()) return;
    if (!scene.objects.empty() || !scene.movers.empty())
        problems.error(
            scene.objects.empty() ? "movers" : "objects",
            "a scene is 2D or 3D; keep objects and movers apart from field, sprites, balls and fighters");
    if (!part.fighters.empty() && !(part.sprites.empty() && part.balls.empty()))
        problems.error("fighters",
                       "fighters cannot share a scene with sprites or balls; give them a scene of their own");
    for (std::size_t i = 0; i < part.sprites.size(); ++i)
        check_sprite(part.sprites[i], item_path("sprites", i), problems);
    for (std::size_t i = 0; i < part.fighters.size(); ++i)
        check_fighter(part.fighters[i], item_path("fighters", i), problems);
    check_fight_stage(part, problems);
}

} // namespace pushback

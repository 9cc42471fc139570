// How sprites, balls and fighters are placed, picked and dragged.
#include "app/editor/commands/icons.hpp"
#include "app/features/2d/2d_editing.hpp"
#include "app/features/2d/drawing/2d_drawing.hpp"
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/scene/import/sprite_png.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// A velocity's arrow is as long as this many frames of it.
constexpr double velocity_arrow_frames = 20;

/// The state that the view shows: after the step that is looked at, or at the end of the frame.
const Frame2d& shown_2d_state(const Editor& editor) {
    const Playback& playback = editor.playback;
    const std::vector<Step2d>& steps = playback.trace().flat.steps;
    const auto step = static_cast<std::size_t>(playback.step());
    return step < steps.size() ? *steps[step].state : playback.simulation().frame().flat;
}

std::vector<PickShape> pick_rectangle(const Rect2d& r) {
    return {{Shape::make_box({std::max(r.right - r.left, 1.0), std::max(r.bottom - r.top, 1.0), 1}),
             {point_2d(centre_of(r))}}};
}

/// A handle that slides along `way`; `drag` is given the pixels moved that way.
Handle sliding_handle(const char* name, const Vec2& at, const Vec2& way,
                      const std::function<void(Scene2d&, double)>& drag) {
    return {name, point_2d(at),
            [=](Scene& scene, const Vec3& to) { drag(scene.flat, glm::dot(Vec2(to) - at, way)); },
            Handle::Path::axis, point_2d(way)};
}

void add_inset_handles(const Sprite& sprite, std::size_t i, const Vec2& position,
                       std::vector<Handle>& handles) {
    const Rect2d hit = hit_rectangle(sprite, position);
    const Vec2 middle = centre_of(hit);
    const auto add = [&](const char* name, const Vec2& at, const Vec2& inwards, int Insets::* side,
                         int room) {
        handles.push_back(sliding_handle(name, at, inwards, [=](Scene2d& scene, double by) {
            int& inset = scene.sprites[i].insets.*side;
            inset = static_cast<int>(std::clamp(std::round(inset + by), 0.0, room - 1.0));
        }));
    };
    add("Left inset", {hit.left, middle.y}, {1, 0}, &Insets::left, sprite.width - sprite.insets.right);
    add("Top inset", {middle.x, hit.top}, {0, 1}, &Insets::top, sprite.height - sprite.insets.bottom);
    add("Right inset", {hit.right, middle.y}, {-1, 0}, &Insets::right, sprite.width - sprite.insets.left);
    add("Bottom inset", {middle.x, hit.bottom}, {0, -1}, &Insets::bottom, sprite.height - sprite.insets.top);
}

void add_sprite_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const std::size_t i = item.index;
    const Sprite& sprite = editor.scene().flat.sprites[i];
    const Vec2 position = shown_2d_state(editor).sprites[i].position;
    if (!sprite.scenery) add_inset_handles(sprite, i, position, handles);
    const Rect2d picture = picture_rectangle(sprite, position);
    handles.push_back({"Size", point_2d(picture.right, picture.bottom), [=](Scene& scene, const Vec3& to) {
                           Sprite& edited = scene.flat.sprites[i];
                           const auto side = [](double length, int insets) {
                               return static_cast<int>(
                                   std::clamp<double>(std::round(length), insets + 1, largest_sprite_side));
                           };
                           edited.width = side(to.x - picture.left, edited.insets.left + edited.insets.right);
                           edited.height = side(to.y - picture.top, edited.insets.top + edited.insets.bottom);
                       }});
}

void add_ball_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const std::size_t i = item.index;
    const Ball& ball = editor.scene().flat.balls[i];
    handles.push_back(sliding_handle("Radius",
                                     shown_2d_state(editor).balls[i].position - Vec2(0, ball.radius), {0, -1},
                                     [i](Scene2d& scene, double by) {
                                         scene.balls[i].radius = std::max(scene.balls[i].radius + by, 1.0);
                                     }));
    const Vec2 tail = ball.position;
    handles.push_back({.name = "Velocity",
                       .position = point_2d(tail + ball.velocity * velocity_arrow_frames),
                       .drag =
                           [=](Scene& scene, const Vec3& to) {
                               scene.flat.balls[i].velocity =
                                   glm::round(Vec2(to) - tail) / velocity_arrow_frames;
                           },
                       .tail = point_2d(tail)});
}

void add_fighter_handles(const Editor& editor, const ItemRef& item, std::vector<Handle>& handles) {
    const std::size_t i = item.index;
    const Fighter& fighter = editor.scene().flat.fighters[i];
    const FighterFrame& state = shown_2d_state(editor).fighters[i];
    Widths Fighter::* const widths = state.posture == Posture::air ? &Fighter::air : &Fighter::ground;
    const auto add = [&](const char* name, double Widths::* side, double way) {
        handles.push_back(sliding_handle(name, state.position + Vec2(way * (fighter.*widths).*side, 0),
                                         {way, 0}, [=](Scene2d& scene, double by) {
                                             double& width = (scene.fighters[i].*widths).*side;
                                             width = std::max(width + by, 0.0);
                                         }));
    };
    add("Front width", &Widths::front, facing_sign(state.facing));
    add("Back width", &Widths::back, -facing_sign(state.facing));
    handles.push_back(sliding_handle(
        "Height", state.position - Vec2(0, fighter.height), {0, -1}, [i](Scene2d& scene, double by) {
            scene.fighters[i].height = std::max(scene.fighters[i].height + by, 0.0);
        }));
}

void add_2d_behaviours(Registry& registry) {
    registry.behaviours.push_back(
        {"sprites", icon::picture,
         [](const Editor& editor, const ItemRef& item) {
             return pick_rectangle(picture_rectangle(editor.scene().flat.sprites[item.index],
                                                     shown_2d_state(editor).sprites[item.index].position));
         },
         add_sprite_handles});
    registry.behaviours.push_back({"balls", icon::sphere,
                                   [](const Editor& editor, const ItemRef& item) {
                                       return std::vector<PickShape>{
                                           {Shape::make_sphere(editor.scene().flat.balls[item.index].radius),
                                            {point_2d(shown_2d_state(editor).balls[item.index].position)}}};
                                   },
                                   add_ball_handles});
    registry.behaviours.push_back({"fighters", icon::mover,
                                   [](const Editor& editor, const ItemRef& item) {
                                       return pick_rectangle(
                                           fighter_bounds(editor.scene().flat.fighters[item.index],
                                                          shown_2d_state(editor).fighters[item.index]));
                                   },
                                   add_fighter_handles,
                                   [](Scene& scene, const ItemRef& item, const Vec3& by) {
                                       // A drag along the floor wobbles, and should not lift the fighter.
                                       constexpr double least_lift = 6;
                                       Vec2& position = scene.flat.fighters[item.index].position;
                                       position += Vec2(by);
                                       if (position.y > -least_lift) position.y = 0;
                                   }});
}

auto sprite_placer(const char* id, SpriteArt art, bool scenery) {
    return [=](Scene& scene, const Placement& where) {
        const ItemRef item = add_item(scene, "sprites", id);
        Sprite& sprite = scene.flat.sprites[item.index];
        sprite.art = art;
        sprite.scenery = scenery;
        sprite.width = sprite.height = scenery ? 32 : 64;
        sprite.position = glm::round(Vec2(where.at) - sprite.width / 2.0);
        return std::vector{item};
    };
}

auto fighter_placer(FighterKind kind) {
    return [=](Scene& scene, const Placement& where) {
        return std::vector{add_fighter(scene, where.at.x, kind)};
    };
}

std::vector<ItemRef> place_ball(Scene& scene, const Placement& where) {
    const ItemRef item = add_item(scene, "balls", "ball");
    scene.flat.balls[item.index].position = glm::round(Vec2(where.at));
    scene.flat.balls[item.index].velocity = {2, 0};
    return {item};
}

} // namespace

void add_2d_items(Registry& registry) {
    add_2d_behaviours(registry);
    const auto add = [&](const char* id, const char* label, const char* glyph, const char* help, auto place) {
        registry.placeables.push_back(
            {.id = id, .label = label, .icon = glyph, .help = help, .place = place, .space = &space_2d()});
    };
    add("sprite", "Sprite", icon::picture, "A picture with a hit rectangle",
        sprite_placer("sprite", SpriteArt::ship, false));
    add("scenery", "Scenery", icon::map, "A picture that only pixel tests see",
        sprite_placer("scenery", SpriteArt::bush, true));
    add("ball", "Ball", icon::sphere, "A filled circle that bounces", place_ball);
    add("fighter", "Fighter", icon::mover, "A body with widths, hurt boxes and attacks",
        fighter_placer(FighterKind::player));
    add("helper", "Helper", icon::bolt, "A fighter's helper, which starts with push off",
        fighter_placer(FighterKind::helper));
}

} // namespace pushback

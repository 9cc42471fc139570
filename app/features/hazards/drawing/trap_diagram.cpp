#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/event_words.hpp"

#include <algorithm>

namespace pushback {
namespace {

Phrase trap_action_words(const TrapAction& action) {
    switch (action.action) {
    case ObjectAction::switch_on:
        return {"switches on {0}", {action.object}};
    case ObjectAction::switch_off:
        return {"switches off {0}", {action.object}};
    case ObjectAction::toggle:
        return {"toggles {0}", {action.object}};
    case ObjectAction::start:
        return {"starts {0}", {action.object}};
    case ObjectAction::stop:
        return {"stops {0}", {action.object}};
    case ObjectAction::add:
        return {"adds {0}", {action.object}};
    case ObjectAction::remove:
        return {"removes {0}", {action.object}};
    case ObjectAction::move:
        break;
    }
    return {"moves {0}", {action.object}};
}

void draw_trap_wires(const DiagramInput& input, const Trap& trap, const Vec3& from, const Color& color,
                     Diagram& diagram) {
    const std::vector<Object>& objects = input.scene().objects;
    const bool named =
        input.scene().hazard.traps.size() == 1 || input.selected(trap.id) || input.hovered == trap.id;
    for (const TrapAction& action : trap.actions) {
        const auto object = std::ranges::find(objects, action.object, &Object::id);
        if (object == objects.end()) continue;
        const Collider& collider =
            input.simulation.world().collider(static_cast<ColliderId>(object - objects.begin()));
        const Aabb box = bounds(collider.shape, collider.pose);
        Arrow& wire = diagram.arrow(from, (box.min + box.max) / 2.0, {color.faded(0.8F), 1.2, 3},
                                    named ? tr(trap_action_words(action)) : "");
        wire.head = Head::open;
        wire.priority = -1;
    }
}

} // namespace

void draw_traps(const DiagramInput& input, Diagram& diagram) {
    const std::vector<Trap>& traps = input.scene().hazard.traps;
    const Frame& frame = input.frame();
    for (std::size_t index = 0; index < traps.size(); ++index) {
        const Trap& trap = traps[index];
        if (trap.hidden) continue;
        std::string text;
        for (const Event& event : frame.events)
            if (event.source == trap.id) text += (text.empty() ? "" : "\n") + tr(event_sentence(event));
        const bool sprung = !text.empty();
        const Color color = input.palette.prepare;
        const Pose pose = frame.hazard.traps.empty() ? trap.pose() : frame.hazard.traps[index];
        diagram.ghosts.push_back({trap.shape, pose, item_stroke(input, trap.id, color, sprung ? 0 : 5),
                                  color.faded(sprung ? 0.16F : 0.06F)});
        diagram.cover(bounds(trap.shape, pose));
        diagram.label(pose.position, sprung ? text : trap.id, color, sprung ? 3 : 0);
        if (sprung || traps.size() <= 8 || input.selected(trap.id))
            draw_trap_wires(input, trap, pose.position, color, diagram);
    }
}

} // namespace pushback

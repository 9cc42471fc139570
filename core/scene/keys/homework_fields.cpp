// The keys that make a scene a task.
#include "core/scene/fields/field_path.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "pushback/input_error.hpp"

namespace pushback {
namespace {

const Record& homework_record() {
    static const Record record = describe<Homework>("Homework", [](Fields& f, Homework& it) {
        const auto is_task = +[](const Homework& homework) { return homework != Homework(); };
        f.add("task", it.task, "Task",
              "Makes it homework, in which Why? suggests nothing. Variants share it");
        f.set("accepts", it.accepts, {"script", "scene", "log"}, "Accepts", "What a student may hand in")
            .shown_if(is_task);
        f.add("allow", it.allow, "Allow",
              "The fields that are taken from an edited scene, such as hero.solver")
            .count(0, 1000)
            .shown_if(is_task);
        f.add("kept_back", it.kept_back, "Kept back", "Feedback says only whether it passed")
            .shown_if(is_task);
    });
    return record;
}

} // namespace

void add_homework_fields(Fields& f, Scene& scene) {
    f.add("homework", scene.homework, homework_record(), "Homework", "How answers to this scene are marked");
}

void check_homework(const Scene& scene, Problems& problems) {
    for (std::size_t i = 0; i < scene.homework.allow.size(); ++i) {
        try {
            place_at(const_cast<Scene&>(scene), scene.homework.allow[i]);
        } catch (const InputError& error) {
            problems.warn(item_path("homework.allow", i), error.what());
        }
    }
}

} // namespace pushback

// An editor with a pointer but no window.
#pragma once

#include "app/editor/tools/tools.hpp"
#include "app/features/application.hpp"
#include "tests/support/paths.hpp"

#include <stdexcept>

namespace pushback::test {

struct TestEditor : Application {
    Pointer pointer{make_camera(View::perspective, {800, 600})};

    explicit TestEditor(std::string_view scene = {}) {
        if (!scene.empty()) editor.set_scene(load_scene(source_path(scene)));
        pointer.camera.span = 14;
    }

    const Scene& scene() const { return editor.scene(); }
    ItemRef item(std::string_view id) const { return find_item(scene(), id).value(); }
    const Object& object(std::string_view id) const { return scene().objects.at(item(id).index); }
    Vec2 pixel(const Vec3& point) const { return pointer.camera.project(point).value(); }

    void press(const Vec2& at) {
        pointer.pixel = at;
        pointer_pressed(editor, pointer);
    }
    void move(const Vec2& to) {
        pointer.pixel = to;
        pointer_moved(editor, pointer);
    }
    void release() {
        pointer_released(editor, pointer);
        editor.update(0);
    }
    void click(const Vec3& point) {
        press(pixel(point));
        release();
    }
    void drag_pixels(const Vec2& from, const Vec2& to) {
        press(from);
        move((from + to) / 2.0);
        move(to);
        release();
    }
    void drag(const Vec3& from, const Vec3& to) { drag_pixels(pixel(from), pixel(to)); }

    Grip grip(std::string_view name) const {
        for (const Grip& grip : selection_grips(editor, pointer.camera))
            if (grip.name == name) return grip;
        throw std::runtime_error("no grip is named " + std::string(name));
    }
    /// Presses a button of the question that is being asked.
    void answer(std::string_view label) {
        const Question question = editor.questions.at(0);
        editor.questions.clear();
        for (const Question::Answer& choice : question.answers) {
            if (choice.label != label) continue;
            if (choice.run) editor.attempt([&] { choice.run(editor); });
            return;
        }
        throw std::runtime_error("no answer is labelled " + std::string(label));
    }
};

} // namespace pushback::test
